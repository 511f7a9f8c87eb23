//! What a process uses.
#![allow(unsafe_code)]

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use rustix::process::Pid;

use crate::program::plan::Usage;

/// Waits for a child to end, and gives its CPU time and peak memory.
pub fn reap(pid: Pid) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the call writes only to these two.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let units_per_kib = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    let cpu_ms = (micros(usage.ru_utime) + micros(usage.ru_stime)) / 1000;
    let memory_kib = usage.ru_maxrss as u64 / units_per_kib;
    Ok((ExitStatus::from_raw(status), Usage { cpu_ms, memory_kib }))
}

/// What a running process uses, and its number of threads. Only Linux's /proc tells.
pub fn current_usage(pid: Pid) -> Option<(Usage, u64)> {
    let tasks = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).ok()?;
    let stat = |path: std::path::PathBuf| {
        let line = fs::read(path.join("stat")).ok()?;
        // The process chooses its name, which ends at the last bracket. The third field follows.
        let fields = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |number: usize| fields.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
        Some((field(14)? + field(15)?, field(20)?, field(24)?))
    };
    let (ticks, threads, _) = stat(format!("/proc/{}", pid.as_raw_pid()).into())?;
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
pub fn time_kept_waiting(pid: Pid) -> Duration {
    let tasks =
        fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten();
    let waits = tasks.filter_map(|task| {
        let line = fs::read_to_string(task.path().join("schedstat")).ok()?;
        line.split(' ').nth(1)?.parse().ok()
    });
    Duration::from_nanos(waits.max().unwrap_or(0))
}
