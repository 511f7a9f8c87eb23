use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Created, Json, Reply, Routes, created};
use crate::app::{ContestView, Error, Page, PageQuery, Result, Teacher};
use crate::domain::{ContestRules, Ruling, Time};
use crate::store::Belongings;
use crate::web::Shared;
use crate::web::extract::{Archived, Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_contests, create_contest))
        .routes(routes!(get_contest, replace_contest, delete_contest))
        .routes(routes!(copy_contest))
        .routes(routes!(archive_contest))
        .routes(routes!(start_window))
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

/// Any of a contest's rules can stand beside these, and takes the place of the original's.
#[derive(Deserialize, ToSchema)]
struct ContestCopy {
    slug: String,
    /// The other times move by as much as this does.
    starts_at: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Archiving {
    archived: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Deletion {
    /// Lets it go although people have taken part, with all that they sent.
    #[serde(default)]
    #[param(required = false)]
    with_submissions: bool,
}

/// Refuses a mistyped rule, which would otherwise take its default. What only a reply holds is
/// let through, so that a contest can be read, changed and sent back.
fn read<T: DeserializeOwned>(mut body: Value, present: Option<&ContestRules>) -> Result<T> {
    #[rustfmt::skip]
    const READ_ONLY: [&str; 11] = [
        "slug", "phase", "deadline", "closes_at", "started_at", "may_start", "archived", "frozen",
        "disqualified", "now", "warnings",
    ];
    /// A client that knows nothing of these must not clear them.
    const KEPT: [&str; 7] =
        ["team_size", "scoreboard", "window_minutes", "late", "weights", "owners", "assistants"];
    if let Some(rules) = body.as_object_mut() {
        let mut present = json!(present);
        // A problem that leaves takes its weight with it.
        if let Some(weights) = present["weights"].as_object_mut() {
            let problems = rules.get("problems").and_then(Value::as_array);
            weights.retain(|slug, _| problems.is_some_and(|it| it.contains(&json!(slug))));
        }
        for key in KEPT {
            rules.entry(key).or_insert_with(|| present[key].take());
        }
        rules.retain(|key, value| !(KEPT.contains(&key.as_str()) && value.is_null()));
    }
    let fault = |error| Error::invalid(format!("The contest could not be read: {error}."));
    let known = json!(ContestRules::deserialize(&body).map_err(fault)?);
    let keys = body.as_object().into_iter().flat_map(Map::keys);
    let unknown = keys.filter(|key| known.get(key).is_none() && !READ_ONLY.contains(&key.as_str()));
    Error::check(
        unknown
            .map(|key| ("rules", Err(format!("A contest has no rule named `{key:.40}`.").into()))),
    )?;
    serde_json::from_value(body).map_err(fault)
}

/// List contests
#[utoipa::path(get, path = "/contests", tag = "contests", params(Archived, PageQuery), responses((status = 200, description = "Latest start first", body = Page<ContestView>)))]
async fn list_contests(
    State(app): Shared,
    me: Me,
    Query(Archived { archived }): Query<Archived>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ContestView>> {
    page.slice(app.contests.list(me.actor(), archived)).map(Json)
}

/// Create a contest (teacher)
///
/// A problem that has no live test set gets its newest ready one, and is seen through the contest alone.
#[utoipa::path(post, path = "/contests", tag = "contests", request_body = NewContest, responses((status = 201, description = "The contest", body = ContestView)))]
async fn create_contest(
    State(app): Shared,
    teacher: Teacher,
    Json(body): Json<Value>,
) -> Created<ContestView> {
    let new: NewContest = read(body, None)?;
    created(app.contests.create(&teacher, &new.slug, new.rules).await?)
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

/// Replace a contest's rules, which also extends it (owner)
#[utoipa::path(put, path = "/contests/{contest}", tag = "contests", request_body = ContestRules, responses((status = 200, description = "The contest", body = ContestView)))]
async fn replace_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(body): Json<Value>,
) -> Reply<ContestView> {
    app.contests.update(&me, &contest, |present| read(body, Some(present))).await.map(Json)
}

/// Delete a contest (owner)
#[utoipa::path(delete, path = "/contests/{contest}", tag = "contests", params(Deletion), responses((status = 204, description = "Deleted")))]
async fn delete_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Query(Deletion { with_submissions }): Query<Deletion>,
) -> Result<StatusCode> {
    let check = |_, work: &Belongings| match work.submissions + work.attempts + work.marks {
        1.. if !with_submissions => Err(Error::Conflict(
            "A contest that has submissions or attempts stays, as does one with marks by hand. \
             With `with_submissions=true` they go too."
                .into(),
        )),
        _ => Ok(()),
    };
    app.contests.delete(&me, &contest, check).await.map(|()| StatusCode::NO_CONTENT)
}

/// Copy a contest to new dates (owner)
///
/// The copy has the rules and the staff, and no submissions, teams, rulings, marks or messages.
#[utoipa::path(post, path = "/contests/{contest}/copy", tag = "contests", request_body = ContestCopy, responses((status = 201, description = "The new contest", body = ContestView)))]
async fn copy_contest(
    State(app): Shared,
    teacher: Teacher,
    Path(contest): Path<String>,
    Json(body): Json<Map<String, Value>>,
) -> Created<ContestView> {
    let fault = |error| Error::invalid(format!("The copy could not be read: {error}."));
    let ContestCopy { slug, starts_at } = serde_json::from_value(json!(body)).map_err(fault)?;
    let revise = |original: &ContestRules| {
        let mut rules: Map<String, Value> =
            serde_json::from_value(json!(original)).map_err(fault)?;
        rules.remove("weights");
        rules.extend(body);
        read(rules.into(), Some(original))
    };
    created(app.contests.copy(&teacher, (&contest, &slug), starts_at, revise).await?)
}

/// Take a contest that is over out of the lists, or put it back (owner)
#[utoipa::path(post, path = "/contests/{contest}/archive", tag = "contests", request_body = Archiving, responses((status = 200, description = "The contest", body = ContestView)))]
async fn archive_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(Archiving { archived }): Json<Archiving>,
) -> Reply<ContestView> {
    app.contests.set_archived(&me, &contest, archived).await.map(Json)
}

/// Begin one's personal window
///
/// Starting again changes nothing. A team shares one window.
#[utoipa::path(post, path = "/contests/{contest}/start", tag = "contests", responses((status = 200, description = "The contest, with one's deadline", body = ContestView)))]
async fn start_window(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.start(&me, &contest).await.map(Json)
}

/// Freeze the public scoreboard (owner)
#[utoipa::path(post, path = "/contests/{contest}/freeze", tag = "contests", responses((status = 200, description = "The contest", body = ContestView)))]
async fn freeze_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.set_frozen(&me, &contest, true, |_, _| Ok(())).await.map(Json)
}

/// Unfreeze the public scoreboard (owner)
#[utoipa::path(post, path = "/contests/{contest}/unfreeze", tag = "contests", responses((status = 200, description = "The contest", body = ContestView)))]
async fn unfreeze_contest(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
) -> Reply<ContestView> {
    app.contests.set_frozen(&me, &contest, false, |_, _| Ok(())).await.map(Json)
}

/// Give a user or their team extra time, or disqualify them (staff)
#[utoipa::path(put, path = "/contests/{contest}/rulings/{name}", tag = "contests", request_body = Ruling, responses((status = 200, description = "The ruling", body = Ruling)))]
async fn set_ruling(
    State(app): Shared,
    me: Me,
    Path((contest, name)): Path<(String, String)>,
    Json(ruling): Json<Ruling>,
) -> Reply<Ruling> {
    app.contests.set_ruling(&me, &contest, &name, |_, _| Ok(ruling)).await.map(|_| Json(ruling))
}
