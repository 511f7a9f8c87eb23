//! The list of problems, and a problem with its form, in practice or in a contest.

use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::fields::Fields;
use super::widgets::{Bytes, InUrl, Widget};
use super::{Reply, Routes, go_to, show};
use crate::app::{
    App, ContestView, Pairing, Phase, ProblemSummary, ProblemTest, ProblemView, Result, Statement,
    Upload, Venue,
};
use crate::domain::{Counting, SubmissionId, User};
use crate::web::Shared;
use crate::web::download::stream_content;
use crate::web::extract::{Me, Path, Viewer};
use crate::web::uploads::{PASTED, read_submission};

/// Nearly every verdict comes within this, so even without a script the next page shows it.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// A grid of more tests than this helps nobody; the zip has them all.
const SHOWN_TESTS: usize = 300;

pub fn routes() -> Routes {
    Router::new()
        .route("/", get(list_problems))
        .route("/problems", get(list_problems))
        .route("/problems/{slug}", get(show_problem).post(submit))
        .route("/problems/{slug}/check", post(check_files))
        .route("/problems/{slug}/editorial", get(show_editorial))
        .route("/problems/{slug}/files/{*name}", get(get_attachment))
        .route("/contests/{contest}/problems/{slug}", get(show_problem).post(submit))
        .route("/contests/{contest}/problems/{slug}/check", post(check_files))
}

#[derive(Template)]
#[template(path = "problems.html")]
struct ProblemsPage {
    chrome: Chrome,
    problems: Vec<ProblemSummary>,
    /// Those that are running or to come.
    contests: Vec<ContestView>,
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
    form_key: SubmissionId,
    pairing: Option<Pairing>,
}

impl ProblemPage<'_> {
    fn shown_tests(&self) -> impl Iterator<Item = &ProblemTest> {
        self.problem.tests.iter().take(SHOWN_TESTS)
    }

    /// A class, a glyph and a label.
    fn look_of(&self, test: &ProblemTest) -> (&'static str, &'static str, &'static str) {
        match test.best {
            _ if test.withheld => ("pending", "?", "Handed in, result withheld"),
            best => (best.as_str(), best.glyph(), best.label()),
        }
    }

    fn test_choices(&self) -> Vec<(&str, &str)> {
        let (samples, secret): (Vec<_>, Vec<_>) =
            self.problem.tests.iter().partition(|test| test.sample);
        secret.into_iter().chain(samples).map(|test| (&*test.name, &*test.name)).collect()
    }

    fn attempt_minutes(&self) -> Option<String> {
        self.problem.attempt_seconds.map(|seconds| match seconds % 60 {
            0 => format!("{} min", seconds / 60),
            _ => format!("{seconds} s"),
        })
    }
}

#[derive(Template)]
#[template(path = "editorial.html")]
struct EditorialPage {
    chrome: Chrome,
    venue: Venue,
    html: String,
}

async fn list_problems(State(app): Shared, chrome: Chrome, viewer: Viewer) -> Reply {
    let mut contests = app.contests(viewer.user());
    contests.retain(|contest| contest.phase != Phase::Ended);
    show(ProblemsPage { chrome, problems: app.problems(viewer.user(), None).await?, contests })
}

async fn problem_page(
    app: &App,
    chrome: Chrome,
    venue: &Venue,
    form: Fields,
    pairing: Option<Pairing>,
) -> Reply {
    let viewer = chrome.user.as_deref();
    let header = match &venue.contest {
        Some(contest) => Some(contest_header(app, viewer, &contest.slug).await?),
        None => None,
    };
    let (problem, statement) = (app.problem(venue, viewer).await?, app.statement(venue).await?);
    let (path, form_key) = (venue.path(), SubmissionId::fresh());
    form.show(ProblemPage {
        chrome,
        header,
        path,
        problem,
        statement,
        form: &form,
        form_key,
        pairing,
    })
}

async fn show_problem(State(app): Shared, chrome: Chrome, venue: Venue) -> Reply {
    problem_page(&app, chrome, &venue, Fields::default(), None).await
}

/// A browser cannot be given its files back, but pasted text is kept.
pub async fn read_form(app: &App, user: &User, request: Request) -> (Fields, Result<Upload>) {
    let upload = read_submission(app, user, request).await;
    let pasted = upload.iter().flat_map(|upload| &upload.files).find(|file| file.name == PASTED);
    let mut form = Fields::default();
    if let Some(file) = pasted.filter(|file| file.content.size <= 1 << 20) {
        form.add(
            "text",
            String::from_utf8_lossy(&file.content.head(file.content.size).unwrap_or_default()),
        );
        form.add("text_test", file.slot.clone().unwrap_or_default());
    }
    (form, upload)
}

async fn submit(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    venue: Venue,
    request: Request,
) -> Reply {
    let (form, upload) = read_form(&app, &me, request).await;
    match async { app.submit(&venue, &me, None, upload?, PATIENCE).await }.await {
        Ok(submission) => go_to(format!("/submissions/{}", submission.id)),
        Err(error) => problem_page(&app, chrome, &venue, form.failed(error)?, None).await,
    }
}

async fn check_files(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    venue: Venue,
    request: Request,
) -> Reply {
    let (form, upload) = read_form(&app, &me, request).await;
    match async { app.pair(&venue, &me, &upload?).await }.await {
        Ok(pairing) => problem_page(&app, chrome, &venue, form, Some(pairing)).await,
        Err(error) => problem_page(&app, chrome, &venue, form.failed(error)?, None).await,
    }
}

async fn show_editorial(State(app): Shared, chrome: Chrome, me: Me, venue: Venue) -> Reply {
    show(EditorialPage { chrome, html: app.editorial(&me, &venue.problem.slug).await?, venue })
}

/// Images and PDFs open in the browser. Anything else is a download, so that it cannot run here.
async fn get_attachment(
    State(app): Shared,
    viewer: Viewer,
    Path((slug, name)): Path<(String, String)>,
) -> Reply {
    let file = app.attachment(viewer.user(), &slug, &name).await?;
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
            _ => return Ok(file.into_response()),
        };
    let headers = [(header::CONTENT_TYPE, content_type), (header::CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, stream_content(&file.content)?).into_response())
}
