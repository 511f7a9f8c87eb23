//! This process as one of several nodes, and how they and their services are doing.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Operations;
use crate::app::{Result, Settings, blocking};
use crate::program::host_name;
use crate::store::{Cluster, Node, SeenNode};

/// The dashboard must open while the store hangs.
const LONGEST_PROBE: Duration = Duration::from_secs(2);

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Cluster)]
pub struct ClusterView {
    /// Those that were seen in the last 15 minutes, and have not left in good order.
    pub nodes: Vec<SeenNode>,
    pub database: DatabaseView,
    pub files: FilesView,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = ClusterDatabase)]
pub struct DatabaseView {
    /// With no user or password.
    pub address: String,
    /// PostgreSQL's.
    pub version: String,
    pub bytes: u64,
    /// False where PostgreSQL is set up to acknowledge a commit before it is on disk.
    pub durable: bool,
    /// One round trip from this server.
    pub latency_ms: f64,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = ClusterFiles)]
pub struct FilesView {
    pub address: String,
    /// Why this server cannot use the store. Null while it can.
    #[schema(required)]
    pub error: Option<String>,
    pub latency_ms: f64,
}

impl ClusterView {
    pub(super) async fn of(cluster: &Cluster) -> Result<Self> {
        let (version, bytes, durable) = cluster.database_facts().await?;
        let (address, started) = (cluster.services.database(), Instant::now());
        cluster.revision().await?;
        let database =
            DatabaseView { address, version, bytes, durable, latency_ms: ms_since(started) };
        let started = Instant::now();
        let error = match tokio::time::timeout(LONGEST_PROBE, cluster.check_mark()).await {
            Ok(checked) => checked.err().map(|error| error.to_string()),
            Err(_) => Some(format!("the file store did not answer within {LONGEST_PROBE:?}")),
        };
        let files =
            FilesView { address: cluster.services.files(), error, latency_ms: ms_since(started) };
        Ok(Self { nodes: cluster.nodes().await?, database, files })
    }

    /// A sentence for each language whose programs may not behave alike on all workers.
    pub fn unlike_tools(&self) -> Vec<String> {
        let mut versions = BTreeMap::<_, BTreeSet<&str>>::new();
        for (language, tool) in
            self.nodes.iter().filter(|it| it.alive).flat_map(|it| &it.about.tools)
        {
            versions.entry(language).or_default().insert(tool);
        }
        versions.retain(|_, found| found.len() > 1);
        let describe = |(language, found)| {
            let found = Vec::from_iter::<BTreeSet<&str>>(found).join("; ");
            format!(
                "The workers differ in their {language} ({found}), so a mark may depend on which of them judges it."
            )
        };
        versions.into_iter().map(describe).collect()
    }

    pub fn has_worker(&self) -> bool {
        self.nodes.iter().any(|node| node.alive && node.about.workers > 0)
    }
}

fn ms_since(started: Instant) -> f64 {
    started.elapsed().as_micros() as f64 / 1000.0
}

impl Operations {
    /// None on one machine.
    pub(super) async fn cluster(&self) -> Result<Option<ClusterView>> {
        let Some(cluster) = self.store.cluster() else { return Ok(None) };
        ClusterView::of(cluster).await.map(Some)
    }

    /// Makes this process known to the other nodes, where there are any.
    pub async fn join(&self, settings: &Settings) -> Result<()> {
        let Some(cluster) = self.store.cluster() else { return Ok(()) };
        cluster.check_bucket().await?;
        let runs_programs = settings.workers > 0;
        let tools = self.tools(settings).await?;
        let node = Node {
            name: format!("{}/{}", host_name(), std::process::id()),
            version: env!("CARGO_PKG_VERSION").into(),
            listening: settings.listening.map(|address| address.to_string()),
            workers: settings.workers as u32,
            languages: tools.keys().cloned().collect(),
            tools,
            unconfined: runs_programs
                && settings.allow_unconfined
                && self.runner.try_confinement().is_err(),
            started_at: self.clock.now(),
            clock_ahead_ms: 0,
            judgings: 0,
        };
        Ok(cluster.enter(node).await?)
    }

    /// The languages of the uploaded programs that this process can run now, with their versions.
    pub async fn tools(&self, settings: &Settings) -> Result<BTreeMap<String, String>> {
        let runner = self.runner.clone();
        if settings.workers == 0 || runner.try_confinement().is_err() && !settings.allow_unconfined
        {
            return Ok(BTreeMap::new());
        }
        let found = blocking(move || Ok(runner.abilities())).await?.languages;
        let version = |tool: String| tool.split(" at ").next().unwrap_or_default().to_owned();
        Ok(found
            .into_iter()
            .filter_map(|(it, tool)| Some((it.name().into(), version(tool.ok()?))))
            .collect())
    }
}
