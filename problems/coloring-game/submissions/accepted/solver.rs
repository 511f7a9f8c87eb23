//! Solves A Coloring Game with the Grundy values that the editorial derives.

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
    let mut words = input.split_ascii_whitespace().peekable();
    if words.peek().is_none() {
        return Err("the input holds no position".into());
    }
    let mut position = 0;
    while let Some(length) = words.next() {
        position += 1;
        let value = read_chain(length, words.next())
            .and_then(grundy_value)
            .map_err(|cause| format!("position {position}: {cause}"))?;
        writeln!(output, "{}", if value == 0 { "SECOND" } else { "FIRST" })?;
    }
    Ok(output.flush()?)
}

fn read_chain<'a>(length: &str, chain: Option<&'a str>) -> Result<&'a [u8], String> {
    let length: usize = length.parse().map_err(|_| "expected the number of vertices")?;
    let chain = chain.ok_or("the input ends before the chain")?;
    if chain.len() != length {
        return Err(format!("expected {length} digits, found {}", chain.len()));
    }
    Ok(chain.as_bytes())
}

fn grundy_value(chain: &[u8]) -> Result<usize, String> {
    let (mut value, mut run, mut last_colour) = (0, 0, None);
    for &vertex in chain {
        if vertex == b'0' {
            run += 1;
            continue;
        }
        if vertex != b'1' && vertex != b'2' {
            return Err("the chain may hold only the digits 0, 1 and 2".into());
        }
        value ^= match last_colour {
            None => run,
            Some(colour) if colour != vertex => 0,
            Some(_) if run > 0 => 1,
            Some(_) => return Err("two neighbours have the same colour".into()),
        };
        (run, last_colour) = (0, Some(vertex));
    }
    Ok(if last_colour.is_some() { value ^ run } else { run % 2 })
}
