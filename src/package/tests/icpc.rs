use super::*;
use crate::domain::{Feedback, Limits, Mode, Protocol};

const TESTS: &str =
    "data/sample/1.{in,ans} data/secret/a/{1.in,1.ans,2.in,2.ans} data/secret/b/1.{in,ans}";
const CURRENT: &str = "problem_format_version: 2025-09\nname: X\n";

#[test]
fn tests_keep_the_formats_order_and_names() {
    let package = package(
        "w/p/problem.pdf w/p/data/secret/{2.in,2.ans,10.in,10.ans,gen.py,-x.in} w/p/data/secret/big/02.in \
         w/p/data/sample/1.{in,ans} w/p/data/invalid_input/1.in \
         w/p/attachments/t.in",
        &[("w/p/problem.yaml", "# nothing\n")],
    );
    assert_eq!(names(&package), "*sample-1 10 2 big-02?");
    assert_eq!(rule(&package), "tokens, any case");
    assert_eq!(attachments(&package), ["statement.pdf", "t.in"]);
    assert!(!package.plain && package.groups.is_empty());
    assert_mentions(
        &report(&package),
        &["`data/secret/-x.in` is left out", "`data/invalid_input/1.in`"],
    );
}

#[test]
fn flags_become_rules_down_to_single_tests() {
    let package = package(
        TESTS,
        &[
            ("problem.yaml", &format!("{CURRENT}constants: {{eps: 1e-4}}\ncolour: red")),
            ("data/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"),
            (
                "data/secret/a/2.yaml",
                "output_validator_args: [case_sensitive, space_change_sensitive]",
            ),
            ("data/secret/b/test_group.yaml", "input_validator_args: [--max, 5]"),
        ],
    );
    assert_eq!(
        rule(&package),
        "tokens, any case, absolute tolerance 1e-4, relative tolerance 1e-4"
    );
    let modes: Vec<_> = package.tests.iter().map(|test| test.rule.map(|rule| rule.mode)).collect();
    assert_eq!(modes, [None, None, Some(Mode::Exact), None]);
    assert_eq!(package.tests[3].validator_args, ["--max", "5"]);
    assert_mentions(&report(&package), &["unknown keys: `colour`"]);
}

#[test]
fn legacy_graders_become_groups() {
    let lenient = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
    // `testdata.yaml` of `secret`, `a` and `b`.
    let cases = [
        (
            [lenient, "accept_score: 40\ngrader_flags: min", "accept_score: 60\ngrader_flags: min"],
            "a=40/all_or_nothing/2 b=60/all_or_nothing/1",
        ),
        ([lenient, "accept_score: 20", "accept_score: 5"], "a=40/sum/2 b=5/sum/1"),
        ([lenient, "accept_score: 20\ngrader_flags: sum", ""], "a=40/all_or_nothing/2 b=1/sum/1"),
        (
            [
                lenient,
                "accept_score: 9\ngrader_flags: always_accept avg",
                "grader_flags: max always_accept",
            ],
            "a=9/sum/2 b=1/max/1",
        ),
        (["grader_flags: avg always_accept\naccept_score: 100", "", ""], "a=50/sum/2 b=50/sum/1"),
        (["grader_flags: min\naccept_score: 7", "", ""], "tests=7/all_or_nothing/3"),
        (
            ["grading: custom", "range: 0 30", "range: 0 70"],
            "a=30/all_or_nothing/2 b=70/all_or_nothing/1",
        ),
    ];
    for ([secret, a, b], expected) in cases {
        let files = [
            ("problem.yaml", "type: scoring"),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/a/testdata.yaml", a),
            ("data/secret/b/testdata.yaml", b),
        ];
        assert_eq!(groups(&package(TESTS, &files)), expected);
    }
}

#[test]
fn a_scoring_checker_takes_its_maximum_from_the_range() {
    let files = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("data/secret/a/testdata.yaml", "range: 0 30\ngrader_flags: min"),
        ("data/secret/b/testdata.yaml", "range: 0 70\ngrader_flags: always_accept"),
    ];
    assert_eq!(groups(&package(TESTS, &files)), "a=30/min/2!void_problem b=70/sum/1");
}

