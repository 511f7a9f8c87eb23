//! One problem in several contests, and over several test sets.

use serde_json::json;

use super::{RIGHT, Round, VENUE, WRONG, tests_with};
use crate::support::faults::sql;
use crate::support::{Form, Server, eventually, in_seconds, solve};

fn score(round: &Round, contest: &str) -> f64 {
    let board = round.admin().api_get(&format!("/contests/{contest}/scoreboard")).json(200);
    board["items"][0]["score"].as_f64().unwrap()
}

#[test]
fn a_finished_contest_takes_corrected_answers_but_not_new_inputs() {
    let round = Round::new(json!({"scoring": "points"}));
    let ada = round.user("ada");
    let sent = ada.submit(VENUE, WRONG);
    round.end();
    // It is rejudged after the contest's submission, so it shows when that has had its turn.
    let practice = ada.submit("/problems/double", RIGHT);
    let set_of = |submission: &serde_json::Value| {
        ada.api_get(&format!("/submissions/{}", submission["id"].as_str().unwrap())).json(200)["test_set"].take()
    };

    let fresh = round.publish("double", tests_with(&[("2.in", "3\n"), ("2.ans", "6\n")]));
    eventually("the rejudge", || (set_of(&practice) == fresh).then_some(()));
    assert_eq!((score(&round, "cup"), set_of(&sent)), (66.67, json!(1)));
    let problem = ada.api_get(VENUE).json(200);
    assert_eq!(problem["progress"]["score"], 66.67);
    assert_eq!(ada.get(problem["tests"][2]["input_url"].as_str().unwrap()).text(), "2\n");
    assert_eq!(ada.submit(VENUE, RIGHT)["verdict"], "accepted");

    round.rule_on("ada", json!({"extra_minutes": 60}));
    round.publish("double", tests_with(&[("2.in", "5\n"), ("2.ans", "10\n")]));
    assert_eq!(ada.api_get(VENUE).json(200)["test_set"], 1);

    round.rejudge("double", tests_with(&[("1.ans", "3\n")]));
    assert_eq!(score(&round, "cup"), 100.0);
}

#[test]
fn progress_on_unchanged_tests_does_not_wait_for_the_rejudge() {
    let round = Round::without_contest(&[]);
    let ada = round.user("ada");
    let sent = ada.submit("/problems/double", RIGHT);
    let hold = "CREATE TRIGGER hold BEFORE INSERT ON jobs WHEN NEW.kind = 'rejudge' \
                BEGIN SELECT RAISE(IGNORE); END";
    let in_postgres = "CREATE FUNCTION ignore() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER hold BEFORE INSERT ON jobs FOR EACH ROW WHEN (NEW.kind = 'rejudge') EXECUTE FUNCTION ignore()";
    sql(&round.data(), crate::support::faults::either(&round.data(), hold, in_postgres));
    round.publish("double", tests_with(&[("10.in", "11\n"), ("10.ans", "22\n")]));

    let problem = ada.api_get("/problems/double").json(200);
    let bests = super::pick_each(&problem["tests"].as_array().unwrap()[1..], "best");
    assert_eq!(bests, json!([["accepted"], ["accepted"], ["missing"]]));
    assert_eq!(json!([problem["test_set"], problem["progress"]["score"]]), json!([2, 66.67]));
    assert_eq!(ada.api_get(&format!("/submissions/{}", super::id(&sent))).json(200)["test_set"], 1);
}

#[test]
fn results_from_a_frozen_finished_contest_outlast_new_inputs_and_a_void() {
    let round = Round::new(json!({"scoring": "points", "freeze_at": in_seconds(-60)}));
    let ada = round.user("ada");
    let (wrong, _) = (ada.submit(VENUE, WRONG), ada.submit(VENUE, RIGHT));
    round.end();
    round.publish("double", tests_with(&[("2.in", "3\n"), ("2.ans", "6\n")]));
    round.act(&format!("/submissions/{}/void", super::id(&wrong)), json!({"void": true}));
    assert_eq!(score(&round, "cup"), 100.0);
    assert_eq!(ada.api_get("/problems/double").json(200)["progress"]["score"], 66.67);
}

#[test]
fn a_hidden_problem_closes_again_for_a_contest_to_come() {
    let round = Round::new(json!({"ends_at": in_seconds(-1)}));
    round.act("/problems/double/settings", json!({"hidden": true}));
    let ada = round.user("ada");
    ada.api_get("/problems/double").expect(200);
    round.publish("double", tests_with(&[("2.in", "3\n"), ("2.ans", "6\n")]));
    round.create("next", json!({"starts_at": in_seconds(600)})).expect(201);
    ada.api_get("/problems/double/inputs/2").refusal(404);
    assert_eq!(ada.api_get(&format!("{VENUE}/inputs/2")).expect(200).text(), "2\n");
}

#[test]
fn a_mistyped_rule_is_refused() {
    let round = Round::without_contest(&[]);
    assert!(round.create("cup", json!({"withold": true})).refusal(422).contains("withold"));
}

#[test]
fn a_contest_that_says_nothing_of_attempts_takes_both_kinds_of_try() {
    let round = Round::without_contest(&[]);
    let rules =
        |attempts| json!({"problems": ["integer-game"], "max_tries": 2, "attempts": attempts});
    round.create("either", rules(None)).expect(201);
    round.create("stored", rules(Some(false))).expect(201);
    let (ada, venue) = (round.user("ada"), "/contests/either/problems/integer-game");
    ada.api_post("/contests/stored/problems/integer-game/attempts", json!({})).refusal(409);

    ada.submit(venue, &[("01.out", "wrong")]);
    let attempt = ada.api_post(&format!("{venue}/attempts"), json!({})).json(201);
    let output = solve("integer-game", &ada.get(attempt["input_url"].as_str().unwrap()).body);
    ada.submit(&format!("/attempts/{}", attempt["id"].as_str().unwrap()), &[("out", output)]);
    assert_eq!(score(&round, "either"), 100.0);
    assert_eq!(ada.api_get(venue).json(200)["tries"]["left"], 0);
}

#[test]
fn a_contest_of_attempts_cannot_lose_its_generator() {
    let round = Round::without_contest(&[]);
    round.create("cup", json!({"problems": ["integer-game"], "attempts": true})).expect(201);
    let without = Form::default().text("settings", r#"{"remove": ["generator"]}"#);
    let path = "/problems/integer-game/test-sets";
    round.admin().api_upload(path, without.clone().text("publish", "true")).refusal(409);
    round.admin().api_upload(path, without).expect(201);
    assert!(
        round
            .admin()
            .api_post(&format!("{path}/2/publish"), json!({}))
            .refusal(409)
            .contains("cup")
    );
}

#[test]
fn a_namesake_in_another_class_gets_an_account_of_their_own() {
    let server = Server::start();
    let import = |group: &str| {
        let path = format!("/api/v1/users/import?group={group}");
        let user = server
            .admin()
            .send("POST", &path, "text/csv", b"full name\nPupil One\n")
            .json(200)["items"][0]
            .take();
        json!([user["name"], user["existed"]])
    };
    let expected = json!([["pupil.one", false], ["pupil.one2", false], ["pupil.one2", true]]);
    assert_eq!(json!(["8a", "9c", "9c"].map(import)), expected);
}
