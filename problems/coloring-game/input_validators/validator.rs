//! Checks an input of A Coloring Game against the statement.

use std::io::{self, Read};
use std::process::ExitCode;

const MAX_LENGTH: usize = 100_000;
const MAX_TOTAL: usize = 5_000_000;
const MAX_BYTES: u64 = 32 << 20;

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
    let mut lines = (1..).zip(input.split(|&byte| byte == b'\n'));
    let mut total = 0;
    while let Some((number, line)) = lines.next() {
        let length = read_count(line, MAX_LENGTH)
            .ok_or_else(|| (number, format!("expected a length from 1 to {MAX_LENGTH}")))?;
        total += length;
        if total > MAX_TOTAL {
            return Err((number, format!("the file holds more than {MAX_TOTAL} vertices")));
        }
        let (number, chain) =
            lines.next().ok_or_else(|| (number + 1, "the file ends before the chain".into()))?;
        validate_chain(chain, length).map_err(|cause| (number, cause))?;
    }
    Ok(())
}

fn validate_chain(chain: &[u8], length: usize) -> Result<(), String> {
    let mut previous = b'0';
    for (index, &vertex) in chain.iter().enumerate() {
        if !matches!(vertex, b'0'..=b'2') {
            let (column, found) = (index + 1, vertex.escape_ascii());
            return Err(format!("character {column} is `{found}`, not 0, 1 or 2"));
        }
        if vertex != b'0' && vertex == previous {
            return Err(format!("vertices {index} and {} have the same colour", index + 1));
        }
        previous = vertex;
    }
    if chain.len() != length {
        return Err(format!("expected {length} digits, found {}", chain.len()));
    }
    Ok(())
}
