//! Group commit. Whatever arrives during one commit shares the next, and its one sync.
//!
//! A group is written with one statement for each table, because each statement costs a round
//! trip to the connection's thread. A judging never overtakes its submission, so it may be queued
//! before that is durable. The two then usually share one commit.

mod shared;

use std::collections::{HashMap, HashSet, VecDeque};
use std::iter::from_fn;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

pub(super) use self::shared::SharedCommit;
use super::sql::Pool;
use super::{NewJudging, NewSubmission, Outlook, Result, Store, StoreError, Tx};
use crate::domain::{Refusal, SubmissionId};

/// Bounds the time and memory of one commit.
const LARGEST_GROUP: usize = 128;

enum Write {
    Submission(NewSubmission),
    Judging(NewJudging),
}

/// Whether a write took effect, or which limit kept a submission out.
type Reply = Result<Result<bool, Refusal>>;

struct Queued(Write, oneshot::Sender<Reply>);

/// What became of a group.
#[derive(Default)]
struct Written {
    stored: HashSet<SubmissionId>,
    refused: HashMap<SubmissionId, Refusal>,
    judged: HashSet<SubmissionId>,
}

pub(super) struct GroupCommit(mpsc::UnboundedSender<Queued>);

impl GroupCommit {
    /// The queue needs no bound of its own: each caller waits for its reply.
    pub(super) fn start(writer: Pool) -> Self {
        let (sender, arrivals) = mpsc::unbounded_channel();
        let mut queue = Queue { arrivals, passed_over: VecDeque::new() };
        tokio::spawn(async move {
            while let Some(first) = queue.next().await {
                commit_and_reply(&writer, first, &mut queue).await;
            }
        });
        Self(sender)
    }

    fn write(&self, write: Write) -> impl Future<Output = Reply> + use<> {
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
    fn take_judgings_of(&mut self, ids: &HashSet<SubmissionId>) -> Vec<Queued> {
        let is_wanted =
            |it: &Queued| it.judging().is_some_and(|it| ids.contains(&it.submission_id));
        let (wanted, others): (Vec<_>, Vec<_>) = self.take(usize::MAX).partition(is_wanted);
        self.passed_over = others.into();
        wanted
    }
}

async fn commit_and_reply(writer: &Pool, first: Queued, queue: &mut Queue) {
    let mut group = vec![first];
    match commit_group(writer, &mut group, queue).await {
        Ok(written) => group.into_iter().for_each(|queued| queued.reply(Ok(&written))),
        // The commit may have happened all the same, so none is tried again.
        Err(error) if error.outlook() == Outlook::Outage => {
            let (error, all) = (Arc::new(error), group.into_iter().chain(queue.take(usize::MAX)));
            all.for_each(|queued| queued.reply(Err(StoreError::Shared(error.clone()))));
        }
        // One bad write must not fail its neighbours, and each caller needs its own cause.
        Err(_) => {
            for queued in group {
                match commit_alone(writer, &queued).await {
                    Ok(written) => queued.reply(Ok(&written)),
                    Err(error) => queued.reply(Err(error)),
                }
            }
        }
    }
}

/// The group grows at the last moment before each statement.
async fn commit_group(
    writer: &Pool,
    group: &mut Vec<Queued>,
    queue: &mut Queue,
) -> Result<Written> {
    let mut tx = Tx::begin(writer).await?;
    group.extend(queue.take(LARGEST_GROUP - group.len()));
    let written = write_submissions(&mut tx, group).await?;
    group.extend(queue.take_judgings_of(&written.stored));
    finish(tx, group, written).await
}

async fn commit_alone(writer: &Pool, queued: &Queued) -> Result<Written> {
    let (mut tx, group) = (Tx::begin(writer).await?, std::slice::from_ref(queued));
    let written = write_submissions(&mut tx, group).await?;
    finish(tx, group, written).await
}

async fn write_submissions(tx: &mut Tx, group: &[Queued]) -> Result<Written> {
    let mut submissions = Vec::from_iter(group.iter().filter_map(Queued::submission));
    let lapsed = tx.lapsed(submissions.iter().flat_map(|new| &new.leases).collect()).await?;
    submissions.retain(|new| !new.leases.iter().any(|lease| lapsed.contains(&lease)));
    let refused = tx.charge(&submissions).await?;
    submissions.retain(|new| !refused.contains_key(&new.submission.id));
    tx.insert_submissions(&submissions).await?;
    let stored = submissions.iter().map(|new| new.submission.id).collect();
    Ok(Written { stored, refused, judged: HashSet::new() })
}

async fn finish(mut tx: Tx, group: &[Queued], mut written: Written) -> Result<Written> {
    let mut judgings = Vec::from_iter(group.iter().filter_map(Queued::judging));
    let lapsed = tx.lapsed(judgings.iter().flat_map(|new| &new.lease).collect()).await?;
    judgings.retain(|new| new.lease.as_ref().is_none_or(|lease| !lapsed.contains(&lease)));
    written.judged = tx.insert_judgings(&judgings).await?;
    let submissions = group.iter().filter_map(Queued::submission).map(|new| new.submission.id);
    let waits = |id: &SubmissionId| written.stored.contains(id) && !written.judged.contains(id);
    tx.queue_unjudged(submissions.filter(waits).collect()).await?;
    tx.commit().await.map(|()| written)
}

impl Queued {
    fn submission(&self) -> Option<&NewSubmission> {
        if let Write::Submission(new) = &self.0 { Some(new) } else { None }
    }

    fn judging(&self) -> Option<&NewJudging> {
        if let Write::Judging(new) = &self.0 { Some(new) } else { None }
    }

    fn reply(self, written: Result<&Written>) {
        let reply = written.and_then(|written| match &self.0 {
            Write::Judging(new) => Ok(Ok(written.judged.contains(&new.submission_id))),
            Write::Submission(new) if written.stored.contains(&new.submission.id) => Ok(Ok(true)),
            Write::Submission(new) => {
                written.refused.get(&new.submission.id).map(|it| Err(*it)).ok_or(StoreError::Lapsed)
            }
        });
        drop(self.1.send(reply));
    }
}

impl Store {
    /// Resolves once the submission, its files and its job are durable. The write is queued at
    /// once, before any `await`.
    pub fn add_submission(
        &self,
        new: NewSubmission,
    ) -> impl Future<Output = Result<Result<(), Refusal>>> + use<> {
        let stored = self.group.write(Write::Submission(new));
        async { Ok(stored.await?.map(drop)) }
    }

    /// False, and nothing is stored, when a set has been published meanwhile, its lease has lapsed,
    /// or the submission could not be stored or has been judged since it was read. The write is
    /// queued at once.
    pub fn add_judging(&self, new: NewJudging) -> impl Future<Output = Result<bool>> + use<> {
        let stored = self.group.write(Write::Judging(new));
        async { Ok(stored.await?.unwrap_or(false)) }
    }
}

#[cfg(test)]
mod tests;
