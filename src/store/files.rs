use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use tempfile::{NamedTempFile, TempPath};

use super::cluster::SharedPin;
use super::sql::{Json, Pool, Query};
use super::sweep::{Pin, Pins};
use super::{Cluster, Folder, Result, StoreError, Tx};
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
    pub(super) reader: Pool,
    pub(super) writer: Pool,
    /// Its bucket holds the large files, where there is one.
    pub(super) cluster: Option<Arc<Cluster>>,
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
    /// Covers, for the other nodes, all that is written ahead of that commit.
    shared_pin: Option<SharedPin>,
}

pub fn file_ref(content: &Content) -> FileRef {
    FileRef { hash: content.hash, size: content.size }
}

impl Files {
    pub(super) fn new(
        folder: Folder,
        reader: Pool,
        writer: Pool,
        cluster: Option<Arc<Cluster>>,
    ) -> Self {
        Self { folder, reader, writer, cluster, pins: Arc::default(), cache: Arc::default() }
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
        let mut staged = Staged { rows: Vec::new(), _pin: pin, shared_pin: None };
        if let Some(cluster) = self.cluster.as_ref().filter(|_| !large.is_empty()) {
            cluster.upload(large, staged.shared_pin.insert(cluster.new_pin())).await?;
        } else if !large.is_empty() {
            let folder = self.folder.clone();
            let keep_all = move || {
                large.iter().try_for_each(|content| keep(&folder, content))?;
                folder.sync_files()
            };
            tokio::task::spawn_blocking(keep_all).await.map_err(io::Error::other)??;
        }
        let mut bytes = 0;
        for content in small {
            if bytes >= BYTES_PER_COMMIT || staged.rows.len() >= ROWS_PER_COMMIT {
                self.write_rows(&mut staged).await?;
                bytes = 0;
            }
            bytes += content.size as usize;
            staged.rows.push((content.hash, content.head(LARGEST_ROW)?));
        }
        Ok(staged)
    }

    /// Makes all of `contents` durable.
    pub async fn put(&self, contents: Vec<Content>) -> Result<Staged> {
        let mut staged = self.stage(contents).await?;
        self.write_rows(&mut staged).await?;
        Ok(staged)
    }

    async fn write_rows(&self, staged: &mut Staged) -> Result<()> {
        let rows = std::mem::take(&mut staged.rows);
        if rows.is_empty() {
            return Ok(());
        }
        let mut tx = Tx::begin(&self.writer).await?;
        tx.insert_files(rows.iter()).await?;
        if let Some(cluster) = &self.cluster {
            let pin = staged.shared_pin.get_or_insert_with(|| cluster.new_pin());
            tx.pin(pin, rows.iter().map(|(hash, _)| *hash).collect()).await?;
        }
        tx.commit().await
    }

    /// A small file is checked against its hash here. A large one is only checked for its size:
    /// see [`Files::verify`].
    pub async fn load(&self, file: FileRef) -> Result<Content> {
        if file.size > LARGEST_ROW {
            if let Some(cluster) = &self.cluster {
                return cluster.download(file).await;
            }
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
        let bytes: Option<Vec<u8>> = Query::new("SELECT bytes FROM files WHERE hash = $1")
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
            Some(found) if found.hash != content.hash => match content.temporary_path() {
                // It is only this node's copy, and is fetched again once it is gone.
                Some(copy) => {
                    fs::remove_file(copy)?;
                    Err(io::Error::other(format!("a copy of {} was damaged", content.hash)).into())
                }
                None => Err(unusable(content.hash, "damaged")),
            },
            _ => Ok(()),
        }
    }
}

pub(super) fn unusable(hash: Hash, state: &str) -> StoreError {
    StoreError::Unusable(format!("the stored file {hash} is {state}"))
}

/// An existing copy is replaced, which also mends a damaged one.
fn keep(folder: &Folder, content: &Content) -> io::Result<()> {
    let path = link_or_copy(folder, content, &folder.scratch())?;
    File::options().write(true).open(&path)?.sync_all()?;
    // Renaming onto another link to the same file does nothing, so `path` is still dropped.
    fs::rename(&path, folder.file(content.hash))
}

/// Only an upload is linked, since nobody else will change it.
pub(super) fn link_or_copy(
    folder: &Folder,
    content: &Content,
    into: &Path,
) -> io::Result<TempPath> {
    let uploaded = content.path().filter(|path| path.starts_with(folder.scratch()));
    let link = |from| tempfile::Builder::new().make_in(into, |to| fs::hard_link(from, to)).ok();
    if let Some(linked) = uploaded.and_then(link) {
        return Ok(linked.into_temp_path());
    }
    let mut copy = NamedTempFile::new_in(into)?;
    io::copy(&mut content.open()?, &mut copy)?;
    Ok(copy.into_temp_path())
}

impl Tx {
    pub(super) async fn insert_files(
        &mut self,
        rows: impl Iterator<Item = &(Hash, Vec<u8>)>,
    ) -> Result<()> {
        // JSON cannot carry bytes, so the files go end to end in one parameter. The first byte
        // keeps it from being empty, which `substr` would turn into null.
        let (mut places, mut joined, mut seen) = (Vec::new(), vec![0], HashSet::new());
        for (hash, bytes) in rows {
            if seen.insert(hash) {
                places.push((hash, joined.len() + 1, bytes.len()));
                joined.extend_from_slice(bytes);
            }
        }
        if places.is_empty() {
            return Ok(());
        }
        let mut query = Query::new(
            "INSERT INTO files (hash, bytes)
             SELECT value ->> 0, substr($2, CAST(value ->> 1 AS INTEGER), CAST(value ->> 2 AS INTEGER))
             FROM jsonb_each($1) WHERE true ON CONFLICT (hash) DO UPDATE SET ",
        );
        query.push(match self.0.is_postgres() {
            true => "id = excluded.id, bytes = iif(files.bytes = excluded.bytes, files.bytes, excluded.bytes)",
            false => "bytes = excluded.bytes WHERE bytes <> excluded.bytes",
        });
        query.bind(Json(places)).bind(joined).execute(&mut self.0).await?;
        Ok(())
    }
}
