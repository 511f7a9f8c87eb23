//! Keys that bear on a score. The expected values follow from each judge's own source.

use super::*;
use crate::domain::{CheckerFile, CheckerPoints};

const FLAT: &str = "1.{in,out} 2.{in,out} 3.{in,out} c.rs";
const NESTED: &str = "data/secret/a/{1.in,1.ans,2.in,2.ans} data/secret/b/1.{in,ans}";
const CMS: &str = "input/input{0.txt,1.txt,2.txt} output/output{0.txt,1.txt,2.txt}";
const BRIDGED: &str = "{name: bridged, args: {files: c.rs, type: testlib}}";

fn points_of(package: &Package) -> CheckerPoints {
    package.programs.checker.as_ref().unwrap().dialect.points
}

/// `I` stands for the files of test I, as DMOJ or Hydro names them.
fn with_cases(text: &str, [input, output]: [&str; 2]) -> String {
    (1..=3).fold(text.to_owned(), |text, at| {
        text.replace(&format!("T{at}"), &format!("{input}: {at}.in, {output}: {at}.out"))
    })
}

fn dmoj(init: &str) -> Package {
    package(FLAT, &[("init.yml", &with_cases(init, ["in", "out"]))])
}

fn hydro(config: &str) -> Package {
    package(FLAT, &[("config.yaml", &with_cases(config, ["input", "output"]))])
}

#[test]
fn dmoj_points_follow_its_batches_and_its_cases_of_no_points() {
    let cases = [
        ("symlinks: {a: /dev/stdin}\ntest_cases: [{T1}]", "tests=1/sum/1"),
        ("test-cases: [{points: 9, batched: [{T1, points: 4}]}]", "batch1=4/all_or_nothing/1"),
        (
            &format!("checker: {BRIDGED}\ntest_cases: [{{points: 9, batched: [{{T1}}, {{T2}}]}}]"),
            "batch1=9/min/2",
        ),
        (
            "test_cases: [{T1, points: 100}, {T2, points: 0}, {T3, points: 5}]",
            "tests=100/sum/1 gate1=0/all_or_nothing/1 tests-2=5/sum/1<gate1",
        ),
        (
            "pretest_test_cases: [{T1, points: 7}]\ntest_cases: [{T2}, {T3}]",
            "gate1=0/all_or_nothing/1 tests=2/sum/2<gate1",
        ),
    ];
    for (init, expected) in cases {
        assert_eq!(groups(&dmoj(init)), expected, "{init}");
    }
    let folders = package("1/1.{in,out} 1/2.{in,out} 2/3.{in,out}", &[("init.yml", "points: 3")]);
    assert_eq!(groups(&folders), "batch1=3/all_or_nothing/2 batch2=3/all_or_nothing/1");
    let other_ending = package("1.{in,ans}", &[("init.yml", "points: 3")]);
    assert_eq!(names(&other_ending), "1");
}

#[test]
fn a_dmoj_checker_gets_the_arguments_that_it_asks_for() {
    let format = "'{answer_file} {output_file} \"very strict\"'";
    let package = dmoj(&format!(
        "checker: {{name: bridged, args: {{files: c.rs, args_format_string: {format}}}}}"
    ));
    assert_eq!(package.tests[0].checker_args, ["very strict"]);
    let files = package.programs.checker.as_ref().unwrap().dialect.files.clone();
    assert_eq!(files.unwrap(), [CheckerFile::Answer, CheckerFile::Output]);
    super::export::assert_round_trip(&package);
}

