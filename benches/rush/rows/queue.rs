//! Working through a long queue.

use std::time::Duration;

use crate::Result;
use crate::fill::History;
use crate::judge::{Judge, USERS};
use crate::report::Report;
use crate::report::Target::AtMost;

/// The jobs become due only after this, so that starting the server is not counted.
const HELD_BACK: Duration = Duration::from_secs(4);

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("CPU for a verdict, while a queue is worked off");
    let short = cpu_ms_for_a_verdict(1000).await?;
    report.figure("with 1,000 queued", short, "ms");
    let long = cpu_ms_for_a_verdict(100_000).await?;
    report.check("with 100,000 queued", long, "ms", AtMost(1.5 * short), "(1.5x)");
    Ok(())
}

async fn cpu_ms_for_a_verdict(submissions: usize) -> Result<f64> {
    let mut judge = Judge::with(USERS, 1).await?;
    judge.fill(&[History { submissions, users: USERS, problems: 1, contest: None }]).await?;
    let unjudge = "BEGIN;
                   UPDATE submissions SET judging_id = NULL, verdict = NULL;
                   DELETE FROM judgings;
                   INSERT INTO jobs (kind, subject) SELECT 'judge', id FROM submissions;
                   COMMIT";
    let due = judge.while_stopped(async |database| {
        sqlx::query(unjudge).execute(&mut *database).await?;
        let due = jiff::Timestamp::now() + HELD_BACK;
        let hold = sqlx::query("UPDATE jobs SET run_after = $1").bind(due.as_millisecond());
        hold.execute(database).await?;
        Ok(due)
    });
    let left = Duration::try_from(due.await?.duration_since(jiff::Timestamp::now()))?;
    tokio::time::sleep(left.saturating_sub(Duration::from_millis(100))).await;
    let before = judge.process.cpu_ms()?;
    judge.wait_until("SELECT NOT EXISTS (SELECT 1 FROM jobs)").await?;
    Ok((judge.process.cpu_ms()? - before) / submissions as f64)
}
