//! Judging submissions as they come.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;

use super::claims::Place;
use super::retry::{self, Next};
use super::{POLL, rest};
use crate::app::{App, Claim, Error, Handoff, Operations, ProblemContext, Result};
use crate::archive::Content;
use crate::domain::{Submission, SubmissionId, Verdict};
use crate::judging::{Grading, Lane};
use crate::locale::text;
use crate::store::{JobKind, Lease, NewJudging, Signal};

/// Reading the table takes as long as the queue is, and gets no more than one part in this many of the time.
const SHARE_FOR_READING: u32 = 50;
const LONGEST_UNREAD: Duration = Duration::from_secs(30);

pub(super) async fn take_handoffs(app: Arc<App>, mut handoffs: UnboundedReceiver<Handoff>) {
    let mut tasks = JoinSet::new();
    while let Some(Handoff { claim, submission, contents }) = handoffs.recv().await {
        while tasks.try_join_next().is_some() {}
        let app = app.clone();
        tasks.spawn(async move {
            let outcome = judge(&app, &submission, &contents, None, None).await;
            settle(&app, claim, outcome).await;
        });
    }
}

/// Finds the jobs that the backlog does not know: those from before a restart, and retries.
pub(super) async fn read_table(app: Arc<App>) {
    loop {
        let started = Instant::now();
        let round = line_up_due(&app).await;
        tokio::time::sleep((started.elapsed() * SHARE_FOR_READING).min(LONGEST_UNREAD)).await;
        rest(&app, round, &app.queue.to_judge, POLL).await;
    }
}

async fn line_up_due(app: &App) -> Result<()> {
    for some in app.store.due_submissions(app.clock.now()).await?.chunks(1024) {
        some.iter().for_each(|due| app.queue.line_up(*due));
        tokio::task::yield_now().await;
    }
    Ok(())
}

pub(super) async fn take_from_backlog(app: Arc<App>) {
    let mut tasks = JoinSet::new();
    loop {
        let (claim, app) = (app.queue.claim_next().await, app.clone());
        while tasks.try_join_next().is_some() {}
        tasks.spawn(run_job(app, claim, None));
    }
}

pub(super) async fn run_job(app: Arc<App>, claim: Claim, place: Option<Place>) {
    // On a task of its own, even a panic counts as a failure of the job.
    let mut alone = JoinSet::new();
    alone.spawn(judge_stored(app.clone(), claim.id(), claim.lease.clone(), place));
    let outcome = alone.join_next().await.unwrap_or(Ok(Ok(false)));
    settle(&app, claim, outcome.unwrap_or_else(|panic| Err(Error::internal(panic)))).await;
}

pub(super) async fn judge_stored(
    app: Arc<App>,
    id: SubmissionId,
    lease: Option<Lease>,
    place: Option<Place>,
) -> Result<bool> {
    // The job may have been done since the claim. Read after it, the submission could carry that
    // judging, and would get a second as if this were a retry.
    let submission = stored(&app, id).await;
    if app.store.job(JobKind::Judge, &id.to_string()).await?.is_none() {
        return Ok(true);
    }
    let submission = submission?;
    // The catalog must be no older than the submission.
    app.changes.catch_up().await?;
    let is_retry = submission.judging_id.is_some() && has_judge_error(&app, id).await?;
    let is_done = judge(&app, &submission, &[], lease, place).await?;
    if is_done && is_retry && !has_judge_error(&app, id).await? {
        app.news.tell_of_retry(&submission).await?;
    }
    Ok(is_done)
}

async fn has_judge_error(app: &App, id: SubmissionId) -> Result<bool> {
    let judging = app.store.listed(id).await?.and_then(|listed| listed.judging);
    Ok(judging.is_some_and(|judging| judging.verdict == Verdict::JudgeError))
}

async fn stored(app: &App, id: SubmissionId) -> Result<Submission> {
    app.store.submission(id).await?.ok_or_else(|| Error::NotFound(text!("not-found-submission")))
}

/// False when another test set went live meanwhile, so that the job is still to be done, or when
/// a submission that was handed off could not be stored.
async fn judge(
    app: &App,
    submission: &Submission,
    at_hand: &[Content],
    lease: Option<Lease>,
    place: Option<Place>,
) -> Result<bool> {
    let context = app.catalog.context_of(submission).await?;
    let grading = app.grader.grade(submission, &context.set, at_hand, Lane::Live).await?;
    drop(place);
    record(app, submission, &context, grading, lease).await
}

/// The write is queued at once, so that several can share a commit.
pub(super) fn record<'a>(
    app: &'a App,
    submission: &Submission,
    context: &ProblemContext,
    Grading { judging, checks }: Grading,
    lease: Option<Lease>,
) -> impl Future<Output = Result<bool>> + use<'a> {
    let Submission { id: submission_id, judging_id: follows, submitted_at, .. } = *submission;
    let (judging, publications) = (Arc::new(judging), context.problem.publications);
    let new = NewJudging {
        submission_id,
        follows,
        publications,
        judging: judging.clone(),
        checks,
        lease,
    };
    // One that was handed off is awaited on this server, by the request that brought it.
    let may_be_awaited_elsewhere = new.lease.is_some();
    let stored = app.store.add_judging(new);
    async move {
        if !stored.await? {
            return Ok(false);
        }
        let Operations { metrics, health, .. } = &app.operations;
        health.note_verdict();
        if follows.is_none() {
            metrics.count_verdict(judging.verdict, submitted_at, app.clock.now());
        }
        if let Some(cause) = judging.results.iter().find(|it| it.verdict == Verdict::JudgeError) {
            tracing::error!(submission = %submission_id, cause = cause.note, "judge error");
            metrics.count_judge_error();
        }
        app.queue.announce(submission_id, judging);
        if let Some(cluster) = app.store.cluster() {
            cluster.update_node(|node| node.judgings += 1);
            may_be_awaited_elsewhere.then(|| cluster.send(Signal::Judged(submission_id)));
        }
        Ok(true)
    }
}

async fn settle(app: &App, claim: Claim, outcome: Result<bool>) {
    let id = claim.id();
    let error = match outcome {
        Ok(true) => return,
        Ok(false) => {
            drop(claim);
            return app.queue.signal(Signal::Queued);
        }
        Err(error) => error,
    };
    let give_up = async {
        if retry::put_off(app, JobKind::Judge, &id.to_string(), &error).await? == Next::GiveUp {
            let submission = stored(app, id).await?;
            let context = app.catalog.context_of(&submission).await?;
            let grading = app.grader.give_up(&submission, &context.set, &error).await?;
            record(app, &submission, &context, grading, claim.lease.clone()).await?;
        }
        Ok::<(), Error>(())
    };
    if give_up.await.is_err() {
        // Nothing can be written just now. Holding the claim keeps the job from spinning.
        tokio::time::sleep(POLL).await;
    }
}
