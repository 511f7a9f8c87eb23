//! A contest's controls do what they say, or say why they did nothing.

use serde_json::json;

use super::{RIGHT, Round, VENUE, WRONG, cell, id, time};
use crate::support::{Reply, in_seconds};

fn press(round: &Round, fields: &[(&str, &str)]) -> Reply {
    round.admin().post("/contests/cup/manage", fields)
}

#[track_caller]
fn assert_refused(reply: Reply, words: &str) {
    assert!(
        reply.status >= 400 && reply.text().contains(words),
        "{}: {}",
        reply.status,
        reply.text()
    );
}

#[test]
fn a_freeze_by_hand_keeps_the_planned_one_and_hides_nothing_that_was_public() {
    let round = Round::new(json!({"freeze_at": in_seconds(1800)}));
    let (planned, ada) = (round.contest()["freeze_at"].take(), round.user("ada"));
    press(&round, &[("action", "freeze")]).expect(303);
    ada.submit(VENUE, RIGHT);
    assert_eq!(cell(&ada, "ada", "solved pending"), json!([false, 1]));
    for page in ["scoreboard?public=true", "scoreboard/live?public=true", "projector"] {
        let page = round.admin().page(&format!("/contests/cup/{page}"));
        assert!(page.contains("1 pending") && page.contains("live?public=true"));
    }
    assert!(!round.admin().page("/contests/cup/scoreboard").contains("1 pending"));

    press(&round, &[("action", "unfreeze")]).expect(303);
    assert_refused(press(&round, &[("action", "unfreeze")]), "is not frozen");
    assert_eq!(round.contest()["freeze_at"], planned);

    round.change(json!({"freeze_at": in_seconds(-1800)}));
    for action in ["unfreeze", "freeze"] {
        press(&round, &[("action", action)]).expect(303);
    }
    assert_eq!(cell(&ada, "ada", "solved pending"), json!([true, 0]));
    assert_eq!(round.contest()["frozen"], true);
}

#[test]
fn a_control_that_would_do_nothing_says_so() {
    let round = Round::new(json!({"starts_at": in_seconds(600)}));
    assert_refused(press(&round, &[("action", "freeze")]), "has not started");
    round.change(
        json!({"starts_at": in_seconds(-90_000), "withhold": true, "freeze_at": in_seconds(-60)}),
    );
    assert_refused(press(&round, &[("action", "unfreeze")]), "while verdicts are withheld");

    round.change(json!({"ends_at": in_seconds(-86_400), "freeze_at": null}));
    assert_refused(press(&round, &[("action", "extend"), ("minutes", "60")]), "reopen it from now");
    round.user("ada");
    let too_little = press(&round, &[("action", "rule"), ("user", "ada"), ("extra_minutes", "60")]);
    assert!(round.admin().page(too_little.header("location")).contains("time is up."));
    press(&round, &[("action", "reopen"), ("minutes", "60")]).expect(303);
    let contest = round.contest();
    assert_eq!(time(&contest["ends_at"]).duration_since(time(&contest["now"])).as_mins(), 59);
}

#[test]
fn extra_time_for_an_outsider_keeps_nobody_waiting() {
    let round = Round::new(json!({"groups": ["7A"], "withhold": true}));
    let (ada, _) = (round.user("ada"), round.user("bob"));
    round.act("/users/ada/settings", json!({"groups": ["7A"]}));
    let path = format!("/submissions/{}", id(&ada.submit(VENUE, RIGHT)));
    let ruling = [("action", "rule"), ("user", "bob"), ("extra_minutes", "60")];
    assert_refused(press(&round, &ruling), "bob does not take part");

    round.rule_on("bob", json!({"extra_minutes": 60}));
    round.end();
    assert_eq!(ada.api_get(&path).json(200)["verdict"], "accepted");
    round.act("/users/bob/settings", json!({"groups": ["7A"]}));
    assert_eq!(ada.api_get(&path).json(200)["withheld"], true);
}

#[test]
fn accepting_a_late_submission_over_the_limit_takes_the_admins_word() {
    let round = Round::new(json!({"max_tries": 1}));
    let (admin, ada) = (round.admin(), round.user("ada"));
    ada.submit(VENUE, WRONG);
    round.end();
    let late = ada.submit(VENUE, RIGHT);
    assert_eq!(
        super::pick_each(&super::items(admin, "/submissions?late=true"), "id"),
        json!([[late["id"]]])
    );

    let path = format!("/submissions/{}", id(&late));
    assert!(admin.page(&path).contains("has used every try"));
    assert_refused(admin.post(&path, &[("action", "accept-late")]), "no try left");
    admin.post(&path, &[("action", "accept-over-limit")]).expect(303);
    assert_eq!(cell(admin, "ada", "solved tries"), json!([true, 2]));
    assert!(admin.api_get("/audit").text().contains("over the limit on tries"));
}

#[test]
fn a_contests_pages_show_its_own_zone() {
    let round = Round::new(json!({"time_zone": "Asia/Tokyo"}));
    let ada = round.user("ada");
    round.admin().api_post("/contests/cup/announcements", json!({"body": "Hello."})).expect(201);
    let sent = format!("/submissions/{}", id(&ada.submit(VENUE, RIGHT)));
    for path in
        ["/contests", "/submissions", &sent, "/contests/cup/scoreboard", "/contests/cup/messages"]
    {
        let page = ada.page(path);
        assert!(page.contains(" Asia/Tokyo</time>") && !page.contains(" UTC</time>"), "{path}");
    }
}
