//! A problem's texts, settings and statistics.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Json, Reply, Routes};
use crate::app::{
    Error, Page, PageQuery, ProblemChanges, ProblemContext, ProblemSettings, Prose, Result,
    Teacher, TestTally, UploadKind,
};
use crate::locale::LanguageTag;
use crate::package::ExportFormat;
use crate::store::EarlierText;
use crate::web::Shared;
use crate::web::body::{Part, read_parts};
use crate::web::download::Delivery;
use crate::web::extract::{InLanguage, Me, Path, Query};

pub fn context_routes() -> Routes {
    Routes::new().routes(routes!(get_statement))
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_earlier_texts))
        .routes(routes!(restore_text))
        .routes(routes!(get_editorial))
        .routes(routes!(get_problem_settings, update_problem_settings))
        .routes(routes!(add_attachments))
        .routes(routes!(list_test_tallies))
        .routes(routes!(export_problem))
        .routes(routes!(delete_problem))
}

#[derive(Serialize, ToSchema)]
struct Rendered {
    /// Sanitised, with maths as MathML.
    html: String,
    /// The problem's, in this language.
    title: String,
    language: LanguageTag,
}

impl From<Prose> for Rendered {
    fn from(Prose { html, title, language, .. }: Prose) -> Self {
        Self { html, title, language }
    }
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct Attachments {
    file: Vec<File>,
}

/// Get a problem's statement
#[utoipa::path(get, path = "/problems/{slug}/statement", tag = "problems", params(InLanguage), responses((status = 200, description = "The statement", body = Rendered)))]
async fn get_statement(
    State(app): Shared,
    _: Me,
    context: ProblemContext,
    Query(wish): Query<InLanguage>,
) -> Reply<Rendered> {
    Ok(Json(app.problems.statement(&context, wish.language.as_slice()).await?.prose.into()))
}

/// Get the editorial of a problem that one has solved
#[utoipa::path(get, path = "/problems/{slug}/editorial", tag = "problems", params(InLanguage), responses((status = 200, description = "The editorial", body = Rendered)))]
async fn get_editorial(
    State(app): Shared,
    me: Me,
    Path(slug): Path<String>,
    Query(wish): Query<InLanguage>,
) -> Reply<Rendered> {
    Ok(Json(app.problems.editorial(&me, &slug, wish.language.as_slice()).await?.into()))
}

/// Get a problem's texts and settings (owner)
#[utoipa::path(get, path = "/problems/{slug}/settings", tag = "problems", responses((status = 200, description = "The settings", body = ProblemSettings)))]
async fn get_problem_settings(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
) -> Reply<ProblemSettings> {
    app.problems.settings(&teacher, &slug).await.map(Json)
}

/// Change a problem's texts and settings (owner)
#[utoipa::path(post, path = "/problems/{slug}/settings", tag = "problems", request_body = ProblemChanges, responses((status = 200, description = "The settings", body = ProblemSettings)))]
async fn update_problem_settings(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Json(changes): Json<ProblemChanges>,
) -> Reply<ProblemSettings> {
    app.problems.update(&teacher, &slug, |_| Ok(changes), Vec::new()).await.map(Json)
}

/// List every text that a problem has had, or that a package offered it (owner)
#[utoipa::path(get, path = "/problems/{slug}/texts", tag = "problems", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<EarlierText>)))]
async fn list_earlier_texts(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<EarlierText>> {
    app.problems.earlier_texts(&teacher, &slug, &page).await.map(Json)
}

/// Put an earlier text back (owner)
#[utoipa::path(post, path = "/problems/{slug}/texts/{text}/restore", tag = "problems", responses((status = 200, description = "The settings", body = ProblemSettings)))]
async fn restore_text(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, id)): Path<(String, i64)>,
) -> Reply<ProblemSettings> {
    app.problems.restore_text(&teacher, &slug, id).await.map(Json)
}

/// Add images and other public files to a problem (owner)
#[utoipa::path(post, path = "/problems/{slug}/attachments", tag = "problems", request_body(content = Attachments, content_type = "multipart/form-data"), responses((status = 200, description = "The settings", body = ProblemSettings)))]
async fn add_attachments(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    request: Request,
) -> Reply<ProblemSettings> {
    app.catalog.own_problem(teacher.actor(), &slug)?;
    let (_intake, parts) = read_parts(&app, &teacher, UploadKind::TestSet, request).await?;
    let files: Vec<_> =
        parts.into_iter().filter(|part| part.name == "file").map(Part::into_entry).collect();
    if files.is_empty() {
        return Err(Error::at("file", "No part named `file` was sent."));
    }
    app.problems.update(&teacher, &slug, |_| Ok(ProblemChanges::default()), files).await.map(Json)
}

/// See which tests fail most (owner)
#[utoipa::path(get, path = "/problems/{slug}/statistics", tag = "problems", params(PageQuery), responses((status = 200, description = "Most wrong outputs first", body = Page<TestTally>)))]
async fn list_test_tallies(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<TestTally>> {
    page.slice(app.problems.test_tallies(&teacher, &slug).await?).map(Json)
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Exporting {
    /// `2023-07-draft` by default. `bapctools` is 2025-09 without scoring.
    #[param(inline)]
    format: Option<ExportFormat>,
}

/// Export a problem as an ICPC package (owner)
#[utoipa::path(get, path = "/problems/{slug}/export", tag = "problems", params(Exporting), responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn export_problem(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(Exporting { format }): Query<Exporting>,
    delivery: Delivery,
) -> Result<Response> {
    let bundle = app.problems.export(&teacher, &slug, format.unwrap_or_default()).await?;
    delivery.zip(bundle).await
}

/// Delete a problem, with its test sets and all that was sent for it (owner)
///
/// It is refused while a contest has the problem. Its slug is then free.
#[utoipa::path(delete, path = "/problems/{slug}", tag = "setting problems", responses((status = 204, description = "Deleted")))]
async fn delete_problem(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
) -> Result<StatusCode> {
    app.problems.delete(&teacher, &slug, |_, _| Ok(())).await.map(|()| StatusCode::NO_CONTENT)
}
