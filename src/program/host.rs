//! Settings of the server's own process. Each does nothing where the system lacks it.
#![allow(unsafe_code)]

/// Lets the calling thread, and the programs that it starts, yield to the rest of the server.
pub fn lower_priority() {
    // Elsewhere this call would slow the whole process, not one thread.
    #[cfg(target_os = "linux")]
    if rustix::process::getpriority_process(None).is_ok_and(|niceness| niceness < 10) {
        let _ = rustix::process::setpriority_process(None, 10);
    }
}

/// The niceness of the calling thread.
pub(super) fn priority() -> i32 {
    #[cfg(target_os = "linux")]
    return rustix::process::getpriority_process(None).unwrap_or(0);
    #[cfg(not(target_os = "linux"))]
    0
}

/// Keeps resident size and allocation cheap. Call it at start-up, before there are threads.
pub fn tune_allocator() {
    // SAFETY: `mallopt` only sets parameters, under the allocator's own lock.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        // Left alone, the threshold grows past a password hash's 19 MiB, which is then kept.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_ARENA_MAX, 4);
        // Each request's large blocks would have the fast bins merged again.
        libc::mallopt(libc::M_MXFAST, 0);
    }
}

/// Hands freed memory back to the system. The allocator keeps what lies below anything in use.
pub fn release_free_memory() {
    // SAFETY: `malloc_trim` touches only free blocks, under the allocator's own locks.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Allows as many connections as the system will: the usual default is 1,024 files, or 256.
pub fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        // macOS reports no maximum, yet refuses more than this.
        let wanted = Some(maximum.unwrap_or(10_240));
        if current.is_some() && current < wanted {
            let _ = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum });
        }
    }
}

pub fn host_name() -> String {
    #[cfg(unix)]
    return rustix::system::uname().nodename().to_string_lossy().into_owned();
    #[cfg(not(unix))]
    std::env::var("COMPUTERNAME").unwrap_or_default()
}
