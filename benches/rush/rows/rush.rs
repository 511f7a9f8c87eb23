//! Submit to verdict, beside the baseline.

use std::time::Duration;

use super::{CONNECTIONS, WARM_UP};
use crate::Result;
use crate::baseline::Baseline;
use crate::judge::{Judge, Launch, USERS};
use crate::load::Runs;
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};

const ROUNDS: usize = 5;
/// sqlx's default.
const POOL: u32 = 10;

pub async fn throughput(report: &mut Report) -> Result<()> {
    report.heading("64 connections, each submitting as soon as it has its verdict");
    let [pooled, single, judge] = in_turns(CONNECTIONS, Duration::from_millis(800)).await?;
    report.figure("baseline with a pool: requests", pooled.per_second(), "/s");
    report.figure("baseline with one database connection: requests", single.per_second(), "/s");
    let least = AtLeast(1.6 * pooled.per_second().max(single.per_second()));
    report.check("verdicts", judge.per_second(), "/s", least, "(1.6x the better baseline)");
    report.figure("p50", judge.quantile(0.5), "ms");
    let most = AtMost(single.quantile(0.99));
    report.check("p99", judge.quantile(0.99), "ms", most, "(the baseline with one connection)");
    Ok(())
}

pub async fn latency(report: &mut Report) -> Result<()> {
    report.heading("One client");
    let [pooled, single, judge] = in_turns(1, Duration::from_millis(300)).await?;
    let baseline = pooled.quantile(0.5).min(single.quantile(0.5));
    report.figure("the better baseline: p50", baseline, "ms");
    report.check(
        "submit to verdict: p50",
        judge.quantile(0.5),
        "ms",
        AtMost(5.0 * baseline),
        "(5x)",
    );
    Ok(())
}

pub async fn beside_release(report: &mut Report) -> Result<()> {
    report.heading("64 connections, beside an earlier release");
    let Some(binary) = std::env::var_os("OUTJUDGE_BENCH_RELEASE") else {
        report.remark("not measured: OUTJUDGE_BENCH_RELEASE does not name its binary");
        return Ok(());
    };
    let launch = Launch { binary: Some(binary), ..Launch::default() };
    let judges = [Judge::launched_with(launch, USERS, 1).await?, Judge::with(USERS, 1).await?];
    let loads = judges.each_ref().map(Judge::load);
    let [earlier, now] = Runs::in_turns(&loads, CONNECTIONS, 9, Duration::from_millis(800)).await?;
    report.figure("the release: verdicts", earlier.per_second(), "/s");
    report.check(
        "verdicts",
        now.per_second(),
        "/s",
        AtLeast(earlier.per_second()),
        "(the release)",
    );
    Ok(())
}

/// The baseline with a pool, the baseline with one connection, and the judge.
async fn in_turns(connections: usize, length: Duration) -> Result<[Runs; 3]> {
    let (pooled, single) = (Baseline::start(POOL)?, Baseline::start(1)?);
    let mut judge = Judge::with(USERS, 1).await?;
    let loads = [pooled.load(), single.load(), judge.load()];
    let mut warming = Runs::default();
    for load in &loads {
        warming = Runs(vec![load.run(CONNECTIONS, WARM_UP).await?]);
    }
    let mut runs: [Runs; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (load, runs) in loads.iter().zip(&mut runs) {
            runs.0.push(load.run(connections, length).await?);
        }
    }
    check_all_stored(&mut judge, warming.replies() + runs[2].replies()).await?;
    Ok(runs)
}

/// After a kill, each reply must have its submission, its own file and exactly one judging.
async fn check_all_stored(judge: &mut Judge, replies: usize) -> Result<()> {
    let count = sqlx::query_as(
        "SELECT count(*), count(DISTINCT s.id), count(DISTINCT f.id)
         FROM submissions s JOIN judgings j ON j.submission_id = s.id
              JOIN files f ON f.hash = s.outputs ->> '$[0].file.hash'",
    );
    let found: (u64, u64, u64) =
        judge.while_stopped(async |database| Ok(count.fetch_one(database).await?)).await?;
    if <[u64; 3]>::from(found) == [replies as u64; 3] {
        return Ok(());
    }
    Err(format!("{replies} replies left {found:?} judgings, submissions and files").into())
}
