//! An admin's rulings on users and submissions.

use std::time::Duration;

use super::error::require;
use super::{Admin, App, Error, Result, SubmissionView};
use crate::domain::{Ruling, Submission, SubmissionId, Verdict};
use crate::store::JobKind;

impl App {
    /// Sets a user's extra time in a contest, and whether they are disqualified.
    pub async fn set_ruling(
        &self,
        by: &Admin,
        slug: &str,
        name: &str,
        ruling: Ruling,
    ) -> Result<()> {
        let (contest, user) = (self.visible_contest(Some(by), slug)?, self.user_named(name).await?);
        Error::check([(
            "extra_minutes",
            require(ruling.extra_minutes <= 525_600, "Extra time is a year at most."),
        )])?;
        let action = match (contest.ruling(user.id).disqualified, ruling.disqualified) {
            (false, true) => "disqualify",
            (true, false) => "reinstate",
            _ => "give extra time",
        };
        let mut tx = self.store.begin().await?;
        tx.set_ruling(contest.id, user.id, ruling).await?;
        let detail =
            format!("{} in {slug}, with {} extra minutes", user.name, ruling.extra_minutes);
        self.commit_change(tx, Some(by), action, &detail).await
    }

    /// By user name.
    pub async fn rulings(&self, by: &Admin, slug: &str) -> Result<Vec<(String, Ruling)>> {
        let contest = self.visible_contest(Some(by), slug)?;
        let ids: Vec<_> = contest.rulings.keys().copied().collect();
        let users = self.store.users_among(&ids).await?.into_iter();
        let mut rulings: Vec<_> = users.map(|user| (user.name, contest.ruling(user.id))).collect();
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
        Ok(self.store.borrowed_outputs(self.visible_contest(Some(by), slug)?.id).await?)
    }

    /// A void submission neither scores nor costs a try.
    pub async fn set_void(
        &self,
        by: &Admin,
        id: SubmissionId,
        void: bool,
    ) -> Result<SubmissionView> {
        let action = if void { "void submission" } else { "restore submission" };
        self.change_standing(by, id, action, |submission| submission.void = void).await
    }

    pub async fn accept_late(&self, by: &Admin, id: SubmissionId) -> Result<SubmissionView> {
        self.change_standing(by, id, "accept late submission", |submission| submission.late = false)
            .await
    }

    async fn change_standing(
        &self,
        by: &Admin,
        id: SubmissionId,
        action: &str,
        change: impl FnOnce(&mut Submission),
    ) -> Result<SubmissionView> {
        let (mut listed, _) = self.visible_submission(by, id).await?;
        change(&mut listed.submission);
        let live = self.set_for(listed.submission.problem_id, None).await?;
        let mut tx = self.store.begin().await?;
        tx.update_standing(&listed.submission).await?;
        self.copy_kept_progress(&mut tx, &live).await?;
        self.commit_change(tx, Some(by), action, &format!("{id} by {}", listed.user_name)).await?;
        self.submission(by, id, Duration::ZERO).await
    }

    /// Judges a submission again after a judge error.
    pub async fn retry(
        &self,
        by: &Admin,
        id: SubmissionId,
        patience: Duration,
    ) -> Result<SubmissionView> {
        let (listed, _) = self.visible_submission(by, id).await?;
        if listed.judging.is_none_or(|judging| judging.verdict != Verdict::JudgeError) {
            return Err(Error::Conflict(
                "Only a submission with a judge error can be retried.".into(),
            ));
        }
        let mut tx = self.store.begin().await?;
        tx.queue(JobKind::Judge, &id.to_string()).await?;
        self.commit_change(tx, Some(by), "retry submission", &id.to_string()).await?;
        self.submission(by, id, patience).await
    }

    /// Returns how many submissions were queued.
    pub async fn retry_all(&self, by: &Admin) -> Result<u64> {
        let mut tx = self.store.begin().await?;
        let queued = tx.queue_judge_errors().await?;
        self.commit_change(tx, Some(by), "retry judge errors", &format!("{queued} submissions"))
            .await?;
        Ok(queued)
    }
}
