use std::process::Command;

use super::*;
use crate::domain::{
    Aggregation, Checker, Feedback, Limits, Mode, Objective, Protocol, Rule, Source, TestGroup,
    Validator,
};
use crate::package::ExportFormat::{self, Draft};
use crate::package::export;

#[track_caller]
pub fn assert_round_trip(package: &Package) -> Package {
    // Only the default format can say that lower is better.
    let others = [ExportFormat::Bapctools, ExportFormat::Domjudge];
    for format in others.into_iter().filter(|_| package.objective != Some(Objective::Min)) {
        assert_round_trip_in(package, format);
    }
    assert_round_trip_in(package, Draft)
}

#[track_caller]
fn assert_round_trip_in(package: &Package, format: ExportFormat) -> Package {
    let back = try_read(export("a-b", package, format).unwrap()).unwrap();
    let tests = |package: &Package| -> Vec<_> {
        let tests = package.tests.iter().cloned().map(|it| {
            let files = (it.input.hash, it.answer.map(|answer| answer.hash), it.judged_answer);
            (
                it.name,
                it.sample,
                it.group,
                it.weight,
                files,
                it.rule,
                it.checker_args,
                it.validator_args,
            )
        });
        tests.collect()
    };
    assert_eq!(tests(&back), tests(package));
    assert_eq!(back.rule, Some(package.rule.unwrap_or_default()));
    assert_eq!((&back.groups, &back.programs), (&package.groups, &package.programs));
    assert_eq!((back.limits, &back.credit), (package.limits, &package.credit));
    assert_eq!((back.feedback, back.attempt_seconds), (package.feedback, package.attempt_seconds));
    assert_eq!(attachments(&back), attachments(package));
    back
}

/// Goes through a zip and Python's reader, as a user's download would. Gives what was printed.
pub fn verify(package: &Package) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let zip = std::fs::File::create(folder.path().join("p.zip")).unwrap();
    write_zip(export("a-b", package, Draft).unwrap().into_iter().map(Ok), zip).unwrap();
    let run = |program, args: &[&str]| {
        Command::new(program).args(args).current_dir(&folder).output().expect(program)
    };
    assert!(run("python3", &["-m", "zipfile", "-e", "p.zip", "."]).status.success());
    let result = run("verifyproblem", &["ab", "-p", "config", "data", "graders"]);
    let printed = String::from_utf8_lossy(&[result.stdout, result.stderr].concat()).into_owned();
    if result.status.success() && printed.contains(" 0 errors") {
        Ok(printed)
    } else {
        Err(printed)
    }
}

fn source(name: &str, text: &str) -> Source {
    Source::new(name, text)
}

/// Uses everything that the ICPC format cannot say by itself.
fn elaborate() -> Package {
    let mut package = package(
        "sample.{in,out} 2.{in,out} 10.{in,out} é.{in,out} z.{in,out} a.png b.png statement.pdf attachments/t.txt",
        &[("statement.md", "# yes\n![](a.png)\n"), ("editorial.md", "![](b.png)\n")],
    );
    let group = |name: &str, points, aggregation, requires: &[&str]| TestGroup {
        requires: requires.iter().map(|it| it.to_string()).collect(),
        ..TestGroup::new(name, points, aggregation)
    };
    package.groups = vec![
        group("n ≤ 9", 100.0 / 3.0, Aggregation::Sum, &[]),
        group("007", 0.1, Aggregation::Max, &["n ≤ 9"]),
    ];
    for (test, (group, weight)) in
        package.tests[1..].iter_mut().zip([(1, 1.0), (0, 0.5), (0, 7.0), (1, 1.0)])
    {
        (test.group, test.weight) = (Some(package.groups[group].name.clone()), weight);
    }
    package.rule = Some(Rule { abs_tol: Some(1e-9), ..Rule::default() });
    package.tests[1].rule = Some(Rule { mode: Mode::Exact, ..Rule::default() });
    package.tests[2].validator_args = vec!["two words".into()];
    package.limits = Some(Limits { time_ms: 1001, memory_mib: 64 });
    (package.feedback, package.attempt_seconds) = (Some(Feedback::Full), Some(90));
    package.credit = Some("Cup: \"final\" #1".into());
    package.programs.solvers =
        vec![source("z.cpp", "int main() {}\r\n"), source("a.rs", "fn main() {}")];
    package.programs.generator = Some(source("g.rs", "fn main() {}"));
    package
}

