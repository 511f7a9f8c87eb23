//! Preparing test sets as they are uploaded.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use super::retry::{self, Next};
use super::{POLL, rest};
use crate::app::{App, Error, Needs, Result, workers};
use crate::domain::TestSetId;
use crate::program::BUILTINS;
use crate::program::Failure;
use crate::store::{Job, JobKind, Lock};

const MOST_UNDER_WAY: usize = 4;
/// About half a minute, for a worker with the compiler to join. The set is then prepared without,
/// as on one machine.
const MOST_WAITS_FOR_TOOLS: u32 = 7;
/// How long a server waits for a worker to show itself, before it serves without built-in problems.
const LONGEST_ALONE: Duration = Duration::from_secs(3);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub(super) async fn prepare_all(app: Arc<App>) {
    let (mut tasks, mut under_way) = (JoinSet::new(), HashMap::new());
    loop {
        while let Some(ended) = tasks.try_join_next_with_id() {
            let task = ended.as_ref().map_or_else(|error| error.id(), |(task, ())| *task);
            under_way.retain(|_, running| *running != task);
        }
        let round = async {
            let due = app.store.due_jobs(JobKind::Prepare, app.clock.now()).await?;
            for job in due {
                let id = TestSetId(job.subject.parse().map_err(Error::internal)?);
                if under_way.len() < MOST_UNDER_WAY
                    && !under_way.contains_key(&id)
                    && let Some((lock, lacking)) = take(&app, id).await?
                {
                    under_way
                        .insert(id, tasks.spawn(run_job(app.clone(), id, job, lock, lacking)).id());
                }
            }
            Ok(())
        };
        rest(&app, round.await, &app.queue.to_prepare, POLL).await;
    }
}

/// The server is ready once no built-in problem is waiting for its first test set.
pub(super) async fn await_readiness(app: Arc<App>) {
    let started = Instant::now();
    while !is_ready(&app, started).await.unwrap_or(false) {
        drop(tokio::time::timeout(BETWEEN_LOOKS, app.queue.made.notified()).await);
    }
    app.queue.ready.store(true, Ordering::Relaxed);
}

async fn is_ready(app: &App, started: Instant) -> Result<bool> {
    let catalog = app.catalog.current();
    let is_live = |slug| catalog.problem_named(slug).is_some_and(|it| it.live_set_id.is_some());
    if BUILTINS.iter().all(|it| is_live(it.slug)) {
        return Ok(true);
    }
    if app.store.queue_lengths().await?.prepare == 0 {
        return app.changes.settled().await.map(|()| true);
    }
    Ok(app.settings.workers == 0
        && started.elapsed() > LONGEST_ALONE
        && workers(&app.store).await?.is_empty())
}

/// With the languages that this node lacks for it. None where it is another worker's.
async fn take(app: &App, id: TestSetId) -> Result<Option<(Lock, String)>> {
    let mut lacking = String::new();
    if !Needs::everything().are_met_here(&app.store) {
        let needs = Needs::to_run_all(&app.store.test_set(id).await?.spec);
        if needs.are_better_met_elsewhere(&app.store).await? {
            return Ok(None);
        }
        lacking = needs.lacking_here(&app.store).join(" or ");
    }
    Ok(app.store.lock_if_free(&format!("prepare/{}", id.0)).await?.map(|lock| (lock, lacking)))
}

async fn run_job(app: Arc<App>, id: TestSetId, job: Job, lock: Lock, lacking: String) {
    let prepared = match lacking.is_empty() || job.failures >= MOST_WAITS_FOR_TOOLS {
        true => app.test_sets.prepare(id, lock.lease.as_ref()).await,
        false => {
            Err(Error::System(Failure::Unavailable(format!("no worker can run {lacking}")).into()))
        }
    };
    let give_up = async |error: Error| {
        if retry::put_off(&app, JobKind::Prepare, &job.subject, &error).await? == Next::GiveUp {
            app.test_sets.give_up_preparing(id, &error, lock.lease.as_ref()).await?;
        }
        Ok::<(), Error>(())
    };
    if let Err(error) = prepared
        && give_up(error).await.is_err()
    {
        tokio::time::sleep(POLL).await;
    }
    app.queue.to_prepare.notify_one();
}
