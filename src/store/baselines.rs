//! How a problem stood before a publication, kept until its users have been told what changed.

use std::collections::HashMap;

use super::sql::{Json, Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{
    ContestId, Judging, JudgingId, ParticipantId, ProblemId, SubmissionId, TestSetId,
};

pub struct Baseline {
    pub live_set_id: TestSetId,
    pub sets: Vec<(ContestId, TestSetId)>,
    judging_id: JudgingId,
}

struct JudgingOf {
    submission_id: SubmissionId,
    judging: Judging,
}

from_row!(Baseline { live_set_id, judging_id; json: sets });
from_row!(JudgingOf { submission_id; whole: judging });

impl Store {
    /// Oldest first.
    pub async fn baselines(&self, problem: ProblemId) -> Result<Vec<Baseline>> {
        let query = Query::new("SELECT * FROM baselines WHERE problem_id = $1 ORDER BY id");
        Ok(query.bind(problem).fetch_all(&self.reader).await?)
    }

    /// The judging that each of a participant's submissions had then.
    pub async fn judgings_at(
        &self,
        baseline: &Baseline,
        participant: ParticipantId,
        problem: ProblemId,
    ) -> Result<HashMap<SubmissionId, Judging>> {
        let query = Query::new(
            "SELECT j.* FROM submissions s CROSS JOIN judgings j
                    ON j.id = (SELECT max(id) FROM judgings WHERE submission_id = s.id AND id <= $3)
             WHERE s.participant_id = $1 AND +s.problem_id = $2",
        );
        let query = query.bind(participant).bind(problem).bind(baseline.judging_id);
        let rows: Vec<JudgingOf> = query.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|row| (row.submission_id, row.judging)).collect())
    }
}

impl Tx {
    pub async fn insert_baseline(
        &mut self,
        problem: ProblemId,
        live: TestSetId,
        sets: &[(ContestId, TestSetId)],
    ) -> Result<()> {
        let query = Query::new(
            "INSERT INTO baselines (problem_id, live_set_id, sets, judging_id)
             SELECT $1, $2, $3, coalesce(max(id), 0) FROM judgings",
        );
        query.bind(problem).bind(live).bind(Json(sets)).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn delete_baselines(&mut self, problem: ProblemId) -> Result<()> {
        let query = Query::new("DELETE FROM baselines WHERE problem_id = $1").bind(problem);
        query.execute(&mut self.0).await?;
        Ok(())
    }
}
