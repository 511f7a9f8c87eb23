//! What the commands that work on a judge's own data share.

use std::path::PathBuf;
use std::sync::Arc;

use super::Outcome;
use crate::app::{App, Settings};
use crate::domain::{Clock, Size};
use crate::store::{Opener, Services};

#[derive(clap::Args)]
pub struct Storage {
    /// The folder that holds the database and the stored files; with --database, only a cache
    #[arg(long, env = "OUTJUDGE_DATA", value_name = "DIR", default_value = "./outjudge-data")]
    data: PathBuf,
    /// For several machines: the PostgreSQL database that they share, as postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, env = "OUTJUDGE_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// For several machines: where they keep large files, as s3://BUCKET/PREFIX. The AWS_ variables say how
    #[arg(long, env = "OUTJUDGE_FILES", value_name = "URL", hide_env_values = true)]
    files: Option<String>,
    /// For several machines: the most that each process keeps of tests, outputs and built programs
    #[arg(long, env = "OUTJUDGE_CACHE_SIZE", value_name = "SIZE", default_value_t = Services::CACHE_SIZE)]
    cache_size: Size,
}

impl Storage {
    /// The defaults for all else.
    pub fn settings(&self) -> Result<Settings, String> {
        let mut settings = Settings::new(&self.data);
        if self.database.is_some() || self.files.is_some() {
            let variable = |name: &str| std::env::var(name).ok();
            let services =
                Services::new(self.database.as_deref(), self.files.as_deref(), &variable)?;
            settings.services.insert(services).cache_size = self.cache_size;
        }
        Ok(settings)
    }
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
