//! How workers on several machines share out the submissions. A trigger gives each job its turn.

use super::leases::LEASE_MS;
use super::{Cluster, Lease};
use crate::domain::{Judging, ProblemId, SubmissionId, Time};
use crate::store::sql::{List, Query, from_row};
use crate::store::{Job, Result, Tx};

/// Of `jobs j`, given the time and the latest time to which a job can have been put off.
macro_rules! is_free {
    () => {
        "j.run_after NOT BETWEEN $1 + 1 AND $2
         AND NOT EXISTS (SELECT 1 FROM leases WHERE name = 'judge/' || j.subject)"
    };
}

struct Settled {
    submission_id: SubmissionId,
    judging: Judging,
}

from_row!(Settled { submission_id; whole: judging });

fn at(query: Query, now: Time) -> Query {
    query.bind(now).bind(now.plus_seconds(Job::LONGEST_DELAY_SECONDS))
}

impl Cluster {
    /// Those with a submission that is due and that nobody has. It takes no longer for a longer queue.
    pub async fn problems_waiting(&self, now: Time) -> Result<Vec<ProblemId>> {
        let query = Query::new(concat!(
            "WITH RECURSIVE queued (id) AS (
                 SELECT min(problem_id) FROM jobs
                 UNION ALL SELECT (SELECT min(problem_id) FROM jobs WHERE problem_id > id)
                 FROM queued WHERE id IS NOT NULL)
             SELECT id FROM queued,
                    LATERAL (SELECT 1 FROM jobs j WHERE problem_id = queued.id AND ",
            is_free!(),
            " ORDER BY turn, subject LIMIT 1) due"
        ));
        Ok(at(query, now).fetch_all(&self.reader).await?)
    }

    /// Up to `most` of a problem's submissions, whose turn it is.
    pub async fn claim(
        &self,
        problem: ProblemId,
        most: u32,
        now: Time,
    ) -> Result<Vec<(SubmissionId, Lease)>> {
        loop {
            let query = Query::new(concat!(
                "WITH due AS (SELECT subject FROM jobs j WHERE problem_id = $3 AND ",
                is_free!(),
                " ORDER BY turn, subject LIMIT $4 FOR UPDATE OF j SKIP LOCKED),
                 taken AS (INSERT INTO leases (name, until, node)
                           SELECT 'judge/' || subject, now_ms() + $5, $6 FROM due
                           ON CONFLICT DO NOTHING RETURNING name, token)
                 SELECT subject, token FROM due LEFT JOIN taken ON name = 'judge/' || subject"
            ));
            let query = at(query, now).bind(problem).bind(most).bind(LEASE_MS).bind(self.node_id);
            let due: Vec<(SubmissionId, Option<String>)> = query.fetch_all(&self.reader).await?;
            // Others took them all while the statement ran, and more may wait behind them.
            if !due.is_empty() && due.iter().all(|(_, token)| token.is_none()) {
                continue;
            }
            let held = |(id, token): (_, Option<_>)| Some((id, self.leases.hold(token?)));
            return Ok(due.into_iter().filter_map(held).collect());
        }
    }

    pub async fn is_claimed(&self, id: SubmissionId) -> Result<bool> {
        let query = Query::new("SELECT EXISTS (SELECT 1 FROM leases WHERE name = 'judge/' || $1)");
        Ok(query.bind(id).fetch_one(&self.reader).await?)
    }

    /// The newest judging of each of these that has one, and waits for no other.
    pub async fn settled(&self, ids: &[SubmissionId]) -> Result<Vec<(SubmissionId, Judging)>> {
        let query = Query::new(
            "SELECT j.* FROM json_each($1) JOIN submissions s ON s.id = value
                    JOIN judgings j ON j.id = s.judging_id
             WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE kind = 'judge' AND subject = s.id)",
        );
        let settled: Vec<Settled> = query.bind(List(ids)).fetch_all(&self.reader).await?;
        Ok(settled.into_iter().map(|it| (it.submission_id, it.judging)).collect())
    }
}

impl Tx {
    /// For new submissions. SQLite's trigger has queued them already.
    pub(in crate::store) async fn queue_unjudged(&mut self, ids: Vec<SubmissionId>) -> Result<()> {
        if self.0.is_postgres() && !ids.is_empty() {
            let query = Query::new("INSERT INTO jobs (kind, subject) SELECT 'judge', unnest($1)");
            query.bind(List(ids)).execute(&mut self.0).await?;
        }
        Ok(())
    }
}
