//! The limits on what comes in: uploads in flight, sizes, rates, quotas and disk space.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{App, Error, Result, Settings, blocking};
use crate::archive::{Bounds, Content, Scratch};
use crate::domain::{Size, Time, User, UserId};

/// It takes this many users to use up all the uploads that can be under way.
const UPLOAD_SHARES: usize = 16;
const MOST_ENTRIES: usize = 50_000;
/// Room for the framing of an upload's parts.
const FRAMING_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub enum UploadKind {
    Submission,
    TestSet,
}

impl UploadKind {
    pub fn bounds(self, settings: &Settings) -> Bounds {
        let (size, flag) = match self {
            Self::Submission => (settings.max_submission, "--max-submission"),
            Self::TestSet => (settings.max_test_set, "--max-test-set"),
        };
        Bounds { bytes: size.0, entries: MOST_ENTRIES, flag }
    }
}

pub(super) struct Senders {
    each: Mutex<HashMap<UserId, Arc<Sender>>>,
    uploads: Arc<Semaphore>,
    uploads_each: usize,
}

impl Senders {
    pub(super) fn new(max_uploads: u32) -> Self {
        let most = max_uploads as usize;
        Self {
            each: Mutex::default(),
            uploads: Arc::new(Semaphore::new(most)),
            uploads_each: most.div_ceil(UPLOAD_SHARES),
        }
    }

    pub(super) fn of(&self, user: UserId) -> Arc<Sender> {
        let new = || Sender {
            turn: tokio::sync::Mutex::default(),
            uploads: Arc::new(Semaphore::new(self.uploads_each)),
            spent: Mutex::default(),
        };
        self.each.lock().entry(user).or_insert_with(|| Arc::new(new())).clone()
    }
}

pub(super) struct Sender {
    /// Held across a check and the write that it allows.
    pub(super) turn: tokio::sync::Mutex<()>,
    uploads: Arc<Semaphore>,
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    /// Read from the store when it is first needed.
    stored_bytes: Option<u64>,
    last_minute: VecDeque<Time>,
}

impl Spent {
    fn check_rate(&mut self, settings: &Settings, now: Time) -> Result<()> {
        let most = settings.submissions_per_minute as usize;
        while self.last_minute.pop_front_if(|at| at.plus_seconds(60) <= now).is_some() {}
        let Some(oldest) = self.last_minute.front().filter(|_| self.last_minute.len() >= most)
        else {
            return Ok(());
        };
        let retry_seconds = now.seconds_until(oldest.plus_seconds(60));
        let text = format!(
            "The limit is {most} submissions a minute (--submissions-per-minute). \
             Try again in {retry_seconds} s."
        );
        Err(Error::TooMany { text, retry_seconds })
    }
}

impl Sender {
    pub(super) fn forget_stored_bytes(&self) {
        self.spent.lock().stored_bytes = None;
    }

    /// Undoes [`App::charge`] for a submission that could not be stored.
    pub(super) fn refund(&self) {
        let mut spent = self.spent.lock();
        spent.last_minute.pop_back();
        spent.stored_bytes = None;
    }
}

/// Permission for one upload, and the place where its files go.
pub struct Intake {
    pub scratch: Scratch,
    bounds: Bounds,
    bytes: u64,
    parts: usize,
    _permits: [OwnedSemaphorePermit; 2],
}

impl App {
    /// Refuses at once what cannot end well. `declared` is the length that the sender announced.
    pub fn admit_upload(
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
            self.senders.of(user.id).spent.lock().check_rate(&self.settings, Time::now())?;
        }
        let scratch = self.upload_scratch();
        scratch.check_room(declared)?;
        let own = self.senders.of(user.id).uploads.clone().try_acquire_owned().map_err(|_| {
            let text = format!(
                "You have reached the limit of {} uploads under way for one user (--max-uploads).",
                self.senders.uploads_each
            );
            Error::TooMany { text, retry_seconds: 1 }
        })?;
        let shared = self.senders.uploads.clone().try_acquire_owned().map_err(|_| {
            let text = format!(
                "The server has reached its limit of {} uploads under way (--max-uploads).",
                self.settings.max_uploads
            );
            Error::Busy { text, retry_seconds: 1 }
        })?;
        Ok(Intake { scratch, bounds, bytes: 0, parts: 0, _permits: [own, shared] })
    }

    /// Counts a submission against its owner's rate and quota.
    pub(super) async fn charge(&self, sender: &Sender, user: &User, bytes: u64) -> Result<()> {
        let known = sender.spent.lock().stored_bytes;
        let read = match known {
            Some(bytes) => bytes,
            None => self.store.stored_bytes(user.id).await?,
        };
        let (mut spent, now) = (sender.spent.lock(), Time::now());
        let (stored, quota) = (*spent.stored_bytes.get_or_insert(read), self.quota_of(user));
        if stored + bytes > quota.0 {
            return Err(Error::TooLarge(format!(
                "This would take your stored outputs past the quota of {quota} (--user-quota). \
                 An admin can raise it or purge old outputs."
            )));
        }
        if self.settings.submissions_per_minute > 0 {
            spent.check_rate(&self.settings, now)?;
            spent.last_minute.push_back(now);
        }
        spent.stored_bytes = Some(stored + bytes);
        Ok(())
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
            let text = format!("An upload can have {} parts at most.", self.bounds.entries);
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
    Error::TooLarge(format!("The upload is larger than the limit of {} ({flag}).", Size(bytes)))
}
