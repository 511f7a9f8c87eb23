use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Result, StoreError};
use crate::domain::Hash;

const SERVER_LOCK: &str = "server.lock";
const MIGRATION_LOCK: &str = "migration.lock";
const SWEEP_LOCK: &str = "sweep.lock";
/// Holds a folder for each process that uses the data folder only as a cache.
const NODES: &str = "cache";
const LOCKS: [&str; 3] = [SERVER_LOCK, MIGRATION_LOCK, SWEEP_LOCK];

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
            for inner in [folder.files(), folder.scratch(), folder.programs(), folder.packs()] {
                builder.recursive(true).create(inner)?;
            }
            Ok(folder)
        };
        create().map_err(|error| {
            StoreError::Unusable(format!("cannot use {} for data: {error}", path.display()))
        })
    }

    /// A folder that holds a database already. Nothing is created.
    pub fn existing(path: &Path) -> Result<Self> {
        let folder = Self(std::path::absolute(path)?.into());
        let state = match fs::metadata(folder.database()) {
            Ok(found) if found.len() > 0 => return Ok(folder),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                format!("cannot be read: {error}")
            }
            _ if path.exists() => "holds no outjudge database".into(),
            _ => "does not exist".into(),
        };
        Err(StoreError::Unusable(format!("{} {state}", path.display())))
    }

    /// Fails if a server uses the folder, or anything is stored in it.
    pub(super) fn check_vacant(path: &Path) -> Result<()> {
        if let Ok(lock) = File::open(path.join(SERVER_LOCK)) {
            try_claim(&lock, path)?;
        }
        Self::check_empty(path)
    }

    /// A folder that does not exist is empty, and so is one with only what `create` makes.
    pub(super) fn check_empty(path: &Path) -> Result<()> {
        let folder = Self(path.into());
        let entries = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten();
        let is_bare = |inner: PathBuf| {
            // The root of a file system has `lost+found`.
            LOCKS.iter().chain(&["lost+found"]).any(|name| inner.ends_with(name))
                || [folder.scratch(), folder.programs(), folder.packs(), path.join(NODES)]
                    .contains(&inner)
                || inner == folder.files() && entries(&inner).next().is_none()
        };
        if entries(path).all(|entry| is_bare(entry.path())) {
            return Ok(());
        }
        Err(StoreError::Unusable(format!(
            "{} holds data already; move it away, or name a new folder with --data",
            path.display()
        )))
    }

    /// Undoes `create`, as far as nothing has been stored.
    pub(super) fn remove_skeleton(&self) {
        LOCKS.iter().for_each(|name| drop(fs::remove_file(self.0.join(name))));
        for inner in [self.files(), self.scratch(), self.programs(), self.packs()] {
            drop(fs::remove_dir(inner));
        }
    }

    /// SQLite would let everyone read it, where the operator made the folder. Its log takes the
    /// same permissions.
    pub(super) fn create_database(&self) -> Result<()> {
        if fs::metadata(self.database()).is_ok_and(|found| found.len() > 0) {
            return Ok(());
        }
        // SQLite deletes the log of an empty database, and the log may be all that is left.
        if fs::metadata(self.0.join("outjudge.db-wal")).is_ok_and(|log| log.len() > 0) {
            return Err(self.lost_database("the log of one"));
        }
        self.check_nothing_is_orphaned()?;
        match create_private(&self.database()) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// A new database would refer to no stored file, and so have them all swept away.
    pub(super) fn check_nothing_is_orphaned(&self) -> Result<()> {
        let is_stored = |name: &std::ffi::OsStr| name.to_string_lossy().parse::<Hash>().is_ok();
        match fs::read_dir(self.files())?.flatten().any(|entry| is_stored(&entry.file_name())) {
            true => Err(self.lost_database("stored files")),
            false => Ok(()),
        }
    }

    fn lost_database(&self, left: &str) -> StoreError {
        StoreError::Unusable(format!(
            "the database {} is empty or missing, but the folder still holds {left}; put the \
             database back, or restore a backup into a new folder, or move this folder away to \
             begin afresh",
            self.database().display()
        ))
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

    /// Zips and compressed copies for downloading. They are made again after each start.
    pub fn packs(&self) -> PathBuf {
        self.0.join("downloads")
    }

    /// Claims the folder for one server, until the file is dropped or the process dies, and
    /// clears what an earlier one left in flight.
    pub fn claim(&self) -> Result<File> {
        let lock = self.lock_file(SERVER_LOCK)?;
        try_claim(&lock, &self.0)?;
        // Made now, it is the server's own, even if root takes the first backup.
        self.lock_file(SWEEP_LOCK)?;
        self.clear(&[self.scratch(), self.packs()])?;
        Ok(lock)
    }

    /// The first cache under `path` that no other process has, with its claim. Its `files` are
    /// copies, and those of an earlier process are cleared.
    pub(super) fn claim_cache(path: &Path) -> Result<(Self, File)> {
        let mut number = 0;
        loop {
            number += 1;
            let folder = Self::create(&path.join(NODES).join(number.to_string()))?;
            if let Some(lock) = folder.keep_servers_out()? {
                folder.clear(&[folder.scratch(), folder.packs(), folder.files()])?;
                return Ok((folder, lock));
            }
        }
    }

    /// Tells this cache from one at the same path on another machine.
    pub(super) fn cache_id(&self) -> io::Result<String> {
        let (path, fresh) = (self.0.join("id"), uuid::Uuid::new_v4().to_string());
        match fs::read_to_string(&path) {
            Ok(id) if !id.is_empty() => Ok(id),
            _ => fs::write(path, &fresh).map(|()| fresh),
        }
    }

    fn clear(&self, folders: &[PathBuf]) -> Result<()> {
        for folder in folders {
            if let Err(error) = fs::remove_dir_all(folder) {
                tracing::warn!(%error, folder = %folder.display(), "could not clear a folder");
            }
        }
        Self::create(&self.0).map(drop)
    }

    /// None while a server uses the folder. Otherwise none can start until the file is dropped.
    pub(super) fn keep_servers_out(&self) -> io::Result<Option<File>> {
        let lock = self.lock_file(SERVER_LOCK)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub(super) fn lock_for_migration(&self) -> io::Result<File> {
        let lock = self.lock_file(MIGRATION_LOCK)?;
        lock.lock().map(|()| lock)
    }

    /// Keeps a server from deleting files while another process reads them all.
    pub(super) fn pause_sweeping(&self) -> io::Result<File> {
        let lock = self.lock_file(SWEEP_LOCK)?;
        lock.lock_shared().map(|()| lock)
    }

    /// None while sweeping is paused.
    pub(super) fn lock_for_sweeping(&self) -> io::Result<Option<File>> {
        let lock = self.lock_file(SWEEP_LOCK)?;
        Ok(lock.try_lock().ok().map(|()| lock))
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        let path = self.0.join(name);
        // Reading is enough for a lock, on a read-only disk or in a file that root made.
        let created = File::options().create(true).truncate(false).write(true).open(&path);
        created.or_else(|error| File::open(&path).map_err(|_| error))
    }

    pub fn sync_files(&self) -> io::Result<()> {
        sync_folder(&self.files())
    }
}

fn try_claim(lock: &File, folder: &Path) -> Result<()> {
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StoreError::Unusable(format!(
            "another outjudge server is already using the data folder {}",
            folder.display()
        )),
        TryLockError::Error(error) => error.into(),
    })
}

/// Makes the names in a folder durable. Windows needs no such step, and has none.
pub(super) fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}

/// A new file that only its owner can read.
pub(super) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// A temporary folder that only its owner can enter.
pub(super) fn private_folder_in(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}
