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
use super::reader::{Local, Translate, reader};
use super::widgets::Number;
use super::{Reply, Routes, show};
use crate::app::{ContestView, Error, Page, PageQuery, Phase, Result, Scoreboard};
use crate::domain::{Problem, Time};
use crate::judging::ReadySet;
use crate::locale::text;
use crate::scoring::{Cell, Row, Values, weighted, without_noise};
use crate::web::Shared;
use crate::web::extract::{Path, Query, Spectator};

const ROWS: u32 = 100;
/// A problem with more tests than this has no columns for their values. The exports have them all.
const MOST_VALUE_COLUMNS: usize = 20;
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
    /// None for a spectator, who sees nothing else of the contest.
    header: Option<ContestHeader>,
    contest: ContestView,
    table: Table<'a>,
    own_rank: Option<usize>,
    public: bool,
    is_staff: bool,
}

#[derive(Template)]
#[template(path = "projector.html")]
struct ProjectorPage<'a> {
    site: &'a str,
    contest: ContestView,
    table: Table<'a>,
}

#[derive(Deserialize)]
struct View {
    /// For staff, who otherwise see through a freeze.
    #[serde(default)]
    public: bool,
}

/// It holds nothing of the viewer, so that one rendering serves all who read its language.
#[derive(Template)]
#[template(path = "widgets/standings.html")]
struct Table<'a> {
    standings: &'a Scoreboard,
    page: Page<Row>,
    /// For each problem, the positions and names of the tests whose values are shown.
    valued: Vec<Vec<(usize, &'a str)>>,
    live: bool,
    icpc: bool,
    /// What keeps its links and updates on the same view of the board.
    view: &'static str,
    chart: Option<StepChart>,
}

impl askama::filters::HtmlSafe for Table<'_> {}

impl<'a> Table<'a> {
    fn new(standings: &'a Scoreboard, cursor: Option<String>) -> Result<Self> {
        let (rules, board) = (&standings.contest.rules, &standings.board);
        let valued = |column| {
            let tests = Vec::from_iter(standings.valued_tests(column).take(MOST_VALUE_COLUMNS + 1));
            if tests.len() > MOST_VALUE_COLUMNS { Vec::new() } else { tests }
        };
        let leaders = board.rows().take(CHARTED_LEADERS).filter(|row| row.entrant.score > 0.0);
        let series: Vec<_> = leaders
            .map(|row| {
                (row.entrant.participant.display_name.clone(), row.entrant.timeline(rules.scoring))
            })
            .collect();
        let icpc = rules.scoring.counts_solves();
        let title = match (board.is_whole(), icpc) {
            (true, true) => text!("chart-leaders-solved"),
            (true, false) => text!("chart-leaders-points"),
            (false, true) => text!("chart-own-solved"),
            (false, false) => text!("chart-own-points"),
        };
        // The axis ends just after the last change, and not at the present, so that the
        // rendering stays the same until there is news.
        let last = series.iter().filter_map(|(_, points)| points.last()).map(|(at, _)| *at).max();
        let end =
            last.map_or(rules.ends_at, |last| Time(last.0 + (last.0 - rules.starts_at.0) / 10));
        Ok(Self {
            standings,
            live: cursor.is_none(),
            page: PageQuery { limit: Some(ROWS), cursor }
                .slice(board.places())?
                .map(|it| board.row(it)),
            valued: (0..standings.problems.len()).map(valued).collect(),
            icpc,
            view: if standings.is_public { "public=true" } else { "public=false" },
            chart: StepChart::new(
                title,
                (rules.starts_at, end.min(rules.closes_at())),
                Some(rules.time_zone.clone()),
                &series,
            ),
        })
    }

    fn has_values(&self) -> bool {
        self.valued.iter().any(|tests| !tests.is_empty())
    }

    /// Whether every problem's points are shown, so that their sum means something.
    fn shows_totals(&self) -> bool {
        (0..self.valued.len()).all(|column| self.standings.board.priced(column).is_some())
    }

