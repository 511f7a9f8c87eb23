//! A contest's limits on who may try, and how often.

use serde::Serialize;

use super::{App, Error, Result, Venue};
use crate::domain::{Submission, Time, User};

/// One user's tries on one problem of a contest.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Allowance {
    pub used: u32,
    /// Null without a limit.
    pub left: Option<u32>,
    /// Set while the user has to wait.
    pub next_at: Option<Time>,
}

impl App {
    pub(super) fn check_may_take_part(&self, venue: &Venue, user: &User, now: Time) -> Result<()> {
        match &venue.contest {
            None => self.check_unlocked(venue, user, now),
            Some(contest) if contest.ruling(user.id).disqualified => {
                Err(Error::Forbidden("You have been disqualified from this contest.".into()))
            }
            // What comes late is always kept. Its result is withheld for as long as need be.
            Some(_) => Ok(()),
        }
    }

    /// None in practice.
    pub(super) async fn allowance(&self, venue: &Venue, user: &User) -> Result<Option<Allowance>> {
        let Some(contest) = &venue.contest else { return Ok(None) };
        let attempts = self.store.attempts(user.id, venue.problem.id, Some(contest.id)).await?;
        let mut times: Vec<Time> =
            attempts.iter().filter(|it| !it.refunded).map(|it| it.given_at).collect();
        if !venue.only_attempts_score() {
            // A try that was spent on an input that has since been replaced is given back.
            let stands = |submission: &&Submission| {
                let mut secret = submission.outputs.iter().filter(|output| !output.sample);
                submission.attempt_id.is_none()
                    && submission.is_try()
                    && secret.all(|it| !venue.set.tests_with(it.input).is_empty())
            };
            let sent =
                self.store.counted_submissions(user.id, venue.problem.id, contest.id).await?;
            times.extend(sent.iter().filter(stands).map(|submission| submission.submitted_at));
        }
        let used = times.len() as u32;
        let next_at =
            times.iter().max().map(|last| last.plus_seconds(contest.rules.wait_seconds.into()));
        Ok(Some(Allowance {
            used,
            left: contest.rules.max_tries.map(|most| most.saturating_sub(used)),
            next_at: next_at.filter(|next| *next > Time::now()),
        }))
    }

    /// The caller holds the user's turn, so that two tries cannot both be the last.
    pub(super) async fn check_has_a_try(&self, venue: &Venue, user: &User) -> Result<()> {
        match self.allowance(venue, user).await? {
            Some(Allowance { left: Some(0), used, .. }) => Err(Error::Forbidden(format!(
                "You have used all your tries on this problem ({used})."
            ))),
            Some(Allowance { next_at: Some(next_at), .. }) => {
                let retry_seconds = Time::now().seconds_until(next_at);
                let text =
                    format!("This contest has a wait between tries: {retry_seconds} s to go.");
                Err(Error::TooMany { text, retry_seconds })
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn limits_tries(venue: &Venue, user: &User) -> bool {
    let rules = venue.contest.as_ref().map(|contest| &contest.rules);
    !user.admin && rules.is_some_and(|rules| rules.max_tries.is_some() || rules.wait_seconds > 0)
}
