//! How every change by staff, or by the server itself, is made: read and written in one
//! transaction, audited, and then told to whatever it makes stale.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard};

use super::{Error, LiveCatalog, Queue, Result};
use crate::domain::{
    Actor, Catalog, Clock, Contest, ContestId, ParticipantId, ProblemId, ProblemRecord, Right,
    Time, UserId,
};
use crate::store::{Store, Tx};

/// What a change has made stale. New submissions and judgings are none: caches look for those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// Something that is held in memory, and follows from the store.
pub trait Cache: Send + Sync {
    fn forget(&self, changes: &[Change]);
}

pub struct Changes {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) queue: Arc<Queue>,
    pub(super) caches: Vec<Arc<dyn Cache>>,
    /// Held from the start of a change until the catalog and the caches show it.
    pub(super) turn: Mutex<()>,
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
        if let Some(id) = by
            && !tx.user(id).await?.actor().has(right, &self.catalog.current())
        {
            return Err(Error::refused(right));
        }
        Ok(Edit { tx, changes: self, stale: Vec::new(), by, now: self.clock.now(), _turn })
    }

    /// Shows a start that has been committed. A whole room starts at once, so it makes nothing stale.
    pub(super) async fn note_start(&self, id: ContestId, participant: ParticipantId, at: Time) {
        let _turn = self.turn.lock().await;
        let mut catalog = Catalog::clone(&self.catalog.current());
        let Some(mut contest) = catalog.contest(id).map(|it| Contest::clone(it)) else { return };
        contest.starts.insert(participant, at);
        catalog.put_contest(id, Some(contest));
        self.catalog.replace(catalog);
    }

    /// Returns once the catalog shows all that has been committed.
    pub(super) async fn settled(&self) {
        drop(self.turn.lock().await);
    }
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
        let mut catalog = Catalog::clone(&self.changes.catalog.current());
        let mut contests = BTreeSet::new();
        for change in &self.stale {
            match *change {
                Change::Problem(id) => catalog.put_problem(self.tx.problem(id).await?),
                Change::Contest(id) | Change::Team(id, _) => drop(contests.insert(id)),
                Change::Deletion(problem) => {
                    problem.into_iter().for_each(|id| catalog.remove_problem(id))
                }
                Change::Account(_) | Change::Submission(..) | Change::Retry => {}
            }
        }
        for id in contests {
            catalog.put_contest(id, self.tx.contest(id).await?);
        }
        // Whose extra time a contest waits for depends on their groups.
        if self.stale.iter().any(|change| matches!(change, Change::Account(_))) {
            for contest in self.tx.contests_with_rulings().await? {
                catalog.put_contest(contest.id, Some(contest));
            }
        }
        self.tx.commit().await?;
        self.changes.catalog.replace(catalog);
        self.changes.caches.iter().for_each(|cache| cache.forget(&self.stale));
        self.changes.queue.wake_all();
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
