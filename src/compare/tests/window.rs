use super::*;
use crate::compare::window::{Line, Piece, side_by_side};

/// Each row as `answer | output`, with `!` where it differs and brackets around marks.
fn drawn(answer: &str, output: impl AsRef<[u8]>, rule: Rule) -> Vec<String> {
    let piece = |piece: &Piece| match piece.marked {
        true => format!("[{}]", piece.text),
        false => piece.text.clone(),
    };
    let line = |line: &Option<Line>| match line {
        Some(line) => {
            format!("{}:{}", line.number, line.pieces.iter().map(piece).collect::<String>())
        }
        None => "-".into(),
    };
    let window = side_by_side(&opener(answer), &opener(output), &rule).unwrap().unwrap();
    let rows = window.rows.iter().map(|row| {
        format!(
            "{} {} {}",
            line(&row.answer),
            if row.differs { '!' } else { '|' },
            line(&row.output)
        )
    });
    rows.collect()
}

#[test]
fn matching_files_have_no_window() {
    assert_eq!(side_by_side(&opener("1\n"), &opener("1\r\n"), &LINES).unwrap(), None);
}

#[test]
fn three_lines_are_shown_on_each_side_of_the_marked_token() {
    let rows = drawn("a\nb\nc\nd\n1 23 4\nf\ng\nh\ni\n", "a\nb\nc\nd\n1 24 4\nf \nx\n", LINES);
    let expected = [
        "2:b | 2:b",
        "3:c | 3:c",
        "4:d | 4:d",
        "5:1 [23] 4 ! 5:1 [24] 4",
        "6:f | 6:f ",
        "7:g ! 7:x",
        "8:h ! -",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn what_is_missing_or_extra_is_marked() {
    assert_eq!(drawn("1 2\n", "1\n", LINES), ["1:1 [2] ! 1:1[↵]"]);
    assert_eq!(drawn("1\n2\n", "1\n", LINES), ["1:1 | 1:1", "2:[2] ! -"]);
    assert_eq!(drawn("1\n", "\n1\n", LINES), ["1:[1] ! 1:[↵]", "- ! 2:1"]);
    assert_eq!(drawn("1 2\n", "1\n3\n", TOKENS), ["- | 1:1", "1:1 [2] ! 2:[3]"]);
}

#[test]
fn invisible_characters_are_drawn_and_named() {
    assert_eq!(drawn("1\n", "1 \n", EXACT), ["1:1[↵] ! 1:1[␣]"]);
    let cases: [(&[u8], _); 4] = [
        (b"1 \n", "space"),
        (b"1\xC2\xA0\n", "no-break space (U+00A0)"),
        ("1\u{202E}\n".as_bytes(), "text-direction mark (U+202E)"),
        (b"1\xFF\n", "byte that is not UTF-8 (0xFF)"),
    ];
    for (output, name) in cases {
        let window = side_by_side(&opener("1\n"), &opener(output), &EXACT).unwrap().unwrap();
        let pieces = &window.rows[0].output.as_ref().unwrap().pieces;
        assert_eq!(pieces[1].invisible.as_ref().map(ToString::to_string).as_deref(), Some(name));
    }
}

#[test]
fn a_long_line_is_cut_around_the_difference() {
    let side = "7 ".repeat(100_000);
    let rows = drawn(&format!("{side}1 {side}\nend"), format!("{side}2 {side}\nend"), LINES);
    let cut = |token| format!("1:…{}[{token}]{} …", "7 ".repeat(20), " 7".repeat(38));
    assert_eq!(rows, [format!("{} ! {}", cut(1), cut(2)), "2:end | 2:end".into()]);
}
