//! Scores that have no maximum, or that are better when lower. The checker's points are then values.

use super::data::SECRET;
use super::folders::Folders;
use super::grader::COMBINING;
use super::{FILE, Problem};
use crate::domain::{CheckerPoints, NoteKind, Objective};
use crate::package::import::Import;
use crate::package::yaml::Loose;

pub fn stated_objective(import: &mut Import, problem: &Problem) -> Option<Objective> {
    let word =
        ["grading", "scoring"].iter().find_map(|key| problem.keys[key]["objective"].text())?;
    word.parse().map_err(|why| import.fault(format!("`{FILE}`: `objective`: {why}"))).ok()
}

/// Whether the package is of this kind.
pub fn read(import: &mut Import, problem: &Problem, folders: &Folders) -> bool {
    let objective = stated_objective(import, problem);
    let is_unbounded = folders.own(SECRET).is_some_and(|(_, keys)| {
        [&keys["max_score"], &keys["scoring"]["max_score"], &keys["scoring"]["score"]]
            .contains(&&"unbounded".into())
    });
    let obstacle = obstacle(folders, is_unbounded);
    let is_open_range = problem.is("score") && has_open_range(folders, objective.is_some());
    if !(is_unbounded || objective == Some(Objective::Min) || is_open_range && obstacle.is_none()) {
        return false;
    }
    if !import.may_give_part_marks() && !problem.is("score") && !is_unbounded
        || !import.needs_checker()
    {
        import.fault(format!(
            "`{FILE}` asks for scores that only an output validator can give, and none writes them"
        ));
    } else if let Some(obstacle) = obstacle {
        import.fault(format!("{obstacle}, and here values without a maximum are only added up"));
    }
    import.package.checker_dialect.points = CheckerPoints::Value;
    import.package.objective = objective.or(Some(Objective::Max));
    if objective == Some(Objective::Min) {
        let text = "The package's own judge ranks by the lowest sum of scores. Here each test earns \
            points for its own value, so that leaving a test out gains nothing.";
        import.note(NoteKind::Approximated, text);
    }
    if folders.all().any(|(_, _, keys)| keys["grader_flags"].words().contains(&"avg".into())) {
        import.note(NoteKind::Approximated, "The tests' values are added up, and not averaged.");
    }
    let flags = folders.inherited(SECRET, "grader_flags").words();
    if !is_unbounded && !flags.iter().any(|flag| flag.contains("accept")) {
        let text = "Here a rejected test costs only its own value, and not those of the others.";
        import.note(NoteKind::Approximated, text);
    }
    true
}

/// No `range` has a top. That is the default, so the package must show that it means it.
fn has_open_range(folders: &Folders, states_objective: bool) -> bool {
    let secret = folders.all().filter(|(folder, ..)| !folder.starts_with(super::data::SAMPLE));
    let tops =
        Vec::from_iter(secret.filter_map(|(_, _, keys)| keys["range"].words().get(1).cloned()));
    tops.iter().all(|top| matches!(&**top, "inf" | "+inf"))
        && (states_objective || !tops.is_empty())
}

/// What a folder asks for beside adding its tests up.
fn obstacle(folders: &Folders, is_current: bool) -> Option<String> {
    let mut secret =
        folders.all().filter(|(folder, ..)| folder.starts_with(SECRET) || *folder == "data/");
    secret.find_map(|(folder, path, keys)| {
        let flags = keys["grader_flags"].words();
        let combine = flags.into_iter().rfind(|flag| COMBINING.contains(&&**flag));
        let stated = [&keys["score_aggregation"], &keys["scoring"]["aggregation"]];
        let aggregation = stated.into_iter().find_map(Loose::text).or(combine);
        let has_maximum = keys["max_score"].number().is_some();
        match aggregation.as_deref() {
            Some(word @ ("min" | "max" | "pass-fail")) => {
                Some(format!("`{path}` scores by `{word}`"))
            }
            _ if is_current && has_maximum => Some(format!("`{path}` gives `{folder}` a maximum")),
            _ if !keys["require_pass"].is_null() => Some(format!("`{path}` has `require_pass`")),
            _ if keys["grading"] == "custom" => Some(format!("`{path}` names a grader of its own")),
            _ => None,
        }
    })
}
