//! Where blocking work runs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::{Result, SystemError};
use crate::program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Someone is waiting for it.
    Live,
    /// It must not slow the live lane.
    Rejudge,
    /// As `Rejudge`, and it must leave no trace.
    Preview,
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(SystemError::lasting)?
}

/// Runs `work` at low priority, on a thread of its own, since a priority cannot be raised again.
pub(super) async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (reply, outcome) = tokio::sync::oneshot::channel();
    std::thread::Builder::new().name("background".into()).spawn(move || {
        program::lower_priority();
        drop(reply.send(work()));
    })?;
    outcome.await.map_err(|_| SystemError::lasting("a background task panicked"))?
}

/// Shares the cores between live judging and all that can wait.
pub struct Lanes {
    live: Semaphore,
    requested: Arc<Semaphore>,
    last_arrival: Mutex<Option<Instant>>,
}

impl Lanes {
    pub fn new(workers: usize) -> Self {
        let (live, requested) = (Semaphore::new(workers), Arc::new(Semaphore::new(workers)));
        Self { live, requested, last_arrival: Mutex::default() }
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if lane != Lane::Live {
            return in_background(work).await;
        }
        let _worker = self.live.acquire().await.map_err(SystemError::lasting)?;
        blocking(work).await
    }

    /// Background work that any user can ask for. Its turn ends with the work and not with the
    /// request, so that reloading a page cannot pile threads up.
    pub async fn on_request<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.requested.clone().acquire_owned().await.map_err(SystemError::lasting)?;
        in_background(move || (work(), turn).0).await
    }

    pub fn note_arrival(&self) {
        *self.last_arrival.lock() = Some(Instant::now());
    }

    /// Whether a submission has come in within the last second.
    pub fn is_busy(&self) -> bool {
        self.last_arrival.lock().is_some_and(|at| at.elapsed() < Duration::from_secs(1))
    }

    /// Follows a step of background work that began at `started`. While submissions are coming
    /// in, it rests long enough to leave them nine tenths of the time.
    pub async fn throttle(&self, started: Instant) {
        if self.is_busy() {
            tokio::time::sleep((started.elapsed() * 9).min(Duration::from_secs(1))).await;
        }
    }
}
