use super::*;
use crate::domain::{Limits, Protocol};

const POLYGON_TESTS: &str = "tests/{01,01.a,02,02.a,03,03.a,04,04.a}";
const CMS_TESTS: &str = "input/input{0.txt,1.txt,2.txt} output/output{0.txt,1.txt,2.txt}";

fn polygon(testset: &str, assets: &str) -> String {
    format!(
        r#"<problem><names><name language="english" value="Sum"/></names><judging><testset name="tests">
        <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>4</test-count>
        {testset}</testset></judging><assets>{assets}</assets></problem>"#
    )
}

#[test]
fn polygon_groups_programs_and_sections_are_read() {
    let xml = polygon(
        r#"<tests><test sample="true" group="0" points="0"/><test group="2" points="10.0"/>
        <test group="2" points="50.0"/><test group="1" points="40.0"/></tests><groups><group name="0"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="0"/><dependency group="1"/></dependencies></group>
        <group name="1" points="40.0" points-policy="complete-group"/></groups>"#,
        r#"<checker type="testlib"><source path="files/c.cpp"/><copy path="check.cpp"/></checker>
        <validators><validator><source path="files/v.cpp"/></validator></validators><solutions>
        <solution tag="accepted"><source path="a.cpp"/></solution><solution tag="rejected"><source path="w.cpp"/></solution>
        <solution tag="main"><source path="m.cpp"/></solution></solutions>"#,
    );
    let files = [
        ("problem.xml", &*xml),
        ("check.cpp", "#include \"testlib.h\"\r\n"),
        ("statement-sections/english/legend.tex", "Add."),
        (
            "statements/english/problem-properties.json",
            r#"{"input": "Two numbers.", "tutorial": "Use plus."}"#,
        ),
    ];
    let package =
        package(&format!("{POLYGON_TESTS} files/{{testlib.h,v.cpp}} a.cpp m.cpp w.cpp"), &files);
    assert_eq!(names(&package), "*01 02 03 04");
    assert_eq!(groups(&package), "1=40/all_or_nothing/1 2=60/sum/2<1");
    assert_eq!(weights(&package)[1..3], [10.0, 50.0]);
    assert_eq!(package.limits, Some(Limits { time_ms: 1500, memory_mib: 256 }));
    assert_eq!(solvers(&package), ["m.cpp", "a.cpp"]);
    assert_eq!(package.tests[1].validator_args, ["--testset", "tests", "--group", "2"]);
    assert_eq!(package.programs.validators[0].protocol, Protocol::Testlib);
    assert_eq!(package.programs.checker.unwrap().source.headers["testlib.h"], "files/testlib.h");
    assert_mentions(&package.statement.unwrap(), &["Add.", "# Input", "Two numbers."]);
    assert_mentions(&package.editorial.unwrap(), &["Use plus."]);
}

