//! Deleting a problem, with its tests and all that was sent for it.

use super::Problems;
use crate::app::{Change, Error, Result, Teacher};
use crate::domain::{Actor, Problem, Right};
use crate::locale::text;
use crate::store::{Belongings, Deletable};

impl Problems {
    /// Why it cannot be deleted, if it cannot.
    pub fn obstacle_to_deleting(&self, by: Actor<'_>, problem: &Problem) -> Option<String> {
        let catalog = self.catalog.current();
        let (seen, unseen): (Vec<_>, Vec<_>) =
            catalog.contests_with(problem).partition(|contest| by.sees_contest(contest));
        let mut names = Vec::from_iter(seen.iter().map(|contest| contest.slug.clone()));
        names.extend((!unseen.is_empty()).then(|| format!("{} of other teachers", unseen.len())));
        (!names.is_empty())
            .then(|| format!("These contests have the problem, so it stays: {}.", names.join(", ")))
    }

    pub async fn belongings(&self, by: &Teacher, slug: &str) -> Result<(Deletable, Belongings)> {
        let problem = Deletable::Problem(self.catalog.own_problem(by.actor(), slug)?.id);
        Ok((problem, self.store.belongings(problem).await?))
    }

    /// `check` can refuse, given what would go.
    pub async fn delete(
        &self,
        by: &Teacher,
        slug: &str,
        check: impl FnOnce(Deletable, &Belongings) -> Result<()>,
    ) -> Result<()> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnProblem(problem.id)).await?;
        if self.catalog.current().problem(problem.id).is_none() {
            return Err(Error::NotFound(text!("not-found-problem")));
        }
        if let Some(why) = self.obstacle_to_deleting(by.actor(), &problem) {
            return Err(Error::Conflict(why.into()));
        }
        let what = Deletable::Problem(problem.id);
        let belongings = tx.belongings(what).await?;
        check(what, &belongings)?;
        tx.delete(what).await?;
        tx.mark(Change::Deletion(Some(problem.id)));
        let detail = format!("{slug}, with {} submissions", belongings.submissions);
        tx.commit("delete problem", &detail).await
    }
}
