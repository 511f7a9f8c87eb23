//! `outjudge compare`.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

/// Runs in a folder that holds the files `answer` and `output`.
fn run(answer: &str, output: &str, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("answer"), answer).unwrap();
    fs::write(folder.path().join("output"), output).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_outjudge"));
    command.current_dir(&folder).arg("compare").args(args).output().unwrap()
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn flags_set_the_rule_and_the_exit_status_is_the_verdict() {
    let cases: &[(&str, &str, &[&str], i32)] = &[
        ("1 2\n", "\u{FEFF}1  2\r\n", &[], 0),
        ("1 2\n", "1\n2\n", &[], 1),
        ("1 2\n", "1\n2\n", &["--mode", "tokens"], 0),
        ("1 2\n", "1  2\n", &["--mode", "exact"], 1),
        ("YES\n", "yes\n", &[], 1),
        ("YES\n", "yes\n", &["--ignore-case"], 0),
        ("100\n", "100.5\n", &["--abs-tol", "0.01"], 1),
        ("100\n", "100.5\n", &["--rel-tol", "0.01"], 0),
        ("100\n", "100.5\n", &["--abs-tol", "5e-1"], 0),
    ];
    for (answer, output, flags, status) in cases {
        let result = run(answer, output, &[&["answer", "output"], *flags].concat());
        assert_eq!(result.status.code(), Some(*status), "{output:?} with {flags:?}");
    }
}

#[test]
fn json_has_the_verdict_the_line_and_the_hint() {
    let args = ["answer", "output", "--json"];
    assert_eq!(
        report(&run("1\n", "1", &args)),
        json!({"verdict": "accepted", "line": null, "hint": null, "expected": null, "found": null})
    );
    assert_eq!(
        report(&run("1\nNO\n", "1\nNo\n", &args)),
        json!({
            "verdict": "wrong_answer", "line": 2, "hint": "Only letter case differs.",
            "expected": "NO", "found": "No",
        })
    );
}

#[test]
fn text_shows_both_lines() {
    let result = run("1\n2\n", "1\n3\n", &["answer", "output"]);
    let text = String::from_utf8(result.stdout).unwrap();
    assert_eq!(text, "wrong answer at line 2\n  expected: 2\n  found:    3\n");
}

#[test]
fn a_piped_output_is_explained_like_a_file() {
    let answer = tempfile::NamedTempFile::new().unwrap();
    fs::write(&answer, "YES\n").unwrap();
    for name in if cfg!(unix) { &["-", "/dev/stdin"][..] } else { &["-"] } {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outjudge"));
        command.arg("compare").arg(answer.path()).args([name, "--json"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"yes\n").unwrap();
        assert_eq!(report(&child.wait_with_output().unwrap())["hint"], "Only letter case differs.");
    }
}

#[test]
fn a_bad_argument_is_named_with_exit_status_2() {
    let cases: &[(&[&str], &str)] = &[
        (&["answer", "absent"], "cannot read absent"),
        (&[".", "output"], "it is a folder"),
        (&["-", "-"], "only one"),
        (&["answer", "output", "--mode", "words"], "lines, tokens, exact"),
        (&["answer", "output", "--abs-tol", "-1e-6"], "not negative"),
        (&["answer", "output", "--rel-tol", "inf"], "finite"),
        (&["answer", "output", "--abs-tol", "nan"], "finite"),
    ];
    for (args, words) in cases {
        let result = run("1\n", "1\n", args);
        let error = String::from_utf8(result.stderr).unwrap();
        assert_eq!(result.status.code(), Some(2), "{args:?}");
        assert!(error.contains(words) && result.stdout.is_empty(), "{args:?}: {error}");
    }
}
