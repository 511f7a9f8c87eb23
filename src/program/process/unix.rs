//! Starting, hearing and killing one process at a time, with no thread for any of that.
#![allow(unsafe_code)]

mod limits;
mod usage;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

pub use self::limits::limit_this_process;
use super::confine::Launcher;
use super::helper::Event;
use super::plan::{Crash, Ending, Plan, Resource, Usage};
use super::printed::{LONGEST_DRAIN, Printed, Stream, unsaved_in_time};

/// Gives a process its own group, out of reach of the terminal's Ctrl-C.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

pub struct Supervisor {
    launcher: Option<Launcher>,
    buffer: Vec<u8>,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self { launcher: None, buffer: vec![0; 64 << 10] })
    }

    pub fn next_order(&mut self) -> io::Result<Option<String>> {
        io::stdin().lines().next().transpose()
    }

    /// Starts the plan's program under its limits and guards.
    pub fn start(&mut self, plan: &Plan) -> io::Result<Running<'_>> {
        let input = File::open(plan.stdin.as_deref().unwrap_or("/dev/null".as_ref()))?;
        let ((output, to_output), (error, to_error)) = (io::pipe()?, io::pipe()?);
        let pid = match &plan.access {
            None => start_unguarded(plan, input, to_output.try_clone()?, to_error.try_clone()?)?,
            Some(access) => {
                let launcher = self.launcher.take().map_or_else(Launcher::new, Ok)?;
                let streams = [input.as_fd(), to_output.as_fd(), to_error.as_fd()];
                self.launcher.insert(launcher).start(plan, access, streams)?
            }
        };
        Ok(Running {
            pid,
            exit: exit_signal(pid),
            pipes: vec![(Stream::Output, output), (Stream::Error, error)],
            held_open: Some([to_output, to_error]),
            buffer: &mut self.buffer,
        })
    }
}

fn start_unguarded(
    plan: &Plan,
    input: File,
    output: PipeWriter,
    error: PipeWriter,
) -> io::Result<Pid> {
    let (mut command, kind, budget) = (plan.command(), plan.kind, plan.budget);
    detach(command.stdin(input).stdout(output).stderr(error));
    // SAFETY: the closure only makes system calls.
    let child = unsafe { command.pre_exec(move || limit_this_process(kind, budget)) }.spawn()?;
    Ok(Pid::from_child(&child))
}

/// A descriptor that becomes readable when the process ends, where the system has such a thing.
fn exit_signal(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

pub struct Running<'a> {
    pid: Pid,
    exit: Option<OwnedFd>,
    /// Those that have not been read to their end.
    pipes: Vec<(Stream, PipeReader)>,
    /// So that a program's end wakes the helper once, and not for each stream too.
    held_open: Option<[PipeWriter; 2]>,
    buffer: &'a mut [u8],
}

impl Running<'_> {
    /// Returns when something has happened, and after `longest` at the latest.
    pub fn wait(&mut self, longest: Duration, printed: &mut Printed) -> io::Result<Event> {
        let longest = if self.exit.is_some() { longest } else { longest / 10 };
        let orders = io::stdin();
        let pipes = self.pipes.iter().map(|(_, pipe)| pipe.as_fd());
        let watched = pipes.chain([orders.as_fd()]).chain(self.exit.iter().map(AsFd::as_fd));
        let mut ready = readable(watched, longest)?;
        // No order comes during a run, so their input can only have closed.
        let have_orders_ended = ready.split_off(self.pipes.len()).first() == Some(&true);
        self.read(&ready, printed)?;
        // It is not reaped yet, so that its id stays its own until its group has been killed.
        let look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(match retry_on_intr(|| waitid(WaitId::Pid(self.pid), look))? {
            Some(_) => Event::Ended,
            None if have_orders_ended => Event::OrdersEnded,
            None => Event::Nothing,
        })
    }

    /// Kills the process, and any that it started, and takes the rest of what it printed.
    pub fn finish(mut self, printed: &mut Printed) -> io::Result<(Ending, Usage)> {
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = kill_process(self.pid, Signal::KILL);
        let (status, usage) = usage::reap(self.pid)?;
        self.held_open = None;
        let ended = Instant::now();
        while let Some(left) = LONGEST_DRAIN.checked_sub(ended.elapsed())
            && !self.pipes.is_empty()
        {
            let ready = readable(self.pipes.iter().map(|(_, pipe)| pipe.as_fd()), left)?;
            self.read(&ready, printed)?;
        }
        match self.pipes.first() {
            Some((Stream::Output, _)) => Err(unsaved_in_time()),
            _ => Ok((ending(status), usage)),
        }
    }

    /// `ready` says of each pipe whether to read it.
    fn read(&mut self, ready: &[bool], printed: &mut Printed) -> io::Result<()> {
        for position in (0..ready.len()).rev().filter(|position| ready[*position]) {
            let (stream, pipe) = &mut self.pipes[position];
            match pipe.read(self.buffer)? {
                0 => drop(self.pipes.remove(position)),
                read => printed.take(*stream, &self.buffer[..read])?,
            }
        }
        Ok(())
    }

    /// What it uses now, and its number of threads.
    pub fn current_usage(&self) -> Option<(Usage, u64)> {
        usage::current_usage(self.pid)
    }

    pub fn time_kept_waiting(&self) -> Duration {
        usage::time_kept_waiting(self.pid)
    }
}

/// Waits until one of them can be read without blocking, and says of each whether it can.
fn readable<'a>(
    descriptors: impl Iterator<Item = BorrowedFd<'a>>,
    longest: Duration,
) -> io::Result<Vec<bool>> {
    let mut watched: Vec<_> =
        descriptors.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
    let longest = Timespec::try_from(longest).map_err(io::Error::other)?;
    match poll(&mut watched, Some(&longest)) {
        Ok(_) | Err(Errno::INTR) => Ok(watched.iter().map(|it| !it.revents().is_empty()).collect()),
        Err(error) => Err(error.into()),
    }
}

fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        None => status.code().map_or(Ending::Stopped, Ending::Exited),
        Some(libc::SIGXFSZ) => Ending::Exceeded(Resource::Output),
        Some(libc::SIGXCPU) => Ending::Exceeded(Resource::CpuTime),
        Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => Ending::Stopped,
        Some(libc::SIGABRT) => Ending::Crashed(Crash::Abort),
        Some(libc::SIGSEGV | libc::SIGBUS) => Ending::Crashed(Crash::BadAddress),
        Some(libc::SIGFPE) => Ending::Crashed(Crash::Arithmetic),
        Some(signal) => Ending::Crashed(Crash::Signal(signal)),
    }
}
