//! An ICPC checker that compares words. It first sleeps for MS after a line `sleep MS ANYTHING`.

fn main() {
    let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let output = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let (order, output) = output.strip_prefix("sleep ").and_then(|it| it.split_once('\n')).unwrap_or(("0", &output));
    let millis = order.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0);
    std::thread::sleep(std::time::Duration::from_millis(millis));
    std::process::exit(if answer.split_whitespace().eq(output.split_whitespace()) { 42 } else { 43 });
}
