//! An admin's rulings on those who take part.

use super::Contests;
use crate::app::{Admin, Error, Result, require, user_named};
use crate::domain::{Contest, Notice, Ruling, SubmissionId, Time, User};

impl Contests {
    /// Sets a user's extra time in a contest, and whether they are disqualified. `revise` is given
    /// the contest as it stands within the transaction. Returns the user's deadline.
    pub async fn set_ruling(
        &self,
        by: &Admin,
        slug: &str,
        name: &str,
        revise: impl FnOnce(&Contest, &User) -> Result<Ruling>,
    ) -> Result<Time> {
        let (contest, user) =
            (self.catalog.contest(by.actor(), slug)?, user_named(&self.store, name).await?);
        let (mut tx, mut contest) = self.edit(by, contest.id).await?;
        let (old, ruling) = (contest.ruling(user.participant), revise(&contest, &user)?);
        Error::check([(
            "extra_minutes",
            require(ruling.extra_minutes <= 525_600, "Extra time is a year at most."),
        )])?;
        let (old_deadline, now) = (contest.deadline(user.participant), tx.now);
        let before = contest.clone();
        contest.rulings.insert(user.participant, ruling);
        let deadline = contest.deadline(user.participant);
        if ruling == old {
            return Ok(deadline);
        }
        let action = match (old.disqualified, ruling.disqualified) {
            (false, true) => "disqualify",
            (true, false) => "reinstate",
            _ => "give extra time",
        };
        tx.set_ruling(contest.id, user.participant, ruling).await?;
        self.move_untimed_attempts(&mut tx, &before, &contest).await?;
        if deadline != old_deadline && deadline.max(old_deadline) > now {
            let notice =
                Notice::OwnEndMoved { at: deadline, zone: contest.rules.time_zone.clone() };
            tx.insert_notices(Some(contest.id), &[user.id], &notice, now).await?;
        }
        let detail =
            format!("{} in {slug}, with {} extra minutes", user.name, ruling.extra_minutes);
        tx.commit(action, &detail).await.map(|()| deadline)
    }

    /// The users who have a ruling, by name.
    pub async fn ruled_users(&self, _: &Admin, contest: &Contest) -> Result<Vec<User>> {
        let ids: Vec<_> = contest.rulings.keys().copied().collect();
        let mut users = self.store.users_behind(&ids).await?;
        users.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(users)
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
