//! Small changes that many users make at the same moment, such as signing in, share a commit too.
//!
//! One transaction is lent to each in turn, behind a savepoint. These commits alternate with those of
//! submissions, so that a submission waits for one at most, however many are queued.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use crate::store::sql::{Pool, Query};
use crate::store::{Result, Store, StoreError, Tx};

/// The transaction is lent no further once this has passed, or as long as the last commit took.
const SHORTEST_LENDING: Duration = Duration::from_micros(500);

type Borrower = oneshot::Sender<Result<SharedTx>>;
/// Whoever wants their part kept says where to tell them that it is durable.
type Returned = (Tx, Option<oneshot::Sender<Result<()>>>);

pub struct SharedCommit(mpsc::UnboundedSender<Borrower>);

/// One caller's part of a transaction. Dropping it rolls that part back.
pub struct SharedTx(Option<(Tx, oneshot::Sender<Returned>)>);

impl SharedCommit {
    pub fn start(writer: Pool) -> Self {
        let (sender, mut borrowers) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut last_commit = Duration::ZERO;
            while let Some(first) = borrowers.recv().await {
                let (mut next, mut kept) = (Some(first), Vec::new());
                let lending = last_commit.max(SHORTEST_LENDING);
                let lent = lend(&writer, &mut next, &mut borrowers, &mut kept, lending).await;
                let started = Instant::now();
                let outcome = async { lent?.commit().await }.await.map_err(Arc::new);
                last_commit = started.elapsed();
                if let Some((borrower, error)) = next.zip(outcome.clone().err()) {
                    drop(borrower.send(Err(StoreError::Shared(error))));
                }
                for waiter in kept {
                    drop(waiter.send(outcome.clone().map_err(StoreError::Shared)));
                }
            }
        });
        Self(sender)
    }
}

/// After a failure, `next` holds whoever has not had the transaction yet.
async fn lend(
    writer: &Pool,
    next: &mut Option<Borrower>,
    borrowers: &mut mpsc::UnboundedReceiver<Borrower>,
    kept: &mut Vec<oneshot::Sender<Result<()>>>,
    longest: Duration,
) -> Result<Tx> {
    let (mut tx, started) = (Tx::begin(writer).await?, Instant::now());
    while next.is_some() {
        Query::new("SAVEPOINT part").execute(&mut tx.0).await?;
        let (home, back) = oneshot::channel();
        drop(next.take().map(|borrower| borrower.send(Ok(SharedTx(Some((tx, home)))))));
        let keep;
        (tx, keep) = back.await.map_err(|_| closed())?;
        match keep {
            Some(waiter) => kept.push(waiter),
            // On a full disk SQLite has rolled everybody's parts back, and the savepoint is gone.
            None => match Query::new("ROLLBACK TO part").execute(&mut tx.0).await {
                Ok(_) => {}
                Err(outage @ sqlx::Error::Io(_)) => return Err(outage.into()),
                Err(error) => return Err(std::io::Error::other(error).into()),
            },
        }
        *next = (started.elapsed() < longest).then(|| borrowers.try_recv().ok()).flatten();
    }
    Ok(tx)
}

fn closed() -> StoreError {
    sqlx::Error::PoolClosed.into()
}

impl Store {
    /// As `begin`, for a few statements that wait for nothing else.
    pub async fn begin_shared(&self) -> Result<SharedTx> {
        let (borrower, lent) = oneshot::channel();
        drop(self.shared.0.send(borrower));
        lent.await.map_err(|_| closed())?
    }
}

impl SharedTx {
    /// Resolves once the part is durable.
    pub async fn commit(mut self) -> Result<()> {
        let (waiter, durable) = oneshot::channel();
        drop(self.0.take().map(|(tx, home)| home.send((tx, Some(waiter)))));
        durable.await.map_err(|_| closed())?
    }
}

impl Drop for SharedTx {
    fn drop(&mut self) {
        drop(self.0.take().map(|(tx, home)| home.send((tx, None))));
    }
}

const HELD: &str = "only committing or dropping gives the transaction back";

impl Deref for SharedTx {
    type Target = Tx;

    fn deref(&self) -> &Tx {
        &self.0.as_ref().expect(HELD).0
    }
}

impl DerefMut for SharedTx {
    fn deref_mut(&mut self) -> &mut Tx {
        &mut self.0.as_mut().expect(HELD).0
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use crate::domain::{Hash, Time};
    use crate::store::{Opener, SentForm, Store};

    #[tokio::test]
    async fn a_part_that_is_dropped_takes_no_other_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let store = &Store::open(folder.path(), Opener::Command).await.unwrap();
        let is_kept = |number: u32| !number.is_multiple_of(3);
        let write = async |number: u32| {
            let mut tx = store.begin_shared().await.unwrap();
            let (digest, form) = (Hash::of(number.to_string()), SentForm { location: None });
            tx.insert_sent_form(digest, &form, Time(0)).await.unwrap();
            if is_kept(number) {
                tx.commit().await.unwrap();
                assert!(store.sent_form(digest).await.unwrap().is_some());
            }
        };
        join_all((0..200).map(write)).await;
        store.begin_shared().await.unwrap().commit().await.unwrap();
        for number in 0..200 {
            let found = store.sent_form(Hash::of(number.to_string())).await.unwrap();
            assert_eq!(found.is_some(), is_kept(number), "{number}");
        }
    }
}