#[test]
fn hydro_points_follow_its_cases() {
    let cases = [
        ("cases: [{T1, score: 10}, {T2, score: 20}]", "tests=30/sum/2"),
        ("cases: [{T1, score: 10}]\nsubtasks: [{cases: [{T2}, {T3}]}]", "tests=10/sum/1"),
        (
            "subtasks: [{score: 0, cases: [{T1}]}, {score: 40, cases: [{T2, score: 30}]}]",
            "subtask1=60/min/1 subtask2=30/min/1",
        ),
        (
            "subtasks: [{id: 3, cases: [{T3}]}, {id: 1, cases: [{T1}]}, {id: 2, cases: [{T2}]}]",
            "subtask1=33/min/1 subtask2=33/min/1 subtask3=34/min/1",
        ),
    ];
    for (config, expected) in cases {
        assert_eq!(groups(&hydro(config)), expected, "{config}");
    }
    for (kind, points) in
        [("testlib", CheckerPoints::ShareOrPercent), ("kattis", CheckerPoints::Ignored)]
    {
        let package = hydro(&format!("checker_type: {kind}\nchecker: c.rs"));
        assert_eq!(points_of(&package), points);
        super::export::assert_round_trip(&package);
    }
}

#[test]
fn cms_subtasks_may_be_maps_and_may_leave_tests_out() {
    let task = "n_input: 3\nscore_type: GroupMin\n\
        score_type_parameters: [{max_score: 100, testcases: ['000', '002']}]";
    assert_eq!(groups(&package(CMS, &[("task.yaml", task)])), "subtask1=100/min/2 tests=0/sum/1");
}

fn legacy(more: &str, [problem, secret, a, b]: [&str; 4]) -> Package {
    let files = [
        ("problem.yaml", &*format!("type: scoring\n{problem}")),
        ("data/secret/testdata.yaml", secret),
        ("data/secret/a/testdata.yaml", a),
        ("data/secret/b/testdata.yaml", b),
    ];
    package(&format!("{NESTED} {more}"), &files)
}

#[test]
fn accept_score_is_read_as_the_packages_judge_reads_it() {
    let keys = ["", "on_reject: continue", "accept_score: 40", "accept_score: 60"];
    for (mark, expected) in [
        ("domjudge-problem.ini", "a=40/all_or_nothing/2 b=60/all_or_nothing/1"),
        ("", "a=80/all_or_nothing/2!void_problem b=60/all_or_nothing/1!void_problem"),
    ] {
        let package = legacy(mark, keys);
        assert_eq!(groups(&package), expected);
        assert_mentions(&report(&package), &["warning: DOMjudge takes `accept_score`"]);
    }
    let adds_up = legacy("domjudge-problem.ini", ["", "", "accept_score: 20", "accept_score: 60"]);
    assert_mentions(&groups(&adds_up), &["a=40"]);
    let overruled = [
        "grading: {accept_score: 5, on_reject: grade}",
        "grader_flags: always_accept",
        "accept_score: 9",
        "",
    ];
    assert_eq!(groups(&legacy("", overruled)), "a=10/sum/2 b=5/sum/1");
}

#[test]
fn legacy_graders_keep_their_order_and_their_scale() {
    let stopping = ["", "grader_flags: always_accept", "grader_flags: min", "grader_flags: min"];
    assert_eq!(groups(&legacy("", stopping)), "a=1/all_or_nothing/2 b=1/all_or_nothing/1<a");
    let (custom, checker) = ("validation: custom score", "output_validators/c.rs");
    let mean = legacy(checker, [custom, "", "range: 0 30\ngrader_flags: avg", "range: 0 70"]);
    assert_eq!(points_of(&mean), CheckerPoints::OutOfGroup);
    super::export::assert_round_trip(&mean);
    let shared = "range: 0 50\non_reject: continue\ngrader_flags: always_accept";
    let shared = legacy(checker, [custom, shared, "", ""]);
    assert_eq!(
        (&*groups(&shared), points_of(&shared)),
        ("tests=50/sum/3", CheckerPoints::GroupPoints)
    );
}

#[test]
fn polygon_says_what_part_marks_do_not_earn_and_gives_out_its_attachments() {
    let xml = r#"<problem><judging><testset name="main">
        <tests><test group="a" points="40"/><test group="b" points="60"/></tests>
        <groups><group name="a" points="40" points-policy="complete-group"/>
        <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>
        </groups></testset></judging>
        <files><attachments><file path="files/tool.py"/></attachments></files>
        <assets><checker><source path="c.cpp"/></checker></assets></problem>"#;
    let package =
        package("tests/{01,02} files/tool.py", &[("problem.xml", xml), ("c.cpp", "quitp(1)")]);
    assert_eq!(groups(&package), "a=40/all_or_nothing/1 b=60/sum/1<a");
    assert_mentions(&report(&package), &["`aggregation` to `min`", "others depend on"]);
    assert_eq!(attachments(&package), ["tool.py"]);
    assert_eq!(package.tests[0].validator_args, ["--testset", "main", "--group", "a"]);
}

