//! Past a limit, the reply names it and its flag, and nothing is stored.

use serde_json::json;

use crate::support::faults::*;
use crate::support::{Form, Server, zip};

const SUBMIT: &str = "/problems/pair/submissions";

fn new_problem(archive: Vec<u8>) -> Form {
    Form::files(&[("tests.zip", archive)]).text("slug", "new")
}

#[test]
fn the_default_limits_hold() {
    let server = Server::start();
    add_pair(&server);
    let (admin, user) = (server.admin(), server.user("ada"));

    // Neither body is sent: the announced length is enough.
    Wire::announce(&user, SUBMIT, 300 << 20, "").assert_reply(413, "256 MiB (--max-submission)");
    Wire::announce(admin, "/problems", 5 << 30, "").assert_reply(413, "4 GiB (--max-test-set)");

    let empty = |count| {
        let mut archive = tar::Builder::new(Vec::new());
        for n in 0..count {
            let mut header = tar::Header::new_gnu();
            header.set_size(0);
            archive.append_data(&mut header, format!("{n}.in"), &[][..]).unwrap();
        }
        new_problem(archive.into_inner().unwrap())
    };
    assert_refused(admin.api_upload("/problems", empty(10_001)), 422, "10000 tests");
    assert_refused(admin.api_upload("/problems", empty(50_001)), 413, "50000 entries");
    let set = admin.api_get("/problems/pair/test-sets/1").json(200);
    assert_eq!(set["limits"], json!({"time_ms": 2000, "memory_mib": 1024}));

    let nested = zip(&[("inner.zip", zip(&[("small.out", "42\n")]))]);
    let deeper = Form::files(&[("outer.zip", zip(&[("middle.zip", &nested)]))]);
    assert_refused(user.api_upload(SUBMIT, deeper), 422, "one level");
    assert_eq!(user.submit("/problems/pair", &[("outer.zip", nested)])["verdict"], "partial");

    let long = json!({"label": "x".repeat(70_000)});
    assert_refused(user.api_post("/tokens", long), 413, "64 KiB");
    let names: Vec<_> = (0..4200).map(|n| (format!("{n:x>1000}"), "")).collect();
    assert_refused(user.api_upload(SUBMIT, Form::files(&names)), 413, "4 MiB in all");
    assert_refused(user.api_get("/submissions?limit=201"), 422, "1 to 200");

    let output = [("small.out", "42\n".to_owned())];
    (1..60).for_each(|_| drop(enqueue(&user, "/problems/pair", &output)));
    let too_many = user.api_upload(SUBMIT, Form::files(&output));
    assert!((1..=60).contains(&too_many.header("retry-after").parse::<u32>().unwrap()));
    assert_refused(too_many, 429, "60 submissions a minute (--submissions-per-minute)");
    enqueue(admin, "/problems/pair", &output);

    assert_eq!(sql(&server.data(), "SELECT id FROM submissions").len(), 61);
    admin.api_get("/problems/new/test-sets").expect(404);
    let help = command(&server.data(), &["serve", "--help"]).1;
    assert!(
        help.split_whitespace()
            .collect::<String>()
            .contains("[env:OUTJUDGE_USER_QUOTA=][default:\"2GiB\"]"),
        "{help}"
    );
}

#[test]
fn sizes_count_unpacked_bytes_exactly() {
    let server = Server::with_flags(&["--max-submission", "100KB", "--max-test-set", "400KB"]);
    add_pair(&server);
    let (admin, of) = (server.admin(), |bytes| [("small.out", "x".repeat(bytes))]);

    for fits in [Form::files(&of(100_000)), Form::files(&[("all.zip", zip(&of(100_000)))])] {
        admin.api_upload(SUBMIT, fits).expect(201);
    }
    for too_large in [
        Form::files(&of(100_001)),
        Form::files(&of(8_000_000)),
        Form::files(&of(50_001)).file("file", "large.out", "y".repeat(50_000)),
        Form::files(&[("all.zip", zip(&of(100_001)))]),
    ] {
        assert_refused(admin.api_upload(SUBMIT, too_large), 413, "--max-submission");
    }
    let tests = zip(&[("1.in", large("1")), ("1.ans", large("2"))]);
    assert_refused(admin.api_upload("/problems", new_problem(tests)), 413, "--max-test-set");
    assert_eq!(sql(&server.data(), "SELECT id FROM submissions").len(), 2);
}

#[test]
fn a_full_quota_is_relieved_by_raising_it_or_by_a_purge() {
    let mut server = Server::with_flags(&["--user-quota", "1000"]);
    add_pair(&server);
    let (admin, user) = (server.admin().clone(), server.user("ada"));
    let send = |bytes| user.api_upload(SUBMIT, Form::files(&[("small.out", "x".repeat(bytes))]));

    send(600).expect(201);
    assert_refused(send(401), 413, "1000 B (--user-quota)");
    send(400).expect(201);
    server.kill();
    server.start_again();
    send(1).expect(413);

    admin.api_post("/users/ada/settings", json!({"quota": 1500})).expect(200);
    send(500).expect(201);
    send(1).expect(413);
    let purge = json!({"before": crate::support::in_seconds(60)});
    assert_eq!(admin.api_post("/users/ada/purge", purge).json(200)["submissions"], 3);
    send(1500).expect(201);
}

#[test]
fn failed_sign_ins_slow_that_account_alone_until_an_admin_lifts_it() {
    let server = Server::start();
    let (admin, ada, _) = (server.admin(), server.user("ada"), server.user("bob"));
    let sign_in = |name, password| {
        server.anonymous().api_post("/login", json!({"name": name, "password": password}))
    };
    let fail = |times| (0..times).for_each(|_| drop(sign_in("ADA", "a guess").expect(401)));

    // A success starts the count again.
    fail(4);
    sign_in("ada", Server::PASSWORD).expect(201);
    fail(5);
    let delayed = sign_in("ada", Server::PASSWORD);
    assert!((1..=5).contains(&delayed.header("retry-after").parse::<u32>().unwrap()));
    assert_refused(delayed, 429, "Too many failed sign-ins");

    sign_in("bob", Server::PASSWORD).expect(201);
    ada.api_get("/me").expect(200);
    admin.api_post("/users/ada/unlock", json!({})).expect(204);
    sign_in("ada", Server::PASSWORD).expect(201);
}
