//! Small submissions while the worker has a long job.

use std::time::Duration;

use super::{CONNECTIONS, WARM_UP};
use crate::fill::History;
use crate::http::{self, Form};
use crate::judge::{ADMIN, Judge, USERS};
use crate::load::Runs;
use crate::report::Report;
use crate::report::Target::AtMost;
use crate::{Result, output};

const ROUNDS: usize = 3;
const LENGTH: Duration = Duration::from_secs(1);
const LOADS: [(usize, &str); 2] = [(1, "one client"), (CONNECTIONS, "64 connections")];
const TO_REJUDGE: usize = 100_000;
const TO_PREPARE: usize = 1000;

#[derive(Clone, Copy)]
enum Job {
    Rejudge,
    Prepare,
}

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("p99 of a small submission beside other work, against 3x its p99 without");
    let mut judge = Judge::with(USERS, 1).await?;
    judge
        .fill(&[History { submissions: TO_REJUDGE, users: USERS, problems: 1, contest: None }])
        .await?;
    for (job, title) in [
        (Job::Rejudge, "rejudging 100,000 submissions"),
        (Job::Prepare, "validating and solving 1,000 tests"),
    ] {
        let (mut without, mut with) = (Default::default(), Default::default());
        for round in 0..ROUNDS {
            run_loads(&judge, &mut without).await?;
            job.start(&judge, round).await?;
            run_loads(&judge, &mut with).await?;
            job.abandon(&mut judge).await?;
        }
        for (((_, load), without), with) in LOADS.iter().zip(without).zip(with) {
            let most = AtMost(3.0 * without.quantile(0.99));
            report.check(&format!("{load}, {title}"), with.quantile(0.99), "ms", most, "");
        }
    }
    Ok(())
}

async fn run_loads(judge: &Judge, runs: &mut [Runs; 2]) -> Result<()> {
    let load = judge.load();
    load.run(CONNECTIONS, WARM_UP).await?;
    for ((connections, _), runs) in LOADS.iter().zip(runs) {
        runs.0.push(load.run(*connections, LENGTH).await?);
    }
    Ok(())
}

impl Job {
    async fn start(self, judge: &Judge, round: usize) -> Result<()> {
        match self {
            // The new answer differs only in its spaces, so that verdicts stay what they were.
            Self::Rejudge => {
                let (answer, spaces) = (output::answer(), " ".repeat(round + 1));
                let form = Form::default().text("publish", "true").file("1.in", vec![b"64\n"]);
                let form = form.file("1.ans", vec![spaces.as_bytes(), &answer]);
                form.post(judge.address(), "/api/v1/problems/p0/test-sets?wait=30", ADMIN).await?;
            }
            // A built-in problem's programs carry over, and need no compiler.
            Self::Prepare => {
                let input = http::get("/api/v1/problems/integer-game/inputs/12", ADMIN);
                let input = judge.ask(&input).await?;
                let add = |form, test| Form::file(form, &format!("{test}.in"), vec![input.body()]);
                let form = (1..=TO_PREPARE).fold(Form::default(), add);
                form.post(judge.address(), "/api/v1/problems/integer-game/test-sets", ADMIN)
                    .await?;
            }
        }
        Ok(())
    }

    /// Fails unless the job outlasted the load.
    async fn abandon(self, judge: &mut Judge) -> Result<()> {
        let kind = match self {
            Self::Rejudge => "rejudge",
            Self::Prepare => "prepare",
        };
        let delete = sqlx::query("DELETE FROM jobs WHERE kind = $1").bind(kind);
        let deleted = judge.while_stopped(async |it| Ok(delete.execute(it).await?)).await?;
        match deleted.rows_affected() {
            0 => Err(format!("the {kind} job was not running to the end of the load").into()),
            _ => Ok(()),
        }
    }
}
