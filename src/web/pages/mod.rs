//! Pages, rendered on the server. They all work without JavaScript.

mod account;
mod admin;
mod api_reference;
mod assets;
mod attempts;
mod chart;
mod chrome;
mod contests;
mod fields;
mod history;
mod problems;
mod scoreboard;
mod sign_in;
mod submissions;
mod widgets;

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};

use self::chrome::Chrome;
use self::widgets::Sentence;
use super::extract::identify;
use crate::app::{App, Error, Result, path_segment};

const SIGNED_OUT: &str = "You have been signed out. To keep what you entered, sign in from another tab and send the form again.";

type Routes = Router<Arc<App>>;
type Reply = Result<Response>;

pub fn routes() -> Routes {
    let all = [
        account::routes(),
        admin::routes(),
        api_reference::routes(),
        assets::routes(),
        attempts::routes(),
        contests::routes(),
        history::routes(),
        problems::routes(),
        scoreboard::routes(),
        sign_in::routes(),
        submissions::routes(),
    ];
    all.into_iter().fold(Router::new(), Router::merge)
}

fn show(page: impl Template) -> Reply {
    Ok(Html(page.render().map_err(Error::internal)?).into_response())
}

fn go_to(path: impl AsRef<str>) -> Reply {
    Ok(Redirect::to(path.as_ref()).into_response())
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    chrome: Chrome,
    status: StatusCode,
    causes: Vec<String>,
}

pub async fn explain_failure(
    app: &App,
    (method, uri, headers): (&Method, &Uri, &HeaderMap),
    status: StatusCode,
    (_, mut causes): (String, Vec<String>),
) -> Response {
    if status == StatusCode::UNAUTHORIZED && method.is_safe() {
        let here = uri.path_and_query().map_or("/", |it| it.as_str());
        return Redirect::to(&format!("/login?next={}", path_segment(here))).into_response();
    }
    if status == StatusCode::UNAUTHORIZED {
        causes = vec![SIGNED_OUT.into()];
    }
    let chrome = Chrome::new(app, identify(app, headers).await.ok().flatten(), uri);
    show(ErrorPage { chrome, status, causes }).into_response()
}

/// For a form with several buttons, when the request names none of them.
fn unknown_action() -> Error {
    Error::invalid("The form named no action that this page has.")
}
