use std::io::Cursor;

use crate::compare::{Rule, fault_in_cases, share_of_cases, share_of_lines};

fn cases(answer: &str, output: impl AsRef<[u8]>) -> f64 {
    let output = output.as_ref().to_vec();
    let open = move || Ok(Box::new(Cursor::new(output.clone())) as _);
    share_of_cases(Cursor::new(answer), &open, &Rule::default()).unwrap()
}

#[test]
fn lines_earn_their_share_by_position() {
    for (output, share) in [
        ("1\n2 2\nx\n4\n", 0.75),
        ("1\r\n2   2\r\n", 0.5),
        ("\n\n3\n", 0.25),
        ("2 2\n3\n4\n", 0.0),
        ("1\n2 2\n3\n4\n5\n6\n", 0.75),
        ("", 0.0),
    ] {
        let found = share_of_lines(&b"1\n2 2\n3\n4\n\n"[..], output.as_bytes(), &Rule::default());
        assert_eq!(found.unwrap(), share, "{output:?}");
    }
    let blank = share_of_lines(&b"1\n\n2\n"[..], &b"\n\n\n"[..], &Rule::default());
    assert_eq!(blank.unwrap(), 0.0, "a blank line earns nothing");
    let rule = Rule { abs_tol: Some(0.1), ..Rule::default() };
    assert_eq!(share_of_lines(&b"1\n2\n"[..], &b"1.05\n2.5"[..], &rule).unwrap(), 0.5);
}

#[test]
fn a_missing_or_broken_case_costs_only_itself() {
    let answer = "Case #1: a\nCase #2:\nb\nc\n\nCase #3: d\nCase #4: e\n";
    for (output, share, why) in [
        ("Case #1: a\nCase #3: d\nCase #4: e\n", 0.75, "one is missing"),
        ("Case #1: a\nCase #2:\nb\nCase #3: d\nCase #4: e", 0.75, "one lacks a line"),
        ("Case #1: a\nCase #2:\nb\nc\nx\nCase #3: d\nCase #4: e", 0.75, "one has a line too many"),
        ("Case #1: a\nCse 2\nb\nc\nCase #3: d\nCase #4: e", 0.75, "a heading is broken"),
        ("Cse 1: a\nCase #2:\nb\nc\nCase #3: d\nCase #4: e", 0.75, "the first heading is broken"),
        ("Case #1: a\nCase #2:\nb\nc\nCase #3: d\nCase #9: e", 0.75, "a number is unknown"),
        ("Case #1: a\nCase #2:\nb\nc\nCase #3: d\nCase #3: e", 0.75, "a number is repeated"),
        ("Case 1: a\nCase #2:\nb\nc\nCase #3: d\nCase #4: e", 0.75, "a heading lacks its #"),
        ("n?\nCase #1: a\nCase #2:\nb\nc\nCase #3: d\nCase #4: e", 0.75, "a prompt comes first"),
        ("Case #4: e\nCase #3: d\nCase #2:\nb\nc\nCase #1: a\n", 1.0, "the order is free"),
        ("Case #1: x\nCase #1: a\nCase #3: x\nCase #3: d", 0.0, "a second guess earns nothing"),
        ("Case #3: a\nCase #2:\nb\nc\nCase #3: d\nCase #4: e", 0.5, "a number is another case's"),
        ("Case #1: a\nCase #2:\nb\nc\nCase #3: d\nCase #4: e\nCase #1: x", 0.75, "one comes again"),
        ("", 0.0, "nothing"),
    ] {
        assert_eq!(cases(answer, output), share, "{why}");
    }
    let saved = "\u{feff}Case #1: a\r\nCase #4: e\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(cases(answer, Vec::from_iter(saved)), 0.5);
}

#[test]
fn long_cases_are_found_across_buffers() {
    let case = |number: usize, word: &str| format!("Case {number}: {}\n", word.repeat(number * 37));
    let answer = String::from_iter((1..=200).map(|it| case(it, "ab ")));
    let output = (1..=200).rev().map(|it| case(it, if it % 4 == 0 { "ba " } else { "ab  " }));
    assert_eq!(cases(&answer, String::from_iter(output)), 0.75);
}

#[test]
fn an_answer_without_sound_cases_is_named() {
    for (answer, fault) in [
        ("Case 1: a\nCase 2: b", None),
        ("1\n2\n", Some("no line starts with")),
        ("2\nCase 1: a\n", Some("text before")),
        ("Case 1: a\nCase 1: b\n", Some("case 1 twice")),
        ("Case 1: a\r\nCase 2: b\r\n", Some("LF")),
    ] {
        let found = fault_in_cases(answer.as_bytes()).unwrap();
        assert_eq!(found.is_some(), fault.is_some(), "{answer:?}: {found:?}");
        assert!(found.unwrap_or_default().contains(fault.unwrap_or_default()), "{answer:?}");
    }
}
