//! Bringing a problem's submissions onto its live test set, a few at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::judge::{failed_judging, set_for};
use super::{POLL, rest};
use crate::app::{App, Error, Lane, Result};
use crate::domain::{ProblemId, Time};
use crate::store::{Job, JobKind, Listed, NewJudging};

/// What one step may add to a commit that live submissions share.
const SUBMISSIONS_PER_STEP: u32 = 32;
const RESULTS_PER_STEP: usize = 1024;
/// The cursor only saves work after a restart, so it is stored seldom.
const CHECKPOINT: Duration = Duration::from_millis(500);

pub(super) async fn rejudge_all(app: Arc<App>) {
    loop {
        rest(rejudge_due(&app).await, &app.queue.to_rejudge, POLL).await;
    }
}

/// Problems take turns, from one checkpoint to the next.
async fn rejudge_due(app: &Arc<App>) -> Result<()> {
    for job in app.store.due_jobs(JobKind::Rejudge, Time::now()).await? {
        advance(app, job).await?;
        app.queue.to_rejudge.notify_one();
    }
    Ok(())
}

async fn advance(app: &Arc<App>, mut job: Job) -> Result<()> {
    let id = ProblemId(job.subject.parse().map_err(Error::internal)?);
    let catalog = app.catalog();
    let problem = catalog.problem(id).ok_or_else(|| Error::not_found("such problem"))?;
    let (live, begun, from) = (problem.live_set_id, Instant::now(), job.cursor);
    let mut done = false;
    while !done && begun.elapsed() < CHECKPOINT {
        let started = Instant::now();
        let batch = app.store.submissions_after(id, job.cursor, SUBMISSIONS_PER_STEP).await?;
        done = batch.is_empty();
        let (mut judgings, mut results) = (Vec::new(), 0);
        for Listed { seq, submission, judging, .. } in batch {
            job.cursor = seq;
            let set = set_for(app, &submission).await?;
            // One that has no judging yet is in the queue, and will meet the live set there.
            if judging.is_none_or(|judging| judging.test_set_id == set.id) {
                continue;
            }
            let judging = match app.grade(&submission, &set, &[], Lane::Background).await {
                Err(Error::DiskFull) => return Err(Error::DiskFull),
                graded => graded.unwrap_or_else(|error| failed_judging(&submission, &set, &error)),
            };
            results += judging.results.len();
            judgings.push(NewJudging {
                submission_id: submission.id,
                follows: submission.judging_id,
                judging: Arc::new(judging),
            });
            if results >= RESULTS_PER_STEP {
                break;
            }
        }
        let writes: Vec<_> = judgings.into_iter().map(|new| app.store.add_judging(new)).collect();
        for write in writes {
            write.await?;
        }
        app.give_way(started).await;
    }
    // A publication meanwhile has reset the job, which must then start from its beginning.
    // Two of them can bring the same set back, and a cursor of 0 does not show a reset.
    let mut tx = app.store.begin().await?;
    let unchanged = tx.problem(id).await?.0.live_set_id == live
        && (from > 0 || app.catalog().revision == catalog.revision)
        && app.store.job(job.kind, &job.subject).await?.is_some_and(|now| now.cursor == from);
    match (unchanged, done) {
        (false, _) => {}
        (true, true) => tx.delete_job(job.kind, &job.subject).await?,
        (true, false) => tx.update_job(&job, Time(0)).await?,
    }
    Ok(tx.commit().await?)
}
