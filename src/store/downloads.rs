//! Which set each user's inputs came from.

use super::sql::{List, Query};
use super::{Result, Store, Tx};
use crate::domain::{ContestId, ProblemId, TestSetId, UserId};

impl Store {
    /// By the test's name. None stands for every test that is not named.
    pub async fn downloads(
        &self,
        problem: ProblemId,
        user: UserId,
    ) -> Result<Vec<(Option<String>, TestSetId)>> {
        let query = Query::new(
            "SELECT nullif(test, ''), test_set_id FROM downloads
             WHERE problem_id = $1 AND user_id = $2",
        );
        Ok(query.bind(problem).bind(user).fetch_all(&self.reader).await?)
    }
}

impl Tx {
    /// Without a test, the user has downloaded them all.
    pub async fn insert_download(
        &mut self,
        (problem, contest): (ProblemId, Option<ContestId>),
        user: UserId,
        test: Option<&str>,
        set: TestSetId,
    ) -> Result<()> {
        let query = Query::new(
            "DELETE FROM downloads WHERE problem_id = $1 AND user_id = $2 AND $3 IN ('', test);
             INSERT INTO downloads VALUES ($1, $2, $3, $4, $5)",
        );
        let query = query.bind(problem).bind(user).bind(test.unwrap_or_default());
        query.bind(set).bind(contest).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn users_who_downloaded(
        &mut self,
        (problem, contest): (ProblemId, Option<ContestId>),
        tests: &[String],
    ) -> Result<Vec<UserId>> {
        let query = Query::new(
            "SELECT DISTINCT user_id FROM downloads WHERE problem_id = $1 AND contest_id IS NOT DISTINCT FROM $2
               AND (test = '' OR test IN (SELECT value FROM json_each($3)))",
        );
        Ok(query.bind(problem).bind(contest).bind(List(tests)).fetch_all(&mut self.0).await?)
    }
}
