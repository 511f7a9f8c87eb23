//! Staff's rulings on submissions.

use std::time::Duration;

use super::Submissions;
use super::view::SubmissionView;
use crate::app::{Admin, Change, Error, Result};
use crate::domain::{ContestId, Right, SubmissionId, User, Verdict};
use crate::locale::text;
use crate::store::{JobKind, Listed};

impl Submissions {
    /// With the right that a ruling on it needs. Only admins learn whether another exists.
    async fn to_rule_on(&self, by: &User, id: SubmissionId) -> Result<(Listed, Right<'static>)> {
        let listed = self.store.listed(id).await?;
        let contest = listed.as_ref().and_then(|it| it.submission.contest_id);
        let right = Right::Assist(contest.unwrap_or(ContestId(0)));
        self.catalog.require(by.actor(), right)?;
        Ok((listed.ok_or_else(|| Error::NotFound(text!("not-found-submission")))?, right))
    }

    /// A void submission neither scores nor costs a try.
    pub async fn set_void(
        &self,
        by: &User,
        id: SubmissionId,
        void: bool,
    ) -> Result<SubmissionView> {
        let (Listed { submission, user_name, .. }, right) = self.to_rule_on(by, id).await?;
        let mut tx = self.changes.begin_with(by.actor(), right).await?;
        tx.set_void(id, void).await?;
        tx.mark(Change::Submission(submission.participant_id, submission.contest_id));
        let action = if void { "void submission" } else { "restore submission" };
        tx.commit(action, &format!("{id} by {user_name}")).await?;
        self.get(by, id, Duration::ZERO).await
    }

    /// Whether accepting a late submission would give its owner more tries than the contest allows.
    pub async fn is_over_the_limit(&self, by: &User, id: SubmissionId) -> Result<bool> {
        let (Listed { submission, .. }, _) = self.to_rule_on(by, id).await?;
        // An attempt is spent when it starts.
        let is_try = submission.has_secret_output() && submission.attempt_id.is_none();
        let context = self.catalog.context_of(&submission).await?;
        let owner = self.store.user(submission.user_id).await?;
        if !submission.late
            || !is_try
            || context.only_attempts_score()
            || !context.limits_tries_of(&owner)
        {
            return Ok(false);
        }
        Ok(self.results.tries_left(&context, submission.participant_id).await? == Some(0))
    }

    pub async fn accept_late(
        &self,
        by: &User,
        id: SubmissionId,
        may_pass_limit: bool,
    ) -> Result<SubmissionView> {
        let (Listed { submission, user_name, .. }, right) = self.to_rule_on(by, id).await?;
        let mut tx = self.changes.begin_with(by.actor(), right).await?;
        let is_over = self.is_over_the_limit(by, id).await?;
        if is_over && !may_pass_limit {
            return Err(Error::Conflict(
                format!(
                    "{user_name} has no try left by now, so nothing was done. Open the submission \
                 again to accept it over the limit."
                )
                .into(),
            ));
        }
        tx.accept_late(id).await?;
        tx.mark(Change::Submission(submission.participant_id, submission.contest_id));
        let remark = if is_over { ", over the limit on tries" } else { "" };
        tx.commit("accept late submission", &format!("{id} by {user_name}{remark}")).await?;
        self.get(by, id, Duration::ZERO).await
    }

    /// Judges a submission again after a judge error.
    pub async fn retry(
        &self,
        by: &User,
        id: SubmissionId,
        timeout: Duration,
    ) -> Result<SubmissionView> {
        let (listed, right) = self.to_rule_on(by, id).await?;
        if listed.judging.is_none_or(|judging| judging.verdict != Verdict::JudgeError) {
            return Err(Error::Conflict(
                "Only a submission with a judge error can be retried.".into(),
            ));
        }
        let mut tx = self.changes.begin_with(by.actor(), right).await?;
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
