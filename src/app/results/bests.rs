//! The best values that a viewer's relative points are held against. A best value is itself a
//! result, so none comes from anything that the viewer may not see yet.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;

use super::ledger::Ledger;
use super::{Basis, Results, own_tally};
use crate::app::{Cache, Change, ProblemContext, Result};
use crate::domain::{Actor, ContestId, ParticipantId, Party, Policy, ProblemId, TestSetId};
use crate::scoring::{ResultEntry, Values};
use crate::store::ResultScope;

#[derive(Default)]
pub(in crate::app) struct PracticeBests(Mutex<HashMap<ProblemId, Slot>>);

type Slot = Arc<tokio::sync::Mutex<Option<Everyones>>>;

/// Everyone's values on one problem.
struct Everyones {
    ledger: Ledger,
    /// Those that any entry was sent to.
    contests: BTreeSet<ContestId>,
    /// The set, and the contests that were settled, when `values` were counted.
    basis: Option<(TestSetId, Vec<ContestId>)>,
    values: HashMap<ParticipantId, Values>,
    bests: Values,
}

impl Cache for PracticeBests {
    fn forget(&self, changes: &[Change]) {
        for change in changes {
            match change {
                Change::Problem(id) => drop(self.0.lock().remove(id)),
                Change::Account(_)
                | Change::Contest(_)
                | Change::Submission(..)
                | Change::Deletion(_) => self.clear(),
                Change::Team(..) | Change::Retry => {}
                Change::Credentials(_) | Change::SignOut(_) | Change::Start(..) => {}
            }
        }
    }

    fn clear(&self) {
        self.0.lock().clear();
    }
}

/// Those of a party's values that can be the best in practice. A contest's can once it is settled.
pub fn values_in_practice<'a>(
    policy: &Policy,
    context: &ProblemContext,
    party: &Party,
    entries: impl Iterator<Item = &'a ResultEntry> + Clone,
) -> Values {
    let counts = |id| {
        policy
            .catalog
            .contest(id)
            .is_some_and(|it| it.is_settled(policy.now) && party.is_ranked_in(it))
    };
    let entries =
        entries.filter(|it| party.competes() && !it.overdue && it.contest.is_none_or(counts));
    own_tally(policy, context, entries, &[], Basis::Progress).cell.values
}

impl Results {
    /// By the tests of the context's set. None while relative points are kept from the viewer.
    pub(in crate::app) async fn bests(
        &self,
        context: &ProblemContext,
        viewer: Actor<'_>,
    ) -> Result<Option<Values>> {
        let (scheme, policy) = (&context.set.scheme, self.catalog.policy(viewer));
        let Some(contest) = context.contest.as_ref().filter(|_| scheme.is_relative()) else {
            return match scheme.is_relative() {
                true => self.bests_in_practice(context).await.map(Some),
                false => Ok(Some(Values::default())),
            };
        };
        if !policy.sees_relative_points(contest) {
            return Ok(None);
        }
        let column = self.scoreboards.column(viewer, contest, context.problem.id).await?;
        let mut bests = column.map(|it| it.bests.moved(&it.scheme, scheme)).unwrap_or_default();
        if let Some(user) = viewer.user()
            && policy.cutoff(contest).is_some()
            && viewer.is_ranked_in(contest)
        {
            let id = user.participant_in(Some(contest.id));
            let own = self.tally_by(Basis::Mark(id), context, vec![id], viewer).await?;
            bests.improve(own.cell.values_on_time(), scheme.objective());
        }
        Ok(Some(bests))
    }

    async fn bests_in_practice(&self, asked: &ProblemContext) -> Result<Values> {
        let problem = asked.problem.id;
        let slot = self.practice_bests.0.lock().entry(problem).or_default().clone();
        let mut slot = slot.lock().await;
        // The catalog is read after the slot is taken, so a change that it lacks drops the slot.
        let policy = self.catalog.policy(Actor::Server);
        if policy.catalog.set_for(problem, None).is_none() {
            return Ok(Values::default());
        }
        let context = self.catalog.context_in(&policy.catalog, problem, None).await?;
        // They are out of their slot while they change, so a dropped request leaves no half.
        let mut all = slot.take().unwrap_or_else(|| Everyones {
            ledger: Ledger::new(ResultScope::Problem(problem)),
            contests: BTreeSet::new(),
            basis: None,
            values: HashMap::new(),
            bests: Values::default(),
        });
        self.recount(&mut all, &policy, &context).await?;
        Ok(slot.insert(all).bests.moved(&context.set.scheme, &asked.set.scheme))
    }

    async fn recount(
        &self,
        all: &mut Everyones,
        policy: &Policy<'_>,
        context: &ProblemContext,
    ) -> Result<()> {
        let mut changed = all.ledger.catch_up(&self.store, &self.sets).await?;
        for (participant, problem) in &changed {
            all.contests
                .extend(all.ledger.entries(*participant, *problem).filter_map(|it| it.contest));
        }
        let is_settled = |id: &ContestId| {
            policy.catalog.contest(*id).is_some_and(|it| it.is_settled(policy.now))
        };
        let basis =
            Some((context.set.id, all.contests.iter().copied().filter(is_settled).collect()));
        if all.basis != basis {
            (all.values, all.bests) = Default::default();
            (all.basis, changed) = (basis, HashSet::from_iter(all.ledger.work()));
        }
        let (objective, mut has_fallen) = (context.set.scheme.objective(), false);
        let changed = Vec::from_iter(changed.into_iter().map(|(participant, _)| participant));
        for some in changed.chunks(1000) {
            for party in self.store.parties(some).await? {
                let id = party.participant.id;
                let values = values_in_practice(
                    policy,
                    context,
                    &party,
                    all.ledger.entries(id, context.problem.id),
                );
                has_fallen |=
                    all.values.get(&id).is_some_and(|old| !values.matches(old, objective));
                all.bests.improve(&values, objective);
                all.values.insert(id, values);
            }
        }
        if has_fallen {
            all.bests = Values::best_of(all.values.values(), objective);
        }
        Ok(())
    }
}
