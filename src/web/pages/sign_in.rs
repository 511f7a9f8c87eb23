//! Getting in and out: signing in, registering, and the first admin.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;

use super::chrome::Chrome;
use super::fields::Fields;
use super::reader::{Local, Translate};
use super::returning::Next;
use super::returning::destination;
use super::widgets::InUrl;
use super::{Reply, Routes};
use crate::app::{App, DEVICE_DAYS, Error, NewAccount, SESSION_DAYS, SignedIn};
use crate::domain::User;
use crate::locale::text;
use crate::web::Shared;
use crate::web::extract::{Path, Peer, Query, SESSION_COOKIE};

const DEVICE_COOKIE: &str = "outjudge_device";

pub fn routes() -> Routes {
    Router::new()
        .route("/login", get(show_sign_in).post(sign_in))
        .route("/logout", post(sign_out))
        .route("/register", get(show_registration).post(register))
        .route("/setup/{secret}", get(show_setup).post(set_up))
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "register.html")]
struct RegisterPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    first_admin: bool,
}

pub fn device(jar: &CookieJar) -> Option<&str> {
    jar.get(DEVICE_COOKIE)
        .map(Cookie::value)
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub fn cookie(app: &App, name: &str, value: &str, seconds: i64) -> (&'static str, String) {
    // Secure would break plain HTTP on a school's network.
    let secure = app.settings.public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
    let secure = if secure { "; Secure" } else { "" };
    (
        "set-cookie",
        format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"),
    )
}

/// Starts a session and goes on to `next`, if that is a page of this site.
pub async fn let_in(app: &App, user: &User, jar: &CookieJar, next: &str) -> Reply {
    let SignedIn { session, device } = app.auth.start_session(user, device(jar)).await?;
    let cookies = [
        cookie(app, SESSION_COOKIE, &session, SESSION_DAYS * 86_400),
        cookie(app, DEVICE_COOKIE, &device, DEVICE_DAYS * 86_400),
    ];
    Ok((axum::response::AppendHeaders(cookies), Redirect::to(&destination(next))).into_response())
}

fn new_account(form: &Fields) -> NewAccount {
    let (name, display_name) = (form.get("name").into(), form.get("display_name").into());
    NewAccount { name, display_name, password: form.raw("password").into() }
}

async fn show_sign_in(chrome: Chrome, Query(Next { next }): Query<Next>) -> Reply {
    let form = Fields::from_iter([("next", next)]);
    form.show(SignInPage { chrome, form: &form })
}

async fn sign_in(State(app): Shared, chrome: Chrome, jar: CookieJar, form: Fields) -> Reply {
    let form = match app.auth.verify(form.get("name"), form.raw("password"), device(&jar)).await {
        Ok(user) => return let_in(&app, &user, &jar, form.get("next")).await,
        Err(error) => form.failed(error)?,
    };
    form.show(SignInPage { chrome, form: &form })
}

async fn sign_out(State(app): Shared, jar: CookieJar) -> Reply {
    if let Some(session) = jar.get(SESSION_COOKIE) {
        app.auth.end_session(session.value()).await?;
    }
    Ok(([cookie(&app, SESSION_COOKIE, "", 0)], Redirect::to("/")).into_response())
}

async fn show_registration(chrome: Chrome, Query(Next { next }): Query<Next>) -> Reply {
    if !chrome.registration_open {
        return Err(Error::Forbidden(text!("registration-closed")));
    }
    let form = Fields::from_iter([("next", next)]);
    form.show(RegisterPage { chrome, form: &form, first_admin: false })
}

async fn register(
    State(app): Shared,
    Peer(from): Peer,
    chrome: Chrome,
    jar: CookieJar,
    form: Fields,
) -> Reply {
    let form = match app.accounts.register(&new_account(&form), from).await {
        Ok(user) => return let_in(&app, &user, &jar, form.get("next")).await,
        Err(error) => form.failed(error)?,
    };
    form.show(RegisterPage { chrome, form: &form, first_admin: false })
}

async fn show_setup(State(app): Shared, chrome: Chrome, Path(secret): Path<String>) -> Reply {
    app.accounts.check_setup(&secret).await?;
    super::show(RegisterPage { chrome, form: &Fields::default(), first_admin: true })
}

async fn set_up(
    State(app): Shared,
    chrome: Chrome,
    jar: CookieJar,
    Path(secret): Path<String>,
    form: Fields,
) -> Reply {
    let form = match app.accounts.set_up(&secret, &new_account(&form)).await {
        Ok(user) => return let_in(&app, &user, &jar, "/admin").await,
        Err(error) => form.failed(error)?,
    };
    form.show(RegisterPage { chrome, form: &form, first_admin: true })
}
