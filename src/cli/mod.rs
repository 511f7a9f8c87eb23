//! The command line: one file for each command.

mod backup;
mod builtin;
mod check;
mod client;
mod compare;
mod completions;
mod data;
mod doctor;
mod download;
mod history;
mod login;
mod new;
mod node;
mod problems;
mod restore;
mod run;
mod serve;
mod solve;
mod submit;
mod token;
mod upload;
mod user;
mod worker;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// What a command ends with. An error is printed as one sentence, with exit status 2.
type Outcome = Result<ExitCode, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(
        flatten,
        next_help_heading = "Options of `serve`, which runs when no command is given"
    )]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the judge
    Serve(serve::Args),
    /// Judge for servers on other machines, and serve nothing
    Worker(worker::Args),
    /// Manage users, whether or not the server is running
    #[command(subcommand)]
    User(user::Args),
    /// Manage API tokens, whether or not the server is running
    #[command(subcommand)]
    Token(token::Args),
    /// Write all data to one file, whether or not the server is running
    Backup(backup::Args),
    /// Fill a new data folder or database from a backup
    Restore(backup::Args),
    /// Check the stored data and this machine: exit 0 sound, 1 faults
    Doctor(doctor::Args),
    /// Sign in to a judge, and keep its token
    Login(login::Args),
    /// List the problems, with your scores
    Problems(problems::Args),
    /// Download a problem's inputs
    Download(download::Args),
    /// Submit outputs, and print the verdicts
    Submit(submit::Args),
    /// Run your program on each input, on this machine, and submit its outputs
    Run(run::Args),
    /// List your submissions, newest first
    History(history::Args),
    /// Upload a problem package (teachers and admins)
    Upload(upload::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Compare an output with an answer, as the judge does
    Compare(compare::Args),
    /// Write a small working package to start a problem from
    New(new::Args),
    /// Prepare a package as the judge would, offline, and list its faults
    Check(check::Args),
    /// Run a built-in solver: the input on standard input, the answer on standard output
    Solve(solve::Args),
    #[command(hide = true)]
    Builtin(builtin::Args),
    /// Run one program for the server, confined
    #[command(hide = true)]
    Confine,
}

/// Lets the flags that many commands share come before the command, as in `outjudge --json problems`.
fn command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let word = |index: usize| arguments.get(index).and_then(|argument| argument.to_str());
    let mut start = 1;
    while let Some(flag) = word(start) {
        start += match flag.split_once('=').map_or((flag, 2), |(name, _)| (name, 1)) {
            ("--server" | "--data" | "--database" | "--files", words) => words,
            ("--json", _) => 1,
            _ => break,
        };
    }
    let Some(command) = word(start).filter(|word| !word.starts_with('-')) else { return arguments };
    let end = start + if matches!(command, "user" | "token") { 2 } else { 1 };
    if let Some(head) = arguments.get_mut(1..end) {
        head.rotate_left(start - 1);
    }
    arguments
}

/// Runs the `outjudge` command with this process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, serve } = Cli::parse_from(command_first(std::env::args_os().collect()));
    dispatch(command.unwrap_or(Command::Serve(serve))).unwrap_or_else(|error| {
        eprintln!("outjudge: {error}");
        ExitCode::from(2)
    })
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Worker(args) => worker::run(args),
        Command::User(args) => user::run(args),
        Command::Token(args) => token::run(args),
        Command::Backup(args) => backup::run(args),
        Command::Restore(args) => restore::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Login(args) => login::run(args),
        Command::Problems(args) => problems::run(args),
        Command::Download(args) => download::run(args),
        Command::Submit(args) => submit::run(args),
        Command::Run(args) => run::run(args),
        Command::History(args) => history::run(args),
        Command::Upload(args) => upload::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Compare(args) => compare::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Builtin(args) => builtin::run(args),
        Command::Confine => Ok(crate::program::run_helper()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn shared_flags_may_come_before_the_command() {
        for (typed, read) in [
            ("oj --server U --json run p -- a --json", "oj run --server U --json p -- a --json"),
            ("oj --data=D token create ann", "oj token create --data=D ann"),
            ("oj --data D --listen L", "oj --data D --listen L"),
            ("oj --data D user", "oj --data D user"),
            ("oj solve p", "oj solve p"),
            ("oj --data", "oj --data"),
        ] {
            let arguments = super::command_first(typed.split(' ').map(Into::into).collect());
            assert_eq!(arguments.join(" ".as_ref()), read);
        }
    }
}
