//! Reading request bodies, within limits of size and time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Poll;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::once::Sending;
use crate::app::{App, Error, Intake, Result, UploadKind};
use crate::archive::Content;
use crate::domain::{Hash, Size, User};
use crate::locale::text;

const LARGEST_DOCUMENT: Size = Size(8 << 20);
/// Documents are held in memory, and only admins have long ones to send.
const LARGEST_FROM_USERS: Size = Size(64 << 10);
/// The names of an upload's parts are held in memory too.
const ALL_NAMES: Size = Size(4 << 20);
/// A slower upload runs out of time, however steadily it trickles.
const SLOWEST_BYTES_PER_SECOND: u64 = 1024;
/// How far the multipart parser may read ahead of the parts that it hands out.
const LARGEST_READ_AHEAD: u64 = 8 << 20;

fn paced(body: Body, stall: Duration) -> impl Stream<Item = Result<Bytes>> + Send {
    let started = Instant::now();
    stream::try_unfold((body.into_data_stream(), 0), move |(mut chunks, bytes)| async move {
        let earned = stall + Duration::from_millis(bytes * 1000 / SLOWEST_BYTES_PER_SECOND);
        let timeout = stall.min(earned.saturating_sub(started.elapsed()));
        let stalled = |_| Error::TimedOut(text!("upload-stalled"));
        match tokio::time::timeout(timeout, chunks.next()).await.map_err(stalled)? {
            None => Ok(None),
            Some(Err(_)) => Err(Error::invalid(text!("upload-broke-off"))),
            Some(Ok(chunk)) => {
                let bytes = bytes + chunk.len() as u64;
                Ok(Some((chunk, (chunks, bytes))))
            }
        }
    })
}

/// A small body, whole.
pub struct Document(pub Vec<u8>);

impl FromRequest<Arc<App>> for Document {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let viewer = super::extract::identify(app, request.headers()).await;
        let teaches = matches!(viewer, Ok(Some(user)) if user.actor().teaches());
        let limit = if teaches { LARGEST_DOCUMENT } else { LARGEST_FROM_USERS };
        let add = async |mut bytes: Vec<u8>, chunk: Bytes| {
            bytes.extend_from_slice(&chunk);
            let too_large = || Error::TooLarge(text!("request-too-large", limit));
            (bytes.len() as u64 <= limit.0).then_some(bytes).ok_or_else(too_large)
        };
        paced(request.into_body(), app.settings.stall_timeout)
            .try_fold(Vec::new(), add)
            .await
            .map(Self)
    }
}

pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let Document(bytes) = Document::from_request(request, app).await?;
        let fault = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("The body is not the JSON that this route takes: {cause}."))
        };
        // Serde would also read a structure from an array, by position.
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(fault(&"it is not an object"));
        }
        serde_json::from_slice(&bytes).map(Self).map_err(|error| fault(&error))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

pub struct Form<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Form<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let Document(bytes) = Document::from_request(request, app).await?;
        let fault = |error| Error::invalid(format!("The form could not be read: {error}."));
        serde_html_form::from_bytes(&bytes).map(Self).map_err(fault)
    }
}

/// One part of a multipart body.
pub struct Part {
    pub name: String,
    pub file_name: Option<String>,
    pub content: Content,
}

impl Part {
    fn identity(&self) -> (&str, &str, Hash) {
        (&self.name, self.file_name.as_deref().unwrap_or_default(), self.content.hash)
    }

    pub fn text(&self) -> Result<String> {
        if self.content.size > LARGEST_DOCUMENT.0 {
            return Err(Error::TooLarge(text!(
                "field-too-large",
                field = self.name,
                largest_document = LARGEST_DOCUMENT
            )));
        }
        Ok(String::from_utf8_lossy(&self.content.head(LARGEST_DOCUMENT.0)?).into_owned())
    }
}

