//! `outjudge solve`: a built-in solver, from standard input to standard output.

use std::io::{self, Read, Write};
use std::process::ExitCode;

use super::Outcome;
use crate::domain::Size;
use crate::program::BUILTINS;

/// Twice the largest valid input, in UTF-16 with CRLF.
const MAX_INPUT: Size = Size(128 << 20);

#[derive(clap::Args)]
pub struct Args {
    /// The problem: coloring-game, integer-game or round-trip
    slug: String,
}

pub fn run(Args { slug }: Args) -> Outcome {
    let builtin = BUILTINS.iter().find(|builtin| builtin.slug == slug).ok_or_else(|| {
        let slugs: Vec<_> = BUILTINS.iter().map(|builtin| builtin.slug).collect();
        let (others, last) = slugs.split_at(slugs.len() - 1);
        format!("there is no built-in problem `{slug}`; try {} or {}", others.join(", "), last[0])
    })?;
    let mut input = Vec::new();
    if io::stdin().take(MAX_INPUT.0 + 1).read_to_end(&mut input)? as u64 > MAX_INPUT.0 {
        return Err(format!("the input is larger than {MAX_INPUT}").into());
    }
    // A byte-order mark is dropped, and may choose UTF-16 instead.
    let (input, ..) = encoding_rs::UTF_8.decode(&input);

    // Held back, so that a bad input gives no half answer.
    let mut answer = Vec::new();
    (builtin.solve)(&input, &mut answer)?;
    match io::stdout().write_all(&answer) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
