//! The log from which each node learns what the others have made stale in its memory.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::sql::{Json, Query};
use crate::store::{Result, Tx};

/// A node that is further behind reads everything afresh.
const KEPT: i64 = 10_000;

/// How far the log had come at some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Revision {
    pub(super) number: i64,
    /// When PostgreSQL was started. A standby that has taken over may lack the last commits, and
    /// then gives their numbers to others.
    pub(super) start: i64,
}

impl Revision {
    pub fn covers(self, other: Self) -> bool {
        self.start == other.start && self.number >= other.number
    }
}

impl Tx {
    /// Tells the other nodes what this transaction makes stale. On one machine there are none.
    pub async fn tell<T: Serialize + Sync>(&mut self, stale: &[T]) -> Result<Option<Revision>> {
        if !self.0.is_postgres() {
            return Ok(None);
        }
        let query = Query::new(
            "WITH next AS (SELECT coalesce(max(revision), 0) + 1 AS revision FROM changes),
                  forgotten AS (DELETE FROM changes WHERE revision = (SELECT revision - $2 FROM next))
             INSERT INTO changes SELECT revision, $1 FROM next
             RETURNING revision, CAST(extract(epoch FROM pg_postmaster_start_time()) * 1e6 AS BIGINT)",
        );
        let (number, start) = query.bind(Json(stale)).bind(KEPT).fetch_one(&mut self.0).await?;
        Ok(Some(Revision { number, start }))
    }

    /// The newest revision, and all that has been told after `seen`. None where the log cannot say.
    pub async fn told_since<T: DeserializeOwned + Send>(
        &mut self,
        seen: Revision,
    ) -> Result<(Revision, Option<Vec<T>>)> {
        let query = Query::new(
            "SELECT (SELECT coalesce(max(revision), 0) FROM changes),
                    CAST(extract(epoch FROM pg_postmaster_start_time()) * 1e6 AS BIGINT),
                    (SELECT json_group_array(stale ORDER BY revision) FROM changes WHERE revision > $1)",
        );
        let (number, start, Json(told)): (_, _, Json<Vec<Vec<T>>>) =
            query.bind(seen.number).fetch_one(&mut self.0).await?;
        let is_whole = start == seen.start && told.len() as i64 == number - seen.number;
        Ok((Revision { number, start }, is_whole.then(|| told.into_iter().flatten().collect())))
    }
}
