//! Just enough HTTP/1.1, so that the client takes little from the server's cores.

use std::net::SocketAddr;
use std::time::Instant;

use memchr::memmem;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::Result;

const BOUNDARY: &str = "rush-7d1f0c5e9a3b4f62";

/// A keep-alive connection, with the last reply.
pub struct Connection {
    stream: TcpStream,
    reply: Vec<u8>,
    body_start: usize,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, reply: Vec::with_capacity(8 << 10), body_start: 0 })
    }

    /// Sends a request and reads the whole reply, which must have one of `statuses`. Returns the
    /// milliseconds that took.
    pub async fn exchange(&mut self, pieces: &[&[u8]], statuses: &[&str]) -> Result<f64> {
        let started = Instant::now();
        for piece in pieces {
            self.stream.write_all(piece).await?;
        }
        self.reply.clear();
        self.body_start = loop {
            self.read_more().await?;
            if let Some(end) = memmem::find(&self.reply, b"\r\n\r\n") {
                break end + 4;
            }
        };
        let length = match self.header("content-length") {
            _ if self.has_status("304") => 0,
            length => length.ok_or("the reply does not state its length")?.parse()?,
        };
        while self.body().len() < length {
            self.read_more().await?;
        }
        match statuses.iter().any(|status| self.has_status(status)) {
            true => Ok(started.elapsed().as_secs_f64() * 1e3),
            false => Err(self.unexpected(&statuses.join(" or "))),
        }
    }

    async fn read_more(&mut self) -> Result<()> {
        match self.stream.read_buf(&mut self.reply).await? {
            0 => Err("the server closed the connection".into()),
            _ => Ok(()),
        }
    }

    fn has_status(&self, status: &str) -> bool {
        self.reply.get(9..12) == Some(status.as_bytes())
    }

    /// `name` is in lower case, as hyper sends it.
    pub fn header(&self, name: &str) -> Option<&str> {
        let head = str::from_utf8(&self.reply[..self.body_start]).ok()?;
        head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn body(&self) -> &[u8] {
        &self.reply[self.body_start..]
    }

    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_slice(self.body())?)
    }

    /// A submission's own verdict comes before those of its tests.
    pub fn check_verdict(&self, expected: &str) -> Result<()> {
        const KEY: &[u8] = b"\"verdict\":";
        let value = memmem::find(self.body(), KEY).map(|at| &self.body()[at + KEY.len()..]);
        match value.and_then(|value| value.strip_prefix(b"\"")) {
            Some(value) if value.starts_with(expected.as_bytes()) => Ok(()),
            _ => Err(self.unexpected(expected)),
        }
    }

    fn unexpected(&self, wanted: &str) -> Box<dyn std::error::Error + Send + Sync> {
        format!("expected {wanted}, but got:\n{:.2000}", String::from_utf8_lossy(&self.reply))
            .into()
    }
}

/// Each of `headers` ends in CRLF.
pub fn head(method: &str, path: &str, token: &str, headers: &str) -> Vec<u8> {
    format!(
        "{method} {path} HTTP/1.1\r\nHost: rush\r\nAuthorization: Bearer {token}\r\n{headers}\r\n"
    )
    .into()
}

pub fn get(path: &str, token: &str) -> Vec<u8> {
    head("GET", path, token, "")
}

pub fn with_json(method: &str, path: &str, token: &str, body: &Value) -> Vec<u8> {
    let body = body.to_string();
    let headers = format!("Content-Type: application/json\r\nContent-Length: {}\r\n", body.len());
    [head(method, path, token, &headers), body.into()].concat()
}

/// A multipart body whose files are not copied, so that a large one can repeat one piece.
#[derive(Default)]
pub struct Form<'a>(Vec<(String, Vec<&'a [u8]>)>);

impl<'a> Form<'a> {
    pub fn text(self, name: &str, value: &'a str) -> Self {
        self.part(&format!("name=\"{name}\""), vec![value.as_bytes()])
    }

    pub fn file(self, name: &str, pieces: Vec<&'a [u8]>) -> Self {
        self.part(&format!("name=\"file\"; filename=\"{name}\""), pieces)
    }

    pub fn program(self, role: &str, name: &str, text: &'a str) -> Self {
        self.part(&format!("name=\"{role}\"; filename=\"{name}\""), vec![text.as_bytes()])
    }

    fn part(mut self, names: &str, pieces: Vec<&'a [u8]>) -> Self {
        let start = format!("--{BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n\r\n");
        self.0.push((start, pieces));
        self
    }

    /// The request's head, then its body.
    fn request(&self, path: &str, token: &str) -> (Vec<u8>, Vec<&[u8]>) {
        let mut body: Vec<&[u8]> = Vec::new();
        for (start, pieces) in &self.0 {
            body.push(start.as_bytes());
            body.extend(pieces);
            body.push(b"\r\n");
        }
        body.extend(["--", BOUNDARY, "--\r\n"].map(str::as_bytes));
        let headers = format!(
            "Content-Type: multipart/form-data; boundary={BOUNDARY}\r\nContent-Length: {}\r\n",
            body.iter().map(|piece| piece.len()).sum::<usize>()
        );
        (head("POST", path, token, &headers), body)
    }

    pub fn to_request(&self, path: &str, token: &str) -> Vec<u8> {
        let (head, body) = self.request(path, token);
        [head, body.concat()].concat()
    }

    pub async fn post(&self, to: SocketAddr, path: &str, token: &str) -> Result<Connection> {
        let (head, body) = self.request(path, token);
        let mut connection = Connection::open(to).await?;
        connection.exchange(&[&[&head[..]], &body[..]].concat(), &["201"]).await?;
        Ok(connection)
    }
}
