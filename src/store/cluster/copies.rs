//! A node's own copies of large files. One that is let go stays on disk while it is in use.

use std::collections::HashMap;
use std::fs;
use std::time::{Instant, SystemTime};

use parking_lot::Mutex;

use crate::archive::Content;
use crate::domain::{Hash, Size};
use crate::store::locks::Locks;

/// Built programs get the rest of a node's cache.
const SHARE: (u64, u64) = (7, 8);

pub(super) struct Copies {
    most_bytes: u64,
    kept: Mutex<HashMap<Hash, Kept>>,
    /// So that many who need one file fetch it once.
    pub(super) fetching: Locks,
}

struct Kept {
    content: Content,
    /// When it was seen to have its hash.
    stamp: Option<Stamp>,
    used_at: Instant,
}

type Stamp = (u64, SystemTime);

fn stamp_of(content: &Content) -> Option<Stamp> {
    let found = fs::metadata(content.path()?).ok()?;
    Some((found.len(), found.modified().ok()?))
}

impl super::Services {
    /// How much of the cache is for built programs.
    pub fn room_for_programs(&self) -> u64 {
        self.cache_size.0 - self.cache_size.0 / SHARE.1 * SHARE.0
    }
}

impl Copies {
    pub(super) fn new(cache: Size) -> Self {
        let most_bytes = cache.0 / SHARE.1 * SHARE.0;
        Self { most_bytes, kept: Mutex::default(), fetching: Locks::default() }
    }

    /// None also for one that has been touched since it was checked.
    pub(super) fn get(&self, hash: Hash) -> Option<Content> {
        let mut all = self.kept.lock();
        let kept = all.get_mut(&hash)?;
        kept.used_at = Instant::now();
        (kept.stamp.is_some() && kept.stamp == stamp_of(&kept.content))
            .then(|| kept.content.clone())
    }

    /// Those that have been unused for longest make room.
    pub(super) fn add(&self, content: Content) {
        let kept = Kept { stamp: stamp_of(&content), used_at: Instant::now(), content };
        let mut all = self.kept.lock();
        let mut gone = Vec::from_iter(all.insert(kept.content.hash, kept));
        let mut bytes: u64 = all.values().map(|it| it.content.size).sum();
        if bytes > self.most_bytes {
            let mut by_use = Vec::from_iter(all.iter().map(|(hash, it)| (it.used_at, *hash)));
            by_use.sort_unstable();
            // Going well below the limit spares the next few files this sorting.
            for (_, hash) in by_use {
                let Some(oldest) =
                    (bytes > self.most_bytes / 10 * 9).then(|| all.remove(&hash)).flatten()
                else {
                    break;
                };
                bytes -= oldest.content.size;
                gone.push(oldest);
            }
        }
        // Deleting a large file is slow.
        drop(all);
        drop(gone);
    }

    pub(super) fn clear(&self) {
        let all = std::mem::take(&mut *self.kept.lock());
        drop(all);
    }
}
