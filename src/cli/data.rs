//! What the commands that work on a data folder share.

use std::path::PathBuf;
use std::sync::Arc;

use super::Outcome;
use crate::app::{App, Settings};
use crate::domain::Clock;
use crate::store::Opener;

#[derive(clap::Args)]
pub struct DataFolder {
    /// The folder that holds the database and the stored files
    #[arg(long, env = "OUTJUDGE_DATA", value_name = "DIR", default_value = "./outjudge-data")]
    pub data: PathBuf,
}

pub fn block_on(command: impl Future<Output = Outcome>) -> Outcome {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let outcome = runtime.block_on(command);
    // Dropping it would wait for blocking work that nobody needs any more.
    runtime.shutdown_background();
    outcome
}

/// Runs a command with no worker and no claim on the folder, so that a server may be using it.
pub fn with_app(settings: Settings, command: impl AsyncFnOnce(&Arc<App>) -> Outcome) -> Outcome {
    block_on(async {
        let app = App::open(settings, Opener::Command, Clock::system()).await?;
        let outcome = command(&app).await;
        app.store.close().await;
        outcome
    })
}

#[derive(clap::Args)]
pub struct Interpreter {
    /// The interpreter for Python programs [default: python3 on the PATH]
    #[arg(long, env = "OUTJUDGE_PYTHON", value_name = "PATH")]
    pub python: Option<PathBuf>,
}
