//! Who may see what. Pages, the API and downloads all ask here.

use std::sync::Arc;

use super::{Contest, ContestId, Feedback, Problem, ProblemId, Submission, TestSetId, Time, User};

/// Every problem and contest at one moment.
#[derive(Debug, Default)]
pub struct Catalog {
    /// In order of id, as are the contests.
    pub problems: Vec<Arc<Problem>>,
    pub contests: Vec<Arc<Contest>>,
    /// Rises with every change by an admin.
    pub revision: u64,
}

/// How much of one submission a viewer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// No verdict, score or test result.
    pub withheld: bool,
    /// For secret tests. Samples are always `Full`.
    pub feedback: Feedback,
    /// Whether the files that were sent can be had.
    pub files: bool,
    /// Whether notes for admins are included.
    pub notes: bool,
}

impl Catalog {
    pub fn problem(&self, id: ProblemId) -> Option<&Arc<Problem>> {
        let position = self.problems.binary_search_by_key(&id, |problem| problem.id).ok()?;
        self.problems.get(position)
    }

    pub fn problem_named(&self, slug: &str) -> Option<&Arc<Problem>> {
        self.problems.iter().find(|problem| problem.slug == slug)
    }

    pub fn contest(&self, id: ContestId) -> Option<&Arc<Contest>> {
        self.contests.iter().find(|contest| contest.id == id)
    }

    pub fn contest_named(&self, slug: &str) -> Option<&Arc<Contest>> {
        self.contests.iter().find(|contest| contest.slug == slug)
    }

    pub fn contests_with<'a>(&'a self, problem: &Problem) -> impl Iterator<Item = &'a Contest> {
        self.contests.iter().filter(|contest| contest.has_problem(&problem.slug)).map(Arc::as_ref)
    }

    pub fn shows(&self, problem: &Problem, viewer: Option<&User>, now: Time) -> bool {
        let opens_it = |contest: &Contest| {
            contest.has_started(now)
                && contest.admits(viewer)
                && (viewer.is_some() || contest.is_settled(now))
        };
        viewer.is_some_and(|user| user.admin)
            || problem.live_set_id.is_some()
                && (!problem.hidden || self.contests_with(problem).any(opens_it))
    }

    /// Whether a hidden problem that an earlier contest has opened is closed again, outside that
    /// contest, because its live inputs are those of one to come.
    pub fn is_reserved(&self, problem: &Problem, now: Time) -> bool {
        problem.hidden
            && self.contests_with(problem).any(|contest| !contest.has_started(now))
            && !self
                .contests_with(problem)
                .any(|contest| contest.has_started(now) && !contest.is_over(now))
    }

    /// The contest that keeps `user` from practice and earlier outputs on `problem`, unless they
    /// are `within` one that is not settled either. It binds users outside the contest too, who
    /// could otherwise try outputs for a friend.
    pub fn lock(
        &self,
        problem: &Problem,
        within: Option<&Contest>,
        user: &User,
        now: Time,
    ) -> Option<&Contest> {
        let exempt = user.admin || within.is_some_and(|own| own.locks_practice(now));
        self.contests_with(problem).find(|contest| !exempt && contest.locks_practice(now))
    }

    /// Whether results from a contest are kept from `viewer`. A late one would also be a free
    /// try for another contest that has a problem in common with it.
    pub fn withholds(&self, id: Option<ContestId>, late: bool, viewer: &User, now: Time) -> bool {
        let Some(own) = id.and_then(|id| self.contest(id)).filter(|_| !viewer.admin) else {
            return false;
        };
        let locks_a_problem = |other: &Arc<Contest>| {
            other.id != own.id
                && other.locks_practice(now)
                && own.rules.problems.iter().any(|slug| other.has_problem(slug))
        };
        own.withholds(late, now) || late && self.contests.iter().any(locks_a_problem)
    }

    /// The set that judges a problem in practice, or in a contest.
    pub fn set_for(&self, problem: ProblemId, contest: Option<ContestId>) -> Option<TestSetId> {
        let kept = contest.and_then(|id| self.contest(id)?.kept_sets.get(&problem).copied());
        kept.or(self.problem(problem)?.live_set_id)
    }

    /// None when the submission is none of the viewer's business.
    pub fn sight(&self, submission: &Submission, viewer: &User, now: Time) -> Option<Sight> {
        if viewer.admin {
            let feedback = Feedback::Full;
            return Some(Sight { withheld: false, feedback, files: true, notes: true });
        }
        if submission.user_id != viewer.id {
            return None;
        }
        let problem = self.problem(submission.problem_id)?;
        let contest = submission.contest_id.and_then(|id| self.contest(id));
        let locked = self.lock(problem, contest.map(Arc::as_ref), viewer, now).is_some();
        let feedback = match contest {
            _ if locked => Feedback::Verdict,
            Some(contest) => contest.rules.feedback,
            None => problem.feedback,
        };
        let withheld = self.withholds(submission.contest_id, submission.late, viewer, now);
        Some(Sight { withheld, feedback, files: !locked, notes: false })
    }
}
