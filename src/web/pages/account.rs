//! One's own profile, password and tokens.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use axum_extra::extract::CookieJar;

use super::chart::StepChart;
use super::chrome::Chrome;
use super::done::Done;
use super::fields::{Fields, tick};
use super::reader::{Local, Translate};
use super::sign_in::{device, let_in};
use super::widgets::Widget;
use super::{Reply, Routes, show};
use crate::app::{App, ProblemSummary};
use crate::domain::{Size, User};
use crate::locale::text;
use crate::store::Token;
use crate::web::Shared;
use crate::web::extract::{Me, Path};

pub fn routes() -> Routes {
    Router::new()
        .route("/account", get(show_profile))
        .route("/account/settings", get(show_settings))
        .route("/account/password", post(change_password))
        .route("/account/tokens", post(create_token))
        .route("/account/tokens/{id}/revoke", post(revoke_token))
}

#[derive(Template)]
#[template(path = "profile.html")]
struct ProfilePage<'a> {
    chrome: Chrome,
    me: &'a User,
    score: f64,
    solved: usize,
    tried: Vec<ProblemSummary>,
    chart: Option<StepChart>,
    stored: Size,
    quota: Size,
}

#[derive(Template)]
#[template(path = "settings.html")]
struct SettingsPage<'a> {
    chrome: Chrome,
    me: &'a User,
    password_form: &'a Fields,
    token_form: &'a Fields,
    tokens: Vec<Token>,
    new_token: Option<String>,
}

async fn show_profile(State(app): Shared, chrome: Chrome, me: Me) -> Reply {
    let tried = app.problems.tried_by(&me).await?;
    let scores = app.results.score_over_time(&me).await?;
    show(ProfilePage {
        chrome,
        me: &me,
        score: scores.last().map_or(0.0, |(_, score)| *score),
        solved: tried.iter().filter(|problem| problem.progress.solved).count(),
        tried,
        chart: StepChart::new(
            text!("chart-score"),
            (me.created_at, app.clock.now()),
            None,
            &[(me.display_name.clone(), scores)],
        ),
        stored: app.uploads.stored_by(&me).await?,
        quota: app.uploads.quota_of(&me),
    })
}

enum Outcome {
    Nothing,
    PasswordRefused(Fields),
    TokenRefused(Fields),
    TokenMade(String),
}

async fn settings_page(app: &App, chrome: Chrome, me: &User, outcome: Outcome) -> Reply {
    let (blank, tokens) =
        (&Fields::from_iter([("revoke_tokens", tick(true))]), app.auth.tokens(me).await?);
    let page = SettingsPage {
        chrome,
        me,
        password_form: blank,
        token_form: blank,
        tokens,
        new_token: None,
    };
    match outcome {
        Outcome::Nothing => show(page),
        Outcome::PasswordRefused(form) => form.show(SettingsPage { password_form: &form, ..page }),
        Outcome::TokenRefused(form) => form.show(SettingsPage { token_form: &form, ..page }),
        Outcome::TokenMade(token) => show(SettingsPage { new_token: Some(token), ..page }),
    }
}

async fn show_settings(State(app): Shared, chrome: Chrome, me: Me) -> Reply {
    settings_page(&app, chrome, &me, Outcome::Nothing).await
}

async fn change_password(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    jar: CookieJar,
    form: Fields,
) -> Reply {
    let (passwords, revoke) = ((form.raw("current"), form.raw("new")), form.is_on("revoke_tokens"));
    match app.accounts.change_password(&me, passwords, revoke, device(&jar)).await {
        Ok(()) => {
            let next = format!("/account/settings?done={}", Done::PasswordChanged);
            let_in(&app, &me, &jar, &next).await
        }
        Err(error) => {
            settings_page(&app, chrome, &me, Outcome::PasswordRefused(form.failed(error)?)).await
        }
    }
}

async fn create_token(State(app): Shared, chrome: Chrome, me: Me, form: Fields) -> Reply {
    let outcome = match app.auth.create_token(&me, form.get("label")).await {
        Ok(token) => Outcome::TokenMade(token),
        Err(error) => Outcome::TokenRefused(form.failed(error)?),
    };
    settings_page(&app, chrome, &me, outcome).await
}

async fn revoke_token(State(app): Shared, me: Me, Path(id): Path<String>) -> Reply {
    app.auth.revoke_token(&me, &id).await?;
    Done::TokenRevoked.at("/account/settings")
}
