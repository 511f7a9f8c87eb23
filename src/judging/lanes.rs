//! Where blocking work runs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use super::turns::Turns;
use super::{Result, SystemError};
use crate::domain::ProblemId;
use crate::program;

/// A submission starts no further program in one turn once this has passed.
const LENGTH_OF_TURN: Duration = Duration::from_millis(100);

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
    /// Comparisons have turns of their own, so that none waits for a program.
    live: Semaphore,
    programs: Turns,
    requested: Arc<Semaphore>,
    packing: Semaphore,
    last_arrival: Mutex<Option<Instant>>,
}

impl Lanes {
    /// A server that judges nothing still compares and packs for its users.
    pub fn new(workers: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let workers = if workers == 0 { cores() } else { workers };
        let (live, requested) = (Semaphore::new(workers), Arc::new(Semaphore::new(workers)));
        Self {
            live,
            programs: Turns::new(workers),
            requested,
            packing: Semaphore::new(workers.max(2)),
            last_arrival: Mutex::default(),
        }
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

    /// Does `work`, which runs a program, for each of `tasks`. The results come in any order. In the
    /// live lane it takes as many cores as are free.
    pub(super) async fn run_programs<T: Send + 'static, R: Send + 'static>(
        &self,
        lane: Lane,
        problem: ProblemId,
        tasks: Vec<T>,
        work: impl Fn(T) -> Result<R> + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        if tasks.is_empty() {
            return Ok(Vec::new());
        }
        if lane != Lane::Live {
            return in_background(move || tasks.into_iter().map(work).collect()).await;
        }
        let (count, mut results, mut under_way) = (tasks.len(), Vec::new(), JoinSet::new());
        let (left, work) = (Arc::new(Mutex::new(tasks.into_iter())), Arc::new(work));
        let mut asked = Some(self.programs.ask(problem));
        while results.len() < count {
            tokio::select! {
                Some(turn) = async { asked.as_mut()?.await.ok() } => {
                    let first = left.lock().next();
                    asked = (left.lock().len() > 0).then(|| self.programs.ask(problem));
                    let (left, work) = (Arc::downgrade(&left), work.clone());
                    under_way.spawn_blocking(move || {
                        // Where another turn has failed, the rest are gone.
                        let next = || left.upgrade()?.lock().next();
                        let has_time = move || turn.elapsed() < LENGTH_OF_TURN;
                        let more = std::iter::from_fn(|| has_time().then(next)?);
                        first.into_iter().chain(more).map(&*work).collect::<Result<Vec<R>>>()
                    });
                }
                Some(done) = under_way.join_next() => {
                    results.extend(done.map_err(SystemError::lasting)??);
                }
                else => return Err(SystemError::lasting("a turn to run a program was lost")),
            }
        }
        Ok(results)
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

    /// Compressing, which can take long, and so has turns of its own.
    pub async fn pack<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.packing.acquire().await.map_err(SystemError::lasting)?;
        in_background(work).await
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
