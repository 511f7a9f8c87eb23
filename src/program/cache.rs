//! Keeping the built programs sound, and within bounds.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parking_lot::Mutex;

use super::runner::Runner;
use crate::archive::Content;

/// A file's length, and when it was last written.
pub(super) type Stamp = (u64, SystemTime);

pub(super) fn stamp_of(path: &Path) -> Option<Stamp> {
    let found = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((found.len(), found.modified().ok()?))
}

/// The programs that have been seen to have their hash.
#[derive(Default)]
pub(super) struct Checked(Mutex<HashMap<PathBuf, Stamp>>);

fn hash_file(program: &Path) -> PathBuf {
    program.with_extension("sha256")
}

/// Before `built` takes the name `program`.
pub(super) fn note_hash(built: &Path, program: &Path) -> io::Result<()> {
    fs::write(hash_file(program), Content::from_path(built)?.hash.to_string())
}

impl Checked {
    /// None for one that is absent, or that has changed since it was built.
    pub(super) fn stamp_if_sound(&self, program: &Path) -> Option<Stamp> {
        let stamp = stamp_of(program)?;
        let is_known = self.0.lock().get(program) == Some(&stamp);
        // The first release noted no hash.
        if !is_known
            && let Ok(noted) = fs::read(hash_file(program))
            && Content::from_path(program).ok()?.hash.to_string().as_bytes() != noted
        {
            return None;
        }
        self.0.lock().insert(program.into(), stamp);
        Some(stamp)
    }
}

impl Runner {
    /// Deletes the oldest programs until the rest take no more than `most_bytes`. One that is needed
    /// is built again.
    pub fn trim_cache(&self, most_bytes: u64) {
        let entries = fs::read_dir(&self.cache).into_iter().flatten().flatten().map(|it| it.path());
        let programs = entries.filter(|path| *path != hash_file(path));
        let dated = |path: PathBuf| {
            Some((fs::metadata(&path).ok()?.modified().ok()?, size_of(&path), path))
        };
        let mut programs = Vec::from_iter(programs.filter_map(dated));
        programs.sort_unstable();
        let mut bytes: u64 = programs.iter().map(|(_, size, _)| size).sum();
        // The newest stays, or one that is too large would be built for ever.
        programs.pop();
        for (_, size, path) in programs {
            if bytes > most_bytes
                && fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).is_ok()
            {
                drop(fs::remove_file(hash_file(&path)));
                self.checked.0.lock().remove(&path);
                bytes -= size;
            }
        }
    }
}

fn size_of(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| size_of(&entry.path())).sum(),
        Err(_) => stamp_of(path).map_or(0, |(size, _)| size),
    }
}
