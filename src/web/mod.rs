//! HTTP. Handlers translate between requests and the use cases in `app`, and decide nothing.

mod address;
mod api;
mod body;
mod download;
mod edge;
mod error;
mod extract;
mod once;
mod pages;
mod server;
mod uploads;

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};
use tower_http::csrf::CsrfLayer;

pub use address::network_url;
pub use server::serve;

use crate::app::{App, Error, Result};
use crate::locale::text;

type Shared = State<Arc<App>>;

pub fn router(app: Arc<App>) -> Result<Router> {
    let mut csrf = CsrfLayer::new();
    if let Some(origin) = &app.settings.public_url {
        csrf = csrf.add_trusted_origin(origin).map_err(Error::internal)?;
    }
    let act_once = middleware::from_fn_with_state(app.clone(), once::act_once);
    let routes = Router::new()
        .route("/healthz", get(check_health))
        .merge(api::routes())
        .merge(pages::routes().route_layer(act_once))
        .fallback(async || Error::NotFound(text!("not-found-address")))
        .layer(csrf)
        .layer(middleware::from_fn_with_state(app.clone(), edge::handle));
    Ok(routes.with_state(app))
}

async fn check_health(State(app): Shared) -> (StatusCode, String) {
    match app.operations.check_health().await {
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    }
}
