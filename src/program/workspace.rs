//! The temporary files of one run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::excerpt::Excerpt;
use super::idle::Idle;
use super::plan::{Access, Budget, Invocation, Kind, Plan};
use crate::archive::{Content, Reserve};

/// A longer standard output is not left on the disk until the next run.
const LONGEST_KEPT: u64 = 64 << 10;

/// The program may write only in `folder`.
pub struct Workspace<'a> {
    root: PathBuf,
    guard: Option<TempDir>,
    reserve: Reserve,
    /// Where it goes afterwards, if it is to be used again.
    home: Option<&'a Idle<TempDir>>,
}

impl<'a> Workspace<'a> {
    /// Making and removing the files of a run costs as much as a short program does, so those from
    /// `home` are written over.
    pub fn new(
        scratch: &Path,
        reserve: Reserve,
        home: Option<&'a Idle<TempDir>>,
    ) -> io::Result<Self> {
        let guard = match home.and_then(|home| home.take(|_| true)) {
            Some(guard) => guard,
            None => {
                fs::create_dir_all(scratch)?;
                let guard = tempfile::tempdir_in(scratch)?;
                fs::create_dir(guard.path().join("work"))?;
                guard
            }
        };
        Ok(Self { root: guard.path().into(), guard: Some(guard), reserve, home })
    }

    pub fn folder(&self) -> PathBuf {
        self.path("work")
    }

    /// For a file of ours, outside the program's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn stdout(&self) -> PathBuf {
        self.path("stdout")
    }

    /// An absolute path for the content, which is written out if it is only in memory.
    pub fn place(&self, name: &str, content: &Content) -> io::Result<PathBuf> {
        if let Some(path) = content.path() {
            // A lost file must fail here, as ours, and not in a checker that then blames the user.
            return File::open(path).and_then(|_| std::path::absolute(path));
        }
        let path = self.path(name);
        // ext4 writes a file to disk at once if it was emptied on opening.
        let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
        let size = io::copy(&mut content.open()?, &mut file)?;
        if file.metadata()?.len() > size {
            file.set_len(size)?;
        }
        Ok(path)
    }

    pub fn plan(
        &self,
        kind: Kind,
        invocation: Invocation,
        access: Option<Access>,
        budget: Budget,
    ) -> Plan {
        let (folder, stdout, reserve) = (self.folder(), self.stdout(), self.reserve);
        let (stdin, measures_memory) = (None, false);
        Plan { invocation, kind, access, budget, folder, stdin, stdout, reserve, measures_memory }
    }

    /// A confined program can make nothing but plain files.
    fn clear(&self) -> io::Result<()> {
        fs::read_dir(self.folder())?.try_for_each(|entry| fs::remove_file(entry?.path()))?;
        match fs::metadata(self.stdout())?.len() {
            ..=LONGEST_KEPT => Ok(()),
            _ => fs::remove_file(self.stdout()),
        }
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        if let Some((home, guard)) = self.home.zip(self.guard.take())
            && self.clear().is_ok()
        {
            home.put(guard);
        }
    }
}

/// An excerpt of a file that a program may have written; `None` if it did not.
pub fn read_excerpt(path: &Path) -> io::Result<Option<String>> {
    let mut excerpt = Excerpt::default();
    match File::open(path) {
        Ok(mut file) => io::copy(&mut file, &mut excerpt).map(|_| Some(excerpt.text())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
