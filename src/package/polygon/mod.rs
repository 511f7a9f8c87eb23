//! Polygon packages: `problem.xml`.

mod generated;
mod review;
mod statement;
mod xml;

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::format::Format;
use super::import::{Import, MAX_TESTS};
use super::yaml::number;
use super::{names, programs, rules};
use crate::domain::{Aggregation, Mode, NoteKind, Protocol};
use xml::{all, first, text};

const FILE: &str = "problem.xml";

pub static FORMAT: Format = Format {
    marks: |sign| sign.own_folder_if(sign.name == "problem.xml"),
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let Some(source) = import.text(FILE) else { return };
    if xml::is_too_deep(&source) {
        return import.fault(format!("`{FILE}` is nested too deeply"));
    }
    let document = match Document::parse(source.trim_start()) {
        Ok(document) => document,
        Err(error) => return import.fault(format!("`{FILE}` cannot be read as XML: {error}")),
    };
    let problem = document.root_element();
    if first(problem, "assets/interactor").is_some() {
        return import.refuse_interactive(FILE);
    }
    let judging = first(problem, "judging");
    if judging.and_then(|it| it.attribute("run-count")).is_some_and(|runs| runs != "1") {
        return import
            .fault(format!("`{FILE}` runs a solution twice, which one output cannot answer"));
    }
    let testsets = all(problem, "judging/testset");
    let main = testsets.iter().find(|testset| testset.attribute("name") == Some("tests"));
    let Some(&testset) = main.or(testsets.first()) else {
        return import.fault(format!("`{FILE}` has no `judging/testset`"));
    };
    import.note(NoteKind::Recognised, "A Polygon package.");
    let tags = all(problem, "tags/tag").into_iter().filter_map(|tag| tag.attribute("value"));
    import.package.tags = tags.map(Into::into).collect();
    let limit = |name, unit: f64| text(testset, name).and_then(number).map(|limit| limit / unit);
    import.set_limits(limit("time-limit", 1000.0), limit("memory-limit", 1_048_576.0));
    statement::read(import, problem);
    read_checker(import, problem);
    for path in sources(all(problem, "assets/validators/validator"))
        .chain(sources(all(problem, "assets/validator")))
    {
        programs::add_validator(import, path, |_| Protocol::Testlib);
    }
    let uses_files = ["input-file", "output-file"].iter().any(|name| {
        !matches!(judging.and_then(|it| it.attribute(*name)), None | Some("" | "stdin" | "stdout"))
    });
    let has_grader = all(problem, "files/resources/file/assets/asset")
        .iter()
        .any(|it| it.attribute("name") == Some("solution"));
    let lacks_answers = import.paths("tests/").iter().all(|path| !path.ends_with(".a"));
    if uses_files && !lacks_answers || has_grader {
        import.note(
            NoteKind::Ignored,
            "The solutions are not run: they need named files or a grader.",
        );
    } else {
        let mut solutions = all(problem, "assets/solutions/solution");
        solutions.retain(|it| matches!(it.attribute("tag"), Some("main" | "accepted")));
        solutions.sort_by_key(|it| it.attribute("tag") != Some("main"));
        programs::add_solvers(import, &sources(solutions).map(str::to_owned).collect::<Vec<_>>());
        if uses_files {
            let file = |name| judging?.attribute(name).filter(|it| !it.is_empty());
            programs::name_files(import, file("input-file"), file("output-file"));
        }
    }
    generated::take_standards(import, problem);
    read_tests(import, problem, testset);
    read_groups(import, testset);
    review::review(import, problem, testset);
}

fn sources<'a>(programs: Vec<Node<'a, '_>>) -> impl Iterator<Item = &'a str> {
    programs.into_iter().filter_map(|program| first(program, "source")?.attribute("path"))
}

fn read_checker(import: &mut Import, problem: Node) {
    import.package.checker_protocol = Some(Protocol::Testlib);
    import.package.rule = Some(rules::in_mode(Mode::Tokens));
    let Some(checker) = first(problem, "assets/checker") else { return };
    let name = checker.attribute("name").filter(|name| name.starts_with("std::"));
    if let Some((name, rule)) = name.zip(name.and_then(rules::stock_checker)) {
        import.package.rule = Some(rule);
        for path in checker.children().filter_map(|copy| copy.attribute("path")) {
            import.take(path);
        }
        let text =
            format!("The stock checker `{name}` becomes the rule: {}.", rules::describe(rule));
        return import.note(NoteKind::Converted, text);
    }
    let stated =
        ["source", "copy"].into_iter().filter_map(|it| first(checker, it)?.attribute("path"));
    let path = import.first(stated.clone()).or(stated.clone().next()).unwrap_or("check.cpp");
    programs::set_checker(import, path, |_| Protocol::Testlib);
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
    Some(names::join("", &format!("{before}{number:0width$}{after}", width = usize::from(width))))
}

