//! Group commit. Whatever arrives during one commit shares the next, and its one sync.
//!
//! A group is written with one statement for each table, because each statement costs a round
//! trip to the connection's thread. A judging never overtakes its submission, so it may be queued
//! before that is durable. The two then usually share one commit.

mod shared;

use std::collections::{HashSet, VecDeque};
use std::iter::from_fn;

use sqlx::SqlitePool;
use tokio::sync::{mpsc, oneshot};

pub(super) use self::shared::SharedCommit;
use super::{NewJudging, NewSubmission, Result, Store, StoreError, Tx};
use crate::domain::SubmissionId;

/// Bounds the time and memory of one commit.
const LARGEST_GROUP: usize = 128;

enum Write {
    Submission(NewSubmission),
    Judging(NewJudging),
}

/// The reply says whether the write took effect.
struct Queued(Write, oneshot::Sender<Result<bool>>);

/// The submissions whose judging was stored.
type Judged = HashSet<SubmissionId>;

pub(super) struct GroupCommit(mpsc::UnboundedSender<Queued>);

impl GroupCommit {
    /// The queue needs no bound of its own: each caller waits for its reply.
    pub(super) fn start(writer: SqlitePool) -> Self {
        let (sender, arrivals) = mpsc::unbounded_channel();
        let mut queue = Queue { arrivals, passed_over: VecDeque::new() };
        tokio::spawn(async move {
            while let Some(first) = queue.next().await {
                commit_and_reply(&writer, first, &mut queue).await;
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

struct Queue {
    arrivals: mpsc::UnboundedReceiver<Queued>,
    /// Older than `arrivals`.
    passed_over: VecDeque<Queued>,
}

impl Queue {
    async fn next(&mut self) -> Option<Queued> {
        match self.passed_over.pop_front() {
            None => self.arrivals.recv().await,
            first => first,
        }
    }

    fn take(&mut self, most: usize) -> impl Iterator<Item = Queued> {
        from_fn(|| self.passed_over.pop_front().or_else(|| self.arrivals.try_recv().ok()))
            .take(most)
    }

    /// Only these may overtake other writes, since what they refer to is written already.
    fn take_judgings_of(&mut self, written: &[&NewSubmission]) -> Vec<Queued> {
        let ids: HashSet<_> = written.iter().map(|new| new.submission.id).collect();
        let is_wanted =
            |it: &Queued| it.judging().is_some_and(|it| ids.contains(&it.submission_id));
        let (wanted, others): (Vec<_>, Vec<_>) = self.take(usize::MAX).partition(is_wanted);
        self.passed_over = others.into();
        wanted
    }
}

async fn commit_and_reply(writer: &SqlitePool, first: Queued, queue: &mut Queue) {
    let mut group = vec![first];
    if let Ok(judged) = commit_group(writer, &mut group, queue).await {
        return group.into_iter().for_each(|queued| queued.reply(Ok(&judged)));
    }
    // One bad write must not fail its neighbours, and each caller needs its own cause.
    for queued in group {
        match commit_alone(writer, &queued).await {
            Ok(judged) => queued.reply(Ok(&judged)),
            Err(error) => queued.reply(Err(error)),
        }
    }
}

/// The group grows at the last moment before each statement.
async fn commit_group(
    writer: &SqlitePool,
    group: &mut Vec<Queued>,
    queue: &mut Queue,
) -> Result<Judged> {
    let mut tx = Tx::begin(writer).await?;
    group.extend(queue.take(LARGEST_GROUP - group.len()));
    let submissions: Vec<_> = group.iter().filter_map(Queued::submission).collect();
    tx.insert_submissions(&submissions).await?;
    group.extend(queue.take_judgings_of(&submissions));
    let judgings: Vec<_> = group.iter().filter_map(Queued::judging).collect();
    let judged = tx.insert_judgings(&judgings).await?;
    tx.commit().await.map(|()| judged)
}

async fn commit_alone(writer: &SqlitePool, queued: &Queued) -> Result<Judged> {
    let mut tx = Tx::begin(writer).await?;
    tx.insert_submissions(queued.submission().as_slice()).await?;
    let judged = tx.insert_judgings(queued.judging().as_slice()).await?;
    tx.commit().await.map(|()| judged)
}

impl Queued {
    fn submission(&self) -> Option<&NewSubmission> {
        if let Write::Submission(new) = &self.0 { Some(new) } else { None }
    }

    fn judging(&self) -> Option<&NewJudging> {
        if let Write::Judging(new) = &self.0 { Some(new) } else { None }
    }

    fn reply(self, judged: Result<&Judged>) {
        let took_effect =
            judged.map(|all| self.judging().is_none_or(|new| all.contains(&new.submission_id)));
        drop(self.1.send(took_effect));
    }
}

impl Store {
    /// Resolves once the submission, its files and its job are durable. The write is queued at
    /// once, before any `await`.
    pub fn add_submission(&self, new: NewSubmission) -> impl Future<Output = Result<()>> + use<> {
        let stored = self.group.write(Write::Submission(new));
        async { stored.await.map(drop) }
    }

    /// False, and nothing is stored, when a set has been published meanwhile, or the submission
    /// could not be stored or has been judged since it was read. The write is queued at once.
    pub fn add_judging(&self, new: NewJudging) -> impl Future<Output = Result<bool>> + use<> {
        self.group.write(Write::Judging(new))
    }
}

#[cfg(test)]
mod tests;
