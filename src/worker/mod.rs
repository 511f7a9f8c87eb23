//! Works through the queue table. Each kind of job has its own loop, so that none holds up
//! another, and `retry` says what becomes of one that fails. It knows nothing of HTTP. Begin with
//! `judge`.

mod attempts;
mod claims;
mod errands;
mod housekeeping;
mod judge;
mod listening;
mod packs;
mod prepare;
mod rejudge;
mod retry;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::JoinSet;

use crate::app::{App, Result};

/// How soon a job is found without a signal: a retry, or one whose result could not be stored.
const POLL: Duration = Duration::from_secs(1);

/// Dropping the set stops all work. Jobs that were cut short are still in the table.
pub fn start(app: &Arc<App>) -> JoinSet<()> {
    let mut tasks = JoinSet::new();
    tasks.spawn(prepare::await_readiness(app.clone()));
    tasks.spawn(housekeeping::keep_tidy(app.clone()));
    tasks.spawn(housekeeping::trim_memory(app.clone()));
    if app.settings.listening.is_some() {
        tasks.spawn(packs::keep_packed(app.clone()));
    }
    if let Some(cluster) = app.store.cluster() {
        tasks.spawn(listening::follow_signals(app.clone(), cluster.clone()));
    }
    if app.settings.workers == 0 {
        return tasks;
    }
    tasks.spawn(judge::take_handoffs(app.clone(), app.queue.receive_handoffs()));
    tasks.spawn(prepare::prepare_all(app.clone()));
    tasks.spawn(rejudge::rejudge_all(app.clone()));
    tasks.spawn(attempts::keep_stocked(app.clone()));
    if let Some(cluster) = app.store.cluster() {
        tasks.spawn(claims::take_from_table(app.clone(), cluster.clone()));
        tasks.spawn(errands::run_errands(app.clone()));
        tasks.spawn(housekeeping::keep_tools(app.clone(), cluster.clone()));
    } else {
        tasks.spawn(judge::read_table(app.clone()));
        tasks.spawn(judge::take_from_backlog(app.clone()));
    }
    tasks
}

/// Ends one round of a loop: logs its failure, then waits for a signal or for `longest`.
async fn rest(app: &App, round: Result<()>, signal: &Notify, longest: Duration) {
    if let Err(error) = round {
        // A node that loses touch with its database says so once.
        if !error.is_outage() {
            retry::report(app, "background", "", &error);
        }
        tokio::time::sleep(POLL).await;
    }
    drop(tokio::time::timeout(longest, signal.notified()).await);
}
