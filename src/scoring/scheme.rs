use std::sync::Arc;

use super::{TestIndex, Values, values_of};
use crate::domain::{Aggregation, Goal, OnReject, Scale, Spec, Test, TestResult, Verdict};

/// The total of a set without groups.
const DEFAULT_TOTAL: f64 = 100.0;

/// A test's marks, from 0 to 1, if it has a valid output.
pub(super) type Earned = Option<f64>;

pub(super) fn earned(verdict: Verdict, marks: f64) -> Earned {
    matches!(verdict, Verdict::Accepted | Verdict::Partial).then_some(marks)
}

fn is_right(marks: Earned) -> bool {
    marks.is_some_and(|marks| marks >= 1.0)
}

/// How the marks on a set's tests, listed by position, add up.
#[derive(Clone, Debug)]
pub struct ScoreScheme {
    pub tests: Arc<TestIndex>,
    groups: Vec<Part>,
    total: f64,
    /// By position.
    worths: Vec<f64>,
    pub(super) goal: Option<Goal>,
    pub(super) targets: Values,
    /// Whether an output with part marks is a wrong one, and not one that a checker has graded.
    pub(super) has_part_marks: bool,
}

#[derive(Clone, Debug)]
struct Part {
    points: f64,
    aggregation: Aggregation,
    requires: Vec<usize>,
    on_reject: OnReject,
    /// Positions and weights.
    tests: Vec<(usize, f64)>,
}

impl ScoreScheme {
    pub fn new(spec: &Spec) -> Self {
        let members = |group: Option<&str>| -> Vec<(usize, f64)> {
            let tests = spec.tests.iter().enumerate();
            tests
                .filter(|(_, t)| !t.sample && (group.is_none() || t.group.as_deref() == group))
                .map(|(position, test)| (position, test.weight))
                .collect()
        };
        let position = |name: &String| spec.groups.iter().position(|group| group.name == *name);
        let mut groups: Vec<Part> = (spec.groups.iter())
            .map(|group| Part {
                points: group.points,
                aggregation: group.aggregation,
                requires: group.requires.iter().filter_map(position).collect(),
                on_reject: group.on_reject,
                tests: members(Some(&group.name)),
            })
            .collect();
        if groups.is_empty() {
            let (aggregation, tests) = (Aggregation::Sum, members(None));
            let (requires, on_reject) = Default::default();
            groups.push(Part { points: DEFAULT_TOTAL, aggregation, requires, on_reject, tests });
        }
        let mut worths = vec![0.0; spec.tests.len()];
        for group in &groups {
            let weights = group.weight();
            for (test, weight) in &group.tests {
                worths[*test] = match group.aggregation {
                    Aggregation::Sum if weights > 0.0 => group.points * weight / weights,
                    _ => group.points,
                };
            }
        }
        let total = round_score(groups.iter().map(|group| group.points).sum());
        Self {
            tests: Arc::new(TestIndex::new(spec)),
            groups,
            total: if spec.scale() == Some(Scale::Raw) { 0.0 } else { total },
            worths,
            goal: spec.goal,
            has_part_marks: !spec.part_marks.is_none(),
            targets: spec
                .goal
                .iter()
                .flat_map(|_| &spec.tests)
                .map(Test::target_in_force)
                .collect(),
        }
    }

    /// Full marks, or 0 where there is no maximum.
    pub fn total(&self) -> f64 {
        self.total
    }

    /// The most points that one test can bring, against which a checker's score is measured.
    pub fn worth(&self, test: usize) -> f64 {
        self.worths.get(test).copied().unwrap_or(0.0)
    }

    fn is_solved(&self, marks: &[Earned]) -> bool {
        let is_done = |(test, it): (usize, &Earned)| is_right(*it) || !self.tests.is_secret(test);
        self.has_tests() && marks.iter().enumerate().all(is_done)
    }

    /// Where only attempts score, sending nothing is not being right on every test.
    fn has_tests(&self) -> bool {
        self.groups.iter().any(|group| !group.tests.is_empty())
    }

    /// Each group's points, and the share of them that `marks` earn.
    fn shares(&self, marks: &[Earned]) -> impl Iterator<Item = (f64, f64)> {
        let voids_all = |it: &Part| it.on_reject == OnReject::VoidProblem && it.is_rejected(marks);
        let can_score = self.has_tests() && !self.groups.iter().any(voids_all);
        let mut passed = Vec::with_capacity(self.groups.len());
        self.groups.iter().map(move |group| {
            let open = group.requires.iter().all(|earlier| passed.get(*earlier) != Some(&false));
            let right = group.tests.iter().all(|(test, _)| is_right(marks[*test]));
            let share = if open && can_score { group.share(marks, right) } else { 0.0 };
            passed.push(open && right);
            (group.points, share)
        })
    }

