//! Judging submissions as they come.

use std::sync::Arc;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;

use super::{POLL, rest, retry};
use crate::app::{App, Claim, Error, Handoff, Lane, ReadySet, Result};
use crate::archive::Content;
use crate::domain::{Judging, Submission, SubmissionId, TestResult, Time, Verdict};
use crate::store::{JobKind, NewJudging};

/// How many jobs from the table are under way at once, each of another user.
const MOST_UNDER_WAY: usize = 128;

pub(super) async fn take_handoffs(app: Arc<App>, mut handoffs: UnboundedReceiver<Handoff>) {
    let mut tasks = JoinSet::new();
    while let Some(Handoff { claim, submission, contents }) = handoffs.recv().await {
        while tasks.try_join_next().is_some() {}
        let app = app.clone();
        tasks.spawn(async move {
            let outcome = judge(&app, &submission, &contents).await;
            settle(&app, submission.id, claim, outcome).await;
        });
    }
}

pub(super) async fn take_from_table(app: Arc<App>) {
    let mut tasks = JoinSet::new();
    loop {
        while tasks.try_join_next().is_some() {}
        rest(start_due(&app, &mut tasks).await, &app.queue.to_judge, POLL).await;
    }
}

async fn start_due(app: &Arc<App>, tasks: &mut JoinSet<()>) -> Result<()> {
    for job in app.store.due_submissions(Time::now()).await? {
        if tasks.len() >= MOST_UNDER_WAY {
            break;
        }
        let id: SubmissionId = job.subject.parse().map_err(Error::internal)?;
        let Some(claim) = app.queue.claim(id) else { continue };
        let app = app.clone();
        tasks.spawn(async move {
            // On a task of its own, even a panic counts as a failure of the job.
            let mut alone = JoinSet::new();
            alone.spawn(judge_stored(app.clone(), id));
            let outcome = alone.join_next().await.unwrap_or(Ok(Ok(false)));
            settle(&app, id, claim, outcome.unwrap_or_else(|panic| Err(Error::internal(panic))))
                .await;
            app.queue.to_judge.notify_one();
        });
    }
    Ok(())
}

async fn judge_stored(app: Arc<App>, id: SubmissionId) -> Result<bool> {
    // The job may have been done between the reading of the table and the claim.
    if app.store.job(JobKind::Judge, &id.to_string()).await?.is_none() {
        return Ok(true);
    }
    judge(&app, &stored(&app, id).await?, &[]).await
}

async fn stored(app: &App, id: SubmissionId) -> Result<Submission> {
    app.store.submission(id).await?.ok_or_else(|| Error::not_found("such submission"))
}

pub(super) async fn set_for(app: &App, submission: &Submission) -> Result<Arc<ReadySet>> {
    app.set_for(submission.problem_id, submission.contest_id).await
}

/// False when another test set went live meanwhile, so that the job is still to be done, or when
/// a submission that was handed off could not be stored.
async fn judge(app: &Arc<App>, submission: &Submission, at_hand: &[Content]) -> Result<bool> {
    let set = set_for(app, submission).await?;
    record(app, submission, app.grade(submission, &set, at_hand, Lane::Live).await?).await
}

async fn record(app: &App, submission: &Submission, judging: Judging) -> Result<bool> {
    let (submission_id, follows, judging) =
        (submission.id, submission.judging_id, Arc::new(judging));
    let recorded = app
        .store
        .add_judging(NewJudging { submission_id, follows, judging: judging.clone() })
        .await?;
    if recorded {
        if follows.is_none() {
            app.metrics.count_verdict(judging.verdict, submission.submitted_at);
        }
        if let Some(cause) = judging.results.iter().find(|it| it.verdict == Verdict::JudgeError) {
            tracing::error!(submission = %submission_id, cause = cause.note, "judge error");
        }
        app.queue.announce(submission_id, judging);
    }
    Ok(recorded)
}

/// A judge error on every test that has an output.
pub(super) fn failed_judging(submission: &Submission, set: &ReadySet, cause: &Error) -> Judging {
    let tests = match submission.attempt_id {
        Some(_) => vec![0],
        None => submission.outputs_for(&set.spec.tests).iter().map(|(test, _)| *test).collect(),
    };
    App::sum_up(
        submission,
        set,
        tests.into_iter().map(|test| TestResult::judge_error(test, cause)).collect(),
    )
}

async fn settle(app: &App, id: SubmissionId, claim: Claim, outcome: Result<bool>) {
    let error = match outcome {
        Ok(true) => return,
        Ok(false) => {
            drop(claim);
            return app.queue.to_judge.notify_one();
        }
        Err(error) => error,
    };
    let give_up = async {
        if retry::is_hopeless(app, JobKind::Judge, &id.to_string(), &error).await? {
            let submission = stored(app, id).await?;
            let judging = failed_judging(&submission, &*set_for(app, &submission).await?, &error);
            record(app, &submission, judging).await?;
        }
        Ok::<(), Error>(())
    };
    if give_up.await.is_err() {
        // Nothing can be written just now. Holding the claim keeps the job from spinning.
        tokio::time::sleep(POLL).await;
    }
}
