//! The page, the limit on tries and the scoreboard count the same submissions alike.

use serde_json::{Value, json};

use super::{RIGHT, Round, VENUE, WRONG, cell, id, tests_with, try_submit};
use crate::support::faults::wait_for_empty_queue;
use crate::support::{Client, Form};

fn tries_used(user: &Client) -> Value {
    user.api_get(VENUE).json(200)["tries"]["used"].take()
}

#[test]
fn a_try_with_a_judge_error_is_free_only_if_it_showed_nothing() {
    let round = Round::new(json!({"scoring": "points", "max_tries": 1}));
    let checker = include_str!("../problems/fixtures/checker.rs");
    round.publish("double", Form::default().file("checker", "checker.rs", checker));
    let ada = round.user("ada");

    let blind = ada.submit(VENUE, &[("sample-1.out", "14"), ("10.out", "panic")]);
    assert_eq!((&blind["verdict"], tries_used(&ada)), (&json!("judge_error"), json!(0)));

    let probe = ada.submit(VENUE, &[RIGHT[0], ("2.out", "5"), ("10.out", "panic")]);
    assert_eq!((&probe["verdict"], tries_used(&ada)), (&json!("judge_error"), json!(1)));
    assert_eq!(cell(&ada, "ada", "score tries"), json!([33.33, 1]));
    assert!(try_submit(&ada, VENUE, RIGHT).refusal(403).contains("all your tries"));
}

#[test]
fn tests_that_share_an_input_but_not_its_answer_each_need_an_output() {
    let round = Round::new(json!({}));
    round.publish("double", tests_with(&[("2.in", "1\n")]));
    let ada = round.user("ada");

    let first = ada.submit(VENUE, &[RIGHT[0], RIGHT[2]]);
    let verdicts = super::pick_each(&first["tests"].as_array().unwrap()[1..], "verdict");
    assert_eq!(verdicts, json!([["accepted"], ["missing"], ["accepted"]]));
    ada.submit(VENUE, &RIGHT[1..2]);
    assert_eq!(cell(&ada, "ada", "solved rejections"), json!([true, 0]));
}

#[test]
fn a_try_on_a_replaced_input_is_given_back_on_the_page_and_on_the_board() {
    let round = Round::new(json!({"max_tries": 3}));
    let ada = round.user("ada");
    ada.submit(VENUE, WRONG);
    assert_eq!(tries_used(&ada), 1);
    round.rejudge("double", tests_with(&[("1.in", "4\n"), ("1.ans", "8\n")]));
    assert_eq!(tries_used(&ada), 0);
    assert_eq!(cell(&ada, "ada", "tries rejections"), json!([0, 0]));
}

#[test]
fn voiding_one_users_submission_moves_nobody_elses_score() {
    let round = Round::new(json!({"scoring": "points"}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let others = bob.submit(VENUE, RIGHT);
    round.end();
    round.publish("double", tests_with(&[("2.in", "3\n"), ("2.ans", "6\n")]));
    let late = ada.submit(VENUE, RIGHT);
    round.act(&format!("/submissions/{}/accept-late", id(&late)), Value::Null);
    wait_for_empty_queue(&round);
    let practice = || ada.api_get("/problems/double").json(200)["progress"]["score"].take();

    assert_eq!(practice(), 66.67);
    round.act(&format!("/submissions/{}/void", id(&others)), json!({"void": true}));
    assert_eq!(practice(), 66.67);
}
