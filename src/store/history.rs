//! Lists of submissions.

use super::sql::{FromRow, Json, List, Query, Row};
use super::{Result, Store};
use crate::domain::{
    ContestId, Judging, ParticipantId, ProblemId, Submission, SubmissionId, UserId, Verdict,
};

const SELECT_LISTED: &str = "
    SELECT s.*, u.name AS user_name, j.test_set_id AS judged_set_id, j.judged_at, j.score, j.results
    FROM submissions s CROSS JOIN users u ON u.id = s.user_id
         LEFT JOIN judgings j ON j.id = s.judging_id WHERE true";

#[derive(Debug, Default)]
pub struct HistoryFilter {
    /// Empty for everyone's.
    pub participants: Vec<ParticipantId>,
    pub sender: Option<UserId>,
    /// For staff: everyone's in these contests is wanted too, or nothing outside them is.
    pub also_in: Vec<ContestId>,
    pub only_in: Vec<ContestId>,
    pub problem: Option<ProblemId>,
    pub contest: Option<ContestId>,
    pub verdict: Option<Verdict>,
    pub late: Option<bool>,
    /// A contest, a problem and a value of `late` for all whose verdicts filtering must not find.
    pub withheld: Vec<(ContestId, ProblemId, bool)>,
    /// The last submission of the page before.
    pub cursor: Option<SubmissionId>,
}

impl HistoryFilter {
    /// Adds the conditions on whose rows of `table` are wanted.
    pub(super) fn push_owners(&self, query: &mut Query, table: &str) {
        let push_contests = |query: &mut Query, joint: &str, ids: &[ContestId]| {
            if !ids.is_empty() {
                query.push(format_args!(
                    "{joint} {table}.contest_id IN (SELECT value FROM json_each("
                ));
                query.push_bind(List(ids)).push("))");
            }
        };
        if !self.participants.is_empty() {
            query.push(format_args!(" AND ({table}.participant_id IN ("));
            for (place, id) in self.participants.iter().enumerate() {
                query.push(if place > 0 { ", " } else { "" }).push_bind(id);
            }
            push_contests(query.push(")"), " OR", &self.also_in);
            query.push(")");
        }
        push_contests(query, " AND", &self.only_in);
        // One who is in no team has sent all that is theirs, and the index need not be left for it.
        if let Some(sender) = self.sender.filter(|_| self.participants.len() != 1) {
            query.push(format_args!(" AND +{table}.user_id = ")).push_bind(sender);
        }
    }
}

/// A submission with its sender's name and its newest judging.
pub struct Listed {
    pub seq: i64,
    pub submission: Submission,
    pub user_name: String,
    pub judging: Option<Judging>,
}

impl FromRow for Listed {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let submission = Submission::from_row(row)?;
        let judging = || -> sqlx::Result<Judging> {
            Ok(Judging {
                test_set_id: row.get("judged_set_id")?,
                judged_at: row.get("judged_at")?,
                verdict: row.get("verdict")?,
                score: row.get("score")?,
                results: row.json("results")?,
            })
        };
        Ok(Self {
            seq: row.get("seq")?,
            user_name: row.get("user_name")?,
            judging: submission.judging_id.map(|_| judging()).transpose()?,
            submission,
        })
    }
}

impl Store {
    pub async fn listed(&self, id: SubmissionId) -> Result<Option<Listed>> {
        let mut query = Query::new(SELECT_LISTED);
        query.push(" AND s.id = ").push_bind(id);
        Ok(query.fetch_optional(&self.reader).await?)
    }

    /// Newest first. It ends one row after those that hold more than `most_outputs` together.
    pub async fn history(
        &self,
        filter: &HistoryFilter,
        limit: u32,
        most_outputs: usize,
    ) -> Result<Vec<Listed>> {
        let mut query = Query::new(SELECT_LISTED);
        // A participant or a contest narrows the most. `+` keeps SQLite off the other indexes.
        let mut narrowed = if filter.participants.is_empty() { "" } else { "+" };
        filter.push_owners(&mut query, "s");
        if let Some(contest) = filter.contest {
            query.push(format_args!(" AND {narrowed}s.contest_id = ")).push_bind(contest);
            narrowed = "+";
        }
        if let Some(problem) = filter.problem {
            query.push(format_args!(" AND {narrowed}s.problem_id = ")).push_bind(problem);
        }
        if let Some(verdict) = filter.verdict {
            query.push(format_args!(" AND {narrowed}s.verdict = ")).push_bind(verdict);
            if !filter.withheld.is_empty() {
                query.push(" AND (coalesce(s.contest_id, 0), s.problem_id, s.late) NOT IN");
                query.push(" (SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT),");
                query.push(" CAST(value ->> 2 AS BOOLEAN) FROM json_each(");
                query.push_bind(Json(&filter.withheld)).push("))");
            }
        }
        if let Some(late) = filter.late {
            query.push(if late { " AND" } else { " AND NOT" }).push(" (s.late OR s.overdue)");
        }
        if let Some(cursor) = filter.cursor {
            query.push(" AND s.seq < (SELECT seq FROM submissions WHERE id = ");
            query.push_bind(cursor).push(")");
        }
        query.push(" ORDER BY s.seq DESC LIMIT ").push_bind(limit);
        let (mut listed, mut outputs) = (Vec::new(), 0);
        let add = |row| {
            let (row, goes_on) = (Listed::from_row(&row)?, outputs <= most_outputs);
            outputs += row.submission.outputs.len();
            listed.push(row);
            Ok(goes_on)
        };
        query.visit(&self.reader, add).await?;
        Ok(listed)
    }

    /// A problem's submissions in the order of storing, from after `seq`.
    pub async fn submissions_after(
        &self,
        id: ProblemId,
        seq: i64,
        limit: u32,
    ) -> Result<Vec<Listed>> {
        let mut query = Query::new(SELECT_LISTED);
        query.push(" AND s.problem_id = ").push_bind(id).push(" AND s.seq > ").push_bind(seq);
        query.push(" ORDER BY s.seq LIMIT ").push_bind(limit);
        Ok(query.fetch_all(&self.reader).await?)
    }

    pub async fn participants_in(&self, id: ProblemId) -> Result<Vec<ParticipantId>> {
        let sql =
            "SELECT DISTINCT participant_id FROM submissions WHERE problem_id = $1 ORDER BY 1";
        Ok(Query::new(sql).bind(id).fetch_all(&self.reader).await?)
    }

    pub async fn participants_of(&self, id: ContestId) -> Result<Vec<ParticipantId>> {
        let sql = "SELECT DISTINCT participant_id FROM submissions WHERE contest_id = $1";
        Ok(Query::new(sql).bind(id).fetch_all(&self.reader).await?)
    }

    pub async fn count_submissions(&self, id: ProblemId) -> Result<u64> {
        let query = Query::new("SELECT count(*) FROM submissions WHERE problem_id = $1");
        Ok(query.bind(id).fetch_one(&self.reader).await?)
    }
}
