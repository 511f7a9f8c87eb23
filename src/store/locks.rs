//! One thing at a time under each name, also across machines.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::{Lease, Result, Store, StoreError, Tx};

const LONGEST_PAUSE: Duration = Duration::from_millis(50);

type Table = Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>;

/// Those of one process.
#[derive(Default)]
pub(super) struct Locks(Arc<Table>);

/// It is let go when it is dropped.
pub struct Lock {
    /// Where there are several machines. It can lapse, so a write that rests on it says so.
    pub lease: Option<Lease>,
    guard: Option<OwnedMutexGuard<()>>,
    table: Arc<Table>,
    name: String,
}

impl Drop for Lock {
    fn drop(&mut self) {
        let mut table = self.table.lock();
        self.guard = None;
        if table.get(&self.name).is_some_and(|it| Arc::strong_count(it) == 1) {
            table.remove(&self.name);
        }
    }
}

impl Locks {
    pub(super) async fn take(&self, name: &str) -> Lock {
        let mutex = self.0.lock().entry(name.into()).or_default().clone();
        let mut lock = Lock { lease: None, guard: None, table: self.0.clone(), name: name.into() };
        lock.guard = Some(mutex.lock_owned().await);
        lock
    }
}

impl Store {
    /// Within one process, waiters get it in the order in which they came.
    pub async fn lock(&self, name: &str) -> Result<Lock> {
        let (mut lock, mut pause) = (self.locks.take(name).await, Duration::from_millis(1));
        while let Some(cluster) = self.cluster() {
            lock.lease = cluster.lease(name).await?;
            if lock.lease.is_some() {
                break;
            }
            tokio::time::sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
        Ok(lock)
    }

    /// None while another machine has it.
    pub async fn lock_if_free(&self, name: &str) -> Result<Option<Lock>> {
        let mut lock = self.locks.take(name).await;
        let Some(cluster) = self.cluster() else { return Ok(Some(lock)) };
        lock.lease = cluster.lease(name).await?;
        Ok(lock.lease.is_some().then_some(lock))
    }
}

impl Tx {
    /// Fails if one of these has lapsed. Otherwise none does before this transaction ends.
    pub async fn rest_on(&mut self, leases: &[Lease]) -> Result<()> {
        match self.lapsed(leases.iter().collect()).await?[..] {
            [] => Ok(()),
            _ => Err(StoreError::Lapsed),
        }
    }
}
