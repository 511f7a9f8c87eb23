//! Verdicts that take a checker, beside starting that checker bare.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use crate::http::{Connection, Form};
use crate::judge::{Judge, USERS, token};
use crate::load::{Load, Runs};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{Report, median};
use crate::{Result, output};

const IN_RUST: (&str, &str) = ("checker.rs", include_str!("../programs/checker.rs"));
const IN_PYTHON: (&str, &str) = ("checker.py", include_str!("../programs/checker.py"));
const TESTS: usize = 20;
const CLIENTS: usize = 16;
const ROUNDS: usize = 5;
const TURN: Duration = Duration::from_secs(1);

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("A Rust checker");
    let judge = Judge::with(USERS, 1).await?;
    add_checked(&judge, "twenty", TESTS, IN_RUST).await?;
    add_checked(&judge, "one", 1, IN_RUST).await?;
    let mut cached = fs::read_dir(judge.data().join("programs"))?.flatten();
    let built = cached.find(|it| it.path().extension().is_none()).ok_or("nothing was built")?;
    let load = Load::of_tests(judge.address(), "/problems/twenty", TESTS);
    let cores = std::thread::available_parallelism()?.get();
    let (mut bare, mut judged) = (Vec::new(), Runs::default());
    for _ in 0..ROUNDS {
        bare.push(bare_runs_per_second(&judge.data(), &[built.path().as_os_str()], cores)?);
        judged.0.push(load.run(CLIENTS, TURN).await?);
    }
    let bare = median(bare);
    report.figure("started bare on every core: runs", bare, "/s");
    let checks = judged.per_second() * TESTS as f64;
    report.check("20 tests a submission: checks", checks, "/s", AtLeast(0.4 * bare), "(0.4x)");

    let loads = [judge.load(), Load::of_tests(judge.address(), "/problems/one", 1)];
    let [plain, checked] = Runs::in_turns(&loads, 1, ROUNDS, TURN / 3).await?;
    report.figure("one client, no checker: p50", plain.quantile(0.5), "ms");
    let most = AtMost(3.0 * plain.quantile(0.5));
    report.check("one client, one test: p50", checked.quantile(0.5), "ms", most, "(3x)");

    let first = submit(&judge, "one", 0, b"slow").await?;
    report.figure("an output that takes the checker a second", first, "ms");
    let again = submit(&judge, "one", 1, b"slow").await?;
    report.check("the same output again", again, "ms", AtMost(first / 20.0), "(no process)");
    behind_slow_checks(report, &judge).await
}

async fn behind_slow_checks(report: &mut Report, judge: &Judge) -> Result<()> {
    let answer = output::answer().repeat(40);
    judge.add_problem("plain", vec![&answer]).await?;
    let typical_time = async || {
        let mut times = Vec::new();
        for user in 0..101 {
            times.push(submit(judge, "plain", user, &answer).await?);
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Result::<f64>::Ok(median(times))
    };
    let idle = typical_time().await?;
    report.figure("a 40 KB output, idle: p50", idle, "ms");
    let slow = (0..20)
        .map(async |user| submit(judge, "one", user, format!("slow {user}").as_bytes()).await);
    let behind = async {
        tokio::time::sleep(Duration::from_millis(200)).await;
        typical_time().await
    };
    let (_, busy) = tokio::try_join!(try_join_all(slow), behind)?;
    report.check("behind 20 one-second checks: p50", busy, "ms", AtMost(3.0 * idle), "(3x)");
    Ok(())
}

/// The interpreter is `python3` on the `PATH`, or the one that `OUTJUDGE_PYTHON` names.
pub async fn python(report: &mut Report) -> Result<()> {
    report.heading("A Python checker, one output after another");
    let named = std::env::var_os("OUTJUDGE_PYTHON").unwrap_or("python3".into());
    let Ok(found) = Command::new(named).args(["-c", "import sys; print(sys.executable)"]).output()
    else {
        report.remark("not measured: there is no python3");
        return Ok(());
    };
    let interpreter = String::from_utf8(found.stdout)?;
    let judge = Judge::with(USERS, 0).await?;
    add_checked(&judge, "one", 1, IN_PYTHON).await?;
    let script = judge.data().join(IN_PYTHON.0);
    fs::write(&script, IN_PYTHON.1)?;
    let (command, load) = (
        [interpreter.trim().as_ref(), script.as_os_str()],
        Load::of_tests(judge.address(), "/problems/one", 1),
    );
    let (mut bare, mut judged) = (Vec::new(), Runs::default());
    for _ in 0..ROUNDS {
        bare.push(1e3 / bare_runs_per_second(&judge.data(), &command, 1)?);
        judged.0.push(load.run(1, TURN).await?);
    }
    let bare = median(bare);
    report.figure(&format!("started bare by {}", interpreter.trim()), bare, "ms");
    report.check(
        "submit to verdict",
        1e3 / judged.per_second(),
        "ms",
        AtMost(1.2 * bare),
        "(1.2x)",
    );
    Ok(())
}

async fn add_checked(
    judge: &Judge,
    slug: &str,
    tests: usize,
    (name, text): (&str, &str),
) -> Result<()> {
    let (answer, inputs) =
        (output::answer(), Vec::from_iter((1..=tests).map(|it| format!("{it}\n"))));
    let mut form = Form::default().program("checker", name, text).text("checker_protocol", "icpc");
    for (test, input) in (1..).zip(&inputs) {
        form = form.file(&format!("{test}.in"), vec![input.as_bytes()]);
        form = form.file(&format!("{test}.ans"), vec![&answer]);
    }
    judge.publish(slug, form).await
}

/// The milliseconds until its verdict.
async fn submit(judge: &Judge, slug: &str, user: usize, output: &[u8]) -> Result<f64> {
    let path = format!("/api/v1/problems/{slug}/submissions?wait=60");
    let request = Form::default().file("1.out", vec![output]).to_request(&path, &token(user));
    let mut connection = Connection::open(judge.address()).await?;
    let time = connection.exchange(&[&request], &["201"]).await?;
    connection.check_verdict(if output.starts_with(b"slow") {
        "wrong_answer"
    } else {
        "accepted"
    })?;
    Ok(time)
}

/// The standard library starts a program by `vfork` and `exec`.
fn bare_runs_per_second(folder: &Path, command: &[&OsStr], threads: usize) -> Result<f64> {
    let (answer, started) = (folder.join("answer"), Instant::now());
    fs::write(&answer, output::answer())?;
    let run_for_a_turn = || -> Result<usize> {
        let mut runs = 0;
        while started.elapsed() < TURN {
            let mut checker = Command::new(command[0]);
            checker
                .args(&command[1..])
                .args([&answer, &answer])
                .env_clear()
                .stdin(File::open(&answer)?);
            if checker.status()?.code() != Some(42) {
                return Err("the bare checker did not accept the answer".into());
            }
            runs += 1;
        }
        Ok(runs)
    };
    let runs: Result<usize> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(run_for_a_turn)));
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or(Err("a thread panicked".into())))
            .sum()
    });
    Ok(runs? as f64 / started.elapsed().as_secs_f64())
}
