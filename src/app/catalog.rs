//! Every request needs the problems and contests, so they stay in memory.

use std::sync::Arc;

use parking_lot::RwLock;

use super::{Error, ProblemContext, Result};
use crate::domain::{
    Actor, Catalog, Clock, Contest, ContestId, Policy, Problem, ProblemId, Right, Submission,
};
use crate::judging::{ReadySet, ReadySets};
use crate::locale::text;
use crate::store::Store;

pub struct LiveCatalog {
    pub sets: Arc<ReadySets>,
    clock: Clock,
    current: RwLock<Arc<Catalog>>,
}

impl LiveCatalog {
    pub(super) async fn load(store: &Store, sets: Arc<ReadySets>, clock: Clock) -> Result<Self> {
        let mut tx = store.snapshot().await?;
        let catalog = Catalog::new(tx.problems().await?, tx.contests().await?);
        Ok(Self { sets, clock, current: RwLock::new(Arc::new(catalog)) })
    }

    pub fn current(&self) -> Arc<Catalog> {
        self.current.read().clone()
    }

    pub(super) fn replace(&self, catalog: Catalog) {
        // The old one is freed after the lock has been let go.
        let _old = std::mem::replace(&mut *self.current.write(), Arc::new(catalog));
    }

    /// What `actor` may do and see at this moment.
    pub fn policy<'a>(&self, actor: Actor<'a>) -> Policy<'a> {
        Policy { catalog: self.current(), actor, now: self.clock.now() }
    }

    /// Any problem, for those who may see them all.
    pub(super) fn problem(&self, slug: &str) -> Result<Arc<Problem>> {
        self.current()
            .problem_named(slug)
            .cloned()
            .ok_or_else(|| Error::NotFound(text!("not-found-problem")))
    }

    pub fn require(&self, by: Actor<'_>, right: Right) -> Result<()> {
        if by.has(right, &self.current()) { Ok(()) } else { Err(Error::refused(right)) }
    }

    /// Only admins learn whether one that is not theirs exists.
    pub fn own_problem(&self, by: Actor<'_>, slug: &str) -> Result<Arc<Problem>> {
        let found = self.problem(slug);
        self.require(by, Right::OwnProblem(found.as_ref().map_or(ProblemId(0), |it| it.id)))?;
        found
    }

    /// One for which the actor has `right`. Only admins learn whether another exists.
    pub fn contest_with(
        &self,
        by: Actor<'_>,
        right: fn(ContestId) -> Right<'static>,
        slug: &str,
    ) -> Result<Arc<Contest>> {
        let found = self.contest(Actor::Server, slug);
        self.require(by, right(found.as_ref().map_or(ContestId(0), |it| it.id)))?;
        found
    }

    pub fn contest(&self, viewer: Actor<'_>, slug: &str) -> Result<Arc<Contest>> {
        let found =
            self.current().contest_named(slug).filter(|it| viewer.sees_contest(it)).cloned();
        found.ok_or_else(|| Error::NotFound(text!("not-found-contest")))
    }

    /// The set that judges a problem in practice, or in a contest.
    pub async fn set_for(
        &self,
        problem: &Problem,
        contest: Option<&Contest>,
    ) -> Result<Arc<ReadySet>> {
        let none = || Error::NotFound(text!("not-found-published-set"));
        Ok(self.sets.get(problem.set_in(contest).ok_or_else(none)?).await?)
    }

    pub async fn live_set(&self, problem: &Problem) -> Result<Arc<ReadySet>> {
        self.set_for(problem, None).await
    }

    /// Where a submission was made, with the set that judges it now.
    pub async fn context_of(&self, submission: &Submission) -> Result<ProblemContext> {
        self.context_in(&self.current(), submission.problem_id, submission.contest_id).await
    }

    /// As a catalog has it, which need not be the current one.
    pub(super) async fn context_in(
        &self,
        catalog: &Catalog,
        problem: ProblemId,
        contest: Option<ContestId>,
    ) -> Result<ProblemContext> {
        let problem = catalog
            .problem(problem)
            .cloned()
            .ok_or_else(|| Error::NotFound(text!("not-found-problem")))?;
        let contest = contest.and_then(|id| catalog.contest(id)).cloned();
        let set = self.set_for(&problem, contest.as_deref()).await?;
        Ok(ProblemContext { problem, contest, set })
    }

    /// A problem that may not be seen gets the same reply as one that does not exist.
    pub async fn context(
        &self,
        viewer: Actor<'_>,
        contest: Option<&str>,
        slug: &str,
    ) -> Result<ProblemContext> {
        let (problem, contest) = Self::find(&self.policy(viewer), contest, slug)?;
        let set = self.set_for(&problem, contest.as_deref()).await?;
        Ok(ProblemContext { problem, contest, set })
    }

    /// As `context`, for what needs no test set.
    pub(super) fn find(
        policy: &Policy,
        contest: Option<&str>,
        slug: &str,
    ) -> Result<(Arc<Problem>, Option<Arc<Contest>>)> {
        let contest = contest.map(|slug| {
            match policy.catalog.contest_named(slug).filter(|it| policy.actor.sees_contest(it)) {
                Some(contest) if policy.sees_problems_of(contest) => Ok(contest.clone()),
                Some(_) => Err(Error::NotFound(text!("contest-not-started"))),
                None => Err(Error::NotFound(text!("not-found-contest"))),
            }
        });
        let contest = contest.transpose()?;
        let problem = policy.catalog.problem_named(slug);
        let problem = problem.filter(|it| policy.sees_problem(it, contest.as_deref()));
        Ok((problem.ok_or_else(|| Error::NotFound(text!("not-found-problem")))?.clone(), contest))
    }

    /// Each of `problems` with the set that judges it in practice, or in a contest.
    pub(super) async fn contexts(
        &self,
        problems: Vec<Arc<Problem>>,
        contest: Option<&Arc<Contest>>,
    ) -> Result<Vec<ProblemContext>> {
        let mut contexts = Vec::with_capacity(problems.len());
        for problem in problems {
            let set = self.set_for(&problem, contest.map(Arc::as_ref)).await?;
            contexts.push(ProblemContext { problem, contest: contest.cloned(), set });
        }
        Ok(contexts)
    }
}
