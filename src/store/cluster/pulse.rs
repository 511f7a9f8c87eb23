//! The one connection on which a node keeps in touch: it learns the newest revision and the time,
//! sends and hears signals, and shows that it is alive. All who ask at once share a round trip.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio::time::{MissedTickBehavior, timeout};

use super::{Cluster, Revision};
use crate::domain::SubmissionId;
use crate::store::sql::postgres::{self, Line};
use crate::store::sql::{List, Query};
use crate::store::{Result, StoreError, migrate};

const BETWEEN_BEATS: Duration = Duration::from_secs(2);
const BETWEEN_CONNECTS: Duration = Duration::from_millis(200);
/// A database that takes longer over so little has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// A notice holds 8,000 bytes.
const SIGNALS_PER_NOTICE: usize = 128;

/// Only ever a hint to look sooner: whoever misses one finds the same by polling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Signal {
    /// There is a new revision.
    Changed,
    /// A submission waits for a worker.
    Queued,
    Judged(SubmissionId),
    /// A personal input has been given out.
    Taken,
    /// A test set, a personal input or the reply to an errand is ready.
    Made,
    Errand,
}

pub(super) enum Ask {
    Revision(oneshot::Sender<Result<Revision>>),
    Send(Signal),
}

pub(super) struct Pulse {
    pub line: Option<Line>,
    pub asked: mpsc::UnboundedReceiver<Ask>,
    /// Those who wait on other connections, and are told when the database has gone.
    pub waiters: postgres::Pool,
}

impl Cluster {
    /// It is at least that of every commit that ended before this call.
    pub async fn revision(&self) -> Result<Revision> {
        let (reply, answer) = oneshot::channel();
        drop(self.asks.send(Ask::Revision(reply)));
        answer.await.unwrap_or(Err(sqlx::Error::PoolClosed.into()))
    }

    /// To all nodes, this one included.
    pub fn send(&self, signal: Signal) {
        drop(self.asks.send(Ask::Send(signal)));
    }

    pub fn signals(&self) -> broadcast::Receiver<Signal> {
        self.heard.subscribe()
    }

    async fn exchange(&self, line: &mut Line, asks: &[Ask]) -> Result<Revision> {
        let signals =
            asks.iter().filter_map(|it| if let Ask::Send(it) = it { Some(it) } else { None });
        let signals = Vec::from_iter(BTreeSet::from_iter(signals));
        let notices =
            signals.chunks(SIGNALS_PER_NOTICE).map(|it| serde_json::json!(it).to_string());
        let query = Query::new(
            "SELECT (SELECT coalesce(max(revision), 0) FROM changes),
                    CAST(extract(epoch FROM pg_postmaster_start_time()) * 1e6 AS BIGINT),
                    CAST(extract(epoch FROM clock_timestamp()) * 1e6 AS BIGINT),
                    (SELECT max(version) FROM _sqlx_migrations),
                    (SELECT count(pg_notify('outjudge', notice)) FROM unnest($1) notice)",
        );
        let (query, asked_at) = (query.bind(List(notices)), Instant::now());
        let (number, start, micros, schema): (i64, i64, i64, i64) = query.fetch_one(line).await?;
        self.clock.follow(micros, asked_at);
        if migrate::POSTGRES.iter().all(|known| known.version != schema) {
            let cause = "a newer version of outjudge has migrated it; upgrade this node";
            return Err(outage(cause));
        }
        Ok(Revision { number, start })
    }

    async fn beat(&self, line: &mut Line) -> Result<()> {
        self.leases.renew(line).await?;
        self.show_life(line.into()).await
    }

    fn pass_on(&self, notice: &str) {
        let signals: Vec<Signal> = serde_json::from_str(notice).unwrap_or_default();
        signals.into_iter().for_each(|signal| drop(self.heard.send(signal)));
    }
}

fn outage(cause: &str) -> StoreError {
    sqlx::Error::Io(io::Error::other(cause)).into()
}

enum Event {
    Asked(Vec<Ask>),
    Heard(sqlx::Result<String>),
    Beat,
}

impl Pulse {
    /// It ends when the cluster has been dropped.
    pub(super) async fn run(mut self, cluster: Weak<Cluster>) {
        let mut beats = tokio::time::interval(BETWEEN_BEATS);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while let Some(mut line) = self.connected(&cluster).await {
            let error = loop {
                let mut asks = Vec::new();
                let event = tokio::select! {
                    _ = self.asked.recv_many(&mut asks, usize::MAX) => Event::Asked(asks),
                    notice = line.hear() => Event::Heard(notice),
                    _ = beats.tick() => Event::Beat,
                };
                let Some(cluster) = cluster.upgrade() else { return };
                if let Err(error) = self.handle(&cluster, &mut line, event).await {
                    break error;
                }
            };
            tracing::error!(%error, "lost touch with the database");
            tokio::time::sleep(BETWEEN_CONNECTS).await;
        }
    }

    async fn handle(&self, cluster: &Cluster, line: &mut Line, event: Event) -> Result<()> {
        match event {
            Event::Heard(notice) => notice.map(|it| cluster.pass_on(&it)).map_err(Into::into),
            Event::Beat => self.in_time(cluster.beat(line)).await,
            Event::Asked(asks) => {
                let outcome = self.in_time(cluster.exchange(line, &asks)).await.map_err(Arc::new);
                answer(asks, &outcome);
                outcome.map(drop).map_err(StoreError::Shared)
            }
        }
    }

    async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        timeout(LONGEST_SILENCE, work).await.unwrap_or_else(|_| {
            self.waiters.give_up();
            Err(outage("it does not answer"))
        })
    }

    /// Meanwhile, whoever asks is told why there is no connection.
    async fn connected(&mut self, cluster: &Weak<Cluster>) -> Option<Line> {
        while self.line.is_none() {
            let address = cluster.upgrade()?.services.database.clone();
            match address.listen().await {
                Ok(line) => {
                    tracing::info!("in touch with the database again");
                    self.line = Some(line);
                }
                Err(error) => {
                    self.waiters.give_up();
                    let error = Err(Arc::new(outage(&crate::store::error::cause_of(&error))));
                    answer(std::iter::from_fn(|| self.asked.try_recv().ok()).collect(), &error);
                    tokio::time::sleep(BETWEEN_CONNECTS).await;
                }
            }
        }
        self.line.take()
    }
}

fn answer(asks: Vec<Ask>, outcome: &Result<Revision, Arc<StoreError>>) {
    for ask in asks {
        if let Ask::Revision(reply) = ask {
            drop(reply.send(outcome.clone().map_err(StoreError::Shared)));
        }
    }
}
