use std::io::Read;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{naive, opener, trickle, utf16};
use crate::compare::*;
use crate::domain::Hash;

/// Pieces of text. Those in one group are equal under some rule, or nearly so.
const GROUPS: &[&[&str]] = &[
    &[" ", "  ", "\t", "\x0B", "\x0C "],
    &["\n", "\r\n", "\r\r\n", "\r", " \n", "\n\t"],
    &["\n", "\r\n", "\n\n", " ", "\r\r"],
    &["1 ", "1.0 ", "1.1 ", "+1e0 ", "0.9\t", "1.6 ", "01 ", "1,0 "],
    &["0\n", "-0.0\n", ".1\n", "0.\r\n", "0e\n", ".\n"],
    &["inf ", "INF ", "1e999 ", "1E999 "],
    &["yes", "YES", "yeS"],
    &["Case 1: ", "case 1: ", "Case #1: ", ""],
    &["a-token-that-is-longer-than-a-word", "a-token-that-is-longer-than-a-worD"],
    &["é", "É", "🚀", "\u{A0}", "x\0", "x\u{FEFF}", "\x1F", "("],
];

fn file(text: &str, encoding: u8) -> Vec<u8> {
    match encoding {
        0 => utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        1 => utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        2 => format!("\u{FEFF}{text}").into(),
        3 => text.bytes().map(|byte| if byte == b'(' { 0x81 } else { byte }).collect(),
        _ => text.into(),
    }
}

/// Two files that mostly agree, since random ones would differ at once.
fn pairs(pieces: usize, rarity: u32) -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let piece =
        (select(GROUPS), 0..64_usize, 0..64_usize, 0..rarity).prop_map(|(group, a, b, roll)| {
            (group[a % group.len()], group[if roll == 0 { b } else { a } % group.len()])
        });
    let ending = || select(&["", "", "\n", "\r", " ", "\n \n", "\n\n1", " 1"][..]);
    let pieces = prop::collection::vec(piece, 0..pieces);
    (pieces, ending(), ending(), 0..9_u8, 0..9_u8).prop_map(
        |(pieces, end, other_end, one, other)| {
            let (answer, output): (String, String) = pieces.into_iter().unzip();
            (file(&(answer + end), one), file(&(output + other_end), other))
        },
    )
}

fn rules() -> impl Strategy<Value = Rule> {
    let modes = select(&[Mode::Lines, Mode::Tokens, Mode::Exact][..]);
    let tolerance = || select(&[None, None, Some(0.0), Some(0.1), Some(2.0)][..]);
    (modes, any::<bool>(), tolerance(), tolerance()).prop_map(
        |(mode, ignore_case, abs_tol, rel_tol)| Rule { mode, ignore_case, abs_tol, rel_tol },
    )
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn short_files_are_judged_as_naively_wherever_they_are_cut(
        (answer, output) in pairs(9, 3),
        rule in rules(),
    ) {
        let whole = compare(&answer[..], &output[..], &rule)?;
        let line = whole.as_ref().map(|difference| difference.line);
        prop_assert_eq!(line, naive::wrong_line(&answer, &output, &rule));
        prop_assert_eq!(&compare(trickle(&answer, 1), trickle(&output, 1), &rule)?, &whole);
        for cut in 0..answer.len() {
            let answer = answer[..cut].chain(&answer[cut..]);
            prop_assert_eq!(&compare(answer, &output[..], &rule)?, &whole);
        }
        for cut in 0..output.len() {
            let output = output[..cut].chain(&output[cut..]);
            prop_assert_eq!(&compare(&answer[..], output, &rule)?, &whole);
        }
    }

    #[test]
    fn numbers_are_read_alike_whole_and_in_pieces(
        parts in prop::collection::vec(select(
            &["0", "1", "9", "00", "25", "12345678", "9007199254740993", ".", ".", "-", "+", "e", "E", "x", ":", "/"][..],
        ), 1..7),
    ) {
        let token = parts.concat();
        let expected = token.parse::<f64>().ok().filter(|value| value.is_finite());
        let mut decimal = number::Decimal::default();
        parts.iter().for_each(|part| decimal.push(part.as_bytes()));
        prop_assert_eq!(decimal.value(), expected);
        prop_assert_eq!(number::parse(token.as_bytes()), expected);
    }

    #[test]
    fn a_blind_hint_is_the_same_whatever_the_answer(
        (answer, output) in pairs(9, 2),
        (other_answer, sample) in pairs(9, 2),
        rule in rules(),
    ) {
        let mut hints = Vec::new();
        for answer in [answer, other_answer] {
            let Some(difference) = compare(&answer[..], &output[..], &rule)? else { continue };
            let (answer, output) = (&opener(answer), &opener(&output));
            let evidence = Evidence { answer, output, input: None, sample_answer: Some(&sample) };
            hints.push(explain(&evidence, &rule, &difference)?.blind_hint);
        }
        prop_assert_eq!(hints.first(), hints.last());
        prop_assert!(hints.iter().flatten().all(|hint| !hint.from_answer));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn long_files_are_judged_as_naively(
        (answer, output) in pairs(1200, 150),
        rule in rules(),
        sizes in (1..3000_usize, 1..3000_usize),
    ) {
        let found = compare(trickle(&answer, sizes.0), trickle(&output, sizes.1), &rule)?;
        prop_assert_eq!(found.map(|found| found.line), naive::wrong_line(&answer, &output, &rule));
    }

    #[test]
    fn single_files_are_read_as_naively((file, _) in pairs(600, 1), size in 1..3000_usize) {
        let decoded = naive::decode(&file);
        let mut text = trickle(&file, size);
        prop_assert_eq!(&text::TextReader::new(&mut text).head(usize::MAX)?, &decoded);
        let spaced: Vec<_> = naive::tokens(&decoded).iter().map(|t| [t, &b" "[..]].concat()).collect();
        prop_assert_eq!(fingerprint(trickle(&file, size))?, Hash::of(spaced.concat()));
    }

    #[test]
    fn junk_is_explained_and_shown_within_bounds(
        start in prop::collection::vec(any::<u8>(), 0..1500),
        ends in [prop::collection::vec(any::<u8>(), 0..900), prop::collection::vec(any::<u8>(), 0..900)],
        mark in select(vec![&b""[..], b"", b"\xFF\xFE", b"\xFE\xFF"]),
        rule in rules(),
    ) {
        let [answer, output] = ends.map(|end| opener([mark, &start, &end].concat()));
        let Some(difference) = compare(answer()?, output()?, &rule)? else { return Ok(()) };
        let evidence = Evidence { answer: &answer, output: &output, input: None, sample_answer: None };
        let explanation = explain(&evidence, &rule, &difference)?;
        let window = side_by_side(&answer, &output, &rule)?.unwrap();
        let lines = window.rows.iter().flat_map(|row| [&row.answer, &row.output]).flatten();
        let drawn = lines.map(|line| line.pieces.iter().map(|piece| &*piece.text).collect::<String>());
        for text in drawn.chain([explanation.expected, explanation.found]) {
            prop_assert!(text.trim_end_matches('↵').chars().count() <= 120);
            prop_assert!(text.chars().all(|c| c == '\t' || !c.is_control()));
        }
    }
}
