use axum::extract::{Request, State};
use axum::response::Response;
use utoipa_axum::routes;

use super::openapi::File;
use super::submissions::Outputs;
use super::{Created, Json, Reply, Routes, created};
use crate::app::{AttemptView, OutputPreview, ProblemContext, Result, SubmissionView, UploadKind};
use crate::domain::AttemptId;
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Wait, WaitQuery};
use crate::web::uploads::read_submission;

pub fn context_routes() -> Routes {
    Routes::new().routes(routes!(start_attempt))
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_attempt))
        .routes(routes!(download_attempt_input))
        .routes(routes!(preview_attempt_output))
        .routes(routes!(answer_attempt))
        .routes(routes!(give_up_attempt))
}

/// Start a personal, timed attempt, or get the live one
#[utoipa::path(post, path = "/problems/{slug}/attempts", tag = "attempts", responses((status = 201, description = "Its timer is running", body = AttemptView)))]
async fn start_attempt(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
) -> Created<AttemptView> {
    created(app.submissions.start_attempt(&context, &me).await?)
}

/// Get an attempt
#[utoipa::path(get, path = "/attempts/{id}", tag = "attempts", responses((status = 200, description = "The attempt", body = AttemptView)))]
async fn get_attempt(State(app): Shared, me: Me, Path(id): Path<AttemptId>) -> Reply<AttemptView> {
    Ok(Json(app.submissions.attempt(&me, id).await?.0))
}

/// Download an attempt's input
#[utoipa::path(get, path = "/attempts/{id}/input", tag = "attempts", responses((status = 200, description = "The input", body = File, content_type = "application/octet-stream")))]
async fn download_attempt_input(
    State(app): Shared,
    me: Me,
    Path(id): Path<AttemptId>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.submissions.attempt_input(&me, id).await?).await
}

/// See how an output would be read, without using the attempt up
#[utoipa::path(post, path = "/attempts/{id}/preview", tag = "attempts", request_body(content = Outputs, content_type = "multipart/form-data"), responses((status = 200, description = "How it was read", body = OutputPreview)))]
async fn preview_attempt_output(
    State(app): Shared,
    me: Me,
    Path(id): Path<AttemptId>,
    request: Request,
) -> Reply<OutputPreview> {
    let (_, context) = app.submissions.attempt(&me, id).await?;
    let upload = read_submission(&app, &me, UploadKind::Preview, request).await?;
    app.submissions.preview_output(&context, &me, id, &upload).await.map(Json)
}

/// Submit an attempt's one output
#[utoipa::path(post, path = "/attempts/{id}/submissions", tag = "attempts",
    params(WaitQuery, ("Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255, description = "Repeating it with the same content returns the first submission.")),
    request_body(content = Outputs, content_type = "multipart/form-data"),
    responses((status = 201, description = "It is stored durably", body = SubmissionView)))]
async fn answer_attempt(
    State(app): Shared,
    me: Me,
    Path(id): Path<AttemptId>,
    Wait(timeout): Wait,
    request: Request,
) -> Created<SubmissionView> {
    let (_, context) = app.submissions.attempt(&me, id).await?;
    let upload = read_submission(&app, &me, UploadKind::Submission, request).await?;
    created(app.submissions.submit(&context, &me, Some(id), upload, timeout).await?)
}

/// End an attempt without an output, which counts as a wrong one
#[utoipa::path(post, path = "/attempts/{id}/give-up", tag = "attempts", responses((status = 200, description = "The attempt", body = AttemptView)))]
async fn give_up_attempt(
    State(app): Shared,
    me: Me,
    Path(id): Path<AttemptId>,
) -> Reply<AttemptView> {
    Ok(Json(app.submissions.give_up(&me, id).await?.0))
}
