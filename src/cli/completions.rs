//! `outjudge completions`: a script for a shell's Tab key.

use std::process::ExitCode;

use clap::CommandFactory;

use super::client::terminal::say;
use super::{Cli, Outcome};

#[derive(clap::Args)]
#[command(after_help = "For bash, put this in ~/.bashrc: source <(outjudge completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(Args { shell }: Args) -> Outcome {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "outjudge", &mut script);
    say(String::from_utf8(script)?.trim_end());
    Ok(ExitCode::SUCCESS)
}
