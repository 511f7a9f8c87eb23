//! Acting on what the other nodes signal, and looking every second for what no signal brought.

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::broadcast::error::RecvError;
use tokio::time::MissedTickBehavior;

use super::{POLL, retry};
use crate::app::{App, Result};
use crate::store::{Cluster, Signal};

pub(super) async fn follow_signals(app: Arc<App>, cluster: Arc<Cluster>) {
    let (mut signals, mut polls) = (cluster.signals(), tokio::time::interval(POLL));
    polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let first = tokio::select! {
            signal = signals.recv() => signal,
            _ = polls.tick() => Err(RecvError::Lagged(0)),
        };
        let round = match first {
            Ok(first) => {
                let more = std::iter::from_fn(|| signals.try_recv().ok());
                act_on(&app, &cluster, [first].into_iter().chain(more).collect()).await
            }
            Err(_) => {
                let judged = app.queue.watched().into_iter().map(Signal::Judged);
                act_on(&app, &cluster, judged.chain([Signal::Changed, Signal::Made]).collect())
                    .await
            }
        };
        // An outage is in the log already.
        if let Some(error) = round.err().filter(|it| !it.is_outage()) {
            retry::report(&app, "background", "", &error);
        }
    }
}

async fn act_on(app: &App, cluster: &Cluster, signals: Vec<Signal>) -> Result<()> {
    if signals.contains(&Signal::Changed) {
        app.changes.catch_up().await?;
    }
    signals.iter().for_each(|signal| app.queue.ring(*signal));
    let judged =
        signals.iter().filter_map(|it| if let Signal::Judged(id) = it { Some(*id) } else { None });
    let awaited =
        Vec::from_iter(judged.filter(|id| app.queue.is_watched(*id)).collect::<HashSet<_>>());
    if !awaited.is_empty() {
        let settled = cluster.settled(&awaited).await?;
        // A verdict can be for a test set, or under a freeze, that this node has yet to hear of.
        app.changes.catch_up().await?;
        for (id, judging) in settled {
            app.queue.announce(id, Arc::new(judging));
        }
    }
    Ok(())
}
