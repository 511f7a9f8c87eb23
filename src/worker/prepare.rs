//! Preparing test sets as they are uploaded.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::task::JoinSet;

use super::retry::{self, Next};
use super::{POLL, rest};
use crate::app::{App, Error, Result};
use crate::domain::TestSetId;
use crate::program::BUILTINS;
use crate::store::JobKind;

const MOST_UNDER_WAY: usize = 4;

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
                if under_way.len() < MOST_UNDER_WAY && !under_way.contains_key(&id) {
                    under_way.insert(id, tasks.spawn(run_job(app.clone(), id)).id());
                }
            }
            note_readiness(&app).await
        };
        rest(&app, round.await, &app.queue.to_prepare, POLL).await;
    }
}

/// The server is ready once no built-in problem is waiting for its first test set.
async fn note_readiness(app: &App) -> Result<()> {
    let catalog = app.catalog.current();
    let is_live = |slug| catalog.problem_named(slug).is_some_and(|it| it.live_set_id.is_some());
    if !app.queue.ready.load(Ordering::Relaxed)
        && (BUILTINS.iter().all(|it| is_live(it.slug))
            || app.store.queue_lengths().await?.prepare == 0
                && Arc::ptr_eq(&app.catalog.current(), &catalog))
    {
        app.queue.ready.store(true, Ordering::Relaxed);
    }
    Ok(())
}

async fn run_job(app: Arc<App>, id: TestSetId) {
    let give_up = async |error: Error| {
        if retry::put_off(&app, JobKind::Prepare, &id.0.to_string(), &error).await? == Next::GiveUp
        {
            app.test_sets.give_up_preparing(id, &error).await?;
        }
        Ok::<(), Error>(())
    };
    if let Err(error) = app.test_sets.prepare(id).await
        && give_up(error).await.is_err()
    {
        tokio::time::sleep(POLL).await;
    }
    app.queue.to_prepare.notify_one();
}
