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
    if failures >= MOST_FAILURES {
        return Ok(true);
    }
    let mut tx = app.store.begin().await?;
    tx.update_job(&Job { failures, ..job }, Time::now().plus_seconds(1)).await?;
    tx.commit().await?;
    Ok(false)
}
