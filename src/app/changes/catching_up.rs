//! Learning of the changes that other nodes have made. On one machine there are none.

use super::{Change, Changes, refresh};
use crate::app::Result;
use crate::domain::Catalog;
use crate::store::Tx;

impl Changes {
    /// Returns once this node's memory shows every change that was committed before the call.
    pub async fn catch_up(&self) -> Result<()> {
        let Some(cluster) = self.store.cluster() else { return Ok(()) };
        let newest = cluster.revision().await?;
        if !self.seen.lock().covers(newest) {
            let _turn = self.turn.lock().await;
            if !self.seen.lock().covers(newest) {
                // A problem from after a publication must not meet a contest from before it.
                self.read_news(&mut self.store.snapshot().await?).await?;
            }
        }
        Ok(())
    }

    /// The caller holds the turn.
    pub(super) async fn read_news(&self, tx: &mut Tx) -> Result<()> {
        let seen = *self.seen.lock();
        let (newest, told) = tx.told_since::<Change>(seen).await?;
        match told {
            Some(_) if newest == seen => {}
            Some(stale) => self.show(refresh(&self.catalog.current(), tx, &stale).await?, &stale),
            None => {
                self.catalog.replace(Catalog::new(tx.problems().await?, tx.contests().await?));
                self.clear_caches();
                self.queue.wake_all();
            }
        }
        *self.seen.lock() = newest;
        Ok(())
    }
}
