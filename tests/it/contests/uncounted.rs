//! No page shows marks that the user does not have.

use serde_json::{Value, json};

use super::{RIGHT, Round, VENUE, WRONG, id, sleep_past};
use crate::support::{Client, solve};

#[track_caller]
fn assert_uncounted(user: &Client, sent: &Value, word: &str, label: &str) {
    assert_eq!(json!([sent["verdict"], sent["uncounted"]]), json!(["accepted", word]));
    for path in [&format!("/submissions/{}", id(sent)), "/submissions?limit=1"] {
        let page = user.page(path);
        assert!(page.contains(&format!("No score: {label}")), "{page}");
        assert!(!page.contains("100 <small>of") && !page.contains("Solved"), "{page}");
    }
}

#[test]
fn a_right_output_that_scores_nothing_says_why() {
    let round = Round::new(json!({}));
    let ada = round.user("ada");
    round.end();
    assert_uncounted(&ada, &ada.submit(VENUE, RIGHT), "late", "late");

    round.act("/problems/integer-game/settings", json!({"attempt_seconds": 1}));
    let rules = json!({"problems": ["integer-game"], "attempts": true, "max_tries": 2});
    round.create("timed", rules).expect(201);
    let venue = "/contests/timed/problems/integer-game";
    let answer = |url: &Value| solve("integer-game", &ada.get(url.as_str().unwrap()).body);
    let tests = ada.api_get(venue).json(200)["tests"].take();
    let output = |test: &Value| {
        (format!("{}.out", test["name"].as_str().unwrap()), answer(&test["input_url"]))
    };
    let stored = ada.submit(venue, &Vec::from_iter(tests.as_array().unwrap().iter().map(output)));
    assert_uncounted(&ada, &stored, "stored_inputs", "only attempts score");

    let [_, second] = [(); 2].map(|()| {
        assert!(ada.page(venue).contains("Start an attempt"));
        let attempt = ada.api_post(&format!("{venue}/attempts"), json!({})).json(201);
        sleep_past(&attempt["expires_at"]);
        attempt
    });
    let expired =
        ada.submit(&format!("/attempts/{}", id(&second)), &[("out", answer(&second["input_url"]))]);
    for (viewer, path) in
        [(&ada, venue), (&ada, "/submissions"), (round.admin(), "/submissions?contest=timed")]
    {
        assert_eq!(viewer.page(path).matches("Ended unanswered").count(), 1, "{path}");
    }
    assert!(!ada.page(venue).contains("Start an attempt"));
    let mut over = round.admin().api_get("/contests/timed").json(200);
    over["ends_at"] = second["expires_at"].clone();
    round.admin().api_send("PUT", "/contests/timed", over).expect(200);
    let expired = ada.api_get(&format!("/submissions/{}", id(&expired))).json(200);
    assert_uncounted(&ada, &expired, "attempt_expired", "attempt ran out");
}

#[test]
fn where_the_last_output_counts_pages_show_the_last() {
    let round = Round::new(json!({"scoring": "points", "counting": "last"}));
    let ada = round.user("ada");
    let right = ada.submit(VENUE, RIGHT);
    ada.submit(VENUE, WRONG);
    for path in [VENUE, "/contests/cup", &format!("/submissions/{}", id(&right))] {
        let page = ada.page(path);
        assert!(page.contains("66.67") && !page.contains("Solved"), "{path}");
    }
    assert_eq!(ada.api_get(VENUE).json(200)["progress"]["score"], 100.0);
}
