//! The small process between the server and one program.
//!
//! It is fresh, so the program's peak memory does not start at the server's. Its standard input
//! brings one [`Plan`] and then stays open: when that closes, whether the runner stopped or the
//! server was killed, it kills the program.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Child, ExitCode, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::plan::{Ending, MAX_FILES, MAX_THREADS, Plan, Report, Resource, Usage};
use super::{process, streams};
use crate::archive::{free_space, is_disk_full};

/// With less room than this, a write to the program's own folder may have failed unseen.
const LEAST_ROOM: u64 = 256 << 10;

/// Carries out the plan on standard input, and reports on standard error.
pub fn run_helper() -> ExitCode {
    let report = read_plan().and_then(|plan| carry_out(&plan)).map_err(|error| error.to_string());
    let sent = serde_json::to_vec(&report).is_ok_and(|json| io::stderr().write_all(&json).is_ok());
    if sent { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read_plan() -> io::Result<Plan> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

fn carry_out(plan: &Plan) -> io::Result<Report> {
    match run(plan) {
        Err(error) if is_disk_full(&error) => {
            Ok(Report { ending: Ending::DiskFull, usage: Usage::default(), stderr: String::new() })
        }
        report => report,
    }
}

fn run(plan: &Plan) -> io::Result<Report> {
    check_room(plan)?;
    let mut command = plan.invocation.command();
    let stdin = plan.stdin.as_ref().map(File::open).transpose()?;
    let output = File::create(&plan.stdout)?;
    command
        .current_dir(&plan.folder)
        .envs(["TMPDIR", "TMP"].map(|name| (name, &plan.folder)))
        .stdin(stdin.map_or_else(Stdio::null, Stdio::from))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let started = Instant::now();
    let mut child = process::spawn(command, plan)?;
    let saved = streams::save_stdout(&mut child, output, plan);
    let stderr = streams::collect_stderr(&mut child);
    let watched = saved.and_then(|saved| Ok((saved, stderr?, watch(&mut child, plan, started)?)));
    process::kill(&mut child);
    child.wait()?;

    let usage = process::total_usage(started.elapsed());
    let (saved, stderr, ending) = watched?;
    saved()?;
    check_room(plan)?;
    let ending = match ending {
        known @ Ending::Exceeded(_) => known,
        ending => excess(plan, usage).map_or(ending, Ending::Exceeded),
    };
    Ok(Report { ending, usage, stderr: stderr() })
}

fn check_room(plan: &Plan) -> io::Result<()> {
    match free_space(&plan.folder) {
        Some(free) if free < LEAST_ROOM => Err(io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    }
}

/// Returns once the program has ended or has to be killed.
fn watch(child: &mut Child, plan: &Plan, started: Instant) -> io::Result<Ending> {
    let lifeline = thread::Builder::new().spawn(|| io::copy(&mut io::stdin(), &mut io::sink()))?;
    let wall_limit = Duration::from_millis(plan.budget.wall_ms());
    loop {
        // Most runs are short, so look often at first.
        let pause = started.elapsed() / 8;
        thread::sleep(pause.clamp(Duration::from_micros(250), Duration::from_millis(10)));

        if let Some(status) = child.try_wait()? {
            return Ok(process::ending(status));
        }
        if lifeline.is_finished() {
            return Ok(Ending::Stopped);
        }
        check_room(plan)?;
        let (usage, threads) = process::current_usage(child).unwrap_or_default();
        if let Some(resource) = excess(plan, usage) {
            return Ok(Ending::Exceeded(resource));
        }
        if threads > MAX_THREADS {
            return Ok(Ending::Exceeded(Resource::Threads));
        }
        let overtime = started.elapsed().saturating_sub(wall_limit);
        // A busy host is not the program's fault.
        if !overtime.is_zero() && overtime > process::time_kept_waiting(child) {
            return Ok(Ending::Exceeded(Resource::WallTime));
        }
    }
}

fn excess(plan: &Plan, usage: Usage) -> Option<Resource> {
    let entries = fs::read_dir(&plan.folder).into_iter().flatten().flatten();
    let files: Vec<_> = entries.take(MAX_FILES + 1).map(|entry| entry.path()).collect();
    let sizes = files.iter().chain([&plan.stdout]).flat_map(fs::metadata).map(|file| file.len());
    let written = sizes.fold(0, u64::saturating_add);
    [
        (usage.memory_kib > plan.budget.memory_mib.saturating_mul(1024), Resource::Memory),
        (written > plan.budget.output_bytes, Resource::Output),
        (files.len() > MAX_FILES, Resource::Files),
        (usage.cpu_ms > plan.budget.cpu_ms, Resource::CpuTime),
    ]
    .into_iter()
    .find_map(|(exceeded, resource)| exceeded.then_some(resource))
}