    /// For each problem, the reference outputs' values and their score. Empty if there are none.
    fn baselines(&self) -> Vec<(Values, Option<f64>)> {
        let sets = self.standings.problems.iter().map(|(_, set)| set).enumerate();
        let baseline = |(column, set): (usize, &Arc<ReadySet>)| {
            let tests = set.spec.goal.iter().flat_map(|_| &set.spec.tests);
            let values: Values = tests.map(|test| test.baseline.filter(|_| !test.sample)).collect();
            let priced = self.standings.board.priced(column).filter(|_| !values.is_empty());
            let weight =
                self.standings.contest.rules.weight_of(&self.standings.problems[column].0.slug);
            let score = priced.map(|it| weighted(it.scheme.score_of(&values, &it.bests), weight));
            (values, score)
        };
        let all = Vec::from_iter(sets.map(baseline));
        if all.iter().all(|(values, _)| values.is_empty()) { Vec::new() } else { all }
    }

    fn baseline_total(&self, baselines: &[(Values, Option<f64>)]) -> Option<f64> {
        let sum: Option<f64> = baselines.iter().map(|(_, score)| *score).sum();
        sum.filter(|_| !self.icpc).map(without_noise)
    }

    fn class_of(&self, column: &usize, cell: &Cell) -> &'static str {
        match cell {
            _ if self.standings.board.is_first_solve(*column, cell) => "accepted first",
            Cell { solved: true, .. } => "accepted",
            Cell { pending: 1.., .. } => "pending",
            _ if !cell.values.is_empty() && !self.icpc => "valued",
            _ if cell.score > 0.0 && !self.icpc => "partial",
            Cell { rejections: 1.., .. } => "wrong_answer",
            Cell { tries: 1.., .. } => "partial",
            _ => "",
        }
    }
}

/// By the page's language alone, as all else in the shared table.
fn shared_title(problem: &Problem) -> String {
    let language = &reader().page.tag;
    problem.titled().choose(std::slice::from_ref(language), language).into()
}

async fn show_scoreboard(
    State(app): Shared,
    chrome: Chrome,
    Spectator(viewer): Spectator,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
    Query(View { public }): Query<View>,
) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, public, Duration::ZERO).await?;
    let (actor, board) = (viewer.actor(), &standings.board);
    let own = actor.participant_in(&standings.contest).and_then(|id| board.place_of(id));
    let is_inside = actor.sees_contest(&standings.contest)
        && (viewer.user().is_some() || app.settings.registration_open);
    let header = match is_inside {
        true => Some(contest_header(&app, actor, &slug).await?),
        false => None,
    };
    show(ScoreboardPage {
        chrome,
        header,
        contest: app.contests.as_all_see_it(&standings.contest),
        table: Table::new(&standings, page.cursor)?,
        own_rank: own.and_then(|place| board.row(place).rank),
        public,
        is_staff: actor.is_staff_of(&standings.contest),
    })
}

/// It is the public board whoever is signed in, and has nothing of theirs on it.
async fn show_projector(
    State(app): Shared,
    Spectator(viewer): Spectator,
    Path(slug): Path<String>,
) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, true, LIVE_MAX_AGE).await?;
    let contest = app.contests.as_all_see_it(&standings.contest);
    show(ProjectorPage { site: &app.site.name, contest, table: Table::new(&standings, None)? })
}

async fn show_live_table(
    State(app): Shared,
    Spectator(viewer): Spectator,
    Path(slug): Path<String>,
    Query(View { public }): Query<View>,
    headers: HeaderMap,
) -> Reply {
    let standings = app.scoreboards.get(viewer.actor(), &slug, public, LIVE_MAX_AGE).await?;
    let language = reader().page.tag.clone();
    let known = standings.rendered.lock().get(&language).cloned();
    let (html, tag) = match known {
        Some(rendered) => rendered,
        None => {
            let html = Table::new(&standings, None)?.render().map_err(Error::internal)?;
            let rendered = (html.as_str().into(), entity_tag(&html));
            standings.rendered.lock().entry(language).or_insert(rendered).clone()
        }
    };
    Ok(unless_known(&headers, &tag, || Html(Bytes::from_owner(Arc::<[u8]>::from(html)))))
}
