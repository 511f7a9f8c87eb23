//! `data/` with the `test_group.yaml` keys of version 2025-09.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::data::{Listed, Tests, add_tests, base, ordered, samples, unknown_aggregation};
use super::plan::Plan;
use super::{Files, to_yaml};
use crate::domain::{Aggregation, Checker, TestGroup};
use crate::package::PackageTest;

/// An error says what the version cannot state.
pub fn add(files: &mut Files, plan: &Plan) -> Result<Listed, String> {
    let mut listed = add_folder(files, plan, "data/sample", &samples(plan), json!({}));
    if !plan.is_scored {
        let secret: Vec<_> = plan.parts.iter().flat_map(|part| part.tests.clone()).collect();
        listed.extend(add_folder(files, plan, "data/secret", &secret, json!({})));
        return Ok(listed);
    }
    let total =
        json!({"max_score": whole(plan.total(), "the problem")?, "score_aggregation": "sum"});
    files.add_text("data/secret/test_group.yaml", &to_yaml(&total));
    let mut pass_fail = HashMap::new();
    for (at, part) in plan.parts.iter().enumerate() {
        let group = &part.group;
        let name = if group.name.is_empty() { "tests" } else { &group.name };
        let aggregation = aggregation(plan, group)?;
        let required = |other: &String| {
            pass_fail.get(other).cloned().ok_or_else(|| {
                format!("group `{name}` requires `{other}`, which is not all or nothing")
            })
        };
        let required: Vec<String> =
            group.requires.iter().map(required).collect::<Result<_, _>>()?;
        // A group's tests are worth the same, so each weight needs a group of its own.
        let is_sum = group.aggregation == Aggregation::Sum;
        let runs: Vec<_> =
            part.tests.chunk_by(|a, b| !is_sum || a.1.weight == b.1.weight).collect();
        for (number, run) in runs.iter().enumerate() {
            let mut folder = format!("secret/{}", ordered(at, plan.parts.len(), name));
            let mut points = group.points;
            if runs.len() > 1 {
                folder = format!("{folder}-{}", ordered(number, runs.len(), "part"));
                points = plan.worth(run[0].0) * run.len() as f64;
            }
            let keys = json!({
                "max_score": whole(points, &format!("`{folder}`"))?,
                "score_aggregation": aggregation,
                "require_pass": Some(&required).filter(|required| !required.is_empty()),
            });
            listed.extend(add_folder(files, plan, &format!("data/{folder}"), run, keys));
            if aggregation == "pass-fail" {
                pass_fail.insert(&group.name, folder);
            }
        }
    }
    Ok(listed)
}

fn whole(points: f64, what: &str) -> Result<u64, String> {
    let is_whole = (points - points.round()).abs() < 1e-6;
    is_whole
        .then_some(points.round() as u64)
        .ok_or_else(|| format!("{what} would have {points:.2} points, which is no whole number"))
}

fn aggregation(plan: &Plan, group: &TestGroup) -> Result<&'static str, String> {
    if !group.on_reject.is_default() {
        return Err(format!("group `{}` has `on_reject: {}`", group.name, group.on_reject));
    }
    match group.aggregation {
        Aggregation::Sum => Ok("sum"),
        Aggregation::Min if plan.checker().is_some_and(Checker::seems_to_score) => Ok("min"),
        Aggregation::Min | Aggregation::AllOrNothing => Ok("pass-fail"),
        _ => Err(unknown_aggregation(group)),
    }
}

/// The folder has its first test's arguments, and a test that differs has a file of its own.
pub fn add_folder(
    files: &mut Files,
    plan: &Plan,
    folder: &str,
    tests: &Tests,
    keys: Value,
) -> Listed {
    let arguments = |&(at, test): &(usize, &PackageTest)| {
        to_yaml(&json!({
            "output_validator_args": plan.output_args(at, test),
            "input_validator_args": test.validator_args,
        }))
    };
    let Some(usual) = tests.first().map(arguments) else { return Listed::new() };
    files.add_text(format!("{folder}/test_group.yaml"), &(to_yaml(&keys) + &usual));
    for test in tests.iter().filter(|test| arguments(test) != usual) {
        files.add_text(format!("{}.yaml", base(plan, folder, test.0, test.1)), &arguments(test));
    }
    add_tests(files, plan, folder, tests)
}
