//! Packing a contest's inputs before anybody asks for them.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{rest, retry};
use crate::app::{App, Bundle, Result, SHARED_KEPT_FOR};
use crate::domain::{Problem, TestSetId};

const BETWEEN_ROUNDS: Duration = Duration::from_mins(1);
/// A smaller input is compressed in a moment, when it is first asked for.
const SMALLEST_IN_ADVANCE: u64 = 64 << 10;

pub(super) async fn keep_packed(app: Arc<App>) {
    let mut packed: HashMap<TestSetId, Instant> = HashMap::new();
    loop {
        // Asking again keeps a pack from being deleted.
        packed.retain(|_, at| at.elapsed() < SHARED_KEPT_FOR / 8);
        let (catalog, now) = (app.catalog.current(), app.clock.now());
        let mut near = Vec::from_iter(catalog.contests().filter(|contest| contest.is_near(now)));
        near.sort_by_key(|contest| contest.rules.starts_at.0.abs_diff(now.0));
        for contest in near {
            for problem in catalog.problems_of(contest) {
                if let Some(set) = problem.set_in(Some(contest))
                    && !packed.contains_key(&set)
                {
                    packed.insert(set, Instant::now());
                    if let Err(error) = pack(&app, problem, set).await {
                        retry::report(&app, "pack", &problem.id.0.to_string(), &error);
                    }
                }
            }
        }
        drop(catalog);
        rest(&app, Ok(()), &app.queue.to_pack, BETWEEN_ROUNDS).await;
    }
}

async fn pack(app: &App, problem: &Problem, set: TestSetId) -> Result<()> {
    let tests = &app.catalog.sets.get(set).await?.spec.tests;
    app.packs.zip(&Bundle::of_inputs(&problem.slug, tests)).await?;
    for test in tests.iter().filter(|test| test.input.size > SMALLEST_IN_ADVANCE) {
        app.packs.gzip(&app.store.files.load(test.input).await?).await?;
    }
    Ok(())
}
