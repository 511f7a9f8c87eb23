use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

use super::zip;

const BOUNDARY: &str = "boundary-7f3a9c1e5b";

/// Sends requests as one user. It follows no redirects. Paths are whole: see also the `api_` methods.
#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: Option<String>,
    headers: Vec<(String, String)>,
    agent: Agent,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// The body, after checking the status.
    #[track_caller]
    pub fn json(self, status: u16) -> Value {
        serde_json::from_slice(&self.expect(status).body).unwrap()
    }

    /// A problem document's `detail`, after checking the status.
    #[track_caller]
    pub fn refusal(self, status: u16) -> String {
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.text());
        self.json(status)["detail"].as_str().unwrap().into()
    }
}

/// A multipart body.
#[derive(Clone, Default)]
pub struct Form(Vec<u8>);

impl Form {
    pub fn content_type() -> String {
        format!("multipart/form-data; boundary={BOUNDARY}")
    }

    /// Each as a part named `file`.
    pub fn files(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Self {
        files
            .iter()
            .fold(Self::default(), |form, (name, bytes)| form.file("file", name.as_ref(), bytes))
    }

    pub fn text(self, field: &str, value: &str) -> Self {
        self.part(&format!("name=\"{field}\""), value.as_bytes())
    }

    pub fn file(self, field: &str, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.part(&format!("name=\"{field}\"; filename=\"{name}\""), bytes.as_ref())
    }

    fn part(mut self, disposition: &str, bytes: &[u8]) -> Self {
        let head = format!("--{BOUNDARY}\r\nContent-Disposition: form-data; {disposition}\r\n\r\n");
        self.0.extend([head.as_bytes(), bytes, b"\r\n"].concat());
        self
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.0.extend(format!("--{BOUNDARY}--\r\n").bytes());
        self.0
    }
}

impl Client {
    pub fn new(url: &str, token: Option<&str>) -> Self {
        let config =
            Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        // A kept connection would be dead after a restart.
        let agent = config.max_idle_connections(0).build().into();
        Self { url: url.into(), token: token.map(Into::into), headers: Vec::new(), agent }
    }

    /// The same user, on another server.
    pub fn at(&self, url: &str) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    /// Fails only where the connection does.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let token =
            self.token.iter().map(|token| ("authorization".into(), format!("Bearer {token}")));
        for (name, value) in token.chain(self.headers.iter().cloned()) {
            request = request.header(name, value);
        }
        let response = match content_type {
            "" => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.header("content-type", content_type).body(body)?)?,
        };
        let (head, mut body) = response.into_parts();
        let body = body.with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }

    pub fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Reply {
        self.try_send(method, path, content_type, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "", &[])
    }

    pub fn upload(&self, path: &str, form: Form) -> Reply {
        self.send("POST", path, &Form::content_type(), &form.into_bytes())
    }

    /// As a page's form does.
    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let body = serde_html_form::to_string(fields).unwrap();
        self.send("POST", path, "application/x-www-form-urlencoded", body.as_bytes())
    }

    /// A page that must be there.
    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        self.get(path).expect(200).text()
    }

    pub fn api_get(&self, path: &str) -> Reply {
        self.get(&format!("/api/v1{path}"))
    }

    pub fn api_send(&self, method: &str, path: &str, body: Value) -> Reply {
        self.send(
            method,
            &format!("/api/v1{path}"),
            "application/json",
            body.to_string().as_bytes(),
        )
    }

    pub fn api_post(&self, path: &str, body: Value) -> Reply {
        self.api_send("POST", path, body)
    }

    /// Waits for the verdict, or for the test set to be prepared.
    pub fn api_upload(&self, path: &str, form: Form) -> Reply {
        self.upload(&format!("/api/v1{path}?wait=120"), form)
    }

    /// `venue` is `/problems/SLUG` or `/contests/CONTEST/problems/SLUG`. Returns the submission.
    #[track_caller]
    pub fn submit(&self, venue: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Value {
        self.api_upload(&format!("{venue}/submissions"), Form::files(files)).json(201)
    }

    /// Publishes a problem from a zip of these files. Returns its test set.
    #[track_caller]
    pub fn add_problem(&self, slug: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Value {
        let form =
            Form::files(&[("tests.zip", zip(files))]).text("slug", slug).text("publish", "true");
        let set = self.api_upload("/problems", form).json(201);
        assert_eq!(set["live"], true, "{set}");
        set
    }
}