#[test]
fn current_and_draft_keys_become_groups() {
    let cases = [
        (
            [
                "",
                "max_score: 30",
                "max_score: 70\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]",
            ],
            "a=30/all_or_nothing/2 b=70/sum/1<a",
        ),
        (
            ["max_score: 50", "max_score: 20\nscore_aggregation: min", "args: []"],
            "a=20/min/2 b=30/all_or_nothing/1",
        ),
        (
            [
                "",
                "scoring: {score: 20, aggregation: sum}",
                "scoring: {score: 60, aggregation: min}",
            ],
            "a=40/sum/2 b=60/min/1",
        ),
        (
            [
                "",
                "scoring: {score: 40, aggregation: sum}",
                "scoring: {score: 60, aggregation: min}",
            ],
            "a=40/sum/2 b=60/min/1",
        ),
    ];
    let problem = format!("{CURRENT}type: scoring submit-answer");
    for ([secret, a, b], expected) in cases {
        let files = [
            ("problem.yaml", &*problem),
            ("data/secret/test_group.yaml", secret),
            ("data/secret/a/test_group.yaml", a),
            ("data/secret/b/test_group.yaml", b),
        ];
        assert_eq!(groups(&package(TESTS, &files)), expected);
    }
    assert_eq!(groups(&package(TESTS, &[("problem.yaml", &problem)])), "");
    let flat = [("problem.yaml", &*problem), ("data/secret/test_group.yaml", "max_score: 12")];
    assert_eq!(groups(&package(TESTS, &flat)), "tests=12/sum/3");
}

#[test]
fn programs_are_gathered_with_their_headers() {
    let programs = format!(
        "{TESTS} submissions/accepted/{{a.cpp,b.py,c.cc,d.cpp,e.cpp,z.rs}} submissions/wrong_answer/w.rs \
         input_validators/{{v.rs,v.ctd}} output_validators/validate.h generators/{{g.rs,other.rs}}"
    );
    let files = [
        ("problem.yaml", "validation: custom\nvalidator_flags: easy 1"),
        ("output_validators/c/c.cpp", "#include <vector>\n#include \"../validate.h\"\n"),
        (
            "outjudge.yaml",
            "generator: generators/g.rs\nfeedback: verdict\nattempt_seconds: 60\nrule: {mode: lines, abs_tol: 1e-6}",
        ),
    ];
    let package = package(&programs, &files);
    assert_eq!(solvers(&package), ["z.rs", "a.cpp", "c.cc", "d.cpp"]);
    assert_eq!(rule(&package), "lines, absolute tolerance 1e-6");
    assert_eq!((package.feedback, package.attempt_seconds), (Some(Feedback::Verdict), Some(60)));
    assert_eq!(package.tests[1].checker_args, ["easy", "1"]);
    assert_mentions(&report(&package), &["v.ctd", "w.rs", "other.rs"]);
    assert_eq!(package.programs.validators.len(), 1);
    assert_eq!(package.programs.generator.unwrap().name, "g.rs");
    let checker = package.programs.checker.unwrap();
    assert_eq!(checker.protocol, Protocol::Icpc);
    assert_eq!(checker.source.text, "#include <vector>\n#include \"validate.h\"\n");
    assert_eq!(checker.source.headers["validate.h"], "output_validators/validate.h");
}

#[test]
fn programs_get_their_constants_and_only_their_own_arguments() {
    let with = |args: &str| {
        let files = [
            ("problem.yaml", &*format!("{CURRENT}constants: {{n: 5, k: {{value: 7, hex: x7}}}}")),
            (
                "output_validator/c.cpp",
                "#include \"c.h\"\nint a[] = {{{n}}, {{k}}}, b[][1] = {{m}};",
            ),
            ("output_validator/c.h", "0{{k.hex}}"),
            ("input_validators/v.rs", "{{n.value}}"),
            ("submissions/accepted/s.py", "print({{n}})"),
            ("data/secret/test_group.yaml", &format!("input_validator_args: {args}")),
        ];
        package(&format!("{TESTS} input_validators/other.ctd"), &files)
    };
    let programs = with("[]").programs;
    let checker = programs.checker.unwrap().source;
    assert_mentions(&checker.text, &["int a[] = {5, 7}, b[][1] = {{m}};"]);
    assert_eq!(
        [&checker.headers["c.h"], &programs.validators[0].source.text, &programs.solvers[0].text],
        ["0x7", "5", "print(5)"]
    );
    for (args, expected) in [
        ("{other: [x]}", ""),
        ("{other: [x], v: [y]}", "y"),
        ("{v.rs: [y, z]}", "y z"),
        ("{name: v, flags: y}", "y"),
        ("{name: other, flags: y}", ""),
    ] {
        let package = with(args);
        assert_eq!(package.tests[1].validator_args.join(" "), expected, "{args}");
        assert_eq!(package.programs.validators.len(), 1, "{args}");
    }
}

