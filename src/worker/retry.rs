use crate::app::{App, Error, Result};
use crate::domain::Time;
use crate::store::{Job, JobKind};

const MOST_FAILURES: u32 = 3;

/// Counts a job's failure and puts it off. True when it has failed too often to be tried again.
pub(super) async fn is_hopeless(
    app: &App,
    kind: JobKind,
    subject: &str,
    error: &Error,
) -> Result<bool> {
    tracing::error!(%kind, subject, %error, "a job failed");
    let Some(job) = app.store.job(kind, subject).await? else { return Ok(false) };
    // A full disk is no fault of the job, which simply waits for room.
    let failures = job.failures + u32::from(!matches!(error, Error::DiskFull));
    let is_hopeless = failures >= MOST_FAILURES;
    // Giving up can fail too. The job must not then stand in front of its owner's later ones.
    let run_after = Time::now().plus_seconds(if is_hopeless { 30 } else { 1 });
    let mut tx = app.store.begin().await?;
    tx.update_job(&Job { failures, ..job }, run_after).await?;
    tx.commit().await?;
    Ok(is_hopeless)
}
