//! Progress, tries, scoreboards and gradebooks. Each is `scoring::count` of the submissions in a
//! `ledger`, under the rules that hold for its viewer. Nothing that is counted is stored.

mod bests;
pub(super) mod csv;
mod ledger;
mod live_board;
mod progress;
mod scoreboard;
mod tries;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

pub use bests::values_in_practice;
pub use progress::Progress;
pub use scoreboard::{Scoreboard, Scoreboards};
pub use tries::Allowance;

use self::bests::PracticeBests;
use self::ledger::Ledger;
use crate::app::{Cache, Change, LiveCatalog, ProblemContext, Result};
use crate::domain::{
    Actor, Attempt, Clock, ContestId, ParticipantId, Policy, ProblemId, Terms, User,
};
use crate::judging::ReadySets;
use crate::scoring::{CountingRules, ResultEntry, Tally, count};
use crate::store::{ResultScope, Store};

/// When the ledgers of participants weigh more than this, they are all read afresh.
const MOST_BYTES: usize = 32 << 20;

/// What is counted.
#[derive(Clone, Copy)]
pub enum Basis {
    /// The best output for each test.
    Progress,
    /// This participant's mark, as the contest's rules give it before the problem's weight.
    Mark(ParticipantId),
}

/// One participant's own results.
pub struct Results {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) sets: Arc<ReadySets>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) scoreboards: Arc<Scoreboards>,
    pub(super) ledgers: Mutex<Ledgers>,
    pub(super) practice_bests: PracticeBests,
}

/// The ledgers of those whose work counts for somebody, up to date and held until it is dropped.
struct Work(Vec<(ParticipantId, tokio::sync::OwnedMutexGuard<Ledger>)>);

impl Work {
    fn on(&self, problem: ProblemId) -> Vec<&ResultEntry> {
        Ledger::merged(self.0.iter().map(|(id, ledger)| (*id, &**ledger)), problem)
    }
}

#[derive(Default)]
pub(super) struct Ledgers {
    each: HashMap<ParticipantId, Arc<tokio::sync::Mutex<Ledger>>>,
    bytes: usize,
}

impl Cache for Results {
    fn forget(&self, changes: &[Change]) {
        self.practice_bests.forget(changes);
        for change in changes {
            match change {
                Change::Submission(id, _) => drop(self.ledgers.lock().each.remove(id)),
                Change::Contest(_) | Change::Deletion(_) => self.clear(),
                Change::Account(_) | Change::Team(..) | Change::Problem(_) | Change::Retry => {}
                Change::Credentials(_) | Change::SignOut(_) | Change::Start(..) => {}
            }
        }
    }

    fn clear(&self) {
        *self.ledgers.lock() = Ledgers::default();
        self.practice_bests.clear();
    }
}

impl Results {
    async fn work_of(&self, mut participants: Vec<ParticipantId>) -> Result<Work> {
        // Members of one team take its ledger in the same order.
        participants.sort_unstable();
        let mut ledgers = Vec::with_capacity(participants.len());
        for id in participants {
            ledgers.push((id, self.ledger_of(id).await?));
        }
        Ok(Work(ledgers))
    }

    /// Up to date, and held until the guard is dropped.
    async fn ledger_of(&self, id: ParticipantId) -> Result<tokio::sync::OwnedMutexGuard<Ledger>> {
        let new = || Arc::new(Ledger::new(ResultScope::Participant(id)).into());
        let shared = self.ledgers.lock().each.entry(id).or_insert_with(new).clone();
        let mut ledger = shared.lock_owned().await;
        let before = ledger.bytes();
        ledger.catch_up(&self.store, &self.sets).await?;
        let mut ledgers = self.ledgers.lock();
        ledgers.bytes += ledger.bytes().saturating_sub(before);
        if ledgers.bytes > MOST_BYTES {
            *ledgers = Ledgers::default();
        }
        Ok(ledger)
    }

    /// What a user has done on a problem by their best outputs, as far as they may see it.
    pub(super) async fn tally(&self, context: &ProblemContext, user: &User) -> Result<Tally> {
        self.tally_by(Basis::Progress, context, user.counted_in(context.contest_id()), user.actor())
            .await
    }

    /// In a contest, there is one of `participants`.
    pub(super) async fn tally_by(
        &self,
        basis: Basis,
        context: &ProblemContext,
        participants: Vec<ParticipantId>,
        viewer: Actor<'_>,
    ) -> Result<Tally> {
        let problem = context.problem.id;
        // Only a contest counts the attempts that were never answered.
        let attempts = match context.contest_id().zip(participants.first()) {
            Some((contest, id)) => self.store.attempts(*id, problem, Some(contest)).await?,
            None => Vec::new(),
        };
        let (work, policy) = (self.work_of(participants).await?, self.catalog.policy(viewer));
        Ok(own_tally(&policy, context, work.on(problem).into_iter(), &attempts, basis))
    }
}

/// Counts a participant's work as they see it themselves, under their own `policy`.
pub fn own_tally<'a>(
    policy: &Policy,
    ProblemContext { problem, contest, set }: &ProblemContext,
    entries: impl Iterator<Item = &'a ResultEntry> + Clone,
    attempts: &[Attempt],
    basis: Basis,
) -> Tally {
    let mut contests: Vec<ContestId> = entries.clone().filter_map(|it| it.contest).collect();
    contests.extend(contest.as_ref().map(|own| own.id));
    contests.sort_unstable();
    contests.dedup();
    let those = |hold: &dyn Fn(ContestId) -> bool| {
        contests.iter().copied().filter(|it| hold(*it)).collect()
    };
    let set_in = |id| problem.set_in(policy.catalog.contest(id).map(Arc::as_ref));
    let usual = match (basis, contest.as_deref()) {
        (Basis::Mark(participant), Some(contest)) => {
            let terms = Terms { weight: 1.0, ..contest.terms(participant, problem) };
            CountingRules::for_board(&set.scheme, contest, terms, policy.now)
        }
        (_, contest) => CountingRules::for_progress(&set.scheme, contest, policy.now),
    };
    let rules = CountingRules {
        withheld: those(&|id| policy.withholds(id, problem.id, false)),
        on_other_tests: those(&|id| contest.is_none() && set_in(id) != Some(set.id)),
        ..usual
    };
    count(entries, attempts, &rules)
}
