//! What the queue table cannot hold: leases, wake-up signals, and who waits for what. The
//! loops that do the jobs are in `worker`.

mod backlog;
mod errands;
mod needs;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc, watch};

use self::backlog::Backlog;
pub use self::errands::Errands;
pub use self::needs::{Needs, workers};
use crate::archive::Content;
use crate::domain::{Judging, Submission, SubmissionId, TestSetId};
use crate::store::{Cluster, DueSubmission, Lease, Signal};

type Verdicts = watch::Sender<Option<Arc<Judging>>>;

#[derive(Default)]
pub struct Queue {
    /// Submissions have been put in the table that are not in the backlog.
    pub to_judge: Notify,
    pub to_prepare: Notify,
    pub to_rejudge: Notify,
    pub to_make_attempts: Notify,
    pub to_pack: Notify,
    pub to_sweep: Notify,
    pub to_run_errands: Notify,
    /// Wakes everyone who waits for a test set or a personal input.
    pub made: Notify,
    /// Whether the built-in problems have been seen to.
    pub ready: AtomicBool,
    /// With one, the table alone says whose turn it is, and the backlog stays empty.
    cluster: Option<Arc<Cluster>>,
    stopping: watch::Sender<bool>,
    handoffs: Mutex<Option<mpsc::UnboundedSender<Handoff>>>,
    claims: Arc<Claims>,
    watchers: Mutex<HashMap<SubmissionId, Verdicts>>,
    lines: Mutex<HashMap<TestSetId, Arc<tokio::sync::Mutex<()>>>>,
}

#[derive(Default)]
struct Claims {
    held: Mutex<HashSet<SubmissionId>>,
    backlog: Mutex<Backlog>,
    /// The backlog may have one to start.
    to_start: Notify,
}

/// The lease on one submission's job, and its place among those under way, if it took one.
pub struct Claim {
    claims: Arc<Claims>,
    id: SubmissionId,
    place: Option<DueSubmission>,
    /// Against workers on other machines.
    pub lease: Option<Lease>,
}

impl Claim {
    pub fn id(&self) -> SubmissionId {
        self.id
    }

    pub fn under(mut self, lease: Lease) -> Self {
        self.lease = Some(lease);
        self
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.claims.held.lock().remove(&self.id);
        let Some(place) = self.place else { return };
        let mut backlog = self.claims.backlog.lock();
        backlog.finish(place);
        if backlog.has_waiting() {
            self.claims.to_start.notify_one();
        }
    }
}

/// A small submission on its way into the store, passed on so that it need not be read back.
/// Its job goes into the table whatever happens to this.
pub struct Handoff {
    pub claim: Claim,
    pub submission: Arc<Submission>,
    pub contents: Vec<Content>,
}

/// Hears of the next judging of one submission.
pub(super) struct Watcher<'a> {
    queue: &'a Queue,
    id: SubmissionId,
    verdicts: watch::Receiver<Option<Arc<Judging>>>,
}

impl Watcher<'_> {
    pub(super) async fn judging(mut self, timeout: Duration) -> Option<Arc<Judging>> {
        self.queue.within(timeout, self.verdicts.changed()).await;
        self.verdicts.borrow().clone()
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let mut watchers = self.queue.watchers.lock();
        let is_last = |all: &Verdicts| {
            all.receiver_count() == 1 && all.subscribe().same_channel(&self.verdicts)
        };
        if watchers.get(&self.id).is_some_and(is_last) {
            watchers.remove(&self.id);
        }
    }
}

