use std::sync::Arc;

use super::{App, Error, ReadySet, Result};
use crate::domain::{Contest, ContestId, Problem, Time, User};

/// A problem that a viewer may see, in practice or in one contest, with its live tests.
#[derive(Clone)]
pub struct Venue {
    pub problem: Arc<Problem>,
    pub contest: Option<Arc<Contest>>,
    pub set: Arc<ReadySet>,
}

impl Venue {
    pub fn contest_id(&self) -> Option<ContestId> {
        self.contest.as_ref().map(|contest| contest.id)
    }

    /// Its address, the same among the pages and under the API's root.
    pub fn path(&self) -> String {
        match &self.contest {
            Some(contest) => format!("/contests/{}/problems/{}", contest.slug, self.problem.slug),
            None => format!("/problems/{}", self.problem.slug),
        }
    }

    /// Whether outputs for the stored inputs leave the score alone.
    pub fn only_attempts_score(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.rules.attempts)
    }

    /// The timer of an attempt here. None where there are no attempts.
    pub fn attempt_seconds(&self) -> Option<u32> {
        const DEFAULT_SECONDS: u32 = 360;
        let seconds = match self.contest {
            None => self.problem.attempt_seconds,
            Some(_) if self.only_attempts_score() => {
                self.problem.attempt_seconds.or(Some(DEFAULT_SECONDS))
            }
            Some(_) => None,
        };
        seconds.filter(|_| self.set.spec.can_make_attempts())
    }
}

impl App {
    /// A problem that may not be seen gets the same reply as one that does not exist.
    pub async fn venue(
        &self,
        viewer: Option<&User>,
        contest: Option<&str>,
        slug: &str,
    ) -> Result<Venue> {
        let (catalog, now) = (self.catalog(), Time::now());
        let contest = contest.map(|slug| self.visible_contest(viewer, slug)).transpose()?;
        if contest.as_ref().is_some_and(|it| !it.has_started(now))
            && !viewer.is_some_and(|it| it.admin)
        {
            return Err(Error::NotFound("The contest has not started.".into()));
        }
        let problem = (catalog.problem_named(slug))
            .filter(|problem| catalog.shows(problem, viewer, now))
            .filter(|_| contest.as_ref().is_none_or(|contest| contest.has_problem(slug)))
            .ok_or_else(|| Error::not_found("such problem"))?;
        Ok(Venue { set: self.live_set(problem).await?, problem: problem.clone(), contest })
    }

    pub fn visible_contest(&self, viewer: Option<&User>, slug: &str) -> Result<Arc<Contest>> {
        let found = self.catalog().contest_named(slug).filter(|it| it.admits(viewer)).cloned();
        found.ok_or_else(|| Error::not_found("such contest"))
    }

    /// Fails while a contest, other than an open one that `venue` is in, locks the problem.
    pub fn check_unlocked(&self, venue: &Venue, user: &User, now: Time) -> Result<()> {
        let is_running = |own: &Arc<Contest>| own.has_started(now) && now <= own.deadline(user.id);
        if venue.contest.as_ref().is_some_and(is_running) {
            return Ok(());
        }
        let catalog = self.catalog();
        let mut others =
            catalog.contests_with(&venue.problem).filter(|it| Some(it.id) != venue.contest_id());
        match others.find(|contest| !user.admin && contest.locks_practice(now)) {
            None => Ok(()),
            Some(contest) if contest.admits(Some(user)) => Err(Error::Forbidden(format!(
                "Practice on this problem is locked until the contest {} ({}) is over and its \
                 results are public.",
                contest.rules.title, contest.slug
            ))),
            Some(_) => Err(Error::Forbidden(
                "Practice on this problem is locked until a contest that uses it is over.".into(),
            )),
        }
    }
}
