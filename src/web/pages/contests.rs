//! Contests as those who take part see them.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::Fields;
use super::widgets::Widget;
use super::{Reply, Routes, go_to, show, unknown_action};
use crate::app::{Admin, App, ContestView, Phase, ProblemSummary, Result};
use crate::domain::{Actor, Counting, Message, Scoring};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Viewer};

pub fn routes() -> Routes {
    Router::new()
        .route("/contests", get(list_contests))
        .route("/contests/{contest}", get(show_contest))
        .route("/contests/{contest}/status", get(show_status))
        .route("/contests/{contest}/messages", get(list_messages).post(send_message))
}

/// The clock and the latest message, at the top of each of a contest's pages.
#[derive(Template)]
#[template(path = "widgets/contest_status.html")]
pub struct ContestHeader {
    pub contest: ContestView,
    latest: Option<Message>,
    /// For admins.
    open_questions: usize,
}

impl askama::filters::HtmlSafe for ContestHeader {}

pub async fn contest_header(app: &App, viewer: Actor<'_>, slug: &str) -> Result<ContestHeader> {
    let (contest, messages) =
        (app.contests.get(viewer, slug).await?, app.contests.messages(viewer, slug).await?);
    let is_admin = viewer.may_administer();
    let open_questions =
        messages.iter().filter(|message| is_admin && message.body.is_none()).count();
    let latest = messages.into_iter().find(|it| it.body.is_some() && (it.public || !is_admin));
    Ok(ContestHeader { contest, latest, open_questions })
}

#[derive(Template)]
#[template(path = "contests.html")]
struct ContestsPage {
    chrome: Chrome,
    contests: Vec<ContestView>,
}

#[derive(Template)]
#[template(path = "contest.html")]
struct ContestPage {
    chrome: Chrome,
    header: ContestHeader,
    problems: Vec<ProblemSummary>,
}

#[derive(Template)]
#[template(path = "messages.html")]
struct MessagesPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    messages: Vec<Message>,
    form: &'a Fields,
}

async fn list_contests(State(app): Shared, chrome: Chrome, viewer: Viewer) -> Reply {
    show(ContestsPage { chrome, contests: app.contests.list(viewer.actor()) })
}

async fn show_contest(
    State(app): Shared,
    chrome: Chrome,
    viewer: Viewer,
    Path(slug): Path<String>,
) -> Reply {
    let header = contest_header(&app, viewer.actor(), &slug).await?;
    show(ContestPage {
        chrome,
        header,
        problems: app.problems.list(viewer.actor(), Some(&slug)).await?,
    })
}

async fn show_status(State(app): Shared, viewer: Viewer, Path(slug): Path<String>) -> Reply {
    show(contest_header(&app, viewer.actor(), &slug).await?)
}

async fn messages_page(app: &App, chrome: Chrome, slug: &str, form: Fields) -> Reply {
    let viewer = chrome.actor();
    let (header, messages) =
        (contest_header(app, viewer, slug).await?, app.contests.messages(viewer, slug).await?);
    form.show(MessagesPage { chrome, header, messages, form: &form })
}

async fn list_messages(
    State(app): Shared,
    chrome: Chrome,
    _: Viewer,
    Path(slug): Path<String>,
) -> Reply {
    messages_page(&app, chrome, &slug, Fields::default()).await
}

async fn send_message(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    let admin = || Admin::try_from(me.0.clone());
    let sent = match form.get("action") {
        "ask" => app.contests.ask(&me, &slug, form.get("question")).await,
        "announce" => app.contests.announce(&admin()?, &slug, form.get("body")).await,
        action @ ("reply" | "reply-to-all") => {
            app.contests
                .reply(&admin()?, &slug, form.required("id")?, form.get("reply"), action != "reply")
                .await
        }
        _ => return Err(unknown_action()),
    };
    match sent {
        Ok(_) => go_to(format!("/contests/{slug}/messages")),
        Err(error) => messages_page(&app, chrome, &slug, form.failed(error)?).await,
    }
}
