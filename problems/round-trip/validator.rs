//! Checks an input of Round Trip against the statement.

use std::io;
use std::process::ExitCode;

const HOUSES: std::ops::RangeInclusive<usize> = 3..=2000;
const FARTHEST: u32 = 10_000;

pub fn main() -> ExitCode {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string());
    match input.and_then(|input| validate(&input)) {
        Ok(()) => ExitCode::from(42),
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::from(43)
        }
    }
}

fn validate(input: &str) -> Result<(), String> {
    let mut lines = input.lines();
    let count = lines.next().and_then(|line| line.parse().ok()).filter(|it| HOUSES.contains(it));
    let count: usize = count.ok_or(format!("line 1: expected a number of houses in {HOUSES:?}"))?;
    let is_near = |word: &str| word.parse().is_ok_and(|it: u32| it <= FARTHEST);
    for number in 2..count + 2 {
        let place = lines.next().and_then(|line| line.split_once(' '));
        if !place.is_some_and(|(x, y)| is_near(x) && is_near(y)) {
            return Err(format!("line {number}: expected two integers from 0 to {FARTHEST}"));
        }
    }
    lines.next().map_or(Ok(()), |_| Err(format!("line {}: the file goes on", count + 2)))
}
