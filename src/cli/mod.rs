//! The command line: one file for each command.

mod builtin;
mod compare;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// What a command ends with. An error is printed as one sentence, with exit status 2.
type Outcome = Result<ExitCode, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare an output with an answer, as the judge does
    Compare(compare::Args),
    /// Run a built-in solver: the input on standard input, the answer on standard output
    Solve(solve::Args),
    #[command(hide = true)]
    Builtin(builtin::Args),
    /// Run one program for the server, confined
    #[command(hide = true)]
    Confine,
}

/// Runs the `outjudge` command with this process's arguments.
pub fn run() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("outjudge: {error}");
        ExitCode::from(2)
    })
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Compare(args) => compare::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Builtin(args) => builtin::run(args),
        Command::Confine => Ok(crate::program::run_helper()),
    }
}
