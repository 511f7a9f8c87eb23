use std::io::{self, Read};
use std::path::Path;

use super::*;
use crate::compare::compare;

#[test]
fn line_ends_marks_and_encodings_never_matter_on_either_side() {
    let cases: &[(&[u8], &[u8])] = &[
        (b"1 2\n3\n", b"1 2\r\n3\r\n"),
        (b"1 2\n3\n", b"1 2\r3\r"),
        (b"1 2\n3\n", b"1 2\r\r\n3\r\r\n"),
        (b"1 2\n3\n", b"1 2\n3"),
        (b"1 2\n3\n", b"1 2\n3\n\n \n"),
        (b"1\r\n2\r\n", b"1\n2\n"),
        (b"1\n\n2\n", b"1\r\r2"),
        (b"1\n\n2\n", b"1\r\r\r\n2"),
        (b"42\n", b"\xEF\xBB\xBF42"),
        (b"42\n", b"\xFF\xFE4\x002\0\r\0\n\0"),
        (b"42\n", b"\xFE\xFF\x004\x002\0\r\0\n"),
        ("🚀é\n".as_bytes(), b"\xFF\xFE\x3D\xD8\x80\xDE\xE9\0"),
        (b"", b"\xEF\xBB\xBF \r\n"),
        (b"\x81\xFF\n", b"\x81\xFF"),
    ];
    for rule in [LINES, TOKENS, EXACT] {
        for (one, other) in cases {
            assert_eq!(wrong_line(one, other, rule), None, "{other:?} by {rule:?}");
            assert_eq!(wrong_line(other, one, rule), None, "{other:?} as the answer by {rule:?}");
        }
    }
}

#[test]
fn each_mode_finds_its_own_first_wrong_line() {
    // The wrong line by lines, tokens and exact; 0 for none.
    let cases = [
        ("1 2\n3\n", " 1\t2 \n3\n\n \n", [0, 0, 1]),
        ("1 2\n", "1\x0B\x0C2\n", [0, 0, 1]),
        ("1\n", "1 \n", [0, 0, 1]),
        ("1\n\n2\n", "1\n \n2\n", [0, 0, 2]),
        ("1 2\n", "1\n2\n", [1, 0, 1]),
        ("1 2\n", "\n1 2\n", [1, 0, 1]),
        ("1\n2\n", "1\n\n2\n", [2, 0, 2]),
        ("1\n2\n", "1\n\n\n3\n", [2, 4, 2]),
        ("1\n2\n3\n", "1\n2\n", [3, 3, 3]),
        ("1\n2\n3\n", "1\n2", [3, 3, 3]),
        ("1\n2 3\n", "1\n2\n", [2, 2, 2]),
        ("1\n", "1\n\n\n2\n", [4, 4, 4]),
        ("1\n", "", [1, 1, 1]),
        ("12\n", "1", [1, 1, 1]),
        ("0\n", "0.0\n", [1, 1, 1]),
        ("a\n", "a\0\n", [1, 1, 1]),
    ];
    for (answer, output, lines) in cases {
        let found =
            [LINES, TOKENS, EXACT].map(|rule| wrong_line(answer, output, rule).unwrap_or(0));
        assert_eq!(found, lines, "{answer:?} against {output:?}");
    }
}

#[test]
fn broken_text_is_compared_as_bytes() {
    assert_eq!(wrong_line(b"\x81", b"\x82", LINES), Some(1));
    assert_eq!(wrong_line(b"\xFF\xFE\x00\xD8", b"\xFF\xFE\x01\xD8", LINES), Some(1));
    assert_eq!(wrong_line(b"\xFF\xFE\x00\xD8", b"\xFE\xFF\xD8\x00", LINES), None);
    assert_eq!(wrong_line("4", b"\xFF\xFE4\x002", LINES), Some(1));
}

#[test]
fn ignoring_case_folds_only_ascii() {
    let rule = Rule { ignore_case: true, ..EXACT };
    assert_eq!(wrong_line("Yes no\n", "yES NO\n", rule), None);
    assert_eq!(wrong_line("é\n", "É\n", rule), Some(1));
    assert_eq!(wrong_line("[\n", "{\n", rule), Some(1));
}

