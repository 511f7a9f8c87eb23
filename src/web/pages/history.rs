use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::{Fields, or_blank};
use super::reader::{Local, Translate};
use super::widgets::{InUrl, Number, Widget, listed};
use super::{Reply, Routes, show};
use crate::app::{AttemptRecord, HistoryQuery, Page, PageQuery, SubmissionView};
use crate::domain::Verdict;
use crate::locale::text;
use crate::web::Shared;
use crate::web::extract::{Me, Query};

pub fn routes() -> Routes {
    Router::new().route("/submissions", get(list_submissions))
}

type Choices = Vec<(String, String)>;

/// With more problems than a menu can usefully hold, the slug is typed.
const MOST_CHOICES: usize = 300;

enum Row {
    Sent(Box<SubmissionView>),
    /// An attempt that was never answered.
    RanOut(Box<AttemptRecord>),
}

/// Both are newest first. The submissions keep their order, which is that of storing.
fn interleave(submissions: Vec<SubmissionView>, attempts: Vec<AttemptRecord>) -> Vec<Row> {
    let (mut rows, mut attempts) = (Vec::new(), attempts.into_iter().map(Box::new).peekable());
    for submission in submissions {
        while let Some(attempt) = attempts.next_if(|it| it.expires_at > submission.submitted_at) {
            rows.push(Row::RanOut(attempt));
        }
        rows.push(Row::Sent(Box::new(submission)));
    }
    rows.extend(attempts.map(Row::RanOut));
    rows
}

#[derive(Template)]
#[template(path = "history.html")]
struct HistoryPage {
    chrome: Chrome,
    page: Page<Row>,
    form: Fields,
    filtered: bool,
    sees_others: bool,
    problems: Choices,
    contests: Choices,
    verdicts: Choices,
}

impl HistoryPage {
    fn lateness() -> Choices {
        let choices = [("true", text!("filter-late")), ("false", text!("filter-on-time"))];
        any_or(choices.into_iter().map(|(value, label)| (value.into(), label.local())))
    }

    fn has_teams(&self) -> bool {
        self.chrome.user.as_ref().is_some_and(|user| user.own_teams().next().is_some())
    }
}

fn any_or(choices: impl Iterator<Item = (String, String)>) -> Choices {
    [(String::new(), text!("filter-any").local())].into_iter().chain(choices).collect()
}

async fn list_submissions(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Query(filter): Query<HistoryQuery>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let Page { items, next } = app.submissions.history(&me, &filter, &page).await?;
    let oldest = next.as_ref().and(items.last()).map(|last| last.submitted_at);
    let attempts = app.submissions.unanswered_attempts(&me, (&filter, &page), oldest).await?;
    let page = Page { items: interleave(items, attempts), next };
    let HistoryQuery { problem, verdict, user, contest, late, .. } = filter;
    let chosen = contest.clone();
    let late = late.map(|late| late.to_string());
    let filters = [
        ("problem", problem),
        ("verdict", verdict),
        ("user", user),
        ("contest", contest),
        ("late", late),
    ];
    let verdicts = Verdict::ALL.iter().filter(|verdict| **verdict != Verdict::Missing);
    show(HistoryPage {
        chrome,
        page,
        sees_others: app.submissions.sees_others(&me),
        filtered: filters.iter().any(|(_, value)| value.is_some()),
        form: filters.into_iter().map(|(name, value)| (name, or_blank(value))).collect(),
        problems: any_or(
            app.problems
                .titles(&me, MOST_CHOICES)
                .into_iter()
                .map(|(slug, title)| (slug, title.local())),
        ),
        contests: any_or(
            app.contests
                .list(me.actor(), false)
                .into_iter()
                .chain(
                    app.contests
                        .list(me.actor(), true)
                        .into_iter()
                        .filter(|it| Some(&it.slug) == chosen.as_ref()),
                )
                .map(|contest| (contest.slug, contest.rules.title)),
        ),
        verdicts: any_or(verdicts.map(|verdict| (verdict.to_string(), verdict.label().local()))),
    })
}
