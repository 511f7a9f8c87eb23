use super::*;
use crate::compare::{fingerprint, normalise, preview};

#[test]
fn a_fingerprint_knows_an_output_by_its_tokens() {
    let of = |text: &[u8]| fingerprint(text).unwrap();
    assert_eq!(of(b"1 2\n3\n"), of(b"\xEF\xBB\xBF 1\r\n2\t 3"));
    assert_eq!(of(b"1 2\n3\n"), of(&utf16("\u{FEFF}1 2\r\n3\r\n", u16::to_le_bytes)));
    assert_ne!(of(b"1 2\n3\n"), of(b"1 23\n"));
}

#[test]
fn normalising_names_what_it_converted() {
    let cases: &[(&[u8], &[u8], &[&str])] = &[
        (b"", b"", &[]),
        (b"1 \n\n2", b"1 \n\n2", &[]),
        (b"caf\xE9\n", b"caf\xE9\n", &[]),
        (b"\x01\0\r\n", b"\x01\0\r\n", &[]),
        (b"1\r\n2\r\r\n", b"1\n2\n", &["CRLF line ends"]),
        (b"1\r2\r", b"1\n2\n", &["CR line ends"]),
        (b"\xEF\xBB\xBF1", b"1", &["a byte-order mark"]),
        (b"\xFF\xFE\xE9\0\r\0\n\0", "é\n".as_bytes(), &["UTF-16", "CRLF line ends"]),
    ];
    for (file, expected, converted) in cases {
        let mut written = Vec::new();
        assert_eq!(normalise(trickle(file, 1), &mut written).unwrap(), *converted);
        assert_eq!(written, *expected);
    }
}

#[test]
fn a_preview_gives_the_encoding_and_counts_every_line() {
    let cases: &[(&[u8], &str, u64, &[&str])] = &[
        (b"", "UTF-8", 0, &[]),
        (b"1\n\n2", "UTF-8", 3, &["1", "", "2"]),
        (b"1\r2\r3\r4\r5\r6\r7", "UTF-8", 7, &["1", "2", "3", "4", "5"]),
        (b"1\n2\n3\n4\n5\n6\n", "UTF-8", 6, &["1", "2", "3", "4", "5"]),
        (b"\xEF\xBB\xBF1\r\n", "UTF-8 with a byte-order mark", 1, &["1"]),
        (b"\xFF\xFE1\0", "UTF-16", 1, &["1"]),
        (b"caf\xE9", "not UTF-8", 1, &["caf\u{FFFD}"]),
        (b"\0\x01", "binary", 1, &["␀␁"]),
    ];
    for (file, encoding, lines, first_lines) in cases {
        let preview = preview(*file).unwrap();
        assert_eq!((&*preview.encoding.to_string(), preview.lines), (*encoding, *lines));
        assert_eq!(preview.first_lines, *first_lines);
    }
    let long = preview(format!("x{}", "é".repeat(9000)).as_bytes()).unwrap();
    assert_eq!(
        (&*long.encoding.to_string(), long.lines, long.first_lines[0].chars().count()),
        ("UTF-8", 1, 119)
    );
}
