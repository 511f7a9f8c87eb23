//! The scores that people have before and after a rehearsed publication. Relative ones wait until
//! everybody's values are known.

use std::collections::{BTreeSet, HashMap};

use super::impact::TotalChange;
use super::rehearsal::{Rehearsal, Work};
use crate::app::{Basis, ProblemContext, Result, own_tally, values_in_practice};
use crate::domain::{Actor, ContestId, Party, Policy, User};
use crate::scoring::{Cell, CountingRules, Values, count};

/// A contest, or practice.
type Place = Option<ContestId>;

/// Everything that comes in twos is for before and for after.
pub(super) struct Totals<'a> {
    rehearsal: &'a Rehearsal,
    bests: HashMap<Place, [Values; 2]>,
    waiting: Vec<(String, Place, [Cell; 2])>,
    /// The values of each submission that the preview lists.
    pub listed: Vec<(Place, [Values; 2])>,
}

impl<'a> Totals<'a> {
    pub(super) fn new(rehearsal: &'a Rehearsal) -> Self {
        Self { rehearsal, bests: HashMap::new(), waiting: Vec::new(), listed: Vec::new() }
    }

    async fn contexts(&self, place: Place) -> Result<[ProblemContext; 2]> {
        let it = self.rehearsal;
        Ok([it.context(&it.before, place).await?, it.context(&it.after, place).await?])
    }

    fn policy<'u>(&self, side: usize, actor: Actor<'u>) -> Policy<'u> {
        let Rehearsal { before, after, now, .. } = self.rehearsal;
        Policy { catalog: [before, after][side].clone(), actor, now: *now }
    }

    /// Counts a party's cell in each contest, and what it adds to the best values in practice.
    pub(super) async fn add(&mut self, party: &Party, work: &Work) -> Result<()> {
        let (Rehearsal { test_sets, problem, now, .. }, id) =
            (self.rehearsal, party.participant.id);
        for contest in BTreeSet::from_iter(work[0].iter().filter_map(|entry| entry.contest)) {
            let (place, contexts) = (Some(contest), self.contexts(Some(contest)).await?);
            let [Some(before), Some(after)] = contexts.each_ref().map(|it| it.contest.as_ref())
            else {
                continue;
            };
            if !party.is_ranked_in(before) || !before.has_problem(&contexts[0].problem.slug) {
                continue;
            }
            let attempts = test_sets.store.attempts(id, *problem, place).await?;
            let cells = [(0, before), (1, after)].map(|(side, contest)| {
                let ProblemContext { problem, set, .. } = &contexts[side];
                let rules = CountingRules::for_board(
                    &set.scheme,
                    contest,
                    contest.terms(id, problem),
                    *now,
                );
                count(work[side].iter(), &attempts, &rules).cell
            });
            self.note_values(place, &contexts, cells.each_ref().map(Cell::values_on_time));
            self.compare(party.participant.name.clone(), &contexts, cells);
        }
        let contexts = self.contexts(None).await?;
        let values = [0, 1].map(|side| {
            values_in_practice(
                &self.policy(side, Actor::Server),
                &contexts[side],
                party,
                work[side].iter(),
            )
        });
        self.note_values(None, &contexts, values.each_ref());
        Ok(())
    }

    /// `work` is the user's own and their teams'.
    pub(super) async fn add_practice(&mut self, user: &User, work: &Work) -> Result<()> {
        let contexts = self.contexts(None).await?;
        let cells = [0, 1].map(|side| {
            let policy = self.policy(side, user.actor());
            own_tally(&policy, &contexts[side], work[side].iter(), &[], Basis::Progress).cell
        });
        self.compare(user.name.clone(), &contexts, cells);
        Ok(())
    }

    fn note_values(&mut self, place: Place, contexts: &[ProblemContext; 2], values: [&Values; 2]) {
        for (side, bests) in self.bests.entry(place).or_default().iter_mut().enumerate() {
            bests.improve(values[side], contexts[side].set.scheme.objective());
        }
    }

    fn compare(&mut self, name: String, contexts: &[ProblemContext; 2], cells: [Cell; 2]) {
        match contexts.iter().any(|context| context.set.scheme.is_relative()) {
            true => self.waiting.push((name, contexts[0].contest_id(), cells)),
            false => self.report(name, &contexts[0], &cells),
        }
    }

    pub(super) async fn finish(mut self) -> Result<()> {
        for (name, place, mut cells) in std::mem::take(&mut self.waiting) {
            let (contexts, bests) =
                (self.contexts(place).await?, self.bests.entry(place).or_default());
            (0..2).for_each(|side| contexts[side].set.scheme.price(&mut cells[side], &bests[side]));
            self.report(name, &contexts[0], &cells);
        }
        for (index, (place, values)) in std::mem::take(&mut self.listed).into_iter().enumerate() {
            let (contexts, bests) =
                (self.contexts(place).await?, self.bests.entry(place).or_default());
            let [old, new] = [0, 1].map(|side| {
                let scheme = &contexts[side].set.scheme;
                scheme.is_relative().then(|| scheme.score_of(&values[side], &bests[side]))
            });
            self.rehearsal.report.send_modify(|impact| {
                let change = &mut impact.changes[index];
                change.old_score = old.unwrap_or(change.old_score);
                change.new_score = new.unwrap_or(change.new_score);
            });
        }
        Ok(())
    }

    fn report(&self, user: String, context: &ProblemContext, [old, new]: &[Cell; 2]) {
        let counts_solves =
            context.contest.as_ref().is_some_and(|it| it.rules.scoring.counts_solves());
        let penalty = |cell: &Cell| if counts_solves { cell.penalty() } else { 0 };
        if (old.score, old.solved, penalty(old)) == (new.score, new.solved, penalty(new)) {
            return;
        }
        let change = TotalChange {
            user,
            contest: context.contest_slug().map(Into::into),
            before: old.score,
            after: new.score,
            solved_before: old.solved,
            solved_after: new.solved,
            penalty_before: penalty(old),
            penalty_after: penalty(new),
        };
        self.rehearsal.report.send_modify(|impact| impact.totals.push(change));
    }
}
