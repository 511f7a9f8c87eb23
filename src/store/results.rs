//! Reading submissions for counting: all of them once, and from then on only what is new.

use serde::Deserialize;

use super::sql::{Json, Query, from_row};
use super::{Listed, Result, Store};
use crate::domain::{
    AttemptId, ContestId, Judging, JudgingId, NamedFile, Output, ParticipantId, ProblemId,
    Submission, SubmissionId, TestResult, TestSetId, Time, UserId, Verdict,
};

/// Each column of each row is allocated on one thread and freed on another, which takes far longer
/// than parsing it. So the small ones come as one array.
const SELECT_PACKED: &str = "
    SELECT json_array(s.seq, u.name, s.id, s.user_id, s.participant_id, s.problem_id, s.test_set_id,
                      s.contest_id, s.attempt_id, s.submitted_at, CAST(s.late AS INTEGER),
                      CAST(s.overdue AS INTEGER), CAST(s.void AS INTEGER), CAST(s.purged AS INTEGER),
                      s.judging_id, j.test_set_id, j.judged_at, j.verdict, json(s.sources), json(s.ignored)),
           s.outputs, j.score, j.results
    FROM submissions s CROSS JOIN users u ON u.id = s.user_id
         LEFT JOIN judgings j ON j.id = s.judging_id WHERE true";

/// In the order of that array.
#[derive(Deserialize)]
struct Packed {
    seq: i64,
    user_name: String,
    id: SubmissionId,
    user_id: UserId,
    participant_id: ParticipantId,
    problem_id: ProblemId,
    test_set_id: TestSetId,
    contest_id: Option<ContestId>,
    attempt_id: Option<AttemptId>,
    submitted_at: i64,
    late: u8,
    overdue: u8,
    void: u8,
    purged: u8,
    judging_id: Option<JudgingId>,
    judged_set_id: Option<TestSetId>,
    judged_at: Option<i64>,
    verdict: Option<Verdict>,
    sources: Vec<NamedFile>,
    ignored: Vec<String>,
}

type PackedRow = (Json<Packed>, Json<Vec<Output>>, Option<f64>, Option<Json<Vec<TestResult>>>);

fn unpack((Json(it), Json(outputs), score, results): PackedRow) -> Listed {
    let judging = results.and_then(|Json(results)| {
        let (test_set_id, judged_at) = (it.judged_set_id?, Time(it.judged_at?));
        Some(Judging { test_set_id, judged_at, verdict: it.verdict?, score: score?, results })
    });
    let submission = Submission {
        id: it.id,
        user_id: it.user_id,
        participant_id: it.participant_id,
        problem_id: it.problem_id,
        test_set_id: it.test_set_id,
        contest_id: it.contest_id,
        attempt_id: it.attempt_id,
        submitted_at: Time(it.submitted_at),
        late: it.late != 0,
        overdue: it.overdue != 0,
        void: it.void != 0,
        purged: it.purged != 0,
        judging_id: it.judging_id,
        sources: it.sources,
        ignored: it.ignored,
        outputs,
    };
    Listed { seq: it.seq, submission, user_name: it.user_name, judging }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watermark {
    pub seq: i64,
    pub judging: JudgingId,
}

from_row!(Watermark { seq, judging });

impl Default for Watermark {
    fn default() -> Self {
        Self { seq: 0, judging: JudgingId(0) }
    }
}

impl ResultScope {
    /// `own_index` is `+` where SQLite must keep off the index of contests, or of problems.
    fn select(self, own_index: &str) -> Query {
        let mut query = Query::new(SELECT_PACKED);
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
        let query = Query::new(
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
        Ok(query.fetch_all(&self.reader).await?.into_iter().map(unpack).collect())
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
        Ok(query.fetch_all(&self.reader).await?.into_iter().map(unpack).collect())
    }
}
