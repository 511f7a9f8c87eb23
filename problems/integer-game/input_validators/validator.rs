//! Checks an input of Integer Game against the statement.

use std::io::{self, Read};
use std::process::ExitCode;

const MAX_CASES: usize = 59;
const MAX_DIGITS: usize = 1000;
const MAX_BYTES: u64 = 1 << 20;

/// The number of the line at fault, and the cause.
type Fault = (usize, String);

pub fn main() -> ExitCode {
    let mut input = Vec::new();
    // Every valid input is shorter, so the rest of a longer one need not be read.
    if let Err(error) = io::stdin().take(MAX_BYTES).read_to_end(&mut input) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    match validate(input.strip_suffix(b"\n").unwrap_or(&input)) {
        Ok(()) => ExitCode::from(42),
        Err((line, cause)) => {
            eprintln!("line {line}: {cause}");
            ExitCode::from(43)
        }
    }
}

/// A number from 1 to `max`, without a sign, spaces or leading zeros.
fn read_count(line: &[u8], max: usize) -> Option<usize> {
    let count = std::str::from_utf8(line).ok()?.parse().ok()?;
    (matches!(line, [b'1'..=b'9', ..]) && count <= max).then_some(count)
}

fn validate(input: &[u8]) -> Result<(), Fault> {
    let mut lines = input.split(|&byte| byte == b'\n');
    let count = lines
        .next()
        .and_then(|line| read_count(line, MAX_CASES))
        .ok_or_else(|| (1, format!("expected a number of cases from 1 to {MAX_CASES}")))?;
    for case in 1..=count {
        let number = lines.next().ok_or_else(|| format!("the file ends before case {case}"));
        number.and_then(validate_number).map_err(|cause| (case + 1, cause))?;
    }
    match lines.next() {
        Some(_) => Err((count + 2, format!("the file goes on after case {count}"))),
        None => Ok(()),
    }
}

fn validate_number(number: &[u8]) -> Result<(), String> {
    if let Some(index) = number.iter().position(|digit| !matches!(digit, b'1'..=b'9')) {
        let (column, found) = (index + 1, number[index].escape_ascii());
        return Err(format!("character {column} is `{found}`, not a digit from 1 to 9"));
    }
    if !(1..=MAX_DIGITS).contains(&number.len()) {
        return Err(format!("expected 1 to {MAX_DIGITS} digits, found {}", number.len()));
    }
    Ok(())
}
