//! Signing in through a provider. What the two steps share stays in a cookie of the browser's, so
//! that starting costs the server no memory, and no other browser can finish.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect};
use axum::routing::get;
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::returning::Next;
use super::sign_in::{cookie, let_in};
use super::{Reply, Routes};
use crate::app::{App, Error};
use crate::domain::Hash;
use crate::locale::text;
use crate::oidc::Pending;
use crate::web::Shared;
use crate::web::body::header_text;
use crate::web::extract::Query;

const SECONDS_TO_SIGN_IN: i64 = 15 * 60;
/// A longer address would not fit the cookie.
const LONGEST_NEXT: usize = 1000;

pub fn routes() -> Routes {
    Router::new().route("/login/oidc", get(begin)).route("/login/oidc/callback", get(finish))
}

#[derive(Deserialize)]
struct Return {
    #[serde(default)]
    state: String,
    code: Option<String>,
    error: Option<String>,
}

/// The provider takes only the addresses that are registered with it, so a false `Host` gains nothing.
fn callback(app: &App, headers: &HeaderMap) -> String {
    let typed = || format!("http://{}", header_text(headers, header::HOST).unwrap_or_default());
    app.settings.public_url.clone().unwrap_or_else(typed) + "/login/oidc/callback"
}

/// Each tab that is signing in has its own.
fn cookie_for(state: &str) -> String {
    format!("outjudge_sign_on_{:.12}", Hash::of(state).to_string())
}

async fn begin(State(app): Shared, headers: HeaderMap, Query(Next { next }): Query<Next>) -> Reply {
    let (address, pending) = app.single_sign_on.begin(callback(&app, &headers)).await?;
    let next = if next.len() > LONGEST_NEXT { "/" } else { &next };
    let kept = hex::encode(serde_json::to_vec(&(&pending, next)).map_err(Error::internal)?);
    let kept = cookie(&app, &cookie_for(&pending.state), &kept, SECONDS_TO_SIGN_IN);
    Ok(([kept], Redirect::to(&address)).into_response())
}

async fn finish(
    State(app): Shared,
    headers: HeaderMap,
    jar: CookieJar,
    Query(reply): Query<Return>,
) -> Reply {
    app.single_sign_on.check_is_on()?;
    let name = cookie_for(&reply.state);
    let kept =
        jar.get(&name).and_then(|it| serde_json::from_slice(&hex::decode(it.value()).ok()?).ok());
    let Some((pending, next)) = kept.filter(|(it, _): &(Pending, String)| it.state == reply.state)
    else {
        let text = text!("sso-stale");
        return Err(Error::Forbidden(text));
    };
    let signed_in = async {
        let Some(code) = reply.code.filter(|_| reply.error.is_none()) else {
            let why = reply.error.unwrap_or("no code".into());
            return Err(Error::Forbidden(text!("sso-declined", why = format!("{why:.60}"))));
        };
        let user = app.single_sign_on.finish(callback(&app, &headers), pending, code).await?;
        let_in(&app, &user, &jar, &next).await
    };
    Ok((AppendHeaders([cookie(&app, &name, "", 0)]), signed_in.await).into_response())
}
