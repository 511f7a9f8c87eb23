//! Making personal inputs ahead of time, so that an attempt starts at once.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{rest, retry};
use crate::app::{App, Result};
use crate::domain::{Catalog, ProblemId, TestSetId, Time};

const SPARE_FOR_PRACTICE: u32 = 4;
/// A whole class may start in the same second.
const SPARE_FOR_CONTESTS: u32 = 64;
/// How long a test set whose programs failed is left alone.
const AFTER_FAILURE: Duration = Duration::from_secs(5);

pub(super) async fn keep_stocked(app: Arc<App>) {
    // Only the set that failed waits, so that a broken generator starves no other problem.
    let mut failed = HashMap::new();
    loop {
        failed.retain(|_, at: &mut Instant| at.elapsed() < AFTER_FAILURE);
        // One input for each set in turn.
        for ((problem, set), wanted) in wanted(&app.catalog.current(), app.clock.now()) {
            if !failed.contains_key(&set)
                && let Err(error) = stock_one(&app, (problem, set), wanted).await
            {
                retry::report(&app, "attempts", &problem.0.to_string(), &error);
                failed.insert(set, Instant::now());
            }
        }
        let longest = if failed.is_empty() { Duration::from_secs(60) } else { AFTER_FAILURE };
        rest(&app, Ok(()), &app.queue.to_make_attempts, longest).await;
    }
}

/// How many inputs to keep ready, for each set that hands them out.
fn wanted(catalog: &Catalog, now: Time) -> BTreeMap<(ProblemId, TestSetId), u32> {
    let practice = catalog.problems.iter().map(|problem| (problem, None, SPARE_FOR_PRACTICE));
    let contests = catalog.contests.iter().filter(|it| !it.is_over(now)).flat_map(|contest| {
        let problems = contest.rules.problems.iter().filter_map(|it| catalog.problem_named(it));
        problems.map(|problem| (problem, Some(&**contest), SPARE_FOR_CONTESTS))
    });
    let offered = practice.chain(contests).filter_map(|(problem, contest, spare)| {
        problem.attempt_seconds_in(contest)?;
        Some(((problem.id, problem.set_in(contest)?), spare))
    });
    offered.collect()
}

async fn stock_one(app: &App, (problem, id): (ProblemId, TestSetId), wanted: u32) -> Result<()> {
    let set = app.catalog.sets.get(id).await?;
    if set.spec.can_make_attempts() && app.store.spare_attempts(problem, id).await? < wanted {
        let made = app.preparer.make_spare_attempt(set).await;
        made.map_err(|error| error.during("no personal input could be made"))?;
        app.queue.made.notify_waiters();
        app.queue.to_make_attempts.notify_one();
    }
    Ok(())
}
