//! Admins' own programs, sound and broken.

use serde_json::json;

use super::*;
use crate::support::faults::replace_large;

fn with_program(form: Form, role: &str, source: &str) -> Form {
    form.file(role, "program.rs", source)
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_fails_is_named_with_the_test_and_the_cause() {
    let server = server();
    let admin = server.admin();
    let inputs = [("1.in", "1 2"), ("2.in", "panic"), ("3.in", "loop"), ("4.in", "memory")];
    let limits = r#"{"limits": {"time_ms": 100, "memory_mib": 48}}"#;
    let form = with_program(archive(&inputs), "solver", SOLVER).text("settings", limits);
    let set = create(admin, "sums", form).json(201);
    assert_eq!(set["status"], "failed");
    assert_lists(
        &set["errors"],
        &[
            &["test 2", "solver", "no such case"],
            &["test 3", "ran out of time"],
            &["test 4", "ran out of memory", "48 MiB"],
        ],
    );
    assert!(set["tests"][0]["usage"]["memory_kib"].as_u64() > Some(0), "{set}");
    let user = server.user("pupil");
    user.api_get("/problems/sums").expect(404);
    admin.add_problem("other", SUMS);
    assert_eq!(user.submit("/problems/other", RIGHT)["verdict"], "accepted");

    let inputs = archive(&[("1.in", "1 2"), ("2.in", "1\n-2\n"), ("3.in", "flood")]);
    let broken = with_program(archive(&[("1.in", "-1")]), "solver", "fn main( {");
    let cases: [(Form, &[&[&str]]); 6] = [
        (
            with_program(broken, "validator", VALIDATOR),
            &[&["did not compile"], &["1.in", "negative"]],
        ),
        (
            with_program(inputs, "validator", VALIDATOR),
            &[&["2.in", "line 2: a negative number"], &["3.in", "validator", "too much output"]],
        ),
        (
            with_program(archive(SUMS), "generator", "fn main() { panic!(\"dry\") }"),
            &[&["generator", "dry"]],
        ),
        (
            with_program(archive(SUMS), "solver", "fn main() { let x: u8 = \"\"; }"),
            &[&["solver", "did not compile", "mismatched types"]],
        ),
        (with_program(archive(SUMS), "checker", "fn main( {"), &[&["checker", "did not compile"]]),
        (
            archive(&[("1.in", "1 2"), ("1.out", "4")]),
            &[&["1.in", "supplied answer", "`3`", "`4`"]],
        ),
    ];
    for (form, faults) in cases {
        assert_lists(
            &upload_set(admin, "sums", form.text("base", "1")).json(201)["errors"],
            faults,
        );
    }
    for (form, cause) in [
        (Form::default().file("solver", "a.java", "class A {}"), "a.java is not a Rust"),
        (
            with_program(with_program(Form::default(), "checker", "1"), "checker", "2"),
            "only one checker",
        ),
    ] {
        assert_mentions(&upload_set(admin, "sums", form).json(422)["detail"], &[cause]);
    }

    // None of its sets has been of use, so the slug is still free.
    let mended = [("1.in", "1 2"), ("solver.rs", SOLVER), ("statement.md", "# Sums\n\nAdd.")];
    assert_eq!(test_file(admin, &admin.add_problem("sums", &mended), "1.ans"), "3\n");
    assert_eq!(admin.api_get("/problems/sums").json(200)["title"], "Sums");
}

#[test]
fn a_checker_gives_part_marks_and_its_failure_is_never_a_wrong_answer() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    create(admin, "sums", with_program(archive(&SUMS[..2]), "checker", CHECKER)).expect(201);
    // The output, the result, the user's hint, the admins' note.
    let cases = [
        ("5", "wrong_answer 0.0", "Not the sum.", "expected 111"),
        ("half", "partial 50.0", "null", "null"),
        ("nearly", "partial 99.99", "null", "null"),
        ("\u{feff}-111\r\n", "accepted 100.0", "null", "null"),
        ("flood", "judge_error 0.0", "null", "too much output"),
        ("memory", "judge_error 0.0", "null", "ran out of memory"),
        ("panic", "judge_error 0.0", "null", "lost my way"),
    ];
    let judged = cases.map(|(output, expected, hint, note)| {
        let judged = user.submit("/problems/sums", &[("1.out", output)]);
        assert_eq!((&*result(&judged), &*text(&judged["tests"][0]["hint"])), (expected, hint));
        assert_eq!(judged["tests"][0].get("note"), None);
        assert_mentions(&admin.api_get(&path_of(&judged)).json(200)["tests"][0]["note"], &[note]);
        judged
    });
    publish_new(admin, "sums", settings(json!({"remove": ["checker"]})));
    assert_eq!(rejudged(&user, &judged[6], 2)["verdict"], "wrong_answer");

    let set = publish_new(
        admin,
        "sums",
        archive(&[("1.in", "1"), ("1.out", "panic")])
            .file("checker", "c.rs", CHECKER)
            .text("trust_checker", "true"),
    );
    assert_lists(&set["warnings"], &[&["does not accept the answer of test 1", "lost my way"]]);

    let cms = "fn main() { println!(\"0.25\"); eprintln!(\"translate:partial\"); }";
    publish_new(
        admin,
        "sums",
        with_program(Form::default(), "checker", cms)
            .text("checker_protocol", "cms")
            .text("trust_checker", "true"),
    );
    let judged = user.submit("/problems/sums", &[("1.out", "1")]);
    assert_eq!(result(&judged), "partial 25.0");
    assert_eq!(judged["tests"][0]["hint"], "Output is partially correct");
}

