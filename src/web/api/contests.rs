use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Created, Json, Reply, Routes, created};
use crate::app::{Admin, ContestView, Error, Page, PageQuery, Result};
use crate::domain::{ContestRules, Ruling};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_contests, create_contest))
        .routes(routes!(get_contest, replace_contest, delete_contest))
        .routes(routes!(freeze_contest))
        .routes(routes!(unfreeze_contest))
        .routes(routes!(set_ruling))
}

#[derive(Deserialize, ToSchema)]
struct NewContest {
    #[schema(pattern = "^[a-z0-9][a-z0-9_-]{0,63}$")]
    slug: String,
    #[serde(flatten)]
    rules: ContestRules,
}

/// Refuses a mistyped rule, which would otherwise take its default. What only a reply holds is
/// let through, so that a contest can be read, changed and sent back.
fn read<T: DeserializeOwned>(mut body: Value, present: Option<&ContestRules>) -> Result<T> {
    const READ_ONLY: [&str; 7] =
        ["slug", "phase", "deadline", "frozen", "disqualified", "now", "warnings"];
    /// A client that knows nothing of these must not clear them.
    const KEPT: [&str; 2] = ["team_size", "scoreboard"];
    if let Some(rules) = body.as_object_mut() {
        for key in KEPT {
            rules.entry(key).or_insert_with(|| json!(present)[key].take());
        }
        rules.retain(|key, value| !(KEPT.contains(&key.as_str()) && value.is_null()));
    }
    let fault = |error| Error::invalid(format!("The contest could not be read: {error}."));
    let known = json!(ContestRules::deserialize(&body).map_err(fault)?);
    let keys = body.as_object().into_iter().flat_map(Map::keys);
    let unknown = keys.filter(|key| known.get(key).is_none() && !READ_ONLY.contains(&key.as_str()));
    Error::check(
        unknown.map(|key| ("rules", Err(format!("A contest has no rule named `{key:.40}`.")))),
    )?;
    serde_json::from_value(body).map_err(fault)
}

/// List contests
#[utoipa::path(get, path = "/contests", tag = "contests", params(PageQuery), responses((status = 200, description = "Latest start first", body = Page<ContestView>)))]
async fn list_contests(
    State(app): Shared,
    me: Me,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ContestView>> {
    page.slice(app.contests.list(me.actor())).map(Json)
}

/// Create a contest (admin)
///
/// A problem that has no live test set gets its newest ready one, and is seen through the contest alone.
#[utoipa::path(post, path = "/contests", tag = "contests", request_body = NewContest, responses((status = 201, description = "The contest", body = ContestView)))]
async fn create_contest(
    State(app): Shared,
    admin: Admin,
    Json(body): Json<Value>,
) -> Created<ContestView> {
    let new: NewContest = read(body, None)?;
    created(app.contests.create(&admin, &new.slug, new.rules).await?)
}

/// Get a contest
#[utoipa::path(get, path = "/contests/{contest}", tag = "contests", responses((status = 200, description = "The contest", body = ContestView)))]
async fn get_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.get(me.actor(), &contest).await.map(Json)
}

/// Replace a contest's rules, which also extends it (admin)
#[utoipa::path(put, path = "/contests/{contest}", tag = "contests", request_body = ContestRules, responses((status = 200, description = "The contest", body = ContestView)))]
async fn replace_contest(
    State(app): Shared,
    admin: Admin,
    Path(contest): Path<String>,
    Json(body): Json<Value>,
) -> Reply<ContestView> {
    app.contests.update(&admin, &contest, |present| read(body, Some(present))).await.map(Json)
}

/// Delete a contest that nobody has taken part in (admin)
#[utoipa::path(delete, path = "/contests/{contest}", tag = "contests", responses((status = 204, description = "Deleted")))]
async fn delete_contest(
    State(app): Shared,
    admin: Admin,
    Path(contest): Path<String>,
) -> Result<StatusCode> {
    app.contests.delete(&admin, &contest).await.map(|()| StatusCode::NO_CONTENT)
}

/// Freeze the public scoreboard (admin)
#[utoipa::path(post, path = "/contests/{contest}/freeze", tag = "contests", responses((status = 200, description = "The contest", body = ContestView)))]
async fn freeze_contest(
    State(app): Shared,
    admin: Admin,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.set_frozen(&admin, &contest, true, |_, _| Ok(())).await.map(Json)
}

/// Unfreeze the public scoreboard (admin)
#[utoipa::path(post, path = "/contests/{contest}/unfreeze", tag = "contests", responses((status = 200, description = "The contest", body = ContestView)))]
async fn unfreeze_contest(
    State(app): Shared,
    admin: Admin,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.set_frozen(&admin, &contest, false, |_, _| Ok(())).await.map(Json)
}

/// Give a user or their team extra time, or disqualify them (admin)
#[utoipa::path(put, path = "/contests/{contest}/rulings/{name}", tag = "contests", request_body = Ruling, responses((status = 200, description = "The ruling", body = Ruling)))]
async fn set_ruling(
    State(app): Shared,
    admin: Admin,
    Path((contest, name)): Path<(String, String)>,
    Json(ruling): Json<Ruling>,
) -> Reply<Ruling> {
    app.contests.set_ruling(&admin, &contest, &name, |_, _| Ok(ruling)).await.map(|_| Json(ruling))
}