impl Queue {
    pub(super) fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self { cluster, ..Self::default() }
    }

    /// Wakes whoever waits for it, here and on the other nodes.
    pub fn signal(&self, signal: Signal) {
        self.ring(signal);
        self.cluster.iter().for_each(|cluster| cluster.send(signal));
    }

    /// Here alone.
    pub fn ring(&self, signal: Signal) {
        match signal {
            Signal::Queued => self.to_judge.notify_one(),
            Signal::Taken => self.to_make_attempts.notify_one(),
            Signal::Made => self.made.notify_waiters(),
            Signal::Errand => self.to_run_errands.notify_one(),
            // What these mean has to be read first.
            Signal::Changed | Signal::Judged(_) => {}
        }
    }

    pub fn wake_all(&self) {
        let Self { to_judge, to_prepare, to_rejudge, to_make_attempts, to_pack, .. } = self;
        for signal in [to_judge, to_prepare, to_rejudge, to_make_attempts, to_pack] {
            signal.notify_one();
        }
    }

    /// The line in which users wait for a set's personal inputs.
    pub(super) fn line_for_inputs(&self, set: TestSetId) -> Arc<tokio::sync::Mutex<()>> {
        let mut lines = self.lines.lock();
        lines.retain(|_, line| Arc::strong_count(line) > 1);
        lines.entry(set).or_default().clone()
    }

    /// For a new submission that is judged in a moment, and so waits for nobody.
    pub fn claim_out_of_turn(&self, id: SubmissionId) -> Claim {
        self.claims.held.lock().insert(id);
        Claim { claims: self.claims.clone(), id, place: None, lease: None }
    }

    /// For a new submission. None if it has to wait its turn.
    pub(super) fn claim_at_once(&self, due: DueSubmission) -> Option<Claim> {
        let may_start = self.cluster.is_none() && self.claims.backlog.lock().start_at_once(due);
        may_start.then(|| self.claim_with_place(due))
    }

    /// Waits until it is some submission's turn.
    pub async fn claim_next(&self) -> Claim {
        loop {
            let next = self.claims.backlog.lock().start_next();
            match next {
                Some(due) => return self.claim_with_place(due),
                None => self.claims.to_start.notified().await,
            }
        }
    }

    fn claim_with_place(&self, due: DueSubmission) -> Claim {
        let mut claim = self.claim_out_of_turn(due.id);
        claim.place = Some(due);
        claim
    }

    /// For a stored submission. One that waits already, or is being judged, is passed over.
    pub fn line_up(&self, due: DueSubmission) {
        if self.cluster.is_some() {
            self.signal(Signal::Queued);
        } else if !self.is_claimed(due.id) {
            self.claims.backlog.lock().add(due);
            self.claims.to_start.notify_one();
        }
    }

    pub(super) async fn is_being_judged(&self, id: SubmissionId) -> bool {
        match &self.cluster {
            // What has just been stored must be acknowledged, whatever happens to the database now.
            Some(cluster) if !self.is_claimed(id) => cluster.is_claimed(id).await.unwrap_or(false),
            _ => self.is_claimed(id),
        }
    }

    fn is_claimed(&self, id: SubmissionId) -> bool {
        self.claims.held.lock().contains(&id)
    }

    pub fn receive_handoffs(&self) -> mpsc::UnboundedReceiver<Handoff> {
        let (sender, receiver) = mpsc::unbounded_channel();
        *self.handoffs.lock() = Some(sender);
        receiver
    }

    /// False when no worker is there to take it.
    pub(super) fn hand_off(&self, handoff: Handoff) -> bool {
        self.handoffs.lock().as_ref().is_some_and(|worker| worker.send(handoff).is_ok())
    }

    pub(super) fn watch(&self, id: SubmissionId) -> Watcher<'_> {
        let verdicts = self.watchers.lock().entry(id).or_default().subscribe();
        Watcher { queue: self, id, verdicts }
    }

    pub fn is_watched(&self, id: SubmissionId) -> bool {
        self.watchers.lock().contains_key(&id)
    }

    pub fn watched(&self) -> Vec<SubmissionId> {
        self.watchers.lock().keys().copied().collect()
    }

    pub fn announce(&self, id: SubmissionId, judging: Arc<Judging>) {
        if let Some(watchers) = self.watchers.lock().remove(&id) {
            watchers.send_replace(Some(judging));
        }
    }

    /// Ends all waiting, so that shutdown is not held up.
    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    /// None when the time runs out or the server is stopping.
    pub async fn within<T>(&self, timeout: Duration, event: impl Future<Output = T>) -> Option<T> {
        let mut stopping = self.stopping.subscribe();
        tokio::select! {
            biased;
            outcome = tokio::time::timeout(timeout, event) => outcome.ok(),
            _ = stopping.wait_for(|stopping| *stopping) => None,
        }
    }
}
