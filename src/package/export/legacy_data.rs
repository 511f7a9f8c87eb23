//! `data/` with the `testdata.yaml` keys that problemtools and DOMjudge read.

use serde_json::json;

use super::data::{Listed, Tests, add_tests, ordered, samples, unknown_aggregation};
use super::plan::{ExportFormat, Plan};
use super::{Files, to_yaml};
use crate::domain::IcpcGrader;
use crate::package::PackageTest;

pub fn add(files: &mut Files, plan: &Plan) -> Result<Listed, String> {
    let total = plan.total();
    if plan.is_scored {
        let root = format!("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {total}\n");
        files.add_text("data/testdata.yaml", &root);
    }
    let has_groups = !plan.package.groups.is_empty();
    if has_groups {
        files.add_text("data/secret/testdata.yaml", &grading(plan, total, IcpcGrader::Sum, false));
    }
    let mut listed = add_part(files, plan, "data/sample", 0.0, IcpcGrader::Sum, &samples(plan));
    for (at, part) in plan.parts.iter().enumerate() {
        let group = &part.group;
        let folder = match has_groups {
            true => format!("data/secret/{}", ordered(at, plan.parts.len(), &group.name)),
            false => "data/secret".to_owned(),
        };
        let grader = match group.aggregation.rule().icpc_grader {
            Some(grader) => grader,
            None if !plan.is_scored => IcpcGrader::Min,
            None => return Err(unknown_aggregation(group)),
        };
        listed.extend(add_part(files, plan, &folder, group.points, grader, &part.tests));
    }
    Ok(listed)
}

fn grading(plan: &Plan, points: f64, grader: IcpcGrader, is_mean: bool) -> String {
    if !plan.is_scored {
        return String::new();
    }
    // DOMjudge keeps a group's score after a failure without being told, and knows no such flag.
    let lenient =
        if plan.format == ExportFormat::Domjudge { "" } else { " accept_if_any_accepted" };
    let (on_reject, combine, lenient) = match grader {
        IcpcGrader::Sum => ("continue", if is_mean { "avg" } else { "sum" }, lenient),
        IcpcGrader::Max => ("continue", "max", lenient),
        IcpcGrader::Min => ("break", "min", ""),
    };
    format!("on_reject: {on_reject}\ngrader_flags: {combine}{lenient}\nrange: 0 {points}\n")
}

fn add_part(
    files: &mut Files,
    plan: &Plan,
    folder: &str,
    points: f64,
    grader: IcpcGrader,
    tests: &Tests,
) -> Listed {
    let keys = |&(at, test): &(usize, &PackageTest)| {
        let output_flags =
            plan.common_flags.is_none().then(|| plan.output_args(at, test).join(" "));
        to_yaml(&json!({
            "output_validator_flags": output_flags,
            "input_validator_flags": test.validator_args.join(" "),
        })) + &if plan.is_scored {
            format!("accept_score: {}\n", plan.worth(at))
        } else {
            String::new()
        }
    };
    // The format sets scores and flags by folder, so tests that differ in them need their own.
    // DOMjudge gives `accept_score` to a folder as a whole, so there every test needs its own.
    let is_mean = plan.takes_means();
    let is_apart = plan.is_scored && (plan.format == ExportFormat::Domjudge || is_mean);
    let runs: Vec<_> = tests.chunk_by(|a, b| !is_apart && keys(a) == keys(b)).collect();
    if runs.len() > 1 && plan.is_scored {
        files.add_text(format!("{folder}/testdata.yaml"), &grading(plan, points, grader, is_mean));
    }
    let mut listed = Vec::new();
    for (number, run) in runs.iter().enumerate() {
        let times = if grader == IcpcGrader::Sum { run.len() } else { 1 };
        let (folder, points) = match runs.len() {
            1 => (folder.to_owned(), points),
            count => (
                format!("{folder}/{}", ordered(number, count, "part")),
                plan.worth(run[0].0) * times as f64,
            ),
        };
        let text = grading(plan, points, grader, false) + &keys(&run[0]);
        files.add_text(format!("{folder}/testdata.yaml"), &text);
        listed.extend(add_tests(files, plan, &folder, run));
    }
    listed
}
