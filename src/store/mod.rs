//! The data folder: all SQL, and files by hash. It decides nothing about permissions.
//!
//! Reads are methods of [`Store`]. Writes are methods of [`Tx`], except for submissions and
//! judgings, which many callers commit together.

mod attempts;
mod audit;
mod backup;
mod baselines;
mod checks;
mod classes;
mod columns;
mod contests;
mod credentials;
mod deleting;
mod downloads;
mod erasing;
mod error;
mod files;
mod folder;
mod headers;
mod history;
mod identities;
mod jobs;
mod judgings;
mod maintenance;
mod marks;
mod messages;
mod migrate;
mod problems;
mod restore;
mod results;
mod sent_forms;
mod submissions;
mod sweep;
mod teams;
mod test_sets;
mod texts;
mod users;
mod writer;

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Sqlite, SqlitePool, Transaction};

pub use attempts::{SpareAttempt, Stock};
pub use audit::AuditLine;
pub use backup::{OnDamage, back_up};
pub use baselines::Baseline;
pub use checks::{Check, CheckKey};
pub use classes::Class;
pub use credentials::Token;
pub use deleting::{Belongings, Deletable};
pub use erasing::{Mention, TextKind};
pub use error::{Outlook, Result, StoreError};
pub use files::{Files, Staged, file_ref};
pub use folder::Folder;
pub use history::{HistoryFilter, Listed};
pub use jobs::{DueSubmission, FailingJob, Job, JobKind, QueueLengths};
pub use judgings::NewJudging;
pub use maintenance::{FileSurvey, Inspection};
pub use marks::TimedSubmission;
pub use messages::{MessageEdition, NewMessage, NewsFilter};
pub use migrate::Opener;
pub use restore::restore;
pub use results::{ResultScope, Watermark};
pub use sent_forms::SentForm;
pub use submissions::{NewSubmission, Request};
pub use test_sets::{FinishedContests, NewTestSet, PendingSet, SetSummary};
pub use texts::EarlierText;
pub use users::NewUser;

const READERS: u32 = 4;

pub struct Store {
    pub folder: Folder,
    pub files: Files,
    reader: SqlitePool,
    /// One connection, so writers queue here in order and never meet SQLite's lock.
    writer: SqlitePool,
    group: writer::GroupCommit,
    shared: writer::SharedCommit,
}

/// A write transaction. Dropping it rolls it back. Everyone else waits, so keep it short.
pub struct Tx(Transaction<'static, Sqlite>);

impl Tx {
    async fn begin(writer: &SqlitePool) -> Result<Self> {
        // A deferred transaction can fail at once when a command-line process is writing.
        Ok(Self(writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}

impl Store {
    /// Opens a data folder, creating or migrating it if need be.
    pub async fn open(path: &Path, opener: Opener) -> Result<Self> {
        let folder = Folder::create(path)?;
        let options = SqliteConnectOptions::new()
            .filename(folder.database())
            .busy_timeout(Duration::from_secs(30))
            .pragma("temp_store", "MEMORY")
            .disable_statement_logging();
        let for_writing = (options.clone())
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "ON")
            .pragma("journal_size_limit", (64 << 20).to_string());
        let migrating = folder.lock_for_migration()?;
        folder.create_database()?;
        let writer = pool(1).connect_with(for_writing).await?;
        migrate::migrate(&writer, &folder, opener).await?;
        drop(migrating);
        // Sorting every file's name must spill to disk, not fill memory.
        let for_reading = options.read_only(true).pragma("temp_store", "FILE");
        let reader = pool(READERS).connect_lazy_with(for_reading.pragma("cache_size", "-1024"));
        Ok(Self {
            files: Files::new(folder.clone(), reader.clone(), writer.clone()),
            group: writer::GroupCommit::start(writer.clone()),
            shared: writer::SharedCommit::start(writer.clone()),
            folder,
            reader,
            writer,
        })
    }

    pub async fn begin(&self) -> Result<Tx> {
        Tx::begin(&self.writer).await
    }

    /// Empties the writer's page cache, unless it is at work.
    pub async fn shrink(&self) -> Result<()> {
        if let Some(mut writer) = self.writer.try_acquire() {
            sqlx::query("PRAGMA shrink_memory").execute(&mut *writer).await?;
        }
        Ok(())
    }

    /// The writer closes last, because only it can fold the log into the database.
    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .test_before_acquire(false)
        .acquire_timeout(Duration::from_secs(120))
        .idle_timeout(None)
        .max_lifetime(None)
        // On a full disk SQLite rolls back by itself, and sqlx then believes for ever that the
        // transaction is open. Such a connection is replaced.
        .after_release(|connection, _| {
            Box::pin(async move {
                if connection.is_in_transaction() {
                    connection.ping().await?;
                }
                Ok(!connection.is_in_transaction())
            })
        })
}
