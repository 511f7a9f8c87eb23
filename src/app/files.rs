//! Stored files on their way out.

use std::io::{self, Write};

use super::{Error, Result};
use crate::archive;
use crate::archive::{Content, Entry};
use crate::domain::{FileRef, Test};
use crate::store::{Files, Store};

pub struct Download {
    pub name: String,
    pub content: Content,
}

impl Download {
    pub(super) async fn load(store: &Store, name: String, file: FileRef) -> Result<Self> {
        Ok(Self { name, content: store.files.load(file).await? })
    }
}

/// A zip that is yet to be written. Stored files are read one at a time, as it streams.
pub struct Bundle {
    pub name: String,
    pub(super) made: Vec<Entry>,
    pub(super) stored: Vec<(String, FileRef)>,
}

impl Bundle {
    pub(super) fn of(name: String, stored: Vec<(String, FileRef)>) -> Self {
        Self { name, made: Vec::new(), stored }
    }

    /// It blocks, and needs a runtime to be running.
    pub fn write(self, store: &Store, to: impl Write) -> io::Result<()> {
        let runtime = tokio::runtime::Handle::current();
        let stored = self.stored.into_iter().map(|(path, file)| {
            let content = runtime.block_on(store.files.load(file)).map_err(io::Error::other)?;
            Files::verify(&content).map_err(io::Error::other)?;
            Ok(Entry { path, content })
        });
        archive::write_zip(self.made.into_iter().map(Ok).chain(stored), to)
    }
}

pub fn test_named<'a>(tests: &'a [Test], name: &str) -> Result<&'a Test> {
    tests.iter().find(|test| test.name == name).ok_or_else(|| Error::not_found("such test"))
}
