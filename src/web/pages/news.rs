//! What a user has yet to read, which is at the top of every page, and what they have read.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::Fields;
use super::reader::{Local, Translate};
use super::returning::referring_page;
use super::{Reply, Routes, go_to, show};
use crate::app::NewsItem;
use crate::store::MessageEdition;
use crate::web::Shared;
use crate::web::extract::Me;

pub fn routes() -> Routes {
    Router::new()
        .route("/news", get(list_news).post(mark_read))
        .route("/news/unread", get(show_unread))
}

#[derive(Template)]
#[template(path = "news.html")]
struct NewsPage {
    chrome: Chrome,
    read: Vec<NewsItem>,
}

async fn list_news(State(app): Shared, chrome: Chrome, me: Me) -> Reply {
    let mut read = app.news.list(&me, false).await?;
    read.retain(|item| chrome.unread.iter().all(|unread| unread.message.id != item.message.id));
    show(NewsPage { chrome, read })
}

async fn show_unread(chrome: Chrome, _: Me) -> Reply {
    show(chrome.frame().unread())
}

async fn mark_read(State(app): Shared, me: Me, headers: HeaderMap, form: Fields) -> Reply {
    let edition = |text: &String| {
        let (id, edition) = text.split_once('.')?;
        Some(MessageEdition { id: id.parse().ok()?, edition: edition.parse().ok()? })
    };
    app.news.mark_read(&me, &Vec::from_iter(form.all("read").iter().filter_map(edition))).await?;
    go_to(referring_page(&headers).unwrap_or("/news".into()))
}
