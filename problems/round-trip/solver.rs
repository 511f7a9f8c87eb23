//! The baseline of Round Trip: always go on to the nearest house.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    let input = io::read_to_string(io::stdin()).map_err(Into::into);
    match input.and_then(|input| solve(&input, &mut io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

pub fn solve(input: &str, output: &mut dyn Write) -> Result<(), Box<dyn Error + Send + Sync>> {
    let numbers = input.split_whitespace().map(str::parse).collect::<Result<Vec<u16>, _>>()?;
    let (count, places) = numbers.split_first().ok_or("the input is empty")?;
    if places.len() != 2 * usize::from(*count) {
        return Err(format!("expected the places of {count} houses").into());
    }
    let mut left = Vec::from_iter(places.chunks_exact(2).zip(1..));
    let mut next = (!left.is_empty()).then_some(0);
    while let Some(position) = next {
        let (here, house): (&[u16], usize) = left.remove(position);
        let square = |there: &[u16]| -> u64 {
            here.iter().zip(there).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum()
        };
        next = (0..left.len()).min_by_key(|position| square(left[*position].0));
        write!(output, "{house}{}", if next.is_some() { ' ' } else { '\n' })?;
    }
    Ok(())
}