#[test]
fn a_sample_shows_one_answer_and_is_judged_by_another() {
    let package =
        package(&format!("{NESTED} data/sample/1.{{in,ans,out}}"), &[("problem.yaml", "")]);
    assert_eq!(text(package.tests[0].answer.as_ref().unwrap()), "data/sample/1.out");
    assert_eq!(package.tests[0].judged_answer.as_deref(), Some("data/sample/1.ans"));
    super::export::assert_round_trip(&package);
}

#[test]
fn what_is_not_read_draws_a_warning() {
    let xml = r#"<problem><judging odd="1"><testset><test-count>1</test-count></testset></judging></problem>"#;
    let cases: &[(&str, Files, &str)] = &[
        (FLAT, &[("init.yml", "test_cases: [{in: 1.in, odd: 1}]")], "`odd`"),
        (FLAT, &[("init.yml", "checker: {name: floats, args: {odd: 1}}")], "`odd`"),
        (FLAT, &[("config.yaml", "odd: 1")], "`odd`"),
        (FLAT, &[("config.yaml", "checker: c.rs")], "`c.rs` is not run"),
        (FLAT, &[("config.yaml", ""), ("spj.cpp", "")], "`spj.cpp`"),
        (FLAT, &[("problem.conf", "")], "`problem.conf`"),
        (CMS, &[("task.yaml", "odd: 1")], "`odd`"),
        (CMS, &[("task.yaml", "score_type: GroupMin")], "all given"),
        ("tests/01", &[("problem.xml", xml)], "`odd`"),
        (NESTED, &[("domjudge-problem.ini", "odd = 1")], "`odd`"),
        ("tests/01 files/cms_conf.py", &[("problem.xml", xml)], "may give CMS other scores"),
        (
            NESTED,
            &[
                ("domjudge-problem.ini", ""),
                ("data/testdata.yaml", "output_validator_flags: case_sensitive"),
            ],
            "only its own folder's",
        ),
        (NESTED, &[("problem.yaml", "limits: {odd: 1}")], "`odd`"),
        (
            NESTED,
            &[("problem.yaml", ""), ("output_validators/v.rs", "")],
            "`output_validators/v.rs`",
        ),
        (
            NESTED,
            &[("problem.yaml", ""), ("data/testdata.yaml", "accept_score: 5")],
            "type: scoring",
        ),
    ];
    for (tests, files, part) in cases {
        let report = report(&package(tests, files));
        let is_said = report.lines().any(|line| line.starts_with("warning") && line.contains(part));
        assert!(is_said, "no warning of {part}: {report}");
    }
}

#[test]
fn what_would_score_otherwise_is_refused() {
    let scoring = ("problem.yaml", "type: scoring");
    let mixed = format!("test_cases: [{{in: 1.in, checker: {BRIDGED}}}, {{in: 2.in}}]");
    let uneven = "subtasks: [{type: max, cases: [{input: 1.in, score: 5}, {input: 2.in}]}]";
    let product = "n_input: 3\nscore_type: GroupMul\nscore_type_parameters: [[100, 3]]";
    let paying = "reject_score: 1\ngrader_flags: always_accept";
    let cases: &[(&str, Files, &str)] = &[
        (FLAT, &[("init.yml", &mixed)], "only some cases"),
        (FLAT, &[("init.yml", "test_cases: {case_points: [1]}")], "1 `case_points` for 3"),
        (FLAT, &[("init.yml", "symlinks: {a: b}")], "`symlinks`"),
        (FLAT, &[("init.yml", "checker: {name: floats, args: {error_mode: odd}}")], "`error_mode`"),
        (FLAT, &[("config.yaml", "multi_pass: 2")], "multi-pass"),
        (FLAT, &[("config.yaml", uneven)], "`max` subtask"),
        (FLAT, &[("outjudge.yaml", "checker: {path: c.rs}\nchecker_points: percent")], "not suit"),
        (CMS, &[("task.yaml", product), ("check/checker.cpp", "")], "`GroupMul`"),
        (CMS, &[("task.yaml", ""), ("gen/cases.gen", "")], "task-maker"),
        (NESTED, &[("problem.yaml", "type: odd")], "`odd`"),
        (NESTED, &[scoring, ("data/secret/test_group.yaml", "args: [3]")], "`args`"),
        (NESTED, &[scoring, ("data/secret/b/1.files/a.in", "")], "`data/secret/b/1.files/`"),
        (NESTED, &[scoring, ("data/secret/testdata.yaml", paying)], "`reject_score`"),
        (NESTED, &[scoring, ("data/secret/testdata.yaml", "on_reject: odd")], "`on_reject`"),
        ("data/sample/1.{in,ans} generators/generators.yaml", &[scoring], "BAPCtools"),
    ];
    for (tests, files, reason) in cases {
        assert_refused(tests, files, &[reason]);
    }
}

