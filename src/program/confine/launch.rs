//! Starting a confined program almost as quickly as a bare one.
//!
//! Loading a program's long filter costs more than starting it does. So one thread of the helper
//! loads it once, and starts every program, which inherits it. That filter has to allow the few calls
//! that starting needs, so each program also gets a short one that refuses them.
#![allow(unsafe_code)]

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_long, c_void};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, ptr, thread};

use rustix::event::{EventfdFlags, eventfd};
use rustix::process::{Pid, WaitOptions, waitpid};
use seccompiler::BpfProgram;

use super::syscalls;
use crate::program::plan::{Access, Budget, Kind, Plan};
use crate::program::process::limit_this_process;

/// For the new process, until it has become the program.
const STACK_BYTES: usize = 128 << 10;

pub struct Launcher {
    to_thread: Sender<Launch>,
    from_thread: Receiver<io::Result<Pid>>,
    short_filter: BpfProgram,
    /// A new process that fails before it has become the program writes its `errno` here.
    failure: OwnedFd,
}

/// All that the new process needs, since it may neither allocate nor take a lock.
struct Launch {
    /// The first is the program's path.
    args: Vec<CString>,
    environment: Vec<CString>,
    folder: CString,
    streams: [RawFd; 3],
    failure: RawFd,
    ruleset: RawFd,
    filter: BpfProgram,
    kind: Kind,
    budget: Budget,
    shares_memory: bool,
}

impl Launcher {
    pub fn new() -> io::Result<Self> {
        let (to_thread, launches) = mpsc::channel::<Launch>();
        let (report, from_thread) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut stack = new_stack();
            let bound = syscalls::bind_launching_thread().map_err(|error| error.to_string());
            launches.iter().try_for_each(|launch| {
                let bound = bound.clone().map_err(io::Error::other);
                report.send(bound.and_then(|()| launch.start(&mut stack)))
            })
        })?;
        let short_filter = syscalls::short_filter().map_err(io::Error::other)?;
        let failure = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?;
        Ok(Self { to_thread, from_thread, short_filter, failure })
    }

    /// `streams` become the program's standard input, output and error.
    pub fn start(&self, plan: &Plan, access: &Access, streams: [BorrowedFd; 3]) -> io::Result<Pid> {
        let ruleset = super::ruleset(plan.kind, access, &plan.folder)?;
        let text = |text: &OsStr| CString::new(text.as_bytes());
        let args = plan.invocation.args.iter().map(|arg| &**arg);
        let args = [plan.invocation.program.as_os_str()].into_iter().chain(args);
        let variable = |(name, value)| text(&[name, value].join(OsStr::new("=")));
        let launch = Launch {
            args: args.map(text).collect::<Result<_, _>>()?,
            environment: plan.environment().map(variable).collect::<Result<_, _>>()?,
            folder: text(plan.folder.as_os_str())?,
            streams: streams.map(|stream| stream.as_raw_fd()),
            failure: self.failure.as_raw_fd(),
            ruleset: ruleset.as_raw_fd(),
            filter: match plan.kind {
                Kind::Program => self.short_filter.clone(),
                Kind::Compiler => syscalls::compiler_filter().map_err(io::Error::other)?,
            },
            kind: plan.kind,
            budget: plan.budget,
            shares_memory: !plan.measures_memory,
        };
        let pid = match plan.kind {
            Kind::Compiler => launch.start(&mut new_stack())?,
            Kind::Program => {
                let lost = || io::Error::other("the thread that starts programs has ended");
                self.to_thread.send(launch).map_err(|_| lost())?;
                self.from_thread.recv().map_err(|_| lost())??
            }
        };
        let mut errno = [0; 8];
        if rustix::io::read(&self.failure, &mut errno).is_err() {
            return Ok(pid);
        }
        waitpid(Some(pid), WaitOptions::empty())?;
        Err(io::Error::from_raw_os_error(u64::from_ne_bytes(errno) as i32))
    }
}

/// Its items make it aligned as a stack must be.
fn new_stack() -> Vec<u128> {
    vec![0; STACK_BYTES / size_of::<u128>()]
}

/// A launch, with the lists of pointers that `execve` takes.
struct Prepared<'a>(&'a mut Launch, Vec<*const c_char>, Vec<*const c_char>);

impl Launch {
    /// Returns when the new process has become the program, or has failed to.
    fn start(mut self, stack: &mut [u128]) -> io::Result<Pid> {
        let pointers =
            |texts: &[CString]| texts.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect();
        let (args, environment) = (pointers(&self.args), pointers(&self.environment));
        let memory = if self.shares_memory { libc::CLONE_VM } else { 0 };
        let flags = memory | libc::CLONE_VFORK | libc::SIGCHLD;
        let mut prepared = Prepared(&mut self, args, environment);
        // SAFETY: this thread is suspended for as long as the new process uses `stack` and
        // `prepared`, and `in_new_process` touches no other memory but this thread's `errno`.
        let pid = unsafe {
            let top = stack.as_mut_ptr_range().end.cast();
            libc::clone(in_new_process, top, flags, (&raw mut prepared).cast())
        };
        Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
    }
}

extern "C" fn in_new_process(prepared: *mut c_void) -> c_int {
    // SAFETY: `Launch::start` passes a `Prepared`, which nothing else uses meanwhile.
    let prepared = unsafe { &mut *prepared.cast::<Prepared>() };
    let Err(error) = become_program(prepared);
    let errno = error.raw_os_error().unwrap_or(libc::EINVAL).max(1) as u64;
    // SAFETY: it writes the eight bytes of `errno`, and ends without running the helper's exit code.
    unsafe {
        libc::write(prepared.0.failure, (&raw const errno).cast(), size_of::<u64>());
        libc::_exit(127)
    }
}

fn become_program(Prepared(launch, args, environment): &mut Prepared) -> io::Result<Infallible> {
    fn check(status: impl Into<c_long>) -> io::Result<()> {
        if status.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
    // SAFETY: these are system calls that change only this process. Each pointer is to a string or
    // a list that `launch` keeps alive.
    unsafe {
        for (stream, number) in launch.streams.into_iter().zip(0..) {
            check(libc::dup2(stream, number))?;
        }
        // Whatever started the server may have left it descriptors that would outlive `exec`.
        let all = libc::c_uint::MAX;
        check(libc::syscall(libc::SYS_close_range, 3, all, libc::CLOSE_RANGE_CLOEXEC))?;
        check(libc::chdir(launch.folder.as_ptr()))?;
        check(libc::setpgid(0, 0))?;
        // Rust's runtime has the helper ignore it.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        limit_this_process(launch.kind, launch.budget)?;

        let (on, unused): (c_long, c_long) = (1, 0);
        check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, unused, unused, unused))?;
        check(libc::syscall(libc::SYS_landlock_restrict_self, launch.ruleset, unused))?;
        syscalls::address_to(&mut launch.filter, libc::syscall(libc::SYS_getpid) as u32);
        let (len, filter) = (launch.filter.len() as u16, launch.filter.as_mut_ptr().cast());
        let filter = libc::sock_fprog { len, filter };
        let load = c_long::from(libc::SECCOMP_SET_MODE_FILTER);
        check(libc::syscall(libc::SYS_seccomp, load, unused, &raw const filter))?;
        libc::execve(*args.as_ptr(), args.as_ptr(), environment.as_ptr());
    }
    Err(io::Error::last_os_error())
}
