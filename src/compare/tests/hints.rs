use super::*;
use crate::compare::{Evidence, Explanation, compare, explain};

const INPUT: &str = "2\n17 4\n";

fn explained(answer: &str, output: &[u8], rule: Rule, sample: Option<&str>) -> Explanation {
    let difference = compare(answer.as_bytes(), output, &rule).unwrap().expect("a wrong output");
    let evidence = Evidence {
        answer: &opener(answer),
        output: &opener(output),
        input: Some(&opener(INPUT)),
        sample_answer: sample.map(str::as_bytes),
    };
    explain(&evidence, &rule, &difference).unwrap()
}

fn hint(answer: &str, output: &str, rule: Rule) -> String {
    explained(answer, output.as_bytes(), rule, None)
        .hint
        .map(|hint| hint.text.to_string())
        .unwrap_or_default()
}

#[test]
fn a_hint_names_the_likely_cause() {
    let cases = [
        ("1 2\n", "1\n2\n", LINES, 1, "the same values, broken into lines differently"),
        ("1\n2\n", "1 2\n", EXACT, 1, "the same values, broken into lines differently"),
        ("1 2\n", "\n1 2\n", LINES, 1, "format is off: line 1 is an extra blank line"),
        ("1\n2\n", "1\n\n3\n", LINES, 2, "Line 2 is an extra blank line"),
        ("1\n\n2\n", "1\n2\n", LINES, 2, "line 2 should be a blank line"),
        ("1 2\n3\n", "1\n3\n", LINES, 1, "too few values"),
        ("1 2\n", "1 2 3\n", LINES, 1, "too many values"),
        ("1 2\n", "1\u{A0}2\n", LINES, 1, "a no-break space (U+00A0)"),
        ("1\n2\n", "1\n\u{FEFF}2\n", LINES, 2, "a byte-order mark"),
        ("1\n", "1\n\x1A", LINES, 2, "Ctrl-Z"),
        ("-1\n", "−1\n", TOLERANT, 1, "a typographic minus sign"),
        ("7\n", "\x1B[32m7\x1B[0m\n", LINES, 1, "a terminal escape code"),
        ("FIRST\n", "First\n", LINES, 1, "Only letter case differs"),
        ("FIRST\n1\n", "First\n2\n", LINES, 1, "letter case of a word on line 1"),
        ("Case 1: S\n", "Case #1: S\n", LINES, 1, "format is off: the line's form differs"),
        ("Case 1: S\n", "Case #1: F\n", LINES, 1, "The line's form differs"),
        ("Case 1: S\nCase 2: F\n", "S\nF\n", LINES, 1, "Every value is right"),
        ("Case 1: S\n", "Case 1:S\n", TOKENS, 1, "Every value is right"),
        ("7\n", "Answer: 7\n", LINES, 1, "Every value is right"),
        ("Case 1: S\n", "Case 0: S\n", LINES, 1, "wrong case number"),
        ("1 2 3\n", "[1, 2, 3]\n", LINES, 1, "format is off: check the punctuation"),
        ("1\n20\n", "1\n20.0\n", LINES, 2, "format is off: line 2 writes a number"),
        ("1000\n", "1,000\n", LINES, 1, "writes a number in another format"),
        ("1.5\n", "1,5\n", TOLERANT, 1, "a decimal comma"),
        ("1.0\n", "1,0\n", LINES, 1, "a decimal comma"),
        ("0\n", "0x0\n", TOLERANT, 1, "not a finite decimal number"),
        ("0\n", "inf\n", TOLERANT, 1, "not a finite decimal number"),
        ("1\n", "1 \n", EXACT, 1, "an unexpected space at its end"),
        ("1\n", "\t1\n", EXACT, 1, "an unexpected tab at its start"),
        ("1  2\n", "1 2\n", EXACT, 1, "lacks whitespace"),
        ("1\n2\n3\n", "1\n2\n", LINES, 3, "ends early"),
        ("1\n2\n3\n", "1\n2\n", TOKENS, 3, "ends early"),
        ("1\n", "1\ndone\n", LINES, 2, "goes on"),
    ];
    for (answer, output, rule, line, words) in cases {
        assert_eq!(wrong_line(answer, output, rule), Some(line), "{output:?}");
        let hint = hint(answer, output, rule);
        assert!(hint.contains(words), "{output:?} gave {hint:?}");
    }
}

