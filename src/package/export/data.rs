//! The tests under `data/`, with scoring in the `testdata.yaml` keys that problemtools reads.

use serde_json::json;

use super::{Files, to_yaml};
use crate::domain::Aggregation;
use crate::package::settings::Test;
use crate::package::{Package, PackageTest, names, rules};

pub fn is_scored(package: &Package) -> bool {
    let mut weights = package.tests.iter().filter(|test| !test.sample).map(|test| test.weight);
    let first = weights.next();
    let checker = package.programs.checker.as_ref();
    !package.groups.is_empty()
        || weights.any(|weight| Some(weight) != first)
        || checker.is_some_and(|checker| checker.source.text.contains("score.txt"))
}

/// Tests that share a folder, and how they score.
struct Part<'a> {
    folder: String,
    points: f64,
    aggregation: Aggregation,
    tests: Vec<(usize, &'a PackageTest)>,
}

/// Adds the files, and gives the list for `outjudge.yaml`.
pub fn add(files: &mut Files, package: &Package, is_scored: bool) -> Vec<Test> {
    let part = |folder: String, points, aggregation, holds: &dyn Fn(&PackageTest) -> bool| {
        let tests = package.tests.iter().enumerate().filter(|(_, test)| holds(test)).collect();
        Part { folder, points, aggregation, tests }
    };
    let mut parts = vec![part("data/sample".into(), 0.0, Aggregation::Sum, &|test| test.sample)];
    let mut total = 100.0;
    if package.groups.is_empty() {
        parts.push(part("data/secret".into(), total, Aggregation::Sum, &|test| !test.sample));
    } else {
        total = package.groups.iter().map(|group| group.points).sum();
        files.add_text("data/secret/testdata.yaml", &grading(total, Aggregation::Sum));
    }
    for (at, group) in package.groups.iter().enumerate() {
        let folder = format!("data/secret/{}", ordered(at, package.groups.len(), &group.name));
        let holds = |test: &PackageTest| !test.sample && test.group.as_ref() == Some(&group.name);
        parts.push(part(folder, group.points, group.aggregation, &holds));
    }
    if is_scored {
        let root = format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {total}\n");
        files.add_text("data/testdata.yaml", &root);
    }
    let parts = parts.iter().filter(|part| !part.tests.is_empty());
    let mut listed: Vec<_> = parts.flat_map(|part| part.add(files, package, is_scored)).collect();
    listed.sort_by_key(|(at, _)| *at);
    listed.into_iter().map(|(_, test)| test).collect()
}

/// A name that sorts in its place as a string.
fn ordered(at: usize, count: usize, name: &str) -> String {
    let (width, name) = (count.to_string().len(), names::portable(name).replace('.', "_"));
    format!("{:0width$}-{name}", at + 1)
}

fn grading(points: f64, aggregation: Aggregation) -> String {
    let (on_reject, flags) = match aggregation {
        Aggregation::Sum => ("continue", "sum accept_if_any_accepted"),
        Aggregation::Max => ("continue", "max accept_if_any_accepted"),
        Aggregation::Min | Aggregation::AllOrNothing => ("break", "min"),
    };
    format!("on_reject: {on_reject}\ngrader_flags: {flags}\nrange: 0 {points}\n")
}

impl Part<'_> {
    fn add(&self, files: &mut Files, package: &Package, is_scored: bool) -> Vec<(usize, Test)> {
        let weights: f64 = self.tests.iter().map(|(_, test)| test.weight).sum();
        let worth = |test: &PackageTest| match self.aggregation {
            Aggregation::Sum if weights > 0.0 => self.points * test.weight / weights,
            Aggregation::Sum => 0.0,
            _ => self.points,
        };
        let grading =
            |points| if is_scored { grading(points, self.aggregation) } else { String::new() };
        let keys = |test: &PackageTest| {
            let score =
                if is_scored { format!("accept_score: {}\n", worth(test)) } else { String::new() };
            score + &flags(package, test)
        };
        // The format sets scores and flags by folder, so tests that differ in them need their own.
        let runs: Vec<_> = self.tests.chunk_by(|(_, a), (_, b)| keys(a) == keys(b)).collect();
        if runs.len() > 1 && is_scored {
            files.add_text(format!("{}/testdata.yaml", self.folder), &grading(self.points));
        }
        let mut listed = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            let (_, first) = run[0];
            let (folder, points) = match (runs.len(), self.aggregation) {
                (1, _) => (self.folder.clone(), self.points),
                (count, aggregation) => {
                    let times = if aggregation == Aggregation::Sum { run.len() } else { 1 };
                    (
                        format!("{}/{}", self.folder, ordered(number, count, "part")),
                        worth(first) * times as f64,
                    )
                }
            };
            files.add_text(format!("{folder}/testdata.yaml"), &(grading(points) + &keys(first)));
            for (at, test) in *run {
                let base = format!("{folder}/{}", ordered(*at, package.tests.len(), &test.name));
                files.add(format!("{base}.in"), &test.input);
                test.answer.iter().for_each(|answer| files.add(format!("{base}.ans"), answer));
                listed.push((*at, describe(package, test, format!("{base}.in"))));
            }
        }
        listed
    }
}

fn flags(package: &Package, test: &PackageTest) -> String {
    let output_flags = match package.programs.checker {
        Some(_) => test.checker_args.clone(),
        None => rules::to_icpc_flags(test.rule.or(package.rule).unwrap_or_default()),
    };
    to_yaml(&json!({
        "output_validator_flags": output_flags.join(" "),
        "input_validator_flags": test.validator_args.join(" "),
    }))
}

fn describe(package: &Package, test: &PackageTest, input: String) -> Test {
    // Flags are split at spaces, and go to the checker only if there is one.
    let survive = |args: &[String]| args.join(" ").split_whitespace().eq(args);
    let has_checker = package.programs.checker.is_some();
    let keeps_checker_args =
        test.checker_args.is_empty() || has_checker && survive(&test.checker_args);
    Test {
        input,
        name: Some(test.name.clone()),
        group: test.group.clone(),
        weight: Some(test.weight).filter(|weight| *weight != 1.0),
        rule: test.rule,
        checker_args: (!keeps_checker_args).then(|| test.checker_args.clone()),
        validator_args: (!survive(&test.validator_args)).then(|| test.validator_args.clone()),
    }
}
