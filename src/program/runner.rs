//! Hands plans to helpers, and turns their reports into results.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::cache::Checked;
use super::confine;
use super::failure::{Failure, TIMEOUT, with_message};
use super::helpers::Helpers;
use super::idle::Idle;
use super::itself::Itself;
use super::languages::{Python, compiler_of};
use super::plan::{Budget, Crash, Ending, MAX_FILES, MAX_THREADS, Plan, Report, Resource, Usage};
use super::turns::BuildTurns;
use super::workspace::Workspace;
use crate::archive::{Reserve, Scratch};
use crate::domain::{Language, Size};

/// Builds and runs programs. Every call blocks.
pub struct Runner {
    pub(super) cache: PathBuf,
    pub(super) checked: Checked,
    pub(super) scratch: PathBuf,
    allow_unconfined: bool,
    reserve: Reserve,
    pub(super) itself: Itself,
    pub(super) confinement: OnceLock<Result<String, String>>,
    pub(super) build_turns: BuildTurns,
    /// The interpreter that the operator named, and the one that was found.
    named_python: Option<PathBuf>,
    python: OnceLock<Arc<Python>>,
    helpers: Helpers,
    workspaces: Idle<TempDir>,
}

/// What this machine offers: for each, a description or the reason why not.
#[derive(Clone, Debug)]
pub struct Abilities {
    pub confinement: Result<String, String>,
    pub languages: Vec<(Language, Result<String, String>)>,
}

impl Runner {
    /// `allow_unconfined` matters only where the system cannot confine.
    pub fn new(cache: PathBuf, scratch: PathBuf, allow_unconfined: bool) -> Self {
        // Programs have their own working folders.
        let absolute = |path| std::path::absolute(&path).unwrap_or(path);
        Self {
            cache: absolute(cache),
            checked: Checked::default(),
            scratch: absolute(scratch),
            allow_unconfined,
            reserve: Reserve::default(),
            itself: Itself::new(),
            confinement: OnceLock::new(),
            build_turns: BuildTurns::default(),
            named_python: None,
            python: OnceLock::new(),
            helpers: Helpers::default(),
            workspaces: Idle::default(),
        }
    }

    /// Stops a program whose output would eat into `reserve`.
    pub fn keeping(self, reserve: Reserve) -> Self {
        Self { reserve, ..self }
    }

    /// None stands for `python3` on the `PATH`.
    pub fn with_python(self, named_python: Option<PathBuf>) -> Self {
        Self { named_python, ..self }
    }

    /// It is looked for until it is found, so that installing it needs no restart.
    pub(super) fn python(&self) -> Result<Arc<Python>, Failure> {
        if let Some(python) = self.python.get() {
            return Ok(python.clone());
        }
        let python = Python::find(self.named_python.as_deref())?;
        if self.try_confinement().is_ok() {
            self.check_shuts_out_data(&python.access().read, "Python")?;
        }
        Ok(self.python.get_or_init(|| Arc::new(python)).clone())
    }

    /// Where what programs print, and are given, is held for the moment.
    pub fn scratch(&self) -> Scratch {
        Scratch::new(&self.scratch)
    }

    /// As `scratch`, for work that has to wait rather than eat into the reserve.
    pub fn bulk_scratch(&self) -> Scratch {
        self.scratch().keeping(self.reserve)
    }

    /// The outcome is kept for good, so try it before a busy moment can spoil it.
    pub fn try_confinement(&self) -> &Result<String, String> {
        self.confinement.get_or_init(confine::probe)
    }

    /// Looks for the compilers afresh, so that installing one needs no restart.
    pub fn abilities(&self) -> Abilities {
        let version = |language| {
            let version = match compiler_of(language) {
                Some(compiler) => compiler.find().map(|found| found.version),
                None => Python::find(self.named_python.as_deref())
                    .map(|found| format!("{} at {}", found.version, found.executable.display())),
            };
            version.map_err(|why| why.to_string())
        };
        Abilities {
            confinement: self.try_confinement().clone(),
            languages: Language::ALL.iter().map(|it| (*it, version(*it))).collect(),
        }
    }

