//! The JSON API. Each route is declared once, for the router and the OpenAPI document alike.

mod account;
mod attempts;
mod contests;
mod groups;
mod headers;
mod marks;
mod messages;
mod openapi;
mod operations;
mod problem_texts;
mod problems;
mod scoreboard;
mod submissions;
mod teams;
mod test_sets;
mod users;

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;

pub use openapi::document;

use super::body::Json;
use crate::app::{App, Result};

const ROOT: &str = "/api/v1";
const IN_CONTEST: &str = "/contests/{contest}";

type Routes = OpenApiRouter<Arc<App>>;
type Reply<T> = Result<Json<T>>;
type Created<T> = Result<(StatusCode, Json<T>)>;

fn created<T>(value: T) -> Created<T> {
    Ok((StatusCode::CREATED, Json(value)))
}

fn declared() -> Routes {
    // What can be done with a problem in practice can be done with it in a contest.
    let in_context = || {
        problems::routes()
            .merge(submissions::context_routes())
            .merge(attempts::context_routes())
            .merge(problem_texts::context_routes())
    };
    let all = [
        account::routes(),
        attempts::routes(),
        contests::routes(),
        groups::routes(),
        headers::routes(),
        marks::routes(),
        messages::routes(),
        openapi::routes(),
        operations::routes(),
        problem_texts::routes(),
        scoreboard::routes(),
        submissions::routes(),
        teams::routes(),
        test_sets::routes(),
        users::routes(),
    ];
    let all = all.into_iter().fold(in_context(), Routes::merge).nest(IN_CONTEST, in_context());
    Routes::new().nest(ROOT, all)
}

pub fn routes() -> Router<Arc<App>> {
    declared().split_for_parts().0
}