fn read_tests(import: &mut Import, problem: Node, testset: Node) {
    let inputs = text(testset, "input-path-pattern").unwrap_or("tests/%02d");
    let answers = text(testset, "answer-path-pattern").unwrap_or("tests/%02d.a");
    let listed = all(testset, "tests/test");
    let stated = text(testset, "test-count").and_then(|count| count.parse().ok()).unwrap_or(0);
    let checker = import.package.programs.checker.as_ref();
    // An older testlib would take these arguments for the name of a report file.
    let checker_asks = checker.is_some_and(|it| {
        ["checker.group(", "checker.testset("].iter().any(|call| it.source.text.contains(call))
    });
    let mut missing = Vec::new();
    for at in 0..listed.len().max(stated).min(MAX_TESTS + 1) {
        let short = inputs.len().max(answers.len()) < 200;
        let Some((input, answer)) =
            numbered(inputs, at + 1).zip(numbered(answers, at + 1)).filter(|_| short)
        else {
            return import
                .fault(format!("`{FILE}`: a path pattern is not of the form `tests/%02d`"));
        };
        if !import.has(&input) {
            match listed.get(at).map(|test| generated::plan(import, problem, *test, &input)) {
                Some(Ok(true)) => {}
                Some(Err(reason)) => {
                    import.fault(format!(
                        "tests cannot be generated, since {reason}: download the full package from \
                         Polygon, with its generated tests"
                    ));
                    continue;
                }
                _ => {
                    missing.push(input);
                    continue;
                }
            }
        }
        let attribute =
            |name| listed.get(at).and_then(|test| test.attribute(name)).filter(|it| !it.is_empty());
        let points = attribute("points").map_or(Some(0.0), number);
        let Some(test) = import.add_test(names::stem(&input), &input, &answer) else { continue };
        test.sample = attribute("sample") == Some("true");
        test.group = attribute("group").map(str::to_owned);
        test.weight = points.unwrap_or(f64::NAN);
        test.validator_args =
            vec!["--testset".into(), testset.attribute("name").unwrap_or("tests").into()];
        test.validator_args.extend(test.group.iter().flat_map(|it| ["--group".into(), it.clone()]));
        if checker_asks {
            test.checker_args = test.validator_args.clone();
        }
    }
    if !missing.is_empty() {
        import.fault(format!(
            "inputs are missing ({}): download the full package from Polygon, with its generated tests",
            names::listing(missing)
        ));
    }
}

fn read_groups(import: &mut Import, testset: Node) {
    let mut sums = BTreeMap::<Option<String>, f64>::new();
    for test in import.package.tests.iter().filter(|test| !test.sample) {
        *sums.entry(test.group.clone()).or_default() += test.weight;
    }
    if import.package.tests.iter().any(|test| test.sample && test.weight > 0.0) {
        import.note(NoteKind::Approximated, "The package lets samples score; here they never do.");
    }
    for group in all(testset, "groups/group") {
        let Some(name) = group.attribute("name") else { continue };
        let sum = sums.remove(&Some(name.to_owned())).unwrap_or(0.0);
        let (points, aggregation) = match group.attribute("points-policy") {
            Some("complete-group") => (
                group.attribute("points").and_then(number).unwrap_or(sum),
                Aggregation::AllOrNothing,
            ),
            _ => (sum, Aggregation::Sum),
        };
        let needs = all(group, "dependencies/dependency");
        import.add_group(name, points, aggregation).requires =
            needs.iter().filter_map(|it| it.attribute("group")).map(str::to_owned).collect();
    }
    let ungrouped = sums.remove(&None);
    for (name, points) in sums {
        import.add_group(&name.unwrap_or_default(), points, Aggregation::Sum);
    }
    if let Some(points) =
        ungrouped.filter(|points| *points != 0.0 || !import.package.groups.is_empty())
    {
        import.group_the_rest(points, Aggregation::Sum);
    }
}
