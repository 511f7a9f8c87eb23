//! Where a user stands on a problem, and what became of their attempts.

use super::history::HistoryQuery;
use super::{SubmissionView, Submissions};
use crate::app::{PageQuery, ProblemContext, Progress, Result};
use crate::domain::{AttemptId, SubmissionId, Time, Title, User, Verdict};
use crate::locale::{Text, text};
use crate::store::Listed;

const LISTED_ATTEMPTS: usize = 10;

/// What a submission's owner has, with all their submissions added up.
pub struct Standing {
    pub progress: Progress,
    /// Full marks.
    pub total: f64,
    /// The secret tests that are not right yet.
    pub unsolved: Vec<String>,
    /// Why these marks are on no scoreboard, in a contest.
    pub unranked: Option<Text>,
}

pub struct AttemptRecord {
    pub id: AttemptId,
    pub user: String,
    pub problem_title: Title,
    pub contest: Option<String>,
    pub zone: Option<String>,
    pub expires_at: Time,
    /// None for one that ran out unanswered.
    pub submission: Option<SubmissionView>,
}

impl Submissions {
    /// None where the viewer can no longer see the problem.
    pub async fn standing(&self, viewer: &User, id: SubmissionId) -> Result<Option<Standing>> {
        let (Listed { submission, .. }, _) = self.visible_submission(viewer, id).await?;
        let context = self.catalog.context_of(&submission).await?;
        if !self
            .catalog
            .policy(viewer.actor())
            .sees_problem(&context.problem, context.contest.as_deref())
        {
            return Ok(None);
        }
        let whose = self.counted_with(&submission).await?;
        let progress = self.results.counted(&context, whose, viewer.actor()).await?;
        let is_right =
            |test| progress.best(test).is_some_and(|(verdict, _)| verdict == Verdict::Accepted);
        let tests = context.set.spec.tests.iter().enumerate();
        let unsolved = tests.filter(|(position, test)| !test.sample && !is_right(*position));
        let needs_outputs = !progress.solved && !context.only_attempts_score();
        let owner = self.store.party(submission.participant_id).await?;
        let unranked = context.contest.as_ref().and_then(|contest| match &owner {
            owner if owner.is_ranked_in(contest) => None,
            owner if owner.competes_in(contest) => Some(text!("unranked-disqualified")),
            _ => Some(text!("unranked-staff")),
        });
        Ok(Some(Standing {
            unsolved: unsolved
                .filter(|_| needs_outputs)
                .map(|(_, test)| test.name.clone())
                .collect(),
            total: context.set.scheme.total(),
            progress,
            unranked,
        }))
    }

    /// The user's latest attempts here that have ended, newest first.
    pub async fn past_attempts(
        &self,
        context: &ProblemContext,
        user: &User,
    ) -> Result<Vec<AttemptRecord>> {
        let mut attempts = self
            .store
            .attempts(context.participant_of(user), context.problem.id, context.contest_id())
            .await?;
        attempts.retain(|attempt| !attempt.is_live(self.clock.now()));
        attempts.sort_by_key(|attempt| std::cmp::Reverse(attempt.given_at));
        let mut records = Vec::new();
        for attempt in attempts.into_iter().take(LISTED_ATTEMPTS) {
            let submission = match attempt.submission_id {
                Some(id) => Some(self.get(user, id, std::time::Duration::ZERO).await?),
                None => None,
            };
            records.push(AttemptRecord {
                submission,
                ..record(attempt.id, attempt.expires_at, &user.name, context)
            });
        }
        Ok(records)
    }

    /// The attempts that ran out unanswered within the time that a page of history covers. That
    /// reaches back to `oldest`, unless it is the last page.
    pub async fn unanswered_attempts(
        &self,
        viewer: &User,
        (query, page): (&HistoryQuery, &PageQuery),
        oldest: Option<Time>,
    ) -> Result<Vec<AttemptRecord>> {
        let filter = self.history_filter(viewer, query, page).await?;
        let Some(filter) = filter.filter(|it| it.verdict.is_none() && it.late != Some(true)) else {
            return Ok(Vec::new());
        };
        let newest = match filter.cursor {
            Some(id) => self.store.submission(id).await?.map(|it| it.submitted_at),
            None => None,
        };
        let times = (oldest.unwrap_or(Time(0)), newest.unwrap_or(self.clock.now()));
        let (catalog, mut records) = (self.catalog.current(), Vec::new());
        for found in self.store.unanswered_attempts(&filter, times, page.limit()?).await? {
            let attempt = &found.attempt;
            let context =
                self.catalog.context_in(&catalog, attempt.problem_id, attempt.contest_id).await?;
            records.push(record(attempt.id, attempt.expires_at, &found.user_name, &context));
        }
        Ok(records)
    }
}

fn record(id: AttemptId, expires_at: Time, user: &str, context: &ProblemContext) -> AttemptRecord {
    AttemptRecord {
        id,
        user: user.into(),
        problem_title: context.problem.titled(),
        contest: context.contest_slug().map(Into::into),
        zone: context.zone(),
        expires_at,
        submission: None,
    }
}
