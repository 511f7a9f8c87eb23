//! Running programs for the servers that cannot.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::task::JoinSet;

use super::{POLL, rest, retry};
use crate::app::App;

pub(super) async fn run_errands(app: Arc<App>) {
    let (mut tasks, mut under_way) = (JoinSet::new(), HashMap::new());
    loop {
        while let Some(ended) = tasks.try_join_next_with_id() {
            let task = ended.as_ref().map_or_else(|error| error.id(), |(task, ())| *task);
            under_way.retain(|_, running| *running != task);
        }
        let round = app.errands.waiting().await.map(|waiting| {
            for (key, errand) in waiting {
                let has_room = under_way.len() <= app.settings.workers;
                if has_room
                    && !under_way.contains_key(&key)
                    && errand.needs.are_met_here(&app.store)
                {
                    under_way.insert(key.clone(), tasks.spawn(run(app.clone(), key)).id());
                }
            }
        });
        rest(&app, round, &app.queue.to_run_errands, POLL).await;
    }
}

async fn run(app: Arc<App>, key: String) {
    if let Err(error) = app.errands.run(&key).await {
        retry::report(&app, "errand", &key, &error);
    }
}
