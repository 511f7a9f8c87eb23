use sqlx::types::Json;

use super::{Result, Store, Tx};
use crate::domain::{Details, Note, ProblemId, SetStatus, Spec, TestSet, TestSetId, Time};

pub struct NewTestSet {
    pub publish_when_ready: bool,
    /// Which edition of a built-in package it is.
    pub builtin: Option<String>,
    pub reason: String,
    pub report: Vec<Note>,
    pub details: Option<Details>,
    pub spec: Spec,
}

/// A test set without its tests.
#[derive(Debug, sqlx::FromRow)]
pub struct SetSummary {
    pub id: TestSetId,
    pub version: u32,
    pub status: SetStatus,
    /// Whether it has ever been live.
    pub published: bool,
    pub builtin: Option<String>,
    pub reason: String,
    pub created_at: Time,
}

impl Store {
    pub async fn test_set(&self, id: TestSetId) -> Result<TestSet> {
        let query = sqlx::query_as("SELECT * FROM test_sets WHERE id = $1").bind(id);
        Ok(query.fetch_one(&self.reader).await?)
    }

    /// Newest first.
    pub async fn test_sets(&self, problem: ProblemId) -> Result<Vec<SetSummary>> {
        Ok(sqlx::query_as(
            "SELECT id, version, status, published, builtin, reason, created_at FROM test_sets
             WHERE problem_id = $1 ORDER BY version DESC",
        )
        .bind(problem)
        .fetch_all(&self.reader)
        .await?)
    }
}

impl Tx {
    /// Returns its id and version.
    pub async fn insert_test_set(
        &mut self,
        problem: ProblemId,
        new: &NewTestSet,
    ) -> Result<(TestSetId, u32)> {
        Ok(sqlx::query_as(
            "INSERT INTO test_sets (problem_id, version, status, publish_when_ready, builtin,
                                    reason, created_at, errors, report, details, spec)
             VALUES ($1, (SELECT coalesce(max(version), 0) + 1 FROM test_sets WHERE problem_id = $1),
                     'preparing', $2, $3, $4, $5, '[]', $6, $7, $8)
             RETURNING id, version",
        )
        .bind(problem)
        .bind(new.publish_when_ready)
        .bind(&new.builtin)
        .bind(&new.reason)
        .bind(Time::now())
        .bind(Json(&new.report))
        .bind(new.details.as_ref().map(Json))
        .bind(Json(&new.spec))
        .fetch_one(&mut *self.0)
        .await?)
    }

    /// Stores the outcome of preparing a set. Returns whether it asked to be published, and no
    /// later version has gone live meanwhile.
    pub async fn finish_test_set(&mut self, set: &TestSet) -> Result<bool> {
        Ok(sqlx::query_scalar(
            "UPDATE test_sets SET status = $2, errors = $3, report = $4, spec = $5 WHERE id = $1
             RETURNING publish_when_ready AND NOT EXISTS
                 (SELECT 1 FROM problems p WHERE p.id = problem_id AND p.live_set_id > $1)",
        )
        .bind(set.id)
        .bind(set.status)
        .bind(Json(&set.errors))
        .bind(Json(&set.report))
        .bind(Json(&set.spec))
        .fetch_one(&mut *self.0)
        .await?)
    }

    /// Marks a set as published. Hands over what its package said of the problem, once, so that
    /// going back to the set later does not undo an admin's edits.
    pub async fn mark_published(&mut self, id: TestSetId) -> Result<Option<Details>> {
        let query = sqlx::query_scalar("SELECT details FROM test_sets WHERE id = $1").bind(id);
        let details: Option<Json<Details>> = query.fetch_one(&mut *self.0).await?;
        let clear =
            sqlx::query("UPDATE test_sets SET published = true, details = NULL WHERE id = $1")
                .bind(id);
        clear.execute(&mut *self.0).await?;
        Ok(details.map(|Json(details)| details))
    }
}
