//! What a rejected test costs. The expected values follow from the legacy format's text and
//! default grader, and from DOMjudge's `maybeSetScoringResult`.

use super::*;
use crate::package::{ExportFormat, export};

const TESTS: &str = "data/secret/a/{1.in,1.ans,2.in,2.ans} data/secret/b/{1.in,1.ans,2.in,2.ans}";
const CHECKER: (&str, &str) = ("output_validators/c.rs", "// score.txt");
const GOES_ON: &str = "on_reject: continue\ngrader_flags: always_accept";

fn scoring(problem: &str, more: Files, [secret, a, b]: [&str; 3]) -> Package {
    let files = [
        ("problem.yaml", &*format!("type: scoring\n{problem}")),
        ("data/secret/testdata.yaml", secret),
        ("data/secret/a/testdata.yaml", a),
        ("data/secret/b/testdata.yaml", b),
    ];
    package(TESTS, &[&files[..], more].concat())
}

/// `warning` is a part of the one that is expected, or empty for none.
#[track_caller]
fn assert_read(package: &Package, expected: &str, warning: &str) {
    let report = report(package);
    assert_eq!(groups(package), expected, "{report}");
    let warnings = Vec::from_iter(report.lines().filter(|line| line.starts_with("warning")));
    assert_eq!(warnings.is_empty(), warning.is_empty(), "{expected}: {report}");
    assert_mentions(&warnings.concat(), &[warning]);
    super::export::assert_round_trip(package);
}

#[test]
fn kattis_stops_at_a_failure_or_gives_nothing() {
    let (min, stops) = ("grader_flags: min", "on_reject: break");
    let cases = [
        (["", min, min], "a=1/all_or_nothing/2!void_problem b=1/all_or_nothing/2!void_problem", ""),
        (["", GOES_ON, min], "a=2/sum/2 b=1/all_or_nothing/2!void_problem", ""),
        ([GOES_ON, stops, ""], "a=2/sum/2!break b=2/sum/2", ""),
        (
            [GOES_ON, "grader_flags: max always_accept\non_reject: break", ""],
            "a=1/max/2!break b=2/sum/2",
            "",
        ),
        (
            [GOES_ON, "grader_flags: avg always_accept\non_reject: break", ""],
            "a=1/sum/2 b=2/sum/2",
            "whichever fail",
        ),
        (
            ["grader_flags: accept_if_any_accepted", "", ""],
            "a=2/sum/2!break b=2/sum/2!break",
            "stops judging",
        ),
        (
            ["grading: custom", "range: 0 3", "range: 0 7"],
            "a=3/all_or_nothing/2 b=7/all_or_nothing/2",
            "own grader",
        ),
    ];
    for (keys, expected, warning) in cases {
        assert_read(&scoring("", &[], keys), expected, warning);
    }
    let flat = package("data/secret/{1.in,1.ans,2.in,2.ans}", &[("problem.yaml", "type: scoring")]);
    assert_read(&flat, "tests=2/all_or_nothing/2", "");
    let accepted_above =
        scoring("", &[("data/testdata.yaml", GOES_ON)], ["grader_flags: sum", min, min]);
    assert_read(&accepted_above, "a=1/all_or_nothing/2 b=1/all_or_nothing/2", "");
}

#[test]
fn a_checkers_points_need_valid_outputs_where_kattis_needs_them() {
    let custom = |keys| scoring("validation: custom score", &[CHECKER], keys);
    let (a, b) = ("range: 0 30\ngrader_flags: sum", "range: 0 70");
    assert_read(&custom([GOES_ON, a, b]), "a=30/sum/2!void_group b=70/sum/2", "");
    let stopping = custom(["grader_flags: always_accept", a, b]);
    assert_read(&stopping, "a=30/sum/2!void_group b=70/sum/2!break", "stops judging");
    let strict = custom(["", a, b]);
    assert_read(&strict, "a=30/sum/2!void_problem b=70/sum/2!void_problem", "");
    let refusal = export("p", &strict, ExportFormat::Current).unwrap_err();
    assert_mentions(&refusal.to_string(), &["`a` has `on_reject: void_problem`"]);
}

#[test]
fn domjudge_stops_only_where_the_whole_problem_then_has_a_result() {
    let mark = ("submissions/wrong_answer/s.py", "# @EXPECTED_SCORE@: 0");
    let (a, b) = ("accept_score: 40", "accept_score: 60");
    let plain = |secret| groups(&scoring("", &[mark], [secret, a, b]));
    assert_eq!(plain("grader_flags: sum"), "a=40/all_or_nothing/2 b=60/all_or_nothing/2<a");
    assert_eq!(plain("on_reject: continue"), "a=40/all_or_nothing/2 b=60/all_or_nothing/2");
    let custom = |secret| {
        scoring("validation: custom", &[mark, CHECKER], [secret, "range: 0 40", "range: 0 60"])
    };
    assert_read(&custom("on_reject: continue"), "a=40/sum/2 b=60/sum/2!break", "");
    assert_read(&custom("grader_flags: sum"), "a=40/sum/2!break b=60/sum/2!break", "still scores");
}
