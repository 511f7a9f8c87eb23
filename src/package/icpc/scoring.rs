//! Groups and points in the current format, and in the drafts before it.

use std::collections::BTreeMap;

use serde_json::Value;

use super::data::SECRET;
use super::folders::Folders;
use super::{FILE, Problem, domjudge_scoring, grader, legacy_scoring};
use crate::domain::{Aggregation, Checker, CheckerPoints, NoteKind};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};

const CURRENT_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
const DRAFT_KEYS: &str = "score max_score aggregation require_pass require-pass";

/// What one folder's file says.
#[derive(Default)]
struct Stated {
    points: Option<f64>,
    aggregation: Option<Aggregation>,
    requires: Vec<String>,
    is_draft: bool,
}

/// Says what a problem that is not of type `scoring` leaves unused.
pub fn review_pass_fail(import: &mut Import, problem: &Problem, folders: &Folders) {
    if folders.any_sets(&CURRENT_KEYS) || folders.any_sets(&["accept_score"]) {
        let text = format!(
            "The scores under `data/` are not read, since `{FILE}` does not say `type: scoring`."
        );
        import.note(NoteKind::Warning, text);
    }
    let checker = import.package.programs.checker.as_ref();
    if !checker.is_some_and(Checker::seems_to_score) || problem.is("score") {
        return;
    }
    if problem.is_domjudge {
        import.package.checker_dialect.points = CheckerPoints::Ignored;
    } else {
        let text = format!(
            "The checker writes scores, but `{FILE}` does not say `type: scoring`. They are read \
             as points out of an equal share of 100."
        );
        import.note(NoteKind::Warning, text);
    }
}

pub fn read(import: &mut Import, problem: &Problem, folders: &Folders) {
    // Packages of the drafts' time mix versions and keys, so the keys decide.
    let is_current = folders.any_sets(&CURRENT_KEYS);
    let legacy_keys = ["accept_score", "range", "grader_flags", "on_reject", "grading"];
    if !is_current && (problem.is_legacy || folders.any_sets(&legacy_keys)) {
        grader::review(import, folders);
        return match domjudge_scoring::applies(import, problem, folders) {
            true => domjudge_scoring::read(import, folders),
            false => legacy_scoring::read(import, problem, folders),
        };
    }
    if folders.any_sets(&["accept_score", "reject_score", "range", "grader_flags", "grading"]) {
        let text = "The files under `data/` mix two versions' keys. `accept_score`, `reject_score`, \
            `range`, `grader_flags` and `grading` are not read.";
        import.note(NoteKind::Warning, text);
    }
    for (folder, path, keys) in folders.all() {
        yaml::warn_of_unknown_keys(import, path, &keys["scoring"], DRAFT_KEYS);
        let is_nested = folder.strip_prefix(SECRET).is_some_and(|it| it.matches('/').count() > 1);
        if is_nested && CURRENT_KEYS.iter().any(|key| !keys[key].is_null()) {
            import.fault(format!(
                "`{path}` scores a group inside a group, and groups here do not nest"
            ));
        }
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
        if !members.is_empty() && aggregation == Some(Aggregation::Min) {
            return import
                .fault("`data/secret` takes the lowest of its groups, and here groups add up");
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
        import.fault(format!(
            "`{path}` makes a group's score unbounded, and `data/secret` has a maximum"
        ));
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
