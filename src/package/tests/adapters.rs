//! Exported checkers, built and run as another judge would.

use std::fs;
use std::process::{Command, Stdio};

use super::*;
use crate::domain::{Checker, CheckerPoints, Objective, Protocol, Source};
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

const AS_VALUES: &[Row] = &[
    ("0 read 3 lines, score: 4,126,100 points", &[], 42, Some(4_126_100.0)),
    ("0 cost -12.25", &[], 42, Some(-12.25)),
    ("0 test-7", &[], 42, Some(7.0)),
    ("0 1.5e+06", &[], 42, Some(1_500_000.0)),
    ("0 valid", &[], 1, None),
    ("1 book 7 is unknown", &[], 43, None),
];

fn package_with(name: &str, text: &str, protocol: Protocol) -> Package {
    let mut package = package("1.{in,out}", &[("init.yml", "points: 20")]);
    let source = Source { name: name.into(), text: text.into(), ..Source::default() };
    package.programs.checker = Some(Checker::new(source, protocol));
    package
}

fn assert_adapts(name: &str, text: &str) {
    for (points, rows) in [(CheckerPoints::Points, IN_POINTS), (CheckerPoints::Percent, IN_PERCENT)]
    {
        let mut package = package_with(name, text, Protocol::Testlib);
        package.programs.checker.as_mut().unwrap().dialect.points = points;
        assert_runs(name, export("p", &package, ExportFormat::Domjudge).unwrap(), rows);
    }
    // As a scorer, it prints what it said before.
    let scorer = text.replace("eprintln", "println").replace("stderr", "stdout");
    let mut package = package_with(name, &scorer, Protocol::Scorer);
    (package.objective, package.groups) = (Some(Objective::Min), Vec::new());
    // Only DOMjudge's export has a script that builds the files, so they are written over that.
    let built = export("p", &package_with(name, text, Protocol::Testlib), ExportFormat::Domjudge);
    let exported = [built, export("p", &package, ExportFormat::Draft)].map(Result::unwrap);
    assert_runs(name, exported.into_iter().flatten().collect(), AS_VALUES);
}

fn assert_runs(name: &str, exported: Vec<Entry>, rows: &[Row]) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for file in exported {
        if let Some((_, name)) = file.path.split_once("output_validators/checker/") {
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
