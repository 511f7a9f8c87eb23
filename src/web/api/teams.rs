use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Created, Json, Reply, Routes, created};
use crate::app::{Page, PageQuery, Result, TeamView};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_teams, create_team))
        .routes(routes!(join_team))
        .routes(routes!(leave_team))
        .routes(routes!(place_in_team, take_out_of_team))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TeamName {
    #[schema(min_length = 1, max_length = 60)]
    name: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TeamCode {
    code: String,
}

/// List one's own team, or every team as staff
#[utoipa::path(get, path = "/contests/{contest}/teams", tag = "teams", params(PageQuery), responses((status = 200, description = "By name", body = Page<TeamView>)))]
async fn list_teams(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<TeamView>> {
    app.contests.teams(&me, &contest, &page).await.map(Json)
}

/// Make a team, and be its first member
#[utoipa::path(post, path = "/contests/{contest}/teams", tag = "teams", request_body = TeamName, responses((status = 201, description = "The team, with the code that others join by", body = TeamView)))]
async fn create_team(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(team): Json<TeamName>,
) -> Created<TeamView> {
    created(app.contests.create_team(&me, &contest, &team.name).await?)
}

/// Join a team that has not started work
#[utoipa::path(post, path = "/contests/{contest}/teams/join", tag = "teams", request_body = TeamCode, responses((status = 200, description = "The team", body = TeamView)))]
async fn join_team(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(team): Json<TeamCode>,
) -> Reply<TeamView> {
    app.contests.join_team(&me, &contest, &team.code).await.map(Json)
}

/// Leave a team that has not started work
#[utoipa::path(post, path = "/contests/{contest}/teams/leave", tag = "teams", responses((status = 204, description = "Left")))]
async fn leave_team(State(app): Shared, me: Me, Path(contest): Path<String>) -> Result<StatusCode> {
    app.contests.leave_team(&me, &contest).await.map(|()| StatusCode::NO_CONTENT)
}

/// Put a user into the team of a name, which is made if need be (owner)
#[utoipa::path(put, path = "/contests/{contest}/teams/members/{name}", tag = "teams", request_body = TeamName, responses((status = 204, description = "Done")))]
async fn place_in_team(
    State(app): Shared,
    me: Me,
    Path((contest, name)): Path<(String, String)>,
    Json(team): Json<TeamName>,
) -> Result<StatusCode> {
    let placed = app.contests.place_in_team(&me, &contest, &name, Some(&team.name));
    placed.await.map(|()| StatusCode::NO_CONTENT)
}

/// Take a user out of their team (owner)
///
/// If the team has started work, they cannot submit until an admin puts them back.
#[utoipa::path(delete, path = "/contests/{contest}/teams/members/{name}", tag = "teams", responses((status = 204, description = "Done")))]
async fn take_out_of_team(
    State(app): Shared,
    me: Me,
    Path((contest, name)): Path<(String, String)>,
) -> Result<StatusCode> {
    app.contests.place_in_team(&me, &contest, &name, None).await.map(|()| StatusCode::NO_CONTENT)
}
