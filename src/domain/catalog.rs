//! Every problem and contest at one moment. What an actor may see of them is in `policy`.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Contest, ContestId, Problem, ProblemId, TestSetId};

/// Each change works on a copy, which shares all that the change leaves alone.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// In order of id, as are the contests.
    problems: Vec<Arc<Problem>>,
    contests: Vec<Arc<Contest>>,
    /// In order of slug, which a problem never changes.
    by_slug: Arc<Vec<ProblemId>>,
    /// The contests that have a problem, by its slug.
    holders: Arc<HashMap<String, Vec<ContestId>>>,
}

impl Catalog {
    pub fn new(mut problems: Vec<Problem>, contests: Vec<Contest>) -> Self {
        problems.sort_by(|a, b| a.slug.cmp(&b.slug));
        let by_slug = Arc::new(problems.iter().map(|problem| problem.id).collect());
        problems.sort_by_key(|problem| problem.id);
        let problems = problems.into_iter().map(Arc::new).collect();
        let mut catalog = Self { problems, by_slug, ..Self::default() };
        contests.into_iter().for_each(|contest| catalog.put_contest(contest.id, Some(contest)));
        catalog
    }

    /// Oldest first.
    pub fn problems(&self) -> impl Iterator<Item = &Arc<Problem>> {
        self.problems.iter()
    }

    /// Oldest first.
    pub fn contests(&self) -> impl Iterator<Item = &Arc<Contest>> {
        self.contests.iter()
    }

    pub fn problem(&self, id: ProblemId) -> Option<&Arc<Problem>> {
        let position = self.problems.binary_search_by_key(&id, |problem| problem.id).ok()?;
        self.problems.get(position)
    }

    pub fn problem_named(&self, slug: &str) -> Option<&Arc<Problem>> {
        self.problem(self.by_slug[self.place_of(slug).ok()?])
    }

    fn place_of(&self, slug: &str) -> Result<usize, usize> {
        self.by_slug.binary_search_by_key(&Some(slug), |id| self.problem(*id).map(|it| &*it.slug))
    }

    pub fn contest(&self, id: ContestId) -> Option<&Arc<Contest>> {
        let position = self.contests.binary_search_by_key(&id, |contest| contest.id).ok()?;
        self.contests.get(position)
    }

    pub fn contest_named(&self, slug: &str) -> Option<&Arc<Contest>> {
        self.contests.iter().find(|contest| contest.slug == slug)
    }

    /// Oldest first.
    pub fn contests_with<'a>(
        &'a self,
        problem: &Problem,
    ) -> impl Iterator<Item = &'a Contest> + use<'a> {
        self.contests_holding(&problem.slug)
    }

    pub fn contests_holding<'a>(
        &'a self,
        slug: &str,
    ) -> impl Iterator<Item = &'a Contest> + use<'a> {
        let ids = self.holders.get(slug).into_iter().flatten();
        ids.filter_map(|id| self.contest(*id)).map(Arc::as_ref)
    }

    /// In the contest's order.
    pub fn problems_of<'a>(
        &'a self,
        contest: &'a Contest,
    ) -> impl Iterator<Item = &'a Arc<Problem>> {
        contest.rules.problems.iter().filter_map(|slug| self.problem_named(slug))
    }

    /// The set that judges a problem in practice, or in a contest.
    pub fn set_for(&self, problem: ProblemId, contest: Option<ContestId>) -> Option<TestSetId> {
        self.problem(problem)?.set_in(contest.and_then(|id| self.contest(id)).map(Arc::as_ref))
    }

    /// Adds a problem, or replaces the one with its id.
    pub fn put_problem(&mut self, problem: Problem) {
        if let Err(place) = self.place_of(&problem.slug) {
            Arc::make_mut(&mut self.by_slug).insert(place, problem.id);
        }
        match self.problems.binary_search_by_key(&problem.id, |each| each.id) {
            Ok(position) => self.problems[position] = Arc::new(problem),
            Err(position) => self.problems.insert(position, Arc::new(problem)),
        }
    }

    pub fn remove_problem(&mut self, id: ProblemId) {
        Arc::make_mut(&mut self.by_slug).retain(|each| *each != id);
        self.problems.retain(|problem| problem.id != id);
    }

    /// None takes the contest out.
    pub fn put_contest(&mut self, id: ContestId, contest: Option<Contest>) {
        let old = self.contest(id).cloned();
        let had = old.as_ref().map_or(&[][..], |it| &it.rules.problems);
        let has = contest.as_ref().map_or(&[][..], |it| &it.rules.problems);
        for slug in had.iter().filter(|slug| !has.contains(slug)) {
            let holders = Arc::make_mut(&mut self.holders).entry(slug.clone());
            holders.or_default().retain(|holder| *holder != id);
        }
        for slug in has.iter().filter(|slug| !had.contains(slug)) {
            let holders = Arc::make_mut(&mut self.holders).entry(slug.clone()).or_default();
            if let Err(place) = holders.binary_search(&id) {
                holders.insert(place, id);
            }
        }
        let position = self.contests.partition_point(|each| each.id < id);
        self.contests
            .splice(position..position + usize::from(old.is_some()), contest.map(Arc::new));
    }
}