/// Streams a multipart body to scratch space. File inputs that were left empty are passed over.
pub async fn read_parts(
    app: &App,
    user: &User,
    kind: UploadKind,
    request: Request,
) -> Result<(Intake, Vec<Part>)> {
    let content_type = header_text(request.headers(), header::CONTENT_TYPE).unwrap_or_default();
    let boundary = multer::parse_boundary(content_type).map_err(|_| {
        Error::invalid("The body must be multipart/form-data, with each file in a part of its own.")
    })?;
    let declared =
        header_text(request.headers(), header::CONTENT_LENGTH).and_then(|it| it.parse().ok());
    let mut intake = app.uploads.admit(user, kind, declared).await?;
    let form = request.extensions().get::<Arc<Sending>>().cloned();

    // The parser keeps a part's headers in memory until they end, however long they are.
    let ahead = Arc::new(AtomicU64::new(0));
    let counter = ahead.clone();
    let chunks = paced(request.into_body(), app.settings.stall_timeout).map(move |chunk| {
        let length = chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        match counter.fetch_add(length, Ordering::Relaxed) > LARGEST_READ_AHEAD {
            true => Err(Error::invalid("The body is not well-formed multipart/form-data.")),
            false => chunk,
        }
    });
    let (mut multipart, mut parts) = (parser(chunks, boundary), Vec::new());
    let mut name_bytes = 0;
    while let Some(field) = multipart.next_field().await.map_err(multipart_error)? {
        let (name, file_name) =
            (field.name().unwrap_or_default().to_owned(), field.file_name().map(str::to_owned));
        let longer = name.len().max(file_name.as_ref().map_or(0, String::len));
        if longer > 1024 {
            return Err(Error::invalid(text!("file-name-too-long")));
        }
        name_bytes += longer as u64;
        if name_bytes > ALL_NAMES.0 {
            let text = text!("file-names-too-long", all_names = ALL_NAMES);
            return Err(Error::TooLarge(text));
        }
        let chunks = field.map_err(multipart_error).inspect(|_| ahead.store(0, Ordering::Relaxed));
        let content = intake.receive(chunks).await?;
        ahead.store(0, Ordering::Relaxed);
        if content.size > 0 || file_name.as_deref() != Some("") {
            parts.push(Part { name, file_name, content });
        }
    }
    if let Some(form) = form {
        form.begin(parts.iter().map(Part::identity)).await?;
    }
    Ok((intake, parts))
}

/// While it looks for the first boundary, multer reads twice, and calls the body incomplete if the
/// second read brings all of it. A pause before the end makes it look again.
fn parser(
    chunks: impl Stream<Item = Result<Bytes>> + Send + 'static,
    boundary: String,
) -> multer::Multipart<'static> {
    let mut paused = false;
    let pause = stream::poll_fn(move |context| {
        if std::mem::replace(&mut paused, true) {
            return Poll::Ready(None);
        }
        context.waker().wake_by_ref();
        Poll::Pending
    });
    multer::Multipart::new(chunks.chain(pause), boundary)
}

fn multipart_error(error: multer::Error) -> Error {
    match error {
        multer::Error::StreamReadFailed(cause) => {
            cause.downcast().map_or_else(Error::internal, |ours| *ours)
        }
        error => {
            Error::invalid(format!("The body is not well-formed multipart/form-data: {error}."))
        }
    }
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_body_is_read_whenever_it_arrives() {
        let body = "--b\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n42\r\n--b--\r\n";
        for empty_reads in 0..4 {
            let mut reads = 0;
            let chunks = stream::poll_fn(move |context| {
                reads += 1;
                if reads <= empty_reads {
                    context.waker().wake_by_ref();
                    return Poll::Pending;
                }
                Poll::Ready((reads == empty_reads + 1).then(|| Ok(body.into())))
            });
            let mut multipart = parser(chunks, "b".into());
            let field = multipart.next_field().await.unwrap().unwrap();
            assert_eq!(field.text().await.unwrap(), "42");
            assert!(multipart.next_field().await.unwrap().is_none());
        }
    }
}
