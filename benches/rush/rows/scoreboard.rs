//! Large scoreboards, and many open ones.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::{CONNECTIONS, WARM_UP};
use crate::fill::History;
use crate::http::{self, Connection, Form};
use crate::judge::{ADMIN, Judge, USERS, token};
use crate::load::{Load, Runs};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{Report, median};
use crate::{Result, output};

const PROBLEMS: usize = 10;
const COLD_COUNTS: usize = 7;
const REFRESHES_AFTER_EACH: usize = 7;
const WATCHERS: usize = 1000;
/// How often a browser fetches a live scoreboard.
const PERIOD: Duration = Duration::from_secs(3);
/// Unmeasured load, so that the scoreboard has verdicts to count from the first measured second.
const LEAD: Duration = Duration::from_secs(1);
const ROUNDS: usize = 3;

/// A contest in which each user has a wrong try on each problem, and half have then solved half.
async fn contest(users: usize) -> Result<Judge> {
    let mut judge = Judge::with(users, PROBLEMS).await?;
    judge.add_contest("final", PROBLEMS).await?;
    let wrong = History {
        submissions: users * PROBLEMS,
        users,
        problems: PROBLEMS,
        contest: Some("final"),
    };
    let (users, problems) = (users / 2, PROBLEMS / 2);
    let solved = History { submissions: 2 * users * problems, users, problems, ..wrong };
    judge.fill(&[wrong, solved]).await?;
    Ok(judge)
}

pub async fn scaling(report: &mut Report) -> Result<()> {
    report.heading("A scoreboard of 10 problems");
    let mut judges = [contest(1000).await?, contest(10_000).await?];
    let (mut cold, mut refreshed) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    let board = http::get("/api/v1/contests/final/scoreboard", ADMIN);
    for round in 0..COLD_COUNTS {
        for (size, judge) in judges.iter_mut().enumerate() {
            // Only a restart is sure to leave nothing counted.
            judge.while_stopped(async |_| Ok(())).await?;
            let mut connection = judge.ask(&http::get("/healthz", "")).await?;
            cold[size].push(connection.exchange(&[&board], &["200"]).await?);
            for user in (round * REFRESHES_AFTER_EACH..).take(REFRESHES_AFTER_EACH) {
                solve_last_problem(judge, user).await?;
                refreshed[size].push(connection.exchange(&[&board], &["200"]).await?);
                check_leaders(&connection, user + 1)?;
            }
        }
    }
    for (what, times) in [("counted afresh", cold), ("after one new verdict", refreshed)] {
        let [small, large] = times.map(median);
        report.figure(&format!("1,000 users, {what}"), small, "ms");
        report.check(&format!("10,000 users, {what}"), large, "ms", AtMost(12.0 * small), "(12x)");
    }
    Ok(())
}

async fn solve_last_problem(judge: &Judge, user: usize) -> Result<()> {
    let answer = output::answer();
    let path = format!("/api/v1/contests/final/problems/p{}/submissions?wait=30", PROBLEMS - 1);
    let form = Form::default().file("1.out", vec![&answer]);
    form.post(judge.address(), &path, &token(user)).await?.check_verdict("accepted")
}

/// The leaders are those who have solved the last problem too.
fn check_leaders(reply: &Connection, expected: usize) -> Result<()> {
    let board = reply.json()?;
    let rows = board["items"].as_array().into_iter().flatten();
    match rows.take_while(|row| row["solved"] == PROBLEMS / 2 + 1).count() {
        leaders if leaders == expected => Ok(()),
        leaders => Err(format!("the scoreboard has {leaders} leaders, not {expected}").into()),
    }
}

pub async fn live(report: &mut Report) -> Result<()> {
    report.heading("64 connections submitting to a contest");
    let judge = contest(USERS).await?;
    let venues: Vec<_> =
        (0..PROBLEMS).map(|it| format!("/contests/final/problems/p{it}")).collect();
    let load = Load::judged(judge.address(), &venues);
    load.run(CONNECTIONS, WARM_UP).await?;
    let (mut alone, mut watched, mut times) = (Runs::default(), Runs::default(), Vec::new());
    for _ in 0..ROUNDS {
        alone.0.push(load.run(CONNECTIONS, PERIOD).await?);
        let watchers = open_scoreboards(judge.address()).await?;
        load.run(CONNECTIONS, LEAD).await?;
        watched.0.push(load.run(CONNECTIONS, PERIOD).await?);
        for fetches in watchers.join_all().await {
            times.extend(fetches?);
        }
    }
    report.figure("verdicts, with no scoreboard open", alone.per_second(), "/s");
    let least = AtLeast(0.75 * alone.per_second());
    report.check(
        "verdicts, with 1,000 open",
        watched.per_second(),
        "/s",
        least,
        "(three quarters)",
    );
    report.figure("fetching a live scoreboard: p50", median(times), "ms");
    Ok(())
}

/// Each browser loads the scoreboard now, and then at its own moment of each period.
async fn open_scoreboards(address: SocketAddr) -> Result<JoinSet<Result<Vec<f64>>>> {
    const PATH: &str = "/contests/final/scoreboard/live";
    let mut browsers = Vec::new();
    for user in 0..WATCHERS {
        let mut connection = Connection::open(address).await?;
        connection.exchange(&[&http::get(PATH, &token(user))], &["200"]).await?;
        browsers.push(connection);
    }
    let (started, mut watchers) = (Instant::now(), JoinSet::new());
    for (user, mut connection) in browsers.into_iter().enumerate() {
        watchers.spawn(async move {
            let (mut next, mut times) = (PERIOD * user as u32 / WATCHERS as u32, Vec::new());
            while next < LEAD + PERIOD {
                sleep_until(started + next).await;
                let tag = connection.header("etag").ok_or("the scoreboard has no entity tag")?;
                let unless = format!("If-None-Match: {tag}\r\n");
                let request = http::head("GET", PATH, &token(user), &unless);
                times.push(connection.exchange(&[&request], &["200", "304"]).await?);
                next += PERIOD;
            }
            Ok(times)
        });
    }
    Ok(watchers)
}
