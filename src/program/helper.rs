//! The small process between the server and its programs, which it runs one at a time.
//!
//! It is quick to start a program from, and a program's peak memory does not begin at the server's.
//! Each line of its standard input is a [`Plan`], which it answers with a line on standard error.
//! When that input closes, whether the runner stopped or the server was killed, it kills its program
//! and ends.

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::plan::{Ending, MAX_FILES, MAX_THREADS, Plan, Report, Resource, Usage};
use super::printed::Printed;
use super::process::{Running, Supervisor};
use crate::archive::{free_space, is_disk_full};

/// With less room than this, a write to the program's own folder may have failed unseen.
const LEAST_ROOM: u64 = 256 << 10;
/// How often a running program's memory, threads and files are looked at.
const SAMPLED_EVERY: Duration = Duration::from_millis(10);

/// What came of waiting for a program.
pub enum Event {
    /// It still runs, and may have printed something.
    Nothing,
    Ended,
    /// The helper's standard input has closed.
    OrdersEnded,
}

pub fn run_helper() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> io::Result<()> {
    let mut supervisor = Supervisor::new()?;
    while let Some(line) = supervisor.next_order()? {
        let plan: Plan = serde_json::from_str(&line)?;
        let report = carry_out(&mut supervisor, &plan).map_err(|error| error.to_string());
        let mut reply = serde_json::to_vec(&report)?;
        reply.push(b'\n');
        io::stderr().write_all(&reply)?;
    }
    Ok(())
}

fn carry_out(supervisor: &mut Supervisor, plan: &Plan) -> io::Result<Report> {
    match run(supervisor, plan) {
        Err(error) if is_disk_full(&error) => {
            Ok(Report { ending: Ending::DiskFull, usage: Usage::default(), stderr: String::new() })
        }
        report => report,
    }
}

fn run(supervisor: &mut Supervisor, plan: &Plan) -> io::Result<Report> {
    check_room(plan)?;
    let mut printed = Printed::new(plan)?;
    let mut running = supervisor.start(plan)?;
    let watched = watch(&mut running, plan, &mut printed);
    let finished = running.finish(&mut printed);
    let (cut_short, (own_ending, usage)) = (watched?, finished?);
    check_room(plan)?;
    let ending = match cut_short.unwrap_or(own_ending) {
        known @ Ending::Exceeded(_) => known,
        ending => excess(plan, usage, &printed).map_or(ending, Ending::Exceeded),
    };
    Ok(Report { ending, usage, stderr: printed.finish()? })
}

fn check_room(plan: &Plan) -> io::Result<()> {
    match free_space(&plan.folder) {
        Some(free) if free < LEAST_ROOM => Err(io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    }
}

/// Returns once the program has ended, or with the reason why it has to be killed.
fn watch(running: &mut Running, plan: &Plan, printed: &mut Printed) -> io::Result<Option<Ending>> {
    let (started, wall_limit) = (Instant::now(), Duration::from_millis(plan.budget.wall_ms()));
    let mut sampled = started;
    let exceeded = |resource| Ok(Some(Ending::Exceeded(resource)));
    loop {
        match running.wait(SAMPLED_EVERY.saturating_sub(sampled.elapsed()), printed)? {
            Event::Ended => return Ok(None),
            Event::OrdersEnded => return Ok(Some(Ending::Stopped)),
            Event::Nothing if printed.is_over_budget() => return exceeded(Resource::Output),
            Event::Nothing if sampled.elapsed() < SAMPLED_EVERY => continue,
            Event::Nothing => sampled = Instant::now(),
        }
        check_room(plan)?;
        let (usage, threads) = running.current_usage().unwrap_or_default();
        if let Some(resource) = excess(plan, usage, printed) {
            return exceeded(resource);
        }
        if threads > MAX_THREADS {
            return exceeded(Resource::Threads);
        }
        let overtime = started.elapsed().saturating_sub(wall_limit);
        // A busy host is not the program's fault.
        if !overtime.is_zero() && overtime > running.time_kept_waiting() {
            return exceeded(Resource::WallTime);
        }
    }
}

fn excess(plan: &Plan, usage: Usage, printed: &Printed) -> Option<Resource> {
    let entries = fs::read_dir(&plan.folder).into_iter().flatten().flatten();
    let files: Vec<_> = entries.take(MAX_FILES + 1).map(|entry| entry.path()).collect();
    let sizes = files.iter().flat_map(fs::metadata).map(|file| file.len());
    let written = sizes.fold(printed.bytes, u64::saturating_add);
    [
        (usage.memory_kib > plan.budget.memory_mib.saturating_mul(1024), Resource::Memory),
        (written > plan.budget.output_bytes, Resource::Output),
        (files.len() > MAX_FILES, Resource::Files),
        (usage.cpu_ms > plan.budget.cpu_ms, Resource::CpuTime),
    ]
    .into_iter()
    .find_map(|(exceeded, resource)| exceeded.then_some(resource))
}
