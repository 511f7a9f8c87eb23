//! Making personal inputs ahead of time, so that an attempt starts at once.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::rest;
use super::toolkit::{Findings, Toolkit};
use crate::app::{App, Error, ReadySet, Result, in_background};
use crate::domain::{Problem, Time};
use crate::store::{SpareAttempt, file_ref};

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
        // One input for each problem in turn.
        for problem in &app.catalog().problems {
            if !failed.contains_key(&problem.live_set_id)
                && let Err(error) = stock_one(&app, problem).await
            {
                tracing::error!(%error, "making a personal input failed, and will be tried again");
                failed.insert(problem.live_set_id, Instant::now());
            }
        }
        let longest = if failed.is_empty() { Duration::from_secs(60) } else { AFTER_FAILURE };
        rest(Ok(()), &app.queue.to_make_attempts, longest).await;
    }
}

async fn stock_one(app: &Arc<App>, problem: &Problem) -> Result<()> {
    let in_contest = app.catalog().contests_with(problem).any(|contest| {
        contest.rules.attempts.unwrap_or(problem.attempt_seconds.is_some())
            && !contest.is_over(Time::now())
    });
    let wanted = match (in_contest, problem.attempt_seconds) {
        (true, _) => SPARE_FOR_CONTESTS,
        (false, Some(_)) => SPARE_FOR_PRACTICE,
        (false, None) => return Ok(()),
    };
    let Some(id) = problem.live_set_id else { return Ok(()) };
    let set = app.ready_set(id).await?;
    if set.spec.can_make_attempts() && app.store.spare_attempts(problem.id, id).await? < wanted {
        make(app, set).await.map_err(|error| {
            Error::internal(format!("no personal input for {}: {error}", problem.slug))
        })?;
        app.queue.made.notify_waiters();
        app.queue.to_make_attempts.notify_one();
    }
    Ok(())
}

async fn make(app: &Arc<App>, set: Arc<ReadySet>) -> Result<()> {
    let seed = getrandom::u64().map_err(Error::internal)?;
    let (problem_id, test_set_id, host) = (set.problem_id, set.id, app.clone());
    let made = in_background(move || {
        let toolkit = Toolkit::build(&host, &set.spec, &mut Findings::default())?;
        let made = toolkit.make_personal(&host, seed, set.spec.limits);
        made.ok_or_else(|| Error::internal("its programs cannot be run"))?.map_err(Error::internal)
    })
    .await?;
    let (input, answer, fingerprint) =
        (file_ref(&made.input), file_ref(&made.answer), made.fingerprint);
    let _staged = app.store.files.put(vec![made.input, made.answer]).await?;
    let mut tx = app.store.begin().await?;
    tx.insert_spare_attempt(&SpareAttempt {
        problem_id,
        test_set_id,
        seed,
        input,
        answer,
        fingerprint,
    })
    .await?;
    Ok(tx.commit().await?)
}