#[test]
fn a_plain_wrong_value_has_no_hint() {
    let cases = [
        ("Case 1: 5\n", "Case 1: 6\n"),
        ("Case 1:5\n", "Case 1:6\n"),
        ("Alice 3: won\n", "Bob 3: won\n"),
        ("(())\n", "()()\n"),
        ("((1 2) 3)\n", "(1 (2 3))\n"),
        ("1000000000000000001\n", "1000000000000000000\n"),
        ("1,2\n", "1,3\n"),
        ("né\n", "nè\n"),
    ];
    for (answer, output) in cases {
        assert_eq!(hint(answer, output, LINES), "", "{output:?}");
    }
}

#[test]
fn a_file_that_is_no_output_is_named_even_in_a_contest() {
    let cases: &[(&[u8], &str)] = &[
        (b"", "empty"),
        (b"\xEF\xBB\xBF\r\n", "empty"),
        (b"2\r\n17 4", "own input"),
        (b"#include <cstdio>\nint main() {}\n", "source code"),
        (b"n = int(input())\n", "source code"),
        (b"// Day 1\nfn main() {\n}\n", "source code"),
        (b"{\\rtf1\\ansi 42}", "RTF"),
        (b"PK\x03\x04\x14\0\x06\0[Content_Types].xml", "Word"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "Word"),
        (b"%PDF-1.7", "PDF"),
        (b"\x7FELF\x02\x01", "compiled program"),
        (b"4\x002\0\r\0\n\0", "UTF-16 without a byte-order mark"),
        (b"\x004\x002\0\n", "UTF-16 without a byte-order mark"),
        (b"\xFF\xFE\0\x004\0\0\x002\0\0\0", "UTF-32"),
    ];
    for (output, words) in cases {
        let explanation = explained("42\n", output, LINES, None);
        assert_eq!(explanation.hint, explanation.blind_hint);
        let hint = explanation.hint.unwrap();
        assert!(
            hint.text.to_string().contains(words) && !hint.from_answer,
            "{output:?} gave {hint:?}"
        );
    }
}

#[test]
fn blind_hints_draw_on_the_sample() {
    let cases = [
        ("Case 1: F\n", "Case #1: S\n", LINES, "differs from the sample's, which begins “Case 1:”"),
        ("Case 1: F\n", "Case 1: S\n", LINES, ""),
        ("Case 1: F\n", "case\n1:\nS\n", Rule { ignore_case: true, ..TOKENS }, ""),
        ("FIRST\n", "First\n", LINES, "letter case"),
        ("1\n", "\n1\n", LINES, "extra blank line"),
        ("1\n", "\n1\n", TOKENS, ""),
        ("1\n", "1\n2\u{200B}\n", LINES, "Line 2 holds a zero-width space"),
        ("“a”\n", "“b”\n", LINES, ""),
        ("0.5\n", "1\n1,5\n", TOLERANT, "Line 2 has a decimal comma"),
        ("0,5\n", "1,5\n", TOLERANT, ""),
        ("print(1)\n", "print(2)\n", LINES, ""),
    ];
    for (sample, output, rule, words) in cases {
        let hint = explained("secret\n", output.as_bytes(), rule, Some(sample)).blind_hint;
        let text = hint.map(|hint| hint.text.to_string()).unwrap_or_default();
        assert!(
            text.contains(words) && text.is_empty() == words.is_empty(),
            "{output:?}: {text:?}"
        );
    }
}

#[test]
fn a_hint_quotes_the_samples_label_and_nothing_of_the_answer() {
    let explanation = explained("Case 1: 7319\n", b"Case #1: 7319\n", LINES, Some("Case 1: 5\n"));
    let hint = explanation.hint.unwrap();
    assert!(hint.from_answer);
    assert!(
        hint.text
            .to_string()
            .ends_with("the line's form differs from the sample's, which begins “Case 1:”.")
    );
    assert!(!hint.text.to_string().contains("7319"));
}

#[test]
fn a_legacy_encoding_is_named() {
    let hint = explained("café\n", b"caf\xE9\n", LINES, None).hint.unwrap();
    assert!(hint.text.to_string().contains("not UTF-8 (0xE9)"), "{hint:?}");
}

#[test]
fn excerpts_are_the_wrong_lines_cut_around_the_difference() {
    let short = explained("1\n2 3\n", b"1\n", LINES, None);
    assert_eq!((&*short.expected, &*short.found), ("2 3", ""));

    let shifted = explained("1 2 3\n", b"1\n2\n4\0\n", TOKENS, None);
    assert_eq!((&*shifted.expected, &*shifted.found), ("1 2 3", "4␀"));

    let side = "é".repeat(200_000);
    let long =
        explained(&format!("{side}A{side}"), format!("{side}B{side}").as_bytes(), LINES, None);
    assert_eq!(long.expected, format!("…{}A{}…", "é".repeat(40), "é".repeat(77)));
    assert_eq!(long.found, long.expected.replace('A', "B"));
    assert_eq!(long.hint, None);
}
