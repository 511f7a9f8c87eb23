//! A form acts once. Each is drawn with a random key, and when the same key comes back with the
//! same content, the sender gets the first reply again. Other content is a new request: the user
//! went back and changed something.
//!
//! A repeat that is no double click is told that it is one, since things may have changed meanwhile.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;
use parking_lot::Mutex;

use super::body::{Document, header_text};
use super::extract::SESSION_COOKIE;
use super::pages::Done;
use crate::app::{App, Error, FormContent, KeptReply, Result};
use crate::domain::{CredentialKind, Hash};
use crate::locale::{Text, text};
use crate::store::{Lock, SentForm};

pub const FORM_KEY: &str = "form_key";

const DOUBLE_CLICK: Duration = Duration::from_secs(5);
/// Chrome drops the pages that it keeps for Back when a cookie changes. Back then draws a form
/// afresh, with a new key and without what was sent in it, even where JavaScript is off.
const ACTED_COOKIE: &str = "outjudge_acted";
const SENT_BEFORE: Text = text!("form-sent-before");

/// Marks a reply after which nothing has changed, so that a repeat gets a fresh one.
#[derive(Clone)]
pub struct Preview;

/// One request that carries a form.
pub struct Sending {
    app: Arc<App>,
    path: String,
    session: Option<String>,
    turn: Mutex<Option<Turn>>,
}

enum Turn {
    /// A repeat waits for as long as the lock is held.
    First(FormContent, Lock),
    Repeat(Response),
}

pub async fn act_once(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let (mut head, mut body) = request.into_parts();
    let sending = Arc::new(Sending {
        app: app.clone(),
        path: head.uri.path().into(),
        session: CookieJar::from_headers(&head.headers)
            .get(SESSION_COOKIE)
            .map(|it| it.value().into()),
        turn: Mutex::default(),
    });
    let content_type = header_text(&head.headers, header::CONTENT_TYPE).unwrap_or_default();
    let mut begun = Ok(());
    if content_type.starts_with("multipart/") {
        // It is streamed, and only for those who may send it, so its reader calls `begin`.
        head.extensions.insert(sending.clone());
    } else {
        let whole = Request::from_parts(head.clone(), body);
        let Document(bytes) = Document::from_request(whole, &app).await?;
        let fields: Vec<(String, String)> = serde_html_form::from_bytes(&bytes).unwrap_or_default();
        begun =
            sending.begin(fields.iter().map(|(name, text)| (&**name, "", Hash::of(text)))).await;
        body = Body::from(bytes);
    }
    let response = match begun {
        Ok(()) => next.run(Request::from_parts(head, body)).await,
        Err(error) => error.into_response(),
    };
    let turn = sending.turn.lock().take();
    let mut response = match turn {
        None => response,
        Some(Turn::Repeat(first)) => first,
        Some(Turn::First(form, _lock)) => sending.keep(form, response).await?,
    };
    if response.status().is_redirection() {
        let fresh = uuid::Uuid::new_v4().simple();
        let acted = format!("{ACTED_COOKIE}={fresh}; Path=/; HttpOnly; SameSite=Lax");
        response.headers_mut().append(header::SET_COOKIE, acted.parse().map_err(Error::internal)?);
    }
    Ok(response)
}

impl Sending {
    /// Takes each field's name, file name and content. After an error the form must not act.
    pub async fn begin<'a>(
        &self,
        fields: impl Iterator<Item = (&'a str, &'a str, Hash)>,
    ) -> Result<()> {
        let fields: Vec<_> = fields.collect();
        if fields.iter().all(|(name, ..)| *name != FORM_KEY) {
            return Ok(());
        }
        let form = FormContent::of(&serde_json::json!([self.path, fields]).to_string());
        let lock = self.app.sent_forms.claim(form).await?;
        let (turn, outcome) = match self.first_reply(form).await? {
            Some(first) => (Turn::Repeat(first), Err(Error::Conflict(SENT_BEFORE))),
            None => (Turn::First(form, lock), Ok(())),
        };
        *self.turn.lock() = Some(turn);
        outcome
    }

    async fn first_reply(&self, form: FormContent) -> Result<Option<Response>> {
        // Whoever comes to a shared computer next must not see the slips by pressing Back.
        if let Some((kept, is_latest)) = self.app.sent_forms.reply_to(form, &self.session).await?
            && let [before, Some(after)] = &kept.sessions
            && self.app.auth.authenticate(CredentialKind::Session, after).await?.is_some()
        {
            let is_double_click = is_latest && self.app.clock.uptime() < kept.at + DOUBLE_CLICK;
            let first = response_of(&kept)?;
            return Ok(Some(match header_text(first.headers(), header::LOCATION) {
                Some(location) if !is_double_click && before.as_ref() == Some(after) => {
                    repeated(location)
                }
                _ => first,
            }));
        }
        Ok(self.app.sent_forms.find(form).await?.map(|sent| match sent.location {
            Some(location) => repeated(&location),
            None => Error::Conflict(SENT_BEFORE).into_response(),
        }))
    }

    /// A refusal has changed nothing, and is not kept.
    async fn keep(&self, form: FormContent, response: Response) -> Result<Response> {
        if response.status().as_u16() >= 400 || response.extensions().get::<Preview>().is_some() {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
        let (forms, new_session) = (&self.app.sent_forms, session_set_by(&head.headers));
        let mut recorded = Ok(());
        // Without its cookie a repeat would not be signed in, so it had better act again.
        if new_session.is_none() {
            let location = header_text(&head.headers, header::LOCATION).map(Into::into);
            recorded = forms.add(form, &SentForm { location }).await;
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let kept = KeptReply {
            at: self.app.clock.uptime(),
            sessions: [self.session.clone(), new_session.or(self.session.clone())],
            status: head.status.as_u16(),
            headers: head
                .headers
                .iter()
                .map(|(name, it)| (name.to_string(), text(it.as_bytes())))
                .collect(),
            body: text(&body),
        };
        if let Err(error) = recorded.and(forms.keep_reply(form, kept).await) {
            tracing::warn!(%error, "a form has acted, and that could not be recorded");
        }
        Ok(Response::from_parts(head, body.into()))
    }
}

fn response_of(kept: &KeptReply) -> Result<Response> {
    let head = Response::builder().status(kept.status);
    let head = kept.headers.iter().fold(head, |head, (name, value)| head.header(name, value));
    head.body(kept.body.clone().into()).map_err(Error::internal)
}

/// The page that the form led to, without its word of success.
fn repeated(location: &str) -> Response {
    let page = location.split(['?', '#']).next().unwrap_or(location);
    Done::Repeated.at(page).into_response()
}

fn session_set_by(headers: &HeaderMap) -> Option<String> {
    let cookies = headers.get_all(header::SET_COOKIE).iter();
    let mut cookies = cookies.filter_map(|it| Cookie::parse(it.to_str().ok()?).ok());
    cookies.find(|cookie| cookie.name() == SESSION_COOKIE).map(|cookie| cookie.value().into())
}
