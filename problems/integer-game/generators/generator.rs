//! Prints an input of Integer Game: `generator SEED [SHAPE]`.
//!
//! Secret test N has seed N and the Nth shape of `generate`. With no shape, the input is for an
//! attempt.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

fn main() -> ExitCode {
    run(&std::env::args().skip(1).collect::<Vec<_>>())
}

pub fn run(args: &[String]) -> ExitCode {
    let seed = args.first().and_then(|seed| seed.parse().ok());
    let shape = args.get(1).map_or("attempt", String::as_str);
    let Some(input) = seed.and_then(|seed| generate(&mut Random(seed), shape)) else {
        eprintln!("usage: generator SEED [SHAPE]");
        return ExitCode::FAILURE;
    };
    io::stdout().write_all(input.as_bytes()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

const CASES: usize = 59;
const ANY: &str = "123456789";

fn generate(random: &mut Random, shape: &str) -> Option<String> {
    let number: fn(&mut Random) -> String = match shape {
        "tiny" => |random| drawn(random, 1..=2, ANY),
        "small" => |random| drawn(random, 3..=9, ANY),
        "threes" => |random| drawn(random, 1..=200, "369"),
        "no-threes" => |random| drawn(random, 1..=200, "124578"),
        "ones" => |random| drawn(random, 1..=300, "147369"),
        "twos" => |random| drawn(random, 1..=300, "258369"),
        "repeated" => |random| random.pick(1..=9).to_string().repeat(random.pick(1..=1000)),
        "lone" => |random| lone(random, 2..=1000),
        "medium" => |random| drawn(random, 18..=45, ANY),
        "mixed" => |random| mixed(random, 1..=1000),
        "long" => |random| drawn(random, 900..=1000, ANY),
        "limit" => |random| mixed(random, 1000..=1000),
        "attempt" => |random| mixed(random, 500..=1000),
        _ => return None,
    };
    let numbers: String = (0..CASES).map(|_| number(random) + "\n").collect();
    Some(format!("{CASES}\n{numbers}"))
}

/// Random digits alone would almost never leave S without a first move.
fn mixed(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    match random.pick(0..=5) {
        0 => drawn(random, lengths, "147369"),
        1 => drawn(random, lengths, "258369"),
        2 => lone(random, lengths),
        _ => drawn(random, lengths, ANY),
    }
}

/// One digit alone has its remainder, so the first move may hang on it.
fn lone(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    let (common, rare) = if random.coin() { ("147369", "258") } else { ("258369", "147") };
    let mut number = drawn(random, lengths, common);
    let place = random.pick(0..=number.len() - 1);
    number.replace_range(place..=place, &drawn(random, 1..=1, rare));
    number
}

fn drawn(random: &mut Random, lengths: RangeInclusive<usize>, digits: &str) -> String {
    let digits = digits.as_bytes();
    (0..random.pick(lengths))
        .map(|_| char::from(digits[random.pick(0..=digits.len() - 1)]))
        .collect()
}

/// SplitMix64, so that a seed gives the same input on every machine.
struct Random(u64);

impl Random {
    fn pick(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let choices = (range.end() - range.start() + 1) as u64;
        range.start() + ((bits ^ (bits >> 31)) % choices) as usize
    }

    fn coin(&mut self) -> bool {
        self.pick(0..=1) == 1
    }
}