#[test]
#[ignore = "waits out a checker's limit of 30 s"]
fn a_checker_that_never_ends_is_a_judge_error() {
    let server = server();
    let admin = server.admin();
    create(admin, "sums", with_program(archive(SUMS), "checker", CHECKER)).expect(201);
    let judged = admin.submit("/problems/sums", &[("1.out", "loop")]);
    assert_eq!(judged["verdict"], "judge_error");
    assert_mentions(&judged["tests"][0]["note"], &["ran out of time"]);
}

#[test]
fn jobs_that_a_kill_cuts_short_are_done_once_after_a_restart() {
    let mut server = server();
    let admin = server.admin().clone();
    create(&admin, "sums", with_program(archive(SUMS), "checker", CHECKER)).expect(201);
    let slow = archive(&[("1.in", "1"), ("1.out", "slow")]);
    admin.upload("/api/v1/problems/sums/test-sets", slow).expect(201);
    let sent = admin.upload("/api/v1/problems/sums/submissions", Form::files(&[("1.out", "slow")]));
    let path = path_of(&sent.json(201));
    eventually("judging", || (admin.api_get(&path).json(200)["status"] != "queued").then_some(()));
    server.kill();
    server.start_again();
    assert_eq!(result(&admin.api_get(&format!("{path}?wait=120")).json(200)), "partial 33.33");
    assert_eq!(admin.api_get("/problems/sums/test-sets/2?wait=120").json(200)["status"], "ready");
    let judgings = admin.api_get(&format!("{path}/judgings")).json(200);
    assert_eq!(column(&judgings["items"], "verdict"), ["partial"]);
}

#[test]
fn a_judge_error_is_retried_once_its_cause_is_gone() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let answer = "1\n".repeat(50_000);
    admin.add_problem("long", &[("1.in", "1"), ("1.out", &answer)]);
    replace_large(&server.data(), &answer, None);

    let failed = user.submit("/problems/long", &[("1.out", answer.trim())]);
    assert_eq!(failed["verdict"], "judge_error");
    assert_eq!(user.api_get("/problems/long").json(200)["tests"][0]["best"], "missing");
    replace_large(&server.data(), &answer, Some(answer.as_bytes()));
    let retry =
        |by: &Client| by.api_post(&format!("{}/retry?wait=120", path_of(&failed)), json!({}));
    retry(&user).expect(403);
    assert_eq!(result(&retry(admin).json(200)), "accepted 100.0");
    retry(admin).expect(409);
    let judgings = user.api_get(&format!("{}/judgings", path_of(&failed))).json(200);
    assert_eq!(column(&judgings["items"], "verdict"), ["judge_error", "accepted"]);
}

#[test]
fn without_a_compiler_built_in_solvers_and_supplied_answers_still_work() {
    let server = Server::without_path(&["--allow-unconfined"]);
    let admin = server.admin();
    let set = publish_new(admin, "integer-game", archive(&[("1.in", "1\n4\n")]));
    assert_eq!(test_file(admin, &set, "1.ans"), "Case 1: S\n");

    let set = admin.add_problem("answered", &[SUMS, &[("solver.rs", SOLVER)]].concat());
    assert_lists(&set["warnings"], &[&["solver.rs", "no Rust compiler is installed"]]);
    assert_eq!(admin.submit("/problems/answered", RIGHT)["verdict"], "accepted");

    for (slug, form) in [
        ("solved", with_program(archive(&SUMS[..1]), "solver", SOLVER)),
        ("checked", with_program(archive(SUMS), "checker", CHECKER)),
    ] {
        assert_lists(
            &create(admin, slug, form).json(201)["errors"],
            &[&["no Rust compiler is installed"]],
        );
    }
}
