use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::{Fields, or_blank};
use super::widgets::{InUrl, Widget};
use super::{Reply, Routes, show};
use crate::app::{HistoryQuery, Page, PageQuery, SubmissionView};
use crate::domain::Verdict;
use crate::web::Shared;
use crate::web::extract::{Me, Query};

pub fn routes() -> Routes {
    Router::new().route("/submissions", get(list_submissions))
}

type Choices = Vec<(String, String)>;

#[derive(Template)]
#[template(path = "history.html")]
struct HistoryPage {
    chrome: Chrome,
    page: Page<SubmissionView>,
    form: Fields,
    filtered: bool,
    problems: Choices,
    contests: Choices,
    verdicts: Choices,
}

fn any_or(choices: impl Iterator<Item = (String, String)>) -> Choices {
    [(String::new(), "Any".into())].into_iter().chain(choices).collect()
}

async fn list_submissions(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Query(filter): Query<HistoryQuery>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let page = app.submissions.history(&me, &filter, &page).await?;
    let HistoryQuery { problem, verdict, user, contest } = filter;
    let filters =
        [("problem", problem), ("verdict", verdict), ("user", user), ("contest", contest)];
    let verdicts = Verdict::ALL.iter().filter(|verdict| **verdict != Verdict::Missing);
    show(HistoryPage {
        chrome,
        page,
        filtered: filters.iter().any(|(_, value)| value.is_some()),
        form: filters.into_iter().map(|(name, value)| (name, or_blank(value))).collect(),
        problems: any_or(app.problems.titles(&me).into_iter()),
        contests: any_or(
            app.contests
                .list(me.actor())
                .into_iter()
                .map(|contest| (contest.slug, contest.rules.title)),
        ),
        verdicts: any_or(verdicts.map(|verdict| (verdict.to_string(), verdict.label().into()))),
    })
}
