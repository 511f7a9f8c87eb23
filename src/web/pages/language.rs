//! Picking the language of the pages.

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::routing::post;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use super::chrome::Chrome;
use super::fields::Fields;
use super::reader::LANGUAGE_COOKIE;
use super::returning::referring_page;
use super::{Reply, Routes, go_to};
use crate::locale::LanguageTag;
use crate::web::Shared;

pub fn routes() -> Routes {
    Router::new().route("/language", post(choose_language))
}

/// An account keeps the choice. A stranger's ends when the browser is closed, since classrooms
/// share their computers.
async fn choose_language(
    State(app): Shared,
    chrome: Chrome,
    headers: HeaderMap,
    jar: CookieJar,
    form: Fields,
) -> Reply {
    let language: Option<LanguageTag> = form.optional("language")?;
    if let Some(user) = &chrome.user {
        app.accounts.choose_language(user, language.clone()).await?;
    }
    let cookie = |value| {
        Cookie::build((LANGUAGE_COOKIE, value)).path("/").http_only(true).same_site(SameSite::Lax)
    };
    let jar = match language.filter(|_| chrome.user.is_none()) {
        Some(language) => jar.add(cookie(language.to_string())),
        None => jar.remove(cookie(String::new())),
    };
    let page = referring_page(&headers).unwrap_or("/".into());
    // Neither the note of an earlier form nor an earlier choice of statement should come back.
    let page = ["?done=", "?language="]
        .iter()
        .fold(&*page, |page, query| page.split(query).next().unwrap_or(page));
    Ok((jar, go_to(page)?).into_response())
}
