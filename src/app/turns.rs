//! One thing at a time for each participant, so that a check and the write that it allows go together.

use std::sync::Arc;

use super::{ProblemContext, Result};
use crate::domain::{ParticipantId, User};
use crate::store::{Lease, Lock, Store};

/// Turns are taken in one order: users' by their ids, then a team's, then that of all changes.
pub struct Turns {
    pub(super) store: Arc<Store>,
}

#[derive(Default)]
pub struct Turn(Vec<Lock>);

impl Turn {
    /// For the write to rest on.
    pub(super) fn leases(&self) -> Vec<Lease> {
        self.0.iter().filter_map(|lock| lock.lease.clone()).collect()
    }
}

impl Turns {
    async fn lock(&self, id: ParticipantId) -> Result<Lock> {
        Ok(self.store.lock(&format!("turn/{}", id.0)).await?)
    }

    /// While it is held, none of these users sends anything to a contest with teams.
    pub(super) async fn of_users(&self, mut ids: Vec<ParticipantId>) -> Result<Turn> {
        ids.sort_unstable();
        ids.dedup();
        let mut turn = Turn::default();
        for id in ids {
            turn.0.push(self.lock(id).await?);
        }
        Ok(turn)
    }

    /// With the user as they are by then, since they may have changed teams while their request
    /// was under way. The team's turn is taken too where `is_limited`.
    pub(super) async fn to_work(
        &self,
        user: &User,
        context: &ProblemContext,
        is_limited: bool,
    ) -> Result<(Turn, User)> {
        let mut turn = Turn(vec![self.lock(user.participant).await?]);
        let Some(contest) = context.contest.as_ref().filter(|it| it.rules.has_teams()) else {
            return Ok((turn, user.clone()));
        };
        let user = self.store.user(user.id).await?;
        if let Some(team) = user.team_in(contest.id).filter(|_| is_limited) {
            turn.0.push(self.lock(team).await?);
        }
        Ok((turn, user))
    }
}