    /// Kills the running programs, and makes every later call fail.
    pub fn stop(&self) {
        self.helpers.stop();
        self.workspaces.clear();
    }

    pub(super) fn ensure_running(&self) -> Result<(), Failure> {
        self.helpers.ensure_running()
    }

    /// Whether admins' code will be confined; an error if it may not run at all.
    pub(super) fn confines(&self) -> Result<bool, Failure> {
        match self.try_confinement() {
            Ok(_) => Ok(true),
            Err(_) if self.allow_unconfined => Ok(false),
            Err(reason) => Err(Failure::Unavailable(format!(
                "uploaded programs cannot be confined here ({reason}); \
                 start outjudge with --allow-unconfined to run them anyway"
            ))),
        }
    }

    /// For one run of a program. An unconfined one could leave anything behind.
    pub(super) fn workspace(&self) -> io::Result<Workspace<'_>> {
        let home = self.try_confinement().is_ok().then_some(&self.workspaces);
        Workspace::new(&self.scratch, self.reserve, home)
    }

    pub(super) fn build_workspace(&self) -> io::Result<Workspace<'_>> {
        Workspace::new(&self.scratch, self.reserve, None)
    }

    /// Runs a plan to its end. Passing a limit is an error; any exit status is not.
    pub(super) fn execute(&self, plan: &Plan) -> Result<Finished, Failure> {
        let Report { ending, usage, stderr } =
            self.helpers.ask(plan, &self.itself, &self.scratch)?;
        let exceeded = |resource| Err(Failure::Program(describe_excess(resource, plan.budget)));
        let status = match ending {
            Ending::Exited(1..) if stderr.ends_with("\nMemoryError") => {
                return exceeded(Resource::Memory);
            }
            Ending::Exited(status) => Ok(status),
            Ending::Crashed(Crash::Abort) if tells_of_failed_allocation(&stderr) => {
                return exceeded(Resource::Memory);
            }
            Ending::Crashed(crash) => Err(crash),
            Ending::Exceeded(resource) => return exceeded(resource),
            Ending::DiskFull => return Err(Failure::DiskFull),
            Ending::Stopped => {
                self.ensure_running()?;
                return Err(Failure::System("the program was killed from outside".into()));
            }
        };
        Ok(Finished { status, usage, stderr })
    }
}

/// A request too large to grant never shows in resident size.
fn tells_of_failed_allocation(stderr: &str) -> bool {
    stderr.contains("memory allocation of ") || stderr.contains("std::bad_alloc")
}

fn describe_excess(resource: Resource, budget: Budget) -> String {
    let seconds = |ms| ms as f64 / 1000.0;
    match resource {
        Resource::CpuTime => {
            format!("{TIMEOUT} (over {} s of CPU time)", seconds(budget.cpu_ms))
        }
        Resource::WallTime => {
            format!("{TIMEOUT} (still running after {} s)", seconds(budget.wall_ms()))
        }
        Resource::Memory => {
            format!("ran out of memory (over {})", Size(budget.memory_mib.saturating_mul(1 << 20)))
        }
        Resource::Output => format!("wrote too much output (over {})", Size(budget.output_bytes)),
        Resource::Files => format!("made too many files (over {MAX_FILES})"),
        Resource::Threads => format!("started too many threads (over {MAX_THREADS})"),
    }
}

/// A run that kept within its budget.
pub(super) struct Finished {
    pub status: Result<i32, Crash>,
    pub usage: Usage,
    pub stderr: String,
}

impl Finished {
    /// The failure to report when the status is not one that the protocol allows.
    pub fn crash(&self) -> Failure {
        let clause = match self.status {
            Ok(status) => format!("crashed with exit status {status}"),
            Err(Crash::Abort) => "crashed with an abort".into(),
            Err(Crash::BadAddress) => "crashed with a segmentation fault".into(),
            Err(Crash::Arithmetic) => "crashed with an arithmetic error".into(),
            Err(Crash::Signal(number)) => format!("crashed with signal {number}"),
        };
        Failure::Program(with_message(clause, &self.stderr))
    }
}
