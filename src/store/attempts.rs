use std::collections::HashMap;

use super::sql::{Json, List, Query, from_row};
use super::{HistoryFilter, Result, Store, Tx};
use crate::domain::{
    Attempt, AttemptId, Contest, ContestId, FileRef, Hash, ParticipantId, ProblemId, Role,
    TestSetId, Time, User,
};

/// Selects [`Attempt`]s from `attempts a`, with their `submissions s`.
macro_rules! select_attempts {
    ($condition:literal) => {
        concat!(
            "SELECT a.*, s.id AS submission_id
             FROM attempts a LEFT JOIN submissions s ON s.attempt_id = a.id WHERE ",
            $condition
        )
    };
}

/// A personal input that is ready to be given out.
pub struct SpareAttempt {
    pub problem_id: ProblemId,
    pub test_set_id: TestSetId,
    pub seed: u64,
    pub input: FileRef,
    pub answer: FileRef,
    pub fingerprint: Hash,
}

/// The personal inputs of one set that are ready.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    pub count: u32,
    pub bytes: u64,
}

pub struct NamedAttempt {
    pub attempt: Attempt,
    pub user_name: String,
}

from_row!(Attempt {
    id, problem_id, test_set_id, participant_id, contest_id, given_at, expires_at, submission_id;
    json: input, answer
});
from_row!(NamedAttempt { user_name; whole: attempt });

impl Store {
    /// Those whose timer ended from `from` until before `to`, newest first.
    pub async fn unanswered_attempts(
        &self,
        filter: &HistoryFilter,
        (from, to): (Time, Time),
        limit: u32,
    ) -> Result<Vec<NamedAttempt>> {
        let mut query = Query::new(
            "SELECT a.*, NULL AS submission_id, u.name AS user_name
             FROM attempts a CROSS JOIN users u ON u.id = a.user_id
             WHERE NOT EXISTS (SELECT 1 FROM submissions WHERE attempt_id = a.id)",
        );
        query
            .push(" AND a.expires_at >= ")
            .push_bind(from)
            .push(" AND a.expires_at < ")
            .push_bind(to);
        filter.push_owners(&mut query, "a");
        let ids = [
            ("problem_id", filter.problem.map(|id| id.0)),
            ("contest_id", filter.contest.map(|id| id.0)),
        ];
        for (column, id) in ids.into_iter().filter(|(_, id)| id.is_some()) {
            query.push(format_args!(" AND a.{column} = ")).push_bind(id);
        }
        query.push(" ORDER BY a.expires_at DESC LIMIT ").push_bind(limit);
        Ok(query.fetch_all(&self.reader).await?)
    }

    pub async fn attempt(&self, id: AttemptId) -> Result<Option<Attempt>> {
        let query = Query::new(select_attempts!("a.id = $1 AND a.participant_id IS NOT NULL"));
        Ok(query.bind(id).fetch_optional(&self.reader).await?)
    }

    /// One participant's on one problem, in practice or in one contest.
    pub async fn attempts(
        &self,
        participant: ParticipantId,
        problem: ProblemId,
        contest: Option<ContestId>,
    ) -> Result<Vec<Attempt>> {
        let query = Query::new(select_attempts!(
            "a.participant_id = $1 AND a.problem_id = $2 AND +a.contest_id IS NOT DISTINCT FROM $3"
        ));
        Ok(query.bind(participant).bind(problem).bind(contest).fetch_all(&self.reader).await?)
    }

    /// Those of a contest whose timer ends from `from` until before `to`.
    pub async fn attempts_ending(
        &self,
        id: ContestId,
        from: Time,
        to: Time,
    ) -> Result<Vec<Attempt>> {
        let query = Query::new(select_attempts!(
            "a.contest_id = $1 AND a.expires_at >= $2 AND a.expires_at < $3"
        ));
        Ok(query.bind(id).bind(from).bind(to).fetch_all(&self.reader).await?)
    }

    /// How many of a problem's attempts in contests have a timer that ended before `now`.
    pub async fn count_ended_attempts(&self, problem: ProblemId, now: Time) -> Result<u64> {
        let query = Query::new(
            "SELECT count(*) FROM attempts
             WHERE contest_id IS NOT NULL AND expires_at < $2 AND problem_id = $1",
        );
        Ok(query.bind(problem).bind(now).fetch_one(&self.reader).await?)
    }

