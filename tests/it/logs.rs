//! What the operator can see of a running server, and what nobody can.

use serde_json::{Value, json};

use crate::support::faults::*;
use crate::support::{Client, Server};

#[test]
fn the_log_has_each_requests_id_and_no_secrets() {
    let mut server = Server::with_flags(&["--log-level", "debug", "--log-format", "json"]);
    let (setup, anonymous) = (server.setup_path(), server.anonymous());
    anonymous.get(&setup);
    anonymous.get(&format!("{setup}/no/such/route"));
    let account = json!({"name": "ada", "password": "her own password"});
    anonymous.api_post("/register", account.clone()).expect(201);
    anonymous.api_post("/login", json!({"name": "ada", "password": "a mistyped one"})).expect(401);
    let token = anonymous.api_post("/login", account).json(201)["token"].take();
    let (ada, admin) = (Client::new(&server.url, token.as_str()), server.admin());
    admin.add_problem("own", &[("1.in", "1\n"), ("1.ans", "the secret answer\n")]);
    ada.submit("/problems/own", &[("1.out", "her own output\n")]);
    ada.with_header("cookie", "outjudge_session=a-session-id").api_get("/me?key=in-the-query");
    let refused = ada.api_get("/submissions/nonsense").expect(404);
    let reset = admin.api_post("/users/ada/reset-password", json!({})).json(200);

    let log = server.log();
    // The last line may be half written.
    let whole = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let lines: Vec<Value> = whole.map(|line| serde_json::from_str(line).unwrap()).collect();
    let own: Vec<_> =
        lines.iter().filter(|it| it["request_id"] == refused.header("x-request-id")).collect();
    let seen: Vec<_> =
        own.iter().map(|it| json!([it["method"], it["route"], it["status"]])).collect();
    assert_eq!(seen, [json!(["GET", "/api/v1/submissions/{id}", 404])]);
    for secret in [
        setup.trim_start_matches("/setup/"),
        token.as_str().unwrap(),
        admin.token.as_ref().unwrap(),
        reset["password"].as_str().unwrap(),
        "her own",
        "mistyped",
        "secret answer",
        "a-session-id",
        "in-the-query",
        "$argon2",
    ] {
        assert!(!log.contains(secret), "the log holds {secret}");
    }
}

#[test]
fn an_internal_error_gives_the_user_an_id_and_the_log_the_cause() {
    let server = Server::start();
    add_pair(&server);
    replace_large(&server.data(), large("7"), None);
    let reply = server.admin().api_get("/problems/pair/test-sets/1/files/large.ans");
    let id = reply.header("x-request-id").to_owned();
    let detail = reply.refusal(500);
    assert!(detail.contains(&id) && !detail.contains("is missing"), "{detail}");
    assert!(server.log().lines().any(|line| line.contains(&id) && line.contains("is missing")));
}

#[test]
fn metrics_count_verdicts_and_are_for_admins_alone() {
    let server = Server::alone(&[]);
    add_pair(&server);
    let user = server.user("ada");
    user.submit("/problems/pair", &[("small.out", "41\n")]);
    server.anonymous().api_get("/metrics").expect(401);
    user.api_get("/metrics").expect(403);

    let metrics = server.admin().api_get("/metrics").expect(200).text();
    for line in [
        "outjudge_verdicts_total{verdict=\"wrong_answer\"} 1",
        "outjudge_verdict_seconds_count 1",
        "outjudge_responses_total{status=\"403\"} 1",
        "outjudge_jobs{kind=\"judge\"} 0",
        "# EOF",
    ] {
        assert!(metrics.lines().any(|found| found == line), "no {line} in {metrics}");
    }
}
