//! Tests that build and run real programs, on files and listeners of their own making.

mod building;
#[cfg(target_os = "linux")]
mod guards;
#[cfg(target_os = "linux")]
mod limits;
mod protocols;
pub mod reentry;

use std::path::Path;

use tempfile::TempDir;

use super::{Executable, Failure, Runner, Solved};
use crate::archive::{Content, Scratch};
use crate::domain::{Limits, Source};

/// A runner with a data folder of its own. It confines wherever the system can.
struct Bench {
    runner: Runner,
    data: TempDir,
}

impl Bench {
    fn new() -> Self {
        Self::with_flag(true)
    }

    fn with_flag(allow_unconfined: bool) -> Self {
        let data = tempfile::tempdir().unwrap();
        Self { runner: runner_in(data.path(), allow_unconfined), data }
    }

    /// As on a system that cannot confine.
    fn without_confinement(self) -> Self {
        self.runner.confinement.set(Err("no Landlock".into())).unwrap();
        self
    }

    fn build(&self, name: &str, text: &str) -> Executable {
        self.runner.build(&source(name, text)).unwrap()
    }

    fn solve(&self, solver: &Executable, input: &str, limits: Limits) -> Result<Solved, Failure> {
        self.runner.solve(solver, None, &Content::from_bytes(input), limits, &self.scratch())
    }

    fn answer(&self, solver: &Executable, input: &str) -> String {
        text_of(&self.solve(solver, input, Limits::default()).unwrap().answer)
    }

    fn scratch(&self) -> Scratch {
        Scratch::new(self.data.path())
    }
}

fn runner_in(data: &Path, allow_unconfined: bool) -> Runner {
    Runner::new(data.join("cache"), data.join("scratch"), allow_unconfined)
}

fn source(name: &str, text: &str) -> Source {
    Source::new(name, text)
}

fn text_of(content: &Content) -> String {
    String::from_utf8(content.head(u64::MAX).unwrap()).unwrap()
}

/// The clause of a failure that is the program's own.
#[track_caller]
fn fault<T: std::fmt::Debug>(result: Result<T, Failure>) -> String {
    match result {
        Err(Failure::Program(clause)) => clause,
        other => panic!("expected the program's own failure, got {other:?}"),
    }
}

const INTEGER_SOLVER: &str =
    include_str!("../../../problems/integer-game/submissions/accepted/solver.rs");