    /// Of each set that has any.
    pub async fn spare_attempts(&self) -> Result<HashMap<TestSetId, Stock>> {
        let query = Query::new(
            "SELECT test_set_id, count(*),
                    CAST(sum(CAST(input ->> 'size' AS BIGINT) + CAST(answer ->> 'size' AS BIGINT)) AS BIGINT)
             FROM attempts WHERE participant_id IS NULL GROUP BY test_set_id",
        );
        let rows: Vec<(TestSetId, u32, u64)> = query.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(set, count, bytes)| (set, Stock { count, bytes })).collect())
    }

    pub async fn count_spare_attempts(&self, set: TestSetId) -> Result<u32> {
        let sql = "SELECT count(*) FROM attempts WHERE participant_id IS NULL AND test_set_id = $1";
        Ok(Query::new(sql).bind(set).fetch_one(&self.reader).await?)
    }

    /// About how many of those who can take part in a contest have had no attempt at a problem there.
    pub async fn count_yet_to_attempt(&self, contest: &Contest, problem: ProblemId) -> Result<u32> {
        let query = Query::new(
            "SELECT max(0, (SELECT count(*) FROM users WHERE role = $1 AND NOT disabled
                              AND ($5 OR id IN (SELECT user_id FROM memberships
                                   WHERE group_name IN (SELECT value FROM json_each($2)))))
                         - (SELECT count(DISTINCT participant_id) FROM attempts
                            WHERE contest_id = $3 AND problem_id = $4))",
        );
        let query = query.bind(Role::User).bind(List(&contest.rules.groups));
        let query = query.bind(contest.id).bind(problem).bind(contest.rules.groups.is_empty());
        Ok(query.fetch_one(&self.reader).await?)
    }

    /// The other user who alone was given an input with this answer. An answer that several
    /// users' inputs share says nothing about where it came from.
    pub async fn owner_of_answer(
        &self,
        mine: &Attempt,
        fingerprint: Hash,
    ) -> Result<Option<String>> {
        let owners: Vec<(ParticipantId, String)> = Query::new(
            "SELECT DISTINCT a.participant_id, u.name FROM attempts a JOIN users u ON u.id = +a.user_id
             WHERE a.fingerprint = $1 AND a.problem_id = $2 LIMIT 2",
        )
        .bind(fingerprint)
        .bind(mine.problem_id)
        .fetch_all(&self.reader)
        .await?;
        Ok(<[_; 1]>::try_from(owners)
            .ok()
            .and_then(|[(id, name)]| (id != mine.participant_id).then_some(name)))
    }
}

impl Tx {
    pub async fn insert_spare_attempt(&mut self, spare: &SpareAttempt) -> Result<()> {
        Query::new(
            "INSERT INTO attempts (id, problem_id, test_set_id, seed, input, answer, fingerprint)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        )
        .bind(AttemptId::fresh())
        .bind(spare.problem_id)
        .bind(spare.test_set_id)
        .bind(spare.seed.to_string())
        .bind(Json(spare.input))
        .bind(Json(spare.answer))
        .bind(spare.fingerprint)
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    /// None when the set has no spare one.
    pub async fn give_attempt(
        &mut self,
        set: TestSetId,
        user: &User,
        contest: Option<ContestId>,
        (given_at, expires_at): (Time, Time),
    ) -> Result<Option<Attempt>> {
        Ok(Query::new(
            "UPDATE attempts SET user_id = $2, contest_id = $3, given_at = $4, expires_at = $5,
                                 participant_id = $6
             WHERE id = (SELECT id FROM attempts
                         WHERE participant_id IS NULL AND test_set_id = $1 LIMIT 1)
             RETURNING *, NULL AS submission_id",
        )
        .bind(set)
        .bind(user.id)
        .bind(contest)
        .bind(given_at)
        .bind(expires_at)
        .bind(user.participant_in(contest))
        .fetch_optional(&mut self.0)
        .await?)
    }

    pub async fn end_attempt(&mut self, id: AttemptId, at: Time) -> Result<()> {
        let query =
            Query::new("UPDATE attempts SET expires_at = min(expires_at, $2) WHERE id = $1");
        query.bind(id).bind(at).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn live_attempts_in(&mut self, id: ContestId, now: Time) -> Result<Vec<Attempt>> {
        let query = Query::new(select_attempts!(
            "a.contest_id = $1 AND a.expires_at >= $2 AND s.id IS NULL"
        ));
        Ok(query.bind(id).bind(now).fetch_all(&mut self.0).await?)
    }

    pub async fn set_attempt_end(&mut self, id: AttemptId, at: Time) -> Result<()> {
        let query = Query::new("UPDATE attempts SET expires_at = $2 WHERE id = $1");
        query.bind(id).bind(at).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn set_attempt_answer(&mut self, attempt: &Attempt, fingerprint: Hash) -> Result<()> {
        let sql =
            "UPDATE attempts SET test_set_id = $2, answer = $3, fingerprint = $4 WHERE id = $1";
        Query::new(sql)
            .bind(attempt.id)
            .bind(attempt.test_set_id)
            .bind(Json(attempt.answer))
            .bind(fingerprint)
            .execute(&mut self.0)
            .await?;
        Ok(())
    }

    pub async fn delete_spare_attempts(&mut self, problem: ProblemId) -> Result<()> {
        let query =
            Query::new("DELETE FROM attempts WHERE participant_id IS NULL AND problem_id = $1");
        query.bind(problem).execute(&mut self.0).await?;
        Ok(())
    }
}
