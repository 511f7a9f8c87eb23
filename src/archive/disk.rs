//! Free space, and the share of it that uploads must leave alone.

use std::io;
use std::path::Path;

use crate::domain::Size;
use crate::locale::{Text, text};

/// A write of more than this is bulky, and stops short of the reserve.
pub const SMALL_WRITE: u64 = 1 << 20;
/// What bulky writes leave above the reserve, so that other users' small submissions still fit.
const HEADROOM: u64 = 8 << 20;

/// The bytes that an ordinary user can still write on the disk that holds `path`.
#[cfg(unix)]
pub fn free_space(path: &Path) -> Option<u64> {
    // Some network file systems report no size at all.
    let disk = rustix::fs::statvfs(path).ok().filter(|disk| disk.f_blocks > 0)?;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 0;
    Some(if has_inodes { disk.f_bavail.saturating_mul(disk.f_frsize) } else { 0 })
}

#[cfg(not(unix))]
pub fn free_space(_: &Path) -> Option<u64> {
    None
}

/// The free space that is kept for recording verdicts.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Reserve(pub u64);

#[derive(Debug, thiserror::Error)]
#[error("{}", self.in_words())]
pub struct NoRoom(Size);

impl NoRoom {
    pub fn in_words(&self) -> Text {
        text!("disk-nearly-full", reserve = self.0)
    }
}

impl Reserve {
    /// Fails unless `more` bytes fit in `folder`, for a writer that has `written` so far.
    pub fn check(self, folder: &Path, written: u64, more: u64) -> io::Result<()> {
        let headroom = if written.saturating_add(more) > SMALL_WRITE { HEADROOM } else { 0 };
        match free_space(folder) {
            Some(free) if free < more.saturating_add(self.0).saturating_add(headroom) => {
                Err(io::Error::new(io::ErrorKind::StorageFull, NoRoom(Size(self.0))))
            }
            _ => Ok(()),
        }
    }
}

pub fn is_disk_full(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}