#[test]
fn binary_data_draws_a_warning_only_for_files_that_are_converted() {
    let init = "binary_data: true\ntest_cases:\n- {in: a, out: b}\n- {in: c, out: d}\n\
        - {in: e, out: a, binary_data: false}";
    let read = |d| {
        let files =
            [("a", "1\n"), ("b", "binary\0 data\r\n"), ("c", "2"), ("d", d), ("e", "3\r\n")];
        report(&package("", &[&files[..], &[("init.yml", init)]].concat()))
    };
    assert!(!read("Hi\n").contains("warning"));
    assert_mentions(&read("Hi\r"), &["warning: `binary_data` is not kept for `d`:"]);
}

#[test]
fn hydros_files_for_a_users_program_are_named_and_stay_private() {
    let package = hydro("user_extra_files: [c.rs]");
    assert_mentions(&report(&package), &["`user_extra_files` (`c.rs`)"]);
    assert!(package.attachments.is_empty() && package.programs.checker.is_none());
}

#[test]
fn a_generator_in_python_2_is_refused_with_the_cure_or_warned_of() {
    let task = |code| [("task.yaml", ""), ("gen/GEN", "1\n2\n"), ("gen/generatore.py", code)];
    let old = task("#!/usr/bin/env python2\nif 1:\n    print 7\n");
    let refusal = try_read(entries("", &old)).unwrap_err().to_string();
    assert_mentions(&refusal, &["`gen/generatore.py` is written in Python 2", "send them"]);
    assert!(!refusal.contains("missing"), "{refusal}");
    let either = package("", &task("#!/usr/bin/python2\nprint (7)\n"));
    assert_mentions(&report(&either), &["warning: `gen/generatore.py` asks for Python 2"]);
    assert!(!report(&package("", &task("#!/usr/bin/python3\nprint(7)\n"))).contains("Python 2"));
}

#[test]
fn a_cms_task_that_is_yet_to_be_generated_may_have_a_task_yml() {
    let lines = "#ST: 40\n#COPY: gen/a.in\n1\n#ST: 60\n2\n";
    let files = [("task.yml", "title: Blocks"), ("gen/GEN", lines)];
    let package = package("gen/{a.in,generator.cpp}", &files);
    assert_eq!(groups(&package), "subtask1=40/min/2 subtask2=60/min/1");
    assert_eq!(package.title.unwrap(), "Blocks");
}

#[test]
fn keywords_become_tags_and_a_validators_template_is_no_checker() {
    let files = "data/secret/1.{in,ans} output_validators/{c.rs,validate.ctd.template}";
    let icpc =
        |keys: &str| package(files, &[("problem.yaml", &format!("validation: custom\n{keys}"))]);
    assert_eq!(icpc("keywords: DP graphs").tags, ["dp", "graphs"]);
    assert_eq!(icpc("keywords: [Number theory]").tags, ["number theory"]);
    assert_eq!(icpc("").programs.checker.unwrap().source.name, "c.rs");
}
