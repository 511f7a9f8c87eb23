//! Problems through the API: outputs, test sets, programs, versions and packages.

mod archives;
mod carry_over;
mod checking_once;
mod corpus;
mod export;
mod feedback;
mod generating;
mod history;
mod languages;
mod listing;
mod merging;
mod olympiads;
mod outputs;
mod part_marks;
mod programs;
mod reading;
mod scored_packages;
mod test_sets;
mod texts;
mod trial;
mod uploads;
mod versions;

use std::io::Write;

pub use corpus::files_in;
pub use export::assert_verified;
pub use olympiads::TERRY;
use serde_json::Value;

use crate::support::{Client, Form, Reply, Server, eventually, zip};

type Files<'a> = &'a [(&'a str, &'a str)];

/// The tests `1`, `2` and `10`, whose answers are the sums of their inputs.
const SUMS: Files = &[
    ("1.in", "100 11\n"),
    ("1.out", "111\n"),
    ("2.in", "200 22\n"),
    ("2.out", "222\n"),
    ("10.in", "1000 10\n"),
    ("10.out", "1010\n"),
];
const RIGHT: Files = &[("1.out", "111\n"), ("2.out", "222\n"), ("10.out", "1010\n")];

const SOLVER: &str = include_str!("fixtures/solver.rs");
const VALIDATOR: &str = include_str!("fixtures/validator.rs");
const CHECKER: &str = include_str!("fixtures/checker.rs");
const GENERATOR: &str = "fn main() { println!(\"{} 1\", std::env::args().nth(1).unwrap().len()); }";

/// The second flag changes nothing where confinement works.
fn server() -> Server {
    Server::with_flags(&["--submissions-per-minute", "0", "--allow-unconfined"])
}

fn archive(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Form {
    Form::files(&[("tests.zip", zip(files))])
}

fn settings(changes: Value) -> Form {
    Form::default().text("settings", &changes.to_string())
}

/// It goes live if it is sound.
fn create(admin: &Client, slug: &str, form: Form) -> Reply {
    admin.api_upload("/problems", form.text("slug", slug).text("publish", "true"))
}

fn upload_set(admin: &Client, slug: &str, form: Form) -> Reply {
    admin.api_upload(&format!("/problems/{slug}/test-sets"), form)
}

#[track_caller]
fn publish_new(admin: &Client, slug: &str, form: Form) -> Value {
    let set = upload_set(admin, slug, form.text("publish", "true")).json(201);
    assert_eq!(set["live"], true, "{set}");
    set
}

fn publish(admin: &Client, slug: &str, version: u32) -> Reply {
    admin.api_post(&format!("/problems/{slug}/test-sets/{version}/publish"), Value::Null)
}

/// `file` is `NAME.in` or `NAME.ans`.
#[track_caller]
fn test_file(admin: &Client, set: &Value, file: &str) -> String {
    let (slug, version) = (text(&set["problem"]), &set["version"]);
    admin.api_get(&format!("/problems/{slug}/test-sets/{version}/files/{file}")).expect(200).text()
}

/// The answer of every test, as an output for it.
fn own_answers(admin: &Client, set: &Value) -> Vec<(String, String)> {
    let output = |name| (format!("{name}.out"), test_file(admin, set, &format!("{name}.ans")));
    column(&set["tests"], "name").into_iter().map(output).collect()
}

fn path_of(submission: &Value) -> String {
    format!("/submissions/{}", text(&submission["id"]))
}

/// The submission, once it has been judged on this version.
fn rejudged(user: &Client, submission: &Value, version: u32) -> Value {
    eventually("a rejudge", || {
        let now = user.api_get(&path_of(submission)).json(200);
        (now["test_set"] == version && now["status"] == "judged").then_some(now)
    })
}

/// A string without its quotes, and anything else as JSON.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// One field of each item of a list.
#[track_caller]
fn column(items: &Value, field: &str) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

/// As in `accepted 100.0`.
fn result(judged: &Value) -> String {
    format!("{} {}", text(&judged["verdict"]), judged["score"])
}

#[track_caller]
pub fn assert_mentions(said: &Value, words: &[&str]) {
    let said = text(said);
    assert!(words.iter().all(|word| said.contains(word)), "{words:?} are not all in {said}");
}

/// Each message of the list holds the words at its place.
#[track_caller]
fn assert_lists(messages: &Value, expected: &[&[&str]]) {
    let list = messages.as_array().unwrap();
    assert_eq!(list.len(), expected.len(), "{messages}");
    for (message, words) in list.iter().zip(expected) {
        assert_mentions(message, words);
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar_gz(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    gzip(&tar.into_inner().unwrap())
}

/// Little-endian, with a byte-order mark.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
