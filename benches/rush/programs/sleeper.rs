//! An ICPC checker that compares words, and sleeps for 200 ms in place of another machine's work.

fn main() {
    let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let output = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    std::thread::sleep(std::time::Duration::from_millis(200));
    let is_right = answer.split_whitespace().eq(output.split_whitespace());
    std::process::exit(if is_right { 42 } else { 43 });
}
