//! The queue. On one machine its leases are in the server's memory, so a claim needs no commit and
//! ends with the process. Those of several machines are in `cluster/claims.rs`.

use serde::Serialize;

use super::sql::{Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{
    ContestId, ParticipantId, ProblemId, Submission, SubmissionId, Time, word_enum,
};

word_enum! {
    JobKind {
        /// Of a submission.
        Judge = "judge",
        /// Of a test set.
        Prepare = "prepare",
        /// Of a problem's submissions that were judged on another set than the live one.
        Rejudge = "rejudge",
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub kind: JobKind,
    pub subject: String,
    pub cursor: i64,
    pub failures: u32,
    /// Why it last failed.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct DueSubmission {
    pub id: SubmissionId,
    pub problem_id: ProblemId,
    pub participant_id: ParticipantId,
}

impl From<&Submission> for DueSubmission {
    fn from(&Submission { id, problem_id, participant_id, .. }: &Submission) -> Self {
        Self { id, problem_id, participant_id }
    }
}

/// A job that has failed, and will be tried again.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct FailingJob {
    pub kind: JobKind,
    /// The id of a submission, a test set or a problem.
    pub subject: String,
    pub failures: u32,
    /// Why it last failed.
    pub error: String,
}

#[derive(Debug, Default, Serialize, utoipa::ToSchema)]
pub struct QueueLengths {
    /// Submissions that wait for a verdict.
    pub judge: u32,
    /// Test sets.
    pub prepare: u32,
    /// Problems.
    pub rejudge: u32,
}

from_row!(Job { kind, subject, cursor, failures, error });
from_row!(DueSubmission { id, problem_id, participant_id });
from_row!(FailingJob { kind, subject, failures, error });
from_row!(QueueLengths { judge, prepare, rejudge });

impl Job {
    /// No job is put off for longer. One that seems to be has seen the clock set back, and is due.
    pub const LONGEST_DELAY_SECONDS: i64 = 30;
}

impl Store {
    /// Oldest first. It takes as long as the queue is.
    pub async fn due_submissions(&self, now: Time) -> Result<Vec<DueSubmission>> {
        let query = Query::new(
            "SELECT s.id, s.problem_id, s.participant_id
             FROM jobs j CROSS JOIN submissions s ON s.id = j.subject
             WHERE j.kind = 'judge' AND j.run_after NOT BETWEEN $1 + 1 AND $2 ORDER BY s.seq",
        );
        let latest = now.plus_seconds(Job::LONGEST_DELAY_SECONDS);
        Ok(query.bind(now).bind(latest).fetch_all(&self.reader).await?)
    }

    /// For test sets and problems, oldest first.
    pub async fn due_jobs(&self, kind: JobKind, now: Time) -> Result<Vec<Job>> {
        let query = Query::new(
            "SELECT * FROM jobs WHERE kind = $1 AND run_after NOT BETWEEN $2 + 1 AND $3
             ORDER BY CAST(subject AS INTEGER)",
        );
        let latest = now.plus_seconds(Job::LONGEST_DELAY_SECONDS);
        Ok(query.bind(kind).bind(now).bind(latest).fetch_all(&self.reader).await?)
    }

    pub async fn job(&self, kind: JobKind, subject: &str) -> Result<Option<Job>> {
        let query = Query::new("SELECT * FROM jobs WHERE kind = $1 AND subject = $2");
        Ok(query.bind(kind).bind(subject).fetch_optional(&self.reader).await?)
    }

    /// Those that have failed most often first.
    pub async fn failing_jobs(&self, limit: u32) -> Result<Vec<FailingJob>> {
        let sql = "SELECT * FROM jobs WHERE error IS NOT NULL ORDER BY failures DESC LIMIT $1";
        Ok(Query::new(sql).bind(limit).fetch_all(&self.reader).await?)
    }

    /// Reads the newest row of each table that judging needs.
    pub async fn probe(&self) -> Result<()> {
        let query = Query::new(
            "SELECT (SELECT outputs FROM submissions ORDER BY seq DESC LIMIT 1),
                    (SELECT results FROM judgings ORDER BY id DESC LIMIT 1),
                    (SELECT hash FROM files ORDER BY id DESC LIMIT 1),
                    (SELECT subject FROM jobs LIMIT 1)",
        );
        query.execute(&self.reader).await?;
        Ok(())
    }

    /// Whether a contest has work from up to a time that waits to be judged, or judged again.
    pub async fn is_judging(&self, contest: ContestId, until: Time) -> Result<bool> {
        let query = Query::new(
            "SELECT EXISTS (SELECT 1 FROM jobs CROSS JOIN submissions s ON s.id = subject
                            WHERE kind = 'judge' AND s.contest_id = $1 AND s.verdict IS NULL
                              AND s.submitted_at <= $2)
                 OR EXISTS (SELECT 1 FROM jobs CROSS JOIN submissions s ON s.contest_id = $1
                            WHERE kind = 'rejudge' AND CAST(s.problem_id AS TEXT) = +subject
                              AND NOT EXISTS (SELECT 1 FROM kept_sets k
                                              WHERE k.contest_id = $1 AND k.problem_id = s.problem_id))",
        );
        Ok(query.bind(contest).bind(until).fetch_one(&self.reader).await?)
    }

    pub async fn queue_lengths(&self) -> Result<QueueLengths> {
        let query = Query::new(
            "SELECT count(*) FILTER (WHERE kind = 'judge') AS judge,
                    count(*) FILTER (WHERE kind = 'prepare') AS prepare,
                    count(*) FILTER (WHERE kind = 'rejudge') AS rejudge FROM jobs",
        );
        Ok(query.fetch_one(&self.reader).await?)
    }
}

impl Tx {
    /// A job that is queued already starts again from its beginning.
    pub async fn queue(&mut self, kind: JobKind, subject: &str) -> Result<()> {
        let query = Query::new(
            "INSERT INTO jobs (kind, subject) VALUES ($1, $2)
             ON CONFLICT (kind, subject) DO UPDATE SET cursor = 0, failures = 0, run_after = 0,
                                                       error = NULL",
        );
        query.bind(kind).bind(subject).execute(&mut self.0).await?;
        Ok(())
    }

    /// Queues every submission with a judge error. Returns how many.
    pub async fn queue_judge_errors(&mut self) -> Result<u64> {
        let query = Query::new(
            "INSERT INTO jobs (kind, subject) SELECT 'judge', id FROM submissions
             WHERE verdict = 'judge_error' ON CONFLICT DO NOTHING",
        );
        Ok(query.execute(&mut self.0).await?)
    }

    /// Stores a job's cursor, failures and error.
    pub async fn update_job(&mut self, job: &Job, run_after: Time) -> Result<()> {
        Query::new(
            "UPDATE jobs SET cursor = $3, failures = $4, run_after = $5, error = $6
             WHERE kind = $1 AND subject = $2",
        )
        .bind(job.kind)
        .bind(&job.subject)
        .bind(job.cursor)
        .bind(job.failures)
        .bind(run_after)
        .bind(&job.error)
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    pub async fn delete_job(&mut self, kind: JobKind, subject: &str) -> Result<()> {
        let query = Query::new("DELETE FROM jobs WHERE kind = $1 AND subject = $2");
        query.bind(kind).bind(subject).execute(&mut self.0).await?;
        Ok(())
    }
}
