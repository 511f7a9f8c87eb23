use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::openapi::File;
use super::{Json, Reply, Routes};
use crate::app::{App, GradeFormat, MarkSheet, Page, PageQuery, Result, Similarity, Teacher};
use crate::domain::User;
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_own_marks))
        .routes(routes!(get_marks))
        .routes(routes!(set_mark, take_mark_back))
        .routes(routes!(export_grades))
        .routes(routes!(download_submissions))
        .routes(routes!(list_similarities))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewMark {
    /// From 0 to the problem's full marks.
    score: f64,
    /// The student sees it.
    #[serde(default)]
    #[schema(max_length = 4000)]
    comment: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Shape {
    /// `plain` by default.
    #[param(inline)]
    format: Option<GradeFormat>,
}

/// List one's marks in the contests that are set for one's groups
#[utoipa::path(get, path = "/me/marks", tag = "marks", params(PageQuery), responses((status = 200, description = "Oldest first", body = Page<MarkSheet>)))]
async fn list_own_marks(
    State(app): Shared,
    me: Me,
    Query(page): Query<PageQuery>,
) -> Reply<Page<MarkSheet>> {
    page.slice(app.marks.own(&me).await?).map(Json)
}

async fn sheet(app: &App, me: &User, contest: &str, name: &str) -> Reply<MarkSheet> {
    let (contest, party) = app.contests.party_in(me, contest, name).await?;
    app.marks.sheet(me.actor(), &contest, &party).await.map(Json)
}

/// Get a user's or a team's marks in a contest (staff)
#[utoipa::path(get, path = "/contests/{contest}/marks/{user}", tag = "marks", responses((status = 200, description = "Problem by problem", body = MarkSheet)))]
async fn get_marks(
    State(app): Shared,
    me: Me,
    Path((contest, user)): Path<(String, String)>,
) -> Reply<MarkSheet> {
    sheet(&app, &me, &contest, &user).await
}

/// Set a mark by hand (staff)
///
/// It takes the place of the problem's score, after any loss for late work and before the weight.
#[utoipa::path(put, path = "/contests/{contest}/marks/{user}/{slug}", tag = "marks", request_body = NewMark, responses((status = 200, description = "Their marks", body = MarkSheet)))]
async fn set_mark(
    State(app): Shared,
    me: Me,
    Path((contest, user, slug)): Path<(String, String, String)>,
    Json(NewMark { score, comment }): Json<NewMark>,
) -> Reply<MarkSheet> {
    app.contests.set_mark(&me, (&contest, &user, &slug), |_| Ok(Some((score, comment)))).await?;
    sheet(&app, &me, &contest, &user).await
}

/// Take back a mark that was set by hand (staff)
#[utoipa::path(delete, path = "/contests/{contest}/marks/{user}/{slug}", tag = "marks", responses((status = 200, description = "Their marks", body = MarkSheet)))]
async fn take_mark_back(
    State(app): Shared,
    me: Me,
    Path((contest, user, slug)): Path<(String, String, String)>,
) -> Reply<MarkSheet> {
    app.contests.set_mark(&me, (&contest, &user, &slug), |_| Ok(None)).await?;
    sheet(&app, &me, &contest, &user).await
}

/// Export a group's marks in the contests that are set for it (owner)
#[utoipa::path(get, path = "/groups/{group}/grades.csv", tag = "marks", params(Shape), responses((status = 200, description = "A row for each member", body = String, content_type = "text/csv")))]
async fn export_grades(
    State(app): Shared,
    teacher: Teacher,
    Path(group): Path<String>,
    Query(Shape { format }): Query<Shape>,
    delivery: Delivery,
) -> Result<Response> {
    let gradebook = app.marks.settled_gradebook(&teacher, &group).await?;
    delivery.file(gradebook.to_csv(format.unwrap_or(GradeFormat::Plain))?).await
}

/// Download everyone's outputs and sources, a folder for each user or team (staff)
#[utoipa::path(get, path = "/contests/{contest}/submissions.zip", tag = "marks", responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn download_submissions(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.zip(app.submissions.of_contest(&me, &contest).await?).await
}

/// List the sources and wrong outputs that several people have sent (staff)
///
/// They are things to look at, and change no mark.
#[utoipa::path(get, path = "/contests/{contest}/similarities", tag = "marks", params(PageQuery), responses((status = 200, description = "Those that the fewest share first", body = Page<Similarity>)))]
async fn list_similarities(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<Similarity>> {
    page.slice(app.submissions.similarities(&me, &contest).await?).map(Json)
}
