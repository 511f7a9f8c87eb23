//! One submission, test by test.

use std::collections::BTreeMap;
use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::fields::Fields;
use super::problems::VERDICT_WAIT;
use super::widgets::{InUrl, Widget};
use super::{Reply, Routes, go_to, show};
use crate::app::{Admin, Error, JudgingView, ProblemContext, Status, SubmissionView, TestView};
use crate::compare::Window;
use crate::domain::{SubmissionId, Verdict};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Wait};

pub fn routes() -> Routes {
    Router::new()
        .route("/submissions/{id}", get(show_submission).post(rule_on_submission))
        .route("/submissions/{id}/tests/{test}", get(show_difference))
}

#[derive(Template)]
#[template(path = "submission.html")]
struct SubmissionPage {
    chrome: Chrome,
    submission: SubmissionView,
    judgings: Vec<JudgingView>,
}

#[derive(Template)]
#[template(path = "difference.html")]
struct DifferencePage<'a> {
    chrome: Chrome,
    submission: &'a SubmissionView,
    test: &'a TestView,
    window: Option<Window>,
}

impl DifferencePage<'_> {
    /// The symbols that stand for invisible characters, with their names.
    fn drawn(&self) -> BTreeMap<&str, &str> {
        let rows = self.window.iter().flat_map(|window| &window.rows);
        let pieces =
            rows.flat_map(|row| row.answer.iter().chain(&row.output)).flat_map(|line| &line.pieces);
        pieces
            .filter_map(|piece| Some((&*piece.text, piece.invisible.as_deref()?)))
            .take(5)
            .collect()
    }
}

impl SubmissionView {
    pub(super) fn problem_path(&self) -> String {
        ProblemContext::path_of(self.contest.as_deref(), &self.problem)
    }

    /// Samples alone have no score to speak of.
    fn try_score(&self) -> Option<f64> {
        self.score.filter(|_| !self.samples_only)
    }

    fn answered(&self) -> Vec<&TestView> {
        self.tests.iter().filter(|test| test.verdict != Verdict::Missing).collect()
    }

    fn missing(&self) -> Vec<&str> {
        let missing =
            self.tests.iter().filter(|test| test.verdict == Verdict::Missing && !test.sample);
        missing.map(|test| &*test.name).collect()
    }

    /// How many secret tests are right, and how many there are.
    fn tally(&self) -> (usize, usize) {
        let secret = || self.tests.iter().filter(|test| !test.sample);
        (secret().filter(|test| test.verdict == Verdict::Accepted).count(), secret().count())
    }
}

async fn show_submission(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(id): Path<SubmissionId>,
    Wait(timeout): Wait,
) -> Reply {
    let submission = app.submissions.get(&me, id, timeout).await?;
    show(SubmissionPage { chrome, submission, judgings: app.submissions.judgings(&me, id).await? })
}

async fn show_difference(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path((id, name)): Path<(SubmissionId, String)>,
) -> Reply {
    let window = app.submissions.side_by_side(&me, id, &name).await?;
    let submission = &app.submissions.get(&me, id, Duration::ZERO).await?;
    let test = submission
        .tests
        .iter()
        .find(|test| test.name == name)
        .ok_or_else(|| Error::not_found("such test"))?;
    show(DifferencePage { chrome, submission, test, window })
}

async fn rule_on_submission(
    State(app): Shared,
    admin: Admin,
    Path(id): Path<SubmissionId>,
    form: Fields,
) -> Reply {
    match form.get("action") {
        "void" => app.submissions.set_void(&admin, id, true).await?,
        "restore" => app.submissions.set_void(&admin, id, false).await?,
        "accept-late" => app.submissions.accept_late(&admin, id).await?,
        "retry" => app.submissions.retry(&admin, id, VERDICT_WAIT).await?,
        _ => return Err(super::unknown_action()),
    };
    go_to(format!("/submissions/{id}?saved"))
}
