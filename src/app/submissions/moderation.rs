//! An admin's rulings on submissions.

use std::time::Duration;

use super::Submissions;
use super::view::SubmissionView;
use crate::app::{Admin, Change, Error, Result};
use crate::domain::{SubmissionId, Verdict};
use crate::store::{JobKind, Listed};

impl Submissions {
    /// A void submission neither scores nor costs a try.
    pub async fn set_void(
        &self,
        by: &Admin,
        id: SubmissionId,
        void: bool,
    ) -> Result<SubmissionView> {
        let (Listed { submission, user_name, .. }, _) = self.visible_submission(by, id).await?;
        let mut tx = self.changes.begin(by.actor()).await?;
        tx.set_void(id, void).await?;
        tx.mark(Change::Submission(submission.participant_id, submission.contest_id));
        let action = if void { "void submission" } else { "restore submission" };
        tx.commit(action, &format!("{id} by {user_name}")).await?;
        self.get(by, id, Duration::ZERO).await
    }

    pub async fn accept_late(&self, by: &Admin, id: SubmissionId) -> Result<SubmissionView> {
        let (Listed { submission, user_name, .. }, _) = self.visible_submission(by, id).await?;
        let mut tx = self.changes.begin(by.actor()).await?;
        tx.accept_late(id).await?;
        tx.mark(Change::Submission(submission.participant_id, submission.contest_id));
        tx.commit("accept late submission", &format!("{id} by {user_name}")).await?;
        self.get(by, id, Duration::ZERO).await
    }

    /// Judges a submission again after a judge error.
    pub async fn retry(
        &self,
        by: &Admin,
        id: SubmissionId,
        timeout: Duration,
    ) -> Result<SubmissionView> {
        let (listed, _) = self.visible_submission(by, id).await?;
        if listed.judging.is_none_or(|judging| judging.verdict != Verdict::JudgeError) {
            return Err(Error::Conflict(
                "Only a submission with a judge error can be retried.".into(),
            ));
        }
        let mut tx = self.changes.begin(by.actor()).await?;
        tx.mark(Change::Retry);
        tx.queue(JobKind::Judge, &id.to_string()).await?;
        tx.commit("retry submission", &id.to_string()).await?;
        self.get(by, id, timeout).await
    }

    /// Returns how many submissions were queued.
    pub async fn retry_all(&self, by: &Admin) -> Result<u64> {
        let mut tx = self.changes.begin(by.actor()).await?;
        tx.mark(Change::Retry);
        let queued = tx.queue_judge_errors().await?;
        tx.commit("retry judge errors", &format!("{queued} submissions")).await?;
        Ok(queued)
    }
}
