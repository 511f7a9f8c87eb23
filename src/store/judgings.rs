use std::collections::HashSet;
use std::sync::Arc;

use super::sql::{Json, List, Query, from_row};
use super::{Check, Lease, Result, Store, Tx};
use crate::domain::{
    ContestId, Judging, JudgingId, ProblemId, SubmissionId, TestSetId, Time, Verdict,
};

pub struct NewJudging {
    pub submission_id: SubmissionId,
    /// The submission's newest judging when it was read.
    pub follows: Option<JudgingId>,
    /// The problem's count of publications when the judging's set was chosen.
    pub publications: i64,
    pub judging: Arc<Judging>,
    pub checks: Vec<Check>,
    /// Of its job. Nothing is stored once that has lapsed.
    pub lease: Option<Lease>,
}

from_row!(Judging { test_set_id, judged_at, verdict, score; json: results });

impl Store {
    /// Oldest first.
    pub async fn judgings(&self, id: SubmissionId) -> Result<Vec<Judging>> {
        let query = Query::new("SELECT * FROM judgings WHERE submission_id = $1 ORDER BY id");
        Ok(query.bind(id).fetch_all(&self.reader).await?)
    }

    /// Attempts in a contest whose output answers another user's input: the submission, its
    /// owner and that other user.
    pub async fn borrowed_outputs(
        &self,
        id: ContestId,
    ) -> Result<Vec<(SubmissionId, String, String)>> {
        let query = Query::new(
            "SELECT s.id, u.name, j.results -> 0 ->> 'answers_input_of'
             FROM submissions s JOIN judgings j ON j.id = s.judging_id JOIN users u ON u.id = s.user_id
             WHERE s.contest_id = $1 AND s.attempt_id IS NOT NULL
               AND j.results -> 0 ->> 'answers_input_of' IS NOT NULL ORDER BY s.seq",
        );
        Ok(query.bind(id).fetch_all(&self.reader).await?)
    }

    /// For each test's position: its outputs, the wrong ones, and the users who sent a wrong
    /// one, among the problem's latest submissions.
    pub async fn test_tallies(
        &self,
        problem: ProblemId,
        set: TestSetId,
        contests: &[ContestId],
        latest: u32,
    ) -> Result<Vec<(u32, u32, u32, u32)>> {
        let query = Query::new(
            "SELECT CAST(r.value ->> 'test' AS BIGINT), count(*),
                    count(*) FILTER (WHERE r.value ->> 'verdict' = 'wrong_answer'),
                    count(DISTINCT iif(r.value ->> 'verdict' = 'wrong_answer', s.user_id, NULL))
             FROM (SELECT user_id, judging_id FROM submissions
                   WHERE problem_id = $1 AND attempt_id IS NULL
                     AND (contest_id IS NULL OR +contest_id IN (SELECT value FROM json_each($4)))
                   ORDER BY seq DESC LIMIT $3) s
             JOIN judgings j ON j.id = s.judging_id AND j.test_set_id = $2, json_each(j.results) r
             GROUP BY 1",
        );
        Ok(query
            .bind(problem)
            .bind(set)
            .bind(latest)
            .bind(List(contests))
            .fetch_all(&self.reader)
            .await?)
    }

    /// When the latest submissions arrived, when they were first judged, and their verdicts.
    pub async fn recent_verdicts(&self, latest: u32) -> Result<Vec<(Time, Time, Verdict)>> {
        let query = Query::new(
            "SELECT submitted_at,
                    (SELECT min(judged_at) FROM judgings WHERE submission_id = s.id), verdict
             FROM submissions s WHERE +verdict IS NOT NULL ORDER BY seq DESC LIMIT $1",
        );
        Ok(query.bind(latest).fetch_all(&self.reader).await?)
    }
}

impl Tx {
    /// Returns the submissions whose judging was stored. A trigger does the rest.
    pub(super) async fn insert_judgings(
        &mut self,
        group: &[&NewJudging],
    ) -> Result<HashSet<SubmissionId>> {
        if group.is_empty() {
            return Ok(HashSet::new());
        }
        self.insert_checks(group.iter().flat_map(|new| &new.checks)).await?;
        let mut rows = Vec::with_capacity(group.len());
        // SQLite reads all rows before the trigger runs, so it would store a retry and a rejudge
        // of one submission both.
        let mut seen = HashSet::with_capacity(group.len());
        for NewJudging { submission_id, follows, publications, judging: j, .. } in group {
            if !seen.insert((submission_id, follows, publications)) {
                continue;
            }
            let at = j.judged_at.0;
            rows.push((
                submission_id,
                follows,
                j.test_set_id,
                at,
                j.verdict,
                j.score,
                &j.results,
                publications,
            ));
        }
        let done = Query::new(
            "INSERT INTO judgings (submission_id, test_set_id, judged_at, verdict, score, results)
             SELECT s.id, CAST(value ->> 2 AS BIGINT), CAST(value ->> 3 AS BIGINT), value ->> 4,
                    CAST(value ->> 5 AS DOUBLE PRECISION), value -> 6
             FROM jsonb_each($1) CROSS JOIN submissions s ON s.id = value ->> 0
                  CROSS JOIN problems p ON p.id = s.problem_id
             WHERE s.judging_id IS NOT DISTINCT FROM CAST(value ->> 1 AS BIGINT)
               AND p.publications = CAST(value ->> 7 AS BIGINT)",
        )
        .bind(Json(rows))
        .execute(&mut self.0)
        .await?;
        // Nearly always all are stored, and each row that came back would wake this task.
        if done == group.len() as u64 {
            return Ok(group.iter().map(|new| new.submission_id).collect());
        }
        let newest = "SELECT submission_id FROM judgings ORDER BY id DESC LIMIT $1";
        let stored = Query::new(newest).bind(done as i64);
        Ok(stored.fetch_all(&mut self.0).await?.into_iter().collect())
    }
}
