use sqlx::types::Json;

use super::{Result, Store, Tx};
use crate::domain::{ContestId, ProblemId, SubmissionId, TestSetId, Time, UserId};

/// A user's best result on one test, in practice or in one contest.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Best {
    pub test_set_id: TestSetId,
    pub contest_id: Option<ContestId>,
    /// The test's position; none for attempts.
    pub test: Option<u32>,
    pub marks: f64,
    pub submission_id: SubmissionId,
    pub submitted_at: Time,
}

impl Store {
    /// On one set, or on every set that is in use. Oldest first.
    pub async fn bests(&self, user: UserId, set: Option<TestSetId>) -> Result<Vec<Best>> {
        let query = sqlx::query_as(
            "SELECT p.test_set_id, s.contest_id, nullif(p.test, -1) AS test, p.marks,
                    p.submission_id, s.submitted_at
             FROM progress p CROSS JOIN submissions s ON s.id = p.submission_id
             WHERE p.user_id = $1 AND p.test_set_id IN
                 (SELECT $2 UNION ALL SELECT live_set_id FROM problems WHERE $2 IS NULL
                  UNION ALL SELECT test_set_id FROM kept_sets WHERE $2 IS NULL)
             ORDER BY s.submitted_at",
        );
        Ok(query.bind(user).bind(set).fetch_all(&self.reader).await?)
    }
}

impl Tx {
    /// Gives a new set the best results on these tests of an old one. None stands for attempts.
    pub async fn copy_progress(
        &mut self,
        (from, to): (TestSetId, TestSetId),
        tests: &[(Option<usize>, Option<usize>)],
    ) -> Result<()> {
        let query = sqlx::query(
            "WITH moves AS MATERIALIZED
                 (SELECT coalesce(value ->> 0, -1) AS old, coalesce(value ->> 1, -1) AS new
                  FROM json_each($3))
             INSERT INTO progress
             SELECT p.user_id, $2, p.contest_id, moves.new, p.marks, p.submission_id
             FROM users u CROSS JOIN progress p ON p.user_id = u.id AND p.test_set_id = $1
                  CROSS JOIN moves ON moves.old = p.test WHERE true
             ON CONFLICT DO NOTHING",
        );
        query.bind(from).bind(to).bind(Json(tests)).execute(&mut *self.0).await?;
        Ok(())
    }

    pub(super) async fn rebuild_progress(
        &mut self,
        user: UserId,
        problem: ProblemId,
    ) -> Result<()> {
        sqlx::query(
            "DELETE FROM progress
             WHERE user_id = $1 AND test_set_id IN (SELECT id FROM test_sets WHERE problem_id = $2);
             INSERT INTO progress
             SELECT user_id, test_set_id, contest_id, test, marks, submission_id FROM marks
             WHERE user_id = $1 AND +problem_id = $2 ORDER BY marks DESC, seq
             ON CONFLICT DO NOTHING",
        )
        .bind(user)
        .bind(problem)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