/// Programs that pass only where the files come in their protocol's order, or that pass nothing.
fn with_foreign_programs(rust: bool, protocol: Protocol, passes: bool) -> Package {
    let (answer, verdict) = if protocol == Protocol::Cms { (2, "1.0") } else { (3, "") };
    let [checker, validator] = if rust {
        let test = format!("std::env::args().nth({answer}).unwrap().ends_with(\".ans\")");
        [
            format!("fn main() {{ assert!({test}); print!(\"{verdict}\") }}"),
            format!("fn main() {{ assert!({passes}) }}"),
        ]
    } else {
        let test = format!("!strstr(argv[{answer}], \".ans\")");
        [
            format!(
                "#include \"h.h\"\nint main(int, char **argv) {{ puts(\"{verdict}\"); return {test}; }}"
            ),
            format!("int main() {{ return !{passes}; }}"),
        ]
    };
    let name = if rust { "p.rs" } else { "p.cpp" };
    let mut checker = source(name, &checker);
    checker
        .headers
        .extend((!rust).then(|| ("h.h".into(), "#include <cstdio>\n#include <cstring>\n".into())));
    let mut package = elaborate();
    package.programs.checker = Some(Checker::new(checker, protocol));
    package.programs.validators =
        vec![Validator { source: source(name, &validator), protocol: Protocol::Testlib }];
    package
}

#[test]
fn an_export_reads_back_the_same() {
    let package = elaborate();
    let back = assert_round_trip(&package);
    assert_eq!(
        (back.title, back.statement, back.editorial),
        (package.title, package.statement, package.editorial)
    );
    for rust in [false, true] {
        assert_round_trip(&with_foreign_programs(rust, Protocol::Cms, true));
    }
}

#[test]
fn other_judges_get_the_scores_without_our_settings() {
    let mut files = export("p", &elaborate(), Draft).unwrap();
    files.retain(|file| file.path != "p/outjudge.yaml");
    let back = try_read(files).unwrap();
    let points: Vec<_> = back.groups.iter().map(|group| format!("{:.2}", group.points)).collect();
    assert_eq!(points, ["2.22", "31.11", "0.10"]);
}

#[test]
fn domjudge_and_2025_09_get_the_scores_in_their_own_keys() {
    let config = "subtasks:
  - {id: 1, score: 30, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
  - {id: 2, type: sum, if: [1], cases: [{input: 3.in, output: 3.out, score: 20}, {input: 4.in, output: 4.out}]}";
    let package =
        package("1.{in,out} 2.{in,out} 3.{in,out} 4.{in,out}", &[("config.yaml", config)]);
    let without_settings = |format| {
        assert_round_trip_in(&package, format);
        let mut files = export("p", &package, format).unwrap();
        files.retain(|file| !file.path.ends_with("outjudge.yaml"));
        groups(&try_read(files).unwrap())
    };
    assert_eq!(
        without_settings(ExportFormat::Current),
        "1-subtask1=30/all_or_nothing/2 2-subtask2-1-part=20/sum/1<1-subtask1 \
         2-subtask2-2-part=50/sum/1<1-subtask1"
    );
    assert_eq!(
        without_settings(ExportFormat::Domjudge),
        "1-subtask1=30/min/2 2-subtask2-1-part=20/all_or_nothing/1 \
         2-subtask2-2-part=50/all_or_nothing/1"
    );
    let refusal = export("p", &elaborate(), ExportFormat::Current).unwrap_err();
    assert_mentions(&refusal.to_string(), &["2025-09", "no whole number"]);
}

#[test]
fn domjudge_gets_no_checker_whose_folders_it_would_flatten() {
    let mut checker = source("c.py", "import lib.read");
    checker.headers.insert("lib/read.py".into(), String::new());
    let mut package = elaborate();
    package.programs.checker = Some(Checker::new(checker, Protocol::Icpc));
    let refusal = export("p", &package, ExportFormat::Domjudge).unwrap_err();
    assert_mentions(&refusal.to_string(), &["`lib/read.py`"]);
}

#[test]
fn a_test_added_to_an_export_joins_its_folders_group() {
    let mut package = package("1.{in,out}", &[]);
    package.groups = vec![TestGroup::new("g", 5.0, Aggregation::Min)];
    package.tests[0].group = Some("g".into());
    let files =
        [export("p", &package, Draft).unwrap(), entries("p/data/secret/1-g/0.{in,ans}", &[])]
            .concat();
    assert_eq!(groups(&try_read(files).unwrap()), "g=5/min/2");
}

#[test]
#[ignore = "needs verifyproblem (PyPI problemtools) and g++"]
fn exports_pass_verifyproblem_with_adapted_programs() {
    verify(&elaborate()).unwrap();
    verify(&package("1.{in,out}", &[])).unwrap();
    for (rust, protocol) in [
        (false, Protocol::Testlib),
        (false, Protocol::Cms),
        (true, Protocol::Testlib),
        (true, Protocol::Cms),
    ] {
        verify(&with_foreign_programs(rust, protocol, true)).unwrap();
    }
    for rust in [false, true] {
        let printed = verify(&with_foreign_programs(rust, Protocol::Testlib, false)).unwrap_err();
        assert_mentions(&printed, &["exit code: 43"]);
    }
}
