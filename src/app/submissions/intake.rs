//! The limits on what comes in: uploads in flight, sizes, rates, quotas and disk space.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::app::{Cache, Change, Error, Packs, Result, Settings, blocking};
use crate::archive::{Bounds, Content, Reserve, SMALL_WRITE, Scratch};
use crate::domain::{Charge, Clock, Recent, Size, Spending, User, UserId};
use crate::locale::text;
use crate::store::{Files, Store};

/// It takes this many users to use up all the uploads that can be under way.
const UPLOAD_SHARES: usize = 16;
const MOST_ENTRIES: usize = 50_000;
/// Room for the framing of an upload's parts.
const FRAMING_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub enum UploadKind {
    Submission,
    /// Of a submission, to see how it would be read.
    Preview,
    TestSet,
}

impl UploadKind {
    pub fn bounds(self, settings: &Settings) -> Bounds {
        let (size, flag) = match self {
            Self::Submission | Self::Preview => (settings.max_submission, "--max-submission"),
            Self::TestSet => (settings.max_test_set, "--max-test-set"),
        };
        Bounds { bytes: size.0, entries: MOST_ENTRIES, flag }
    }
}

/// What each user, and all of them together, may still send.
pub struct Uploads {
    settings: Arc<Settings>,
    store: Arc<Store>,
    clock: Clock,
    packs: Arc<Packs>,
    senders: Mutex<HashMap<UserId, Arc<Sender>>>,
    under_way: Arc<Semaphore>,
    most_each: usize,
}

impl Uploads {
    pub(in crate::app) fn new(
        settings: Arc<Settings>,
        store: Arc<Store>,
        clock: Clock,
        packs: Arc<Packs>,
    ) -> Self {
        let most = settings.max_uploads as usize;
        let (under_way, most_each) = (Arc::new(Semaphore::new(most)), most.div_ceil(UPLOAD_SHARES));
        Self { settings, store, clock, packs, senders: Mutex::default(), under_way, most_each }
    }

    /// For an upload's files. It stops short of the disk's reserve.
    pub(in crate::app) fn scratch(&self) -> Scratch {
        Scratch::new(self.store.folder.scratch()).keeping(Reserve(self.settings.min_free_space.0))
    }

    /// Small files are copied into the database, so a great many of them need room again.
    pub(in crate::app) fn check_room_to_store(&self, contents: &[Content]) -> Result<()> {
        match Files::copied_bytes(contents) {
            ..=SMALL_WRITE => Ok(()),
            bytes => Ok(self.scratch().check_room(bytes)?),
        }
    }

    pub(in crate::app) fn forget_stored_bytes(&self, user: UserId) {
        self.sender(user).spent.lock().is_counted = false;
    }

    pub(in crate::app) fn set_barred(&self, user: UserId, is_barred: bool) {
        self.sender(user).spent.lock().spending.is_barred = is_barred;
    }

    pub fn quota_of(&self, user: &User) -> Size {
        user.quota.map_or(self.settings.user_quota, |quota| Size(quota.unsigned_abs()))
    }

    pub async fn stored_by(&self, user: &User) -> Result<Size> {
        Ok(Size(self.store.stored_bytes(user).await?))
    }

    pub(super) fn sender(&self, user: UserId) -> Arc<Sender> {
        let new = || Sender {
            uploads: Arc::new(Semaphore::new(self.most_each)),
            spent: Mutex::default(),
        };
        self.senders.lock().entry(user).or_insert_with(|| Arc::new(new())).clone()
    }
}

impl Cache for Uploads {
    fn forget(&self, changes: &[Change]) {
        if changes.iter().any(|change| matches!(change, Change::Deletion(_))) {
            self.clear();
        }
    }

    fn clear(&self) {
        self.senders.lock().values().for_each(|it| it.spent.lock().is_counted = false);
    }
}

pub(super) struct Sender {
    uploads: Arc<Semaphore>,
    spent: Mutex<Spent>,
}

/// On one machine. Several keep it in the database.
#[derive(Default)]
struct Spent {
    spending: Spending,
    /// Whether its stored bytes have been read from the store.
    is_counted: bool,
}

impl Sender {
    /// Undoes [`Uploads::charge`] for a submission that could not be stored.
    pub(super) fn refund(&self) {
        let mut spent = self.spent.lock();
        spent.spending.submissions.take_back();
        spent.is_counted = false;
    }
}

/// Permission for one upload, and the place where its files go.
pub struct Intake {
    pub scratch: Scratch,
    pub(super) bounds: Bounds,
    bytes: u64,
    parts: usize,
    _permits: [OwnedSemaphorePermit; 2],
}

