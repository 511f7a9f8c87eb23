use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Html;
use axum::routing::get;
use serde::Deserialize;

use super::assets::{entity_tag, unless_known};
use super::chart::StepChart;
use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::{Reply, Routes, show};
use crate::app::{ContestView, Error, Page, PageQuery, Phase, Result, Scoreboard};
use crate::domain::{Scoring, Time};
use crate::scoring::{Cell, Row};
use crate::web::Shared;
use crate::web::extract::{Path, Query, Viewer};

const ROWS: u32 = 100;
const CHARTED_LEADERS: usize = 5;
/// All the open pages of a contest share one count and one rendering for this long.
const LIVE_MAX_AGE: Duration = Duration::from_secs(1);

pub fn routes() -> Routes {
    Router::new()
        .route("/contests/{contest}/scoreboard", get(show_scoreboard))
        .route("/contests/{contest}/scoreboard/live", get(show_live_table))
        .route("/contests/{contest}/projector", get(show_projector))
}

#[derive(Template)]
#[template(path = "scoreboard.html")]
struct ScoreboardPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    table: Table<'a>,
    own: Option<&'a Row>,
    public: bool,
}

#[derive(Template)]
#[template(path = "projector.html")]
struct ProjectorPage<'a> {
    contest: ContestView,
    table: Table<'a>,
}

#[derive(Deserialize)]
struct View {
    /// For admins, who otherwise see through a freeze.
    #[serde(default)]
    public: bool,
}

/// It holds nothing of the viewer, so that one rendering serves everyone.
#[derive(Template)]
#[template(path = "widgets/standings.html")]
struct Table<'a> {
    standings: &'a Scoreboard,
    page: Page<&'a Row>,
    live: bool,
    icpc: bool,
    /// What keeps its links and updates on the same view of the board.
    view: &'static str,
    chart: Option<StepChart>,
}

impl askama::filters::HtmlSafe for Table<'_> {}

impl<'a> Table<'a> {
    fn new(standings: &'a Scoreboard, cursor: Option<String>) -> Result<Self> {
        let (rules, rows) = (&standings.contest.rules, &standings.board.rows);
        let leaders = rows.iter().take(CHARTED_LEADERS).filter(|row| row.entrant.score > 0.0);
        let series: Vec<_> = leaders
            .map(|row| {
                (row.entrant.participant.display_name.clone(), row.entrant.timeline(rules.scoring))
            })
            .collect();
        let icpc = rules.scoring == Scoring::Icpc;
        let title = if icpc { "The leaders' solved problems" } else { "The leaders' points" };
        // The axis ends just after the last change, and not at the present, so that the
        // rendering stays the same until there is news.
        let last = series.iter().filter_map(|(_, points)| points.last()).map(|(at, _)| *at).max();
        let end =
            last.map_or(rules.ends_at, |last| Time(last.0 + (last.0 - rules.starts_at.0) / 10));
        Ok(Self {
            standings,
            live: cursor.is_none(),
            page: PageQuery { limit: Some(ROWS), cursor }.slice(rows)?,
            icpc,
            view: if standings.is_public { "public=true" } else { "public=false" },
            chart: StepChart::new(
                title,
                (rules.starts_at, end.min(rules.ends_at)),
                Some(rules.time_zone.clone()),
                &series,
            ),
        })
    }

    fn class_of(&self, column: &usize, cell: &Cell) -> &'static str {
        match cell {
            _ if self.standings.board.is_first_solve(*column, cell) => "accepted first",
            Cell { solved: true, .. } => "accepted",
            Cell { pending: 1.., .. } => "pending",
            _ if cell.score > 0.0 && !self.icpc => "partial",
            Cell { rejections: 1.., .. } => "wrong_answer",
            Cell { tries: 1.., .. } => "partial",
            _ => "",
        }
    }
}

async fn show_scoreboard(
    State(app): Shared,
    chrome: Chrome,
    viewer: Viewer,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
    Query(View { public }): Query<View>,
) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, public, Duration::ZERO).await?;
    let own = viewer.user().and_then(|me| {
        standings.board.rows.iter().find(|row| row.entrant.participant.id == me.participant)
    });
    let header = contest_header(&app, viewer.actor(), &slug).await?;
    show(ScoreboardPage {
        chrome,
        header,
        table: Table::new(&standings, page.cursor)?,
        own,
        public,
    })
}

/// It is the public board whoever is signed in, and has nothing of theirs on it.
async fn show_projector(State(app): Shared, viewer: Viewer, Path(slug): Path<String>) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, true, LIVE_MAX_AGE).await?;
    let contest = app.contests.as_all_see_it(&standings.contest);
    show(ProjectorPage { contest, table: Table::new(&standings, None)? })
}

async fn show_live_table(
    State(app): Shared,
    viewer: Viewer,
    Path(slug): Path<String>,
    Query(View { public }): Query<View>,
    headers: HeaderMap,
) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, public, LIVE_MAX_AGE).await?;
    let (html, tag) = match standings.rendered.get() {
        Some(rendered) => rendered,
        None => {
            let html = Table::new(&standings, None)?.render().map_err(Error::internal)?;
            standings.rendered.get_or_init(|| (html.as_str().into(), entity_tag(&html)))
        }
    };
    Ok(unless_known(&headers, tag, || Html(Bytes::from_owner(Arc::<[u8]>::from(html.clone())))))
}
