//! One process, on a system that offers only what the standard library does.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use super::plan::{Ending, Plan, Usage};

pub fn detach(_: &mut Command) {}

pub fn spawn(mut command: Command, _: &Plan) -> io::Result<Child> {
    command.spawn()
}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

pub fn ending(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Stopped, Ending::Exited)
}

pub fn total_usage(elapsed: Duration) -> Usage {
    Usage { cpu_ms: elapsed.as_millis() as u64, memory_kib: 0 }
}

pub fn current_usage(_: &Child) -> Option<(Usage, u64)> {
    None
}

pub fn time_kept_waiting(_: &Child) -> Duration {
    Duration::ZERO
}
