//! A form acts once. Each is drawn with a random key, and when the same key comes back with the
//! same content, the sender gets the first reply again. Other content is a new request: the user
//! went back and changed something.
//!
//! Replies can hold passwords, so they are kept in memory alone. The store only learns that the
//! form has acted, and where it led. A repeat that is no double click is told that it is one, since
//! things may have changed meanwhile.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::body::{Document, header_text};
use super::extract::SESSION_COOKIE;
use super::pages::Done;
use crate::app::{App, Error, Result};
use crate::domain::{CredentialKind, Hash};
use crate::store::SentForm;

pub const FORM_KEY: &str = "form_key";

const KEPT_FOR: Duration = Duration::from_secs(12 * 60 * 60);
const DOUBLE_CLICK: Duration = Duration::from_secs(5);
/// Chrome drops the pages that it keeps for Back when a cookie changes. Back then draws a form
/// afresh, with a new key and without what was sent in it, even where JavaScript is off.
const ACTED_COOKIE: &str = "outjudge_acted";
const MOST_KEPT: usize = 4096;
const MOST_KEPT_BYTES: usize = 32 << 20;
const SENT_BEFORE: &str = "This form was sent before, so nothing has been done again. What it \
    showed then cannot be shown a second time.";

/// Marks a reply after which nothing has changed, so that a repeat gets a fresh one.
#[derive(Clone)]
pub struct Preview;

pub struct Forms {
    app: Arc<App>,
    under_way: Mutex<HashSet<Hash>>,
    ended: Notify,
    /// Oldest first.
    replies: Mutex<VecDeque<Arc<KeptReply>>>,
}

struct KeptReply {
    digest: Hash,
    /// By the clock's uptime.
    at: Duration,
    /// The session that sent the form, and the one that the browser had afterwards.
    sessions: [Option<String>; 2],
    status: StatusCode,
    headers: HeaderMap,
    body: Bytes,
}

impl KeptReply {
    fn response(&self) -> Response {
        (self.status, self.headers.clone(), self.body.clone()).into_response()
    }
}

/// One request that carries a form.
pub struct Sending {
    forms: Arc<Forms>,
    path: String,
    session: Option<String>,
    turn: Mutex<Option<Turn>>,
}

enum Turn {
    First(Claim),
    Repeat(Response),
}

/// A repeat waits for as long as this is held.
struct Claim(Arc<Forms>, Hash);

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.under_way.lock().remove(&self.1);
        self.0.ended.notify_waiters();
    }
}

pub async fn act_once(
    State(forms): State<Arc<Forms>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let (mut head, mut body) = request.into_parts();
    let sending = Arc::new(Sending {
        forms: forms.clone(),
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
        let Document(bytes) = Document::from_request(whole, &forms.app).await?;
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
        Some(Turn::First(claim)) => forms.keep(claim.1, sending.session.clone(), response).await?,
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
        let digest = Hash::of(serde_json::json!([self.path, fields]).to_string());
        let claim = self.forms.claim(digest).await;
        let (turn, outcome) = match self.forms.first_reply(digest, &self.session).await? {
            Some(first) => (Turn::Repeat(first), Err(Error::Conflict(SENT_BEFORE.into()))),
            None => (Turn::First(claim), Ok(())),
        };
        *self.turn.lock() = Some(turn);
        outcome
    }
}

impl Forms {
    pub fn new(app: Arc<App>) -> Arc<Self> {
        let (under_way, ended, replies) = Default::default();
        Arc::new(Self { app, under_way, ended, replies })
    }

    async fn claim(self: &Arc<Self>, digest: Hash) -> Claim {
        loop {
            let ended = self.ended.notified();
            if self.under_way.lock().insert(digest) {
                return Claim(self.clone(), digest);
            }
            ended.await;
        }
    }

    async fn first_reply(
        &self,
        digest: Hash,
        session: &Option<String>,
    ) -> Result<Option<Response>> {
        let now = self.app.clock.uptime();
        let is_first = |it: &&Arc<KeptReply>| it.digest == digest && now < it.at + KEPT_FOR;
        let is_own = |it: &&Arc<KeptReply>| it.sessions.contains(session);
        let (kept, latest) = {
            let replies = self.replies.lock();
            (replies.iter().rfind(is_first).cloned(), replies.iter().rfind(is_own).cloned())
        };
        // Whoever comes to a shared computer next must not see the slips by pressing Back.
        if let Some(kept) = kept.filter(|it| it.sessions.contains(session))
            && let [_, Some(after)] = &kept.sessions
            && self.app.auth.authenticate(CredentialKind::Session, after).await?.is_some()
        {
            let is_double_click =
                now < kept.at + DOUBLE_CLICK && latest.is_some_and(|it| it.digest == digest);
            return Ok(Some(match header_text(&kept.headers, header::LOCATION) {
                Some(location) if !is_double_click && kept.sessions[0] == kept.sessions[1] => {
                    repeated(location)
                }
                _ => kept.response(),
            }));
        }
        Ok(self.app.sent_forms.find(digest).await?.map(|sent| match sent.location {
            Some(location) => repeated(&location),
            None => Error::Conflict(SENT_BEFORE.into()).into_response(),
        }))
    }

    /// A refusal has changed nothing, and is not kept.
    async fn keep(
        &self,
        digest: Hash,
        session: Option<String>,
        response: Response,
    ) -> Result<Response> {
        if response.status().as_u16() >= 400 || response.extensions().get::<Preview>().is_some() {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
        let new_session = session_set_by(&head.headers);
        // Without its cookie a repeat would not be signed in, so it had better act again.
        if new_session.is_none() {
            let location = header_text(&head.headers, header::LOCATION).map(Into::into);
            if let Err(error) = self.app.sent_forms.add(digest, &SentForm { location }).await {
                tracing::warn!(%error, "a form has acted, and that could not be recorded");
            }
        }
        let (at, sessions) = (self.app.clock.uptime(), [session.clone(), new_session.or(session)]);
        let (status, headers) = (head.status, head.headers);
        let kept = Arc::new(KeptReply { digest, at, sessions, status, headers, body });
        let mut replies = self.replies.lock();
        replies.push_back(kept.clone());
        let mut bytes: usize = replies.iter().map(|it| it.body.len()).sum();
        while let Some(oldest) = replies.front().filter(|it| it.digest != digest)
            && (replies.len() > MOST_KEPT || bytes > MOST_KEPT_BYTES || oldest.at + KEPT_FOR < at)
        {
            bytes -= oldest.body.len();
            replies.pop_front();
        }
        Ok(kept.response())
    }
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
