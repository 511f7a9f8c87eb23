use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{Json, Reply, Routes};
use crate::app::{ClassChanges, ClassMember, Page, PageQuery, Result, Teacher};
use crate::store::Class;
use crate::web::Shared;
use crate::web::extract::{Archived, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_groups))
        .routes(routes!(get_group, update_group))
        .routes(routes!(list_members))
        .routes(routes!(remove_member))
}

/// List one's groups (teacher)
#[utoipa::path(get, path = "/groups", tag = "groups", params(Archived, PageQuery), responses((status = 200, description = "By name", body = Page<Class>)))]
async fn list_groups(
    State(app): Shared,
    teacher: Teacher,
    Query(Archived { archived }): Query<Archived>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<Class>> {
    page.slice(app.accounts.classes(&teacher, archived).await?).map(Json)
}

/// Get a group (owner)
#[utoipa::path(get, path = "/groups/{group}/settings", tag = "groups", responses((status = 200, description = "The group", body = Class)))]
async fn get_group(
    State(app): Shared,
    teacher: Teacher,
    Path(group): Path<String>,
) -> Reply<Class> {
    app.accounts.class(&teacher, &group).await.map(Json)
}

/// Rename, share or archive a group (owner)
#[utoipa::path(post, path = "/groups/{group}/settings", tag = "groups", request_body = ClassChanges, responses((status = 200, description = "The group", body = Class)))]
async fn update_group(
    State(app): Shared,
    teacher: Teacher,
    Path(group): Path<String>,
    Json(changes): Json<ClassChanges>,
) -> Reply<Class> {
    app.accounts.revise_class(&teacher, &group, |_| Ok(changes)).await.map(Json)
}

/// List a group's members (owner)
#[utoipa::path(get, path = "/groups/{group}/members", tag = "groups", params(PageQuery), responses((status = 200, description = "By name", body = Page<ClassMember>)))]
async fn list_members(
    State(app): Shared,
    teacher: Teacher,
    Path(group): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<ClassMember>> {
    page.slice(app.accounts.class_members(&teacher, &group).await?).map(Json)
}

/// Take a user out of a group (owner)
#[utoipa::path(delete, path = "/groups/{group}/members/{name}", tag = "groups", responses((status = 204, description = "Done")))]
async fn remove_member(
    State(app): Shared,
    teacher: Teacher,
    Path((group, name)): Path<(String, String)>,
) -> Result<StatusCode> {
    app.accounts.remove_from_class(&teacher, &group, &name).await.map(|()| StatusCode::NO_CONTENT)
}
