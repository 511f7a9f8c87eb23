use axum::extract::{Request, State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Json, Reply, Routes};
use crate::app::{Admin, Teacher};
use crate::web::Shared;
use crate::web::uploads::read_files;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_headers, store_headers))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct HeaderFiles {
    file: Vec<File>,
}

#[derive(Serialize, ToSchema)]
struct Headers {
    names: Vec<String>,
}

/// List the headers that every package can include (teacher)
#[utoipa::path(get, path = "/headers", tag = "problems", responses((status = 200, description = "The stored headers", body = Headers)))]
async fn list_headers(State(app): Shared, teacher: Teacher) -> Reply<Headers> {
    Ok(Json(Headers { names: app.test_sets.header_names(&teacher).await? }))
}

/// Store headers, such as `testlib.h`, for every package that lacks its own (admin)
#[utoipa::path(post, path = "/headers", tag = "problems", request_body(content = HeaderFiles, content_type = "multipart/form-data"), responses((status = 200, description = "The stored headers", body = Headers)))]
async fn store_headers(State(app): Shared, admin: Admin, request: Request) -> Reply<Headers> {
    let files = read_files(&app, &admin, request).await?;
    Ok(Json(Headers { names: app.test_sets.store_headers(&admin, &files).await? }))
}