#[test]
fn the_version_decides_what_switches_a_checker_on() {
    let with =
        |problem, checker| package(&format!("{TESTS} {checker}"), &[("problem.yaml", problem)]);
    assert!(with("name: X", "output_validators/c.cpp").programs.checker.is_none());
    assert!(with(CURRENT, "output_validator/c.cpp").programs.checker.is_some());
    assert!(
        with("validation: custom", "output_validators/{c.cpp,c,build}").programs.checker.is_some()
    );
    assert_mentions(
        &with(CURRENT, "output_validator/c.java").missing_checker.unwrap(),
        &["no Rust, C++, C or Python"],
    );
}

#[test]
fn statements_get_their_constants_images_and_language() {
    let problem = "name: {sv: Summa, en: Sum}\nconstants: {n: 100}\ncredits: {authors: [A <a@b.c>, {name: B}]}\nlicense: cc by";
    let utf16: Vec<u8> = "\u{feff}Up to {{n}}.{{nextsample}}\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut files =
        entries(&format!("{TESTS} statement/problem.de.md"), &[("problem.yaml", problem)]);
    files.push(entry("statement/problem.en.md", utf16));
    let markdown = try_read(files).unwrap();
    assert_eq!(markdown.title.as_deref(), Some("Sum"));
    assert_eq!(markdown.statement.as_deref(), Some("Up to 100.\n"));
    assert_eq!(markdown.credit.as_deref(), Some("by A, B; CC BY"));

    let tex = package(
        &format!("{TESTS} problem_statement/img/a.jpg solution/solution.en.md"),
        &[
            ("problem.yaml", ""),
            ("problem_statement/problem.tex", "\\problemname{Sum}\n\\includegraphics{img/a}"),
        ],
    );
    assert_eq!((tex.title.as_deref(), attachments(&tex)), (Some("Sum"), vec!["a.jpg"]));
    assert_mentions(&tex.statement.unwrap(), &["(a.jpg"]);
    assert_eq!(tex.editorial.as_deref(), Some("solution/solution.en.md"));
}

#[test]
fn domjudge_settings_are_read() {
    let ini = "; comment\nname = \"Two\nlines\"\ntimelimit='2.5'\nspecial_compare = float\n";
    let files = [
        ("domjudge-problem.ini", ini),
        (".timelimit", "2.5\n"),
        ("problem.html", "<p>Add <b>up</b></p>"),
    ];
    let package = package("data/secret/{1.in,1.ans,2.in}", &files);
    assert_eq!((package.title.as_deref(), names(&package)), (Some("Two lines"), "1".into()));
    assert_eq!(package.limits, Some(Limits { time_ms: 2500, memory_mib: 1024 }));
    assert_mentions(&package.statement.unwrap(), &["Add", "up"]);
    assert_mentions(&package.missing_checker.unwrap(), &["`float`"]);
}

#[test]
fn what_cannot_be_judged_is_refused_with_the_reason() {
    let scoring = ("problem.yaml", "type: scoring");
    let cases: &[(Files, &str)] = &[
        (&[("problem.yaml", "validation: custom interactive")], "interactive"),
        (&[("problem.yaml", "type: [scoring, multi-pass]")], "multi-pass"),
        (&[("domjudge-problem.ini", "special_run = boolfind")], "interactive"),
        (
            &[("problem.yaml", "type: scoring\ngrading: {objective: min}")],
            "only an output validator",
        ),
        (
            &[scoring, ("data/secret/test_group.yaml", "max_score: unbounded")],
            "only an output validator",
        ),
        (
            &[scoring, ("data/secret/testdata.yaml", "accept_score: lots")],
            "`data/secret/testdata.yaml`: `accept_score`",
        ),
        (
            &[scoring, ("data/secret/a/test_group.yaml", "require_pass: secret/z")],
            "`z`, which is no group",
        ),
        (&[("problem.yaml", "validator_flags: float_tolerance")], "needs a number"),
        (&[("problem.yaml", "validator_flags: sloppy")], "`problem.yaml`: `sloppy` is not a flag"),
        (&[("problem.yaml", "name: [")], "`problem.yaml` cannot be read"),
        (
            &[("problem.yaml", ""), ("data/secret/9.ans", "")],
            "`data/secret/9.ans` is an answer without",
        ),
        (&[("problem.yaml", ""), (".timelimit", "soon")], "`.timelimit` is not a number"),
        (&[("outjudge.yaml", "feedback: loud")], "`outjudge.yaml`: `feedback`"),
        (&[("outjudge.yaml", "rule: {abs_tol: -1}")], "tolerance -1"),
        (&[("outjudge.yaml", "generator: g.rs")], "`g.rs` is not in the package"),
    ];
    for (files, reason) in cases {
        assert_refused(TESTS, files, &[reason]);
    }
}
