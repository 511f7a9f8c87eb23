//! Prints the length of a round trip, or says why an output is none.

use std::process::ExitCode;

pub fn main() -> ExitCode {
    run(&Vec::from_iter(std::env::args().skip(1)))
}

pub fn run(args: &[String]) -> ExitCode {
    let read = |path| std::fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let [Ok(input), Ok(output)] = &Vec::from_iter(args.iter().map(read))[..] else {
        eprintln!("usage: score INPUT OUTPUT");
        // An exit status would blame the output.
        std::process::abort();
    };
    match length(input, output) {
        Ok(length) => {
            println!("{length}");
            ExitCode::SUCCESS
        }
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn length(input: &str, output: &str) -> Result<u64, String> {
    let numbers: Vec<f64> = input.split_whitespace().skip(1).flat_map(str::parse).collect();
    let houses = Vec::from_iter(numbers.chunks_exact(2));
    let (mut trip, mut is_visited) = (Vec::new(), vec![false; houses.len()]);
    for word in output.split_whitespace() {
        let house = word.parse().ok().filter(|house| (1..=houses.len()).contains(house));
        let house: usize = house
            .ok_or_else(|| format!("`{word:.20}` is not a house from 1 to {}.", houses.len()))?;
        if std::mem::replace(&mut is_visited[house - 1], true) {
            return Err(format!("The trip calls at house {house} twice."));
        }
        trip.push(houses[house - 1]);
    }
    if let Some(missed) = is_visited.iter().position(|is_visited| !is_visited) {
        return Err(format!("The trip leaves out house {}.", missed + 1));
    }
    let legs = trip.iter().zip(trip.iter().cycle().skip(1));
    Ok(legs.map(|(from, to)| (from[0] - to[0]).hypot(from[1] - to[1]).round() as u64).sum())
}
