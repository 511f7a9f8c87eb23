//! The hidden `outjudge builtin`: how the server runs a built-in program without a compiler.

use super::Outcome;
use crate::program::run_builtin;

#[derive(clap::Args)]
pub struct Args {
    /// SLUG/solver, SLUG/validator, SLUG/generator or SLUG/score
    name: String,
    args: Vec<String>,
}

pub fn run(Args { name, args }: Args) -> Outcome {
    run_builtin(&name, &args).ok_or_else(|| format!("there is no built-in program `{name}`").into())
}
