use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Created, Json, Reply, Routes, created};
use crate::app::{
    App, Impact, Page, PageQuery, PublishOptions, Result, SetVersion, Target, Teacher, TestSetView,
    TestsMode,
};
use crate::domain::{Objective, PartMarks, Protocol, Scale};
use crate::store::FinishedContests;
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Path, Query, Wait, WaitQuery};
use crate::web::uploads::read_test_set;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_problem))
        .routes(routes!(list_test_sets, create_test_set))
        .routes(routes!(get_test_set))
        .routes(routes!(download_test_file))
        .routes(routes!(preview_impact))
        .routes(routes!(publish_test_set))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct TestSetUpload {
    /// For a new problem, which needs it and `file`.
    slug: Option<String>,
    /// One archive, or the files of a folder.
    #[schema(required = false)]
    file: Vec<File>,
    /// `replace` by default. Parts named `input:NAME` and `answer:NAME` replace one file of that test.
    tests: Option<TestsMode>,
    title: Option<String>,
    /// A Rust, C++, C or Python file, as are the other programs.
    solver: Option<File>,
    validator: Option<File>,
    checker: Option<File>,
    generator: Option<File>,
    /// Files that the programs include or import.
    #[schema(required = false)]
    header: Vec<File>,
    checker_protocol: Option<Protocol>,
    validator_protocol: Option<Protocol>,
    /// As in `settings`, as are the next two.
    objective: Option<Objective>,
    scale: Option<Scale>,
    part_marks: Option<PartMarks>,
    /// A `SetChanges` as JSON: the rule, limits, groups, samples and targets.
    settings: Option<String>,
    /// The version to carry over from, in place of the live one.
    base: Option<u32>,
    /// Shown to users whose submissions are rejudged.
    reason: Option<String>,
    /// Makes the set live as soon as it is ready.
    publish: Option<bool>,
    /// Lets the set go live although its checker fails its trial.
    trust_checker: Option<bool>,
    /// What `publish` does to the contests that are over; `regrade` by default.
    finished_contests: Option<FinishedContests>,
    /// For a new problem: users learn of it only when a contest that has it starts.
    hidden: Option<bool>,
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Publishing {
    /// `regrade` by default. With `keep`, no contest that is over changes.
    finished_contests: Option<FinishedContests>,
    /// Lets a set go live although its checker failed its trial.
    trust_checker: Option<bool>,
}

async fn upload(
    app: &Arc<App>,
    teacher: &Teacher,
    existing: Option<&str>,
    timeout: Duration,
    request: Request,
) -> Created<TestSetView> {
    let (new_slug, upload) = read_test_set(app, teacher, request).await?;
    let target = existing.map_or(Target::NewProblem(&new_slug), Target::Existing);
    let (_, version) = app.test_sets.import(teacher.actor(), target, upload).await?;
    created(app.test_sets.get(teacher, existing.unwrap_or(&new_slug), version, timeout).await?)
}

/// Create a problem from a package or an archive of tests (teacher)
#[utoipa::path(post, path = "/problems", tag = "test sets", params(WaitQuery), request_body(content = TestSetUpload, content_type = "multipart/form-data"), responses((status = 201, description = "Its first test set", body = TestSetView)))]
async fn create_problem(
    State(app): Shared,
    teacher: Teacher,
    Wait(timeout): Wait,
    request: Request,
) -> Created<TestSetView> {
    upload(&app, &teacher, None, timeout, request).await
}

/// Upload a new test set; what is left out carries over (owner)
#[utoipa::path(post, path = "/problems/{slug}/test-sets", tag = "test sets", params(WaitQuery), request_body(content = TestSetUpload, content_type = "multipart/form-data"), responses((status = 201, description = "The test set", body = TestSetView)))]
async fn create_test_set(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Wait(timeout): Wait,
    request: Request,
) -> Created<TestSetView> {
    app.test_sets.versions(&teacher, &slug).await?;
    upload(&app, &teacher, Some(&slug), timeout, request).await
}

/// List a problem's test sets (owner)
#[utoipa::path(get, path = "/problems/{slug}/test-sets", tag = "test sets", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<SetVersion>)))]
async fn list_test_sets(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<SetVersion>> {
    page.slice(app.test_sets.versions(&teacher, &slug).await?).map(Json)
}

/// Get a test set (owner)
#[utoipa::path(get, path = "/problems/{slug}/test-sets/{version}", tag = "test sets", params(WaitQuery), responses((status = 200, description = "The test set", body = TestSetView)))]
async fn get_test_set(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    Wait(timeout): Wait,
) -> Reply<TestSetView> {
    app.test_sets.get(&teacher, &slug, version, timeout).await.map(Json)
}

/// Download a test's `NAME.in` or `NAME.ans` (owner)
#[utoipa::path(get, path = "/problems/{slug}/test-sets/{version}/files/{file}", tag = "test sets", responses((status = 200, description = "The file", body = File, content_type = "application/octet-stream")))]
async fn download_test_file(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, version, file)): Path<(String, u32, String)>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.test_sets.test_file(&teacher, &slug, version, &file).await?).await
}

/// See what and whose scores publishing would change (owner)
#[utoipa::path(get, path = "/problems/{slug}/test-sets/{version}/impact", tag = "test sets", params(WaitQuery, Publishing), responses((status = 200, description = "What is known so far", body = Impact)))]
async fn preview_impact(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    Wait(timeout): Wait,
    Query(Publishing { finished_contests, .. }): Query<Publishing>,
) -> Reply<Impact> {
    app.test_sets.impact(&teacher, (&slug, version), finished_contests, timeout).await.map(Json)
}

/// Make a test set live, and rejudge in the background (owner)
#[utoipa::path(post, path = "/problems/{slug}/test-sets/{version}/publish", tag = "test sets", params(Publishing), responses((status = 200, description = "The test set", body = TestSetView)))]
async fn publish_test_set(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    Query(Publishing { finished_contests, trust_checker }): Query<Publishing>,
) -> Reply<TestSetView> {
    let options = PublishOptions {
        finished_contests,
        trust_checker: trust_checker == Some(true),
        previewed_against: None,
    };
    app.test_sets.publish(&teacher, &slug, version, options).await.map(Json)
}
