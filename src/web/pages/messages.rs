//! A contest's announcements, questions and replies.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;
use serde::Deserialize;

use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::done::Done;
use super::fields::{Fields, or_blank};
use super::reader::{Local, Translate};
use super::{Reply, Routes, unknown_action};
use crate::app::{App, Error, MessageChange, NewsItem, Result};
use crate::domain::{Message, MessageState, Right, User};
use crate::locale::{Text, text};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query, Viewer};

pub fn routes() -> Routes {
    Router::new()
        .route("/contests/{contest}/messages", get(list_messages).post(send_message))
        .route("/contests/{contest}/messages/{message}", get(edit_message).post(change_message))
}

#[derive(Template)]
#[template(path = "messages.html")]
struct MessagesPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    messages: Vec<Message>,
    /// Those that were unread until now.
    fresh: Vec<i64>,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "admin/message.html")]
struct MessagePage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    message: Message,
    form: &'a Fields,
}

impl Message {
    /// What kind of message it is, and who else can read it.
    pub(super) fn heading(&self) -> Text {
        let kind = match (&self.question, self.follows) {
            _ if self.is_open_question() => text!("message-question"),
            _ if self.is_notice => text!("message-notice"),
            (_, Some(_)) => text!("message-follow-up"),
            (Some(_), None) => text!("message-reply"),
            (None, None) => text!("message-announcement"),
        };
        let readers = if self.public { text!("message-public") } else { text!("message-private") };
        match self.state {
            MessageState::Sent => text!("message-heading", kind, readers),
            MessageState::Corrected => text!("message-heading-corrected", kind, readers),
            MessageState::Withdrawn => text!("message-heading-withdrawn", kind, readers),
        }
    }

    fn form(&self) -> Fields {
        Fields::from_iter([
            ("body", or_blank(self.body.as_ref())),
            ("readers", self.heading().to_string()),
        ])
    }
}

async fn messages_page(
    app: &App,
    mut chrome: Chrome,
    slug: &str,
    form: Fields,
    is_read: bool,
) -> Reply {
    let viewer = chrome.actor();
    let (header, mut messages) =
        (contest_header(app, viewer, slug).await?, app.contests.messages(viewer, slug).await?);
    // Staff would otherwise have to look for questions among the notices of a whole class.
    messages.retain(|it| !it.is_notice || it.public || it.user_id == viewer.user().map(|me| me.id));
    let is_here = |item: &mut NewsItem| item.contest.as_deref() == Some(slug);
    let read: Vec<_> = chrome.unread.extract_if(.., is_here).map(|item| item.edition()).collect();
    if let Some(me) = chrome.user.as_deref().filter(|_| is_read)
        && let Err(error) = app.news.mark_read(me, &read).await
    {
        tracing::warn!(%error, "messages could not be marked as read");
    }
    let fresh = read.iter().map(|it| it.id).collect();
    form.show(MessagesPage { chrome, header, messages, fresh, form: &form })
}

#[derive(Deserialize)]
struct Visit {
    /// An open page is only keeping itself current, and nobody need be looking.
    #[serde(default)]
    live: bool,
}

async fn list_messages(
    State(app): Shared,
    chrome: Chrome,
    _: Viewer,
    Path(slug): Path<String>,
    Query(visit): Query<Visit>,
) -> Reply {
    messages_page(&app, chrome, &slug, Fields::default(), !visit.live).await
}

async fn send_message(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    let sent = match form.get("action") {
        "ask" => app.contests.ask(&me, &slug, &form.text("question")).await,
        "announce" => {
            app.catalog.contest_with(me.actor(), Right::Assist, &slug)?;
            app.contests.announce(&me, &slug, &form.text("body")).await
        }
        // A reply that names its question in the form, and not in the address.
        "reply" | "reply-to-all" => {
            let (id, mut form) = (form.required("id")?, form);
            form.set("body", vec![form.text("reply")]);
            return change_message(State(app), chrome, me, Path((slug, id)), form).await;
        }
        _ => return Err(unknown_action()),
    };
    match sent {
        Ok(_) => Done::Sent.at(format!("/contests/{slug}/messages")),
        Err(error) => messages_page(&app, chrome, &slug, form.failed(error)?, true).await,
    }
}

async fn message_page(
    app: &App,
    chrome: Chrome,
    me: &User,
    (slug, id): (&str, i64),
    refused: Option<Fields>,
) -> Reply {
    app.catalog.contest_with(me.actor(), Right::Assist, slug)?;
    let (header, message) =
        (contest_header(app, me.actor(), slug).await?, app.contests.message(me, slug, id).await?);
    let form = refused.unwrap_or_else(|| message.form().for_editing());
    form.show(MessagePage { chrome, header, message, form: &form })
}

async fn edit_message(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path((slug, id)): Path<(String, i64)>,
) -> Reply {
    message_page(&app, chrome, &me, (&slug, id), None).await
}

fn read_change(form: &mut Fields, present: &Message) -> Result<MessageChange> {
    // Words and readers belong together: merging them could publish what was meant for one.
    form.insist_on(&present.form())?;
    let public = match form.get("action") {
        "withdraw" => return Ok(MessageChange::Withdraw),
        "follow-up" if form.text("body").trim() == present.form().text("body") => {
            return Err(Error::at("body", "Write the follow-up here, in place of these words."));
        }
        "follow-up" => return Ok(MessageChange::FollowUp(form.text("body"))),
        "reply" => false,
        "reply-to-all" => true,
        _ => return Err(unknown_action()),
    };
    Ok(MessageChange::Write { body: form.text("body"), public })
}

async fn change_message(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path((slug, id)): Path<(String, i64)>,
    mut form: Fields,
) -> Reply {
    let mut edition = (id, 0);
    let revise = |present: &Message| {
        edition = (id, present.edition);
        read_change(&mut form, present)
    };
    let done = match app.contests.change_message(&me, (&slug, id), revise).await {
        Ok(message) if message.state == MessageState::Withdrawn => Done::Withdrawn,
        Ok(message) if (message.id, message.edition) == edition => Done::Unchanged,
        Ok(_) => Done::Sent,
        Err(error) => {
            return message_page(&app, chrome, &me, (&slug, id), Some(form.failed(error)?)).await;
        }
    };
    done.at(format!("/contests/{slug}/messages"))
}
