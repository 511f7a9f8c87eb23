//! Contests as those who take part see them.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};

use super::chrome::Chrome;
use super::done::Done;
use super::reader::{Local, Translate};
use super::widgets::{Sentence, Widget};
use super::{Reply, Routes, show};
use crate::app::{App, ContestView, Phase, ProblemSummary, Result};
use crate::domain::{Actor, Audience, Message};
use crate::web::Shared;
use crate::web::extract::{Archived, Me, Path, Query, Viewer};

pub fn routes() -> Routes {
    Router::new()
        .route("/contests", get(list_contests))
        .route("/contests/{contest}", get(show_contest))
        .route("/contests/{contest}/status", get(show_status))
        .route("/contests/{contest}/start", post(start_window))
}

/// The clock, at the top of each of a contest's pages.
#[derive(Template)]
#[template(path = "widgets/contest_status.html")]
pub struct ContestHeader {
    pub contest: ContestView,
    /// For strangers, who have no news.
    latest: Option<Message>,
    /// For staff.
    open_questions: u32,
}

impl askama::filters::HtmlSafe for ContestHeader {}

pub async fn contest_header(app: &App, viewer: Actor<'_>, slug: &str) -> Result<ContestHeader> {
    let contest = app.contests.get(viewer, slug).await?;
    let open_questions = app.contests.open_questions(viewer, slug).await?;
    let latest = match viewer.user() {
        Some(_) => None,
        None => app.contests.messages(viewer, slug).await?.into_iter().next(),
    };
    Ok(ContestHeader { contest, latest, open_questions })
}

#[derive(Template)]
#[template(path = "contests.html")]
struct ContestsPage {
    chrome: Chrome,
    contests: Vec<ContestView>,
    archived: bool,
    has_archive: bool,
}

#[derive(Template)]
#[template(path = "contest.html")]
struct ContestPage {
    chrome: Chrome,
    header: ContestHeader,
    problems: Vec<ProblemSummary>,
}

impl ContestPage {
    /// One that its owners have hidden keeps its letter.
    fn place_of(&self, problem: &ProblemSummary) -> usize {
        self.header
            .contest
            .rules
            .problems
            .iter()
            .position(|slug| *slug == problem.slug)
            .unwrap_or(0)
    }
}

async fn list_contests(
    State(app): Shared,
    chrome: Chrome,
    viewer: Viewer,
    Query(Archived { archived }): Query<Archived>,
) -> Reply {
    let list = |archived| app.contests.list(viewer.actor(), archived);
    show(ContestsPage {
        chrome,
        contests: list(archived),
        archived,
        has_archive: !list(true).is_empty(),
    })
}

async fn start_window(State(app): Shared, me: Me, Path(slug): Path<String>) -> Reply {
    app.contests.start(&me, &slug).await?;
    Done::Started.at(format!("/contests/{slug}"))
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
        problems: app.problems.of_contest(viewer.actor(), &slug).await?,
    })
}

async fn show_status(State(app): Shared, viewer: Viewer, Path(slug): Path<String>) -> Reply {
    show(contest_header(&app, viewer.actor(), &slug).await?)
}
