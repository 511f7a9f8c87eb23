//! The right to a job or a turn, for as long as its node keeps showing life.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::Cluster;
use crate::store::sql::postgres::Line;
use crate::store::sql::{List, Pool, Query};
use crate::store::{Result, Tx};

/// With the time to the next beat and the next poll, a dead node's job is taken up within 15 s.
pub(super) const LEASE_MS: i64 = 12_000;

/// It is renewed until the last clone is dropped.
#[derive(Clone)]
pub struct Lease(Arc<Held>);

struct Held {
    token: String,
    leases: Arc<Leases>,
}

impl PartialEq for Lease {
    fn eq(&self, other: &Self) -> bool {
        self.0.token == other.0.token
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.leases.held.lock().remove(&self.token);
        self.leases.dropped.lock().push(std::mem::take(&mut self.token));
        // If it is full, the task is about to look anyway.
        let _ = self.leases.to_release.try_send(());
    }
}

/// Those of one process.
pub(super) struct Leases {
    held: Mutex<HashSet<String>>,
    dropped: Mutex<Vec<String>>,
    to_release: mpsc::Sender<()>,
    pool: Pool,
}

impl Leases {
    pub(super) fn start(pool: Pool) -> Arc<Self> {
        let (to_release, mut calls) = mpsc::channel(1);
        let leases =
            Arc::new(Self { held: Mutex::default(), dropped: Mutex::default(), to_release, pool });
        let weak = Arc::downgrade(&leases);
        tokio::spawn(async move {
            while let Some(leases) = calls.recv().await.and_then(|()| weak.upgrade()) {
                leases.release(Vec::new()).await;
            }
        });
        leases
    }

    /// With those that have been dropped. One that cannot be released runs out.
    pub(super) async fn release(&self, mut tokens: Vec<String>) {
        tokens.append(&mut self.dropped.lock());
        let query = Query::new("DELETE FROM leases WHERE token = ANY ($1)");
        drop(query.bind(List(tokens)).execute(&self.pool).await);
    }

    pub(super) fn hold(self: &Arc<Self>, token: String) -> Lease {
        self.held.lock().insert(token.clone());
        Lease(Arc::new(Held { token, leases: self.clone() }))
    }

    pub(super) fn tokens(&self) -> Vec<String> {
        self.held.lock().iter().cloned().collect()
    }

    /// Also deletes everyone's that have run out, or that have seen the clock set back. It waits for
    /// no lock.
    pub(super) async fn renew(&self, line: &mut Line) -> Result<()> {
        let query = Query::new(
            "UPDATE leases SET until = now_ms() + $2
             WHERE name = ANY (ARRAY(SELECT name FROM leases WHERE token = ANY ($1) AND until > now_ms()
                                     FOR NO KEY UPDATE SKIP LOCKED));
             DELETE FROM leases
             WHERE name = ANY (ARRAY(SELECT name FROM leases
                                     WHERE until NOT BETWEEN now_ms() AND now_ms() + 2 * $2
                                     FOR UPDATE SKIP LOCKED))",
        );
        query.bind(List(self.tokens())).bind(LEASE_MS).execute(line).await?;
        Ok(())
    }
}

impl Cluster {
    /// None while somebody has it.
    pub async fn lease(&self, name: &str) -> Result<Option<Lease>> {
        let query = Query::new(
            "INSERT INTO leases (name, until, node) VALUES ($1, now_ms() + $2, $3)
             ON CONFLICT DO NOTHING RETURNING token",
        );
        let token =
            query.bind(name).bind(LEASE_MS).bind(self.node_id).fetch_optional(&self.reader).await?;
        Ok(token.map(|token| self.leases.hold(token)))
    }
}

impl Tx {
    /// Those of `leases` that have lapsed. Nobody can take the others before this transaction ends.
    pub(in crate::store) async fn lapsed<'a>(
        &mut self,
        mut leases: Vec<&'a Lease>,
    ) -> Result<Vec<&'a Lease>> {
        if leases.is_empty() {
            return Ok(leases);
        }
        let query = Query::new(
            "SELECT token FROM leases WHERE token = ANY ($1) AND until > now_ms() FOR KEY SHARE",
        );
        let query = query.bind(List(leases.iter().map(|lease| &lease.0.token)));
        let live: HashSet<String> = query.fetch_all(&mut self.0).await?.into_iter().collect();
        leases.retain(|lease| !live.contains(&lease.0.token));
        Ok(leases)
    }
}
