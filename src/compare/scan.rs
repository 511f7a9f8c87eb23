//! Searches in byte slices, a word or a vector at a time.

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// Whitespace or a line end. `u8::is_ascii_whitespace` leaves out VT.
#[inline]
pub fn is_space(byte: u8) -> bool {
    byte == b' ' || (b'\t'..=b'\r').contains(&byte)
}

pub fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

pub fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// The whitespace that `bytes` starts with.
#[inline]
pub fn leading_space(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| !is_space(byte)).unwrap_or(bytes.len())]
}

/// Everything before the first whitespace.
#[inline]
pub fn leading_token(bytes: &[u8]) -> &[u8] {
    let mut at = 0;
    while let Some(word) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(*word);
        // The lowest bit set is in the first byte that is a space or a control character.
        let low = word.wrapping_sub(ONES * 0x21) & !word & (ONES * 0x80);
        if low == 0 {
            at += 8;
            continue;
        }
        at += low.trailing_zeros() as usize / 8;
        if is_space(bytes[at]) {
            return &bytes[..at];
        }
        at += 1;
    }
    &bytes[..at + bytes[at..].iter().take_while(|&&byte| !is_space(byte)).count()]
}

/// How many bytes the two slices start with in common.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 512;
    let len = left.len().min(right.len());
    let (left, right) = (&left[..len], &right[..len]);
    let mut at = 0;
    while let (Some(one), Some(other)) = (left[at..].first_chunk(), right[at..].first_chunk()) {
        let unequal = u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other);
        if unequal != 0 {
            return at + unequal.trailing_zeros() as usize / 8;
        }
        at += 8;
        // A stretch this long is likely to go on, and then `memcmp` pays for its call.
        if at == 64 {
            while at + BLOCK <= len && left[at..at + BLOCK] == right[at..at + BLOCK] {
                at += BLOCK;
            }
        }
    }
    at + left[at..].iter().zip(&right[at..]).take_while(|(one, other)| one == other).count()
}

/// Sets bit `i` where `block[i]` is `wanted`. Shaped so that the compiler vectorises it.
#[inline]
pub fn positions(block: &[u8; 64], wanted: u8) -> u64 {
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte == wanted);
    }
    let mut bits = 0;
    for (index, word) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers the low bit of each byte in its top byte.
        let gathered = u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits |= gathered << (8 * index);
    }
    bits
}
