//! A contest's limits on how often one may try.

use serde::Serialize;

use super::{Basis, Results};
use crate::app::{AttemptView, Error, ProblemContext, Result};
use crate::domain::{Actor, ParticipantId, Time, User};
use crate::locale::text;
use crate::scoring::Tally;

/// One user's or team's tries on one problem of a contest.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Allowance {
    pub used: u32,
    /// Null without a limit.
    pub left: Option<u32>,
    /// Set while the user has to wait.
    pub next_at: Option<Time>,
}

impl Allowance {
    /// None in practice.
    pub(in crate::app) fn of(tally: &Tally, context: &ProblemContext, now: Time) -> Option<Self> {
        let (rules, used) = (&context.contest.as_ref()?.rules, tally.tries_spent);
        let next_at = tally.last_try_at.map(|last| last.plus_seconds(rules.wait_seconds.into()));
        let left = rules.max_tries.map(|most| most.saturating_sub(used));
        Some(Self { used, left, next_at: next_at.filter(|next| *next > now) })
    }
}

impl Results {
    /// None without a limit.
    pub(in crate::app) async fn tries_left(
        &self,
        context: &ProblemContext,
        participant: ParticipantId,
    ) -> Result<Option<u32>> {
        let tally =
            self.tally_by(Basis::Progress, context, vec![participant], Actor::Server).await?;
        Ok(Allowance::of(&tally, context, self.clock.now()).and_then(|tries| tries.left))
    }

    /// The caller holds the turn of the user and their team, so that two tries cannot both be the last.
    pub(in crate::app) async fn check_has_a_try(
        &self,
        context: &ProblemContext,
        user: &User,
    ) -> Result<()> {
        let (tally, now) = (self.tally(context, user).await?, self.clock.now());
        match Allowance::of(&tally, context, now) {
            Some(Allowance { left: Some(0), used, .. }) => {
                Err(Error::Forbidden(text!("tries-used-up", used)))
            }
            Some(Allowance { next_at: Some(next_at), .. }) => {
                let retry_seconds = now.seconds_until(next_at);
                let text = text!("tries-wait", retry_seconds);
                Err(Error::TooMany { text, retry_seconds })
            }
            _ => Ok(()),
        }
    }

    pub(in crate::app) async fn live_attempt(
        &self,
        context: &ProblemContext,
        user: &User,
    ) -> Result<Option<AttemptView>> {
        let given = self.store.attempts(
            context.participant_of(user),
            context.problem.id,
            context.contest_id(),
        );
        let (given, now) = (given.await?, self.clock.now());
        Ok(given.iter().find(|it| it.is_live(now)).map(|it| AttemptView::new(it, context, now)))
    }
}
