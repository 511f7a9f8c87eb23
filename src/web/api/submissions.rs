use axum::extract::{Request, State};
use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Created, Json, Reply, Routes, created};
use crate::app::{
    HistoryQuery, JudgingView, Page, PageQuery, Pairing, ProblemContext, Result, SubmissionView,
    UploadKind,
};
use crate::domain::SubmissionId;
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Query, Wait, WaitQuery};
use crate::web::uploads::read_submission;

pub fn context_routes() -> Routes {
    Routes::new().routes(routes!(create_submission)).routes(routes!(preview_submission))
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_submissions))
        .routes(routes!(get_submission))
        .routes(routes!(list_judgings))
        .routes(routes!(download_outputs))
        .routes(routes!(download_output))
        .routes(routes!(download_source))
        .routes(routes!(download_named_source))
        .routes(routes!(void_submission))
        .routes(routes!(accept_late_submission))
        .routes(routes!(retry_submission))
}

/// A part named `test:NAME` is the output for that test, whatever its file is called.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
pub struct Outputs {
    /// Each an output, or an archive of outputs.
    #[schema(required = false)]
    file: Vec<File>,
    /// The version whose inputs were solved. It defaults to the live one.
    test_set: Option<u32>,
    /// An output as text.
    text: Option<String>,
    /// The test that `text` is for.
    text_test: Option<String>,
    /// The program that made the outputs. It can be given several times, for several files. They are
    /// stored and never run.
    source: Option<File>,
}

#[derive(Deserialize, ToSchema)]
struct Void {
    void: bool,
}

/// Submit outputs
#[utoipa::path(post, path = "/problems/{slug}/submissions", tag = "submissions",
    params(WaitQuery, ("Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255, description = "Repeating it with the same content returns the first submission.")),
    request_body(content = Outputs, content_type = "multipart/form-data"),
    responses((status = 201, description = "It is stored durably", body = SubmissionView)))]
async fn create_submission(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
    Wait(timeout): Wait,
    request: Request,
) -> Created<SubmissionView> {
    let upload = read_submission(&app, &me, UploadKind::Submission, request).await?;
    created(app.submissions.submit(&context, &me, None, upload, timeout).await?)
}

/// See which file would go to which test, and store nothing
#[utoipa::path(post, path = "/problems/{slug}/submissions/preview", tag = "submissions", request_body(content = Outputs, content_type = "multipart/form-data"), responses((status = 200, description = "The pairing", body = Pairing)))]
async fn preview_submission(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
    request: Request,
) -> Reply<Pairing> {
    let upload = read_submission(&app, &me, UploadKind::Preview, request).await?;
    app.submissions.pair(&context, &me, &upload).await.map(Json)
}

/// List one's submissions, or everyone's as an admin
#[utoipa::path(get, path = "/submissions", tag = "submissions", params(HistoryQuery, PageQuery), responses((status = 200, description = "Newest first", body = Page<SubmissionView>)))]
async fn list_submissions(
    State(app): Shared,
    me: Me,
    Query(filter): Query<HistoryQuery>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<SubmissionView>> {
    app.submissions.history(&me, &filter, &page).await.map(Json)
}

/// Get a submission
#[utoipa::path(get, path = "/submissions/{id}", tag = "submissions", params(WaitQuery), responses((status = 200, description = "The submission", body = SubmissionView)))]
async fn get_submission(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    Wait(timeout): Wait,
) -> Reply<SubmissionView> {
    app.submissions.get(&me, id, timeout).await.map(Json)
}

/// List a submission's judgings
#[utoipa::path(get, path = "/submissions/{id}/judgings", tag = "submissions", params(PageQuery), responses((status = 200, description = "Oldest first", body = Page<JudgingView>)))]
async fn list_judgings(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<JudgingView>> {
    page.slice(app.submissions.judgings(&me, id).await?).map(Json)
}

/// Download a submission's outputs
#[utoipa::path(get, path = "/submissions/{id}/outputs.zip", tag = "submissions", responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn download_outputs(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    delivery: Delivery,
) -> Result<Response> {
    let bundle = app.submissions.outputs(&me, id).await?;
    delivery.zip(bundle).await
}

/// Download one output, as it was sent
#[utoipa::path(get, path = "/submissions/{id}/outputs/{test}", tag = "submissions", responses((status = 200, description = "The output", body = File, content_type = "application/octet-stream")))]
async fn download_output(
    State(app): Shared,
    me: Me,
    Path((id, test)): Path<(SubmissionId, String)>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.submissions.output(&me, id, &test).await?).await
}

/// Download a submission's last source file
#[utoipa::path(get, path = "/submissions/{id}/source", tag = "submissions", responses((status = 200, description = "The file", body = File, content_type = "application/octet-stream")))]
async fn download_source(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.submissions.source(&me, id, None).await?).await
}

/// Download one of a submission's source files, by its name in `sources`
#[utoipa::path(get, path = "/submissions/{id}/sources/{file}", tag = "submissions", responses((status = 200, description = "The file", body = File, content_type = "application/octet-stream")))]
async fn download_named_source(
    State(app): Shared,
    me: Me,
    Path((id, name)): Path<(SubmissionId, String)>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.submissions.source(&me, id, Some(&name)).await?).await
}

/// Void a submission, or restore it (staff)
#[utoipa::path(post, path = "/submissions/{id}/void", tag = "submissions", request_body = Void, responses((status = 200, description = "The submission", body = SubmissionView)))]
async fn void_submission(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    Json(given): Json<Void>,
) -> Reply<SubmissionView> {
    app.submissions.set_void(&me, id, given.void).await.map(Json)
}

/// Let a late submission score (staff)
#[utoipa::path(post, path = "/submissions/{id}/accept-late", tag = "submissions", responses((status = 200, description = "The submission", body = SubmissionView)))]
async fn accept_late_submission(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
) -> Reply<SubmissionView> {
    app.submissions.accept_late(&me, id, true).await.map(Json)
}

/// Judge a submission again after a judge error (staff)
#[utoipa::path(post, path = "/submissions/{id}/retry", tag = "submissions", params(WaitQuery), responses((status = 200, description = "The submission", body = SubmissionView)))]
async fn retry_submission(
    State(app): Shared,
    me: Me,
    Path(id): Path<SubmissionId>,
    Wait(timeout): Wait,
) -> Reply<SubmissionView> {
    app.submissions.retry(&me, id, timeout).await.map(Json)
}
