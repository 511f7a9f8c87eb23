//! What the runner tells the helper, and what it hears back.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::archive::Reserve;

/// Threads of one process, and files in its folder.
pub const MAX_THREADS: u64 = 256;
pub const MAX_FILES: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub invocation: Invocation,
    pub kind: Kind,
    /// What it may open besides its folder. With `None` only the budget applies.
    pub access: Option<Access>,
    pub budget: Budget,
    /// Its working folder, and the only place where it may write.
    pub folder: PathBuf,
    pub stdin: Option<PathBuf>,
    pub stdout: PathBuf,
    /// A long standard output stops short of it.
    pub reserve: Reserve,
    /// Otherwise it starts sooner, and its peak memory is at least the helper's few MiB.
    pub measures_memory: bool,
}

impl Plan {
    /// The program's whole environment.
    pub fn environment(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        let own = self.invocation.environment.iter().map(|(name, value)| (&**name, &**value));
        own.chain(["TMPDIR", "TMP"].map(|name| (name.as_ref(), self.folder.as_os_str())))
    }

    /// The program as the standard library starts it, with no guards.
    pub fn command(&self) -> Command {
        let mut command = self.invocation.command();
        command.current_dir(&self.folder).envs(self.environment());
        command
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
}

impl Invocation {
    /// A command that has this environment and none of ours.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).env_clear().envs(self.environment.iter().cloned());
        // Windows cannot load its own libraries without this one.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        command
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Runs an admin's code, as one process.
    Program,
    /// Only reads an admin's code, and starts an assembler and a linker.
    Compiler,
}

/// Files, or folders with all that is in them.
#[derive(Serialize, Deserialize)]
pub struct Access {
    pub read: Vec<PathBuf>,
    pub execute: Vec<PathBuf>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Budget {
    pub cpu_ms: u64,
    pub memory_mib: u64,
    /// Standard output and the files in its folder, together.
    pub output_bytes: u64,
}

impl Budget {
    /// Ends a program that sleeps or blocks. The extra second lets the CPU limit come first.
    pub fn wall_ms(&self) -> u64 {
        self.cpu_ms.saturating_add(1000)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub usage: Usage,
    /// An excerpt of its standard error.
    pub stderr: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
    Exceeded(Resource),
    /// By the runner, the operator or the system: not the program's fault.
    Stopped,
    /// However it ended, some of its writes may have failed.
    DiskFull,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    Abort,
    BadAddress,
    Arithmetic,
    Signal(i32),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    CpuTime,
    WallTime,
    Memory,
    Output,
    Files,
    Threads,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: u64,
    /// Resident size, or 0 where the system does not tell.
    pub memory_kib: u64,
}
