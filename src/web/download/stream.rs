//! The bodies of downloads.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use axum::body::{Body, Bytes};
use futures_util::{TryStreamExt, stream};
use sha2::{Digest, Sha256};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::app::{App, Bundle, Error, Result, blocking};
use crate::archive::{Content, Reader};
use crate::domain::Hash;
use crate::locale::text;

pub const CHUNK_BYTES: usize = 64 << 10;

/// However many download, they leave half of the cores to judging.
static READERS: LazyLock<Semaphore> = LazyLock::new(|| {
    Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from).div_ceil(2))
});
/// Each zip that is streamed takes a thread for as long as its receiver reads.
static ZIPS_UNDER_WAY: Semaphore = Semaphore::const_new(128);

/// A file on disk. What is sent up to its end is checked against its hash, with all that comes before.
struct Outgoing {
    file: Box<dyn Reader>,
    at: u64,
    wanted: Range<u64>,
    check: Option<(Sha256, Hash)>,
    _slot: Option<OwnedSemaphorePermit>,
}

impl Outgoing {
    /// A damaged file never gets its last chunk, so that nobody works from a wrong input. A chunk that
    /// lies before the wanted part comes back empty.
    fn next_chunk(mut self) -> Result<(Vec<u8>, Self)> {
        let is_wanted = self.at >= self.wanted.start;
        let end = if is_wanted { self.wanted.end } else { self.wanted.start };
        let mut chunk = vec![0; (end - self.at).min(CHUNK_BYTES as u64) as usize];
        self.file.read_exact(&mut chunk)?;
        self.at += chunk.len() as u64;
        if let Some((hasher, hash)) = &mut self.check {
            hasher.update(&chunk);
            if self.at == self.wanted.end && Hash::from(hasher.clone()) != *hash {
                return Err(Error::internal(format!("the stored file {hash} is damaged")));
            }
        }
        chunk.truncate(if is_wanted { chunk.len() } else { 0 });
        Ok((chunk, self))
    }
}

/// `content` is the file `original`, or its compressed copy. `slot` is held while it is being sent.
pub fn of_file(
    app: Arc<App>,
    (content, original): (Content, Hash),
    wanted: Range<u64>,
    slot: Option<OwnedSemaphorePermit>,
) -> Result<Body> {
    if content.path().is_none() {
        return Ok(Bytes::from(content.head(wanted.end)?).slice(wanted.start as usize..).into());
    }
    let check = (wanted.end == content.size).then(|| (Sha256::new(), content.hash));
    let (mut file, start) = (content.open()?, if check.is_some() { 0 } else { wanted.start });
    let at = file.seek(SeekFrom::Start(start))?;
    let outgoing = Outgoing { file, at, wanted, check, _slot: slot };
    let chunks = stream::try_unfold(outgoing, async |outgoing| {
        if outgoing.at == outgoing.wanted.end {
            return Ok(None);
        }
        let _turn = READERS.acquire().await.map_err(Error::internal)?;
        blocking(|| outgoing.next_chunk()).await.map(Some)
    });
    let hash = content.hash;
    Ok(Body::from_stream(chunks.inspect_err(move |error: &Error| {
        tracing::error!(%error, "a download could not be finished");
        app.packs.note_damage(hash, original);
    })))
}

struct Pipe(mpsc::Sender<io::Result<Bytes>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes)));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For a zip that is not kept on disk.
pub fn of_bundle(
    app: Arc<App>,
    bundle: Bundle,
    slot: Option<OwnedSemaphorePermit>,
) -> Result<Body> {
    let busy = |_| Error::Busy { text: text!("downloads-too-many-zips"), retry_seconds: 2 };
    let slots = (slot, ZIPS_UNDER_WAY.try_acquire().map_err(busy)?);
    let (sender, mut receiver) = mpsc::channel(2);
    tokio::task::spawn_blocking(move || {
        let mut pipe = BufWriter::with_capacity(CHUNK_BYTES, Pipe(sender.clone()));
        let written = bundle.write(&app.store, &Handle::current(), &mut pipe);
        // The status has gone out already. Breaking the stream keeps a cut zip from passing as whole.
        if let Err(error) = written.and_then(|()| pipe.flush())
            && !sender.is_closed()
        {
            tracing::error!(%error, "a zip could not be finished");
            drop(sender.blocking_send(Err(error)));
        }
        drop(slots);
    });
    Ok(Body::from_stream(stream::poll_fn(move |context| receiver.poll_recv(context))))
}
