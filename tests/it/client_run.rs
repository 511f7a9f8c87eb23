//! `outjudge run`, with shell scripts for the user's program.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Desk, Ran, finish};
use crate::contests::{Round, VENUE, items, pick, tests_with};
use crate::support::Form;

const DOUBLE: &str = "read n; echo $((n * 2))";

fn run(desk: &Desk, flags: &str, script: &str) -> Ran {
    finish(desk.command(&format!("run {flags} -- sh -c")).arg(script), "")
}

#[test]
fn a_wrong_sample_stops_the_run_before_a_try_is_spent() {
    let round = Round::new(json!({"max_tries": 1}));
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    let printed = run(&desk, "double --contest cup", "echo ran >> log; echo 15").exits(1).out;
    assert!(
        printed
            .starts_with("sample-1  wrong answer at line 1\n    expected: 14\n    found:    15\n"),
        "{printed}"
    );
    assert_eq!(fs::read_to_string(desk.path("log")).unwrap(), "ran\n");
    let stopped = run(&desk, "double --contest cup --json", "cat").json(1);
    assert_eq!(pick(&stopped, "verdict samples_only"), json!(["wrong_answer", true]));
    assert!(items(&ada, "/submissions").is_empty());

    let script = format!("echo debug$OUTJUDGE_TOKEN >&2; {DOUBLE}");
    let ran = run(&desk, "double --contest cup", &script).exits(0);
    assert!(ran.out.contains("Verdict: accepted, 100/100"), "{}", ran.out);
    assert_eq!(ran.err, "debug\n".repeat(4));
    run(&desk, "double --contest cup", DOUBLE).fails_with("all your tries");
}

#[test]
fn samples_are_compared_by_the_problems_rule_or_their_own() {
    let round = Round::without_contest(&[]);
    let desk = Desk::of(&round.user("ada"));
    let nearly = "read n; echo $((n * 2)).001";
    assert_eq!(run(&desk, "double --json", nearly).json(1)["samples_only"], true);
    assert_eq!(run(&desk, "double --json --skip-samples", nearly).json(1)["samples_only"], false);
    round.publish("double", Form::default().text("settings", r#"{"rule": {"abs_tol": 0.01}}"#));
    run(&desk, "double", nearly).exits(0);

    round.admin().add_problem(
        "own",
        &[
            ("problem.yaml", "name: Own"),
            ("outjudge.yaml", "tests:\n  - {input: data/sample/1.in, rule: {abs_tol: 0.01}}"),
            ("data/sample/1.in", "7\n"),
            ("data/sample/1.ans", "14.002\n"),
            ("data/secret/1.in", "1\n"),
            ("data/secret/1.ans", "2\n"),
        ],
    );
    run(&desk, "own", DOUBLE).exits(0);
}

#[test]
fn where_a_checker_judges_the_samples_go_to_the_server_alone() {
    const EVEN: &str = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(3).unwrap()).unwrap();
        println!("{}", u8::from(output.trim().parse().is_ok_and(|n: u32| n % 2 == 0)));
    }"#;
    let round = Round::new(json!({"max_tries": 1}));
    round.publish(
        "double",
        tests_with(&[]).file("checker", "even.rs", EVEN).text("checker_protocol", "cms"),
    );
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    run(&desk, "double --contest cup", "echo 1").exits(1);
    assert_eq!(ada.api_get(VENUE).json(200)["tries"]["used"], 0);
    run(&desk, "double --contest cup", "echo 8").exits(0);
}

#[test]
fn a_failing_command_is_named_with_its_test_and_submits_nothing_unless_asked() {
    let round = Round::without_contest(&[]);
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    let crashes = "read n; [ $n = 2 ] && { echo oops >&2; exit 3; }; echo $((n * 2))";
    run(&desk, "double", crashes)
        .fails_with("oops\noutjudge: `sh` failed on test 2 (exit status: 3)");
    run(&desk, "double", "kill -9 $$").fails_with("test sample-1 (signal: 9");
    run(&desk, "double --skip-samples --keep-going", "exit 1").fails_with("every secret test");
    desk.run("run double -- ./no-such-program").fails_with("cannot start `./no-such-program`");
    assert!(items(&ada, "/submissions").is_empty());
    let rest = run(&desk, "double --keep-going --json", crashes).json(1);
    assert_eq!(pick(&rest, "verdict score"), json!(["partial", 66.67]));
}

#[test]
fn an_attempts_timer_starts_only_after_the_samples_pass() {
    let round = Round::new(json!({"attempts": true, "problems": ["integer-game"]}));
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    let problem = || ada.api_get("/contests/cup/problems/integer-game").json(200);
    run(&desk, "integer-game --contest cup", "echo no").exits(1);
    assert_eq!(problem()["attempt"], Value::Null);
    run(&desk, "integer-game --contest cup --skip-samples", "exit 1").fails_with("run again");
    let live = problem()["attempt"].take();

    let mut command = desk.command("run integer-game --contest cup --json --");
    command.args([env!("CARGO_BIN_EXE_outjudge"), "solve", "integer-game"]);
    assert_eq!(finish(&mut command, "").json(0)["attempt"], live["id"]);
    assert_eq!(problem()["tries"]["used"], 1);
}
