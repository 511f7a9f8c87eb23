//! Requests, and trying them again.

use std::fs::File;
use std::io;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::{Response, StatusCode};
use ureq::{Agent, Body, RequestBuilder, SendBody};

use super::partial::Partial;
use super::terminal::{clean, note};
use super::{Address, Multipart, Reply, Result};
use crate::app::path_segment;
use crate::domain::Hash;

/// Seconds to pause before each further try of a request whose connection failed.
const PAUSES: [u64; 5] = [0, 1, 2, 4, 8];
/// A longer `Retry-After` is reported instead of sat out.
const LONGEST_PAUSE_SECONDS: u64 = 60;
const SILENCE: Duration = Duration::from_secs(90);
/// A larger upload asks first, since a refusal in its midst would only show as a broken pipe.
const UNANNOUNCED_BYTES: u64 = 64 << 10;
const LARGEST_REPLY: u64 = 256 << 20;

/// A reply with an error's status.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub status: u16,
    detail: String,
}

pub struct Api {
    pub server: Address,
    token: Option<String>,
    agent: Agent,
}

type Sent = std::result::Result<Response<Body>, ureq::Error>;

/// Why one try of a request came to nothing.
enum Setback {
    /// The request may or may not have been carried out.
    Dropped(String),
    /// It broke, but has brought the work nearer to its end.
    Interrupted(String),
    /// Nothing was sent.
    Unreachable(String),
    Deferred(u64, Refusal),
    Final(Box<dyn std::error::Error + Send + Sync>),
}

impl From<ureq::Error> for Setback {
    fn from(error: ureq::Error) -> Self {
        use io::ErrorKind::*;
        use ureq::Error::*;
        match error {
            Io(error) => match error.kind() {
                ConnectionReset | ConnectionAborted | BrokenPipe | UnexpectedEof | TimedOut => {
                    Self::Dropped(error.to_string())
                }
                _ => Self::Unreachable(error.to_string()),
            },
            Timeout(ureq::Timeout::Connect) => Self::Unreachable(error.to_string()),
            Timeout(_) | BodyStalled => Self::Dropped(error.to_string()),
            _ => Self::Unreachable(error.to_string()),
        }
    }
}

impl Api {
    pub fn new(server: Address) -> Self {
        // A redirect could take a password or an upload to another host.
        let mut config = Agent::config_builder()
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("outjudge/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE));
        if server.is_local {
            config = config.proxy(None);
        }
        Self { server, token: None, agent: config.build().into() }
    }

    pub fn with_token(self, token: &str) -> Result<Self> {
        let token = token.trim();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("that is not a token: a token is one word of ASCII characters".into());
        }
        Ok(Self { token: Some(token.into()), ..self })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Reply<T>> {
        let send = || self.signed(self.agent.get(self.url(path))).call();
        Reply::new(self.persist(|| self.read_json(send()))?)
    }

    /// Only for requests that do no harm when they arrive twice.
    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<Reply<T>> {
        let send = || self.signed(self.agent.post(self.url(path))).send_json(body);
        Reply::new(self.persist(|| self.read_json(send()))?)
    }

    /// Up to `most` items of a list, from as many pages as it takes. `query` is empty or ends in `&`.
    pub fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &str,
        most: usize,
    ) -> Result<Reply<Vec<T>>> {
        #[derive(Deserialize)]
        struct Page {
            items: Vec<Value>,
            next: Option<String>,
        }
        let (mut items, mut next) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = next.take_if(|_| items.len() < most) {
            let (limit, cursor) = ((most - items.len()).min(200), path_segment(&cursor));
            let page: Page =
                self.get(&format!("{path}?{query}limit={limit}&cursor={cursor}"))?.value;
            next = page.next.filter(|_| !page.items.is_empty());
            items.extend(page.items);
        }
        let Reply { value, json } = Reply::new(items.into())?;
        Ok(Reply { value, json: json!({"items": json, "next": next}) })
    }

    /// Without an idempotency key, an upload that may have arrived whole is not sent again.
    pub fn upload<T: DeserializeOwned>(
        &self,
        path: &str,
        form: &Multipart,
        key: Option<&str>,
    ) -> Result<Reply<T>> {
        Reply::new(self.persist(|| {
            let mut request = (self.signed(self.agent.post(self.url(path))))
                .header("content-type", form.content_type())
                .header("content-length", form.length());
            if let Some(key) = key {
                request = request.header("idempotency-key", key);
            }
            if form.length() > UNANNOUNCED_BYTES {
                request = request.header("expect", "100-continue");
            }
            let mut stream = form.stream();
            let reply = self.read_json(request.send(SendBody::from_reader(&mut stream)));
            match (reply, stream.local_fault.take()) {
                (_, Some(fault)) => Err(Setback::Final(fault.into())),
                (Err(Setback::Dropped(cause)), _) if key.is_none() && stream.is_spent() => {
                    let text =
                        format!("no reply came ({cause}), so the upload may have been stored");
                    Err(Setback::Final(text.into()))
                }
                (reply, _) => reply,
            }
        })?)
    }