#[test]
fn stock_checkers_become_rules() {
    let with = |name| {
        let xml = polygon("", &format!(r#"<checker name="std::{name}.cpp"/>"#));
        package(POLYGON_TESTS, &[("problem.xml", &xml)])
    };
    let cases = [
        ("wcmp", "tokens"),
        ("lcmp", "lines"),
        ("fcmp", "exact"),
        ("nyesno", "tokens, any case"),
        ("rcmp9", "tokens, absolute tolerance 1e-9, relative tolerance 1e-9"),
        ("acmp", "tokens, absolute tolerance 1.5e-6"),
    ];
    for (name, expected) in cases {
        let package = with(name);
        assert_eq!((rule(&package), groups(&package)), (expected.into(), "".into()));
        assert_eq!(package.missing_checker, None);
    }
    assert!(with("uncmp").missing_checker.is_some());
}

#[test]
fn cms_subtasks_come_from_gen_or_the_score_type() {
    let generator = "# ST: 30\n#COPY: a.txt\n# a comment\n#ST:70\n5 # five\n6\n";
    let overriding = "n_input: 3\nscore_type: GroupMin\nscore_type_parameters: ";
    let cases = [
        ("n_input: 3", generator, "subtask1=30/min/1 subtask2=70/min/2"),
        (
            &format!("{overriding}[[60, 2], [40, 1]]"),
            generator,
            "subtask1=60/min/2 subtask2=40/min/1",
        ),
        (
            &format!("{overriding}[[60, '00[01]'], [40, '.*']]"),
            "",
            "subtask1=60/min/2 subtask2=40/min/3",
        ),
        ("total_value: 30", "", "tests=30/sum/3"),
        ("output_only: True", "1\n2\n3\n", ""),
    ];
    for (task, generator, expected) in cases {
        assert_eq!(
            groups(&package(CMS_TESTS, &[("task.yaml", task), ("gen/GEN", generator)])),
            expected
        );
    }
}

#[test]
fn old_cms_tasks_keep_their_settings_outside() {
    let files = "t/input/input0.txt t/output/output0.txt t/testo/testo.pdf t/att/a.txt t/cor/{correttore,correttore.cpp} t/sol/soluzione.cpp";
    let package = package(files, &[("t.yaml", "nome: Somma\ninfile: ''\noutfile: ''")]);
    assert_eq!(
        (package.title.as_deref(), names(&package), rule(&package)),
        (Some("Somma"), "0".into(), "lines".into())
    );
    assert_eq!(attachments(&package), ["a.txt", "statement.pdf"]);
    assert_eq!(solvers(&package), ["soluzione.cpp"]);
    assert_eq!(package.programs.checker.unwrap().protocol, Protocol::Cms);
}

#[test]
fn hydro_exports_are_read_with_their_subtasks() {
    let config = "time: 500ms\nmemory: 128MB\nchecker_type: testlib\nchecker: rcmp6\nsubtasks:
  - {id: 1, score: 25, cases: [{input: a.in, output: a.out}]}
  - {id: 2, type: sum, if: [1], cases: [{input: a.in, output: a.out}, {input: b.in, output: b.out}]}
  - {id: 3, type: max, cases: [{input: /dev/null, output: b.out}]}";
    let files = [
        ("7/problem.yaml", "title: Sum"),
        ("7/problem_zh.md", "![](file://p.png)"),
        ("7/testdata/config.yaml", config),
    ];
    let package = package("7/testdata/{a.in,a.out,b.in,b.out} 7/additional_file/p.png", &files);
    assert_eq!(names(&package), "a subtask2-a b empty");
    assert_eq!(groups(&package), "subtask1=25/min/1 subtask2=37/sum/2<subtask1 subtask3=38/max/1");
    assert_eq!(weights(&package), [1.0, 18.0, 19.0, 1.0]);
    assert_eq!(package.limits, Some(Limits { time_ms: 500, memory_mib: 128 }));
    assert_eq!(package.rule.unwrap().rel_tol, Some(1e-6));
    assert_eq!(
        (package.title.as_deref(), package.statement.as_deref()),
        (Some("Sum"), Some("![](p.png)"))
    );
    assert_eq!(attachments(&package), ["p.png"]);
}

#[test]
fn hydro_tests_are_found_without_a_list() {
    let config = [("config.yaml", "checker_type: strict")];
    let grouped = package("x1-1.{in,out} x1-2.{in,out} x2_1.{in,ans}", &config);
    assert_eq!(groups(&grouped), "subtask1=50/min/2 subtask2=50/min/1");
    let flat = package("x10.{in,out} x2.{in,out} input3.txt output3.txt", &config);
    assert_eq!(
        (names(&flat), groups(&flat), rule(&flat)),
        ("3 x2 x10".into(), "".into(), "exact".into())
    );
    let old = package(
        "input/{a.txt,b.txt} output/{a.txt,b.txt}",
        &[("config.ini", "2\na.txt|a.txt|1|30|64\nb.txt|b.txt|1|70|64")],
    );
    assert_eq!((names(&old), weights(&old)), ("a b".into(), vec![30.0, 70.0]));
}

#[test]
fn dmoj_cases_and_batches_come_from_the_inner_archive() {
    let init = "archive: t.zip\npoints: 5\nchecker: {name: floats, args: {precision: 4, error_mode: absolute}}\ntest_cases:
- {in: 1.in, out: 1.out}
- {points: 20, batched: [{in: 2.in, out: 2.out}, {in: 3.in, out: 3.out, checker: identical}]}
- {points: 30, dependencies: [1], out: 4.out, batched: [{in: 4.in}]}";
    let archive = zipped("t.zip", entries("1.{in,out} 2.{in,out} 3.{in,out} 4.{in,out}", &[]));
    let package = try_read(vec![entry("init.yml", init), archive]).unwrap();
    assert_eq!(names(&package), "1 2 3 4");
    assert_eq!(
        groups(&package),
        "batch1=20/all_or_nothing/2 batch2=30/all_or_nothing/1<batch1 tests=5/sum/1"
    );
    assert_eq!(rule(&package), "lines, absolute tolerance 1e-4");
    assert!(package.tests[2].rule.is_some());
}

#[test]
fn dmoj_cases_are_found_by_name_or_pattern() {
    let by_name = package(
        "p2.1.1.{in,out} p2.1.2.{in,out} p2.2.{in,out}",
        &[("init.yml", "test_cases: {case_points: [40, 60]}")],
    );
    assert_eq!(groups(&by_name), "batch1=40/all_or_nothing/2 tests=60/sum/1");
    let init = r"test_cases: {input_format: 'q(?P<batch>\d)_(?P<case>\d)', output_format: 'r(?P<batch>\d)_(?P<case>\d)'}";
    let by_pattern = package("q1_1 r1_1 q1_2 r1_2", &[("init.yml", init)]);
    assert_eq!(
        (names(&by_pattern), groups(&by_pattern)),
        ("q1_1 q1_2".into(), "batch1=1/all_or_nothing/2".into())
    );
}

#[test]
fn checkers_that_cannot_run_here_are_missing() {
    let cases: &[(&str, Files, &str)] = &[
        ("1.{in,out}", &[("init.yml", "checker: sorted")], "`sorted`"),
        ("1.{in,out}", &[("config.yaml", "checker_type: lemon\nchecker: c.cc")], "`lemon`"),
        (
            "1.{in,out}",
            &[
                ("config.yaml", "checker_type: testlib\nchecker: {file: c.cc}"),
                ("c.cc", "#include \"testlib.h\""),
            ],
            "includes `testlib.h`",
        ),
        (
            CMS_TESTS,
            &[("task.yaml", ""), ("check/checker", "")],
            "`check/checker` is not Rust, C++, C or Python",
        ),
    ];
    for (tests, files, reason) in cases {
        let mut package = package(tests, files);
        package.supply_headers(&Default::default());
        assert_mentions(&package.missing_checker.unwrap(), &[reason]);
    }
}

#[test]
fn what_cannot_be_judged_is_refused_with_the_reason() {
    let circle = "subtasks: [{if: [2], cases: [{input: 1.in}]}, {if: [1], cases: [{input: 1.in}]}]";
    let cases: &[(&str, Files, &str)] = &[
        (POLYGON_TESTS, &[("problem.xml", &polygon("", "<interactor/>"))], "interactive"),
        (
            "tests/01",
            &[("problem.xml", &polygon("", ""))],
            "`tests/02`, `tests/03`, `tests/04`): download the full",
        ),
        (POLYGON_TESTS, &[("problem.xml", "<problem>")], "cannot be read as XML"),
        (CMS_TESTS, &[("task.yaml", ""), ("check/manager.cpp", "")], "interactive"),
        (CMS_TESTS, &[("task.yaml", "n_input: 4")], "`input/input3.txt` is missing"),
        (CMS_TESTS, &[("task.yaml", "n_input: 3"), ("gen/GEN", "1\n")], "lists 1 tests"),
        (
            CMS_TESTS,
            &[("task.yaml", ""), ("gen/GEN", "1\n#ST: 100\n2\n3")],
            "`input/input0.txt` is in none",
        ),
        ("1.{in,out}", &[("config.yaml", "type: interactive")], "interactive"),
        ("1.{in,out}", &[("config.yaml", "type: objective")], "`objective`"),
        ("1.{in,out}", &[("config.yaml", circle)], "in a circle"),
        (
            "1.{in,out}",
            &[("init.yml", "test_cases: [{generator: g.cpp}]")],
            "`generator` needs code",
        ),
        ("1.{in,out}", &[("init.yml", "test_cases+: '[]'")], "`test_cases+` needs code"),
        ("1.{in,out}", &[("init.yml", "archive: gone.zip")], "`gone.zip` is missing"),
        ("a/init.yml b/task.yaml", &[], "several problems (`a/`, `b/`)"),
    ];
    for (tests, files, reason) in cases {
        assert_refused(tests, files, &[reason]);
    }
}
