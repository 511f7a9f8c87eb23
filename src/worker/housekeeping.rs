use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{POLL, rest};
use crate::app::{App, Result};
use crate::program;
use crate::store::Cluster;

const AFTER_START: Duration = Duration::from_secs(10 * 60);
const BETWEEN_SHRINKS: Duration = Duration::from_secs(5);
const BETWEEN_LOOKS_FOR_TOOLS: Duration = Duration::from_secs(60);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(6 * 60 * 60);

pub(super) async fn trim_memory(app: Arc<App>) {
    // Start-up leaves the most behind.
    for pause in std::iter::once(POLL).chain(std::iter::repeat(BETWEEN_SHRINKS)) {
        tokio::time::sleep(pause).await;
        let packs = app.packs.clone();
        drop(tokio::task::spawn_blocking(move || packs.tidy()).await);
        if let Err(error) = shrink_if_idle(&app).await {
            tracing::warn!(%error, "could not give memory back");
        }
    }
}

/// Gives back the memory that past work has left behind, unless submissions are coming in.
async fn shrink_if_idle(app: &App) -> Result<()> {
    if !app.lanes.is_busy() {
        app.store.shrink().await?;
        program::release_free_memory();
    }
    Ok(())
}

/// Keeps a node's built programs within bounds, and lets the others know of a newly installed compiler.
pub(super) async fn keep_tools(app: Arc<App>, cluster: Arc<Cluster>) {
    let mut looked_at = Instant::now();
    loop {
        tokio::time::sleep(BETWEEN_SHRINKS).await;
        let (runner, room) = (app.runner.clone(), cluster.services.room_for_programs());
        drop(tokio::task::spawn_blocking(move || runner.trim_cache(room)).await);
        if looked_at.elapsed() > BETWEEN_LOOKS_FOR_TOOLS
            && let Ok(tools) = app.operations.tools(&app.settings).await
        {
            cluster.update_node(|node| {
                (node.languages, node.tools) = (tools.keys().cloned().collect(), tools)
            });
            looked_at = Instant::now();
        }
    }
}

/// A purge does not wait for the next round.
pub(super) async fn keep_tidy(app: Arc<App>) {
    rest(&app, Ok(()), &app.queue.to_sweep, AFTER_START).await;
    loop {
        rest(&app, tidy(&app).await, &app.queue.to_sweep, BETWEEN_ROUNDS).await;
    }
}

async fn tidy(app: &App) -> Result<()> {
    app.changes.clear_caches();
    let files = loop {
        match app.store.files.sweep().await? {
            Some(files) => break files,
            None => tokio::time::sleep(POLL).await,
        }
    };
    tracing::info!(files, "swept away files that nothing refers to");
    app.store.memos.forget_old_ones().await?;
    app.sent_forms.forget_old_ones().await?;
    let mut tx = app.store.begin().await?;
    tx.delete_expired_credentials(app.clock.now()).await?;
    Ok(tx.commit().await?)
}
