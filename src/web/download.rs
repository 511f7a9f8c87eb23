//! Files and zips as responses, streamed.

use std::io::{self, BufWriter, Read, Write};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{TryStreamExt, stream};
use sha2::{Digest, Sha256};
use tokio::sync::{Semaphore, mpsc};

use crate::app::{App, Bundle, Download, Error, Result, blocking, path_segment};
use crate::archive::{Content, Reader};
use crate::domain::Hash;

const CHUNK_BYTES: usize = 64 << 10;

/// Each zip takes a thread for as long as its receiver reads, and judging needs threads too.
static ZIPS_UNDER_WAY: Semaphore = Semaphore::const_new(128);

/// A user chose the name, so it is cut down to what is safe in a header.
fn attachment(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let plain = |c: char| if c.is_ascii_alphanumeric() || "._-".contains(c) { c } else { '_' };
    let fallback: String = name.chars().map(plain).collect();
    format!("attachment; filename=\"{fallback}\"; filename*=UTF-8''{}", path_segment(name))
}

/// A file on disk, checked against its hash as it goes out.
struct Outgoing {
    file: Box<dyn Reader>,
    hash: Hash,
    left: u64,
    hasher: Sha256,
}

impl Outgoing {
    /// A damaged file never gets its last chunk, so that nobody works from a wrong input.
    fn next_chunk(mut self) -> Result<Option<(Vec<u8>, Self)>> {
        if self.left == 0 {
            return Ok(None);
        }
        let mut chunk = vec![0; self.left.min(CHUNK_BYTES as u64) as usize];
        self.file.read_exact(&mut chunk)?;
        self.hasher.update(&chunk);
        self.left -= chunk.len() as u64;
        if self.left == 0 && Hash::from(self.hasher.clone()) != self.hash {
            return Err(Error::internal(format!("the stored file {} is damaged", self.hash)));
        }
        Ok(Some((chunk, self)))
    }
}

pub fn stream_content(content: &Content) -> Result<Body> {
    if content.path().is_none() {
        return Ok(content.head(content.size)?.into());
    }
    let (hash, left) = (content.hash, content.size);
    let outgoing = Outgoing { file: content.open()?, hash, left, hasher: Sha256::new() };
    let chunks = stream::try_unfold(outgoing, |outgoing| blocking(|| outgoing.next_chunk()));
    let report = |error: &Error| tracing::error!(%error, "a download could not be finished");
    Ok(Body::from_stream(chunks.inspect_err(report)))
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let is_csv = self.name.ends_with(".csv");
        let headers = [
            (
                header::CONTENT_TYPE,
                if is_csv { "text/csv; charset=utf-8" } else { "application/octet-stream" }.into(),
            ),
            (header::CONTENT_DISPOSITION, attachment(&self.name)),
            (header::CONTENT_LENGTH, self.content.size.to_string()),
        ];
        stream_content(&self.content).map(|body| (headers, body)).into_response()
    }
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

pub fn zip(app: Arc<App>, bundle: Bundle) -> Result<Response> {
    let busy =
        |_| Error::Busy { text: "Too many zips are being downloaded.".into(), retry_seconds: 2 };
    let slot = ZIPS_UNDER_WAY.try_acquire().map_err(busy)?;
    let headers = [
        (header::CONTENT_TYPE, "application/zip".into()),
        (header::CONTENT_DISPOSITION, attachment(&bundle.name)),
    ];
    let (sender, mut receiver) = mpsc::channel(2);
    tokio::task::spawn_blocking(move || {
        let mut pipe = BufWriter::with_capacity(CHUNK_BYTES, Pipe(sender.clone()));
        // The status has gone out already. Breaking the stream keeps a cut zip from passing as whole.
        if let Err(error) = bundle.write(&app.store, &mut pipe).and_then(|()| pipe.flush())
            && !sender.is_closed()
        {
            tracing::error!(%error, "a zip could not be finished");
            drop(sender.blocking_send(Err(error)));
        }
        drop(slot);
    });
    Ok((headers, Body::from_stream(stream::poll_fn(move |context| receiver.poll_recv(context))))
        .into_response())
}
