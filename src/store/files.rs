use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use sqlx::SqlitePool;
use sqlx::types::Json;
use tempfile::NamedTempFile;

use super::sweep::{Pin, Pins};
use super::{Folder, Result, StoreError, Tx};
use crate::archive::Content;
use crate::domain::{FileRef, Hash};

/// Files up to this size are rows; larger ones are on disk. It is part of the data format.
pub(super) const LARGEST_ROW: u64 = 64 << 10;
/// What one caller may add to one commit.
const BYTES_PER_COMMIT: usize = 256 << 10;
const ROWS_PER_COMMIT: usize = 128;
const CACHE_BYTES: u64 = 4 << 20;

/// Stored files, by hash.
#[derive(Clone)]
pub struct Files {
    pub(super) folder: Folder,
    pub(super) reader: SqlitePool,
    pub(super) writer: SqlitePool,
    pub(super) pins: Arc<Pins>,
    cache: Arc<Mutex<Cache>>,
}

#[derive(Default)]
struct Cache {
    files: HashMap<Hash, Content>,
    bytes: u64,
}

/// Files on their way in. They are safe from sweeping while this lives, so keep it until
/// whatever names them is committed.
#[must_use]
pub struct Staged {
    /// Small files that are not written yet, and go with the caller's own commit.
    pub(super) rows: Vec<(Hash, Vec<u8>)>,
    _pin: Pin,
}

pub fn file_ref(content: &Content) -> FileRef {
    FileRef { hash: content.hash, size: content.size }
}

impl Files {
    pub(super) fn new(folder: Folder, reader: SqlitePool, writer: SqlitePool) -> Self {
        Self { folder, reader, writer, pins: Arc::default(), cache: Arc::default() }
    }

    /// The room that storing `contents` takes, where the large ones are on this disk already.
    pub fn copied_bytes(contents: &[Content]) -> u64 {
        contents.iter().map(|content| content.size).filter(|size| *size <= LARGEST_ROW).sum()
    }

    /// Makes all of `contents` durable, but for the last few small ones.
    pub async fn stage(&self, contents: Vec<Content>) -> Result<Staged> {
        let pin = self.pins.pin(contents.iter().map(|content| content.hash).collect());
        let (small, large): (Vec<_>, Vec<_>) =
            contents.into_iter().partition(|content| content.size <= LARGEST_ROW);
        if !large.is_empty() {
            let folder = self.folder.clone();
            let keep_all = move || {
                large.iter().try_for_each(|content| keep(&folder, content))?;
                folder.sync_files()
            };
            tokio::task::spawn_blocking(keep_all).await.map_err(io::Error::other)??;
        }
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for content in small {
            if bytes >= BYTES_PER_COMMIT || rows.len() >= ROWS_PER_COMMIT {
                self.write_rows(&std::mem::take(&mut rows)).await?;
                bytes = 0;
            }
            bytes += content.size as usize;
            rows.push((content.hash, content.head(LARGEST_ROW)?));
        }
        Ok(Staged { rows, _pin: pin })
    }

    /// Makes all of `contents` durable.
    pub async fn put(&self, contents: Vec<Content>) -> Result<Staged> {
        let mut staged = self.stage(contents).await?;
        self.write_rows(&std::mem::take(&mut staged.rows)).await?;
        Ok(staged)
    }

    async fn write_rows(&self, rows: &[(Hash, Vec<u8>)]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut tx = Tx::begin(&self.writer).await?;
        tx.insert_files(rows.iter()).await?;
        tx.commit().await
    }

    /// A small file is checked against its hash here. A large one is only checked for its size:
    /// see [`Files::verify`].
    pub async fn load(&self, file: FileRef) -> Result<Content> {
        if file.size > LARGEST_ROW {
            let path = self.folder.file(file.hash);
            return match fs::metadata(&path) {
                Ok(found) if found.len() == file.size => {
                    Ok(Content::known(&path, file.hash, file.size))
                }
                Ok(_) => Err(unusable(file.hash, "damaged")),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    Err(unusable(file.hash, "missing"))
                }
                Err(error) => Err(error.into()),
            };
        }
        let bytes: Option<Vec<u8>> = sqlx::query_scalar("SELECT bytes FROM files WHERE hash = $1")
            .bind(file.hash)
            .fetch_optional(&self.reader)
            .await?;
        let content = Content::from_bytes(bytes.ok_or_else(|| unusable(file.hash, "missing"))?);
        if content.hash == file.hash { Ok(content) } else { Err(unusable(file.hash, "damaged")) }
    }

    /// As `load`, for inputs and answers, which are read again and again.
    pub async fn load_often(&self, file: FileRef) -> Result<Content> {
        if let Some(content) = self.cache.lock().files.get(&file.hash) {
            return Ok(content.clone());
        }
        let content = self.load(file).await?;
        if file.size <= LARGEST_ROW {
            let mut cache = self.cache.lock();
            if cache.bytes > CACHE_BYTES {
                *cache = Cache::default();
            }
            // The entry itself takes room too.
            cache.bytes += file.size + 128;
            cache.files.insert(file.hash, content.clone());
        }
        Ok(content)
    }

    /// Reads a file on disk through, to see that it still has its hash. It blocks.
    pub fn verify(content: &Content) -> Result<()> {
        match content.path().map(Content::from_path).transpose()? {
            Some(found) if found.hash != content.hash => Err(unusable(content.hash, "damaged")),
            _ => Ok(()),
        }
    }
}

fn unusable(hash: Hash, state: &str) -> StoreError {
    StoreError::Unusable(format!("the stored file {hash} is {state}"))
}

/// An existing copy is replaced, which also mends a damaged one.
fn keep(folder: &Folder, content: &Content) -> io::Result<()> {
    let scratch = folder.scratch();
    let uploaded = content.path().filter(|path| path.starts_with(&scratch));
    let link = |from| tempfile::Builder::new().make_in(&scratch, |to| fs::hard_link(from, to)).ok();
    let path = match uploaded.and_then(link) {
        Some(linked) => linked.into_temp_path(),
        None => {
            let mut copy = NamedTempFile::new_in(&scratch)?;
            io::copy(&mut content.open()?, &mut copy)?;
            copy.into_temp_path()
        }
    };
    File::options().write(true).open(&path)?.sync_all()?;
    // Renaming onto another link to the same file does nothing, so `path` is still dropped.
    fs::rename(&path, folder.file(content.hash))
}

impl Tx {
    pub(super) async fn insert_files(
        &mut self,
        rows: impl Iterator<Item = &(Hash, Vec<u8>)>,
    ) -> Result<()> {
        // JSON cannot carry bytes, so the files go end to end in one parameter. The first byte
        // keeps it from being empty, which `substr` would turn into null.
        let (mut places, mut joined) = (Vec::new(), vec![0]);
        for (hash, bytes) in rows {
            places.push((hash, joined.len() + 1, bytes.len()));
            joined.extend_from_slice(bytes);
        }
        if places.is_empty() {
            return Ok(());
        }
        sqlx::query(
            "INSERT INTO files (hash, bytes)
             SELECT value ->> 0, substr($2, value ->> 1, value ->> 2) FROM jsonb_each($1) WHERE true
             ON CONFLICT (hash) DO UPDATE SET bytes = excluded.bytes WHERE bytes <> excluded.bytes",
        )
        .bind(Json(places))
        .bind(joined)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
