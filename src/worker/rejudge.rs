//! Bringing a problem's submissions onto its live test set, a few at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::judge::record;
use super::{POLL, rest, retry};
use crate::app::{App, Error, Needs, Result};
use crate::domain::{ProblemId, SubmissionId, Time};
use crate::judging::Lane;
use crate::store::{Job, JobKind, Lease, Listed, Outlook, Signal};

/// What one step may add to a commit that live submissions share.
const SUBMISSIONS_PER_STEP: u32 = 32;
const RESULTS_PER_STEP: usize = 1024;
/// The cursor only saves work after a restart, so it is stored seldom.
const CHECKPOINT: Duration = Duration::from_millis(500);

pub(super) async fn rejudge_all(app: Arc<App>) {
    loop {
        rest(&app, rejudge_due(&app).await, &app.queue.to_rejudge, POLL).await;
    }
}

/// Problems take turns, from one checkpoint to the next.
async fn rejudge_due(app: &App) -> Result<()> {
    for job in app.store.due_jobs(JobKind::Rejudge, app.clock.now()).await? {
        let subject = job.subject;
        if is_for_another(app, &subject).await? {
            continue;
        }
        let Some(lock) = app.store.lock_if_free(&format!("rejudge/{subject}")).await? else {
            continue;
        };
        if let Err(error) = advance(app, &subject, CHECKPOINT, lock.lease.as_ref()).await {
            retry::put_off(app, JobKind::Rejudge, &subject, &error).await?;
        }
        app.queue.to_rejudge.notify_one();
    }
    Ok(())
}

async fn is_for_another(app: &App, problem: &str) -> Result<bool> {
    let live =
        problem.parse().ok().and_then(|id| app.catalog.current().set_for(ProblemId(id), None));
    let Some(live) = live.filter(|_| app.store.cluster().is_some()) else { return Ok(false) };
    let spec = &app.catalog.sets.get(live).await?.spec;
    Needs::to_judge(spec, spec.can_make_attempts()).are_better_met_elsewhere(&app.store).await
}

/// Takes steps until `time` has passed, and at least one. Where the machine fails, the earlier
/// judgings stand meanwhile.
pub(super) async fn advance(
    app: &App,
    problem: &str,
    time: Duration,
    lease: Option<&Lease>,
) -> Result<()> {
    let id = ProblemId(problem.parse().map_err(Error::internal)?);
    app.changes.catch_up().await?;
    let publications = app.catalog.current().problem(id).map(|problem| problem.publications);
    // It is read after that count, so a cursor from before a publication is never stored after it.
    let Some(mut job) = app.store.job(JobKind::Rejudge, problem).await? else { return Ok(()) };
    let begun = Instant::now();
    let outcome = loop {
        match step(app, id, &mut job.cursor, lease).await {
            Ok(Step::More) if begun.elapsed() < time => {}
            outcome => break outcome?,
        }
    };
    let notices = match outcome {
        Step::Done => app.news.changed_scores(id).await?,
        _ => BTreeMap::new(),
    };
    let mut tx = app.store.begin().await?;
    tx.rest_on(lease.cloned().as_slice()).await?;
    // A publication meanwhile has reset the job, which must then start from its beginning.
    if Some(tx.problem(id).await?.publications) != publications {
        return Ok(());
    }
    match &outcome {
        Step::Done => {
            for ((user, contest), notice) in &notices {
                tx.insert_notices(*contest, &[*user], notice, app.clock.now()).await?;
            }
            tx.delete_baselines(id).await?;
            tx.delete_job(job.kind, &job.subject).await?;
        }
        Step::More => tx.update_job(&Job { failures: 0, error: None, ..job }, Time(0)).await?,
        // It gets a job of its own, so that it cannot hold up those behind it for ever.
        Step::Failed(submission, _) => {
            tx.queue(JobKind::Judge, &submission.to_string()).await?;
            tx.update_job(&job, Time(0)).await?;
        }
    }
    tx.commit().await?;
    let Step::Failed(_, error) = outcome else { return Ok(()) };
    app.queue.signal(Signal::Queued);
    // A passing fault would meet the next submission too, so the rejudge waits.
    if error.outlook() == Outlook::Lasting { Ok(()) } else { Err(error) }
}

enum Step {
    More,
    Done,
    Failed(SubmissionId, Error),
}

async fn step(
    app: &App,
    problem: ProblemId,
    cursor: &mut i64,
    lease: Option<&Lease>,
) -> Result<Step> {
    let started = Instant::now();
    let batch = app.store.submissions_after(problem, *cursor, SUBMISSIONS_PER_STEP).await?;
    app.changes.catch_up().await?;
    let mut outcome = if batch.is_empty() { Step::Done } else { Step::More };
    let (mut graded, mut results) = (Vec::new(), 0);
    for Listed { seq, submission, judging, .. } in batch {
        *cursor = seq;
        let context = app.catalog.context_of(&submission).await?;
        // One that has no judging yet is in the queue, and will meet the live set there.
        if judging.is_none_or(|judging| judging.test_set_id == context.set.id) {
            continue;
        }
        match app.grader.grade(&submission, &context.set, &[], Lane::Rejudge).await {
            Ok(grading) => {
                results += grading.judging.results.len();
                graded.push((submission, context, grading));
            }
            Err(error) => outcome = Step::Failed(submission.id, error.into()),
        }
        if results >= RESULTS_PER_STEP || matches!(outcome, Step::Failed(..)) {
            break;
        }
    }
    let writes = graded
        .into_iter()
        .map(|(it, context, grading)| record(app, &it, &context, grading, lease.cloned()));
    for write in Vec::from_iter(writes) {
        write.await?;
    }
    app.lanes.throttle(started).await;
    Ok(outcome)
}
