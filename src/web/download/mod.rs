//! Files and zips as responses: whole or in part, and compressed where that is asked for and pays.

mod stream;
mod wish;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use tokio::sync::OwnedSemaphorePermit;

pub use self::wish::takes_gzip;
use self::wish::{Part, Wish, tag_of};
use super::extract::identify;
use crate::app::{App, Bundle, Download, Error, Result, path_segment};
use crate::domain::User;

/// A file that takes longer to compress is sent as it is meanwhile.
const LONGEST_COMPRESSING: Duration = Duration::from_millis(250);

/// Sends a file as its request asks for it. The handler has decided that it may be had.
pub struct Delivery {
    app: Arc<App>,
    user: Option<Arc<User>>,
    wish: Wish,
}

impl FromRequestParts<Arc<App>> for Delivery {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let user = identify(app, &parts.headers).await?;
        Ok(Self { app: app.clone(), user, wish: Wish::of(&parts.headers) })
    }
}

impl Delivery {
    /// To be saved.
    pub async fn file(self, download: Download) -> Result<Response> {
        let content_type = match download.name.rsplit_once('.') {
            Some((_, "csv")) => "text/csv; charset=utf-8",
            _ => "application/octet-stream",
        };
        let headers = attachment(&download.name, content_type);
        Ok((headers, self.body(download).await?).into_response())
    }

    pub async fn zip(self, bundle: Bundle) -> Result<Response> {
        let headers = attachment(&bundle.name, "application/zip");
        // Packing is work too, so it counts among the user's downloads.
        let slot = self.slot().await?;
        let Some(content) = self.app.packs.zip(&bundle).await? else {
            return Ok((headers, stream::of_bundle(self.app, bundle, slot)?).into_response());
        };
        drop(slot);
        let zip = Download { name: bundle.name, content, is_shared: false };
        Ok((headers, self.body(zip).await?).into_response())
    }

    /// With no type and no name.
    pub async fn body(
        mut self,
        Download { mut content, is_shared, .. }: Download,
    ) -> Result<Response> {
        let (hash, size) = (content.hash, content.size);
        // What the client has so far may be damaged.
        if self.app.packs.was_sent_damaged(hash) {
            self.wish = self.wish.without_range();
        }
        let (status, wanted, mut headers) = match self.wish.part_of(hash, size) {
            Part::Changed => return Ok(StatusCode::PRECONDITION_FAILED.into_response()),
            Part::Known(tag) => {
                return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response());
            }
            Part::PastTheEnd => {
                let whole = [(header::CONTENT_RANGE, format!("bytes */{size}"))];
                return Ok((StatusCode::RANGE_NOT_SATISFIABLE, whole).into_response());
            }
            Part::Bytes(wanted, tag) => {
                let range = format!("bytes {}-{}/{size}", wanted.start, wanted.end - 1);
                let headers = vec![(header::ETAG, tag), (header::CONTENT_RANGE, range)];
                (StatusCode::PARTIAL_CONTENT, wanted, headers)
            }
            Part::Whole => {
                let mut packed = None;
                if is_shared && self.wish.takes_gzip {
                    let packing = self.app.packs.gzip(&content);
                    packed = tokio::time::timeout(LONGEST_COMPRESSING, packing)
                        .await
                        .unwrap_or(Ok(None))?;
                }
                let mut headers = vec![(header::ETAG, tag_of(hash, packed.is_some()))];
                headers.extend(packed.is_some().then(|| (header::CONTENT_ENCODING, "gzip".into())));
                content = packed.unwrap_or(content);
                (StatusCode::OK, 0..content.size, headers)
            }
        };
        headers.push((header::CONTENT_LENGTH, (wanted.end - wanted.start).to_string()));
        headers.push((header::ACCEPT_RANGES, "bytes".into()));
        headers.extend(is_shared.then(|| (header::VARY, "accept-encoding".into())));
        let is_long = content.size > stream::CHUNK_BYTES as u64;
        let slot = if is_long { self.slot().await? } else { None };
        let body = stream::of_file(self.app, (content, hash), wanted, slot)?;
        Ok((status, AppendHeaders(headers), body).into_response())
    }

    async fn slot(&self) -> Result<Option<OwnedSemaphorePermit>> {
        match &self.user {
            Some(user) => self.app.downloads.admit(user).await.map(Some),
            None => Ok(None),
        }
    }
}

/// A user chose the name, so it is cut down to what is safe in a header.
fn attachment(name: &str, content_type: &str) -> [(header::HeaderName, String); 2] {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let plain = |c: char| if c.is_ascii_alphanumeric() || "._-".contains(c) { c } else { '_' };
    let (fallback, exact) = (String::from_iter(name.chars().map(plain)), path_segment(name));
    let disposition = format!("attachment; filename=\"{fallback}\"; filename*=UTF-8''{exact}");
    [(header::CONTENT_TYPE, content_type.into()), (header::CONTENT_DISPOSITION, disposition)]
}