impl Uploads {
    /// Refuses at once what cannot end well. `declared` is the length that the sender announced.
    pub async fn admit(
        &self,
        user: &User,
        kind: UploadKind,
        declared: Option<u64>,
    ) -> Result<Intake> {
        let bounds = kind.bounds(&self.settings);
        let declared = declared.unwrap_or(0);
        if declared > bounds.bytes + bounds.bytes / 16 + FRAMING_BYTES {
            return Err(too_large(bounds));
        }
        // A small upload is read first, since it may only repeat one that was stored.
        if matches!(kind, UploadKind::Submission) && declared > FRAMING_BYTES {
            self.check_rate(user, true).await?;
        }
        if matches!(kind, UploadKind::Preview) {
            let rate = self.settings.preview_rate();
            let count = |recent: &mut Recent| recent.count(rate, self.clock.uptime());
            self.store
                .memos
                .update(&format!("previews/{}", user.id.0), rate.within, count)
                .await??;
        }
        let scratch = self.scratch();
        // What can be made again gives way to what cannot.
        scratch.check_room(declared).or_else(|_| {
            self.packs.clear();
            scratch.check_room(declared)
        })?;
        let own = self.sender(user.id).uploads.clone().try_acquire_owned().map_err(|_| {
            let text = text!("uploads-own-limit", most = self.most_each);
            Error::TooMany { text, retry_seconds: 1 }
        })?;
        let shared = self.under_way.clone().try_acquire_owned().map_err(|_| {
            let text = text!("uploads-server-limit", most = self.settings.max_uploads);
            Error::Busy { text, retry_seconds: 1 }
        })?;
        Ok(Intake { scratch, bounds, bytes: 0, parts: 0, _permits: [own, shared] })
    }

    /// Fails as `charge` would for the rate, and counts nothing. The database is asked only ahead of
    /// work that `is_costly`.
    pub(super) async fn check_rate(&self, user: &User, is_costly: bool) -> Result<()> {
        let (rate, now) = (self.settings.submission_rate(), self.clock.uptime());
        Ok(match self.store.cluster() {
            None => self.sender(user.id).spent.lock().spending.submissions.check(rate, now),
            Some(cluster) if is_costly => {
                cluster.spending(user.id).await?.submissions.check(rate, now)
            }
            Some(_) => Ok(()),
        }?)
    }

    /// Counts a submission against its owner's rate and quota. Where other servers count too, it
    /// returns the charge, for the submission's own commit to make.
    pub(super) async fn charge(
        &self,
        sender: &Sender,
        user: &User,
        bytes: u64,
    ) -> Result<Option<Charge>> {
        let (quota, rate) = (self.quota_of(user).0, self.settings.submission_rate());
        let charge = || Charge { bytes, quota, rate, uptime: self.clock.uptime() };
        if let Some(cluster) = self.store.cluster() {
            if bytes > SMALL_WRITE {
                cluster.spending(user.id).await?.charge(charge())?;
            }
            return Ok(Some(charge()));
        }
        loop {
            {
                let mut spent = sender.spent.lock();
                if spent.is_counted {
                    return Ok(spent.spending.charge(charge()).map(|()| None)?);
                }
            }
            let stored = self.store.stored_bytes(user).await?;
            let mut spent = sender.spent.lock();
            if !std::mem::replace(&mut spent.is_counted, true) {
                spent.spending.stored_bytes = stored;
            }
        }
    }
}

impl Intake {
    /// Takes in one part of the upload, holding little of it in memory.
    pub async fn receive<B>(
        &mut self,
        mut chunks: impl Stream<Item = Result<B>> + Unpin,
    ) -> Result<Content>
    where
        B: AsRef<[u8]> + Send + 'static,
    {
        self.parts += 1;
        if self.parts > self.bounds.entries {
            let text = text!("upload-too-many-parts", most = self.bounds.entries);
            return Err(Error::TooLarge(text));
        }
        let mut writer = self.scratch.writer();
        while let Some(chunk) = chunks.try_next().await? {
            let length = chunk.as_ref().len();
            self.bytes += length as u64;
            if self.bytes > self.bounds.bytes + FRAMING_BYTES {
                return Err(too_large(self.bounds));
            }
            if writer.has_room_for(length) {
                writer.write_all(chunk.as_ref())?;
                continue;
            }
            writer = blocking(move || {
                writer.write_all(chunk.as_ref())?;
                Ok(writer)
            })
            .await?;
        }
        Ok(writer.finish()?)
    }
}

fn too_large(Bounds { bytes, flag, .. }: Bounds) -> Error {
    Error::TooLarge(text!("upload-too-large", limit = Size(bytes), flag))
}
