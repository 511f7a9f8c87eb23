//! Everybody signs in, and starts an attempt.

use std::process::Command;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;

use crate::Result;
use crate::http::{self, Connection};
use crate::judge::{ADMIN, Judge, Launch, USERS, token};
use crate::process::folder_on_disk;
use crate::report::Target::AtMost;
use crate::report::{Report, quantile};

const STARTERS: usize = 500;
const SIGN_INS: usize = 300;
/// As in programs/slow_disk.rs.
const SYNC_MS: f64 = 30.0;

pub async fn attempts(report: &mut Report) -> Result<()> {
    report.heading("500 users start an attempt in one second");
    let judge = Judge::with(STARTERS, 0).await?;
    let start = jiff::Timestamp::now();
    let contest = json!({
        "slug": "cup", "title": "cup", "problems": ["integer-game"], "attempts": true,
        "scoring": "points", "starts_at": start, "ends_at": start + Duration::from_hours(1),
    });
    judge.ask(&http::with_json("POST", "/api/v1/contests", ADMIN, &contest)).await?;
    judge.wait_until("SELECT count(*) >= 564 FROM attempts").await?;
    let stocking = jiff::Timestamp::now().duration_since(start).as_secs_f64();
    report.figure("stocking up beforehand", stocking, "s");
    let start = async |user: usize| {
        tokio::time::sleep(Duration::from_secs(1) * user as u32 / STARTERS as u32).await;
        let path = "/api/v1/contests/cup/problems/integer-game/attempts";
        let request = http::with_json("POST", path, &token(user), &json!({}));
        Connection::open(judge.address()).await?.exchange(&[&request], &["200", "201"]).await
    };
    let times = try_join_all((0..STARTERS).map(start)).await?;
    report.check("p99", quantile(times, 0.99), "ms", AtMost(1000.0), "");
    Ok(())
}

pub async fn sign_ins(report: &mut Report) -> Result<()> {
    report.heading("Submissions beside 300 sign-ins, on a disk that syncs in 30 ms");
    let folder = folder_on_disk()?;
    let library = folder.path().join("slow_disk.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/rush/programs/slow_disk.rs");
    if !Command::new("rustc")
        .args(["--crate-type=cdylib", source, "-o"])
        .arg(&library)
        .status()?
        .success()
    {
        return Err("the slow disk could not be built".into());
    }
    let launch = Launch { environment: vec![("LD_PRELOAD", library.into())], ..Launch::default() };
    let mut judge = Judge::launched_with(launch, USERS, 1).await?;
    let account = json!({"name": "model", "password": "correct horse"});
    judge.ask(&http::with_json("POST", "/api/v1/register", "", &account)).await?;
    let copy =
        "UPDATE users SET password_hash = (SELECT password_hash FROM users WHERE name = 'model')";
    judge.while_stopped(async |database| Ok(sqlx::query(copy).execute(database).await?)).await?;

    let (judge, load) = (&judge, judge.load());
    let idle = load.run(1, Duration::from_secs(1)).await?.quantile(0.5);
    report.figure("idle: p50", idle / SYNC_MS, "syncs");
    let sign_in = async |user: usize| {
        let given = json!({"name": format!("u{user}"), "password": account["password"]});
        let request = http::with_json("POST", "/api/v1/login", "", &given);
        Connection::open(judge.address()).await?.exchange(&[&request], &["201"]).await
    };
    let signing_in = try_join_all((0..SIGN_INS).map(sign_in));
    let (sign_ins, busy) = tokio::try_join!(signing_in, load.run(1, Duration::from_secs(4)))?;
    report.figure("the slowest sign-in", quantile(sign_ins, 0.999), "ms");
    let slowest = busy.times.into_iter().fold(0.0, f64::max);
    report.check("the slowest submission", slowest / SYNC_MS, "syncs", AtMost(10.0), "");
    Ok(())
}
