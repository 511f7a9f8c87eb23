use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Json, Reply, Routes};
use crate::app::{Page, PageQuery, Result, Scoreboard};
use crate::scoring::{Cell, Column, Row};
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Path, Query, Spectator};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_scoreboard))
        .routes(routes!(export_scoreboard_json))
        .routes(routes!(export_scoreboard_csv))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct View {
    /// For staff, who otherwise see through a freeze: the board as everyone else sees it.
    #[serde(default)]
    #[param(required = false)]
    public: bool,
}

#[derive(Serialize, ToSchema)]
struct ScoreboardRow {
    /// Ties share a rank. It is null only under the rule `scoreboard: own`.
    #[schema(required)]
    rank: Option<usize>,
    /// A user's name, or a team's.
    user: String,
    display_name: String,
    /// The user names of a team's members. Empty for a user.
    members: Vec<String>,
    score: f64,
    solved: usize,
    penalty: i64,
    /// In the order of the contest's problems.
    cells: Vec<ScoreboardCell>,
}

#[derive(Serialize, ToSchema)]
struct ScoreboardCell {
    problem: String,
    first_solve: bool,
    #[serde(flatten)]
    cell: Cell,
    /// The secret tests, where outputs have values.
    tests: Vec<ScoreboardTest>,
}

#[derive(Serialize, ToSchema)]
struct ScoreboardTest {
    name: String,
    /// Null without a valid output.
    #[schema(required)]
    value: Option<f64>,
    /// Before any loss for late work, and the weight. Null while relative points are kept back.
    #[schema(required)]
    points: Option<f64>,
    /// Whether nobody on the board has a better value.
    best: bool,
}

fn describe_tests(standings: &Scoreboard, column: usize, cell: &Cell) -> Vec<ScoreboardTest> {
    let describe = |(test, name): (usize, &str)| {
        let value = cell.values.get(test);
        let points =
            |it: &Column| value.map_or(0.0, |value| it.scheme.points_for(test, value, &it.bests));
        let best = value.is_some_and(|value| standings.board.is_best(column, test, value));
        ScoreboardTest {
            name: name.into(),
            value,
            points: standings.board.priced(column).map(points),
            best,
        }
    };
    standings.valued_tests(column).map(describe).collect()
}

fn describe(standings: &Scoreboard, Row { rank, entrant }: Row) -> ScoreboardRow {
    let cells = entrant.cells.iter().zip(&standings.problems).enumerate();
    let cells = cells.map(|(column, (cell, (problem, _)))| ScoreboardCell {
        problem: problem.slug.clone(),
        first_solve: standings.board.is_first_solve(column, cell),
        cell: cell.clone(),
        tests: describe_tests(standings, column, cell),
    });
    ScoreboardRow {
        rank,
        user: entrant.participant.name.clone(),
        display_name: entrant.participant.display_name.clone(),
        members: entrant.participant.members.iter().map(|it| it.name.clone()).collect(),
        score: entrant.score,
        solved: entrant.solved,
        penalty: entrant.penalty,
        cells: cells.collect(),
    }
}

/// Get a scoreboard
///
/// It needs no token under the rule `scoreboard: public`. Without that rule, it needs none if the
/// contest is open to all and so is registration.
#[utoipa::path(get, path = "/contests/{contest}/scoreboard", tag = "contests", security((), ("token" = [])), params(View, PageQuery), responses((status = 200, description = "By rank", body = Page<ScoreboardRow>)))]
async fn get_scoreboard(
    State(app): Shared,
    Spectator(viewer): Spectator,
    Path(contest): Path<String>,
    Query(view): Query<View>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ScoreboardRow>> {
    let standings =
        app.scoreboards.get(viewer.actor(), &contest, view.public, Duration::ZERO).await?;
    Ok(Json(
        page.slice(standings.board.places())?
            .map(|it| describe(&standings, standings.board.row(it))),
    ))
}

/// Export a whole scoreboard as JSON
#[utoipa::path(get, path = "/contests/{contest}/scoreboard.json", tag = "contests", security((), ("token" = [])), params(View), responses((status = 200, description = "Every row, in one page", body = Page<ScoreboardRow>)))]
async fn export_scoreboard_json(
    State(app): Shared,
    Spectator(viewer): Spectator,
    Path(contest): Path<String>,
    Query(view): Query<View>,
) -> Reply<Page<ScoreboardRow>> {
    let standings =
        app.scoreboards.get(viewer.actor(), &contest, view.public, Duration::ZERO).await?;
    Ok(Json(Page {
        items: standings.board.rows().map(|row| describe(&standings, row)).collect(),
        next: None,
    }))
}

/// Export a whole scoreboard as CSV
#[utoipa::path(get, path = "/contests/{contest}/scoreboard.csv", tag = "contests", security((), ("token" = [])), params(View), responses((status = 200, description = "Every row", body = String, content_type = "text/csv")))]
async fn export_scoreboard_csv(
    State(app): Shared,
    Spectator(viewer): Spectator,
    Path(contest): Path<String>,
    Query(view): Query<View>,
    delivery: Delivery,
) -> Result<Response> {
    delivery
        .file(
            app.scoreboards
                .get(viewer.actor(), &contest, view.public, Duration::ZERO)
                .await?
                .to_csv()?,
        )
        .await
}
