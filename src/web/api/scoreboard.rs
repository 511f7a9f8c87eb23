use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Json, Reply, Routes};
use crate::app::{Page, PageQuery, Result, Scoreboard};
use crate::scoring::{Cell, Row};
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Path, Query, Viewer};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_scoreboard))
        .routes(routes!(export_scoreboard_json))
        .routes(routes!(export_scoreboard_csv))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct View {
    /// For admins, who otherwise see through a freeze: the board as everyone else sees it.
    #[serde(default)]
    #[param(required = false)]
    public: bool,
}

#[derive(Serialize, ToSchema)]
struct ScoreboardRow {
    /// Ties share a rank.
    rank: usize,
    user: String,
    display_name: String,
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
}

fn describe(standings: &Scoreboard, Row { rank, entrant }: &Row) -> ScoreboardRow {
    let cells = entrant.cells.iter().zip(&standings.problems).enumerate();
    let cells = cells.map(|(column, (cell, problem))| ScoreboardCell {
        problem: problem.slug.clone(),
        first_solve: standings.board.is_first_solve(column, cell),
        cell: cell.clone(),
    });
    ScoreboardRow {
        rank: *rank,
        user: entrant.participant.name.clone(),
        display_name: entrant.participant.display_name.clone(),
        score: entrant.score,
        solved: entrant.solved,
        penalty: entrant.penalty,
        cells: cells.collect(),
    }
}

/// Get a scoreboard
///
/// That of a contest which is open to all needs no token, while registration is open.
#[utoipa::path(get, path = "/contests/{contest}/scoreboard", tag = "contests", security((), ("token" = [])), params(View, PageQuery), responses((status = 200, description = "By rank", body = Page<ScoreboardRow>)))]
async fn get_scoreboard(
    State(app): Shared,
    viewer: Viewer,
    Path(contest): Path<String>,
    Query(view): Query<View>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ScoreboardRow>> {
    let standings =
        app.scoreboards.get(viewer.actor(), &contest, view.public, Duration::ZERO).await?;
    Ok(Json(page.slice(&standings.board.rows)?.map(|row| describe(&standings, row))))
}

/// Export a whole scoreboard as JSON
#[utoipa::path(get, path = "/contests/{contest}/scoreboard.json", tag = "contests", security((), ("token" = [])), params(View), responses((status = 200, description = "Every row, in one page", body = Page<ScoreboardRow>)))]
async fn export_scoreboard_json(
    State(app): Shared,
    viewer: Viewer,
    Path(contest): Path<String>,
    Query(view): Query<View>,
) -> Reply<Page<ScoreboardRow>> {
    let standings =
        app.scoreboards.get(viewer.actor(), &contest, view.public, Duration::ZERO).await?;
    Ok(Json(Page {
        items: standings.board.rows.iter().map(|row| describe(&standings, row)).collect(),
        next: None,
    }))
}

/// Export a whole scoreboard as CSV
#[utoipa::path(get, path = "/contests/{contest}/scoreboard.csv", tag = "contests", security((), ("token" = [])), params(View), responses((status = 200, description = "Every row", body = String, content_type = "text/csv")))]
async fn export_scoreboard_csv(
    State(app): Shared,
    viewer: Viewer,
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
