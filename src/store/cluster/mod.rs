//! What lets several machines be one judge. They never talk to each other: PostgreSQL is their
//! queue, lock and clock, and an S3 bucket holds the large files. Begin with `pulse`.

#[cfg_attr(not(feature = "cluster"), path = "without_bucket.rs")]
mod bucket;
mod changes;
mod claims;
mod copies;
mod leases;
mod moving;
mod nodes;
mod objects;
mod pulse;
mod spending;
mod sweep;

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc};

use self::bucket::Bucket;
pub use self::changes::Revision;
use self::copies::Copies;
pub use self::leases::Lease;
use self::leases::Leases;
pub use self::nodes::{Node, SeenNode};
pub use self::pulse::Signal;
pub(super) use self::sweep::SharedPin;
use super::sql::{Pool, postgres};
use super::{Folder, Result, StoreError, migrate};
use crate::domain::{Clock, Hash, Size};
use crate::program::host_name;

/// Where the shared data is, and how much of each service one process takes.
#[derive(Clone)]
pub struct Services {
    database: postgres::Address,
    bucket: Bucket,
    /// The most that this process keeps on its own disk.
    pub cache_size: Size,
    /// Connections for reading. It has two more: one to write, and one to listen.
    readers: u32,
}

impl Services {
    pub const CACHE_SIZE: Size = Size(4 << 30);
    pub const WHY_NONE: &str = match cfg!(feature = "cluster") {
        true => {
            "several machines need both --database postgres://... and --files s3://BUCKET/PREFIX"
        }
        false => super::NEEDS_FEATURE,
    };

    /// Takes the values of `--database` and `--files`, and the `AWS_` variables. It connects to nothing.
    pub fn new(
        database: Option<&str>,
        files: Option<&str>,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let (database, files) = database.zip(files).ok_or(Self::WHY_NONE)?;
        Ok(Self {
            database: postgres::Address::parse(database)?,
            bucket: Bucket::new(files, variable)?,
            cache_size: Self::CACHE_SIZE,
            readers: 2,
        })
    }

    pub fn with_readers(&self, readers: u32) -> Self {
        Self { readers, ..self.clone() }
    }

    /// With no secret in it.
    pub fn database(&self) -> String {
        self.database.describe()
    }

    pub fn files(&self) -> String {
        self.bucket.describe()
    }
}

impl fmt::Debug for Services {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.database(), self.files())
    }
}

/// One process's part in the whole.
pub struct Cluster {
    pub services: Services,
    /// The same after a restart with the same cache.
    pub node_id: Hash,
    pub(super) folder: Folder,
    pub(super) reader: Pool,
    pub(super) writer: Pool,
    clock: Clock,
    leases: Arc<Leases>,
    copies: Copies,
    asks: mpsc::UnboundedSender<pulse::Ask>,
    heard: broadcast::Sender<Signal>,
    unpins: mpsc::UnboundedSender<String>,
    /// None for a command, which the others need not know of.
    node: Mutex<Option<Node>>,
    /// Until `start` takes them.
    waiting: Mutex<Option<(pulse::Pulse, mpsc::UnboundedReceiver<String>)>>,
    _claim: File,
}

impl Cluster {
    /// It changes nothing in the database.
    pub async fn connect(services: &Services, data: &Path, clock: Clock) -> Result<Self> {
        let line = services.database.listen().await.map_err(|error| {
            let cause = super::error::cause_of(&error);
            StoreError::Unusable(format!("cannot connect to {}: {cause}", services.database()))
        })?;
        let ((folder, _claim), (reader, writer)) =
            (Folder::claim_cache(data)?, services.database.pools(services.readers));
        let ((asks, asked), (unpins, unpinned)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let pulse = pulse::Pulse { line: Some(line), asked, waiters: reader.clone() };
        let reader = Pool::Postgres(reader);
        Ok(Self {
            services: services.clone(),
            node_id: Hash::of(format!("{} {}", host_name(), folder.cache_id()?)),
            copies: Copies::new(services.cache_size),
            leases: Leases::start(reader.clone()),
            writer: Pool::Postgres(writer),
            heard: broadcast::Sender::new(1024),
            node: Mutex::default(),
            waiting: Mutex::new(Some((pulse, unpinned))),
            folder,
            reader,
            clock,
            asks,
            unpins,
            _claim,
        })
    }

    /// Fails unless the database has this version's tables.
    pub async fn check_schema(&self) -> Result<()> {
        let database = self.services.database();
        match migrate::applied(&self.reader, &database).await? {
            all if all == migrate::POSTGRES.iter().count() => Ok(()),
            0 => Err(StoreError::Unusable(format!("{database} holds no outjudge database"))),
            _ => Err(StoreError::Unusable(format!(
                "{database} is of an older version of outjudge; use that one, or start a server of this"
            ))),
        }
    }

    pub(super) async fn migrate(&self) -> Result<()> {
        let database = self.services.database();
        if migrate::applied(&self.reader, &database).await? == migrate::POSTGRES.iter().count() {
            return Ok(());
        }
        self.check_settings().await?;
        self.services.database.migrate(&migrate::POSTGRES).await.map_err(|error| {
            StoreError::Unusable(format!(
                "the tables in {database} cannot be brought up to date: {error}"
            ))
        })
    }

    /// Sets the clock, and keeps the connection alive from here on. The tables must be there.
    pub async fn start(self) -> Result<Arc<Self>> {
        let waiting = self.waiting.lock().take();
        let cluster = Arc::new(self);
        if let Some((pulse, unpinned)) = waiting {
            tokio::spawn(pulse.run(Arc::downgrade(&cluster)));
            tokio::spawn(sweep::unpin_all(cluster.writer.clone(), unpinned));
        }
        cluster.revision().await.map(|_| cluster)
    }
}
