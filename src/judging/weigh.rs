//! Finds what each test is worth, where a package gives a maximum only for its group.

use std::sync::Arc;

use super::Result;
use super::judge_output::{Graded, judge_output};
use super::lanes::in_background;
use crate::domain::{Aggregation, CheckerPoints, Note, NoteKind, Spec, Test, TestSet, Verdict};
use crate::program::Runner;
use crate::store::Store;

/// Scores are printed with few digits.
const ROUNDING: f64 = 1e-6;

/// Where an answer earns more than its test's share, the answers' points become the weights.
/// That changes no score, since the checker's points count as they are. It only moves the caps.
pub(super) async fn weigh_tests(
    store: &Store,
    runner: &Arc<Runner>,
    set: &mut TestSet,
) -> Result<()> {
    let checker = set.spec.programs.checker.as_ref();
    if checker.is_none_or(|checker| checker.dialect.points != CheckerPoints::GroupPoints) {
        return Ok(());
    }
    let spec = Arc::new(set.spec.clone());
    let summed = spec.groups.iter().filter(|group| group.aggregation == Aggregation::Sum);
    let groups =
        summed.map(|group| Some(&group.name)).chain(spec.groups.is_empty().then_some(None));
    for group in groups.collect::<Vec<_>>() {
        let is_member = |test: &Test| !test.sample && test.group.as_ref() == group;
        let members: Vec<_> = spec.tests.iter().filter(|test| is_member(test)).collect();
        let [first, _, ..] = members[..] else { continue };
        let (points, mut earned) = (spec.group_points(first), Vec::new());
        for test in &members {
            let Some(marks) = own_marks(store, runner, &spec, test, points).await? else { break };
            earned.push(marks * points);
        }
        let Some(weights) = weights(&members, &earned, points) else { continue };
        let tests = set.spec.tests.iter_mut().filter(|test| is_member(test));
        tests.zip(weights).for_each(|(test, weight)| test.weight = weight);
        let whose = group.map_or_else(String::new, |name| format!(" of group `{name}`"));
        let text = format!("The tests{whose} are weighted by the points that their answers earn.");
        set.report.push(Note::new(NoteKind::Converted, text));
    }
    Ok(())
}

/// New weights, if the present ones are too tight and the group's points have room for them.
fn weights(tests: &[&Test], earned: &[f64], points: f64) -> Option<Vec<f64>> {
    let all: f64 = tests.iter().map(|test| test.weight).sum();
    let exceeds =
        |(test, earned): (&&Test, &f64)| earned * all > points * test.weight * (1.0 + ROUNDING);
    let spare = points - earned.iter().sum::<f64>();
    let fits = earned.len() == tests.len() && spare >= -points * ROUNDING;
    let weight =
        |earned: &f64| ((earned + spare.max(0.0) / tests.len() as f64) * 1e9).round() / 1e9;
    (fits && tests.iter().zip(earned).any(exceeds)).then(|| earned.iter().map(weight).collect())
}

/// The marks of a test's own answer out of `worth`, if it has one that the checker accepts.
async fn own_marks(
    store: &Store,
    runner: &Arc<Runner>,
    spec: &Arc<Spec>,
    test: &Test,
    worth: f64,
) -> Result<Option<f64>> {
    let Some(answer) = test.answer else { return Ok(None) };
    let (input, answer) = (store.files.load(test.input).await?, store.files.load(answer).await?);
    let files = Graded::on_trial(input, answer.clone(), answer, worth);
    let (runner, spec, test) = (runner.clone(), spec.clone(), test.clone());
    let result = in_background(move || judge_output(&runner, &spec, &test, &files)).await?;
    Ok(matches!(result.verdict, Verdict::Accepted | Verdict::Partial).then_some(result.marks))
}
