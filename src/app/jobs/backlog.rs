//! Whose submission is judged next. Problems take turns, and so do the participants on each, with one
//! submission under way at a time. No step takes longer for a longer queue.
//!
//! The queue table stays the truth. This is only an order, which is filled from it after a restart.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::domain::{ParticipantId, ProblemId, SubmissionId};
use crate::store::DueSubmission;

/// Enough to share commits.
const MOST_UNDER_WAY: usize = 128;
/// Up to here, a problem with nothing under way does not wait for the others.
const MOST_WITH_NEWCOMERS: usize = 1024;

#[derive(Default)]
pub struct Backlog {
    problems: HashMap<ProblemId, Lines>,
    /// The problems that have a participant who is next, in the order of their turns.
    turns: VecDeque<ProblemId>,
    /// Those of them with nothing under way.
    newcomers: VecDeque<ProblemId>,
    /// All that wait or are under way.
    known: HashSet<SubmissionId>,
    under_way: usize,
}

/// Of one problem.
#[derive(Default)]
struct Lines {
    /// What waits, for each participant who has anything waiting or under way.
    waiting: HashMap<ParticipantId, VecDeque<SubmissionId>>,
    /// The participants with nothing under way, in the order of their turns.
    next: VecDeque<ParticipantId>,
}

impl Lines {
    fn is_idle(&self) -> bool {
        self.next.len() == self.waiting.len()
    }
}

impl Backlog {
    /// One that is known already keeps its place.
    pub fn add(&mut self, due: DueSubmission) {
        if !self.known.insert(due.id) {
            return;
        }
        let lines = self.problems.entry(due.problem_id).or_default();
        let is_new = !lines.waiting.contains_key(&due.participant_id);
        lines.waiting.entry(due.participant_id).or_default().push_back(due.id);
        if is_new {
            self.line_up(due);
        }
    }

    /// Starts one that has just come, if it would pass nobody by that.
    pub fn start_at_once(&mut self, due: DueSubmission) -> bool {
        let has_room = self.turns.is_empty() && self.under_way < MOST_UNDER_WAY;
        let may_start = match self.problems.get(&due.problem_id) {
            None => self.newcomers.is_empty() && self.under_way < MOST_WITH_NEWCOMERS,
            Some(lines) => {
                has_room
                    && lines.next.is_empty()
                    && !lines.waiting.contains_key(&due.participant_id)
            }
        };
        if !may_start || !self.known.insert(due.id) {
            return false;
        }
        let lines = self.problems.entry(due.problem_id).or_default();
        lines.waiting.insert(due.participant_id, VecDeque::new());
        self.under_way += 1;
        true
    }

    pub fn start_next(&mut self) -> Option<DueSubmission> {
        let problem_id = (self.newcomers.pop_front_if(|_| self.under_way < MOST_WITH_NEWCOMERS))
            .or_else(|| self.turns.pop_front_if(|_| self.under_way < MOST_UNDER_WAY))?;
        let lines = self.problems.get_mut(&problem_id)?;
        let participant_id = lines.next.pop_front()?;
        let id = lines.waiting.get_mut(&participant_id)?.pop_front()?;
        self.turns.extend((!lines.next.is_empty()).then_some(problem_id));
        self.under_way += 1;
        Some(DueSubmission { id, problem_id, participant_id })
    }

    /// For one that was started, however it went.
    pub fn finish(&mut self, due: DueSubmission) {
        self.known.remove(&due.id);
        self.under_way -= 1;
        let Some(lines) = self.problems.get_mut(&due.problem_id) else { return };
        let was_in_turn = !lines.next.is_empty();
        if lines.waiting.get(&due.participant_id).is_some_and(|line| !line.is_empty()) {
            self.line_up(due);
        } else {
            lines.waiting.remove(&due.participant_id);
        }
        match self.problems.get(&due.problem_id) {
            Some(lines) if lines.waiting.is_empty() => drop(self.problems.remove(&due.problem_id)),
            Some(lines) if was_in_turn && lines.is_idle() => {
                self.turns.retain(|other| *other != due.problem_id);
                self.newcomers.push_back(due.problem_id);
            }
            _ => {}
        }
        if self.known.is_empty() && self.known.capacity() > MOST_WITH_NEWCOMERS {
            *self = Self::default();
        }
    }

