//! One answer of 1 KB, and any number of distinct outputs for it.

const LINES: usize = 64;
const LINE_BYTES: usize = 16;
const GAP: usize = "Case".len();

pub fn answer() -> Vec<u8> {
    let line = |case| format!("Case {case:02}: {:06}\n", case * 15_013).into_bytes();
    (1..=LINES).flat_map(line).collect()
}

/// Turns a copy of the answer into output `number`, and returns the verdict that it must get.
///
/// The number's bits choose between a space and a tab in each line, so that right outputs differ
/// too and none is stored already. Half of all outputs have a wrong digit somewhere.
pub fn vary(output: &mut [u8], number: u64) -> &'static str {
    for (bit, line) in output.chunks_mut(LINE_BYTES).enumerate() {
        line[GAP] = if number >> bit & 1 == 1 { b'\t' } else { b' ' };
    }
    let chance = mix(number);
    if chance & 1 == 0 {
        return "accepted";
    }
    output[(chance >> 1) as usize % LINES * LINE_BYTES + LINE_BYTES - 2] ^= 1;
    "wrong_answer"
}

/// Scatters consecutive numbers.
pub fn mix(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}
