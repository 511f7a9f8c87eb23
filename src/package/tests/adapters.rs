//! Exported checkers, built and run as another judge would.

use std::fs;
use std::process::{Command, Stdio};

use super::*;
use crate::domain::{Checker, CheckerPoints, Protocol, Source};
use crate::package::{ExportFormat, export};

/// Each says what the output holds after its first word, and exits with that word as its status.
const RUST: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let (status, message) = output.split_once(' ').unwrap();
    eprintln!("{message}");
    std::process::exit(status.parse().unwrap());
}"#;
const C: &str = r#"#include <stdio.h>
int main(int count, char **args) {
    int status;
    char message[99];
    if (fscanf(fopen(args[2], "r"), "%d %98[^\n]", &status, message) != 2) return 3;
    fprintf(stderr, "%s\n", message);
    return status;
}"#;
const PYTHON: &str = "import sys
status, message = open(sys.argv[2]).read().split(' ', 1)
print(message, file=sys.stderr)
sys.exit(int(status))";

/// The checker's status and message, the adapter's flags, then its status and `score.txt`.
type Row = (&'static str, &'static [&'static str], i32, Option<f64>);

/// The usual test is worth 20 points.
const IN_POINTS: &[Row] = &[
    ("0 ok", &[], 42, None),
    ("1 wrong answer", &[], 43, None),
    ("3 FAIL", &[], 1, None),
    ("7 points 20.0", &[], 42, None),
    ("7 points 5 fair", &[], 42, Some(5.0)),
    ("7 points 5", &["outjudge_worth=5"], 42, None),
    ("7 points 5", &["outjudge_whole"], 43, None),
    ("7 points 0", &[], 43, None),
    ("7 points 21", &[], 1, None),
    ("0 partially correct (0) poor", &[], 43, None),
    ("100 partially correct (50) fair", &[], 42, Some(10.0)),
];
const IN_PERCENT: &[Row] = &[("7 points 100", &[], 42, None), ("7 points 20", &[], 42, Some(4.0))];

fn assert_adapts(name: &str, text: &str) {
    for (points, rows) in [(CheckerPoints::Points, IN_POINTS), (CheckerPoints::Percent, IN_PERCENT)]
    {
        let mut package = package("1.{in,out}", &[("init.yml", "points: 20")]);
        let source = Source {
            name: name.into(),
            text: text.into(),
            headers: [].into(),
            ..Source::default()
        };
        let checker = package.programs.checker.insert(Checker::new(source, Protocol::Testlib));
        checker.dialect.points = points;
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for file in export("p", &package, ExportFormat::Domjudge).unwrap() {
            if let Some(name) = file.path.strip_prefix("output_validators/checker/") {
                fs::write(path(name), super::text(&file.content)).unwrap();
            }
        }
        assert!(Command::new("sh").arg("build").current_dir(&folder).status().unwrap().success());
        for (output, flags, status, score) in rows {
            let feedback = tempfile::tempdir().unwrap();
            fs::write(path("sent"), output).unwrap();
            let mut run = Command::new(path("run"));
            run.args(["input", "answer"]).arg(feedback.path()).args(*flags).stderr(Stdio::null());
            let ended = run.stdin(fs::File::open(path("sent")).unwrap()).status().unwrap();
            let written = fs::read_to_string(feedback.path().join("score.txt")).ok();
            let written = written.map(|text| text.trim().parse().unwrap());
            assert_eq!((ended.code(), written), (Some(*status), *score), "{name}: {output}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_rust_adapter_translates_testlibs_marks() {
    assert_adapts("c.rs", RUST);
}

#[test]
#[ignore = "needs g++ and python3"]
fn the_other_adapters_translate_testlibs_marks() {
    for (name, text) in [("c.cpp", C), ("c.c", C), ("c.py", PYTHON)] {
        assert_adapts(name, text);
    }
}
