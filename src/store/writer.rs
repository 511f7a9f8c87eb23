//! Group commit. Whatever arrives during one commit shares the next, and its one sync.
//!
//! A group is written with one statement for each table, because each statement costs a round
//! trip to the connection's thread.

use sqlx::SqlitePool;
use tokio::sync::{mpsc, oneshot};

use super::{NewJudging, NewSubmission, Result, Store, StoreError, Tx};

/// Bounds the time and memory of one commit.
const LARGEST_GROUP: usize = 128;

enum Write {
    Submission(NewSubmission),
    Judging(NewJudging),
}

/// The reply says whether the write took effect.
struct Queued(Write, oneshot::Sender<Result<bool>>);

pub(super) struct GroupCommit(mpsc::UnboundedSender<Queued>);

impl GroupCommit {
    /// The queue needs no bound of its own: each caller waits for its reply.
    pub(super) fn start(writer: SqlitePool) -> Self {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut group = Vec::new();
            while receiver.recv_many(&mut group, LARGEST_GROUP).await > 0 {
                commit_and_reply(&writer, std::mem::take(&mut group)).await;
            }
        });
        Self(sender)
    }

    fn write(&self, write: Write) -> impl Future<Output = Result<bool>> + use<> {
        let (reply, outcome) = oneshot::channel();
        // A failed send drops `reply`, which is reported below.
        drop(self.0.send(Queued(write, reply)));
        async { outcome.await.unwrap_or(Err(StoreError::Sql(sqlx::Error::PoolClosed))) }
    }
}

async fn commit_and_reply(writer: &SqlitePool, group: Vec<Queued>) {
    let (writes, replies): (Vec<_>, Vec<_>) = group.into_iter().map(|q| (q.0, q.1)).unzip();
    if let Ok(effects) = commit(writer, &writes).await {
        replies.into_iter().zip(effects).for_each(|(reply, effect)| drop(reply.send(Ok(effect))));
        return;
    }
    // One bad write must not fail its neighbours, and each caller needs its own cause.
    for (write, reply) in writes.into_iter().zip(replies) {
        drop(reply.send(commit(writer, &[write]).await.map(|effects| effects == [true])));
    }
}

async fn commit(writer: &SqlitePool, writes: &[Write]) -> Result<Vec<bool>> {
    let (mut submissions, mut judgings) = (Vec::new(), Vec::new());
    for write in writes {
        match write {
            Write::Submission(new) => submissions.push(new),
            Write::Judging(new) => judgings.push(new),
        }
    }
    let mut tx = Tx::begin(writer).await?;
    tx.insert_submissions(&submissions).await?;
    let recorded = tx.insert_judgings(&judgings).await?;
    tx.commit().await?;
    let took_effect = |write: &Write| match write {
        Write::Submission(_) => true,
        Write::Judging(new) => recorded.contains(&new.submission_id),
    };
    Ok(writes.iter().map(took_effect).collect())
}

impl Store {
    /// Returns once the submission, its files and its job are durable.
    pub async fn add_submission(&self, new: NewSubmission) -> Result<()> {
        self.group.write(Write::Submission(new)).await.map(drop)
    }

    /// False, and nothing is stored, when the judging's set is no longer live or the submission
    /// has been judged since it was read. The write is queued at once, before any `await`.
    pub fn add_judging(&self, new: NewJudging) -> impl Future<Output = Result<bool>> + use<> {
        self.group.write(Write::Judging(new))
    }
}
