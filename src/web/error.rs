//! The one place where an error becomes a status and a problem document.

use std::sync::Arc;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::app::Error;
use crate::locale::{Text, text};

/// An RFC 9457 problem document.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ProblemDocument {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, in words for a person.
    detail: String,
    /// Every cause.
    errors: Vec<String>,
}

impl ProblemDocument {
    pub fn new(status: StatusCode, (detail, errors): (String, Vec<String>)) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self { r#type: "about:blank", title, status: status.as_u16(), detail, errors }
    }
}

/// A failure whose body the edge has yet to write, as JSON or as a page.
#[derive(Clone)]
pub struct Failed(pub Arc<Error>);

pub fn status_of(error: &Error) -> StatusCode {
    match error {
        Error::Unauthenticated(_) => StatusCode::UNAUTHORIZED,
        Error::Forbidden(_) => StatusCode::FORBIDDEN,
        Error::NotFound(_) => StatusCode::NOT_FOUND,
        Error::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Error::Conflict(_) => StatusCode::CONFLICT,
        Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Error::TooMany { .. } => StatusCode::TOO_MANY_REQUESTS,
        Error::Busy { .. } => StatusCode::SERVICE_UNAVAILABLE,
        Error::TimedOut(_) => StatusCode::REQUEST_TIMEOUT,
        Error::System(_) if error.is_disk_full() => StatusCode::INSUFFICIENT_STORAGE,
        Error::System(_) if error.is_outage() => StatusCode::SERVICE_UNAVAILABLE,
        Error::System(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = status_of(&self).into_response();
        let headers = response.headers_mut();
        match self {
            Self::TooMany { retry_seconds, .. } | Self::Busy { retry_seconds, .. } => {
                headers.insert(header::RETRY_AFTER, retry_seconds.max(1).into());
            }
            Self::Unauthenticated(_) => {
                headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            _ if self.is_outage() => drop(headers.insert(header::RETRY_AFTER, 2.into())),
            _ => {}
        }
        response.extensions_mut().insert(Failed(Arc::new(self)));
        response
    }
}

/// What the user is told. The cause of an internal error is for the log alone.
pub fn causes(error: &Error, request_id: &str) -> Vec<Text> {
    match error {
        _ if error.is_outage() => vec![text!("server-outage", request_id)],
        _ if error.is_internal() => vec![text!("server-failed", request_id)],
        error => error.causes(),
    }
}

pub fn problem_document(status: StatusCode, error: &Error, request_id: &str) -> Response {
    let causes = Vec::from_iter(causes(error, request_id).iter().map(Text::to_string));
    let detail = if error.is_internal() { causes.concat() } else { error.to_string() };
    let document = ProblemDocument::new(status, (detail, causes));
    ([(header::CONTENT_TYPE, "application/problem+json")], axum::Json(document)).into_response()
}
