//! A problem with its form, in practice or in a contest.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::done::Done;
use super::fields::Fields;
use super::reader::{Local, Translate};
use super::widgets::{Bytes, InUrl, Number, Widget, listed};
use super::{Reply, Routes, go_to, show};
use crate::app::{
    Allowance, App, AttemptRecord, Error, Pairing, Phase, ProblemContext, ProblemTest, ProblemView,
    Prose, Result, Statement, Teacher, Upload, UploadKind,
};
use crate::domain::{Counting, Size, UNTIMED, User, Verdict};
use crate::locale::{Text, text};
use crate::web::Shared;
use crate::web::body::read_parts;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Viewer};
use crate::web::once::Sending;
use crate::web::uploads::submission_from;

/// Nearly every verdict comes within this, so even without a script the next page shows it.
pub const VERDICT_WAIT: Duration = Duration::from_secs(1);
/// A grid of more tests than this helps nobody; the zip has them all.
const SHOWN_TESTS: usize = 300;
/// The pairs beyond these are folded away.
const SHOWN_PAIRS: usize = 15;

pub fn routes() -> Routes {
    Router::new()
        .route("/problems/{slug}", get(show_problem).post(submit))
        .route("/problems/{slug}/check", post(check_files))
        .route("/problems/{slug}/editorial", get(show_editorial))
        .route("/problems/{slug}/files/{*name}", get(get_attachment))
        .route("/contests/{contest}/problems/{slug}", get(show_problem).post(submit))
        .route("/contests/{contest}/problems/{slug}/files/{*name}", get(get_attachment))
        .route("/contests/{contest}/problems/{slug}/check", post(check_files))
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    chrome: Chrome,
    header: Option<ContestHeader>,
    path: String,
    problem: ProblemView,
    statement: Statement,
    form: &'a Fields,
    pairing: Option<Pairing>,
    attempts: Vec<AttemptRecord>,
    /// False for an owner's look at a problem that has no live tests.
    is_published: bool,
}

impl ProblemPage<'_> {
    fn shown_tests(&self) -> impl Iterator<Item = &ProblemTest> {
        self.problem.tests.iter().take(SHOWN_TESTS)
    }

    /// A class, a glyph and a label.
    fn look_of(&self, test: &ProblemTest) -> (&'static str, &'static str, Text) {
        match test.counted {
            _ if test.withheld => ("pending", "?", text!("test-withheld")),
            Verdict::Missing if self.problem.progress.counted().solved => {
                ("missing", "–", text!("test-not-needed"))
            }
            best => (best.as_str(), best.glyph(), best.label()),
        }
    }

    fn counts_last(&self) -> bool {
        self.header
            .as_ref()
            .is_some_and(|it| it.contest.rules.counting_in_force() == Counting::Last)
    }

    /// What the value is called that each test's are shown beside, if there is one.
    fn standard(&self) -> Option<Text> {
        let has =
            |value: fn(&ProblemTest) -> Option<f64>| self.problem.tests.iter().find_map(value);
        has(|test| test.target)
            .map(|_| text!("target"))
            .or(has(|test| test.baseline).map(|_| text!("baseline")))
    }

    fn is_solved_by_attempt(&self) -> bool {
        let is_unsolved = |test: &ProblemTest| !test.sample && test.counted != Verdict::Accepted;
        self.problem.progress.counted().solved && self.problem.tests.iter().any(is_unsolved)
    }

    /// Those that still need an output come first.
    fn test_choices(&self) -> Vec<(&str, String)> {
        let is_done = |test: &ProblemTest| test.counted == Verdict::Accepted || test.withheld;
        let mut tests: Vec<&ProblemTest> = self.problem.tests.iter().collect();
        tests.sort_by_key(|test| (test.sample, is_done(test)));
        let label = |test: &ProblemTest| match (test.withheld, test.counted) {
            (true, _) => text!("choice-handed-in", test = test.name).local(),
            (_, Verdict::Accepted) if test.best_value.is_none() => {
                text!("choice-right", test = test.name).local()
            }
            _ => test.name.clone(),
        };
        tests.into_iter().map(|test| (&*test.name, label(test))).collect()
    }

    fn replaced_tests(&self) -> Vec<&str> {
        self.problem.tests.iter().filter(|test| test.replaced).map(|test| &*test.name).collect()
    }

    fn why_no_attempt(&self) -> Option<Text> {
        let is_up = self.header.as_ref().is_some_and(|header| header.contest.phase == Phase::Ended);
        match self
            .problem
            .tries
            .as_ref()
            .filter(|_| self.header.as_ref().is_some_and(|it| !it.contest.is_staff))
        {
            _ if is_up => Some(text!("attempt-time-is-up")),
            Some(Allowance { left: Some(0), .. }) => Some(text!("attempt-no-try")),
            Some(Allowance { next_at: Some(_), .. }) => Some(text!("attempt-after-wait")),
            _ => None,
        }
    }

    fn attempt_minutes(&self) -> Option<Text> {
        self.problem.attempt_seconds.map(|seconds| match seconds % 60 {
            _ if seconds == UNTIMED => text!("duration-unlimited"),
            0 => text!("duration-minutes", minutes = seconds / 60),
            _ => text!("duration-seconds", seconds),
        })
    }
}

