//! One submission, test by test.

use std::collections::BTreeMap;
use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::done::Done;
use super::fields::Fields;
use super::problems::VERDICT_WAIT;
use super::reader::{Local, Translate};
use super::widgets::{InUrl, Number, Sentence, Widget, listed, percent};
use super::{Reply, Routes, show};
use crate::app::{Error, JudgingView, ProblemContext, Standing, Status, SubmissionView, TestView};
use crate::compare::Window;
use crate::domain::{Scale, SubmissionId, Verdict};
use crate::locale::text;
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
    standing: Option<Standing>,
    /// For staff: whether accepting it would pass the limit on tries.
    is_over_the_limit: bool,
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
    fn drawn(&self) -> BTreeMap<&str, String> {
        let rows = self.window.iter().flat_map(|window| &window.rows);
        let pieces =
            rows.flat_map(|row| row.answer.iter().chain(&row.output)).flat_map(|line| &line.pieces);
        pieces
            .filter_map(|piece| Some((&*piece.text, piece.invisible.as_ref()?.local())))
            .take(5)
            .collect()
    }
}

impl SubmissionView {
    pub(super) fn problem_path(&self) -> String {
        ProblemContext::path_of(self.contest.as_deref(), &self.problem)
    }

    /// How many of its outputs for secret tests are right, and how many it has.
    fn tally(&self) -> (usize, usize) {
        let secret = || self.answered().into_iter().filter(|test| !test.sample);
        (secret().filter(|test| test.verdict == Verdict::Accepted).count(), secret().count())
    }

    fn is_relative(&self) -> bool {
        self.goal.is_some_and(|goal| goal.scale == Scale::Relative)
    }

    fn shows_marks_of(&self, test: &TestView) -> bool {
        let has_points = test.value.is_some() && self.score.is_some() && !test.sample;
        test.verdict == Verdict::Partial || self.is_relative() && has_points
    }

    /// Whether it has an output for every secret test, so that its own score means something.
    pub(super) fn is_whole(&self) -> bool {
        self.tests.iter().all(|test| test.sample || test.verdict != Verdict::Missing)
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
    let standing = match submission.verdict {
        Some(_) => app.submissions.standing(&me, id).await?,
        None => None,
    };
    let is_over_the_limit = submission.may_rule
        && submission.late
        && app.submissions.is_over_the_limit(&me, id).await?;
    let judgings = app.submissions.judgings(&me, id).await?;
    show(SubmissionPage { chrome, submission, judgings, standing, is_over_the_limit })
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
        .ok_or_else(|| Error::NotFound(text!("not-found-test")))?;
    show(DifferencePage { chrome, submission, test, window })
}

async fn rule_on_submission(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    form: Fields,
) -> Reply {
    let done = match form.get("action") {
        "void" => app.submissions.set_void(&me, id, true).await.map(|_| Done::Voided),
        "restore" => app.submissions.set_void(&me, id, false).await.map(|_| Done::Restored),
        action @ ("accept-late" | "accept-over-limit") => {
            let over_limit = action != "accept-late";
            app.submissions.accept_late(&me, id, over_limit).await.map(|_| Done::AcceptedLate)
        }
        "retry" => app.submissions.retry(&me, id, VERDICT_WAIT).await.map(|_| Done::Retried),
        _ => Err(super::unknown_action()),
    };
    done?.at(format!("/submissions/{id}"))
}