    pub fn has_waiting(&self) -> bool {
        self.known.len() > self.under_way
    }

    /// Puts a participant, who has nothing under way on the problem, at the end of its line.
    fn line_up(&mut self, due: DueSubmission) {
        let Some(lines) = self.problems.get_mut(&due.problem_id) else { return };
        lines.next.push_back(due.participant_id);
        match (lines.next.len(), lines.is_idle()) {
            (1, true) => self.newcomers.push_back(due.problem_id),
            (1, false) => self.turns.push_back(due.problem_id),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn due(problem: i64, participant: i64) -> DueSubmission {
        let (problem_id, participant_id) = (ProblemId(problem), ParticipantId(participant));
        DueSubmission { id: SubmissionId::fresh(), problem_id, participant_id }
    }

    #[test]
    fn one_participants_backlog_delays_nobody_else() {
        let (mut backlog, own) = (Backlog::default(), [due(1, 1), due(1, 1), due(1, 1)]);
        let (neighbour, elsewhere) = (due(1, 2), due(2, 1));
        own.into_iter().chain([neighbour, elsewhere, own[0]]).for_each(|it| backlog.add(it));
        let started = Vec::from_iter(std::iter::from_fn(|| backlog.start_next()).map(|it| it.id));
        assert_eq!(started, [own[0].id, elsewhere.id, neighbour.id]);
        backlog.finish(own[0]);
        assert_eq!(backlog.start_next().map(|it| it.id), Some(own[1].id));
        assert!(backlog.start_next().is_none());
    }

    #[test]
    fn a_problem_that_fills_every_place_shuts_out_no_other() {
        let mut backlog = Backlog::default();
        (0..1000).for_each(|participant| backlog.add(due(1, participant)));
        assert_eq!(std::iter::from_fn(|| backlog.start_next()).count(), MOST_UNDER_WAY);
        assert!(!backlog.start_at_once(due(1, 1000)));
        let (first, second) = (due(2, 1), due(2, 2));
        assert!(backlog.start_at_once(first) && !backlog.start_at_once(second));
        backlog.add(second);
        backlog.finish(first);
        assert_eq!(backlog.start_next().map(|it| it.id), Some(second.id));
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn everything_starts_once_and_in_its_owners_order(
            steps in prop::collection::vec((0..8u8, 0..3i64, 0..90i64), 0..1500),
        ) {
            let (mut backlog, mut running) = (Backlog::default(), Vec::<DueSubmission>::new());
            let mut model = HashMap::<_, VecDeque<_>>::new();
            let line = |it: &DueSubmission| (it.problem_id, it.participant_id);
            let mut steps = steps.into_iter();
            loop {
                let step = steps.next();
                let started = match step {
                    Some((act @ 0..4, problem, participant)) => {
                        let new = due(problem, participant);
                        model.entry(line(&new)).or_default().push_back(new.id);
                        let has_started = act < 2 && backlog.start_at_once(new);
                        backlog.add(new);
                        has_started.then_some(new)
                    }
                    Some((4, _, pick)) if !running.is_empty() => {
                        backlog.finish(running.swap_remove(pick as usize % running.len()));
                        None
                    }
                    _ => backlog.start_next(),
                };
                if let Some(started) = started {
                    prop_assert!(running.iter().all(|it| line(it) != line(&started)));
                    prop_assert_eq!(model.get_mut(&line(&started)).unwrap().pop_front(), Some(started.id));
                    running.push(started);
                } else if step.is_none() {
                    let Some(done) = running.pop() else { break };
                    backlog.finish(done);
                }
            }
            prop_assert!(model.values().all(VecDeque::is_empty));
            prop_assert!(backlog.problems.is_empty() && !backlog.has_waiting());
        }
    }
}
