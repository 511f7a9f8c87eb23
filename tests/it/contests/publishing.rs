//! What publishing does to people's totals and to contests, and who can reach a problem.

use serde_json::{Value, json};

use super::{RIGHT, Round, VENUE, cell, pick, pick_each};
use crate::support::faults::wait_for_empty_queue;
use crate::support::{Client, Form, in_seconds};

const SETS: &str = "/problems/double/test-sets";

fn progress(user: &Client) -> Value {
    user.api_get("/problems/double").json(200)["progress"]["score"].take()
}

fn preview(round: &Round, version: u32, query: &str) -> Value {
    round.admin().api_get(&format!("{SETS}/{version}/impact?wait=60{query}")).json(200)
}

fn totals(preview: &Value) -> Value {
    pick_each(preview["totals"].as_array().unwrap(), "user contest before after")
}

#[test]
fn the_preview_adds_up_each_persons_submissions() {
    let round = Round::without_contest(&[]);
    let group = json!({
        "groups": [{"name": "all", "points": 100, "aggregation": "all_or_nothing"}],
        "tests": (["1", "2", "10"].map(|name| json!({"name": name, "group": "all"}))),
    });
    round.publish("double", Form::default().text("settings", &group.to_string()));
    let ada = round.user("ada");
    ada.submit("/problems/double", &[RIGHT[0], ("2.out", "wrong")]);
    ada.submit("/problems/double", &RIGHT[1..]);
    assert_eq!(progress(&ada), 100.0);

    let corrected = Form::files(&[("1.ans", "3\n")]).text("tests", "merge");
    round.admin().api_upload(SETS, corrected).expect(201);
    let said = preview(&round, 3, "");
    assert_eq!(said["changed"], 0);
    assert_eq!(totals(&said), json!([["ada", null, 100.0, 0.0]]));
    assert_eq!(said["notes"], json!(["This version changes the answer of test `1`."]));

    round.act(&format!("{SETS}/3/publish"), Value::Null);
    wait_for_empty_queue(&round);
    assert_eq!(progress(&ada), 0.0);
}

#[test]
fn a_finished_contest_changes_only_if_the_admin_says_so() {
    let round = Round::new(json!({"scoring": "points"}));
    round.user("ada").submit(VENUE, &RIGHT[..1]);
    round.end();
    let score = || {
        wait_for_empty_queue(&round);
        cell(round.admin(), "ada", "score")
    };
    let subset = [("2.in", "2\n"), ("2.ans", "4\n"), ("11.in", "10\n"), ("11.ans", "20\n")];
    round.admin().api_upload(SETS, Form::files(&subset)).expect(201);

    let kept = preview(&round, 2, "&finished_contests=keep");
    assert_eq!(
        pick(&kept, "tests_added tests_dropped contests_kept contests_regraded"),
        json!([["11"], ["1", "10"], ["cup"], []])
    );
    assert_eq!(totals(&kept), json!([["ada", null, 33.33, 0.0]]));
    round.act(&format!("{SETS}/2/publish?finished_contests=keep"), Value::Null);
    assert_eq!(score(), json!([33.33]));
    let corrected = Form::files(&[("2.ans", "5\n")]).text("tests", "merge");
    round.publish("double", corrected.text("finished_contests", "keep"));
    assert_eq!(score(), json!([33.33]));

    // Publishing the live set again does nothing, unless it asks for that.
    round.act(&format!("{SETS}/3/publish"), Value::Null);
    assert_eq!(score(), json!([33.33]));
    let regraded = preview(&round, 3, "&finished_contests=regrade");
    assert_eq!(totals(&regraded), json!([["ada", "cup", 33.33, 0.0]]));
    round.act(&format!("{SETS}/3/publish?finished_contests=regrade"), Value::Null);
    assert_eq!(score(), json!([0.0]));
}

#[test]
fn files_and_the_admins_list_follow_who_can_see_the_problem() {
    let round = Round::without_contest(&[]);
    let (admin, ada) = (round.admin(), round.user("ada"));
    let attachment = Form::files(&[("statement.pdf", "%PDF")]);
    admin.api_upload("/problems/double/attachments", attachment).expect(200);
    let assert_state = |state: &str, status: u16| {
        let list = admin.get("/admin/problems").expect(200).text();
        let row = list.split("<li>").find(|row| row.contains("/admin/problems/double")).unwrap();
        assert!(row.contains(&format!(">{state}<")), "{row}");
        let paths = [
            "/problems/double",
            "/problems/double/files/statement.pdf",
            "/api/v1/problems/double/statement",
            "/api/v1/problems/double/inputs/1",
        ];
        assert_eq!(paths.map(|path| ada.get(path).status), [status; 4], "{state}");
    };

    round.act("/problems/double/settings", json!({"hidden": true}));
    assert_state("Hidden", 404);
    round
        .create("cup", json!({"starts_at": in_seconds(-60), "ends_at": in_seconds(-1)}))
        .expect(201);
    assert_state("Open after a contest", 200);
    round.create("next", json!({"starts_at": in_seconds(600)})).expect(201);
    assert_state("Reserved", 404);
    ada.get("/contests/next/problems/double/files/statement.pdf").expect(404);
    round.create("other", json!({"groups": ["another class"]})).expect(201);
    assert_state("In a contest", 404);
    admin.api_send("DELETE", "/contests/other", Value::Null).expect(204);
    admin.api_send("DELETE", "/contests/next", Value::Null).expect(204);
    assert_state("Open after a contest", 200);

    round.act("/problems/double/settings", json!({"closed": true}));
    assert_state("Closed", 404);
    super::try_submit(&ada, "/problems/double", RIGHT).refusal(404);
    ada.get(&format!("{VENUE}/files/statement.pdf")).expect(200);
}
