//! Starting, measuring and killing one process.
#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::confine::Guards;
use super::plan::{self, Budget, Crash, Ending, Kind, Plan, Usage};

/// Memory that a program may reserve without using it, as for large stacks.
const SPARE_RESERVATION_MIB: u64 = 4096;

/// Gives a process its own group, out of reach of the terminal's Ctrl-C.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Starts the plan's program under its limits and guards. Call it before starting any thread.
pub fn spawn(mut command: Command, plan: &Plan) -> io::Result<Child> {
    let (kind, budget) = (plan.kind, plan.budget);
    let guards = plan.access.as_ref().map(|access| Guards::new(kind, access, &plan.folder));
    let mut guards = guards.transpose()?;
    detach(&mut command);
    let prepare = move || {
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        set_limits(kind, budget)?;
        guards.take().map_or(Ok(()), Guards::apply)
    };
    // SAFETY: the helper has one thread at the fork, so the child may allocate.
    unsafe { command.pre_exec(prepare) }.spawn()
}

/// Backstops: the helper's watch normally comes first, and names the cause.
fn set_limits(kind: Kind, budget: Budget) -> io::Result<()> {
    let lower = |resource, wanted: u64| {
        let value = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(i64::MAX as u64)));
        setrlimit(resource, Rlimit { current: value, maximum: value })
    };
    lower(Resource::Core, 0)?;
    lower(Resource::Cpu, (budget.cpu_ms / 1000 + 2).min(u32::MAX.into()))?;
    lower(Resource::Fsize, budget.output_bytes.saturating_add(1))?;
    if cfg!(target_os = "linux") {
        let reservation = budget.memory_mib.saturating_add(SPARE_RESERVATION_MIB);
        lower(Resource::Data, reservation.saturating_mul(1 << 20))?;
    }
    if kind == Kind::Program {
        lower(Resource::Nofile, 64)?;
        // Deep recursion is limited by resident size alone. macOS may refuse, and keep its default.
        let maximum = getrlimit(Resource::Stack).maximum;
        let _ = setrlimit(Resource::Stack, Rlimit { current: maximum, maximum });
    }
    Ok(())
}

/// Kills the process, and any that it started.
pub fn kill(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

pub fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        None => status.code().map_or(Ending::Stopped, Ending::Exited),
        Some(libc::SIGXFSZ) => Ending::Exceeded(plan::Resource::Output),
        Some(libc::SIGXCPU) => Ending::Exceeded(plan::Resource::CpuTime),
        Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => Ending::Stopped,
        Some(libc::SIGABRT) => Ending::Crashed(Crash::Abort),
        Some(libc::SIGSEGV | libc::SIGBUS) => Ending::Crashed(Crash::BadAddress),
        Some(libc::SIGFPE) => Ending::Crashed(Crash::Arithmetic),
        Some(signal) => Ending::Crashed(Crash::Signal(signal)),
    }
}

/// The CPU time and peak memory of the helper's one child, once it has been waited for.
pub fn total_usage(_elapsed: Duration) -> Usage {
    // SAFETY: `rusage` is plain integers, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let units_per_kib = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Usage {
        cpu_ms: (micros(usage.ru_utime) + micros(usage.ru_stime)) / 1000,
        memory_kib: usage.ru_maxrss as u64 / units_per_kib,
    }
}

/// What a running process uses, and its number of threads. Only Linux's /proc tells.
pub fn current_usage(child: &Child) -> Option<(Usage, u64)> {
    let tasks = fs::read_dir(format!("/proc/{}/task", child.id())).ok()?;
    let stat = |path: std::path::PathBuf| {
        let line = fs::read(path.join("stat")).ok()?;
        // The process chooses its name, which ends at the last bracket. The third field follows.
        let fields = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |number: usize| fields.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
        Some((field(14)? + field(15)?, field(20)?, field(24)?))
    };
    let (ticks, threads, _) = stat(format!("/proc/{}", child.id()).into())?;
    // A first thread that has exited shows no memory, though the others still hold it.
    let mut sizes = tasks.flatten().filter_map(|task| stat(task.path())).map(|(.., pages)| pages);
    let pages = sizes.find(|&pages| pages > 0).unwrap_or(0);

    // SAFETY: `sysconf` only reads settings.
    let [ticks_per_second, page_size] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) } as u64);
    let cpu_ms = (ticks * 1000).checked_div(ticks_per_second)?;
    Some((Usage { cpu_ms, memory_kib: pages * page_size / 1024 }, threads))
}

/// The longest that one of its threads has been ready to run with no CPU free.
pub fn time_kept_waiting(child: &Child) -> Duration {
    let tasks = fs::read_dir(format!("/proc/{}/task", child.id())).into_iter().flatten().flatten();
    let waits = tasks.filter_map(|task| {
        let line = fs::read_to_string(task.path().join("schedstat")).ok()?;
        line.split(' ').nth(1)?.parse().ok()
    });
    Duration::from_nanos(waits.max().unwrap_or(0))
}
