//! Reading submissions for counting: all of them once, and from then on only what is new.

use sqlx::{QueryBuilder, Sqlite};

use super::history::SELECT_LISTED;
use super::{Listed, Result, Store};
use crate::domain::{ContestId, JudgingId, ParticipantId, ProblemId};

/// Whose submissions are read.
#[derive(Clone, Copy, Debug)]
pub enum ResultScope {
    Participant(ParticipantId),
    /// One participant on one problem.
    Work(ParticipantId, ProblemId),
    Contest(ContestId),
    /// Everyone's, in practice and in contests.
    Problem(ProblemId),
}

/// The newest submission and the newest judging. Both rise in the order of commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Watermark {
    pub seq: i64,
    pub judging: JudgingId,
}

impl Default for Watermark {
    fn default() -> Self {
        Self { seq: 0, judging: JudgingId(0) }
    }
}

impl ResultScope {
    /// `own_index` is `+` where SQLite must keep off the index of contests, or of problems.
    fn select(self, own_index: &str) -> QueryBuilder<Sqlite> {
        let mut query = QueryBuilder::new(SELECT_LISTED);
        match self {
            Self::Participant(id) => query.push(" AND s.participant_id = ").push_bind(id),
            Self::Work(id, problem) => {
                query.push(" AND s.participant_id = ").push_bind(id);
                query.push(" AND +s.problem_id = ").push_bind(problem)
            }
            Self::Problem(id) => {
                query.push(format_args!(" AND {own_index}s.problem_id = ")).push_bind(id)
            }
            Self::Contest(id) => {
                query.push(format_args!(" AND {own_index}s.contest_id = ")).push_bind(id)
            }
        };
        query
    }
}

impl Store {
    pub async fn watermark(&self) -> Result<Watermark> {
        let query = sqlx::query_as(
            "SELECT (SELECT coalesce(max(seq), 0) FROM submissions) AS seq,
                    (SELECT coalesce(max(id), 0) FROM judgings) AS judging",
        );
        Ok(query.fetch_one(&self.reader).await?)
    }

    /// Those that were stored after `seq` and up to `until`, in that order.
    pub async fn stored_since(
        &self,
        scope: ResultScope,
        (seq, until): (i64, i64),
        limit: u32,
    ) -> Result<Vec<Listed>> {
        let mut query = scope.select("");
        query.push(" AND s.seq > ").push_bind(seq).push(" AND s.seq <= ").push_bind(until);
        query.push(" ORDER BY s.seq LIMIT ").push_bind(limit);
        Ok(query.build_query_as().fetch_all(&self.reader).await?)
    }

    /// Those that were stored up to `since`, and have been judged after it, in that order.
    pub async fn judged_since(
        &self,
        scope: ResultScope,
        since: Watermark,
        limit: u32,
    ) -> Result<Vec<Listed>> {
        let mut query = scope.select("+");
        // A contest has many submissions and few new judgings, and a participant the reverse.
        if matches!(scope, ResultScope::Contest(_) | ResultScope::Problem(_)) {
            query.push(" AND s.id IN (SELECT submission_id FROM judgings WHERE id > ");
            query.push_bind(since.judging).push(")");
        }
        query.push(" AND s.judging_id > ").push_bind(since.judging);
        query.push(" AND +s.seq <= ").push_bind(since.seq);
        query.push(" ORDER BY s.judging_id LIMIT ").push_bind(limit);
        Ok(query.build_query_as().fetch_all(&self.reader).await?)
    }
}
