//! All SQL, and files by hash: in a data folder, or in the PostgreSQL and S3 that several machines
//! share (`cluster`). It decides nothing about permissions.
//!
//! Reads are methods of [`Store`]. Writes are methods of [`Tx`], except for submissions and
//! judgings, which many callers commit together.

mod attempts;
mod audit;
mod backup;
mod baselines;
mod checks;
mod classes;
#[cfg_attr(not(feature = "cluster"), expect(unused_variables, reason = "no database can be named"))]
mod cluster;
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
mod locks;
mod maintenance;
mod marks;
mod memos;
mod messages;
mod migrate;
mod problems;
mod restore;
mod results;
mod sent_forms;
mod sql;
mod submissions;
mod sweep;
mod teams;
mod test_sets;
mod texts;
mod users;
mod writer;

use std::path::Path;
use std::sync::Arc;

use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};

use self::sql::{Pool, Query, Transaction, sqlite};
use crate::domain::Clock;
pub use attempts::{SpareAttempt, Stock};
pub use audit::AuditLine;
pub use backup::{OnDamage, back_up};
pub use baselines::Baseline;
pub use checks::{Check, CheckKey};
pub use classes::Class;
pub use cluster::{Cluster, Lease, Node, Revision, SeenNode, Services, Signal};
pub use credentials::Token;
pub use deleting::{Belongings, Deletable};
pub use erasing::{Mention, TextKind};
pub use error::{Outlook, Result, StoreError};
pub use files::{Files, Staged, file_ref};
pub use folder::Folder;
pub use history::{HistoryFilter, Listed};
pub use jobs::{DueSubmission, FailingJob, Job, JobKind, QueueLengths};
pub use judgings::NewJudging;
pub use locks::Lock;
pub use maintenance::{FileSurvey, Inspection};
pub use marks::TimedSubmission;
pub use memos::Memos;
pub use messages::{MessageEdition, NewMessage, NewsFilter};
pub use migrate::Opener;
pub use restore::{restore, restore_to_cluster};
pub use results::{ResultScope, Watermark};
pub use sent_forms::SentForm;
pub use submissions::{NewSubmission, Request};
pub use test_sets::{FinishedContests, NewTestSet, PendingSet, SetSummary};
pub use texts::EarlierText;
pub use users::NewUser;

const READERS: u32 = 4;

const NEEDS_FEATURE: &str = "this build of outjudge runs on one machine only; for --database, \
    --files and `worker`, build it with the Cargo feature `cluster`";

pub struct Store {
    pub folder: Folder,
    pub files: Files,
    pub memos: Memos,
    reader: Pool,
    /// One connection, so this process's writers queue here in order.
    writer: Pool,
    group: writer::GroupCommit,
    shared: writer::SharedCommit,
    locks: locks::Locks,
    cluster: Option<Arc<Cluster>>,
}

/// A write transaction, unless it is a [`Store::snapshot`]. Dropping it rolls it back. Everyone
/// else waits, so keep it short.
pub struct Tx(Transaction);

impl Tx {
    async fn begin(writer: &Pool) -> Result<Self> {
        Ok(Self(writer.begin_writing().await?))
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}

impl Store {
    /// Opens a data folder, creating or migrating it if need be.
    pub async fn open(path: &Path, opener: Opener) -> Result<Self> {
        let folder = Folder::create(path)?;
        let options = sqlite::options(&folder.database()).pragma("temp_store", "MEMORY");
        let for_writing = (options.clone())
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "ON")
            // Each checkpoint holds up a commit. With more pages between them the p99 suffers.
            .pragma("wal_autocheckpoint", "2000")
            .pragma("journal_size_limit", (64 << 20).to_string());
        let migrating = folder.lock_for_migration()?;
        folder.create_database()?;
        let writer = sqlite::pool(1).connect_with(for_writing).await?;
        migrate::migrate(&writer, &folder, opener).await?;
        drop(migrating);
        // Sorting every file's name must spill to disk, not fill memory.
        let for_reading = options.read_only(true).pragma("temp_store", "FILE");
        let reader =
            sqlite::pool(READERS).connect_lazy_with(for_reading.pragma("cache_size", "-1024"));
        Ok(Self::with(folder, Pool::Sqlite(reader), Pool::Sqlite(writer), None))
    }

    /// Opens the database that several machines share, creating or migrating its tables if need be.
    /// `data` is then only a cache, and `clock` follows the database's.
    pub async fn join(services: &Services, data: &Path, clock: Clock) -> Result<Self> {
        let cluster = Cluster::connect(services, data, clock).await?;
        cluster.migrate().await?;
        Ok(Self::of_cluster(cluster.start().await?))
    }

    fn of_cluster(cluster: Arc<Cluster>) -> Self {
        Self::with(
            cluster.folder.clone(),
            cluster.reader.clone(),
            cluster.writer.clone(),
            Some(cluster),
        )
    }

    fn with(folder: Folder, reader: Pool, writer: Pool, cluster: Option<Arc<Cluster>>) -> Self {
        Self {
            files: Files::new(folder.clone(), reader.clone(), writer.clone(), cluster.clone()),
            memos: Memos::new(cluster.clone()),
            group: writer::GroupCommit::start(writer.clone()),
            shared: writer::SharedCommit::start(writer.clone()),
            locks: locks::Locks::default(),
            folder,
            reader,
            writer,
            cluster,
        }
    }

    /// None on one machine.
    pub fn cluster(&self) -> Option<&Arc<Cluster>> {
        self.cluster.as_ref().filter(|_| cfg!(feature = "cluster"))
    }

    pub async fn begin(&self) -> Result<Tx> {
        Tx::begin(&self.writer).await
    }

    /// For reads that must all see the same moment. It keeps nobody waiting.
    pub async fn snapshot(&self) -> Result<Tx> {
        Ok(Tx(self.reader.begin_reading().await?))
    }

    /// Empties SQLite's page cache, unless its writer is at work.
    pub async fn shrink(&self) -> Result<()> {
        if matches!(&self.writer, Pool::Sqlite(writer) if writer.num_idle() > 0) {
            Query::new("PRAGMA shrink_memory").execute(&self.writer).await?;
        }
        Ok(())
    }

    /// The writer closes last, because only it can fold the log into the database.
    pub async fn close(&self) {
        if let Some(cluster) = self.cluster() {
            cluster.leave().await;
        }
        self.reader.close().await;
        self.writer.close().await;
    }
}