    /// `url` is a path that the server gave. It goes on from what `file` holds already, if that is the
    /// start of the file with the tag `known`.
    pub fn download(
        &self,
        url: &str,
        (file, known): (&File, Option<Hash>),
        most_bytes: u64,
        progress: impl Fn(u64),
    ) -> Result<()> {
        if !url.starts_with('/') {
            return Err(format!("the judge named a file on another server: {}", clean(url)).into());
        }
        let mut partial = Partial::new(file, known, most_bytes)?;
        self.persist(|| {
            let request = self.signed(self.agent.get(format!("{}{url}", self.server)));
            let request = partial
                .headers()
                .into_iter()
                .fold(request, |it, (name, value)| it.header(name, value));
            let (head, body) = self.accept(request.call())?.into_parts();
            let before = partial.bytes();
            partial.receive(&head, body.into_reader(), &progress).map_err(|error| {
                match Setback::from(ureq::Error::from(error)) {
                    Setback::Unreachable(cause) => {
                        Setback::Final(format!("cannot keep a download: {cause}").into())
                    }
                    Setback::Dropped(cause) if partial.bytes() > before => {
                        Setback::Interrupted(cause)
                    }
                    other => other,
                }
            })
        })
    }

    fn url(&self, path: &str) -> String {
        format!("{}/api/v1{path}", self.server)
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("authorization", format!("Bearer {token}")),
            None => request,
        }
    }

    fn persist<T>(&self, mut once: impl FnMut() -> std::result::Result<T, Setback>) -> Result<T> {
        let (mut pauses, mut has_connected) = (PAUSES.into_iter(), false);
        loop {
            let (seconds, why) = match (once(), pauses.next()) {
                (Ok(done), _) => return Ok(done),
                (Err(Setback::Final(error)), _) => return Err(error),
                (Err(Setback::Interrupted(cause)), _) => {
                    pauses = PAUSES.into_iter();
                    (0, format!("The connection broke ({}).", clean(&cause)))
                }
                (Err(Setback::Deferred(seconds, refusal)), Some(_))
                    if seconds <= LONGEST_PAUSE_SECONDS =>
                {
                    (seconds, refusal.detail)
                }
                (Err(Setback::Deferred(_, refusal)), _) => return Err(refusal.into()),
                (Err(Setback::Dropped(cause)), Some(pause)) => {
                    (pause, format!("The connection broke ({}).", clean(&cause)))
                }
                // A judge that was there a moment ago is probably restarting.
                (Err(Setback::Unreachable(_)), Some(pause)) if has_connected => {
                    (pause, "The judge does not answer.".into())
                }
                (Err(Setback::Dropped(cause) | Setback::Unreachable(cause)), _) => {
                    return Err(format!("cannot reach {}: {}", self.server, clean(&cause)).into());
                }
            };
            has_connected = true;
            match seconds {
                0 => note(format_args!("{why} Trying again.")),
                _ => note(format_args!("{why} Trying again in {seconds} s.")),
            }
            std::thread::sleep(Duration::from_secs(seconds));
        }
    }

    fn read_json(&self, sent: Sent) -> std::result::Result<Value, Setback> {
        let bytes =
            self.accept(sent)?.body_mut().with_config().limit(LARGEST_REPLY).read_to_vec()?;
        let fault = |_| format!("{} does not answer as an outjudge server does", self.server);
        serde_json::from_slice(&bytes).map_err(|error| Setback::Final(fault(error).into()))
    }

    fn accept(&self, sent: Sent) -> std::result::Result<Response<Body>, Setback> {
        let response = sent?;
        if response.status().is_success() {
            return Ok(response);
        }
        let (head, mut body) = response.into_parts();
        let (server, status) = (&self.server, head.status);
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        let document: Value = body.read_json().unwrap_or_default();
        let detail = match (document["detail"].as_str(), header("location")) {
            (Some(detail), _) if status == StatusCode::UNAUTHORIZED && self.token.is_some() => {
                format!("{} Run `outjudge login {server}`.", clean(detail))
            }
            (Some(detail), _) => clean(detail),
            (None, Some(to)) => format!("{server} redirects to {}: use that address", clean(to)),
            (None, None) => format!("{server} answered {status}"),
        };
        let refusal = Refusal { status: status.as_u16(), detail };
        Err(match (refusal.status, header("retry-after").and_then(seconds_from_now)) {
            (429 | 503, Some(seconds)) => Setback::Deferred(seconds, refusal),
            (408 | 502..=504, _) => Setback::Dropped(refusal.detail),
            _ => Setback::Final(refusal.into()),
        })
    }
}

/// `Retry-After` is a number of seconds or, from some proxies, a date.
fn seconds_from_now(value: &str) -> Option<u64> {
    let until_date = || {
        let date = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
        Some(crate::domain::Clock::system().now().seconds_until(date.into()))
    };
    value.trim().parse().ok().or_else(until_date)
}
