//! Stored files on their way out.

use std::io::{self, Write};
use std::sync::Arc;

use tokio::runtime::Handle;

use super::{Error, Result};
use crate::archive;
use crate::archive::{Content, Entry};
use crate::domain::{FileRef, Test};
use crate::locale::text;
use crate::store::{Files, Store, file_ref};

pub struct Download {
    pub name: String,
    pub content: Content,
    /// Whether many users fetch it, so that a compressed copy is worth keeping.
    pub is_shared: bool,
}

impl Download {
    pub(super) async fn load(store: &Store, name: String, file: FileRef) -> Result<Self> {
        Ok(Self { name, content: store.files.load(file).await?, is_shared: false })
    }

    pub(super) fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }
}

/// A zip that is yet to be written. Stored files are read one at a time.
#[derive(Clone)]
pub struct Bundle {
    pub name: String,
    pub(super) made: Vec<Entry>,
    pub(super) stored: Vec<(String, FileRef)>,
    /// Whether many users fetch it.
    pub(super) is_shared: bool,
}

impl Bundle {
    pub(super) fn of(name: String, stored: Vec<(String, FileRef)>) -> Self {
        Self { name, made: Vec::new(), stored, is_shared: false }
    }

    /// Every input of a set, and the answers of its samples.
    pub fn of_inputs(slug: &str, tests: &[Test]) -> Self {
        let files = tests.iter().flat_map(|test| {
            let answer = test.answer.filter(|_| test.sample).map(|answer| ("ans", answer));
            let files = [("in", test.input)].into_iter().chain(answer);
            files.map(|(ending, file)| (format!("{}.{ending}", test.name), file))
        });
        Self { is_shared: true, ..Self::of(format!("{slug}-inputs.zip"), files.collect()) }
    }

    /// The name and content of each file, and whether it only stands for a link.
    pub(super) fn files(&self) -> impl Iterator<Item = (&str, FileRef, bool)> {
        let made = self.made.iter();
        let made =
            made.map(|it| (&*it.path, file_ref(&it.content), it.content.dead_link().is_some()));
        made.chain(self.stored.iter().map(|(path, file)| (&**path, *file, false)))
    }

    /// It blocks.
    pub fn write(self, store: &Arc<Store>, runtime: &Handle, to: impl Write) -> io::Result<()> {
        let stored = self.stored.into_iter().map(|(path, file)| {
            // As a task it is cancelled when the server stops. Polled here, its timers would panic.
            let store = store.clone();
            let load = runtime.spawn(async move { store.files.load(file).await });
            let content = runtime.block_on(load)?.map_err(io::Error::other)?;
            Files::verify(&content).map_err(io::Error::other)?;
            Ok(Entry { path, content })
        });
        archive::write_zip(self.made.into_iter().map(Ok).chain(stored), to)
    }
}

pub fn test_named<'a>(tests: &'a [Test], name: &str) -> Result<&'a Test> {
    tests
        .iter()
        .find(|test| test.name == name)
        .ok_or_else(|| Error::NotFound(text!("not-found-test")))
}