#[test]
fn numbers_match_within_either_tolerance() {
    let cases = [
        ("0", "-0.0", Some(0.0), None, true),
        ("0", "0e1", Some(1e-6), None, true),
        ("0", "0x0", Some(1e-6), None, false),
        ("0", "inf", Some(1e-6), None, false),
        ("0", "nan", Some(1e-6), None, false),
        ("100", "100e", Some(1.0), None, false),
        ("5", "+5.", Some(0.0), None, true),
        ("0.5", ".5", None, Some(0.0), true),
        ("inf", "inf", Some(1.0), None, true),
        ("inf", "infinity", Some(1.0), None, false),
        ("1e999", "10e998", None, Some(1.0), false),
        ("0", "1e-99999999999999999999", Some(0.0), None, true),
        ("1", "1.1", Some(0.1), None, true),
        ("1", "1.10000000000000001", Some(0.1), None, false),
        ("0.500000", "0.500001", Some(1e-6), None, true),
        ("-1", "-1.1", None, Some(0.1), true),
        ("100", "90", None, Some(0.1), true),
        ("90", "100", None, Some(0.1), false),
        ("0", "0.01", Some(0.1), Some(0.1), true),
        ("1000", "1001", Some(0.1), Some(0.1), true),
        ("1e308", "-1e308", Some(1.0), Some(1.0), false),
    ];
    for (answer, output, abs_tol, rel_tol, right) in cases {
        for end in ["", "\n"] {
            let rule = Rule { abs_tol, rel_tol, ..EXACT };
            let line = wrong_line(format!("{answer}{end}"), format!("{output}{end}"), rule);
            assert_eq!(line.is_none(), right, "{answer} against {output} by {rule:?}");
        }
    }
}

#[test]
fn tokens_numbers_and_gaps_may_be_longer_than_any_buffer() {
    let [zeros, words, blanks] = ["0", "ab", " \r\n"].map(|piece| piece.repeat(300_000));
    assert_eq!(wrong_line("1.5", format!("{zeros}1.5{zeros}1"), TOLERANT), None);
    assert_eq!(wrong_line("1.5", format!("0.{zeros}15e300001"), TOLERANT), None);
    assert_eq!(wrong_line("1.5", format!("1.5{zeros}x"), TOLERANT), Some(1));
    assert_eq!(wrong_line(format!("1{zeros}"), format!("1{zeros}.0"), TOLERANT), Some(1));
    assert_eq!(wrong_line(format!("{words}c"), format!("{words}d"), LINES), Some(1));
    assert_eq!(wrong_line(&words, words.to_uppercase(), Rule { ignore_case: true, ..LINES }), None);
    assert_eq!(wrong_line("1\n", format!("1\n{blanks}"), EXACT), None);
    assert_eq!(wrong_line("1\n", format!("1\n{blanks}2"), LINES), Some(300_002));
}

#[test]
fn a_digit_far_out_still_decides_how_a_number_rounds() {
    let rule = Rule { abs_tol: Some(0.0), ..LINES };
    let above_halfway = format!("9007199254740993.{}1", "0".repeat(2000));
    assert_eq!(wrong_line("9007199254740994", &above_halfway, rule), None);
    assert_eq!(wrong_line("9007199254740992", &above_halfway, rule), Some(1));
}

#[test]
fn a_failed_read_is_an_error_and_not_a_verdict() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("bad disk"))
        }
    }
    let error = compare(&b"1 2 3\n"[..], (&b"1 2 3"[..]).chain(Broken), &LINES).unwrap_err();
    assert_eq!(error.to_string(), "bad disk");
}

#[test]
#[ignore = "needs the default validator's tests from problemtools"]
fn agrees_with_the_corpus_of_the_icpc_default_validator() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/validator-tests");
    let folders = corpus.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(folders.len() >= 24);
    for folder in folders {
        let read = |name| std::fs::read(folder.join(name)).unwrap();
        let flags = std::fs::read_to_string(folder.join("args.txt")).unwrap_or_default();
        let mut flags = flags.split_whitespace();
        let mut rule = Rule { ignore_case: true, ..TOKENS };
        while let Some(flag) = flags.next() {
            let mut value = || Some(flags.next().unwrap().parse::<f64>().unwrap());
            match flag {
                "case_sensitive" => rule.ignore_case = false,
                "space_change_sensitive" => rule.mode = Mode::Exact,
                "float_absolute_tolerance" => rule.abs_tol = value(),
                "float_relative_tolerance" => rule.rel_tol = value(),
                "float_tolerance" => {
                    rule.abs_tol = value();
                    rule.rel_tol = rule.abs_tol;
                }
                _ => panic!("unknown flag {flag}"),
            }
        }
        let accepted = wrong_line(read("judge.ans"), read("user.out"), rule).is_none();
        assert_eq!(accepted, read("expected_exit_code.txt").starts_with(b"42"), "{folder:?}");
    }
}
