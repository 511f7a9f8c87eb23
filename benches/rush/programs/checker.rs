//! An ICPC checker that compares words, and takes a second over an output that starts with "slow".

fn main() {
    let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    let started = std::time::Instant::now();
    while output.starts_with("slow") && started.elapsed().as_secs() < 1 {}
    let is_right = answer.split_whitespace().eq(output.split_whitespace());
    std::process::exit(if is_right { 42 } else { 43 });
}
