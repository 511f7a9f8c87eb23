//! What a browser gets when a request fails: a page that says why, or the way to one that works.

use std::sync::Arc;

use askama::Template;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::chrome::Chrome;
use super::reader::{Local, Translate};
use super::returning::referring_page;
use super::widgets::Sentence;
use super::{go_to, show};
use crate::app::App;
use crate::locale::{Text, text};
use crate::web::body::header_text;
use crate::web::extract::identify;

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    chrome: Chrome,
    status: StatusCode,
    causes: Vec<Text>,
}

/// Pages link to the API for their downloads, and whoever follows such a link cannot read JSON.
pub fn wants_a_page(method: &Method, uri: &Uri, headers: &HeaderMap) -> bool {
    !uri.path().starts_with("/api/")
        || method.is_safe()
            && !headers.contains_key(header::AUTHORIZATION)
            && header_text(headers, header::ACCEPT)
                .is_some_and(|it| it.starts_with("text/html,application/xhtml"))
}

pub async fn explain_failure(
    app: &Arc<App>,
    (method, uri, headers): (&Method, &Uri, &HeaderMap),
    status: StatusCode,
    mut causes: Vec<Text>,
) -> Response {
    let mut user = None;
    // Without the database, nobody can be known to be signed in still.
    if status != StatusCode::SERVICE_UNAVAILABLE || app.changes.catch_up().await.is_ok() {
        user = identify(app, headers).await.ok().flatten();
    }
    // Nobody can return to a form's own address, but they can to the page that held the form.
    let from = referring_page(headers).filter(|_| !method.is_safe()).and_then(|it| it.parse().ok());
    let mut chrome = Chrome::new(app, user, from.as_ref().unwrap_or(uri));
    // A class's contest is unknown to strangers, so every unknown contest gets this reply.
    let may_be_for_a_class = status == StatusCode::NOT_FOUND
        && chrome.user.is_none()
        && uri.path().trim_start_matches("/api/v1").starts_with("/contests/");
    if method.is_safe() && (status == StatusCode::UNAUTHORIZED || may_be_for_a_class) {
        return go_to(chrome.sign_in_url()).into_response();
    }
    if method.is_safe()
        && status == StatusCode::METHOD_NOT_ALLOWED
        && !uri.path().starts_with("/api/")
    {
        return go_to(page_above(uri.path())).into_response();
    }
    if status == StatusCode::UNAUTHORIZED {
        causes = vec![text!("signed-out")];
    }
    if let Some(user) = &chrome.user {
        chrome.unread = app.news.list(user, true).await.unwrap_or_default();
    }
    show(ErrorPage { chrome, status, causes }).into_response()
}

/// For an address that only takes forms.
fn page_above(path: &str) -> &str {
    match path.rsplit_once('/') {
        _ if path.starts_with("/account/") => "/account/settings",
        Some((above, _)) if !above.is_empty() => above,
        _ => "/",
    }
}
