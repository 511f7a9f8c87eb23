//! Results that a freeze keeps from the public, or a contest from their owner.

use super::*;
use crate::support::unzip;

const EXPORTS: [&str; 3] = ["scoreboard", "scoreboard.json", "scoreboard.csv"];

#[test]
fn after_the_freeze_a_right_and_a_wrong_try_look_the_same_until_unfreezing() {
    let round = Round::without_contest(&[]);
    let (ada, bob, cat) = (round.user("ada"), round.user("bob"), round.user("cat"));
    let starts_at = in_seconds(-600);
    for (contest, files) in [("cup", RIGHT), ("twin", WRONG)] {
        round.create(contest, json!({"starts_at": starts_at})).expect(201);
        let venue = format!("/contests/{contest}/problems/double");
        bob.submit(&venue, WRONG);
        sleep_past(&in_seconds(0).into());
        assert_eq!(round.act(&format!("/contests/{contest}/freeze"), json!({}))["frozen"], true);
        assert_ne!(ada.submit(&venue, files)["verdict"], Value::Null);
        ada.submit(&venue, WRONG);
    }
    for (viewer, query) in [(&cat, ""), (&round.anonymous(), ""), (round.admin(), "?public=true")] {
        for export in EXPORTS {
            let get = |contest| viewer.api_get(&format!("/contests/{contest}/{export}{query}"));
            assert_eq!(get("cup").expect(200).text(), get("twin").text());
        }
    }
    assert_eq!(cell(&cat, "ada", "solved first_solve tries pending"), json!([false, false, 0, 2]));
    assert_eq!(cell(&cat, "bob", "tries pending"), json!([1, 0]));
    assert_eq!(cell(round.admin(), "ada", "solved pending"), json!([true, 0]));

    round.change(json!({"ends_at": in_seconds(0)}));
    assert_eq!(cell(&cat, "ada", "pending"), json!([2]));
    cat.api_post("/contests/cup/unfreeze", json!({})).refusal(403);
    round.act("/contests/cup/unfreeze", json!({}));
    assert_eq!(
        Vec::from_iter(cat.api_get("/contests/cup/scoreboard.csv").text().lines().skip(1)),
        ["1,ada,ada,100,1,10,100,1,0,10", "2,bob,bob,66.67,0,0,66.67,1,0,"]
    );
    let exported = items(&cat, "/contests/cup/scoreboard.json");
    assert_eq!(pick(&exported[0]["cells"][0], "solved first_solve"), json!([true, true]));
}

#[test]
fn a_withheld_verdict_shows_nowhere_until_everyones_time_is_up() {
    let round = Round::new(json!({"withhold": true, "feedback": "full", "max_tries": 5}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    round.act("/problems/double/settings", json!({"editorial": "Add it to itself."}));
    let all_wrong: &[_] = &[("1.out", "0\n"), ("2.out", "0\n"), ("10.out", "00\n")];
    let sent = [ada.submit(VENUE, RIGHT), bob.submit(VENUE, all_wrong)];
    assert_eq!(
        pick(&sent[0], "status withheld verdict score tests"),
        json!(["judged", true, null, null, []])
    );

    // Everything that one user can ask for, without what tells the two users apart anyway.
    let seen_by = |user: &Client, sent: &Value| {
        let own = format!("/submissions/{}", id(sent));
        let mut paths = vec![format!("{own}/judgings"), own, "/submissions".into()];
        for venue in ["/problems/double", VENUE] {
            paths.extend([venue.into(), venue.replace("/double", ""), format!("{venue}/best.zip")]);
        }
        paths.push("/problems/double/editorial".into());
        paths.extend(["accepted", "wrong_answer"].map(|it| format!("/submissions?verdict={it}")));
        let masked = |path: &String| {
            let personal = ["id", "user", "submitted_at"].map(|field| sent[field].to_string());
            personal.iter().fold(user.api_get(path).text(), |text, it| text.replace(it, "_"))
        };
        Vec::from_iter(paths.iter().map(masked))
    };
    let expect_withheld = || {
        assert_eq!(seen_by(&ada, &sent[0]), seen_by(&bob, &sent[1]));
        let cells = ["ada", "bob"].map(|name| cell(&ada, name, "score tries rejections pending"));
        assert_eq!(json!(cells), json!([[0.0, 0, 0, 1], [0.0, 0, 0, 1]]));
        assert_eq!(board(&ada, "rank"), json!([[1], [1]]));
    };
    expect_withheld();
    assert_eq!(cell(round.admin(), "ada", "solved"), json!([true]));
    round.rejudge("double", tests_with(&[("sample-1.ans", "15\n")]));
    round.act("/contests/cup/unfreeze", json!({}));
    round.rule_on("bob", json!({"extra_minutes": 30}));
    round.end();
    expect_withheld();

    round.rule_on("bob", json!({}));
    assert_eq!(items(&ada, "/submissions?verdict=accepted").len(), 1);
    assert_eq!(unzip(&ada.api_get(&format!("{VENUE}/best.zip")).body).len(), 3);
    ada.api_get("/problems/double/editorial").expect(200);
    assert_eq!(board(&ada, "rank user"), json!([[1, "ada"], [2, "bob"]]));
}
