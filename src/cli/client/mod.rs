//! What the client commands share. They reach the judge through its HTTP API alone.

mod address;
mod api;
mod cache;
mod credentials;
mod multipart;
mod outputs;
mod partial;
mod replies;
mod report;
mod task;
pub mod terminal;

pub use address::Address;
pub use api::{Api, Refusal};
pub use cache::{Cache, Given};
pub use credentials::{Credentials, token_in_environment};
pub use multipart::Multipart;
pub use outputs::{Outputs, file_at};
pub use replies::{Attempt, Problem, Reply, Submission, Test, TestResult, Text};
pub use report::{outcome_of, print_submission, print_tests, score_out_of};
pub use task::{Task, TaskArgs};

use crate::domain::check_slug;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The flags of every command that talks to a judge.
#[derive(clap::Args)]
pub struct Connection {
    /// The judge's address. It defaults to that of the last `outjudge login`
    #[arg(long, value_name = "URL", env = "OUTJUDGE_SERVER")]
    server: Option<Address>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Connection {
    pub fn open(&self) -> Result<Api> {
        let server = match &self.server {
            Some(server) => server.clone(),
            None => Credentials::load()?.last_server().ok_or(
                "no judge is named: run `outjudge login URL`, or give --server or OUTJUDGE_SERVER",
            )?,
        };
        let token = match token_in_environment(&server) {
            Some(token) => token,
            None => Credentials::load()?.token(&server).ok_or_else(|| {
                let unused = std::env::var_os("OUTJUDGE_TOKEN").is_some_and(|it| !it.is_empty());
                let why =
                    if unused { ", and OUTJUDGE_TOKEN goes to OUTJUDGE_SERVER alone" } else { "" };
                format!("you are not signed in to {server}{why}: run `outjudge login {server}`")
            })?,
        };
        Api::new(server).with_token(&token)
    }
}

/// The choice between practice and a contest.
#[derive(clap::Args)]
pub struct Place {
    /// Work in this contest instead of in practice
    #[arg(long, value_name = "SLUG", env = "OUTJUDGE_CONTEST", value_parser = slug)]
    pub contest: Option<String>,
}

impl Place {
    pub fn problems_path(&self) -> String {
        match &self.contest {
            Some(contest) => format!("/contests/{contest}/problems"),
            None => "/problems".into(),
        }
    }
}

/// A slug goes into URLs and file names as it is.
pub fn slug(text: &str) -> std::result::Result<String, String> {
    check_slug(text).map(|()| text.into())
}
