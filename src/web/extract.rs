//! What handlers take from a request's head. Every refusal is an [`Error`].

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::body::header_text;
use crate::app::{Admin, App, Error, ProblemContext, Result, Teacher};
use crate::domain::{Actor, Audience, CredentialKind, User};
use crate::locale::{LanguageTag, text};

pub const SESSION_COOKIE: &str = "outjudge_session";
const LONGEST_WAIT_SECONDS: f64 = 600.0;

/// A bad token is refused. A stale session cookie only leaves the viewer anonymous.
pub async fn identify(app: &App, headers: &HeaderMap) -> Result<Option<Arc<User>>> {
    let credentials = header_text(headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
    if let Some((_, token)) =
        credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
    {
        let refused = || {
            Error::Unauthenticated(
                "This token is unknown or revoked, or its user is disabled.".into(),
            )
        };
        return app
            .auth
            .authenticate(CredentialKind::Token, token.trim())
            .await?
            .ok_or_else(refused)
            .map(Some);
    }
    match CookieJar::from_headers(headers).get(SESSION_COOKIE) {
        Some(session) => app.auth.authenticate(CredentialKind::Session, session.value()).await,
        None => Ok(None),
    }
}

/// Whoever is asking, signed in or not.
pub struct Viewer(pub Option<Arc<User>>);

impl Viewer {
    pub fn user(&self) -> Option<&User> {
        self.0.as_deref()
    }

    pub fn actor(&self) -> Actor<'_> {
        self.user().map_or(Actor::Stranger, User::actor)
    }
}

impl FromRequestParts<Arc<App>> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        // A judge that is closed to newcomers shows them nothing.
        match app.settings.registration_open {
            true => identify(app, &parts.headers).await.map(Self),
            false => Me::from_request_parts(parts, app).await.map(|Me(user)| Self(Some(user))),
        }
    }
}

/// Whoever asks for a scoreboard, which may be open to strangers where nothing else is.
pub struct Spectator(pub Viewer);

impl FromRequestParts<Arc<App>> for Spectator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Path(slug) = Path::<String>::from_request_parts(parts, app).await?;
        let audience =
            app.catalog.current().contest_named(&slug).and_then(|it| it.rules.scoreboard);
        match audience {
            Some(Audience::Public) => Ok(Self(Viewer(identify(app, &parts.headers).await?))),
            _ => Viewer::from_request_parts(parts, app).await.map(Self),
        }
    }
}

/// A signed-in user.
pub struct Me(pub Arc<User>);

impl Deref for Me {
    type Target = User;

    fn deref(&self) -> &User {
        &self.0
    }
}

impl FromRequestParts<Arc<App>> for Me {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let nobody =
            || Error::Unauthenticated("Sign in, or send `Authorization: Bearer TOKEN`.".into());
        identify(app, &parts.headers).await?.map(Self).ok_or_else(nobody)
    }
}

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        Me::from_request_parts(parts, app).await?.0.try_into()
    }
}

impl FromRequestParts<Arc<App>> for Teacher {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        Me::from_request_parts(parts, app).await?.0.try_into()
    }
}

/// The problem that a route's `{slug}`, and its `{contest}` if it has one, name.
impl FromRequestParts<Arc<App>> for ProblemContext {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        let Path(names) = Path::<HashMap<String, String>>::from_request_parts(parts, app).await?;
        let name = |key: &str| names.get(key).map(String::as_str);
        app.catalog.context(viewer.actor(), name("contest"), name("slug").unwrap_or_default()).await
    }
}

/// The address that the connection comes from. Behind a proxy it is the proxy's.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

impl FromRequestParts<Arc<App>> for Peer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self> {
        parts.extensions.get().copied().ok_or_else(|| Error::internal("the peer is not known"))
    }
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<App>> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|_| Error::NotFound(text!("not-found-address")))
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Arc<App>> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self> {
        let fault = |error| Error::invalid(format!("The query could not be read: {error}."));
        serde_html_form::from_str(parts.uri.query().unwrap_or_default()).map(Self).map_err(fault)
    }
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WaitQuery {
    /// Holds the reply until the work is done, for up to this many seconds (600 at most).
    #[param(minimum = 0)]
    wait: Option<f64>,
}

/// How long the client is willing to wait for a result.
pub struct Wait(pub Duration);

impl FromRequestParts<Arc<App>> for Wait {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let fault = || Error::invalid("`wait` is a number of seconds, from 0.");
        let Query(WaitQuery { wait }) =
            Query::from_request_parts(parts, app).await.map_err(|_| fault())?;
        let seconds = wait.unwrap_or(0.0).clamp(f64::MIN, LONGEST_WAIT_SECONDS);
        Duration::try_from_secs_f64(seconds).map(Self).map_err(|_| fault())
    }
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InLanguage {
    /// Such as `it`. Without it, or if the problem has no such text, the main one is given.
    #[param(value_type = Option<String>)]
    pub language: Option<LanguageTag>,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Archived {
    /// In a list: those that are archived, in place of the others.
    #[serde(default)]
    #[param(required = false)]
    pub archived: bool,
}
