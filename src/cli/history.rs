//! `outjudge history`: earlier submissions.

use std::process::ExitCode;

use jiff::tz::TimeZone;

use super::Outcome;
use super::client::terminal::{note, say, say_json, table};
use super::client::{Connection, Place, Submission, outcome_of, slug};

#[derive(clap::Args)]
pub struct Args {
    /// Only those for this problem
    #[arg(value_parser = slug)]
    slug: Option<String>,
    /// The most submissions to list
    #[arg(long, value_name = "N", default_value = "50")]
    limit: std::num::NonZeroUsize,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    connection: Connection,
}

pub fn run(Args { slug, limit, place, connection }: Args) -> Outcome {
    let filters = [("problem", slug), ("contest", place.contest)].into_iter();
    let query: String = filters.filter_map(|(key, it)| Some(format!("{key}={}&", it?))).collect();
    let listed = connection.open()?.list::<Submission>("/submissions", &query, limit.get())?;
    if connection.json {
        say_json(&listed.json);
    } else if listed.value.is_empty() {
        note("There are no such submissions.");
    } else {
        table(&Vec::from_iter(listed.value.iter().map(row))).iter().for_each(say);
        if !listed.json["next"].is_null() {
            note("There are older ones: raise --limit.");
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn row(submission: &Submission) -> Vec<String> {
    let at = submission.submitted_at.timestamp().to_zoned_datetime(TimeZone::system());
    let problem = match &submission.contest {
        Some(contest) => format!("{contest}/{}", submission.problem),
        None => submission.problem.to_string(),
    };
    let start = [at.strftime("%F %T").to_string(), problem];
    start.into_iter().chain(outcome_of(submission)).collect()
}
