//! One test's files under `data/`, and its line in `outjudge.yaml`.

use super::Files;
use super::plan::Plan;
use crate::domain::TestGroup;
use crate::package::settings::Test;
use crate::package::{PackageTest, names};

/// Tests, each with its place in the package.
pub type Tests<'a> = [(usize, &'a PackageTest)];

/// The lines for `outjudge.yaml`, each with its test's place.
pub type Listed = Vec<(usize, Test)>;

pub fn samples<'a>(plan: &Plan<'a>) -> Vec<(usize, &'a PackageTest)> {
    plan.package.tests.iter().enumerate().filter(|(_, test)| test.sample).collect()
}

/// A name that sorts in its place as a string.
pub fn ordered(at: usize, count: usize, name: &str) -> String {
    let (width, name) = (count.to_string().len(), names::portable(name).replace('.', "_"));
    format!("{:0width$}-{name}", at + 1)
}

/// The path of a test's files, without their extensions.
pub fn base(plan: &Plan, folder: &str, at: usize, test: &PackageTest) -> String {
    format!("{folder}/{}", ordered(at, plan.package.tests.len(), &test.name))
}

pub fn add_tests(files: &mut Files, plan: &Plan, folder: &str, tests: &Tests) -> Listed {
    let add = |&(at, test): &(usize, &PackageTest)| {
        let base = base(plan, folder, at, test);
        files.add(format!("{base}.in"), &test.input);
        test.judged_answer.iter().for_each(|text| files.add_text(format!("{base}.ans"), text));
        let shown = if test.judged_answer.is_some() { "out" } else { "ans" };
        test.answer.iter().for_each(|answer| files.add(format!("{base}.{shown}"), answer));
        (at, describe(plan, at, test, format!("{base}.in")))
    };
    tests.iter().map(add).collect()
}

fn describe(plan: &Plan, at: usize, test: &PackageTest, input: String) -> Test {
    // Flags are split at spaces, and go to the checker only if there is one.
    let survive = |args: &[String]| args.join(" ").split_whitespace().eq(args);
    let keeps_checker_args = match plan.checker() {
        Some(_) => plan.output_args(at, test) == test.checker_args && survive(&test.checker_args),
        None => test.checker_args.is_empty(),
    };
    Test {
        input,
        name: Some(test.name.clone()),
        group: test.group.clone(),
        weight: Some(test.weight).filter(|weight| *weight != 1.0),
        target: test.target,
        rule: test.rule,
        checker_args: (!keeps_checker_args).then(|| test.checker_args.clone()),
        validator_args: (!survive(&test.validator_args)).then(|| test.validator_args.clone()),
    }
}

pub fn unknown_aggregation(group: &TestGroup) -> String {
    format!("group `{}` has `aggregation: {}`", group.name, group.aggregation)
}
