//! What becomes of a job that fails. A fault of the machine only ever delays it.

use crate::app::{App, Error, Result};
use crate::store::{Job, JobKind, Outlook};

/// Tries for a fault that is the same each time, in case it was not.
const MOST_LASTING_FAILURES: u32 = 3;
/// About a quarter of an hour. A failed set changes no mark, and its admin is waiting for a word.
const MOST_FAILURES_TO_PREPARE: u32 = 32;

/// In seconds. Everything waits for the end of an outage, so it is looked for often.
const LONGEST_DELAY_IN_OUTAGE: i64 = 4;

#[derive(PartialEq)]
pub(super) enum Next {
    TryAgain,
    GiveUp,
}

/// Every failure of background work leaves a line in the log and a count in the metrics.
pub(super) fn report(app: &App, kind: &'static str, subject: &str, error: &Error) {
    tracing::error!(kind, subject, %error, "a job failed");
    app.operations.metrics.count_job_failure(kind);
    app.operations.health.note_failure(error);
}

/// Counts a job's failure and puts it off, for longer each time.
pub(super) async fn put_off(
    app: &App,
    kind: JobKind,
    subject: &str,
    error: &Error,
) -> Result<Next> {
    report(app, kind.as_str(), subject, error);
    let Some(job) = app.store.job(kind, subject).await? else { return Ok(Next::TryAgain) };
    let failures = job.failures.saturating_add(1);
    let gives_up = match error.outlook() {
        Outlook::Lasting => failures >= MOST_LASTING_FAILURES,
        Outlook::Passing => kind == JobKind::Prepare && failures >= MOST_FAILURES_TO_PREPARE,
        Outlook::DiskFull | Outlook::Damaged | Outlook::Outage => false,
    };
    // Giving up can fail too. The job must not then stand in front of its owner's later ones.
    let delay = if gives_up { i64::MAX } else { 1 << failures.saturating_sub(3).min(8) };
    let delay = if error.is_outage() { delay.min(LONGEST_DELAY_IN_OUTAGE) } else { delay };
    let run_after = app.clock.now().plus_seconds(delay.min(Job::LONGEST_DELAY_SECONDS));
    let mut tx = app.store.begin().await?;
    tx.update_job(&Job { failures, error: Some(error.to_string()), ..job }, run_after).await?;
    tx.commit().await?;
    Ok(if gives_up { Next::GiveUp } else { Next::TryAgain })
}
