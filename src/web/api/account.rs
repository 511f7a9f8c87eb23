use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::openapi::File;
use super::{Created, Json, Reply, Routes, created};
use crate::app::{NewAccount, Page, PageQuery, Result, UserView, own_data, read_language};
use crate::domain::User;
use crate::store::Token;
use crate::web::Shared;
use crate::web::download::Delivery;
use crate::web::extract::{Me, Path, Peer, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(register_user))
        .routes(routes!(sign_in))
        .routes(routes!(get_me, update_me))
        .routes(routes!(download_own_data))
        .routes(routes!(change_password))
        .routes(routes!(list_tokens, create_token))
        .routes(routes!(revoke_token))
}

#[derive(Deserialize, ToSchema)]
struct SignIn {
    name: String,
    password: String,
    /// For the new token.
    label: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct PasswordChange {
    current: String,
    #[schema(min_length = 8, max_length = 1024)]
    new: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OwnChanges {
    /// Such as `it`. Empty lets pages follow the browser.
    language: String,
}

#[derive(Deserialize, ToSchema)]
struct TokenLabel {
    #[schema(min_length = 1, max_length = 200)]
    label: String,
}

#[derive(Serialize, ToSchema)]
struct NewToken {
    /// It is shown this once.
    token: String,
}

/// Register, where registration is open
#[utoipa::path(post, path = "/register", tag = "account", security(()), request_body = NewAccount, responses((status = 201, description = "The user", body = UserView)))]
async fn register_user(
    State(app): Shared,
    Peer(from): Peer,
    Json(account): Json<NewAccount>,
) -> Created<UserView> {
    created(app.accounts.register(&account, from).await?.into())
}

/// Trade a name and password for a token
#[utoipa::path(post, path = "/login", tag = "account", security(()), request_body = SignIn, responses((status = 201, description = "A new token", body = NewToken)))]
async fn sign_in(State(app): Shared, Json(given): Json<SignIn>) -> Created<NewToken> {
    let user = app.auth.verify(&given.name, &given.password, None).await?;
    created(NewToken {
        token: app.auth.create_token(&user, given.label.as_deref().unwrap_or("API")).await?,
    })
}

/// Get the token's user
#[utoipa::path(get, path = "/me", tag = "account", responses((status = 200, description = "The user", body = UserView)))]
async fn get_me(me: Me) -> Json<UserView> {
    Json(User::clone(&me).into())
}

/// Set the language of one's pages
#[utoipa::path(post, path = "/me", tag = "account", request_body = OwnChanges, responses((status = 200, description = "The user", body = UserView)))]
async fn update_me(State(app): Shared, me: Me, Json(changes): Json<OwnChanges>) -> Reply<UserView> {
    let language = read_language(&changes.language)?;
    app.accounts.choose_language(&me, language.clone()).await?;
    Ok(Json(User { language, ..User::clone(&me) }.into()))
}

/// Download all one's own data
#[utoipa::path(get, path = "/me/data.zip", tag = "account", responses((status = 200, description = "A zip", body = File, content_type = "application/zip")))]
async fn download_own_data(State(app): Shared, me: Me, delivery: Delivery) -> Result<Response> {
    delivery.zip(own_data(&app, &me).await?).await
}

/// Change one's password, which ends all browser sessions
#[utoipa::path(post, path = "/me/password", tag = "account", request_body = PasswordChange, responses((status = 204, description = "Changed")))]
async fn change_password(
    State(app): Shared,
    me: Me,
    Json(change): Json<PasswordChange>,
) -> Result<StatusCode> {
    app.accounts.change_password(&me, (&change.current, &change.new), false, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List one's tokens
#[utoipa::path(get, path = "/tokens", tag = "account", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<Token>)))]
async fn list_tokens(
    State(app): Shared,
    me: Me,
    Query(page): Query<PageQuery>,
) -> Reply<Page<Token>> {
    page.slice(app.auth.tokens(&me).await?).map(Json)
}

/// Make a token
#[utoipa::path(post, path = "/tokens", tag = "account", request_body = TokenLabel, responses((status = 201, description = "The token", body = NewToken)))]
async fn create_token(
    State(app): Shared,
    me: Me,
    Json(given): Json<TokenLabel>,
) -> Created<NewToken> {
    created(NewToken { token: app.auth.create_token(&me, &given.label).await? })
}

/// Revoke a token
#[utoipa::path(delete, path = "/tokens/{id}", tag = "account", responses((status = 204, description = "Revoked")))]
async fn revoke_token(State(app): Shared, me: Me, Path(id): Path<String>) -> Result<StatusCode> {
    app.auth.revoke_token(&me, &id).await.map(|()| StatusCode::NO_CONTENT)
}
