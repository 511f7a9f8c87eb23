//! Several nodes on PostgreSQL and S3, which all share this machine's cores with the services.

#[path = "../../../tests/it/support/services.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod services;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::future::try_join;
use tempfile::TempDir;

use self::services::{Services, psql};
use super::{CONNECTIONS, WARM_UP};
use crate::http::Form;
use crate::judge::{ADMIN, Judge, Launch, USERS};
use crate::load::{Load, Runs};
use crate::process::folder_on_disk;
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{Report, median};
use crate::{Result, output};

const ROUNDS: usize = 5;
const TURN: Duration = Duration::from_secs(2);
const TWO_COMMITS: &str = "INSERT INTO plain (body) VALUES (repeat('x', 1024)) RETURNING id \\gset
                           UPDATE plain SET verdict = 'accepted' WHERE id = :id;";

/// A database with users, which goes when this is dropped.
struct Site(Services);

impl Drop for Site {
    fn drop(&mut self) {
        self.0.remove();
    }
}

/// It is killed when dropped.
struct Worker(Child, #[expect(dead_code, reason = "it is only held")] TempDir);

impl Drop for Worker {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

impl Site {
    /// None where it cannot be measured.
    fn new(report: &Report) -> Result<Option<Self>> {
        if !cfg!(feature = "cluster") || std::env::var_os("OUTJUDGE_TEST_POSTGRES").is_none() {
            report.remark("not measured: it needs the feature `cluster`, and .ci/services");
            return Ok(None);
        }
        let site = Self(Services::fresh());
        match site.value("SHOW fsync")? == "on" {
            true => Ok(Some(site)),
            false => Err("PostgreSQL does not sync: start the services with `durable`".into()),
        }
    }

    fn value(&self, statements: &str) -> Result<String> {
        Ok(psql(&self.0.database(), statements)?.concat())
    }

    async fn server(&self, workers: usize) -> Result<Judge> {
        let variables =
            self.0.variables().into_iter().chain([("OUTJUDGE_WORKERS", workers.to_string())]);
        let environment = variables.map(|(name, value)| (name, value.into())).collect();
        Judge::start_as(Launch { environment, ..Launch::default() }).await
    }

    /// With the problem `p0`.
    async fn first_server(&self, workers: usize) -> Result<Judge> {
        let judge = self.server(workers).await?;
        self.value(&format!(
            "INSERT INTO users (id, name, name_key, display_name, password_hash, role, created_at)
             SELECT n + 1, 'u' || n, 'u' || n, 'u' || n, '', iif(n = {USERS}, 'admin', 'user'), 0
             FROM generate_series(0, {USERS}) n;
             INSERT INTO participants SELECT id, id FROM users;
             INSERT INTO credentials (hash, kind, user_id, label, created_at)
             SELECT encode(sha256(iif(role = 'admin', '{ADMIN}', 'oj_' || lpad((id - 1)::text, 40, '0'))::bytea), 'hex'),
                    'token', id, '', 0 FROM users"
        ))?;
        judge.add_problem("p0", vec![&output::answer()]).await?;
        Ok(judge)
    }

    fn worker(&self) -> Result<Worker> {
        let (folder, mut command) =
            (folder_on_disk()?, Command::new(env!("CARGO_BIN_EXE_outjudge")));
        command
            .args(["worker", "--workers", "1", "--log-level", "warn", "--data"])
            .arg(folder.path());
        let mut worker =
            Worker(command.envs(self.0.variables()).stdout(Stdio::piped()).spawn()?, folder);
        let mut printed =
            BufReader::new(worker.0.stdout.as_mut().ok_or("it has no standard output")?);
        match printed.read_line(&mut String::new())? {
            0 => Err("a worker did not start".into()),
            _ => Ok(worker),
        }
    }

    fn pgbench(&self) -> Result<f64> {
        let script = folder_on_disk()?;
        std::fs::write(script.path().join("two.sql"), TWO_COMMITS)?;
        let mut command = Command::new("pgbench");
        command.args(["--no-vacuum", "--protocol=prepared", "--jobs=2", "--file=two.sql"]);
        command.args([format!("--client={CONNECTIONS}"), format!("--time={}", TURN.as_secs())]);
        let said = command.arg(self.0.database()).current_dir(&script).output()?;
        let rate = String::from_utf8(said.stdout)?
            .split("tps = ")
            .nth(1)
            .and_then(|it| it.split(' ').next()?.parse().ok());
        Ok(rate
            .ok_or_else(|| format!("pgbench failed: {}", String::from_utf8_lossy(&said.stderr)))?)
    }
}

pub async fn plain(report: &mut Report) -> Result<()> {
    report.heading("PostgreSQL: 64 connections, each submitting as soon as it has its verdict");
    let Some(site) = Site::new(report)? else { return Ok(()) };
    let servers = [site.first_server(2).await?, site.server(2).await?];
    site.value("CREATE TABLE plain (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, body TEXT, verdict TEXT)")?;
    let (loads, mut replies) = (servers.each_ref().map(Judge::load), 0);
    for load in &loads {
        replies += load.run(CONNECTIONS, WARM_UP * 2).await?.times.len();
    }
    let (mut bare, mut one, mut halves) =
        (Vec::new(), Runs::default(), [Runs::default(), Runs::default()]);
    for _ in 0..ROUNDS {
        bare.push(site.pgbench()?);
        one.0.push(loads[0].run(CONNECTIONS, TURN).await?);
        let both =
            try_join(loads[0].run(CONNECTIONS / 2, TURN), loads[1].run(CONNECTIONS / 2, TURN))
                .await?;
        halves.iter_mut().zip(<[_; 2]>::from(both)).for_each(|(runs, run)| runs.0.push(run));
    }
    let (bare, two) = (median(bare), halves.iter().map(Runs::per_second).sum());
    report.figure("pgbench: two single-row commits", bare, "/s");
    report.check("one server: verdicts", one.per_second(), "/s", AtLeast(bare / 2.0), "(0.5x)");
    report.figure("p99", one.quantile(0.99), "ms");
    report.figure("two servers: verdicts", two, "/s");

    replies += one.replies() + halves.iter().map(Runs::replies).sum::<usize>();
    let found = site.value("SELECT count(*), count(DISTINCT submission_id) FROM judgings")?;
    if found != format!("{replies}|{replies}") {
        return Err(format!("{replies} replies left {found} judgings and submissions").into());
    }
    let bytes = "SELECT sum(pg_total_relation_size(it)) FROM unnest('{submissions,judgings,files}'::regclass[]) it";
    report.figure(
        "stored for each submission of 1 KB",
        site.value(bytes)?.parse::<f64>()? / replies as f64,
        "B",
    );
    Ok(())
}

pub async fn workers(report: &mut Report) -> Result<()> {
    report.heading("A server that judges nothing, and workers that run one program each");
    let Some(site) = Site::new(report)? else { return Ok(()) };
    let mut workers = vec![site.worker()?];
    let judge = site.first_server(0).await?;
    let alone = Runs::in_turns(&[judge.load()], 1, ROUNDS, TURN / 2).await?;
    report.figure("one client, submit to verdict: p50", alone[0].quantile(0.5), "ms");
    report.check("p99", alone[0].quantile(0.99), "ms", AtMost(20.0), "(20 ms)");
    let many = Runs::in_turns(&[judge.load()], CONNECTIONS, 2, TURN).await?;
    report.figure("64 connections, no checker: verdicts", many[0].per_second(), "/s");

    let answer = output::answer();
    let form = Form::default().file("1.in", vec![b"64\n"]).file("1.ans", vec![&answer]);
    let form = form.program("checker", "checker.rs", include_str!("../programs/sleeper.rs"));
    judge.publish("nap", form.text("checker_protocol", "icpc")).await?;
    let load = Load::of_tests(judge.address(), "/problems/nap", 1);
    let one = Runs(vec![load.run(4, TURN * 3).await?]).per_second();
    report.figure("a checker that sleeps for 200 ms, one worker: verdicts", one, "/s");
    for _ in 1..16 {
        workers.push(site.worker()?);
    }
    // Each builds the checker for itself.
    while site.value("SELECT count(*) FROM nodes WHERE about ->> 'judgings' <> '0'")? != "16" {
        load.run(CONNECTIONS, TURN).await?;
    }
    let sixteen = Runs(vec![load.run(CONNECTIONS, TURN * 5).await?]).per_second();
    report.check("16 workers: verdicts", sixteen, "/s", AtLeast(14.0 * one), "(14x)");

    let kill = async {
        tokio::time::sleep(Duration::from_millis(100)).await;
        workers.truncate(1);
        Ok(Instant::now())
    };
    let (_, killed_at) = try_join(load.run(16, Duration::ZERO), kill).await?;
    let waited = killed_at.elapsed().as_secs_f64();
    report.check(
        "15 are killed at work: until their jobs are done",
        waited,
        "s",
        AtMost(20.0),
        "(20 s)",
    );
    Ok(())
}
