//! Solves Integer Game by counting its moves, as the editorial explains.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    let mut output = BufWriter::new(io::stdout().lock());
    let input = io::read_to_string(io::stdin());
    match input.map_err(Into::into).and_then(|input| solve(&input, &mut output)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

pub fn solve(input: &str, output: &mut dyn Write) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut words = input.split_ascii_whitespace();
    let count: usize = words
        .next()
        .and_then(|word| word.parse().ok())
        .ok_or("the input must start with the number of cases")?;
    for case in 1..=count {
        let number = words.next().ok_or_else(|| format!("the input ends before case {case}"))?;
        if !number.bytes().all(|digit| matches!(digit, b'1'..=b'9')) {
            return Err(format!("case {case}: a number may hold only the digits 1 to 9").into());
        }
        writeln!(output, "Case {case}: {}", if count_moves(number) % 2 == 1 { 'S' } else { 'T' })?;
    }
    if words.next().is_some() {
        return Err(format!("the input goes on after case {count}").into());
    }
    Ok(output.flush()?)
}

fn count_moves(number: &str) -> usize {
    let mut by_remainder = [0; 3];
    for digit in number.bytes() {
        by_remainder[usize::from(digit - b'0') % 3] += 1;
    }
    match (by_remainder[1] + 2 * by_remainder[2]) % 3 {
        0 => by_remainder[0],
        remainder if by_remainder[remainder] > 0 => by_remainder[0] + 1,
        _ => 0,
    }
}
