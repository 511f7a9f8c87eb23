//! A user's own team in a contest, and every team for staff.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::chrome::Chrome;
use super::contests::{ContestHeader, contest_header};
use super::done::Done;
use super::fields::Fields;
use super::reader::{Local, Translate};
use super::widgets::InUrl;
use super::{Reply, Routes, unknown_action};
use crate::app::{App, Error, Page, PageQuery, Result, TeamView};
use crate::domain::{Right, User};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Router::new().route("/contests/{contest}/teams", get(show_teams).post(change_team))
}

#[derive(Template)]
#[template(path = "teams.html")]
struct TeamsPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    page: Page<TeamView>,
    works_alone: bool,
    form: &'a Fields,
}

async fn teams_page(
    app: &App,
    chrome: Chrome,
    me: &User,
    slug: &str,
    page: &PageQuery,
    form: Fields,
) -> Reply {
    form.show(TeamsPage {
        chrome,
        header: contest_header(app, me.actor(), slug).await?,
        page: app.contests.teams(me, slug, page).await?,
        works_alone: app.contests.works_alone(me, slug).await?,
        form: &form,
    })
}

async fn show_teams(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply {
    teams_page(&app, chrome, &me, &slug, &page, Fields::default()).await
}

async fn act(app: &App, me: &Me, slug: &str, form: &Fields) -> Result<Done> {
    let contests = &app.contests;
    let blame = |field| {
        move |error| match error {
            Error::NotFound(text) => Error::at(field, text),
            error => error,
        }
    };
    match form.get("action") {
        "create" => contests.create_team(me, slug, form.get("name")).await.map(|_| Done::InTeam),
        "join" => contests
            .join_team(me, slug, form.get("code"))
            .await
            .map(|_| Done::InTeam)
            .map_err(blame("code")),
        "leave" => contests.leave_team(me, slug).await.map(|()| Done::LeftTeam),
        action @ ("place" | "remove") => {
            let team = (action == "place").then(|| form.get("team"));
            let placed = contests.place_in_team(me, slug, form.get("user"), team).await;
            placed.map(|()| Done::Saved).map_err(blame("user"))
        }
        _ => Err(unknown_action()),
    }
}

async fn change_team(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    if ["place", "remove"].contains(&form.get("action")) {
        app.catalog.contest_with(me.actor(), Right::OwnContest, &slug)?;
    }
    match act(&app, &me, &slug, &form).await {
        Ok(done) => done.at(format!("/contests/{slug}/teams")),
        Err(error) => {
            teams_page(&app, chrome, &me, &slug, &PageQuery::default(), form.failed(error)?).await
        }
    }
}
