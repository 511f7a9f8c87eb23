//! What checkers have said of outputs.

use std::collections::HashMap;

use super::sql::{Json, List, Query};
use super::{Result, Store, Tx};
use crate::domain::Hash;
use crate::program::Said;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckKey {
    pub output: Hash,
    /// Of the checker, and of all else that it was given.
    pub task: Hash,
}

pub struct Check {
    pub key: CheckKey,
    pub said: Said,
}

impl Store {
    /// Those of `keys` that are known. A row that cannot be read counts as unknown.
    pub async fn checks(
        &self,
        keys: impl Iterator<Item = CheckKey>,
    ) -> Result<HashMap<CheckKey, Said>> {
        let keys: Vec<_> = keys.map(|key| (key.output, key.task)).collect();
        let query = Query::new(
            "SELECT output, task, said FROM jsonb_each($1) CROSS JOIN checks
             ON output = value ->> 0 AND task = value ->> 1",
        );
        let rows: Vec<(Hash, Hash, String)> =
            query.bind(Json(keys)).fetch_all(&self.reader).await?;
        let read = |(output, task, said): (_, _, String)| {
            Some((CheckKey { output, task }, serde_json::from_str(&said).ok()?))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }
}

impl Tx {
    pub(super) async fn insert_checks(
        &mut self,
        checks: impl Iterator<Item = &Check>,
    ) -> Result<()> {
        // One statement may not write a row twice.
        let checks: HashMap<_, _> = checks.map(|it| (it.key, &it.said)).collect();
        let rows = Vec::from_iter(checks.iter().map(|(key, said)| (key.output, key.task, said)));
        if rows.is_empty() {
            return Ok(());
        }
        Query::new(
            "INSERT INTO checks (output, task, said)
             SELECT value ->> 0, value ->> 1, value -> 2 FROM jsonb_each($1) WHERE true
             ON CONFLICT (output, task) DO UPDATE SET said = excluded.said",
        )
        .bind(Json(rows))
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    /// A checker's words may quote an output, so they go when it does.
    pub(super) async fn delete_checks(&mut self, outputs: &[Hash]) -> Result<()> {
        let sql = "DELETE FROM checks WHERE output IN (SELECT value FROM json_each($1))";
        Query::new(sql).bind(List(outputs)).execute(&mut self.0).await?;
        Ok(())
    }
}
