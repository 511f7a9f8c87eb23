//! One thing at a time for each participant, so that a check and the write that it allows go together.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::{ProblemContext, Result};
use crate::domain::{ParticipantId, User};
use crate::store::Store;

/// Turns are taken in one order: users' by their ids, then a team's, then that of all changes.
pub struct Turns {
    pub(super) store: Arc<Store>,
    pub(super) each: Mutex<HashMap<ParticipantId, Arc<tokio::sync::Mutex<()>>>>,
}

#[derive(Default)]
pub struct Turn {
    _held: Vec<OwnedMutexGuard<()>>,
}

impl Turns {
    async fn lock(&self, id: ParticipantId) -> OwnedMutexGuard<()> {
        let lock = self.each.lock().entry(id).or_default().clone();
        lock.lock_owned().await
    }

    /// While it is held, none of these users sends anything to a contest with teams.
    pub(super) async fn of_users(&self, mut ids: Vec<ParticipantId>) -> Turn {
        ids.sort_unstable();
        ids.dedup();
        let mut turn = Turn::default();
        for id in ids {
            turn._held.push(self.lock(id).await);
        }
        turn
    }

    /// With the user as they are by then, since they may have changed teams while their request
    /// was under way. The team's turn is taken too where `is_limited`.
    pub(super) async fn to_work(
        &self,
        user: &User,
        context: &ProblemContext,
        is_limited: bool,
    ) -> Result<(Turn, User)> {
        let mut turn = Turn { _held: vec![self.lock(user.participant).await] };
        let Some(contest) = context.contest.as_ref().filter(|it| it.rules.has_teams()) else {
            return Ok((turn, user.clone()));
        };
        let user = self.store.user(user.id).await?;
        if let Some(team) = user.team_in(contest.id).filter(|_| is_limited) {
            turn._held.push(self.lock(team).await);
        }
        Ok((turn, user))
    }
}
