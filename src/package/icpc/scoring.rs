//! Groups and points in the current format, and in the drafts before it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::data::{Folders, SECRET};
use super::{Problem, legacy_scoring};
use crate::domain::{Aggregation, NoteKind};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};

/// What one folder's file says.
#[derive(Default)]
struct Stated {
    points: Option<f64>,
    aggregation: Option<Aggregation>,
    requires: Vec<String>,
    is_draft: bool,
}

pub fn read(import: &mut Import, problem: &Problem, folders: &Folders) {
    // Packages of the drafts' time mix versions and keys, so the keys decide.
    let is_current =
        folders.any_sets(&["max_score", "score_aggregation", "require_pass", "scoring"]);
    let legacy_keys = ["accept_score", "range", "grader_flags", "on_reject", "grading"];
    if !is_current && (problem.is_legacy || folders.any_sets(&legacy_keys)) {
        return legacy_scoring::read(import, problem, folders);
    }
    let secret = stated(import, folders, SECRET);
    let (total, aggregation) = (secret.points.unwrap_or(100.0), secret.aggregation);
    let mut members = BTreeMap::<String, Vec<usize>>::new();
    for (at, test) in import.package.tests.iter().enumerate() {
        if let Some((name, _)) = test.origin.strip_prefix(SECRET).and_then(|it| it.split_once('/'))
            && folders.own(&format!("{SECRET}{name}/")).is_some()
        {
            members.entry(name.to_owned()).or_default().push(at);
        }
    }
    if members.is_empty() || aggregation.is_some_and(|it| it != Aggregation::Sum) {
        if !members.is_empty() {
            let text = "The groups of `data/secret` are not added up, so they are scored as one.";
            import.note(NoteKind::Approximated, text);
        }
        return import.group_the_rest(total, aggregation.unwrap_or(Aggregation::Sum));
    }
    let mut groups: Vec<_> = members
        .into_iter()
        .map(|(name, tests)| (stated(import, folders, &format!("{SECRET}{name}/")), name, tests))
        .collect();
    read_draft_scores_per_test(&mut groups, total);
    let given: f64 = groups.iter().filter_map(|(group, ..)| group.points).sum();
    let open = groups.iter().filter(|(group, ..)| group.points.is_none()).count();
    let mut left = (total - given).max(0.0);
    let share = left / open.max(1) as f64;
    if open > 0 {
        let text = format!("Groups without a `max_score` share the remaining {left} points.");
        import.note(NoteKind::Approximated, text);
        left = 0.0;
    } else if (given - total).abs() > 1e-6 {
        let text =
            format!("The groups add up to {given} points, not to the {total} of `data/secret`.");
        import.note(NoteKind::Warning, text);
    }
    for (group, name, tests) in groups {
        let aggregation = group.aggregation.unwrap_or(Aggregation::AllOrNothing);
        import.add_group(&name, group.points.unwrap_or(share), aggregation).requires =
            group.requires;
        tests.into_iter().for_each(|at| import.package.tests[at].group = Some(name.clone()));
    }
    import.group_the_rest(left, Aggregation::Sum);
}

/// Early drafts give `score` for each test, and later ones for the group. The total tells which.
fn read_draft_scores_per_test(groups: &mut [(Stated, String, Vec<usize>)], total: f64) {
    let per_test = |(group, _, tests): &(Stated, String, Vec<usize>)| {
        let is_summed = group.is_draft && group.aggregation == Some(Aggregation::Sum);
        group.points.map(|points| if is_summed { points * tests.len() as f64 } else { points })
    };
    if groups
        .iter()
        .map(per_test)
        .sum::<Option<f64>>()
        .is_some_and(|sum| (sum - total).abs() < 1e-6)
    {
        groups.iter_mut().for_each(|group| group.0.points = per_test(group));
    }
}

fn stated(import: &mut Import, folders: &Folders, folder: &str) -> Stated {
    let Some((path, keys)) = folders.own(folder) else { return Stated::default() };
    let is_draft = keys["scoring"].is_object();
    let (keys, points_key, aggregation_key): (&Value, _, _) = match is_draft {
        true if keys["scoring"]["score"].is_null() => {
            (&keys["scoring"], "max_score", "aggregation")
        }
        true => (&keys["scoring"], "score", "aggregation"),
        false => (keys, "max_score", "score_aggregation"),
    };
    if keys[points_key] == "unbounded" {
        import.fault(format!("`{path}` makes the score unbounded, and here it needs a maximum"));
        return Stated::default();
    }
    let aggregation = keys[aggregation_key].text().and_then(|word| match &*word {
        "pass-fail" => Some(Aggregation::AllOrNothing),
        "sum" => Some(Aggregation::Sum),
        "min" => Some(Aggregation::Min),
        _ => {
            import.fault(format!(
                "`{path}`: `{aggregation_key}` is `{word}`, not pass-fail, sum or min"
            ));
            None
        }
    });
    let mut requires = [keys["require_pass"].words(), keys["require-pass"].words()].concat();
    if requires.extract_if(.., |name| name == "sample").count() > 0 {
        let text = "`require_pass: sample` is dropped, since samples never affect a score here.";
        import.note(NoteKind::Approximated, text);
    }
    let requires =
        requires.iter().map(|name| name.trim_start_matches("secret/").to_owned()).collect();
    Stated { points: yaml::points(import, path, keys, points_key), aggregation, requires, is_draft }
}
