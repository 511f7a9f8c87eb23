//! Servers as child processes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::TempDir;

use crate::Result;

/// It is killed when dropped.
pub struct Process {
    pub address: SocketAddr,
    child: Child,
    /// Closing it would fail the server's next `println!`.
    _stdout: BufReader<ChildStdout>,
}

impl Process {
    /// The command must print its URL at the end of its first line. Its log goes to a file.
    pub fn start(command: &mut Command, folder: &Path) -> Result<Self> {
        let log = folder.join("log");
        let stderr = File::options().create(true).append(true).open(&log)?;
        let mut child = command.stdout(Stdio::piped()).stderr(stderr).spawn()?;
        let mut stdout = BufReader::new(child.stdout.take().ok_or("it has no standard output")?);
        let mut line = String::new();
        stdout.read_line(&mut line)?;
        let Some((_, address)) = line.trim().split_once("http://") else {
            child.wait()?;
            return Err(format!("the server did not start: {}", fs::read_to_string(log)?).into());
        };
        Ok(Self { address: address.parse()?, child, _stdout: stdout })
    }

    /// A field of Linux's `/proc/PID/status`.
    pub fn memory_mib(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))
            .map_err(|error| format!("memory is read from Linux's /proc: {error}"))?;
        let line = status.lines().find(|line| line.starts_with(field));
        let kib = line.and_then(|line| line.split_whitespace().nth(1)).ok_or(field)?;
        Ok(kib.parse::<f64>()? / 1024.0)
    }

    /// What all its threads have used, to the nearest 10 ms.
    pub fn cpu_ms(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        let ticks = fields.skip(11).take(2).map(str::parse::<f64>);
        Ok(ticks.sum::<std::result::Result<f64, _>>()? * 10.0)
    }

    pub fn kill(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Under `target`, because the system's temporary folder may be in memory, where a sync is free.
pub fn folder_on_disk() -> Result<TempDir> {
    Ok(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?)
}

/// The usual default is too few for a thousand scoreboards.
pub fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(10_240)), maximum });
    }
}
