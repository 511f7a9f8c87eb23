//! Pages, rendered on the server.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::Response;

use crate::app::App;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
}

pub async fn explain_failure(
    _: &App,
    _: (&Method, &Uri, &HeaderMap),
    status: StatusCode,
    causes: (String, Vec<String>),
) -> Response {
    super::error::problem_document(status, causes)
}
