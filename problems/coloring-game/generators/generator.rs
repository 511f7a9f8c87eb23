//! Prints an input of A Coloring Game: `generator SEED [SHAPE]`.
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

fn generate(random: &mut Random, shape: &str) -> Option<String> {
    let (count, chain): (usize, fn(&mut Random) -> String) = match shape {
        "tiny" => (80, |random| scattered(random, 1..=4)),
        "small" => (80, |random| scattered(random, 5..=12)),
        "blank" => (48, |random| blank(random, 1..=2000)),
        "one-colour" => (60, one_colour),
        "closed" => (60, |random| closed(random, 3..=300)),
        "crowded" => (60, |random| balanced(random, 20..=500, 1)),
        "medium" => (80, |random| balanced(random, 13..=100, 4)),
        "sparse" => (60, |random| balanced(random, 1000..=4000, 300)),
        "mixed" => (80, |random| mixed(random, 10..=3000)),
        "long" => (36, |random| balanced(random, 10_000..=30_000, 6)),
        "many" => (3000, |random| mixed(random, 6..=30)),
        "limit" => (50, |random| mixed(random, 99_999..=100_000)),
        "attempt" => (80, |random| mixed(random, 500..=2400)),
        _ => return None,
    };
    let mut chains: Vec<_> = (0..count).map(|_| chain(random)).collect();
    if shape == "limit" {
        // What the shorter chains left over makes one more, so the file is exactly full.
        let rest = 5_000_000 - chains.iter().map(String::len).sum::<usize>();
        chains.extend((rest > 0).then(|| blank(random, rest..=rest)));
    }
    Some(chains.iter().map(|chain| format!("{}\n{chain}\n", chain.len())).collect())
}

fn mixed(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    let longest = *lengths.end();
    match random.pick(0..=9) {
        0 => blank(random, lengths),
        1 => closed(random, lengths),
        2 => balanced(random, lengths, 3),
        _ => balanced(random, lengths, longest / 40 + 2),
    }
}

fn blank(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    "0".repeat(random.pick(lengths))
}

/// Any legal chain, with about a third of it coloured.
fn scattered(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    let mut chain = String::new();
    for _ in 0..random.pick(lengths) {
        let vertex = ['1', '2', '0', '0', '0'][random.pick(0..=4)];
        chain.push(if chain.ends_with(vertex) { '0' } else { vertex });
    }
    chain
}

/// One coloured vertex, at or beside the middle.
fn one_colour(random: &mut Random) -> String {
    let left = random.pick(1..=500);
    let right = if random.coin() { left } else { left + 2 * random.pick(0..=1) - 1 };
    "0".repeat(left) + &core(random, 1, 0) + &"0".repeat(right)
}

/// Both ends are coloured, so only the inner runs count.
fn closed(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    let length = random.pick(lengths);
    core(random, length, length / 30 + 3)
}

/// End runs of nearly equal length. With unrelated ends the first player would almost always win.
fn balanced(random: &mut Random, lengths: RangeInclusive<usize>, max_gap: usize) -> String {
    let length = random.pick(lengths);
    let left = random.pick(0..=length / 2 - 2);
    // Now and then the ends differ in one high bit, which only their full XOR tells from equal.
    let bit = 1 << random.pick(0..=15);
    let right = match random.pick(0..=7) {
        0 if left & bit != 0 => left ^ bit,
        _ => left ^ random.pick(0..=1),
    };
    "0".repeat(left) + &core(random, length - left - right, max_gap) + &"0".repeat(right)
}

/// A chain that starts and ends with a colour, and has no run longer than `max_gap`.
fn core(random: &mut Random, length: usize, max_gap: usize) -> String {
    let mut black = random.coin();
    let mut chain = String::new();
    loop {
        chain.push(if black { '1' } else { '2' });
        if chain.len() == length {
            return chain;
        }
        let gap = random.pick(0..=max_gap.min(length - chain.len() - 1));
        chain += &"0".repeat(gap);
        black = if gap == 0 { !black } else { random.coin() };
    }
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
