//! How every change by staff, or by the server itself, is made: read and written in one
//! transaction, audited, and then told to whatever it makes stale.

mod catching_up;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, MutexGuard};

use super::{Error, LiveCatalog, Queue, Result};
use crate::domain::{
    Actor, Catalog, Clock, Contest, ContestId, Hash, ParticipantId, ProblemId, ProblemRecord,
    Right, Time, UserId,
};
use crate::store::{Revision, Signal, Store, Tx};

/// What a change has made stale. New submissions and judgings are none: caches look for those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// Its names, role, groups or credentials.
    Account(UserId),
    /// Its settings, its texts, or the set that is live.
    Problem(ProblemId),
    /// Its rules, its rulings, the sets that it keeps, or that it exists.
    Contest(ContestId),
    /// Which team a user is in. Where that team has started work, its contest has changed too.
    Team(ContestId, UserId),
    /// Whether one of a participant's submissions is late or void.
    Submission(ParticipantId, Option<ContestId>),
    /// Some judge errors are about to be judged again.
    Retry,
    /// Submissions have been deleted, so later ones may take their places in the order of storing.
    /// It names the problem that has gone with them, if one has.
    Deletion(Option<ProblemId>),
    /// A user has changed how they sign in, or their language, which shows to nobody else.
    Credentials(UserId),
    /// The session with this hash has ended.
    SignOut(Hash),
    /// A personal window has begun. A whole room starts at once, so it makes nothing stale.
    Start(ContestId, ParticipantId, Time),
}

/// Something that is held in memory, and follows from the store.
pub trait Cache: Send + Sync {
    fn forget(&self, changes: &[Change]);

    fn clear(&self);
}

pub struct Changes {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) queue: Arc<Queue>,
    pub(super) caches: Vec<Arc<dyn Cache>>,
    /// Held from the start of a change until the catalog and the caches show it.
    pub(super) turn: Mutex<()>,
    /// How far they show what all nodes have changed.
    pub(super) seen: parking_lot::Mutex<Revision>,
}

/// A change under way. Dropping it rolls it back.
pub struct Edit<'a> {
    tx: Tx,
    changes: &'a Changes,
    stale: Vec<Change>,
    /// Who is named in the audit log. None for the server.
    pub by: Option<UserId>,
    pub now: Time,
    _turn: MutexGuard<'a, ()>,
}

impl Changes {
    /// For what only admins and the server do.
    pub(super) async fn begin(&self, by: Actor<'_>) -> Result<Edit<'_>> {
        self.begin_with(by, Right::Administer).await
    }

    /// The right is checked again here, since a long upload may have outlasted it.
    pub(super) async fn begin_with(&self, by: Actor<'_>, right: Right<'_>) -> Result<Edit<'_>> {
        let _turn = self.turn.lock().await;
        let (mut tx, by) = (self.store.begin().await?, by.user().map(|user| user.id));
        if self.store.cluster().is_some() {
            self.read_news(&mut tx).await?;
        }
        if let Some(id) = by
            && !tx.user(id).await?.actor().has(right, &self.catalog.current())
        {
            return Err(Error::refused(right));
        }
        Ok(Edit { tx, changes: self, stale: Vec::new(), by, now: self.clock.now(), _turn })
    }

    /// Shows a start that has been committed.
    pub(super) async fn note_start(&self, id: ContestId, participant: ParticipantId, at: Time) {
        let _turn = self.turn.lock().await;
        let mut catalog = Catalog::clone(&self.catalog.current());
        add_starts(&mut catalog, &[Change::Start(id, participant, at)]);
        self.catalog.replace(catalog);
    }

    /// Returns once the catalog shows all that has been committed.
    pub async fn settled(&self) -> Result<()> {
        drop(self.turn.lock().await);
        self.catch_up().await
    }

    fn show(&self, catalog: Catalog, stale: &[Change]) {
        self.catalog.replace(catalog);
        self.caches.iter().for_each(|cache| cache.forget(stale));
        self.queue.wake_all();
    }

    /// Lets go of what can be worked out again.
    pub fn clear_caches(&self) {
        self.catalog.sets.clear();
        self.caches.iter().for_each(|cache| cache.clear());
    }
}

/// `catalog`, with all that is `stale` in it as `tx` has it.
async fn refresh(catalog: &Catalog, tx: &mut Tx, stale: &[Change]) -> Result<Catalog> {
    let (mut catalog, mut problems, mut contests) =
        (catalog.clone(), BTreeSet::new(), BTreeSet::new());
    for change in stale {
        match *change {
            Change::Problem(id) | Change::Deletion(Some(id)) => drop(problems.insert(id)),
            Change::Contest(id) | Change::Team(id, _) => drop(contests.insert(id)),
            _ => {}
        }
    }
    // In order of id, so a deleted one has gone before a later one takes its slug.
    for id in problems {
        match tx.find_problem(id).await? {
            Some(problem) => catalog.put_problem(problem),
            None => catalog.remove_problem(id),
        }
    }
    add_starts(&mut catalog, stale);
    for id in contests {
        catalog.put_contest(id, tx.contest(id).await?);
    }
    // Whose extra time a contest waits for depends on their groups.
    if stale.iter().any(|change| matches!(change, Change::Account(_))) {
        for contest in tx.contests_with_rulings().await? {
            catalog.put_contest(contest.id, Some(contest));
        }
    }
    Ok(catalog)
}

fn add_starts(catalog: &mut Catalog, changes: &[Change]) {
    let mut started = BTreeMap::new();
    for change in changes {
        if let Change::Start(id, participant, at) = *change
            && let Some(contest) = catalog.contest(id)
        {
            started
                .entry(id)
                .or_insert_with(|| Contest::clone(contest))
                .starts
                .insert(participant, at);
        }
    }
    started.into_iter().for_each(|(id, contest)| catalog.put_contest(id, Some(contest)));
}

impl Edit<'_> {
    pub(super) fn mark(&mut self, change: Change) {
        self.stale.push(change);
    }

    pub(super) async fn save(&mut self, record: &ProblemRecord) -> Result<()> {
        self.mark(Change::Problem(record.problem.id));
        Ok(self.tx.save_problem(record, (self.by, self.now)).await?)
    }

    pub(super) async fn commit(mut self, action: &str, detail: &str) -> Result<()> {
        self.tx.audit((self.by, self.now), action, detail).await?;
        // It is read before the commit, so that nothing can fail between the two.
        let catalog = refresh(&self.changes.catalog.current(), &mut self.tx, &self.stale).await?;
        let revision = self.tx.tell(&self.stale).await?;
        self.tx.commit().await?;
        self.changes.show(catalog, &self.stale);
        if let Some(revision) = revision {
            *self.changes.seen.lock() = revision;
            self.changes.queue.signal(Signal::Changed);
        }
        if self.stale.iter().any(|change| matches!(change, Change::Deletion(_))) {
            self.changes.queue.to_sweep.notify_one();
        }
        Ok(())
    }
}

impl Deref for Edit<'_> {
    type Target = Tx;

    fn deref(&self) -> &Tx {
        &self.tx
    }
}

impl DerefMut for Edit<'_> {
    fn deref_mut(&mut self) -> &mut Tx {
        &mut self.tx
    }
}
