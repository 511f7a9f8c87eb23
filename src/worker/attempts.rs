//! Making personal inputs ahead of time, so that an attempt starts at once.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{rest, retry};
use crate::app::{App, Needs, Result};
use crate::archive::free_space;
use crate::domain::{ProblemId, TestSetId};
use crate::store::{Signal, Stock};

const SPARE_FOR_PRACTICE: u32 = 4;
/// For further attempts, and for whoever registers at the last moment.
const SPARE_FOR_CONTESTS: u32 = 64;
/// Beyond `SPARE_FOR_CONTESTS`, one set's stock takes no more than one part in this many of the disk's
/// free space.
const SHARE_OF_DISK: u64 = 20;
/// How long one set is stocked before the next has its turn.
const LENGTH_OF_TURN: Duration = Duration::from_millis(200);
/// How long a test set whose programs failed is left alone.
const AFTER_FAILURE: Duration = Duration::from_secs(5);

type SetOfProblem = (ProblemId, TestSetId);

pub(super) async fn keep_stocked(app: Arc<App>) {
    // Only the set that failed waits, so that a broken generator starves no other problem.
    let mut failed = HashMap::new();
    loop {
        failed.retain(|_, at: &mut Instant| at.elapsed() < AFTER_FAILURE);
        let round = stock_each(&app, &mut failed).await;
        let longest = if failed.is_empty() { Duration::from_secs(60) } else { AFTER_FAILURE };
        rest(&app, round, &app.queue.to_make_attempts, longest).await;
    }
}

async fn stock_each(app: &App, failed: &mut HashMap<TestSetId, Instant>) -> Result<()> {
    let wanted = wanted(app).await?;
    if wanted.is_empty() {
        return Ok(());
    }
    let stocks = app.store.spare_attempts().await?;
    let room = free_space(app.store.folder.path()).unwrap_or(u64::MAX) / SHARE_OF_DISK;
    let short = wanted.into_iter().filter_map(|((problem, set), wanted)| {
        let Stock { count, bytes } = stocks.get(&set).copied().unwrap_or_default();
        let wanted = if bytes < room { wanted } else { wanted.min(SPARE_FOR_CONTESTS) };
        (count < wanted && !failed.contains_key(&set)).then_some((count, wanted, problem, set))
    });
    let mut short = Vec::from_iter(short);
    // Somebody may be waiting for a set that has none, so the others' turns are short.
    let is_urgent = short.iter().any(|(count, ..)| *count == 0);
    short.sort_unstable();
    for (count, wanted, problem, set) in short {
        let lacking = if is_urgent && count > 0 { 1 } else { wanted - count };
        if let Err(error) = stock(app, set, count + lacking).await {
            retry::report(app, "attempts", &problem.0.to_string(), &error);
            failed.insert(set, Instant::now());
        }
    }
    Ok(())
}

/// How many inputs to keep ready, for each set that hands them out. Everybody who can take part in a
/// contest may start in its first second.
async fn wanted(app: &App) -> Result<BTreeMap<SetOfProblem, u32>> {
    let (catalog, now) = (app.catalog.current(), app.clock.now());
    let practice = catalog.problems().filter(|problem| problem.attempt_seconds.is_some());
    let practice = practice.filter_map(|it| Some(((it.id, it.live_set_id?), SPARE_FOR_PRACTICE)));
    let mut wanted = BTreeMap::from_iter(practice);
    for contest in catalog.contests().filter(|it| !it.is_over(now)) {
        for problem in catalog.problems_of(contest) {
            let has_attempts = problem.attempt_seconds_in(Some(contest)).is_some();
            let Some(set) = problem.set_in(Some(contest)).filter(|_| has_attempts) else {
                continue;
            };
            let yet_to_start = match contest.is_near(now) {
                true => app.store.count_yet_to_attempt(contest, problem.id).await?,
                false => 0,
            };
            let spare = wanted.entry((problem.id, set)).or_default();
            *spare = (*spare).max(SPARE_FOR_CONTESTS).saturating_add(yet_to_start);
        }
    }
    Ok(wanted)
}

async fn stock(app: &App, id: TestSetId, wanted: u32) -> Result<()> {
    let set = app.catalog.sets.get(id).await?;
    if !set.spec.can_make_attempts()
        || Needs::to_run_all(&set.spec).are_better_met_elsewhere(&app.store).await?
    {
        return Ok(());
    }
    let Some(_lock) = app.store.lock_if_free(&format!("attempts/{}", id.0)).await? else {
        // Its holder may die, or may have counted just before the last one was taken.
        tokio::time::sleep(LENGTH_OF_TURN).await;
        app.queue.to_make_attempts.notify_one();
        return Ok(());
    };
    let (lacking, started) =
        (wanted.saturating_sub(app.store.count_spare_attempts(id).await?), Instant::now());
    app.queue.to_make_attempts.notify_one();
    let has_time = |made: &u32| *made == 0 || started.elapsed() < LENGTH_OF_TURN;
    for _ in (0..lacking).take_while(has_time) {
        let made = app.preparer.make_spare_attempt(set.clone()).await;
        made.map_err(|error| error.during("no personal input could be made"))?;
        app.queue.signal(Signal::Made);
    }
    Ok(())
}
