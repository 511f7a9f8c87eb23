//! The stylesheet and scripts, from inside the binary.

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{Reply, Routes};
use crate::app::Error;
use crate::domain::Hash;
use crate::web::body::header_text;
use crate::web::extract::Path;

macro_rules! assets {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../assets/", $name)))),+] };
}

const ASSETS: &[(&str, &str)] = assets!(
    "style.css",
    "icon.svg",
    "main.js",
    "chosen.js",
    "clock.js",
    "dom.js",
    "live.js",
    "news.js",
    "pairing.js",
    "upload.js"
);

pub fn routes() -> Routes {
    Router::new().route("/assets/{name}", get(get_asset))
}

async fn get_asset(Path(name): Path<String>, headers: HeaderMap) -> Reply {
    let (_, text) = ASSETS
        .iter()
        .find(|(each, _)| *each == name)
        .ok_or_else(|| Error::not_found("such file"))?;
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(unless_known(&headers, &entity_tag(text), || {
        ([(header::CONTENT_TYPE, content_type)], *text)
    }))
}

pub fn entity_tag(text: &str) -> String {
    format!("\"{:.24}\"", Hash::of(text).to_string())
}

/// A browser may keep the body, and asks each time whether it is still current.
pub fn unless_known<R: IntoResponse>(
    request: &HeaderMap,
    tag: &str,
    body: impl FnOnce() -> R,
) -> Response {
    let headers = [(header::ETAG, tag), (header::CACHE_CONTROL, "private, no-cache")];
    match header_text(request, header::IF_NONE_MATCH).is_some_and(|known| known.ends_with(tag)) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, body()).into_response(),
    }
}
