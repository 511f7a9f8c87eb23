use std::sync::Arc;

use super::{Error, Result};
use crate::domain::{
    Contest, ContestId, Counting, Lateness, ParticipantId, Policy, Problem, Time, User,
};
use crate::judging::ReadySet;
use crate::locale::text;

/// A problem that a viewer may see, in practice or in one contest, with the tests that judge it there.
#[derive(Clone)]
pub struct ProblemContext {
    pub problem: Arc<Problem>,
    pub contest: Option<Arc<Contest>>,
    pub set: Arc<ReadySet>,
}

impl ProblemContext {
    pub fn contest_id(&self) -> Option<ContestId> {
        self.contest.as_ref().map(|contest| contest.id)
    }

    /// Whose results a user's work here adds to.
    pub fn participant_of(&self, user: &User) -> ParticipantId {
        user.participant_in(self.contest_id())
    }

    /// Of work that arrives `at` a time, perhaps for an attempt that `expires_at` another.
    pub fn lateness(&self, who: ParticipantId, at: Time, expires_at: Option<Time>) -> Lateness {
        match &self.contest {
            _ if expires_at.is_some_and(|end| at > end) => Lateness::TooLate,
            Some(contest) => contest.lateness(who, at),
            None => Lateness::OnTime,
        }
    }

    pub fn has_teams(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.rules.has_teams())
    }

    /// Its address, the same among the pages and under the API's root.
    pub fn path(&self) -> String {
        Self::path_of(self.contest_slug(), &self.problem.slug)
    }

    pub fn path_of(contest: Option<&str>, problem: &str) -> String {
        match contest {
            Some(contest) => format!("/contests/{contest}/problems/{problem}"),
            None => format!("/problems/{problem}"),
        }
    }

    pub(super) fn contest_slug(&self) -> Option<&str> {
        self.contest.as_ref().map(|contest| &*contest.slug)
    }

    /// Which of a user's outputs for a test gives them their marks.
    pub fn counting(&self) -> Counting {
        self.contest.as_ref().map_or(Counting::Best, |contest| contest.rules.counting_in_force())
    }

    /// The zone in which its times are shown. None for the reader's own.
    pub fn zone(&self) -> Option<String> {
        self.contest.as_ref().map(|contest| contest.rules.time_zone.clone())
    }

    /// Whether outputs for the stored inputs leave the score alone.
    pub fn only_attempts_score(&self) -> bool {
        self.set.spec.has_only_attempts()
            || self.contest.as_ref().is_some_and(|contest| contest.rules.only_attempts_score())
    }

    /// The timer of an attempt here. None where there are no attempts.
    pub fn attempt_seconds(&self) -> Option<u32> {
        let seconds = self.problem.attempt_seconds_in(self.contest.as_deref());
        seconds.filter(|_| self.set.spec.can_make_attempts())
    }

    pub(super) fn check_unlocked(&self, policy: &Policy) -> Result<()> {
        match policy.lock(&self.problem, self.contest.as_deref()) {
            None => Ok(()),
            Some(_) if self.contest.is_some() => {
                Err(Error::Forbidden(text!("locked-by-other-contest")))
            }
            Some(contest) if policy.actor.sees_contest(contest) => Err(Error::Forbidden(text!(
                "locked-by-contest",
                title = contest.rules.title,
                slug = contest.slug
            ))),
            Some(_) => Err(Error::Forbidden(text!("locked-by-a-contest"))),
        }
    }

    pub(super) fn check_may_take_part(&self, policy: &Policy) -> Result<()> {
        match &self.contest {
            _ if self.problem.live_set_id.is_none() => Err(Error::Conflict(
                format!(
                    "This is how users would see version {}. Nothing can be submitted until it is \
                 published; hide the problem first to keep it from them.",
                    self.set.version
                )
                .into(),
            )),
            None => self.check_unlocked(policy),
            Some(contest) if policy.actor.is_disqualified_from(contest) => {
                Err(Error::Forbidden(text!("you-are-disqualified")))
            }
            // Working alone would give them a fresh set of tries.
            Some(contest) if policy.actor.is_removed_from_team(contest) => {
                Err(Error::Forbidden(text!("team-removed-cannot-submit")))
            }
            Some(contest)
                if contest.borrows(&self.problem) && contest.locks_practice(policy.now) =>
            {
                self.check_unlocked(policy)
            }
            // What comes late is always kept. Its result is withheld for as long as need be.
            Some(_) => Ok(()),
        }
    }

    pub(super) fn limits_tries_of(&self, user: &User) -> bool {
        let has_limits = |it: &Contest| it.rules.max_tries.is_some() || it.rules.wait_seconds > 0;
        self.contest.as_deref().is_some_and(|it| has_limits(it) && !user.actor().is_staff_of(it))
    }
}
