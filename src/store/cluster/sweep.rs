//! Deleting files that nothing refers to, while other nodes go on storing.
//!
//! A file that is stored ahead of the commit that refers to it is pinned until then. One that is
//! stored after the sweep has looked gets a new id, and the sweep deletes by id. An object's name is
//! never used again, so a deletion that arrives late does no harm.

use tokio::sync::mpsc;

use super::{Cluster, Lease};
use crate::domain::Hash;
use crate::store::sql::{List, Pool, Query};
use crate::store::{Result, StoreError, Tx};

/// For the pins of a node that has died. No upload or preparation takes as long.
const PIN_MS: i64 = 3 * 24 * 60 * 60 * 1000;
const FILES_AT_ONCE: usize = 256;

pub struct SharedPin {
    token: String,
    unpins: mpsc::UnboundedSender<String>,
}

impl Drop for SharedPin {
    fn drop(&mut self) {
        drop(self.unpins.send(std::mem::take(&mut self.token)));
    }
}

/// As a writer, so that it cannot overtake a commit whose reply was lost.
pub(super) async fn unpin_all(writer: Pool, mut unpinned: mpsc::UnboundedReceiver<String>) {
    let mut tokens = Vec::new();
    while unpinned.recv_many(&mut tokens, usize::MAX).await > 0 {
        let unpin = async {
            let mut tx = Tx::begin(&writer).await?;
            let query = Query::new("DELETE FROM pins WHERE token = ANY ($1)").bind(List(&tokens));
            query.execute(&mut tx.0).await?;
            tx.commit().await
        };
        // After a failure they go with the next ones.
        if unpin.await.is_ok() {
            tokens.clear();
        }
    }
}

impl Tx {
    pub(in crate::store) async fn pin(&mut self, pin: &SharedPin, hashes: Vec<Hash>) -> Result<()> {
        let query = Query::new(
            "INSERT INTO pins SELECT $1, unnest($2), now_ms() + $3 ON CONFLICT DO NOTHING",
        );
        query.bind(&pin.token).bind(List(hashes)).bind(PIN_MS).execute(&mut self.0).await?;
        Ok(())
    }
}

impl Cluster {
    pub(in crate::store) fn new_pin(&self) -> SharedPin {
        SharedPin { token: uuid::Uuid::new_v4().to_string(), unpins: self.unpins.clone() }
    }

    /// Keeps every node from sweeping while this process reads all files.
    pub(in crate::store) async fn pause_sweeping(&self) -> Result<Lease> {
        self.lease(&format!("reading/{}", uuid::Uuid::new_v4())).await?.ok_or(StoreError::Lapsed)
    }

    /// Returns how many files went, or none while sweeping is paused.
    pub(in crate::store) async fn sweep(&self) -> Result<Option<usize>> {
        let unneeded = Query::new(
            "SELECT id FROM files WHERE hash IN (
                 SELECT hash FROM files EXCEPT SELECT hash FROM needed_files
                 EXCEPT SELECT hash FROM pins WHERE until > now_ms())",
        );
        let (unneeded, mut swept): (Vec<i64>, _) = (unneeded.fetch_all(&self.reader).await?, 0);
        for ids in unneeded.chunks(FILES_AT_ONCE) {
            let mut tx = Tx::begin(&self.writer).await?;
            let is_paused =
                Query::new("SELECT EXISTS (SELECT 1 FROM leases WHERE name LIKE 'reading/%')");
            if is_paused.fetch_one(&mut tx.0).await? {
                return Ok(None);
            }
            let query = Query::new(
                "WITH gone AS (DELETE FROM files WHERE id = ANY ($1) RETURNING hash, object),
                      noted AS (INSERT INTO swept_objects SELECT object FROM gone WHERE object IS NOT NULL)
                 SELECT hash FROM gone",
            );
            let gone: Vec<Hash> = query.bind(List(ids)).fetch_all(&mut tx.0).await?;
            tx.delete_checks(&gone).await?;
            tx.commit().await?;
            swept += gone.len();
        }
        let objects: Vec<String> =
            Query::new("SELECT object FROM swept_objects").fetch_all(&self.reader).await?;
        for object in objects {
            self.services.bucket.delete(&object).await?;
            let query = Query::new("DELETE FROM swept_objects WHERE object = $1").bind(object);
            query.execute(&self.reader).await?;
        }
        Query::new("DELETE FROM pins WHERE until < now_ms()").execute(&self.reader).await?;
        Ok(Some(swept))
    }
}
