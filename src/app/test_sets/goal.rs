//! What a new set does with values and part marks: what is stated, or else carries over.

use std::collections::HashMap;

use super::publish::add_warnings;
use crate::app::{Error, Result, require};
use crate::domain::{
    Aggregation, Checker, CheckerPoints, Goal, Note, NoteKind, Objective, PartMarks, Scale, Spec,
    TestGroup,
};

/// What an upload says, in its settings or its package.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub objective: Option<Objective>,
    pub scale: Option<Scale>,
    pub part_marks: Option<PartMarks>,
    /// Whether it asks for attempts, or the problem hands them out now.
    pub attempts: bool,
}

/// A target belongs to its input.
pub(super) fn carry_targets(spec: &mut Spec, base: &Spec, report: &mut Vec<Note>) {
    let old: HashMap<&str, _> = base.tests.iter().map(|test| (&*test.name, test)).collect();
    for test in &mut spec.tests {
        let Some(was) = old.get(&*test.name).filter(|was| was.target.is_some()) else { continue };
        if was.input == test.input {
            test.target = test.target.or(was.target);
        } else if was.target == test.target {
            add_warnings(
                report,
                [format!("Test `{}` has a new input, and keeps its old target.", test.name)],
            );
        }
    }
}

pub(super) fn settle(
    spec: &mut Spec,
    stated: Stated,
    base: &Spec,
    report: &mut Vec<Note>,
) -> Result<()> {
    let has_checker = spec.programs.checker.is_some();
    let carried = if has_checker { PartMarks::None } else { base.part_marks };
    spec.part_marks = stated.part_marks.unwrap_or(carried);
    let states_goal = stated.objective.is_some() || stated.scale.is_some();
    // Without groups, nothing has given the checker's points a maximum.
    if let Some(checker) = spec.programs.checker.as_mut()
        && states_goal
        && spec.groups.is_empty()
        && checker.seems_to_score()
        && CheckerPoints::Value.suits(checker.protocol)
    {
        checker.dialect.points = CheckerPoints::Value;
    }
    spec.goal = spec.programs.checker.as_ref().is_some_and(Checker::gives_values).then(|| {
        let objective = stated.objective.or(base.goal.map(|it| it.objective)).unwrap_or_default();
        let kept = base.scale().filter(|scale| *scale != Scale::Raw || objective == Objective::Max);
        Goal { objective, scale: stated.scale.or(kept).unwrap_or(objective.default_scale()) }
    });
    check(spec, stated, states_goal)?;

    report.extend(
        spec.goal
            .filter(|_| spec.goal != base.goal)
            .map(|it| Note::new(NoteKind::Recognised, it.in_words().to_string())),
    );
    let has_idle_targets =
        spec.scale() != Some(Scale::Target) && spec.tests.iter().any(|test| test.target.is_some());
    let warnings = [
        (!spec.part_marks.is_none(), PartMarks::GUESSING),
        (has_idle_targets, "The tests' targets count only under the scale `target`."),
        (
            spec.programs.generator.is_some() && is_without_attempts(spec),
            "The generator hands out no attempts, since only the scale `raw` can score them.",
        ),
    ];
    add_warnings(report, warnings.iter().filter(|it| it.0).map(|it| it.1.into()));
    Ok(())
}

fn is_without_attempts(spec: &Spec) -> bool {
    spec.scale().is_some_and(|scale| scale != Scale::Raw)
}

fn check(spec: &Spec, stated: Stated, states_goal: bool) -> Result<()> {
    let is_raw = spec.scale() == Some(Scale::Raw);
    let minimises = spec.goal.is_some_and(|goal| goal.objective == Objective::Min);
    let mut targets = spec.tests.iter().filter_map(|test| test.target);
    let wants_attempts =
        stated.attempts && spec.programs.generator.is_some() || spec.has_only_attempts();
    let asks_for_full_marks = |group: &TestGroup| {
        group.aggregation == Aggregation::AllOrNothing || !group.requires.is_empty()
    };
    let refusals = [
        (
            "objective",
            states_goal && spec.goal.is_none(),
            "`objective` and `scale` need a scorer, or a checker whose points have no maximum.",
        ),
        (
            "part_marks",
            !spec.part_marks.is_none() && spec.programs.checker.is_some(),
            "`part_marks` is for problems without a checker. A checker gives its own.",
        ),
        (
            "scale",
            is_raw && minimises,
            "The scale `raw` cannot go with the objective `min`: sending nothing would win.",
        ),
        (
            "scale",
            is_raw && !spec.groups.is_empty(),
            "The scale `raw` cannot go with groups, since a test's points are its value.",
        ),
        (
            "scale",
            is_raw && spec.secret_tests().any(|test| test.weight != 1.0),
            "The scale `raw` cannot go with weights, since a test's points are its value.",
        ),
        (
            "scale",
            spec.scale() == Some(Scale::Relative) && spec.groups.iter().any(asks_for_full_marks),
            "The scale `relative` cannot go with a group that is `all_or_nothing` or requires \
             another, since only the holder of every best value has full marks.",
        ),
        (
            "scale",
            is_without_attempts(spec) && wants_attempts,
            "The scales `relative` and `target` cannot go with attempts. Remove the generator, or \
             turn attempts off.",
        ),
        (
            "tests",
            !targets.all(|it| (0.0..=1e100).contains(&it)),
            "A target is a number from 0 up.",
        ),
    ];
    Error::check(refusals.map(|(field, is_so, text)| (field, require(!is_so, text))))
}
