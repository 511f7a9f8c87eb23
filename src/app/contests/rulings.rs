//! An admin's rulings on those who take part.

use super::Contests;
use crate::app::{Admin, Error, Result, require, user_named};
use crate::domain::{Ruling, SubmissionId};

impl Contests {
    /// Sets a user's extra time in a contest, and whether they are disqualified.
    pub async fn set_ruling(
        &self,
        by: &Admin,
        slug: &str,
        name: &str,
        ruling: Ruling,
    ) -> Result<()> {
        let (contest, user) =
            (self.catalog.contest(by.actor(), slug)?, user_named(&self.store, name).await?);
        Error::check([(
            "extra_minutes",
            require(ruling.extra_minutes <= 525_600, "Extra time is a year at most."),
        )])?;
        let (mut tx, contest) = self.edit(by, contest.id).await?;
        let action = match (contest.ruling(user.participant).disqualified, ruling.disqualified) {
            (false, true) => "disqualify",
            (true, false) => "reinstate",
            _ => "give extra time",
        };
        tx.set_ruling(contest.id, user.participant, ruling).await?;
        let detail =
            format!("{} in {slug}, with {} extra minutes", user.name, ruling.extra_minutes);
        tx.commit(action, &detail).await
    }

    /// By user name.
    pub async fn rulings(&self, by: &Admin, slug: &str) -> Result<Vec<(String, Ruling)>> {
        let contest = self.catalog.contest(by.actor(), slug)?;
        let ids: Vec<_> = contest.rulings.keys().copied().collect();
        let users = self.store.users_behind(&ids).await?.into_iter();
        let mut rulings: Vec<_> =
            users.map(|user| (user.name, contest.ruling(user.participant))).collect();
        rulings.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(rulings)
    }

    /// Attempts whose output is the right answer to another user's input: the submission, its
    /// owner and that other user.
    pub async fn borrowed_outputs(
        &self,
        by: &Admin,
        slug: &str,
    ) -> Result<Vec<(SubmissionId, String, String)>> {
        Ok(self.store.borrowed_outputs(self.catalog.contest(by.actor(), slug)?.id).await?)
    }
}
