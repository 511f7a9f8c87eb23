//! What happens to every request: an id, a line in the log, security headers, and error bodies.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::csrf::{ProtectionError, ProtectionErrorKind};

use super::error::{Failed, causes, problem_document};
use super::pages::{Reader, reading};
use super::{Shared, pages};
use crate::app::Error;
use crate::locale::text;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Headers that a handler may set otherwise.
const DEFAULT_HEADERS: [(HeaderName, HeaderValue); 4] = [
    (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
];

pub async fn handle(State(app): Shared, request: Request, next: Next) -> Response {
    let (started, id) = (Instant::now(), uuid::Uuid::now_v7().to_string());
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let is_asset = uri.path().starts_with("/assets/");
    let for_page =
        pages::wants_a_page(&method, &uri, request.headers()).then(|| request.headers().clone());

    // Another server may have revoked a token or hidden a problem a moment ago.
    let caught_up = match is_asset {
        true => Ok(()),
        false => app.changes.catch_up().await,
    };
    let reader = match &for_page {
        Some(headers) => {
            Some(Reader::of(&app, uri.path(), headers, caught_up.is_ok() && !is_asset).await)
        }
        None => None,
    };
    let work = reading(reader.clone(), next.run(request));
    // A change runs to its end on a task of its own, even when its client goes away.
    let mut response = match caught_up {
        Err(error) => error.into_response(),
        Ok(()) if method.is_safe() => work.await,
        Ok(()) => tokio::spawn(work).await.unwrap_or_else(|it| Error::internal(it).into_response()),
    };

    let status = response.status();
    if let Some(error) = failure(&mut response) {
        if matches!(*error, Error::System(_)) {
            app.operations.health.note_failure(&error);
            tracing::error!(request_id = id, %error, "request failed");
        }
        let explained = match for_page {
            Some(headers) => {
                let (request, causes) = ((&method, &uri, &headers), causes(&error, &id));
                reading(reader, pages::explain_failure(&app, request, status, causes)).await
            }
            None => problem_document(status, &error, &id),
        };
        let (mut head, (parts, body)) = (response.into_parts().0, explained.into_parts());
        head.headers.remove(header::CONTENT_LENGTH);
        head.headers.extend(parts.headers);
        head.status = if parts.status.is_redirection() { parts.status } else { status };
        response = Response::from_parts(head, body);
    }
    let headers = response.headers_mut();
    for (name, value) in DEFAULT_HEADERS {
        headers.entry(name).or_insert(value);
    }
    headers.extend(
        HeaderValue::from_str(&id).ok().map(|id| (HeaderName::from_static("x-request-id"), id)),
    );

    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    app.operations.metrics.count_response(status, elapsed.as_secs_f64());
    // The route's pattern and never its query or values, which can hold a set-up link's secret.
    let (route, micros) =
        (route.as_ref().map_or("-", MatchedPath::as_str), elapsed.as_micros() as u64);
    if method.is_safe() && status < 400 {
        tracing::debug!(request_id = id, %method, route, status, micros, "request");
    } else {
        tracing::info!(request_id = id, %method, route, status, micros, "request");
    }
    response
}

/// Ours, or one of the refusals that the router and the CSRF layer make by themselves.
fn failure(response: &mut Response) -> Option<Arc<Error>> {
    if let Some(Failed(error)) = response.extensions_mut().remove() {
        return Some(error);
    }
    let refusal = response.extensions().get::<ProtectionError>().map(ProtectionError::kind);
    let text = if refusal == Some(ProtectionErrorKind::CrossOriginRequest) {
        text!("request-cross-site")
    } else if refusal.is_some() {
        text!("request-wrong-origin")
    } else if response.status() == StatusCode::METHOD_NOT_ALLOWED {
        text!("request-wrong-method")
    } else {
        return None;
    };
    Some(Arc::new(Error::Forbidden(text)))
}
