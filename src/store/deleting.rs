//! Deleting a problem or a contest, with all that belongs to it. The sweep takes their files.

use super::sql::{Query, Target, from_row};
use super::{Result, Store, Tx};
use crate::domain::{ContestId, ProblemId};

/// What goes with a problem or a contest.
#[derive(Debug, PartialEq)]
pub struct Belongings {
    pub submissions: u64,
    /// How many users have sent those.
    pub users: u64,
    pub attempts: u64,
    pub marks: u64,
    pub test_sets: u64,
    pub teams: u64,
    pub messages: u64,
}

from_row!(Belongings { submissions, users, attempts, marks, test_sets, teams, messages });

#[derive(Clone, Copy, Debug)]
pub enum Deletable {
    Problem(ProblemId),
    Contest(ContestId),
}

async fn belongings(db: impl Into<Target<'_>>, of: Deletable) -> Result<Belongings> {
    let (problem, contest) = match of {
        Deletable::Problem(id) => (Some(id), None),
        Deletable::Contest(id) => (None, Some(id)),
    };
    let query = Query::new(
        "SELECT count(*) AS submissions, count(DISTINCT user_id) AS users,
                (SELECT count(*) FROM attempts
                 WHERE participant_id IS NOT NULL AND (problem_id = $1 OR contest_id = $2)) AS attempts,
                (SELECT count(*) FROM hand_marks WHERE problem_id = $1 OR contest_id = $2) AS marks,
                (SELECT count(*) FROM test_sets WHERE problem_id = $1) AS test_sets,
                (SELECT count(*) FROM teams WHERE contest_id = $2) AS teams,
                (SELECT count(*) FROM messages WHERE contest_id = $2) AS messages
         FROM submissions WHERE problem_id = $1 OR contest_id = $2",
    );
    Ok(query.bind(problem).bind(contest).fetch_one(db).await?)
}

impl Store {
    pub async fn belongings(&self, of: Deletable) -> Result<Belongings> {
        belongings(&self.reader, of).await
    }

    pub async fn has_deleted_problem(&self, slug: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM deleted WHERE kind = 'problem' AND slug = $1)";
        Ok(Query::new(sql).bind(slug).fetch_one(&self.reader).await?)
    }
}

impl Tx {
    pub async fn belongings(&mut self, of: Deletable) -> Result<Belongings> {
        belongings(&mut self.0, of).await
    }

    pub async fn delete(&mut self, what: Deletable) -> Result<()> {
        let query = match what {
            Deletable::Problem(id) => Query::new(
                "INSERT INTO deleted SELECT 'problem', id, slug FROM problems WHERE id = $1
                 UNION ALL SELECT 'test set', id, NULL FROM test_sets WHERE problem_id = $1;
                 DELETE FROM jobs
                 WHERE kind = 'judge' AND subject IN (SELECT id FROM submissions WHERE problem_id = $1)
                    OR kind = 'rejudge' AND subject = CAST($1 AS TEXT)
                    OR kind = 'prepare'
                       AND subject IN (SELECT CAST(id AS TEXT) FROM test_sets WHERE problem_id = $1);
                 DELETE FROM judgings
                 WHERE submission_id IN (SELECT id FROM submissions WHERE problem_id = $1);
                 DELETE FROM submissions WHERE problem_id = $1;
                 DELETE FROM attempts WHERE problem_id = $1;
                 DELETE FROM kept_sets WHERE problem_id = $1;
                 DELETE FROM downloads WHERE problem_id = $1;
                 DELETE FROM baselines WHERE problem_id = $1;
                 UPDATE problems SET live_set_id = NULL WHERE id = $1;
                 DELETE FROM test_sets WHERE problem_id = $1;
                 DELETE FROM problems WHERE id = $1",
            )
            .bind(id),
            Deletable::Contest(id) => Query::new(
                "INSERT INTO deleted SELECT 'contest', id, slug FROM contests WHERE id = $1;
                 DELETE FROM jobs
                 WHERE kind = 'judge' AND subject IN (SELECT id FROM submissions WHERE contest_id = $1);
                 DELETE FROM judgings
                 WHERE submission_id IN (SELECT id FROM submissions WHERE contest_id = $1);
                 DELETE FROM submissions WHERE contest_id = $1;
                 DELETE FROM attempts WHERE contest_id = $1;
                 DELETE FROM contests WHERE id = $1",
            )
            .bind(id),
        };
        query.execute(&mut self.0).await?;
        self.recount_spending(None).await
    }
}
