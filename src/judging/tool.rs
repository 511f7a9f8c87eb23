//! One built program of a set that is being prepared, and whether the set can do without it.

use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use crate::domain::{ProgramRole, Source};
use crate::program::{Executable, Failure};

/// What a solver may take over all tests, where it only checks supplied answers.
const MOST_TIME_CROSS_CHECKING: Duration = Duration::from_secs(20);

pub(super) struct Tool {
    pub(super) role: ProgramRole,
    pub(super) source: Source,
    pub(super) program: Executable,
    /// Its faults are warnings, and it then leaves the set.
    pub(super) may_fail: bool,
    /// It is stopped when it takes long, and stays in the set.
    pub(super) may_be_slow: bool,
    spent: Mutex<Duration>,
    retired: OnceLock<Retired>,
}

/// Why a program is run no further.
pub(super) struct Retired {
    pub(super) warning: String,
    pub(super) is_faulty: bool,
}

impl Tool {
    pub(super) fn new(role: ProgramRole, source: &Source, program: Executable) -> Self {
        let (source, spent, retired) = (source.clone(), Mutex::default(), OnceLock::new());
        Self { role, source, program, may_fail: false, may_be_slow: false, spent, retired }
    }

    pub(super) fn retired(&self) -> Option<&Retired> {
        self.retired.get()
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.retired().is_none()
    }

    /// Gives a failure back unless the set can do without this program. `place` says where it was.
    pub(super) fn excuse(&self, failure: Failure, place: &str) -> Result<(), Failure> {
        let (name, role) = (&self.source.name, self.role);
        let is_slow = self.may_be_slow && failure.is_timeout();
        let warning = match failure {
            Failure::Program(cause) if is_slow => {
                format!("The answers from {place} on are not cross-checked by {name}: {cause}")
            }
            Failure::Program(cause) if self.may_fail => {
                format!("Left out: the {role} {name}, which failed on {place}: {cause}")
            }
            other => return Err(other),
        };
        self.retired.get_or_init(|| Retired { warning, is_faulty: !is_slow });
        Ok(())
    }

    /// Counts one test's time.
    pub(super) fn spend(&self, time: Duration, place: &str) {
        let mut spent = self.spent.lock();
        *spent += time;
        if self.may_be_slow && *spent > MOST_TIME_CROSS_CHECKING {
            let warning = format!(
                "The solver {} is slow, so it cross-checked no answer after that of {place}.",
                self.source.name
            );
            self.retired.get_or_init(|| Retired { warning, is_faulty: false });
        }
    }

    pub(super) fn blame(&self, failure: Failure) -> Failure {
        let who = match self.role {
            ProgramRole::Solver => format!("the solver {}", self.source.name),
            role => format!("the {role}"),
        };
        match failure {
            Failure::Program(cause) => Failure::Program(format!("{who} {cause}")),
            Failure::System(cause) => Failure::System(format!("{who} could not be run: {cause}")),
            other => other,
        }
    }
}
