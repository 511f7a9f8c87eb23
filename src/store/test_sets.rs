use super::sql::{Json, Query, Target, from_row};
use super::{Result, Store, Tx};
use crate::domain::{
    Details, Note, ProblemId, SetStatus, Spec, TestSet, TestSetId, Time, UserId, word_enum,
};

word_enum! {
    /// What publishing does to the contests that are over.
    FinishedContests {
        /// They take the new set, unless it has inputs that they did not have.
        Regrade = "regrade",
        /// None of them changes.
        Keep = "keep",
    }
}

/// What an upload asked for, beside its tests.
pub struct PendingSet {
    pub publish_when_ready: bool,
    pub finished_contests: FinishedContests,
    /// Which edition of a built-in package it is.
    pub builtin: Option<String>,
    pub uploaded_by: Option<UserId>,
    /// What its package says of the problem, until it is published.
    pub details: Option<Details>,
}

from_row!(PendingSet { publish_when_ready, finished_contests, builtin, uploaded_by; json: details });

async fn pending_set(db: impl Into<Target<'_>>, id: TestSetId) -> Result<PendingSet> {
    let query = Query::new(
        "SELECT publish_when_ready, finished_contests, builtin, uploaded_by, details
         FROM test_sets WHERE id = $1",
    );
    Ok(query.bind(id).fetch_one(db).await?)
}

pub struct NewTestSet {
    pub pending: PendingSet,
    pub reason: String,
    pub created_at: Time,
    pub report: Vec<Note>,
    pub spec: Spec,
}

/// A test set without its tests.
#[derive(Debug)]
pub struct SetSummary {
    pub id: TestSetId,
    pub version: u32,
    pub status: SetStatus,
    /// Whether it has ever been live.
    pub published: bool,
    pub publish_when_ready: bool,
    pub builtin: Option<String>,
    pub reason: String,
    pub created_at: Time,
}

from_row!(SetSummary {
    id,
    version,
    status,
    published,
    publish_when_ready,
    builtin,
    reason,
    created_at
});
from_row!(TestSet { id, problem_id, version, status, reason, created_at; json: errors, report, spec });

impl Store {
    pub async fn test_set(&self, id: TestSetId) -> Result<TestSet> {
        let query = Query::new("SELECT * FROM test_sets WHERE id = $1").bind(id);
        Ok(query.fetch_one(&self.reader).await?)
    }

    pub async fn pending_set(&self, id: TestSetId) -> Result<PendingSet> {
        pending_set(&self.reader, id).await
    }

    /// Newest first.
    pub async fn test_sets(&self, problem: ProblemId) -> Result<Vec<SetSummary>> {
        Ok(Query::new(
            "SELECT id, version, status, published, publish_when_ready, builtin, reason, created_at
             FROM test_sets WHERE problem_id = $1 ORDER BY version DESC",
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
        Ok(Query::new(
            "INSERT INTO test_sets (problem_id, version, status, publish_when_ready, builtin,
                                    reason, created_at, errors, report, details, spec,
                                    finished_contests, uploaded_by, id)
             VALUES ($1, (SELECT coalesce(max(version), 0) + 1 FROM test_sets WHERE problem_id = $1),
                     'preparing', $2, $3, $4, $5, '[]', $6, $7, $8, $9, $10,
                     1 + max((SELECT coalesce(max(id), 0) FROM test_sets),
                             (SELECT coalesce(max(id), 0) FROM deleted WHERE kind = 'test set')))
             RETURNING id, version",
        )
        .bind(problem)
        .bind(new.pending.publish_when_ready)
        .bind(&new.pending.builtin)
        .bind(&new.reason)
        .bind(new.created_at)
        .bind(Json(&new.report))
        .bind(new.pending.details.as_ref().map(Json))
        .bind(Json(&new.spec))
        .bind(new.pending.finished_contests)
        .bind(new.pending.uploaded_by)
        .fetch_one(&mut self.0)
        .await?)
    }

    pub async fn newest_version(&mut self, problem: ProblemId) -> Result<u32> {
        let sql = "SELECT coalesce(max(version), 0) FROM test_sets WHERE problem_id = $1";
        Ok(Query::new(sql).bind(problem).fetch_one(&mut self.0).await?)
    }

    pub async fn pending_set(&mut self, id: TestSetId) -> Result<PendingSet> {
        pending_set(&mut self.0, id).await
    }

    /// Stores the outcome of preparing a set.
    pub async fn finish_test_set(&mut self, set: &TestSet) -> Result<()> {
        Query::new(
            "UPDATE test_sets SET status = $2, errors = $3, report = $4, spec = $5 WHERE id = $1",
        )
        .bind(set.id)
        .bind(set.status)
        .bind(Json(&set.errors))
        .bind(Json(&set.report))
        .bind(Json(&set.spec))
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    /// Also forgets what the set's package said of the problem, so that going back to the set
    /// later does not undo an admin's edits.
    pub async fn mark_published(&mut self, id: TestSetId) -> Result<()> {
        let sql = "UPDATE test_sets SET published = true, details = NULL WHERE id = $1";
        Query::new(sql).bind(id).execute(&mut self.0).await?;
        Ok(())
    }
}
