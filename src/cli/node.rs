//! What `serve` and `worker` share: their flags, their start and their end.

use std::io;
use std::pin::Pin;
use std::process::ExitCode;
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::BoolishValueParser;
use tokio::task::JoinSet;
use tracing::level_filters::LevelFilter;

use super::Outcome;
use super::data::{Interpreter, Storage};
use crate::app::{App, Settings};
use crate::domain::{Clock, Size};
use crate::store::Opener;
use crate::{program, worker};

#[derive(clap::Args)]
pub struct NodeArgs {
    #[command(flatten)]
    storage: Storage,
    /// How many checkers run at once, and how many large comparisons. With --database, 0 judges nothing
    /// [default: the number of cores]
    #[arg(long, env = "OUTJUDGE_WORKERS", value_name = "N")]
    workers: Option<u16>,
    /// The largest submission, unpacked
    #[arg(long, env = "OUTJUDGE_MAX_SUBMISSION", value_name = "SIZE", default_value_t = Settings::MAX_SUBMISSION)]
    max_submission: Size,
    /// Uploads stop when the disk has less than this free
    #[arg(long, env = "OUTJUDGE_MIN_FREE_SPACE", value_name = "SIZE", default_value_t = Settings::MIN_FREE_SPACE)]
    min_free_space: Size,
    /// Run uploaded programs even where this system cannot confine them
    #[arg(long, env = "OUTJUDGE_ALLOW_UNCONFINED", value_parser = BoolishValueParser::new())]
    allow_unconfined: bool,
    #[command(flatten)]
    interpreter: Interpreter,
    /// One of off, error, warn, info (every change and refusal), debug (every request)
    #[arg(long, env = "OUTJUDGE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// The form of the log on standard error
    #[arg(long, env = "OUTJUDGE_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl NodeArgs {
    /// Also sets up the process and its log.
    pub fn settings(self) -> Result<Settings, String> {
        program::tune_allocator();
        program::raise_open_file_limit();
        let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(self.log_level);
        // A log that cannot be written, on a full disk, must not take requests down with it.
        let log = log.with_target(false).log_internal_errors(false);
        match self.log_format {
            LogFormat::Text => log.init(),
            LogFormat::Json => log.json().flatten_event(true).init(),
        }
        let defaults = self.storage.settings()?;
        Ok(Settings {
            workers: self.workers.map_or(defaults.workers, usize::from),
            max_submission: self.max_submission,
            min_free_space: self.min_free_space,
            allow_unconfined: self.allow_unconfined,
            python: self.interpreter.python,
            ..defaults
        })
    }
}

pub struct Running {
    pub app: Arc<App>,
    workers: JoinSet<()>,
    stop: Pin<Box<dyn Future<Output = ()>>>,
}

impl Running {
    pub async fn start(
        settings: Settings,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let stop = Box::pin(stop_signal()?);
        let app = App::open(settings, Opener::Server, Clock::system()).await?;
        app.runner.try_confinement();
        app.operations.join(&app.settings).await?;
        app.test_sets.import_builtins().await?;
        Ok(Self { workers: worker::start(&app), app, stop })
    }

    pub async fn stop_signal(&mut self) {
        self.stop.as_mut().await;
        tracing::info!("stopping");
        self.app.queue.stop();
    }

    pub async fn stop(mut self) -> Outcome {
        self.workers.shutdown().await;
        self.app.runner.stop();
        self.app.store.close().await;
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // A file-size limit then fails the write, as a full disk does, and does not kill the server.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
