//! Where blocking work runs.

use std::time::{Duration, Instant};

use super::{App, Error, ReadySet, Result};
use crate::domain::{Output, Submission};
use crate::program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Someone is waiting for it.
    Live,
    /// Rejudging and previews, which must not slow the live lane.
    Background,
}

pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

/// Runs `work` at low priority, on a thread of its own, since a priority cannot be raised again.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (reply, outcome) = tokio::sync::oneshot::channel();
    std::thread::Builder::new().name("background".into()).spawn(move || {
        program::lower_priority();
        drop(reply.send(work()));
    })?;
    outcome.await.map_err(|_| Error::internal("a background task panicked"))?
}

impl ReadySet {
    /// A short output can still be slow: its answer may be long, or it may fill many tests.
    pub(super) fn is_quick_to_judge(&self, submission: &Submission) -> bool {
        const MOST_COMPARED: u64 = 512 << 10;
        let compared = |output: &Output| -> u64 {
            let tests = self.tests_with(output.input).iter();
            let answers = tests.filter_map(|test| self.spec.tests[*test].answer);
            answers.map(|answer| answer.size + output.file.size).sum()
        };
        let mut total = 0;
        self.spec.programs.checker.is_none()
            && submission.outputs.iter().all(|output| {
                total += compared(output);
                total <= MOST_COMPARED
            })
    }
}

impl App {
    pub(super) async fn in_lane<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if lane == Lane::Background {
            return in_background(work).await;
        }
        let _worker = self.workers.acquire().await.map_err(Error::internal)?;
        blocking(work).await
    }

    /// Background work that any user can ask for. Its turn ends with the work and not with the
    /// request, so that reloading a page cannot pile threads up.
    pub(super) async fn on_request<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.requested.clone().acquire_owned().await.map_err(Error::internal)?;
        in_background(move || (work(), turn).0).await
    }

    /// Follows a step of background work that began at `started`. While submissions are coming
    /// in, it rests long enough to leave them nine tenths of the time.
    pub async fn give_way(&self, started: Instant) {
        if self.queue.is_busy() {
            tokio::time::sleep((started.elapsed() * 9).min(Duration::from_secs(1))).await;
        }
    }

    /// Gives back the memory that past work has left behind, unless submissions are coming in.
    pub async fn shrink_if_idle(&self) -> Result<()> {
        if !self.queue.is_busy() {
            self.store.shrink().await?;
            program::release_free_memory();
        }
        Ok(())
    }
}
