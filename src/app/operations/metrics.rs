use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Operations;
use super::cluster::ClusterView;
use crate::app::{Admin, Error, Result};
use crate::archive;
use crate::domain::{Time, Verdict};
use crate::store::SeenNode;

type Labelled<M, V> = Family<[(&'static str, V); 1], M>;

pub struct Metrics {
    registry: Registry,
    responses: Labelled<Counter, u16>,
    response_seconds: Histogram,
    verdicts: Labelled<Counter, &'static str>,
    verdict_seconds: Histogram,
    jobs: Labelled<Gauge, &'static str>,
    job_failures: Labelled<Counter, &'static str>,
    judge_errors: Counter,
    free_bytes: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            (name, help): (&str, &str),
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let seconds = || Histogram::new(exponential_buckets(0.001, 2.0, 16));
        let mut registry = Registry::with_prefix("outjudge");
        let r = &mut registry;
        Self {
            responses: add(r, ("responses", "HTTP responses by status"), Family::default()),
            response_seconds: add(r, ("response_seconds", "Request to response"), seconds()),
            verdicts: add(r, ("verdicts", "First verdicts of submissions"), Family::default()),
            verdict_seconds: add(r, ("verdict_seconds", "Last byte to verdict"), seconds()),
            jobs: add(r, ("jobs", "Jobs in the queue by kind"), Family::default()),
            job_failures: add(r, ("job_failures", "Failures of jobs by kind"), Family::default()),
            judge_errors: add(
                r,
                ("judge_errors", "Judge errors, rejudges included"),
                Counter::default(),
            ),
            free_bytes: add(r, ("free_bytes", "Free space on the data disk"), Gauge::default()),
            registry,
        }
    }
}

impl Metrics {
    pub fn count_job_failure(&self, kind: &'static str) {
        self.job_failures.get_or_create(&[("kind", kind)]).inc();
    }

    pub fn count_judge_error(&self) {
        self.judge_errors.inc();
    }

    pub fn count_response(&self, status: u16, seconds: f64) {
        self.responses.get_or_create(&[("status", status)]).inc();
        self.response_seconds.observe(seconds);
    }

    pub fn count_verdict(&self, verdict: Verdict, submitted_at: Time, now: Time) {
        self.verdicts.get_or_create(&[("verdict", verdict.as_str())]).inc();
        self.verdict_seconds.observe((now.0 - submitted_at.0).max(0) as f64 / 1000.0);
    }
}

impl Operations {
    /// In the OpenMetrics text format.
    pub async fn metrics_text(&self, _: &Admin) -> Result<String> {
        let (metrics, queue) = (&self.metrics, self.store.queue_lengths().await?);
        let lengths =
            [("judge", queue.judge), ("prepare", queue.prepare), ("rejudge", queue.rejudge)];
        for (kind, length) in lengths {
            metrics.jobs.get_or_create(&[("kind", kind)]).set(length.into());
        }
        if let Some(free) = archive::free_space(self.store.folder.path()) {
            metrics.free_bytes.set(free.try_into().unwrap_or(i64::MAX));
        }
        let mut text = String::new();
        if let Some(cluster) = self.cluster().await? {
            encode_registry(&mut text, &registry_of(&cluster)).map_err(Error::internal)?;
        }
        encode(&mut text, &metrics.registry).map_err(Error::internal)?;
        Ok(text)
    }
}

/// These are the same on every server, unlike the others.
fn registry_of(ClusterView { nodes, database, files }: &ClusterView) -> Registry {
    let mut registry = Registry::with_prefix("outjudge");
    let (counts, judgings) =
        (Labelled::<Gauge, &str>::default(), Labelled::<Gauge, String>::default());
    let role = |node: &SeenNode| match (node.alive, &node.about.listening) {
        (false, _) => "lost",
        (true, Some(_)) => "server",
        (true, None) => "worker",
    };
    for name in ["server", "worker", "lost"] {
        counts
            .get_or_create(&[("role", name)])
            .set(nodes.iter().filter(|it| role(it) == name).count() as i64);
    }
    let alive = || nodes.iter().filter(|node| node.alive).map(|node| &node.about);
    for node in alive() {
        // The encoder does not escape a label.
        let name = node.name.replace(['"', '\\', '\n'], "_");
        judgings.get_or_create(&[("node", name)]).set(node.judgings as i64);
    }
    registry.register("nodes", "Nodes by role", counts);
    registry.register("node_judgings", "Judgings by each node since it started", judgings);
    for (name, help, value) in [
        (
            "workers",
            "Programs that all nodes can run at once",
            alive().map(|it| f64::from(it.workers)).sum(),
        ),
        ("database_bytes", "The size of the database", database.bytes as f64),
        ("database_latency_seconds", "A round trip to the database", database.latency_ms / 1000.0),
        ("files_up", "Whether the file store answers", u8::from(files.error.is_none()).into()),
        ("files_latency_seconds", "A round trip to the file store", files.latency_ms / 1000.0),
    ] {
        registry.register(name, help, ConstGauge::<f64>::new(value));
    }
    registry
}
