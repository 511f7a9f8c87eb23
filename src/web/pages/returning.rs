//! Going on to the page that was wanted, which is never one of another site.

use askama::Template;
use axum::Router;
use axum::http::{HeaderMap, Uri, header};
use axum::routing::get;
use serde::Deserialize;

use super::chrome::Chrome;
use super::reader::{Local, Translate};
use super::{Reply, Routes, show};
use crate::app::{Error, path_segment};
use crate::locale::text;
use crate::web::body::header_text;
use crate::web::extract::{Me, Query};

const API: &str = "/api/v1/";

pub fn routes() -> Routes {
    Router::new().route("/download", get(show_download))
}

#[derive(Deserialize)]
pub struct Next {
    #[serde(default)]
    pub next: String,
}

fn is_local(address: &str) -> bool {
    address.starts_with('/')
        && !address.starts_with("//")
        && address.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
}

/// Where to go for `next`. A download alone would leave the sign-in form on the screen.
pub fn destination(next: &str) -> String {
    match next {
        _ if !is_local(next) => "/".into(),
        _ if next.starts_with(API) => format!("/download?file={}", path_segment(next)),
        _ => next.into(),
    }
}

pub fn referring_page(headers: &HeaderMap) -> Option<String> {
    let address: Uri = header_text(headers, header::REFERER)?.parse().ok()?;
    address.path_and_query().map(ToString::to_string).filter(|page| is_local(page))
}

#[derive(Deserialize)]
struct Wanted {
    file: String,
}

#[derive(Template)]
#[template(path = "download.html")]
struct DownloadPage {
    chrome: Chrome,
    file: String,
}

async fn show_download(chrome: Chrome, _: Me, Query(Wanted { file }): Query<Wanted>) -> Reply {
    if !is_local(&file) || !file.starts_with(API) {
        return Err(Error::NotFound(text!("not-found-file")));
    }
    show(DownloadPage { chrome, file })
}
