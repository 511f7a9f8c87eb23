//! What people's machines make of an output, and the hint that a wrong one gets.

use serde_json::json;

use super::*;

const LINES: &str = "{}";
const TOLERANT: &str = r#"{"abs_tol": 1e-6}"#;
const EXACT: &str = r#"{"mode": "exact"}"#;
const INPUT: &str = "17 4\n";
const MARKED: &[u8] = b"\xEF\xBB\xBF42";
const LITTLE_ENDIAN: &[u8] = b"\xFF\xFE4\x002\0\r\0\n\0";
const BIG_ENDIAN: &[u8] = b"\xFE\xFF\x004\x002\0\r\0\n";

/// Rule, answer, output.
const ACCEPTED: &[(&str, &[u8], &[u8])] = &[
    (LINES, b"1 2\n3\n", b"1 2\r\n3\r\n"),
    (LINES, b"1 2\n3\n", b"1 2\r3\r"),
    (LINES, b"1 2\n3\n", b"1 2\r\r\n3\r\r\n"),
    (LINES, b"1 2\n3\n", b"1 2\n3"),
    (LINES, b"1 2\n3\n", b" 1\t2 \n3\n\n \n"),
    (LINES, b"1\r\n2\r\n", b"1\n2\n"),
    (LINES, b"42\n", MARKED),
    (LINES, b"42\n", LITTLE_ENDIAN),
    (LINES, b"42\n", BIG_ENDIAN),
    (LINES, MARKED, b"42\n"),
    (LINES, LITTLE_ENDIAN, b"42\n"),
    (LINES, BIG_ENDIAN, b"42\n"),
    (LINES, b"", b""),
    (TOLERANT, b"0\n", b"-0.0"),
    (TOLERANT, b"0\n", b"0e1"),
];

/// Rule, answer, output, the wrong line, words of the hint.
const WRONG: &[(&str, &str, &[u8], u64, &str)] = &[
    (LINES, "1 2\n", b"1\n2\n", 1, "the same values, broken into lines differently"),
    (LINES, "1 2\n", b"\n1 2\n", 1, "an extra blank line"),
    (LINES, "1 2\n", b"1\xC2\xA02", 1, "no-break space"),
    (LINES, "FIRST\n", b"First\n", 1, "letter case"),
    (LINES, "Case 1: S\n", b"Case #1: S\n", 1, "form differs"),
    (TOLERANT, "1.5\n", b"1,5\n", 1, "decimal comma"),
    (TOLERANT, "0\n", b"0x0", 1, "not a finite decimal number"),
    (TOLERANT, "0\n", b"inf", 1, "not a finite decimal number"),
    (EXACT, "1\n", b"1 \n", 1, "space"),
    (LINES, "1\n2\n3\n", b"1\n2\n", 3, "ends early"),
    (LINES, "42\n", b"", 1, "empty"),
    (LINES, "42\n", INPUT.as_bytes(), 1, "own input"),
    (LINES, "42\n", b"#include <cstdio>\nint main() {}\n", 1, "source code"),
    (LINES, "42\n", b"{\\rtf1\\ansi 42}", 1, "RTF"),
    (LINES, "42\n", b"4\x002\0\r\0\n\0", 1, "UTF-16"),
];

#[test]
fn right_outputs_pass_in_any_form_and_wrong_ones_get_their_hint() {
    let server = server();
    let (user, mut problems) = (server.user("pupil"), 0);
    let mut judge = |rule: &str, answer: &[u8], output: &[u8]| {
        problems += 1;
        let form = archive(&[("1.in", INPUT.as_bytes()), ("1.out", answer)]);
        let form = form.text("settings", &format!(r#"{{"rule": {rule}}}"#));
        create(server.admin(), &format!("p{problems}"), form).expect(201);
        user.submit(&format!("/problems/p{problems}"), &[("1.out", output)])
    };
    for (rule, answer, output) in ACCEPTED {
        assert_eq!(result(&judge(rule, answer, output)), "accepted 100.0", "{output:?}");
    }
    for (rule, answer, output, line, hint) in WRONG {
        let judged = judge(rule, answer.as_bytes(), output);
        assert_eq!(result(&judged), "wrong_answer 0.0", "{output:?}");
        assert_eq!(judged["tests"][0]["line"], *line, "{output:?}");
        assert_mentions(&judged["tests"][0]["hint"], &[hint]);
    }
    let word = zip(&[("[Content_Types].xml", "<Types/>"), ("word/document.xml", "42")]);
    assert_mentions(&judge(LINES, b"42\n", &word)["tests"][0]["hint"], &["Word"]);

    server.admin().add_problem("sums", SUMS);
    let misplaced = user.submit("/problems/sums", &[("1.out", "1010\n"), ("2.out", "9\n")]);
    assert_mentions(&misplaced["tests"][0]["hint"], &["the output for another test"]);
    assert_eq!(misplaced["tests"][1]["hint"], json!(null));
}
