//! From progress to a mark: the loss for late work, a mark set by hand, and the problem's weight.

use super::scheme::round_score;
use super::{Cell, CountingRules, ResultEntry, Values, without_noise};
use crate::domain::{Terms, Time};

/// Where the work stands with all the submissions that lose no more than one amount.
#[derive(Clone, Debug, PartialEq)]
struct Stage {
    at: Time,
    /// In points.
    loss: f64,
    score: f64,
    values: Values,
}

/// What a cell's score has to take in, beside the work that was on time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Adjustments {
    on_time: Values,
    /// By rising loss.
    late: Vec<Stage>,
    by_hand: Option<(Time, f64)>,
    weight: f64,
}

/// A score, with what it was made from.
pub(super) struct Marked {
    pub score: f64,
    /// Each change of it.
    pub steps: Vec<(Time, f64)>,
    pub late_loss: f64,
}

pub fn weighted(score: f64, weight: f64) -> f64 {
    without_noise(score * weight)
}

impl Adjustments {
    /// Starts from the score and steps of the work that was on time. `price` gives the points for
    /// values, where those are relative.
    pub(super) fn apply(
        &self,
        (mut score, mut steps): (f64, Vec<(Time, f64)>),
        price: impl Fn(&Values) -> Option<f64>,
    ) -> Marked {
        let mut progress = score;
        for stage in &self.late {
            progress = price(&stage.values).unwrap_or(stage.score);
            let mark = round_score(progress - stage.loss);
            steps.extend((mark > score).then_some((stage.at, mark)));
            score = score.max(mark);
        }
        let mut late_loss = without_noise(progress - score);
        if let Some((at, by_hand)) = self.by_hand {
            steps.retain(|(earlier, _)| *earlier < at);
            steps.push((at, by_hand));
            (score, late_loss) = (by_hand, 0.0);
        }
        steps.iter_mut().for_each(|(_, step)| *step = weighted(*step, self.weight));
        Marked { score: weighted(score, self.weight), steps, late_loss }
    }
}

impl Cell {
    /// The values that can be the best of all. Late work never sets one.
    pub fn values_on_time(&self) -> &Values {
        self.adjustments.as_ref().map_or(&self.values, |it| &it.on_time)
    }

    pub(super) fn take(&mut self, Marked { score, steps, late_loss }: Marked) {
        (self.score, self.steps, self.late_loss) = (score, steps, late_loss);
    }
}

/// Turns a cell that counts all of `entries` into a mark. `count_up_to` counts those that lose no
/// more than a percentage.
pub(super) fn mark<'a>(
    cell: &mut Cell,
    entries: impl Iterator<Item = &'a ResultEntry>,
    (rules, terms): (&CountingRules, &Terms),
    count_up_to: impl Fn(f64) -> Cell,
) {
    let is_shown = |at: Time| !rules.holds_back(at, rules.contest.map(|contest| contest.id));
    let by_hand = terms.by_hand.filter(|it| is_shown(it.at)).map(|it| (it.at, it.score));
    let overdue = entries.filter(|entry| entry.overdue && is_shown(entry.at));
    let mut levels = Vec::from_iter(overdue.map(|entry| (entry.loss_under(terms), entry.at)));
    if levels.is_empty() && by_hand.is_none() && terms.weight == 1.0 {
        return;
    }
    levels.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let stage = |same_loss: &[(f64, Time)]| {
        let (percent, at) = same_loss[same_loss.len() - 1];
        let Cell { score, values, .. } = count_up_to(percent);
        Stage { at, loss: rules.scheme.total() * percent / 100.0, score, values }
    };
    let late = Vec::from_iter(levels.chunk_by(|a, b| a.0 == b.0).map(stage));
    let mut on_time = cell.values.clone();
    if !late.is_empty() {
        Cell {
            score: cell.score,
            steps: cell.steps,
            value_steps: cell.value_steps,
            values: on_time,
            ..
        } = count_up_to(ResultEntry::ON_TIME);
    }
    let adjustments = Adjustments { on_time, late, by_hand, weight: terms.weight };
    if !rules.scheme.is_relative() {
        let on_time = (cell.score, std::mem::take(&mut cell.steps));
        cell.take(adjustments.apply(on_time, |_| None));
    }
    (cell.by_hand, cell.adjustments) = (by_hand.is_some(), Some(Box::new(adjustments)));
}
