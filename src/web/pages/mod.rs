//! Pages, rendered on the server. They all work without JavaScript.

mod account;
mod admin;
mod api_reference;
mod assets;
mod attempts;
mod chart;
mod chrome;
mod contests;
mod done;
mod failure;
mod fields;
mod frame;
mod history;
mod language;
mod marks;
mod messages;
mod news;
mod problem_list;
mod problems;
mod reader;
mod returning;
mod scoreboard;
mod sign_in;
mod single_sign_on;
mod submissions;
mod teams;
mod widgets;

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::response::{Html, IntoResponse, Redirect, Response};

pub use done::Done;
pub use failure::{explain_failure, wants_a_page};
pub use reader::{Reader, reading};

use crate::app::{App, Error, Result};
use crate::locale::text;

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
        language::routes(),
        marks::routes(),
        messages::routes(),
        news::routes(),
        problem_list::routes(),
        problems::routes(),
        returning::routes(),
        scoreboard::routes(),
        sign_in::routes(),
        single_sign_on::routes(),
        submissions::routes(),
        teams::routes(),
    ];
    all.into_iter().fold(Router::new(), Router::merge)
}

fn show(page: impl Template) -> Reply {
    Ok(Html(page.render().map_err(Error::internal)?).into_response())
}

fn go_to(path: impl AsRef<str>) -> Reply {
    Ok(Redirect::to(path.as_ref()).into_response())
}

/// For a form with several buttons, when the request names none of them.
fn unknown_action() -> Error {
    Error::invalid(text!("form-no-action"))
}
