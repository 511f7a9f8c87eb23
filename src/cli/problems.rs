//! `outjudge problems`: what there is to solve.

use std::process::ExitCode;

use console::Color;
use serde::Deserialize;

use super::Outcome;
use super::client::terminal::{note, paint, say, say_json, table};
use super::client::{Connection, Place, Text, score_out_of};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Deserialize)]
struct Summary {
    slug: Text,
    title: Text,
    total: f64,
    #[serde(default)]
    unbounded: bool,
    progress: Progress,
    locked: bool,
}

#[derive(Deserialize)]
struct Progress {
    score: f64,
    solved: bool,
    tried: bool,
    #[serde(default)]
    withheld: bool,
    #[serde(default)]
    points_withheld: bool,
}

pub fn run(Args { place, connection }: Args) -> Outcome {
    let problems = connection.open()?.list::<Summary>(&place.problems_path(), "", usize::MAX)?;
    if connection.json {
        say_json(&problems.json);
    } else if problems.value.is_empty() {
        note("There are no problems here yet.");
    } else {
        table(&Vec::from_iter(problems.value.iter().map(row))).iter().for_each(say);
    }
    Ok(ExitCode::SUCCESS)
}

fn row(Summary { slug, title, total, unbounded, progress, locked }: &Summary) -> Vec<String> {
    let score = if progress.tried && !progress.points_withheld {
        score_out_of(progress.score, *total, *unbounded)
    } else {
        "-".into()
    };
    let state = match (locked, progress.solved) {
        (true, _) => paint("locked by a contest", Color::Yellow),
        (_, true) => paint("solved", Color::Green),
        _ if progress.withheld || progress.points_withheld => "handed in".into(),
        _ => String::new(),
    };
    vec![slug.to_string(), title.to_string(), score, state]
}
