//! Problems whose outputs have values, through the API.

mod boards;
mod client;
mod packages;
mod scales;
mod scorers;

use serde_json::{Value, json};

use crate::contests::{Round, pick_each};
use crate::support::{Client, Form, Reply, zip};

/// An output is its own value, and one that starts with `!` is printed as it is.
pub const SCORER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    match output.trim() {
        "abort" => std::process::abort(),
        text if text.starts_with('!') || text.parse::<f64>().is_ok() => println!("read 1 line\nscore: {text}"),
        text => {
            eprintln!("reading\n<b>{text}</b> is no number");
            std::process::exit(1)
        }
    }
}"#;
pub const PACK: &[(&str, &str)] =
    &[("a.txt", "first\n"), ("b.txt", "second\n"), ("scorer.rs", SCORER)];
const PRACTICE: &str = "/problems/pack";
const CUP: &str = "/contests/cup/problems/pack";

fn upload(admin: &Client, slug: &str, files: &[(&str, &str)], settings: Value) -> Reply {
    let form = Form::files(&[("tests.zip", zip(files))]).text("settings", &settings.to_string());
    admin.api_upload("/problems", form.text("slug", slug).text("publish", "true"))
}

/// A server with the problem `pack`.
fn with_pack(settings: Value) -> Round {
    let round = Round::without_contest(&[]);
    let set = upload(round.admin(), "pack", PACK, settings).json(201);
    assert_eq!(set["live"], true, "{set}");
    round
}

fn add_cup(round: &Round, mut rules: Value) {
    (rules["scoring"], rules["problems"]) = (json!("points"), json!(["pack"]));
    round.create("cup", rules).expect(201);
}

/// An output for each test, in order. An empty one is left out.
fn send(user: &Client, venue: &str, outputs: [&str; 2]) -> Value {
    let files = ["a.out", "b.out"].into_iter().zip(outputs).filter(|(_, text)| !text.is_empty());
    user.submit(venue, &Vec::from_iter(files))
}

fn tests_of(thing: &Value, fields: &str) -> Value {
    pick_each(thing["tests"].as_array().unwrap(), fields)
}

fn score(user: &Client, venue: &str) -> Value {
    user.api_get(venue).json(200)["progress"]["score"].take()
}
