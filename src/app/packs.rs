//! Zips and compressed copies, each made once and kept on disk for as long as it is asked for.
//!
//! A pack is known by what it holds, so none goes stale. Whoever asks for one has been allowed its
//! files already.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::{Bundle, Error, Result, Settings};
use crate::archive::{self, Content, Reserve, Scratch};
use crate::domain::{Clock, Hash};
use crate::judging::Lanes;
use crate::store::{Files, Store};

/// How long a pack is kept after its last use: one that many users fetch, and any other.
pub const SHARED_KEPT_FOR: Duration = Duration::from_hours(2);
const OWN_KEPT_FOR: Duration = Duration::from_mins(10);
/// A larger zip for one user would keep them waiting too long for its first byte.
const LARGEST_OWN_ZIP: u64 = 256 << 20;
/// A smaller file fits one packet as it is.
const SMALLEST_COMPRESSED: u64 = 1024;
/// Packs leave this much for uploads above the reserve.
const ROOM_LEFT: u64 = 256 << 20;

/// None until it is finished.
type Made = Option<Result<Content, Arc<Error>>>;

pub struct Packs {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) lanes: Arc<Lanes>,
    pub(super) known: Mutex<HashMap<Hash, Pack>>,
    pub(super) sent_damaged: Mutex<HashSet<Hash>>,
}

pub(super) struct Pack {
    made: watch::Receiver<Made>,
    /// By the clock's uptime.
    kept_until: Duration,
}

impl Pack {
    /// False if it could not be made, or its file has come to harm.
    fn is_sound(&self) -> bool {
        let is_whole = |content: &Content| {
            content
                .path()
                .is_none_or(|path| fs::metadata(path).is_ok_and(|it| it.len() == content.size))
        };
        match &*self.made.borrow() {
            None => self.made.has_changed().is_ok(),
            Some(Ok(content)) => is_whole(content),
            Some(Err(_)) => false,
        }
    }
}

impl Packs {
    /// None where it has to be streamed instead.
    pub async fn zip(&self, bundle: &Bundle) -> Result<Option<Content>> {
        let bytes = bundle.files().map(|(_, file, _)| file.size).sum();
        if !bundle.is_shared && bytes > LARGEST_OWN_ZIP {
            return Ok(None);
        }
        let key = Hash::of(serde_json::json!(Vec::from_iter(bundle.files())).to_string());
        let kept_for = if bundle.is_shared { SHARED_KEPT_FOR } else { OWN_KEPT_FOR };
        self.get(key, kept_for, bytes, || {
            let (bundle, store, runtime) = (bundle.clone(), self.store.clone(), Handle::current());
            move |to: &mut dyn Write| bundle.write(&store, &runtime, to)
        })
        .await
    }

    /// None where the file is better sent as it is.
    pub async fn gzip(&self, content: &Content) -> Result<Option<Content>> {
        if content.size < SMALLEST_COMPRESSED {
            return Ok(None);
        }
        let key = Hash::of(format!("gzip {}", content.hash));
        let made = self.get(key, SHARED_KEPT_FOR, content.size, || {
            let content = content.clone();
            move |to: &mut dyn Write| {
                Files::verify(&content).map_err(io::Error::other)?;
                archive::write_gzip(content.open()?, to)
            }
        });
        Ok(made.await?.filter(|packed| packed.size < content.size / 10 * 9))
    }

    /// Whoever asks first has it made, on a task that outlasts their request. The others wait for it.
    async fn get<W: FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static>(
        &self,
        key: Hash,
        kept_for: Duration,
        most_bytes: u64,
        writer: impl FnOnce() -> W,
    ) -> Result<Option<Content>> {
        let mut made = {
            let (mut known, kept_until) = (self.known.lock(), self.clock.uptime() + kept_for);
            match known.get_mut(&key).filter(|pack| pack.is_sound()) {
                Some(pack) => {
                    pack.kept_until = pack.kept_until.max(kept_until);
                    pack.made.clone()
                }
                None if self.check_room(most_bytes).is_err() => return Ok(None),
                None => {
                    let made = self.make(writer());
                    known.insert(key, Pack { made: made.clone(), kept_until });
                    made
                }
            }
        };
        let made = made.wait_for(Option::is_some).await.map_err(Error::internal)?.clone();
        match made.transpose() {
            Ok(content) => Ok(content),
            // A full disk must not keep anyone from their files.
            Err(error) if error.is_disk_full() => Ok(None),
            Err(error) => Err(Error::internal(error)),
        }
    }

    fn make(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> watch::Receiver<Made> {
        let (folder, reserve, lanes) =
            (self.store.folder.packs(), self.reserve(), self.lanes.clone());
        let (sender, made) = watch::channel(None);
        let work = move || {
            fs::create_dir_all(&folder)?;
            let mut writer = Scratch::on_disk(folder).keeping(reserve).writer();
            write(&mut writer)?;
            Ok(writer.finish()?)
        };
        tokio::spawn(async move {
            let outcome = lanes.pack(work).await;
            sender.send_replace(Some(outcome.map_err(|error| Arc::new(error.into()))));
        });
        made
    }

    fn reserve(&self) -> Reserve {
        Reserve(self.settings.min_free_space.0.saturating_add(ROOM_LEFT))
    }

    fn check_room(&self, bytes: u64) -> io::Result<()> {
        self.reserve().check(self.store.folder.path(), 0, bytes)
    }

    /// Whether a damaged copy of this file has gone out, so that no download of it may be resumed.
    pub fn was_sent_damaged(&self, file: Hash) -> bool {
        self.sent_damaged.lock().contains(&file)
    }

    /// For a file that turned out damaged as it was sent: `original`, or its compressed copy.
    pub fn note_damage(&self, damaged: Hash, original: Hash) {
        self.sent_damaged.lock().insert(original);
        let is_it = |made: &Made| matches!(made, Some(Ok(content)) if content.hash == damaged);
        self.known.lock().retain(|_, pack| !is_it(&pack.made.borrow()));
    }

    /// Deletes those that nobody has asked for lately, and all of them if the disk is filling up.
    pub fn tidy(&self) {
        let (uptime, has_room) = (self.clock.uptime(), self.check_room(0).is_ok());
        let mut known = self.known.lock();
        let old = Vec::from_iter(known.extract_if(|_, pack| !has_room || pack.kept_until < uptime));
        // Deleting a large file is slow.
        drop(known);
        drop(old);
    }

    pub(super) fn clear(&self) {
        let all = std::mem::take(&mut *self.known.lock());
        drop(all);
    }
}
