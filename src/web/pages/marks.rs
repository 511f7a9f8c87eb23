//! A student's own marks, and a contest's marks as its staff look at them and set them.

use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};

use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::done::Done;
use super::fields::{Fields, or_blank};
use super::reader::{Local, Translate};
use super::widgets::{InUrl, Number, Widget, listed};
use super::{Reply, Routes, show};
use crate::app::{
    App, Error, HistoryQuery, Likeness, MarkSheet, Page, PageQuery, Similarity, SubmissionView,
};
use crate::domain::{Contest, ERASED, HandMark, Party, Right, User};
use crate::scoring::{Row, without_noise};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

const LISTED_SUBMISSIONS: u32 = 200;

pub fn routes() -> Routes {
    Router::new()
        .route("/marks", get(show_own_marks))
        .route("/contests/{contest}/marks", get(list_marks))
        .route("/contests/{contest}/marks/{user}", get(show_marks))
        .route("/contests/{contest}/marks/{user}/{slug}", post(set_mark))
        .route("/contests/{contest}/similarities", get(list_similarities))
}

#[derive(Template)]
#[template(path = "own_marks.html")]
struct OwnMarksPage {
    chrome: Chrome,
    sheets: Vec<MarkSheet>,
}

impl OwnMarksPage {
    /// None while any is withheld.
    fn total(&self) -> Option<f64> {
        self.sheets.iter().map(|sheet| sheet.mark).sum::<Option<f64>>().map(without_noise)
    }
}

#[derive(Template)]
#[template(path = "admin/contest_marks.html")]
struct MarksPage {
    chrome: Chrome,
    header: ContestHeader,
    rows: Vec<Row>,
}

#[derive(Template)]
#[template(path = "admin/mark_sheet.html")]
struct SheetPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    sheet: MarkSheet,
    whose: String,
    /// One for each problem.
    forms: &'a [Fields],
    /// Newest first.
    submissions: Vec<SubmissionView>,
}

impl SheetPage<'_> {
    fn sent_for(&self, problem: &str) -> Vec<&SubmissionView> {
        self.submissions.iter().filter(|it| it.problem == problem).collect()
    }
}

#[derive(Template)]
#[template(path = "admin/similarities.html")]
struct SimilaritiesPage {
    chrome: Chrome,
    header: ContestHeader,
    page: Page<Similarity>,
}

async fn show_own_marks(State(app): Shared, chrome: Chrome, me: Me) -> Reply {
    show(OwnMarksPage { chrome, sheets: app.marks.own(&me).await? })
}

async fn list_marks(State(app): Shared, chrome: Chrome, me: Me, Path(slug): Path<String>) -> Reply {
    app.catalog.contest_with(me.actor(), Right::Assist, &slug)?;
    let standings = app.scoreboards.get(me.actor(), &slug, false, Duration::ZERO).await?;
    let mut rows = Vec::from_iter(standings.board.rows());
    rows.sort_by_cached_key(|row| row.entrant.participant.display_name.to_lowercase());
    show(MarksPage { chrome, header: contest_header(&app, me.actor(), &slug).await?, rows })
}

/// Names in an address can pass to others while a page is open.
fn whose(contest: &Contest, party: &Party) -> String {
    format!("{}.{}", contest.id.0, party.participant.id.0)
}

fn fill(mark: Option<&HandMark>) -> Fields {
    Fields::from_iter([
        ("score", or_blank(mark.map(|it| it.score))),
        ("comment", or_blank(mark.map(|it| &it.comment))),
    ])
}

/// `refused` is a problem's slug, and its form.
async fn sheet_page(
    app: &App,
    chrome: Chrome,
    me: &User,
    (slug, name): (&str, &str),
    mut refused: Option<(&str, Fields)>,
) -> Reply {
    let (contest, party) = app.contests.party_in(me, slug, name).await?;
    let (sheet, catalog) =
        (app.marks.sheet(me.actor(), &contest, &party).await?, app.catalog.current());
    let mut form_of = |problem: &str| match refused.take_if(|(it, _)| *it == problem) {
        Some((_, form)) => form,
        None => {
            let problem = catalog.problem_named(problem);
            fill(problem.and_then(|it| contest.hand_marks.get(party.participant.id, it.id)))
                .for_editing()
        }
    };
    let forms = Vec::from_iter(sheet.problems.iter().map(|it| form_of(&it.problem)));
    let query = HistoryQuery {
        contest: Some(slug.into()),
        participant: Some(party.participant.id),
        ..HistoryQuery::default()
    };
    let page = PageQuery { limit: Some(LISTED_SUBMISSIONS), cursor: None };
    let submissions = app.submissions.history(me, &query, &page).await?.items;
    let header = contest_header(app, me.actor(), slug).await?;
    let whose = whose(&contest, &party);
    let page = SheetPage { chrome, header, sheet, whose, forms: &forms, submissions };
    match forms.iter().chain(refused.as_ref().map(|(_, form)| form)).find(|it| it.has_failed()) {
        Some(form) => form.show(page),
        None => show(page),
    }
}

async fn show_marks(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path((slug, name)): Path<(String, String)>,
) -> Reply {
    sheet_page(&app, chrome, &me, (&slug, &name), None).await
}

async fn set_mark(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path((slug, name, problem)): Path<(String, String, String)>,
    mut form: Fields,
) -> Reply {
    let (contest, party) = app.contests.party_in(&me, &slug, &name).await?;
    if form.is_on("whose") && form.get("whose") != whose(&contest, &party) {
        return Err(Error::Conflict(
            format!(
                "Nothing was saved, because {name} in {slug} is no longer whom the page was for."
            )
            .into(),
        ));
    }
    let revise = |present: Option<&HandMark>| {
        form.rebase(fill(present))?;
        match form.optional("score")? {
            None if present.is_none() && !form.get("comment").is_empty() => {
                Err(Error::at("score", "A comment needs a mark. Give the present one to keep it."))
            }
            score => Ok(score.map(|score| (score, form.text("comment")))),
        }
    };
    match app.contests.set_mark(&me, (&slug, &name, &problem), revise).await {
        Ok(()) => Done::saved_if(form.has_changes())
            .at(format!("/contests/{slug}/marks/{}", name.segment())),
        Err(error @ Error::NotFound(_)) => Err(error),
        Err(error) => {
            sheet_page(&app, chrome, &me, (&slug, &name), Some((&problem, form.failed(error)?)))
                .await
        }
    }
}

async fn list_similarities(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let page = page.slice(app.submissions.similarities(&me, &slug).await?)?;
    show(SimilaritiesPage { chrome, header: contest_header(&app, me.actor(), &slug).await?, page })
}
