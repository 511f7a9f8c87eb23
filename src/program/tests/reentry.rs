//! Lets the unit tests' binary stand in for `outjudge` when a runner starts itself.
//!
//! The harness owns the command line, so it is told to run one test, and that test takes the
//! subcommand from the environment.

use std::env;
use std::fs;
use std::path::Path;
use std::process::{self, ExitCode};

use super::{Bench, INTEGER_SOLVER, runner_in, source};
use crate::archive::{Content, Scratch};
use crate::domain::Limits;
use crate::program::plan::Invocation;
use crate::program::{run_builtin, run_helper};

const WORDS: &str = "OUTJUDGE_TEST_SUBCOMMAND";
const ENTRY: &str = "program::tests::reentry::builtins_run_by_the_binary_starting_itself";

const AFTER_BANNER: &str = "\nthe program begins\n";

/// The harness prints "running 1 test" before a built-in program's output.
pub fn without_banner(output: &str) -> &str {
    output.split_once(AFTER_BANNER).map_or(output, |(_, own)| own)
}

pub fn arguments(words: &[&str]) -> Invocation {
    Invocation {
        args: ["--exact", ENTRY, "--nocapture"].map(Into::into).into(),
        environment: vec![(WORDS.into(), words.join("\n").into())],
        ..Invocation::default()
    }
}

#[test]
fn builtins_run_by_the_binary_starting_itself() {
    if let Ok(words) = env::var(WORDS) {
        let code = act(&words.split('\n').collect::<Vec<_>>());
        process::exit((0..=255).find(|&number| code == number.into()).unwrap().into());
    }
    let bench = Bench::with_flag(false).without_confinement();
    let solver = bench.build("any name", INTEGER_SOLVER);
    let answer = bench.answer(&solver, "2\n4\n33\n");
    assert_eq!(without_banner(&answer), "Case 1: S\nCase 2: T\n");
    assert!(!bench.runner.cache.exists());
}

fn act(words: &[&str]) -> ExitCode {
    match words {
        ["confine"] => run_helper(),
        ["builtin", name, "--", args @ ..] => {
            print!("{AFTER_BANNER}");
            run_builtin(name, &args.iter().map(|&arg| arg.into()).collect::<Vec<_>>()).unwrap()
        }
        // A server of one job, for tests of what happens to its process or its file.
        ["solve", data, text, input, doomed @ ..] => {
            let runner = runner_in(Path::new(data), true);
            doomed.iter().for_each(|path| fs::remove_file(path).unwrap());
            let solver = runner.build(&source("a.rs", &fs::read_to_string(text).unwrap())).unwrap();
            let limits = Limits { time_ms: 60_000, memory_mib: 256 };
            runner
                .solve(&solver, None, &Content::from_bytes(input), limits, &Scratch::new(data))
                .unwrap();
            ExitCode::SUCCESS
        }
        _ => panic!("unknown subcommand {words:?}"),
    }
}
