use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::routing::{get, post};

use super::chrome::Chrome;
use super::done::Done;
use super::fields::Fields;
use super::problems::{VERDICT_WAIT, read_form};
use super::reader::{Local, Translate};
use super::{Reply, Routes, go_to};
use crate::app::{App, AttemptView, OutputPreview, ProblemContext, UploadKind};
use crate::domain::{AttemptId, Time, User};
use crate::locale::Text;
use crate::web::Shared;
use crate::web::extract::{Me, Path};

pub fn routes() -> Routes {
    Router::new()
        .route("/problems/{slug}/attempts", post(start_attempt))
        .route("/contests/{contest}/problems/{slug}/attempts", post(start_attempt))
        .route("/attempts/{id}", get(show_attempt).post(answer_attempt))
        .route("/attempts/{id}/check", post(check_output))
        .route("/attempts/{id}/give-up", post(give_up))
}

#[derive(Template)]
#[template(path = "attempt.html")]
struct AttemptPage<'a> {
    chrome: Chrome,
    attempt: AttemptView,
    context: ProblemContext,
    now: Time,
    form: &'a Fields,
    preview: Option<OutputPreview>,
}

impl AttemptPage<'_> {
    fn requires_source(&self) -> bool {
        self.context.contest.as_ref().is_some_and(|contest| contest.rules.require_source)
    }
}

async fn attempt_page(
    app: &App,
    chrome: Chrome,
    (me, id): (&User, AttemptId),
    form: Fields,
    preview: Option<OutputPreview>,
) -> Reply {
    let (attempt, context) = app.submissions.attempt(me, id).await?;
    let now = app.clock.now();
    form.show(AttemptPage { chrome, attempt, context, now, form: &form, preview })
}

async fn start_attempt(State(app): Shared, me: Me, context: ProblemContext) -> Reply {
    go_to(format!("/attempts/{}", app.submissions.start_attempt(&context, &me).await?.id))
}

async fn give_up(State(app): Shared, me: Me, Path(id): Path<AttemptId>) -> Reply {
    let (_, context) = app.submissions.give_up(&me, id).await?;
    Done::GivenUp.at(context.path())
}

async fn show_attempt(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(id): Path<AttemptId>,
) -> Reply {
    attempt_page(&app, chrome, (&me, id), Fields::default(), None).await
}

async fn answer_attempt(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(id): Path<AttemptId>,
    request: Request,
) -> Reply {
    let (_, context) = app.submissions.attempt(&me, id).await?;
    let (form, upload) = read_form(&app, &me, UploadKind::Submission, request).await;
    match async { app.submissions.submit(&context, &me, Some(id), upload?, VERDICT_WAIT).await }
        .await
    {
        Ok(submission) => go_to(format!("/submissions/{}", submission.id)),
        Err(error) => attempt_page(&app, chrome, (&me, id), form.failed(error)?, None).await,
    }
}

async fn check_output(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(id): Path<AttemptId>,
    request: Request,
) -> Reply {
    let (_, context) = app.submissions.attempt(&me, id).await?;
    let (form, upload) = read_form(&app, &me, UploadKind::Preview, request).await;
    match async { app.submissions.preview_output(&context, &me, id, &upload?).await }.await {
        Ok(preview) => attempt_page(&app, chrome, (&me, id), form, Some(preview)).await,
        Err(error) => attempt_page(&app, chrome, (&me, id), form.failed(error)?, None).await,
    }
}
