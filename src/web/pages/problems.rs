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
    App, ContestView, Pairing, Phase, ProblemContext, ProblemSummary, ProblemTest, ProblemView,
    Result, Statement, Upload,
};
use crate::domain::{Counting, SubmissionId, User};
use crate::web::Shared;
use crate::web::download::stream_content;
use crate::web::extract::{Me, Path, Viewer};
use crate::web::uploads::{PASTED, read_submission};

/// Nearly every verdict comes within this, so even without a script the next page shows it.
pub const VERDICT_WAIT: Duration = Duration::from_secs(1);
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
        .route("/contests/{contest}/problems/{slug}/files/{*name}", get(get_attachment))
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
    context: ProblemContext,
    html: String,
}

async fn list_problems(State(app): Shared, chrome: Chrome, viewer: Viewer) -> Reply {
    let mut contests = app.contests.list(viewer.actor());
    contests.retain(|contest| contest.phase != Phase::Ended);
    show(ProblemsPage {
        chrome,
        problems: app.problems.list(viewer.actor(), None).await?,
        contests,
    })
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
    let (problem, statement) =
        (app.problems.get(context, viewer).await?, app.problems.statement(context).await?);
    let (path, form_key) = (context.path(), SubmissionId::fresh());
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

async fn show_problem(State(app): Shared, chrome: Chrome, context: ProblemContext) -> Reply {
    problem_page(&app, chrome, &context, Fields::default(), None).await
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
    context: ProblemContext,
    request: Request,
) -> Reply {
    let (form, upload) = read_form(&app, &me, request).await;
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
    let (form, upload) = read_form(&app, &me, request).await;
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
        chrome,
        html: app.problems.editorial(&me, &context.problem.slug).await?,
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
            _ => return Ok(file.into_response()),
        };
    let headers = [(header::CONTENT_TYPE, content_type), (header::CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, stream_content(&file.content)?).into_response())
}
