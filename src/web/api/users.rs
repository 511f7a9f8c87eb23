use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Json, Reply, Routes};
use crate::app::{
    Admin, ImportedUser, Page, PageQuery, Result, RosterUpload, Teacher, Trust, UserChanges,
    UserView,
};
use crate::domain::Time;
use crate::web::Shared;
use crate::web::body::Document;
use crate::web::download::Delivery;
use crate::web::extract::{Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users))
        .routes(routes!(import_users))
        .routes(routes!(update_user))
        .routes(routes!(erase_user))
        .routes(routes!(reset_password))
        .routes(routes!(lift_sign_in_delay))
        .routes(routes!(purge_outputs))
        .routes(routes!(get_gradebook))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct UserFilter {
    /// Part of a name or display name.
    search: Option<String>,
    group: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ImportOptions {
    /// A group that everyone on the roster joins.
    group: Option<String>,
    /// The contest in which the roster's `team` column makes teams.
    contest: Option<String>,
    /// The code page of a file that is not Unicode, such as `windows-1254`. Left out, it is guessed.
    encoding: Option<String>,
    /// Reads the roster and stores nothing.
    preview: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct NewPassword {
    password: String,
}

#[derive(Deserialize, ToSchema)]
struct PurgeBefore {
    before: Time,
}

#[derive(Serialize, ToSchema)]
pub struct Count {
    pub submissions: u64,
}

/// List users (admin)
#[utoipa::path(get, path = "/users", tag = "users", params(UserFilter, PageQuery), responses((status = 200, description = "By name", body = Page<UserView>)))]
async fn list_users(
    State(app): Shared,
    admin: Admin,
    Query(filter): Query<UserFilter>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<UserView>> {
    app.accounts
        .users(&admin, &filter.search.unwrap_or_default(), filter.group.as_deref(), &page)
        .await
        .map(Json)
}

/// Import a roster (teacher)
///
/// The columns are `name`, `display_name`, `group`, `team`, `email`, `external_id` and `password`, under these or their usual other headings. Canvas's and Moodle's exports are read as they are.
#[utoipa::path(post, path = "/users/import", tag = "users", params(ImportOptions), request_body(content = String, content_type = "text/csv"), responses((status = 200, description = "Everyone on the roster, in one page", body = Page<ImportedUser>)))]
async fn import_users(
    State(app): Shared,
    teacher: Teacher,
    Query(options): Query<ImportOptions>,
    Document(csv): Document,
) -> Reply<Page<ImportedUser>> {
    let (group, code_page) = (options.group.as_deref(), options.encoding.as_deref());
    let upload = RosterUpload {
        csv: &csv,
        group,
        contest: options.contest.as_deref(),
        code_page,
        trust: Trust::Names,
    };
    let plan = match options.preview {
        Some(true) => app.accounts.preview_roster(&teacher, &upload).await?,
        _ => app.accounts.import_roster(&teacher, &upload).await?,
    };
    Ok(Json(Page { items: plan.users, next: None }))
}

/// Change a user (admin)
#[utoipa::path(post, path = "/users/{name}/settings", tag = "users", request_body = UserChanges, responses((status = 200, description = "The user", body = UserView)))]
async fn update_user(
    State(app): Shared,
    admin: Admin,
    Path(name): Path<String>,
    Json(changes): Json<UserChanges>,
) -> Reply<UserView> {
    app.accounts.update_user(&admin, &name, changes).await.map(Json)
}

/// Erase a person (admin)
///
/// Their name, address, files and credentials go for good. Their results stay, under no name.
#[utoipa::path(delete, path = "/users/{name}", tag = "users", responses((status = 204, description = "Erased")))]
async fn erase_user(
    State(app): Shared,
    admin: Admin,
    Path(name): Path<String>,
) -> Result<StatusCode> {
    app.accounts.erase(&admin, &name, |_| Ok(())).await.map(|()| StatusCode::NO_CONTENT)
}

/// Give a user a new password, and end their sessions and tokens (teacher)
///
/// A teacher can do so for an account that their roster made, while it is in nobody else's group.
#[utoipa::path(post, path = "/users/{name}/reset-password", tag = "users", responses((status = 200, description = "The password", body = NewPassword)))]
async fn reset_password(
    State(app): Shared,
    teacher: Teacher,
    Path(name): Path<String>,
) -> Reply<NewPassword> {
    Ok(Json(NewPassword { password: app.accounts.reset_password(&teacher, &name).await? }))
}

/// Lift the delay after failed sign-ins (admin)
#[utoipa::path(post, path = "/users/{name}/unlock", tag = "users", responses((status = 204, description = "Lifted")))]
async fn lift_sign_in_delay(
    State(app): Shared,
    admin: Admin,
    Path(name): Path<String>,
) -> Result<StatusCode> {
    app.accounts.lift_sign_in_delay(&admin, &name).await.map(|()| StatusCode::NO_CONTENT)
}

/// Delete the files of a user's older submissions, and keep their verdicts (admin)
#[utoipa::path(post, path = "/users/{name}/purge", tag = "users", request_body = PurgeBefore, responses((status = 200, description = "How many were purged", body = Count)))]
async fn purge_outputs(
    State(app): Shared,
    admin: Admin,
    Path(name): Path<String>,
    Json(given): Json<PurgeBefore>,
) -> Reply<Count> {
    Ok(Json(Count { submissions: app.accounts.purge_outputs(&admin, &name, given.before).await? }))
}

/// Get a group's marks across contests (admin)
#[utoipa::path(get, path = "/groups/{group}/gradebook.csv", tag = "users", responses((status = 200, description = "A row for each member", body = String, content_type = "text/csv")))]
async fn get_gradebook(
    State(app): Shared,
    admin: Admin,
    Path(group): Path<String>,
    delivery: Delivery,
) -> Result<Response> {
    delivery.file(app.scoreboards.gradebook(&admin, &group).await?).await
}
