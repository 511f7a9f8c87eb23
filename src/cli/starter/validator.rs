//! Exits with 42 if the input keeps to the statement. Otherwise it says where it does not.

use std::ops::RangeInclusive;
use std::process::exit;

fn reject(line: usize, cause: &str) -> ! {
    eprintln!("line {line}: {cause}");
    exit(43)
}

/// The `count` integers that make up a line, which is numbered from 1.
fn integers(lines: &[&str], line: usize, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
    let Some(text) = lines.get(line - 1) else { reject(line, "the input ends early") };
    let numbers: Result<Vec<i64>, _> = text.split_whitespace().map(str::parse).collect();
    match numbers {
        Ok(numbers) if numbers.len() == count && numbers.iter().all(|n| range.contains(n)) => {
            numbers
        }
        _ => reject(line, &format!("expected {count} integer(s) in the range {range:?}")),
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let lines: Vec<&str> = input.trim_end().lines().collect();
    let cases = integers(&lines, 1, 1, 1..=1000)[0] as usize;
    for case in 1..=cases {
        integers(&lines, case + 1, 2, -2_000_000_000..=2_000_000_000);
    }
    if lines.len() > cases + 1 {
        reject(cases + 2, "the input goes on after the last case");
    }
    exit(42)
}
