//! The rules in their plainest form, on whole files, sharing no code with the engine.

use crate::compare::{Mode, Rule};

pub fn decode(file: &[u8]) -> Vec<u8> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).unwrap().into_bytes()
    };
    let text = match file {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => file.to_vec(),
    };
    let (mut rest, mut decoded) = (text.as_slice(), Vec::new());
    loop {
        let (byte, tail) = match rest {
            [] => return decoded,
            [b'\r', b'\r', b'\n', tail @ ..] | [b'\r', b'\n', tail @ ..] | [b'\r', tail @ ..] => {
                (b'\n', tail)
            }
            [byte, tail @ ..] => (*byte, tail),
        };
        decoded.push(byte);
        rest = tail;
    }
}

fn is_blank(byte: &u8) -> bool {
    b" \t\x0B\x0C\n".contains(byte)
}

pub fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(is_blank).filter(|token| !token.is_empty()).collect()
}

fn number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    let unsigned = |text: &'_ str| text.strip_prefix(['+', '-']).unwrap_or(text).to_owned();
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let valid = digits(&unsigned(mantissa).replacen('.', "", 1)) && digits(&unsigned(exponent));
    valid.then(|| text.parse::<f64>().unwrap()).filter(|value| value.is_finite())
}

fn tokens_match(answer: &[u8], output: &[u8], rule: &Rule) -> bool {
    if rule.abs_tol.or(rule.rel_tol).is_some()
        && let (Some(answer), Some(output)) = (number(answer), number(output))
    {
        let bound = rule.abs_tol.unwrap_or(0.0).max(rule.rel_tol.unwrap_or(0.0) * answer.abs());
        // The margin stands in for exact arithmetic on the short numbers that the tests make.
        return (answer - output).abs() <= bound * (1.0 + 1e-13);
    }
    answer == output || (rule.ignore_case && answer.eq_ignore_ascii_case(output))
}

fn lines_match(answer: &[u8], output: &[u8], rule: &Rule) -> bool {
    let spacing = |line: &[u8]| {
        let mut shape: Vec<u8> = line.iter().map(|b| if is_blank(b) { *b } else { b'x' }).collect();
        shape.dedup_by(|one, other| (*one, *other) == (b'x', b'x'));
        shape
    };
    let (expected, found) = (tokens(answer), tokens(output));
    expected.len() == found.len()
        && expected.iter().zip(&found).all(|(one, other)| tokens_match(one, other, rule))
        && (rule.mode != Mode::Exact || spacing(answer) == spacing(output))
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').collect()
}

pub fn wrong_line(answer: &[u8], output: &[u8], rule: &Rule) -> Option<u64> {
    let (answer, output) = (decode(answer), decode(output));
    let (answer, output) = (lines(&answer), lines(&output));
    if rule.mode == Mode::Tokens {
        return wrong_token_line(&answer, &output, rule);
    }
    let differs = |index: &usize| {
        let (expected, found) = (answer.get(*index), output.get(*index));
        !lines_match(expected.unwrap_or(&&[][..]), found.unwrap_or(&&[][..]), rule)
    };
    let used = |lines: &[&[u8]]| lines.iter().rposition(|line| !tokens(line).is_empty());
    (0..=used(&answer).max(used(&output))?).find(differs).map(|index| index as u64 + 1)
}

fn wrong_token_line(answer: &[&[u8]], output: &[&[u8]], rule: &Rule) -> Option<u64> {
    let numbered = |lines: &[&[u8]]| -> Vec<(u64, Vec<u8>)> {
        let each = |(number, line): (u64, &&[u8])| {
            tokens(line).into_iter().map(|token| (number, token.to_vec())).collect::<Vec<_>>()
        };
        (1..).zip(lines).flat_map(each).collect()
    };
    let (answer, output) = (numbered(answer), numbered(output));
    for (index, (line, token)) in output.iter().enumerate() {
        if !answer.get(index).is_some_and(|(_, expected)| tokens_match(expected, token, rule)) {
            return Some(*line);
        }
    }
    let (missing_line, _) = answer.get(output.len())?;
    let Some((last_line, _)) = output.last() else { return Some(1) };
    Some(last_line + u64::from(*missing_line > answer[output.len() - 1].0))
}
