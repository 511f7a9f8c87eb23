//! `data/` for a problem whose outputs have values, which other judges add up.

use serde_json::json;

use super::data::{Listed, Tests, add_tests, ordered, samples};
use super::plan::Plan;
use super::{Files, current_data, to_yaml};
use crate::package::PackageTest;

pub fn add(files: &mut Files, plan: &Plan) -> Listed {
    let secret: Vec<_> = plan.parts.iter().flat_map(|part| part.tests.clone()).collect();
    if plan.format.is_current() {
        let keys = json!({"max_score": "unbounded", "score_aggregation": "sum"});
        let mut listed =
            current_data::add_folder(files, plan, "data/sample", &samples(plan), json!({}));
        listed.extend(current_data::add_folder(files, plan, "data/secret", &secret, keys));
        return listed;
    }
    files.add_text("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    let mut listed = add_legacy_folder(files, plan, "data/sample", &samples(plan));
    listed.extend(add_legacy_folder(files, plan, "data/secret", &secret));
    listed
}

/// The legacy keys set flags by folder, so tests that differ in them need their own.
fn add_legacy_folder(files: &mut Files, plan: &Plan, folder: &str, tests: &Tests) -> Listed {
    // Where the lowest sum wins, a rejected test must not simply drop out of it.
    let flags = if plan.minimises() { "sum" } else { "sum accept_if_any_accepted" };
    let grading = format!("on_reject: continue\ngrader_flags: {flags}\nrange: -inf inf\n");
    let arguments = |&(at, test): &(usize, &PackageTest)| {
        to_yaml(&json!({
            "output_validator_flags": plan.output_args(at, test).join(" "),
            "input_validator_flags": test.validator_args.join(" "),
        }))
    };
    let runs: Vec<_> = tests.chunk_by(|a, b| arguments(a) == arguments(b)).collect();
    let mut listed = Vec::new();
    if runs.len() > 1 {
        files.add_text(format!("{folder}/testdata.yaml"), &grading);
    }
    for (number, run) in runs.iter().enumerate() {
        let folder = match runs.len() {
            1 => folder.to_owned(),
            count => format!("{folder}/{}", ordered(number, count, "part")),
        };
        files.add_text(format!("{folder}/testdata.yaml"), &(grading.clone() + &arguments(&run[0])));
        listed.extend(add_tests(files, plan, &folder, run));
    }
    listed
}
