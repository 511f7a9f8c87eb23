//! Small values that matter for a while, and that every server must agree on. One machine holds
//! them in its memory. No backup has them.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::sql::{Pool, Query};
use super::{Cluster, Result};

pub struct Memos {
    /// Each as JSON, with when it may be forgotten.
    own: Mutex<BTreeMap<String, (String, Instant)>>,
    shared: Option<Pool>,
}

fn write(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(io::Error::other)?)
}

/// One that another version wrote may not be readable, and then counts as forgotten.
fn read<T: DeserializeOwned>(json: Option<&String>) -> Option<T> {
    serde_json::from_str(json?).ok()
}

impl Memos {
    pub(super) fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self { own: Mutex::default(), shared: cluster.map(|it| it.reader.clone()) }
    }

    async fn text(&self, key: &str) -> Result<Option<String>> {
        let Some(pool) = &self.shared else {
            return Ok(self.own.lock().get(key).map(|(json, _)| json.clone()));
        };
        Ok(Query::new("SELECT value FROM memos WHERE key = $1")
            .bind(key)
            .fetch_optional(pool)
            .await?)
    }

    pub async fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        Ok(read(self.text(key).await?.as_ref()))
    }

    /// All whose key starts with `start`, in order of key.
    pub async fn under<T: DeserializeOwned>(&self, start: &str) -> Result<Vec<(String, T)>> {
        let end = format!("{start}\x7f");
        let found: Vec<(String, String)> = match &self.shared {
            None => {
                let own = self.own.lock();
                own.range(start.to_owned()..end)
                    .map(|(key, it)| (key.clone(), it.0.clone()))
                    .collect()
            }
            Some(pool) => {
                let sql = "SELECT key, value FROM memos WHERE key >= $1 AND key < $2 ORDER BY key";
                Query::new(sql).bind(start).bind(end).fetch_all(pool).await?
            }
        };
        Ok(found.into_iter().filter_map(|(key, json)| Some((key, read(Some(&json))?))).collect())
    }

    /// It is kept for at least `kept_for`.
    pub async fn put(
        &self,
        key: &str,
        value: &(impl Serialize + Sync),
        kept_for: Duration,
    ) -> Result<()> {
        let Some(pool) = &self.shared else {
            self.own.lock().insert(key.into(), (write(value)?, Instant::now() + kept_for));
            return Ok(());
        };
        let query = Query::new(
            "INSERT INTO memos VALUES ($1, $2, now_ms() + $3)
             ON CONFLICT (key) DO UPDATE SET value = $2, until = excluded.until",
        );
        query.bind(key).bind(write(value)?).bind(kept_for.as_millis() as i64).execute(pool).await?;
        Ok(())
    }

    /// `change` is done again if another came between. Where it fails, nothing is changed.
    pub async fn update<T: Default + Serialize + DeserializeOwned, E>(
        &self,
        key: &str,
        kept_for: Duration,
        change: impl Fn(&mut T) -> Result<(), E>,
    ) -> Result<Result<(), E>> {
        let changed = |old: Option<&String>| {
            let mut value = read(old).unwrap_or_default();
            change(&mut value).map(|()| write(&value))
        };
        let Some(pool) = &self.shared else {
            let mut own = self.own.lock();
            return match changed(own.get(key).map(|(json, _)| json)) {
                Ok(new) => {
                    own.insert(key.into(), (new?, Instant::now() + kept_for));
                    Ok(Ok(()))
                }
                Err(refusal) => Ok(Err(refusal)),
            };
        };
        loop {
            let old = self.text(key).await?;
            let new = match changed(old.as_ref()) {
                Ok(new) => new?,
                Err(refusal) => return Ok(Err(refusal)),
            };
            let query = Query::new(
                "INSERT INTO memos VALUES ($1, $2, now_ms() + $3)
                 ON CONFLICT (key) DO UPDATE SET value = $2, until = excluded.until WHERE memos.value = $4",
            );
            let query = query.bind(key).bind(new).bind(kept_for.as_millis() as i64).bind(old);
            if query.execute(pool).await? == 1 {
                return Ok(Ok(()));
            }
        }
    }

    /// All whose key starts with `start`.
    pub async fn forget(&self, start: &str) -> Result<()> {
        let end = format!("{start}\x7f");
        let Some(pool) = &self.shared else {
            self.own.lock().extract_if(start.to_owned()..end, |_, _| true).for_each(drop);
            return Ok(());
        };
        let query = Query::new("DELETE FROM memos WHERE key >= $1 AND key < $2");
        query.bind(start).bind(end).execute(pool).await?;
        Ok(())
    }

    pub async fn forget_old_ones(&self) -> Result<()> {
        self.own.lock().retain(|_, (_, until)| *until > Instant::now());
        if let Some(pool) = &self.shared {
            Query::new("DELETE FROM memos WHERE until < now_ms()").execute(pool).await?;
        }
        Ok(())
    }
}