#[derive(Template)]
#[template(path = "editorial.html")]
struct EditorialPage {
    chrome: Chrome,
    context: ProblemContext,
    prose: Prose,
}

async fn problem_page(
    app: &App,
    chrome: Chrome,
    context: &ProblemContext,
    form: Fields,
    pairing: Option<Pairing>,
) -> Reply {
    let viewer = chrome.actor();
    let header = match &context.contest {
        Some(contest) => Some(contest_header(app, viewer, &contest.slug).await?),
        None => None,
    };
    let (problem, statement) = (
        app.problems.get(context, viewer).await?,
        app.problems.statement(context, &chrome.wishes()).await?,
    );
    let attempts = match viewer
        .user()
        .filter(|_| problem.attempt_seconds.is_some() || problem.progress.solved)
    {
        Some(user) => app.submissions.past_attempts(context, user).await?,
        None => Vec::new(),
    };
    let (path, is_published) = (context.path(), context.problem.live_set_id.is_some());
    form.show(ProblemPage {
        chrome,
        header,
        path,
        problem,
        statement,
        form: &form,
        pairing,
        attempts,
        is_published,
    })
}

async fn show_problem(
    State(app): Shared,
    chrome: Chrome,
    Path(names): Path<HashMap<String, String>>,
    context: Result<ProblemContext>,
) -> Reply {
    let teacher = chrome.user.clone().and_then(|user| Teacher::try_from(user).ok());
    let context = match (context, teacher, names.get("slug")) {
        (Err(Error::NotFound(_)), Some(teacher), Some(slug))
            if !names.contains_key("contest")
                && app.catalog.own_problem(teacher.actor(), slug).is_ok() =>
        {
            match app.problems.unpublished(&teacher, slug).await? {
                Some(context) => context,
                None => return Done::NothingToView.at(format!("/admin/problems/{slug}")),
            }
        }
        (context, ..) => context?,
    };
    problem_page(&app, chrome, &context, Fields::default(), None).await
}

pub async fn read_form(
    app: &App,
    user: &User,
    kind: UploadKind,
    mut request: Request,
) -> (Fields, Result<Upload>) {
    // A submission stores its form's key itself, in its own transaction.
    request.extensions_mut().remove::<Arc<Sending>>();
    let mut form = Fields::default();
    let upload = async {
        let (intake, parts) = read_parts(app, user, kind, request).await?;
        form = Fields::from_parts(&parts, Size(1 << 20))?;
        submission_from(app, (intake, parts), None)
    };
    let upload = upload.await;
    (form, upload)
}

async fn submit(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    context: ProblemContext,
    request: Request,
) -> Reply {
    let (form, upload) = read_form(&app, &me, UploadKind::Submission, request).await;
    match async { app.submissions.submit(&context, &me, None, upload?, VERDICT_WAIT).await }.await {
        Ok(submission) => go_to(format!("/submissions/{}", submission.id)),
        Err(error) => problem_page(&app, chrome, &context, form.failed(error)?, None).await,
    }
}

async fn check_files(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    context: ProblemContext,
    request: Request,
) -> Reply {
    let (form, upload) = read_form(&app, &me, UploadKind::Preview, request).await;
    match async { app.submissions.pair(&context, &me, &upload?).await }.await {
        Ok(pairing) => problem_page(&app, chrome, &context, form, Some(pairing)).await,
        Err(error) => problem_page(&app, chrome, &context, form.failed(error)?, None).await,
    }
}

async fn show_editorial(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    context: ProblemContext,
) -> Reply {
    show(EditorialPage {
        prose: app.problems.editorial(&me, &context.problem.slug, &chrome.wishes()).await?,
        chrome,
        context,
    })
}

#[derive(serde::Deserialize)]
struct FilePath {
    contest: Option<String>,
    slug: String,
    name: String,
}

/// Images and PDFs open in the browser. Anything else is a download, so that it cannot run here.
async fn get_attachment(
    State(app): Shared,
    viewer: Viewer,
    Path(FilePath { contest, slug, name }): Path<FilePath>,
    delivery: Delivery,
) -> Reply {
    let file = app.problems.attachment(viewer.actor(), (contest.as_deref(), &slug), &name).await?;
    let (content_type, policy) =
        match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "png" => ("image/png", "sandbox"),
            "jpg" | "jpeg" => ("image/jpeg", "sandbox"),
            "gif" => ("image/gif", "sandbox"),
            "webp" => ("image/webp", "sandbox"),
            "svg" => (
                "image/svg+xml",
                "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
            ),
            // A browser's own viewer does not start in a sandbox.
            "pdf" => ("application/pdf", "frame-ancestors 'none'"),
            _ => return delivery.file(file).await,
        };
    let headers = [(header::CONTENT_TYPE, content_type), (header::CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, delivery.body(file).await?).into_response())
}
