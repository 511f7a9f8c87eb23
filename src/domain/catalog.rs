//! Every problem and contest at one moment. What an actor may see of them is in `policy`.

use std::sync::Arc;

use super::{Contest, ContestId, Problem, ProblemId, TestSetId};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// In order of id, as are the contests.
    pub problems: Vec<Arc<Problem>>,
    pub contests: Vec<Arc<Contest>>,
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
        let position = self.contests.binary_search_by_key(&id, |contest| contest.id).ok()?;
        self.contests.get(position)
    }

    pub fn contest_named(&self, slug: &str) -> Option<&Arc<Contest>> {
        self.contests.iter().find(|contest| contest.slug == slug)
    }

    pub fn contests_with<'a>(&'a self, problem: &Problem) -> impl Iterator<Item = &'a Contest> {
        self.contests.iter().filter(|contest| contest.has_problem(&problem.slug)).map(Arc::as_ref)
    }

    /// The set that judges a problem in practice, or in a contest.
    pub fn set_for(&self, problem: ProblemId, contest: Option<ContestId>) -> Option<TestSetId> {
        self.problem(problem)?.set_in(contest.and_then(|id| self.contest(id)).map(Arc::as_ref))
    }

    /// Adds a problem, or replaces the one with its id.
    pub fn put_problem(&mut self, problem: Problem) {
        match self.problems.binary_search_by_key(&problem.id, |each| each.id) {
            Ok(position) => self.problems[position] = Arc::new(problem),
            Err(position) => self.problems.insert(position, Arc::new(problem)),
        }
    }

    /// None takes the contest out.
    pub fn put_contest(&mut self, id: ContestId, contest: Option<Contest>) {
        self.contests.retain(|each| each.id != id);
        let position = self.contests.partition_point(|each| each.id < id);
        self.contests.splice(position..position, contest.map(Arc::new));
    }
}
