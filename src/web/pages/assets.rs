//! The stylesheet and scripts, from inside the binary.

use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{Reply, Routes};
use crate::app::Error;
use crate::archive::write_gzip;
use crate::domain::Hash;
use crate::locale::{ENGLISH_MESSAGES, text};
use crate::web::body::header_text;
use crate::web::download::takes_gzip;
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

struct Asset {
    name: &'static str,
    text: &'static str,
    tag: String,
    /// With a tag of its own.
    gzipped: Option<(String, Vec<u8>)>,
}

static PREPARED: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    let prepare = |&(name, text): &(&'static str, &'static str)| {
        let mut bytes = Vec::new();
        let gzipped = write_gzip(text.as_bytes(), &mut bytes).ok();
        let gzipped = gzipped.map(|()| (entity_tag(&format!("gzip {text}")), bytes));
        Asset { name, text, tag: entity_tag(text), gzipped }
    };
    // An operator begins a new language from a copy of the English messages.
    ASSETS.iter().chain(&[("en.ftl", ENGLISH_MESSAGES)]).map(prepare).collect()
});

pub fn routes() -> Routes {
    Router::new().route("/assets/{name}", get(get_asset))
}

async fn get_asset(Path(name): Path<String>, headers: HeaderMap) -> Reply {
    let asset = PREPARED.iter().find(|asset| asset.name == name);
    let asset: &'static Asset = asset.ok_or_else(|| Error::NotFound(text!("not-found-file")))?;
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("ftl") => "text/plain; charset=utf-8",
        _ => "image/svg+xml",
    };
    let described = [(header::CONTENT_TYPE, content_type), (header::VARY, "accept-encoding")];
    Ok(match asset.gzipped.as_ref().filter(|_| takes_gzip(&headers)) {
        Some((tag, bytes)) => unless_known(&headers, tag, || {
            (described, [(header::CONTENT_ENCODING, "gzip")], &bytes[..])
        }),
        None => unless_known(&headers, &asset.tag, || (described, asset.text)),
    })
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
