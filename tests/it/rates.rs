//! Limits on sign-ins, registrations and previews, and refusals that come before the work.

use std::thread;

use serde_json::json;

use crate::contests::{RIGHT, Round, VENUE, WRONG};
use crate::support::{Form, Server, zip};

fn at_once(times: usize, act: impl Fn() -> u16 + Sync) -> Vec<u16> {
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..times).map(|_| scope.spawn(&act)));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn right_sign_ins_at_once_all_succeed_and_guesses_at_once_gain_nothing() {
    let server = Server::start();
    server.user("ada");
    let sign_in = |password: &str| {
        server.anonymous().api_post("/login", json!({"name": "ada", "password": password})).status
    };
    assert_eq!(at_once(30, || sign_in(Server::PASSWORD)), [201; 30]);
    let mut guesses = at_once(30, || sign_in("a wrong guess"));
    guesses.sort_unstable();
    assert_eq!(guesses, [[401; 5].as_slice(), &[429; 25]].concat());
}

#[test]
fn registrations_are_limited_and_mistakes_do_not_count() {
    let server = Server::with_flags(&["--registrations-per-hour", "2"]);
    let register = |name: &str, password: &str| {
        server.anonymous().api_post("/register", json!({"name": name, "password": password}))
    };
    register("ada", Server::PASSWORD).expect(201);
    register("ada", Server::PASSWORD).expect(422);
    register("bo", "short").expect(422);
    register("bo", Server::PASSWORD).expect(201);
    assert!(register("cy", Server::PASSWORD).refusal(429).contains("--registrations-per-hour"));
    let fields = [("name", "cy"), ("password", Server::PASSWORD)];
    assert!(server.anonymous().post("/register", &fields).expect(429).text().contains("an hour"));
}

#[test]
fn previews_have_a_limit_for_each_user_that_holds_up_no_submission() {
    let round = Round::without_contest(&["--submissions-per-minute", "5"]);
    let (ada, bo) = (round.user("ada"), round.user("bo"));
    let path = "/problems/double/submissions/preview";
    (0..60).for_each(|_| drop(ada.api_upload(path, Form::files(RIGHT)).expect(200)));
    assert!(ada.api_upload(path, Form::files(RIGHT)).refusal(429).contains("60 previews a minute"));
    bo.api_upload(path, Form::files(RIGHT)).expect(200);
    assert_eq!(ada.submit("/problems/double", RIGHT)["verdict"], "accepted");
}

/// Only unpacking it to its end would show that it is damaged.
fn large_and_damaged() -> Form {
    let mut archive = zip(&[("1.out", "2\n".repeat(4 << 20))]);
    let directory = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory + 16] ^= 1;
    Form::files(&[("all.zip", archive)])
}

#[test]
fn a_submission_that_has_to_wait_is_refused_before_it_is_unpacked() {
    let round = Round::new(json!({"wait_seconds": 600}));
    let (ada, path) = (round.user("ada"), format!("{VENUE}/submissions"));
    assert!(ada.api_upload(&path, large_and_damaged()).refusal(422).contains("damaged"));
    ada.submit(VENUE, WRONG);
    assert!(ada.api_upload(&path, large_and_damaged()).refusal(429).contains("wait between tries"));
    let samples = zip(&[("sample-1.out", "14\n")]);
    assert_eq!(ada.submit(VENUE, &[("samples.zip", samples)])["samples_only"], true);

    let round = Round::without_contest(&["--submissions-per-minute", "1"]);
    let ada = round.user("ada");
    ada.submit("/problems/double", WRONG);
    let refusal = ada.api_upload("/problems/double/submissions", large_and_damaged()).refusal(429);
    assert!(refusal.contains("submissions a minute"));
}
