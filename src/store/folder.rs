use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Result, StoreError};
use crate::domain::Hash;

/// Where things are inside a data folder.
#[derive(Clone, Debug)]
pub struct Folder(Arc<Path>);

impl Folder {
    pub const DATABASE: &str = "outjudge.db";
    pub const FILES: &str = "files";

    pub fn create(path: &Path) -> Result<Self> {
        let create = || -> io::Result<Self> {
            let mut builder = DirBuilder::new();
            // It holds secret answers and password hashes.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            let folder = Self(std::path::absolute(path)?.into());
            for inner in [folder.files(), folder.scratch(), folder.programs()] {
                builder.recursive(true).create(inner)?;
            }
            Ok(folder)
        };
        create().map_err(|error| {
            StoreError::Unusable(format!("cannot use {} for data: {error}", path.display()))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn database(&self) -> PathBuf {
        self.0.join(Self::DATABASE)
    }

    pub fn files(&self) -> PathBuf {
        self.0.join(Self::FILES)
    }

    pub fn file(&self, hash: Hash) -> PathBuf {
        self.files().join(hash.to_string())
    }

    /// Uploads in flight and programs' working folders. It is on the same disk as `files`, so
    /// that storing an upload copies nothing.
    pub fn scratch(&self) -> PathBuf {
        self.0.join("scratch")
    }

    /// Compiled programs. They can be built again.
    pub fn programs(&self) -> PathBuf {
        self.0.join("programs")
    }

    /// Claims the folder for one server, until the file is dropped or the process dies, and
    /// clears what an earlier one left in flight.
    pub fn claim(&self) -> Result<File> {
        let lock = self.lock_file("server.lock")?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Unusable(format!(
                "another outjudge server is already using the data folder {}",
                self.0.display()
            )),
            TryLockError::Error(error) => error.into(),
        })?;
        if let Err(error) = fs::remove_dir_all(self.scratch()) {
            tracing::warn!(%error, "could not clear the scratch folder");
        }
        fs::create_dir_all(self.scratch())?;
        Ok(lock)
    }

    pub(super) fn lock_for_migration(&self) -> io::Result<File> {
        let lock = self.lock_file("migration.lock")?;
        lock.lock().map(|()| lock)
    }

    /// Keeps a server from deleting files while another process reads them all.
    pub fn pause_sweeping(&self) -> io::Result<File> {
        let lock = self.lock_file("sweep.lock")?;
        lock.lock_shared().map(|()| lock)
    }

    /// None while sweeping is paused.
    pub(super) fn lock_for_sweeping(&self) -> io::Result<Option<File>> {
        let lock = self.lock_file("sweep.lock")?;
        Ok(lock.try_lock().ok().map(|()| lock))
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        File::options().create(true).truncate(false).write(true).open(self.0.join(name))
    }

    /// Makes the names in `files` durable. Windows needs no such step, and has none.
    pub fn sync_files(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(self.files())?.sync_all() } else { Ok(()) }
    }
}
