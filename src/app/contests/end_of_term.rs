//! Copying, archiving and deleting contests.

use super::{ContestView, Contests};
use crate::app::{Change, Error, Result, Teacher};
use crate::domain::{ContestRules, Right, Time, User};
use crate::store::{Belongings, Deletable};

impl Contests {
    /// The rules that a copy starts from, with every time moved by as much as the start.
    pub fn rules_for_copy(&self, by: &User, slug: &str, starts_at: Time) -> Result<ContestRules> {
        let contest = self.catalog.contest_with(by.actor(), Right::OwnContest, slug)?;
        // A freeze that was begun by hand is no part of the plan.
        let planned = contest.planned_freeze_at.or(contest.rules.freeze_at);
        let freeze_at = planned.filter(|at| *at <= contest.rules.ends_at);
        Ok(ContestRules { freeze_at, ..contest.rules.clone() }.starting_at(starts_at))
    }

    /// It has none of the original's submissions, teams, rulings, marks or messages.
    pub async fn copy(
        &self,
        by: &Teacher,
        (slug, new_slug): (&str, &str),
        starts_at: Time,
        revise: impl FnOnce(&ContestRules) -> Result<ContestRules>,
    ) -> Result<ContestView> {
        self.create(by, new_slug, revise(&self.rules_for_copy(by, slug, starts_at)?)?).await
    }

    pub async fn set_archived(&self, by: &User, slug: &str, archived: bool) -> Result<ContestView> {
        let (mut tx, mut contest) = self.edit(by, Right::OwnContest, slug).await?;
        if archived && !contest.is_over(tx.now) {
            return Err(Error::Conflict("Only a contest that is over can be archived.".into()));
        }
        contest.archived = archived;
        tx.update_contest(&contest).await?;
        tx.commit(if archived { "archive contest" } else { "unarchive contest" }, slug).await?;
        self.get(by.actor(), slug).await
    }

    pub async fn belongings(&self, by: &User, slug: &str) -> Result<(Deletable, Belongings)> {
        let contest = self.catalog.contest_with(by.actor(), Right::OwnContest, slug)?;
        let what = Deletable::Contest(contest.id);
        Ok((what, self.store.belongings(what).await?))
    }

    /// `check` can refuse, given what would go.
    pub async fn delete(
        &self,
        by: &User,
        slug: &str,
        check: impl FnOnce(Deletable, &Belongings) -> Result<()>,
    ) -> Result<()> {
        let (mut tx, contest) = self.edit(by, Right::OwnContest, slug).await?;
        let what = Deletable::Contest(contest.id);
        let belongings = tx.belongings(what).await?;
        check(what, &belongings)?;
        for user in tx.users_in_teams(contest.id).await? {
            tx.mark(Change::Team(contest.id, user));
        }
        tx.delete(what).await?;
        if belongings.submissions == 0 {
            return tx.commit("delete contest", slug).await;
        }
        tx.mark(Change::Deletion(None));
        let detail = format!("{slug}, with {} submissions", belongings.submissions);
        tx.commit("delete contest", &detail).await
    }
}
