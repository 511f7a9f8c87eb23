//! From the values of outputs to their points. Values are stored, and points are derived whenever
//! they are asked for, so a new best value moves everybody's without a rejudge.

use super::entry::Mark;
use super::scheme::Earned;
use super::{Cell, ScoreScheme, without_noise};
use crate::domain::{Objective, Scale, TestResult, Verdict};

/// A value for each test, by position. It ends anywhere after the last test that has one.
#[derive(Clone, Debug, Default)]
pub struct Values(Vec<Option<f64>>);

impl Values {
    pub fn get(&self, test: usize) -> Option<f64> {
        self.0.get(test).copied().flatten()
    }

    pub fn set(&mut self, test: usize, value: Option<f64>) {
        self.0.resize(self.0.len().max(test + 1), None);
        self.0[test] = value;
    }

    pub fn is_empty(&self) -> bool {
        self.each().next().is_none()
    }

    fn each(&self) -> impl Iterator<Item = (usize, f64)> {
        self.0.iter().enumerate().filter_map(|(test, value)| Some((test, (*value)?)))
    }

    fn is_bettered_by(&self, (test, value): (usize, f64), objective: Objective) -> bool {
        self.get(test).is_none_or(|own| objective.prefers(value, own))
    }

    /// Takes each of `other`'s that is better.
    pub fn improve(&mut self, other: &Self, objective: Objective) {
        for (test, value) in other.each() {
            if self.is_bettered_by((test, value), objective) {
                self.set(test, Some(value));
            }
        }
    }

    /// Whether each is as good as `other`'s.
    pub fn matches(&self, other: &Self, objective: Objective) -> bool {
        !other.each().any(|it| self.is_bettered_by(it, objective))
    }

    /// As they fall on the tests of another set.
    pub fn moved(&self, from: &ScoreScheme, to: &ScoreScheme) -> Self {
        if std::ptr::eq(from, to) {
            return self.clone();
        }
        let moved = to.tests.fill(&from.tests, self.each()).into_iter();
        moved.fold(Self::default(), |mut values, (test, value)| {
            values.set(test, Some(value));
            values
        })
    }

    pub fn best_of<'a>(all: impl IntoIterator<Item = &'a Self>, objective: Objective) -> Self {
        let mut best = Self::default();
        all.into_iter().for_each(|values| best.improve(values, objective));
        best
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.each().eq(other.each())
    }
}

impl FromIterator<Option<f64>> for Values {
    fn from_iter<I: IntoIterator<Item = Option<f64>>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl ScoreScheme {
    pub fn scale(&self) -> Option<Scale> {
        self.goal.map(|goal| goal.scale)
    }

    pub fn objective(&self) -> Objective {
        self.goal.map(|goal| goal.objective).unwrap_or_default()
    }

    /// Whether points depend on other people's values.
    pub fn is_relative(&self) -> bool {
        self.scale() == Some(Scale::Relative)
    }

    pub fn is_unbounded(&self) -> bool {
        self.scale() == Some(Scale::Raw)
    }

    /// From 0 to 1. Only a relative scheme looks at `bests`, and takes a value that beats them as
    /// the best.
    pub fn marks_for(&self, test: usize, value: f64, bests: &Values) -> f64 {
        let standard = match self.scale() {
            Some(Scale::Relative) => bests.get(test),
            Some(Scale::Target) => self.targets.get(test),
            _ => None,
        };
        standard.map_or(1.0, |standard| self.objective().marks(value, standard))
    }

    /// What one value adds to a score, where its group only adds up.
    pub fn points_for(&self, test: usize, value: f64, bests: &Values) -> f64 {
        match self.is_unbounded() {
            true if self.tests.is_secret(test) => value,
            _ => super::scheme::part_of(self.worth(test), self.marks_for(test, value, bests)),
        }
    }

    pub fn score_of(&self, values: &Values, bests: &Values) -> f64 {
        if self.is_unbounded() {
            let secret = values.each().filter(|(test, _)| self.tests.is_secret(*test));
            return without_noise(secret.map(|(_, value)| value).sum());
        }
        self.score(&self.marks_of_values(values, bests))
    }

    pub(super) fn marks_of_values(&self, values: &Values, bests: &Values) -> Vec<Earned> {
        let marks = |test| Some(self.marks_for(test, values.get(test)?, bests));
        (0..self.tests.len()).map(marks).collect()
    }

    /// A result as it stands on this scale, which need not be the one that it was judged under.
    pub(super) fn rescale(&self, mark: Mark) -> Mark {
        let (verdict, marks, value) = match (self.scale(), mark.value) {
            (_, None) if matches!(mark.verdict, Verdict::WrongAnswer | Verdict::JudgeError) => {
                return mark;
            }
            (None, None) => return mark,
            // It awaits a rejudge, since a value cannot be had from marks, nor marks from a value.
            (None, Some(_)) | (Some(_), None) => (Verdict::JudgeError, 0.0, None),
            (Some(Scale::Relative | Scale::Target), Some(..0.0)) => {
                (Verdict::JudgeError, 0.0, None)
            }
            (Some(_), Some(value)) => match self.marks_for(mark.test, value, &Values::default()) {
                1.0.. => (Verdict::Accepted, 1.0, mark.value),
                marks => (Verdict::Partial, marks, mark.value),
            },
        };
        Mark { verdict, marks, value, ..mark }
    }

    /// Gives a result that has a value the verdict and marks that follow from it.
    pub fn with_verdict(&self, result: TestResult) -> TestResult {
        match (result.value, self.rescale(Mark::from(&result))) {
            (Some(value), Mark { verdict: Verdict::JudgeError, .. }) => TestResult::judge_error(
                result.test,
                format!("The value is {value}, which this problem's scale does not take."),
            ),
            (_, Mark { verdict, marks, .. }) => TestResult { verdict, marks, ..result },
        }
    }

    /// Gives a cell its relative points. Those of the past are held against the present `bests` too.
    pub fn price(&self, cell: &mut Cell, bests: &Values) {
        if !self.is_relative() {
            return;
        }
        let mut values = Values::default();
        (cell.score, cell.steps) = (0.0, Vec::new());
        for changes in cell.value_steps.chunk_by(|a, b| a.0 == b.0) {
            changes.iter().for_each(|(_, test, value)| values.set(*test, *value));
            let score = self.score_of(&values, bests);
            cell.steps.extend((score != cell.score).then_some((changes[0].0, score)));
            cell.score = score;
        }
        if let Some(adjustments) = &cell.adjustments {
            let on_time = (cell.score, std::mem::take(&mut cell.steps));
            cell.take(adjustments.apply(on_time, |values| Some(self.score_of(values, bests))));
        }
    }

    /// The score that [`Self::price`] would give a cell of a relative problem.
    pub(super) fn price_of(&self, cell: &Cell, bests: &Values) -> f64 {
        let (price, on_time) = (
            |it: &Values| Some(self.score_of(it, bests)),
            self.score_of(cell.values_on_time(), bests),
        );
        cell.adjustments.as_ref().map_or(on_time, |it| it.apply((on_time, Vec::new()), price).score)
    }
}

/// The values of one judging.
pub fn values_of(results: &[TestResult]) -> Values {
    let mut values = Values::default();
    results.iter().filter(|it| it.value.is_some()).for_each(|it| values.set(it.test, it.value));
    values
}
