use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

/// A CMS checker that accepts everything, and first sleeps until the time in an output `@MS`.
const SLEEPER: &str = r#"use std::time::*;
fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(3).unwrap()).unwrap();
    if let Some(until) = output.trim().strip_prefix('@') {
        let until = UNIX_EPOCH + Duration::from_millis(until.parse().unwrap());
        std::thread::sleep(until.duration_since(SystemTime::now()).unwrap_or_default());
    }
    println!("1.0");
}"#;

#[test]
fn the_last_byte_decides_what_is_in_time_however_long_the_queue() {
    let round = Round::on(crate::support::Server::alone, &["--workers", "1"]);
    let checker = Form::default().file("checker", "sleeper.rs", SLEEPER);
    round.publish("double", checker.text("checker_protocol", "cms").text("trust_checker", "true"));
    let [ada, bob, cat] = ["ada", "bob", "cat"].map(|name| round.user(name));
    let end = round.create("cup", json!({"ends_at": in_seconds(4)})).json(201)["ends_at"].clone();
    let path = format!("/api/v1{VENUE}/submissions");

    let blocker = format!("@{}", time(&end).as_millisecond() + 500);
    let blocking = cat.upload(&path, Form::files(&[("1.out", blocker)])).json(201);
    eventually("the worker to be busy", || {
        let status = &cat.api_get(&format!("/submissions/{}", id(&blocking))).json(200)["status"];
        (status != "queued").then_some(())
    });
    let in_time = ada.upload(&path, Form::files(RIGHT)).json(201);

    let body = Form::files(RIGHT).into_bytes();
    let mut slow = TcpStream::connect(round.url.trim_start_matches("http://")).unwrap();
    let (token, kind, length) = (bob.token.as_ref().unwrap(), Form::content_type(), body.len());
    write!(
        slow,
        "POST {path}?wait=60 HTTP/1.1\r\nHost: judge\r\nAuthorization: Bearer {token}\r\n\
         Connection: close\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\r\n"
    )
    .unwrap();
    slow.write_all(&body[..length - 8]).unwrap();
    sleep_past(&end);
    slow.write_all(&body[length - 8..]).unwrap();
    let mut reply = String::new();
    slow.read_to_string(&mut reply).unwrap();
    let late: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();

    assert_eq!(pick(&late, "late verdict"), json!([true, "accepted"]));
    let own = format!("/submissions/{}", id(&in_time));
    let judged = ada.api_get(&format!("{own}?wait=60")).json(200);
    assert_eq!(pick(&judged, "late verdict"), json!([false, "accepted"]));
    assert!(time(&items(&ada, &format!("{own}/judgings"))[0]["judged_at"]) > time(&end));
    assert_eq!(board(&ada, "user solved"), json!([["ada", 1], ["cat", 0]]));
    assert_eq!(bob.api_get(VENUE).json(200)["progress"]["score"], 0.0);
}

#[test]
fn extra_time_is_one_users_and_others_learn_nothing_from_late_outputs_meanwhile() {
    let round = Round::new(json!({"ends_at": in_seconds(-60)}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    round.rule_on("ada", json!({"extra_minutes": 30}));
    let phase = |user: &Client| user.api_get("/contests/cup").json(200)["phase"].clone();
    assert_eq!([phase(&ada), phase(&bob)], ["running", "ended"]);
    assert_eq!(pick(&ada.submit(VENUE, RIGHT), "late verdict"), json!([false, "accepted"]));
    assert_eq!(pick(&bob.submit(VENUE, RIGHT), "late withheld verdict"), json!([true, true, null]));
    assert!(items(&bob, "/submissions?verdict=accepted").is_empty());
    assert_eq!(board(&bob, "user solved"), json!([["ada", 1]]));

    round.rule_on("ada", json!({}));
    assert_eq!(items(&bob, "/submissions?verdict=accepted").len(), 1);
}

#[test]
fn a_start_at_an_offset_is_the_same_instant_after_saving_twice() {
    let round = Round::new(json!({
        "starts_at": "2031-03-01T09:00:00+08:00", "ends_at": "2031-03-01T12:00:00+08:00",
        "time_zone": "+08:00",
    }));
    for _ in 0..2 {
        let saved = pick(&round.change(json!({})), "starts_at time_zone phase");
        assert_eq!(saved, json!(["2031-03-01T01:00:00Z", "+08:00", "upcoming"]));
    }
}

#[test]
fn rules_that_make_no_sense_are_refused_with_their_cause() {
    let round = Round::new(json!({}));
    for (rules, cause) in [
        (json!({"ends_at": in_seconds(-7200)}), "end must come after the start"),
        (json!({"freeze_at": in_seconds(7200)}), "freeze must lie between"),
        (json!({"starts_at": "2031-03-01T09:00:00"}), "offset"),
        (json!({"time_zone": "Mars/Olympus"}), "not a time zone"),
        (json!({"problems": []}), "1 to 100 problems"),
        (json!({"problems": ["double", "double"]}), "listed twice"),
        (json!({"problems": ["triple"]}), "no problem named triple"),
        (json!({"attempts": true}), "needs a generator"),
        (json!({"max_tries": 0}), "at least 1"),
        (json!({"title": " "}), "The title is empty"),
    ] {
        let refusal = round.create("bad", rules).refusal(422);
        assert!(refusal.contains(cause), "{refusal}");
    }
    round.create("cup", json!({})).refusal(409);
    assert_eq!(items(round.admin(), "/contests").len(), 1);
}
