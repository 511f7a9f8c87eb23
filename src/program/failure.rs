use std::io;

use crate::archive::is_disk_full;

/// Why a program gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The program's own fault, as a clause to follow its role: "ran out of memory (over 64 MiB)".
    #[error("{0}")]
    Program(String),
    /// This machine lacks what it takes, such as a compiler, until the operator mends that.
    #[error("{0}")]
    Unavailable(String),
    /// It could not be set up or run. Another try may succeed.
    #[error("{0}")]
    System(String),
    /// Whatever the program wrote or said meanwhile cannot be trusted.
    #[error("the disk is full")]
    DiskFull,
}

/// How the clause for a program that was too slow begins.
pub(super) const TIMEOUT: &str = "ran out of time";

/// How the clauses begin for a script that fails whatever it is given.
pub(super) const NEEDS_MODULE: &str = "needs the Python module";
pub(super) const UNLOADABLE: &str = "cannot load its modules";

impl Failure {
    pub fn cannot_start(&self) -> bool {
        let starts = [NEEDS_MODULE, UNLOADABLE];
        matches!(self, Self::Program(cause) if starts.iter().any(|it| cause.starts_with(it)))
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::Program(cause) if cause.contains(TIMEOUT))
    }

    /// What a compiler's words show of a bad moment of the machine. Quoted source is passed over.
    pub(super) fn of_the_machine(said: &str) -> Option<Self> {
        const FULL: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
        const PASSING: [&str; 3] =
            ["Too many open files", "Resource temporarily unavailable", "Input/output error"];
        said.lines().filter(|line| !line.contains(" | ")).find_map(|line| {
            let has = |words: &[&str]| words.iter().any(|words| line.contains(words));
            let passing = || has(&PASSING).then(|| Self::System(line.trim().into()));
            has(&FULL).then_some(Self::DiskFull).or_else(passing)
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if is_disk_full(&error) {
            return Self::DiskFull;
        }
        Self::System(format!("the judge could not set up the program: {error}"))
    }
}

/// A clause, followed by the program's own words if it had any.
pub(super) fn with_message(clause: impl Into<String>, message: &str) -> String {
    if message.is_empty() { clause.into() } else { format!("{}: {message}", clause.into()) }
}
