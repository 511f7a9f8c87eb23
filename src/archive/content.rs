use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir, TempPath};

use super::Reserve;
use crate::domain::Hash;

const LINK_TO_ECHO: &str = "a link to the system's `echo`";

/// What one upload may keep in memory, over all its files.
const MEMORY_BUDGET: usize = 256 << 10;
/// How much is written between two looks at the free space.
const CHECKED_EVERY: u64 = 256 << 10;
/// The least that a file takes on disk.
const BLOCK: u64 = 4096;

pub trait Reader: Read + Seek + Send {}
impl<T: Read + Seek + Send> Reader for T {}

/// The bytes of one file, with their hash. Cheap to clone; a temporary file goes with the last clone.
#[derive(Clone, Debug)]
pub struct Content {
    pub hash: Hash,
    pub size: u64,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Memory(Arc<[u8]>),
    Temporary(Arc<TempPath>),
    Kept(Arc<Path>),
    DeadLink(Arc<str>),
}

impl Content {
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        Self { hash: Hash::of(bytes), size: bytes.len() as u64, body: Body::Memory(bytes.into()) }
    }

    /// A file that someone else owns. It is read once, for its hash.
    pub fn from_path(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let (mut hasher, mut size) = (Sha256::new(), 0);
        let mut buffer = vec![0; 64 << 10];
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(Self::known(path, hasher.into(), size)),
                read => {
                    hasher.update(&buffer[..read]);
                    size += read as u64;
                }
            }
        }
    }

    /// A file that someone else owns, whose hash is taken on trust.
    pub fn known(path: &Path, hash: Hash, size: u64) -> Self {
        Self { hash, size, body: Body::Kept(path.into()) }
    }

    /// A file that goes with the last clone, and whose hash is taken on trust.
    pub fn temporary(path: TempPath, hash: Hash, size: u64) -> Self {
        Self { hash, size, body: Body::Temporary(Arc::new(path)) }
    }

    pub fn temporary_path(&self) -> Option<&Path> {
        if let Body::Temporary(path) = &self.body { Some(path) } else { None }
    }

    /// Stands for a link that is not followed. It has no bytes.
    pub(super) fn of_dead_link(what: &str) -> Self {
        Self { hash: Hash::of(""), size: 0, body: Body::DeadLink(what.into()) }
    }

    /// Old CMS tasks have such a link as their generator.
    pub(super) fn of_link_to_echo() -> Self {
        Self::of_dead_link(LINK_TO_ECHO)
    }

    pub fn is_link_to_echo(&self) -> bool {
        self.dead_link() == Some(LINK_TO_ECHO)
    }

    /// What kind of link it stands for, as in "a link that leaves the archive".
    pub fn dead_link(&self) -> Option<&str> {
        if let Body::DeadLink(what) = &self.body { Some(what) } else { None }
    }

    pub fn open(&self) -> io::Result<Box<dyn Reader>> {
        Ok(match &self.body {
            Body::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Body::Temporary(path) => Box::new(File::open(&**path)?),
            Body::Kept(path) => Box::new(File::open(path)?),
            Body::DeadLink(_) => Box::new(io::empty()),
        })
    }

    /// The first `limit` bytes, or all of a shorter file.
    pub fn head(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size.min(limit) as usize);
        self.open()?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Where it is on disk, unless it is in memory.
    pub fn path(&self) -> Option<&Path> {
        match &self.body {
            Body::Memory(_) | Body::DeadLink(_) => None,
            Body::Temporary(path) => Some(path),
            Body::Kept(path) => Some(path),
        }
    }
}

/// A folder for temporary files, and one upload's allowance of memory.
#[derive(Clone, Debug)]
pub struct Scratch {
    folder: Arc<Path>,
    memory_left: Arc<AtomicUsize>,
    /// With the bytes that have gone to disk so far.
    reserve: Option<(Reserve, Arc<AtomicU64>)>,
}

impl Scratch {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let memory_left = Arc::new(MEMORY_BUDGET.into());
        Self { folder: folder.into().into(), memory_left, reserve: None }
    }

    /// For files that are kept for long, and so take no memory however small they are.
    pub fn on_disk(folder: impl Into<PathBuf>) -> Self {
        Self { memory_left: Arc::default(), ..Self::new(folder) }
    }

    /// Makes every write fail that would eat into `reserve`.
    pub fn keeping(self, reserve: Reserve) -> Self {
        Self { reserve: Some((reserve, Arc::default())), ..self }
    }

    /// Fails as writing this much would, so that a stated size can be refused before any work.
    pub fn check_room(&self, bytes: u64) -> io::Result<()> {
        let Some((reserve, written)) = &self.reserve else { return Ok(()) };
        reserve.check(&self.folder, written.load(Ordering::Relaxed), bytes)
    }

    fn count_write(&self, bytes: u64) -> io::Result<()> {
        let Some((reserve, written)) = &self.reserve else { return Ok(()) };
        let before = written.fetch_add(bytes, Ordering::Relaxed);
        if before / CHECKED_EVERY == (before + bytes) / CHECKED_EVERY {
            return Ok(());
        }
        reserve.check(&self.folder, before, bytes.max(CHECKED_EVERY))
    }

    /// A folder for a tool to work in, which goes when it is dropped.
    pub fn work_folder(&self) -> io::Result<TempDir> {
        TempDir::new_in(&self.folder)
    }

    pub fn writer(&self) -> ContentWriter {
        let (hasher, memory) = (Sha256::new(), Vec::new());
        ContentWriter { scratch: self.clone(), hasher, size: 0, memory, file: None }
    }
}

/// Collects a [`Content`]: in memory while the allowance lasts, then in a temporary file.
pub struct ContentWriter {
    scratch: Scratch,
    hasher: Sha256,
    size: u64,
    memory: Vec<u8>,
    file: Option<BufWriter<NamedTempFile>>,
}

impl ContentWriter {
    /// Whether writing this many more bytes would stay in memory, and so cannot block.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        self.file.is_none() && self.scratch.memory_left.load(Ordering::Relaxed) >= bytes
    }

    pub fn finish(self) -> io::Result<Content> {
        let body = match self.file {
            None => Body::Memory(self.memory.into()),
            Some(file) => {
                let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
                Body::Temporary(Arc::new(file.into_temp_path()))
            }
        };
        Ok(Content { hash: self.hasher.into(), size: self.size, body })
    }
}

impl Write for ContentWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let left = &self.scratch.memory_left;
        let take = |left: usize| left.checked_sub(bytes.len());
        if let Some(file) = &mut self.file {
            self.scratch.count_write(bytes.len() as u64)?;
            file.write_all(bytes)?;
        } else if left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok() {
            self.memory.extend_from_slice(bytes);
        } else {
            self.scratch.count_write(BLOCK + self.size + bytes.len() as u64)?;
            let mut file = BufWriter::new(NamedTempFile::new_in(&self.scratch.folder)?);
            let held = std::mem::take(&mut self.memory);
            left.fetch_add(held.len(), Ordering::Relaxed);
            file.write_all(&held)?;
            file.write_all(bytes)?;
            self.file = Some(file);
        }
        self.hasher.update(bytes);
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), Write::flush)
    }
}
