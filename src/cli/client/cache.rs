//! What the client keeps between commands: inputs by hash, and what each download was of.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::credentials::write_privately;
use super::{Api, Result, Test, terminal};
use crate::archive::Content;
use crate::domain::Hash;

pub struct Cache(PathBuf);

/// What the user has been given of one problem.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    /// Folders and the test sets that went into them, oldest first.
    folders: Vec<(String, u32)>,
    /// The last one started, which can still take a late output.
    pub attempt: Option<uuid::Uuid>,
}

impl Given {
    pub fn add_folder(&mut self, folder: &Path, test_set: u32) {
        let folder = resolved(folder).to_string_lossy().into_owned();
        self.folders.retain(|(known, _)| *known != folder);
        self.folders.push((folder, test_set));
    }

    /// That of the download that `outputs` lie in, or else of the last one.
    pub fn test_set_for(&self, outputs: &Path) -> Option<u32> {
        let outputs = resolved(outputs);
        let around = self.folders.iter().filter(|(folder, _)| outputs.starts_with(folder));
        let nearest = around.max_by_key(|(folder, _)| folder.len());
        nearest.or(self.folders.last()).map(|(_, test_set)| *test_set)
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn is_input_of(test: &Test, path: &Path) -> bool {
    Content::from_path(path).is_ok_and(|content| content.hash == test.input_sha256)
}

/// What a command that was cut short has fetched stays beside `path`, for the next to go on from.
fn fetch(api: &Api, test: &Test, path: &Path, progress: impl Fn(u64)) -> Result<()> {
    let part = path.with_extension("part");
    let file = File::options().create(true).truncate(false).write(true).open(&part)?;
    // Another command may be fetching the same input. Not every file system has locks.
    drop(file.lock());
    // The first try may have gone on from bytes that were wrong.
    for _ in 0..2 {
        if is_input_of(test, path) {
            drop(fs::remove_file(&part));
            return Ok(());
        }
        api.download(
            &test.input_url,
            (&file, Some(test.input_sha256)),
            test.input_size,
            &progress,
        )?;
        if is_input_of(test, &part) {
            return Ok(fs::rename(&part, path)?);
        }
        file.set_len(0)?;
    }
    drop(fs::remove_file(&part));
    Err(format!(
        "the input of test {} does not have the hash that the judge gave for it; it may just have \
         been replaced, so try again",
        test.name
    )
    .into())
}

impl Cache {
    pub fn open() -> Result<Self> {
        let folder = etcetera::choose_base_strategy()?.cache_dir().join("outjudge");
        let fault = |error| format!("cannot make the cache {}: {error}", folder.display());
        fs::create_dir_all(folder.join("inputs")).map_err(fault)?;
        Ok(Self(folder))
    }

    /// The tests' inputs, each checked against its hash and fetched only if it is not here.
    pub fn inputs(&self, api: &Api, tests: &[&Test]) -> Result<Vec<PathBuf>> {
        let total = tests.iter().fold(0, |sum, test| test.input_size.saturating_add(sum));
        let bar = terminal::bytes_bar("Fetching", total);
        let (folder, mut paths) = (self.0.join("inputs"), Vec::new());
        for test in tests {
            let (path, before) = (folder.join(test.input_sha256.to_string()), bar.position());
            if !is_input_of(test, &path) {
                fetch(api, test, &path, |bytes| bar.set_position(before.saturating_add(bytes)))?;
            }
            bar.set_position(before.saturating_add(test.input_size));
            paths.push(path);
        }
        Ok(paths)
    }

    fn given_path(&self, venue_url: &str) -> PathBuf {
        self.0.join("given").join(format!("{}.json", Hash::of(venue_url)))
    }

    pub(super) fn given(&self, venue_url: &str) -> Given {
        let bytes = fs::read(self.given_path(venue_url)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(super) fn remember(&self, venue_url: &str, given: &Given) -> Result<()> {
        write_privately(&self.given_path(venue_url), &serde_json::to_vec(given)?)
    }
}
