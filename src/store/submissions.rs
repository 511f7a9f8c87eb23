use std::sync::Arc;

use super::sql::{Json, List, Query, from_row};
use super::{Lease, Result, Staged, Store, Tx};
use crate::domain::{
    Charge, ContestId, Hash, ProblemId, Submission, SubmissionId, Time, User, UserId,
};

/// What makes a repeated request recognisable.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Of the route and the idempotency key.
    pub key: Hash,
    /// Of the content.
    pub digest: Hash,
}

pub struct NewSubmission {
    pub submission: Arc<Submission>,
    pub request: Option<Request>,
    pub files: Staged,
    /// Where several machines share the limits, they are applied in the commit.
    pub charge: Option<Charge>,
    /// Of the turns under which it was allowed. It is not stored once one has lapsed.
    pub leases: Vec<Lease>,
}

from_row!(Submission {
    id, user_id, participant_id, problem_id, test_set_id, contest_id, attempt_id, submitted_at, late,
    overdue, void, purged, judging_id; json: sources, ignored, outputs
});

impl Store {
    pub async fn submission(&self, id: SubmissionId) -> Result<Option<Submission>> {
        let query = Query::new("SELECT * FROM submissions WHERE id = $1").bind(id);
        Ok(query.fetch_optional(&self.reader).await?)
    }

    /// The submission that a request with this key made, and the digest of its content.
    pub async fn requested(&self, user: UserId, key: Hash) -> Result<Option<(SubmissionId, Hash)>> {
        let sql =
            "SELECT id, request_digest FROM submissions WHERE user_id = $1 AND request_key = $2";
        Ok(Query::new(sql).bind(user).bind(key).fetch_optional(&self.reader).await?)
    }

    pub async fn stored_bytes(&self, user: &User) -> Result<u64> {
        let query = Query::new(
            "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM submissions
             WHERE participant_id IN (SELECT value FROM json_each($1)) AND +user_id = $2 AND NOT purged",
        );
        Ok(query.bind(List(user.has_sent_for())).bind(user.id).fetch_one(&self.reader).await?)
    }
}

impl Tx {
    pub(super) async fn insert_submissions(&mut self, group: &[&NewSubmission]) -> Result<()> {
        if group.is_empty() {
            return Ok(());
        }
        self.insert_files(group.iter().flat_map(|new| &new.files.rows)).await?;
        let mut rows = Vec::with_capacity(group.len());
        for NewSubmission { submission: s, request, .. } in group {
            let (key, digest) = request.map(|request| (request.key, request.digest)).unzip();
            rows.push((
                s.id,
                s.user_id,
                s.problem_id,
                s.test_set_id,
                s.contest_id,
                s.attempt_id,
                s.submitted_at.0,
                s.late,
                s.bytes(),
                key,
                digest,
                &s.sources,
                &s.ignored,
                &s.outputs,
                s.participant_id,
                s.overdue,
            ));
        }
        Query::new(
            "INSERT INTO submissions (id, user_id, problem_id, test_set_id, contest_id, attempt_id,
                 submitted_at, late, bytes, request_key, request_digest, sources, ignored, outputs,
                 participant_id, overdue)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                    CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT), value ->> 5,
                    CAST(value ->> 6 AS BIGINT), CAST(value ->> 7 AS BOOLEAN),
                    CAST(value ->> 8 AS BIGINT), value ->> 9, value ->> 10, value -> 11, value -> 12,
                    value -> 13, CAST(value ->> 14 AS BIGINT), CAST(value ->> 15 AS BOOLEAN)
             FROM jsonb_each($1)",
        )
        .bind(Json(rows))
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    pub async fn set_void(&mut self, id: SubmissionId, void: bool) -> Result<()> {
        let query = Query::new("UPDATE submissions SET void = $2 WHERE id = $1");
        query.bind(id).bind(void).execute(&mut self.0).await?;
        Ok(())
    }

    /// Who has sent an output, in a contest, for one of these inputs of a problem, with their teams.
    pub async fn users_who_answered(
        &mut self,
        contest: ContestId,
        problem: ProblemId,
        inputs: &[Hash],
    ) -> Result<Vec<UserId>> {
        let query = Query::new(
            "SELECT DISTINCT coalesce(m.user_id, s.user_id)
             FROM submissions s
                  LEFT JOIN team_members m ON m.team_id = s.participant_id AND NOT m.removed,
                  json_each(s.outputs) o
             WHERE s.contest_id = $1 AND +s.problem_id = $2
               AND o.value ->> 'input' IN (SELECT value FROM json_each($3))",
        );
        Ok(query.bind(contest).bind(problem).bind(List(inputs)).fetch_all(&mut self.0).await?)
    }

    /// Lets go of the files of a user's judged submissions from before a time, apart from those
    /// in the contests `spared`. Returns how many submissions that was.
    pub async fn purge(&mut self, user: &User, before: Time, spared: &[ContestId]) -> Result<u64> {
        let query = Query::new(
            "UPDATE submissions SET purged = true
             WHERE participant_id IN (SELECT value FROM json_each($1)) AND +user_id = $4
               AND submitted_at < $2 AND NOT purged
               AND +verdict <> 'judge_error'
               AND coalesce(contest_id, 0) NOT IN (SELECT value FROM json_each($3))",
        );
        let done = query
            .bind(List(user.has_sent_for()))
            .bind(before)
            .bind(List(spared))
            .bind(user.id)
            .execute(&mut self.0)
            .await?;
        self.recount_spending(Some(user.id)).await.map(|()| done)
    }
}
