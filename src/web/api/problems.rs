//! Reading problems, in practice and in contests.

use axum::extract::State;
use axum::http::Method;
use axum::response::Response;
use serde::Deserialize;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Json, Reply, Routes};
use crate::app::{
    Page, PageQuery, ProblemContext, ProblemQuery, ProblemSummary, ProblemView, Result,
};
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_problems))
        .routes(routes!(get_problem))
        .routes(routes!(download_inputs))
        .routes(routes!(download_input))
        .routes(routes!(download_sample_answer))
        .routes(routes!(download_best_outputs))
}

#[derive(Deserialize)]
struct MaybeContest {
    contest: Option<String>,
}

#[derive(Deserialize)]
struct TestName {
    test: String,
}

/// List problems, with one's progress
#[utoipa::path(get, path = "/problems", tag = "problems", params(ProblemQuery, PageQuery), responses((status = 200, description = "The problems", body = Page<ProblemSummary>)))]
async fn list_problems(
    State(app): Shared,
    me: Me,
    Path(path): Path<MaybeContest>,
    Query(query): Query<ProblemQuery>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ProblemSummary>> {
    app.problems.list(me.actor(), path.contest.as_deref(), &query, &page).await.map(Json)
}

/// Get a problem's tests, with one's progress
#[utoipa::path(get, path = "/problems/{slug}", tag = "problems", responses((status = 200, description = "The problem", body = ProblemView)))]
async fn get_problem(State(app): Shared, me: Me, context: ProblemContext) -> Reply<ProblemView> {
    app.problems.get(&context, me.actor()).await.map(Json)
}

/// Download every input as `NAME.in`, with the samples' answers
#[utoipa::path(get, path = "/problems/{slug}/inputs.zip", tag = "problems", responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn download_inputs(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
    method: Method,
    delivery: Delivery,
) -> Result<Response> {
    let response = delivery.zip(app.problems.inputs(&context)).await?;
    if hands_over(&method, &response) {
        app.downloads.note(&context, &me, None).await;
    }
    Ok(response)
}

/// Whether the client has the file once it has read this reply.
fn hands_over(method: &Method, response: &Response) -> bool {
    method == Method::GET && !response.status().is_client_error()
}

/// Download one input
#[utoipa::path(get, path = "/problems/{slug}/inputs/{test}", tag = "problems", responses((status = 200, description = "The input", body = File, content_type = "application/octet-stream")))]
async fn download_input(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
    Path(path): Path<TestName>,
    method: Method,
    delivery: Delivery,
) -> Result<Response> {
    let response = delivery.file(app.problems.input(&context, &path.test).await?).await?;
    if hands_over(&method, &response) {
        app.downloads.note(&context, &me, Some(&path.test)).await;
    }
    Ok(response)
}

/// Download a sample's answer
#[utoipa::path(get, path = "/problems/{slug}/answers/{test}", tag = "problems", responses((status = 200, description = "The answer", body = File, content_type = "application/octet-stream")))]
async fn download_sample_answer(
    State(app): Shared,
    _: Me,
    context: ProblemContext,
    Path(path): Path<TestName>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.problems.sample_answer(&context, &path.test).await?).await
}

/// Download one's best output for each test
#[utoipa::path(get, path = "/problems/{slug}/best.zip", tag = "problems", responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn download_best_outputs(
    State(app): Shared,
    me: Me,
    context: ProblemContext,
    delivery: Delivery,
) -> Result<Response> {
    let bundle = app.submissions.best_outputs(&context, &me).await?;
    delivery.zip(bundle).await
}
