//! Who takes part, and how the two services are doing.

use serde::{Deserialize, Serialize};

use super::Cluster;
use super::leases::LEASE_MS;
use crate::domain::Time;
use crate::store::sql::{Json, Query, Target, from_row};
use crate::store::{Result, StoreError};

/// How long a node that has vanished is still shown.
const SHOWN_MS: i64 = 15 * 60 * 1000;
const OLDEST_POSTGRES: i64 = 140_000;

/// A server or a worker, as it describes itself.
#[derive(Clone, Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Node {
    /// Its host's name and its process's id.
    pub name: String,
    pub version: String,
    /// The address that it listens on. Null for a worker.
    #[schema(required)]
    pub listening: Option<String>,
    /// How many programs it runs at once. With 0 it judges nothing.
    pub workers: u32,
    /// Those of the programs that it can build and run.
    pub languages: Vec<String>,
    /// For each of those, the version of its compiler or interpreter.
    #[serde(default)]
    pub tools: std::collections::BTreeMap<String, String>,
    /// Whether it runs programs although it cannot confine them.
    pub unconfined: bool,
    pub started_at: Time,
    /// How far its own clock is ahead of the database's, which is the one that counts.
    pub clock_ahead_ms: i64,
    /// Since it started.
    pub judgings: u64,
}

impl Node {
    /// No deadline minds, but S3 refuses a node whose clock is far off.
    pub fn clock_is_off(&self) -> bool {
        self.clock_ahead_ms.abs() > 5000
    }
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct SeenNode {
    #[serde(flatten)]
    pub about: Node,
    pub seen_at: Time,
    /// False once it has been silent for so long that others take over its jobs.
    pub alive: bool,
}

from_row!(SeenNode { seen_at, alive; json: about });

impl Cluster {
    /// Makes this process a node, which the others can see. The jobs of the one whose place it takes
    /// are free at once.
    pub async fn enter(&self, node: Node) -> Result<()> {
        Query::new("DELETE FROM leases WHERE node = $1")
            .bind(self.node_id)
            .execute(&self.reader)
            .await?;
        *self.node.lock() = Some(node);
        self.show_life((&self.reader).into()).await
    }

    /// The others see it after the next beat.
    pub fn update_node(&self, change: impl FnOnce(&mut Node)) {
        self.node.lock().as_mut().map(change);
    }

    /// None for a command.
    pub fn node(&self) -> Option<Node> {
        self.node.lock().clone()
    }

    pub(super) async fn show_life(&self, on: Target<'_>) -> Result<()> {
        let Some(node) = self.node() else { return Ok(()) };
        let query = Query::new(
            "INSERT INTO nodes VALUES ($1, $2, now_ms())
             ON CONFLICT (id) DO UPDATE SET about = $2, seen_at = now_ms()",
        );
        let node = Node { clock_ahead_ms: self.clock.ahead_ms(), ..node };
        query.bind(self.node_id).bind(Json(node)).execute(on).await?;
        Ok(())
    }

    /// Lets the others take over at once. Where that fails, they do so a little later.
    pub async fn leave(&self) {
        let was_node = self.node.lock().take().is_some();
        if was_node {
            let query = Query::new("DELETE FROM nodes WHERE id = $1 OR seen_at < now_ms() - $2");
            drop(query.bind(self.node_id).bind(SHOWN_MS).execute(&self.reader).await);
        }
        self.leases.release(self.leases.tokens()).await;
    }

    /// In order of name.
    pub async fn nodes(&self) -> Result<Vec<SeenNode>> {
        let query = Query::new(
            "SELECT about, seen_at, seen_at > now_ms() - $1 AS alive FROM nodes
             WHERE seen_at > now_ms() - $2 ORDER BY about ->> 'name'",
        );
        Ok(query.bind(LEASE_MS).bind(SHOWN_MS).fetch_all(&self.reader).await?)
    }

    /// PostgreSQL's version, the database's size in bytes, and whether a commit survives a power cut.
    pub async fn database_facts(&self) -> Result<(String, u64, bool)> {
        let query = Query::new(
            "SELECT split_part(current_setting('server_version'), ' ', 1),
                    pg_database_size(current_database()),
                    current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off'",
        );
        // The others' commits are not durable by design.
        Ok(query.fetch_one(&self.writer).await?)
    }

    pub(super) async fn check_settings(&self) -> Result<()> {
        let query = Query::new(
            "SELECT CAST(current_setting('server_version_num') AS BIGINT), current_setting('server_encoding')",
        );
        let (version, encoding): (i64, String) = query.fetch_one(&self.reader).await?;
        let need = match () {
            () if version < OLDEST_POSTGRES => "PostgreSQL 14 or later".into(),
            () if encoding != "UTF8" => format!("the encoding UTF8, and has {encoding}"),
            () => return Ok(()),
        };
        Err(StoreError::Unusable(format!("{} needs {need}", self.services.database())))
    }
}
