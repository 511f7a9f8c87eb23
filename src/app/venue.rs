use std::sync::Arc;

use super::{App, Error, ReadySet, Result};
use crate::domain::{Contest, ContestId, DEFAULT_ATTEMPT_SECONDS, Problem, Time, User};

/// A problem that a viewer may see, in practice or in one contest, with the tests that judge it there.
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

    /// Whether outputs for the stored inputs leave the score alone.
    pub fn only_attempts_score(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.rules.only_attempts_score())
    }

    /// The timer of an attempt here. None where there are no attempts.
    pub fn attempt_seconds(&self) -> Option<u32> {
        let offered = self.problem.attempt_seconds;
        let seconds = match self.contest.as_ref().and_then(|contest| contest.rules.attempts) {
            None => offered,
            Some(true) => offered.or(Some(DEFAULT_ATTEMPT_SECONDS)),
            Some(false) => None,
        };
        let is_live = self.problem.live_set_id == Some(self.set.id);
        seconds.filter(|_| is_live && self.set.spec.can_make_attempts())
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
        let is_admin = viewer.is_some_and(|it| it.admin);
        if contest.as_ref().is_some_and(|it| !it.has_started(now)) && !is_admin {
            return Err(Error::NotFound("The contest has not started.".into()));
        }
        let problem = (catalog.problem_named(slug))
            .filter(|problem| catalog.shows(problem, viewer, now))
            .filter(|problem| match &contest {
                Some(contest) => contest.has_problem(slug),
                None => is_admin || !catalog.is_reserved(problem, now),
            })
            .ok_or_else(|| Error::not_found("such problem"))?;
        let set = self.set_for(problem.id, contest.as_ref().map(|it| it.id)).await?;
        Ok(Venue { set, problem: problem.clone(), contest })
    }

    /// A judge that is closed to newcomers shows them nothing.
    pub fn admits_strangers(&self) -> bool {
        self.settings.registration_open
    }

    pub fn visible_contest(&self, viewer: Option<&User>, slug: &str) -> Result<Arc<Contest>> {
        let found = self.catalog().contest_named(slug).filter(|it| it.admits(viewer)).cloned();
        found.ok_or_else(|| Error::not_found("such contest"))
    }

    pub(super) fn check_unlocked(&self, venue: &Venue, user: &User, now: Time) -> Result<()> {
        match self.catalog().lock(&venue.problem, venue.contest.as_deref(), user, now) {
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
