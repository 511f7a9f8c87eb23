//! For tests that break things: commands, half-sent uploads, and load.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

pub use super::stored::{
    either, is_stored, local_files, outjudge_on, replace_large, sha256, sql, stored_path,
};
use super::{Client, Form, Reply, Server, eventually, in_seconds, run};

pub fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

/// Runs a command on a data folder. Returns its exit status, and all that it printed.
pub fn command(data: &Path, words: &[&str]) -> (i32, String) {
    let output = run(&mut outjudge_on(data, words), "");
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[track_caller]
pub fn assert_says((status, said): (i32, String), expected: i32, words: &str) {
    assert!(status == expected && said.contains(words), "exit status {status}: {said}");
}

#[track_caller]
pub fn assert_sound(data: &Path) {
    assert_says(command(data, &["doctor", "--min-free-space", "0"]), 0, "match their hashes");
}

#[track_caller]
pub fn assert_refused(reply: Reply, status: u16, words: &str) {
    let detail = reply.refusal(status);
    assert!(detail.contains(words), "{detail}");
}

/// Text that is too large for a row, or for an upload's share of memory.
pub fn large(word: &str) -> String {
    let line = format!("{}\n", word.repeat(1000));
    line.repeat(300_000_usize.div_ceil(line.len()))
}

pub fn wait_for_empty_queue(server: &Server) {
    let empty = json!({"judge": 0, "prepare": 0, "rejudge": 0});
    eventually("an empty queue", || (queue(server) == empty).then_some(()));
}

pub fn queue(server: &Server) -> Value {
    server.admin().api_get("/dashboard").json(200)["queue"].take()
}

/// The problem `pair`: the answer to test `small` is `42`, and that to `large` is `large("7")`.
pub fn add_pair(server: &Server) {
    let answer = large("7");
    let files =
        [("small.in", "s\n"), ("small.ans", "42\n"), ("large.in", "l\n"), ("large.ans", &answer)];
    server.admin().add_problem("pair", &files);
}

/// The problem `slow`, and a right output for it. Its tests share one input, so that an output is
/// sent once and compared forty times.
pub fn add_slow(server: &Server) -> [(&'static str, String); 1] {
    let test =
        |n| [(format!("{n}.in"), "same\n".into()), (format!("{n}.ans"), "1 2\n".repeat(17_000))];
    let files: Vec<(String, String)> = (1..=40).flat_map(test).collect();
    server.admin().add_problem("slow", &files);
    [("1.out", "1  2\n".repeat(17_000))]
}

/// A contest that is running, for everyone.
pub fn running_contest(slug: &str, problem: &str) -> Value {
    json!({"slug": slug, "title": slug, "scoring": "points", "problems": [problem],
           "starts_at": in_seconds(-60), "ends_at": in_seconds(3600)})
}

/// Submits, and does not wait for the verdict. Returns the id.
#[track_caller]
pub fn enqueue(user: &Client, venue: &str, files: &[(&str, String)]) -> String {
    let reply = user.upload(&format!("/api/v1{venue}/submissions"), Form::files(files));
    reply.json(201)["id"].as_str().unwrap().into()
}

/// Submits until this many wait for a verdict. Returns the ids.
pub fn fill_queue(server: &Server, length: u64, submit: impl Fn() -> String) -> Vec<String> {
    let mut ids = Vec::new();
    eventually("a long queue", || {
        ids.extend((0..=length / 4).map(|_| submit()));
        (queue(server)["judge"].as_u64() >= Some(length)).then_some(())
    });
    ids
}

/// An output for `pair` that the server has acknowledged.
pub struct Acknowledged {
    pub id: String,
    test: &'static str,
    output: String,
    verdict: &'static str,
}

/// Submits to `pair` until `go_on` says no or the server has gone. No two outputs are the same:
/// small and large ones, right and wrong.
pub fn keep_submitting(
    user: &Client,
    sent: &AtomicUsize,
    go_on: impl Fn() -> bool,
) -> Vec<Acknowledged> {
    let mut acknowledged = Vec::new();
    while go_on() {
        let serial = sent.fetch_add(1, Ordering::Relaxed);
        let (test, answer) =
            if serial.is_multiple_of(5) { ("large", large("7")) } else { ("small", "42\n".into()) };
        let (output, verdict) = match serial % 3 {
            0 => (format!("{serial}x{answer}"), "wrong_answer"),
            _ => (" ".repeat(serial) + &answer, "partial"),
        };
        let body = Form::files(&[(format!("{test}.out"), &output)]).into_bytes();
        let path = "/api/v1/problems/pair/submissions";
        let Ok(reply) = user.try_send("POST", path, &Form::content_type(), &body) else { break };
        let id = reply.json(201)["id"].as_str().unwrap().into();
        acknowledged.push(Acknowledged { id, test, output, verdict });
    }
    acknowledged
}

impl Acknowledged {
    /// It is there with its bytes and exactly one verdict, the right one.
    pub fn assert_kept(&self, reader: &Client) {
        let path = format!("/submissions/{}", self.id);
        assert_eq!(reader.api_get(&format!("{path}?wait=120")).json(200)["verdict"], self.verdict);
        let judgings = reader.api_get(&format!("{path}/judgings")).json(200);
        assert_eq!(judgings["items"].as_array().unwrap().len(), 1, "{path}");
        let output = reader.api_get(&format!("{path}/outputs/{}", self.test)).expect(200);
        assert!(output.body == self.output.as_bytes(), "{path} has other bytes");
    }
}

/// A connection on which the test decides what is sent, and when.
pub struct Wire(pub TcpStream);

impl Wire {
    pub fn connect(url: &str) -> Self {
        let stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        Self(stream)
    }

    /// Sends the head of an upload that has `length` bytes.
    pub fn announce(user: &Client, path: &str, length: usize, more_headers: &str) -> Self {
        let (mut wire, token) = (Self::connect(&user.url), user.token.as_ref().unwrap());
        wire.send(format!(
            "POST /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\
             Connection: close\r\nContent-Type: {}\r\nContent-Length: {length}\r\n{more_headers}\r\n",
            Form::content_type()
        ));
        wire
    }

    /// Starts a submission to `pair`, and returns once the server has begun to read it.
    pub fn admitted(user: &Client, length: usize) -> Self {
        let path = "/problems/pair/submissions";
        let mut wire = Self::announce(user, path, length, "Expect: 100-continue\r\n");
        let mut line = *b"HTTP/1.1 100 Continue\r\n\r\n";
        wire.0.read_exact(&mut line).unwrap();
        assert_eq!(String::from_utf8_lossy(&line), "HTTP/1.1 100 Continue\r\n\r\n");
        wire
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).unwrap();
    }

    /// All that comes until the server closes the connection.
    pub fn rest(mut self) -> String {
        let mut text = String::new();
        self.0.read_to_string(&mut text).unwrap();
        text
    }

    #[track_caller]
    pub fn assert_reply(self, status: u16, words: &str) {
        let reply = self.rest();
        assert!(
            reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains(words),
            "{reply}"
        );
    }
}
