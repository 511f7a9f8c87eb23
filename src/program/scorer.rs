//! The protocol of scorers: `scorer INPUT OUTPUT` prints the value of a valid output.

use std::path::Path;

use super::checker::{Said, Score, said};
use super::failure::{Failure, with_message};
use super::runner::Finished;

/// Sums of such values stay finite.
const LARGEST_VALUE: f64 = 1e100;
const LONGEST_REASON: usize = 400;
/// Reading only the last group of such a number would give a wrong value.
const OTHER_SEPARATORS: [char; 6] = ['_', '\'', '’', '\u{a0}', '\u{2009}', '\u{202f}'];

pub(super) fn read(finished: &Finished, stdout: &Path) -> Result<Said, Failure> {
    let for_admin = said(finished.stderr.clone());
    match finished.status {
        Ok(0) => {
            let printed = std::fs::read(stdout)?;
            let value = last_number(&String::from_utf8_lossy(&printed))
                .map_err(|clause| Failure::Program(with_message(clause, &finished.stderr)))?;
            Ok(Said { score: Score::Value(value), for_user: None, for_admin })
        }
        Ok(_) => {
            let reason = reason(&finished.stderr);
            let for_admin = for_admin.filter(|all| Some(all) != reason.as_ref());
            Ok(Said { score: Score::Wrong, for_user: reason.map(Into::into), for_admin })
        }
        Err(_) => Err(finished.crash()),
    }
}

fn reason(stderr: &str) -> Option<String> {
    // Rust adds this line of its own after a panic's message.
    let is_said =
        |line: &&str| !line.is_empty() && !line.starts_with("note: run with `RUST_BACKTRACE");
    let last = stderr.lines().map(str::trim).rfind(is_said)?;
    Some(last.chars().take(LONGEST_REASON).collect())
}

/// The error is a clause. What could be read in two ways, as `12,5` can, is one.
fn last_number(printed: &str) -> Result<f64, String> {
    let printed = console::strip_ansi_codes(printed).replace('\u{2212}', "-");
    let end = printed.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
    let (text, rest) = printed.split_at(end);
    let is_no_number =
        |word: &&str| ["nan", "inf", "infinity"].iter().any(|it| word.eq_ignore_ascii_case(it));
    if let Some(word) = rest.split(|c: char| !c.is_alphabetic()).find(is_no_number) {
        return Err(format!("gave `{word}` as a value"));
    }
    if text.is_empty() {
        return Err("called the output valid, and printed no number".into());
    }
    let before_digits = |text: &'_ str| -> usize {
        text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',' || c == '.').len()
    };
    let mut start = before_digits(text);
    let mantissa = text[..start].strip_suffix(['+', '-']).unwrap_or(&text[..start]);
    if let Some(mantissa) = mantissa.strip_suffix(['e', 'E'])
        && mantissa.strip_suffix('.').unwrap_or(mantissa).ends_with(|c: char| c.is_ascii_digit())
    {
        start = before_digits(mantissa);
    }
    // A comma or dots that lead up to the number are no part of it.
    let lead = text[start..].find(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let follows_word = |at: usize| text[..at].ends_with(char::is_alphanumeric);
    if text[start..start + lead] != *"." || follows_word(start) {
        start += lead;
    }
    if let Some(before) = text[..start].strip_suffix(OTHER_SEPARATORS)
        && before.ends_with(|c: char| c.is_ascii_digit())
    {
        return Err("gave a value whose digits are grouped, and not by commas".into());
    }
    let (number, is_negative) =
        (&text[start..], text[..start].ends_with('-') && !follows_word(start - 1));
    let (whole, fraction) = number.split_at(number.find(['.', 'e', 'E']).unwrap_or(number.len()));
    let groups = Vec::from_iter(whole.split(','));
    let is_grouped = groups.len() == 1
        || groups.iter().all(|it| (1..=3).contains(&it.len()))
            && !whole.starts_with('0')
            && groups.last().is_some_and(|it| it.len() == 3);
    let sign = if is_negative { "-" } else { "" };
    match is_grouped {
        true => value(&format!("{sign}{}{fraction}", groups.concat())),
        false => Err(format!("gave `{number:.40}` as a value")),
    }
}

/// The number that `text` starts with. The error is a clause.
pub(super) fn value(text: &str) -> Result<f64, String> {
    let word = text.split_whitespace().next().unwrap_or_default();
    match word.parse::<f64>() {
        // Adding zero turns -0 into 0.
        Ok(value) if value.abs() <= LARGEST_VALUE => Ok(value + 0.0),
        _ if word.is_empty() => Err("called the output valid, and gave no value".into()),
        _ => Err(format!("gave `{word:.40}` as a value")),
    }
}

#[cfg(test)]
mod tests {
    use super::{last_number, reason};

    #[test]
    fn the_value_is_the_last_number_however_it_is_dressed() {
        for (printed, value) in [
            ("score: 4,126,100\n", 4_126_100.0),
            ("read 3 lines\nScore = 17 points.\n", 17.0),
            ("41,26,100", 4_126_100.0),
            ("total 1,234.5", 1234.5),
            ("9007199254740992", 9_007_199_254_740_992.0),
            ("cost -12.25", -12.25),
            ("1.5e+06", 1_500_000.0),
            ("2E-3", 0.002),
            ("1.e+06", 1_000_000.0),
            ("cost \u{2212}5", -5.0),
            ("score:.5", 0.5),
            ("scoring...5", 5.0),
            ("test-7", 7.0),
            ("ok,7", 7.0),
            ("case7", 7.0),
            ("Очки: 8 ✓", 8.0),
            ("\u{1b}[32m42\u{1b}[0m", 42.0),
            ("3 teams; info 12 information", 12.0),
        ] {
            assert_eq!(last_number(printed), Ok(value), "{printed}");
        }
    }

    #[test]
    fn what_is_no_number_or_could_be_two_is_refused() {
        for printed in [
            "",
            "valid",
            "12,5",
            "1234,567",
            "1.2.3",
            "test 3: nan",
            "7 -inf",
            "1e999",
            "1.5,000",
            "0,123",
            "1_000_000",
            "1'234",
            "1\u{202f}234",
        ] {
            assert!(last_number(printed).is_err(), "{printed}: {:?}", last_number(printed));
        }
    }

    #[test]
    fn the_reason_is_the_scorers_own_last_line() {
        let panic =
            "thread 'main' panicked:\ncity 3 is visited twice\nnote: run with `RUST_BACKTRACE=1`";
        assert_eq!(reason(panic).as_deref(), Some("city 3 is visited twice"));
        assert_eq!(reason(""), None);
    }
}