    pub fn group_scores(&self, results: &[TestResult], bests: &Values) -> Vec<f64> {
        let marks = match self.goal {
            Some(_) => self.marks_of_values(&values_of(results), bests),
            None => self.marks_of(results),
        };
        self.shares(&marks).map(|(points, share)| part_of(points, share)).collect()
    }

    fn marks_of(&self, results: &[TestResult]) -> Vec<Earned> {
        let mut marks = vec![None; self.tests.len()];
        results.iter().for_each(|it| marks[it.test] = earned(it.verdict, it.marks));
        marks
    }

    pub(super) fn score(&self, marks: &[Earned]) -> f64 {
        let (mut sum, mut full) = (0.0, true);
        for (points, share) in self.shares(marks) {
            sum += points * share;
            full &= share >= 1.0 || points == 0.0;
        }
        if full { self.total } else { short_of(self.total, sum) }
    }

    /// A user's score and whether the problem is solved, by the stored inputs or by an attempt,
    /// whichever is better. A relative score is 0 until it is [priced](Self::price).
    pub(super) fn progress(
        &self,
        (marks, values): (&[Earned], &Values),
        (attempt_marks, attempt_value): (f64, Option<f64>),
    ) -> (f64, bool) {
        match self.scale() {
            Some(Scale::Relative) => (0.0, false),
            Some(Scale::Raw) => {
                let stored =
                    (!values.is_empty()).then(|| self.score_of(values, &Values::default()));
                (stored.into_iter().chain(attempt_value).reduce(f64::max).unwrap_or(0.0), false)
            }
            _ => {
                let score = self.score(marks).max(self.attempt_score(attempt_marks, attempt_value));
                (score, attempt_marks >= 1.0 || self.is_solved(marks))
            }
        }
    }

    /// An attempt is worth the whole problem.
    pub fn attempt_score(&self, marks: f64, value: Option<f64>) -> f64 {
        value.filter(|_| self.is_unbounded()).unwrap_or_else(|| part_of(self.total, marks))
    }

    /// The verdict and score of one submission. Samples decide it only when they are all that
    /// was sent, and not when they are all that a new test set has left.
    pub fn sum_up(&self, results: &[TestResult], samples_only: bool) -> (Verdict, f64) {
        let marks = self.marks_of(results);
        let rejects = |result: &TestResult| {
            result.verdict == Verdict::WrongAnswer
                && (samples_only || self.tests.is_secret(result.test))
        };
        let verdict = if results.iter().any(|result| result.verdict == Verdict::JudgeError) {
            Verdict::JudgeError
        } else if results.iter().any(rejects) {
            Verdict::WrongAnswer
        } else if self.is_solved(&marks) {
            Verdict::Accepted
        } else {
            Verdict::Partial
        };
        (verdict, self.progress((&marks, &values_of(results)), (0.0, None)).0)
    }
}

impl Part {
    fn weight(&self) -> f64 {
        self.tests.iter().map(|(_, weight)| weight).sum()
    }

    fn is_rejected(&self, marks: &[Earned]) -> bool {
        self.tests.iter().any(|(test, _)| marks[*test].is_none())
    }

    fn share(&self, marks: &[Earned], all_right: bool) -> f64 {
        let mut is_stopped = self.on_reject == OnReject::VoidGroup && self.is_rejected(marks);
        let mut each = self.tests.iter().map(|(test, weight)| {
            is_stopped |= self.on_reject == OnReject::Break && marks[*test].is_none();
            (marks[*test].filter(|_| !is_stopped).unwrap_or(0.0), *weight)
        });
        if all_right { 1.0 } else { (self.aggregation.rule().share)(&mut each) }
    }
}

pub(super) fn part_of(points: f64, share: f64) -> f64 {
    if share >= 1.0 { round_score(points) } else { short_of(points, points * share) }
}

/// Rounding must never turn "nearly" into full marks.
fn short_of(points: f64, score: f64) -> f64 {
    round_score(score.min(points - 0.01)).max(0.0)
}

/// Scores have two decimals, so that equal ones tie.
pub fn round_score(score: f64) -> f64 {
    // Adding zero turns the -0.0 of an empty sum into 0.0.
    (score * 100.0).round() / 100.0 + 0.0
}

/// A sum without the error that adding decimals leaves. Raw values keep up to nine decimals, and
/// large integers stay as they are.
pub fn without_noise(sum: f64) -> f64 {
    const EXACT: f64 = 1e15;
    let factor =
        (0..=9).rev().map(|decimals| 10f64.powi(decimals)).find(|it| sum.abs() * it < EXACT);
    factor.map_or(sum, |factor| (sum * factor).round() / factor + 0.0)
}
