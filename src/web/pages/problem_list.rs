//! The front page: the problems that are open for practice.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::{Fields, or_blank, tick};
use super::reader::{Local, Translate};
use super::widgets::InUrl;
use super::{Reply, Routes, show};
use crate::app::{ContestView, Page, PageQuery, Phase, ProblemQuery, ProblemSummary};
use crate::web::Shared;
use crate::web::extract::{Query, Viewer};

const SHOWN_CONTESTS: usize = 10;
/// So few problems are taken in at a glance.
const FEWEST_TO_SEARCH: usize = 8;

pub fn routes() -> Routes {
    Router::new().route("/", get(list_problems)).route("/problems", get(list_problems))
}

#[derive(Template)]
#[template(path = "problems.html")]
struct ProblemsPage {
    chrome: Chrome,
    page: Page<ProblemSummary>,
    filters: Fields,
    /// Those that are running or to come.
    contests: Vec<ContestView>,
    has_more_contests: bool,
}

impl ProblemsPage {
    fn is_filtered(&self) -> bool {
        ["search", "tag", "unsolved"].iter().any(|name| !self.filters.get(name).is_empty())
    }

    fn offers_search(&self) -> bool {
        let is_long = self.page.next.is_some() || self.page.items.len() >= FEWEST_TO_SEARCH;
        is_long || self.is_filtered() || self.chrome.is_later_page()
    }
}

pub fn filters_of(ProblemQuery { search, tag, unsolved }: ProblemQuery) -> Fields {
    let unsolved = tick(unsolved == Some(true));
    Fields::from_iter([
        ("search", or_blank(search)),
        ("tag", or_blank(tag)),
        ("unsolved", unsolved),
    ])
}

async fn list_problems(
    State(app): Shared,
    chrome: Chrome,
    viewer: Viewer,
    Query(query): Query<ProblemQuery>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let page = app.problems.list(viewer.actor(), None, &query, &page).await?;
    let mut contests = app.contests.current(viewer.actor(), SHOWN_CONTESTS + 1);
    let has_more_contests = contests.len() > SHOWN_CONTESTS;
    contests.truncate(SHOWN_CONTESTS);
    show(ProblemsPage { chrome, page, filters: filters_of(query), contests, has_more_contests })
}
