//! Takes a seed, and prints one input. The same seed always gives the same input.

fn main() {
    let mut state: u64 = std::env::args().nth(1).expect("a seed").parse().unwrap();
    // A linear congruential generator, of which only the high bits are good.
    let mut number = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 24) % 4_000_000_001) as i64 - 2_000_000_000
    };
    let cases = 100;
    println!("{cases}");
    for _ in 0..cases {
        println!("{} {}", number(), number());
    }
}
