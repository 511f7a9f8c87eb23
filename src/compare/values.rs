//! Tells the values in an output from their dressing: labels and punctuation.

use std::io::{self, Read};

use super::scan::{is_space, leading_space};
use super::text::TextReader;

/// Only known words count, since in `Red 3: won` the name is a value.
const LABEL_WORDS: &[&str] = &[
    "case",
    "test case",
    "testcase",
    "test",
    "scenario",
    "data set",
    "dataset",
    "query",
    "instance",
    "answer",
    "result",
    "output",
];
const LONGEST_LABEL: usize = 64;

/// The opening of a line such as `Case #3: yes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    /// From the start of the line. It is ASCII.
    pub text: &'a [u8],
    pub number: &'a [u8],
}

impl<'a> Label<'a> {
    pub fn of(line: &'a [u8]) -> Option<Self> {
        let line = &line[..line.len().min(LONGEST_LABEL)];
        let rest = &line[leading_space(line).len()..];
        let (word, rest) = LABEL_WORDS.iter().find_map(|&word| {
            let (start, rest) = rest.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word.as_bytes()).then_some((word, rest))
        })?;
        let rest = &rest[rest.iter().take_while(|&&byte| is_space(byte) || byte == b'#').count()..];
        let (number, rest) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
        let rest = match rest[leading_space(rest).len()..].strip_prefix(b":") {
            Some(rest) => rest,
            None if word == "case" && !number.is_empty() => rest.strip_prefix(b".").unwrap_or(rest),
            None => return None,
        };
        Some(Self { text: &line[..line.len() - rest.len()], number })
    }
}

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b':')
}

pub fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'\'')
}

/// Reads a file without its labels, and with spaces for its punctuation.
pub struct Values<'a> {
    text: TextReader<'a>,
    is_punctuation: fn(u8) -> bool,
    at_line_start: bool,
    ready: io::Cursor<Vec<u8>>,
}

impl<'a> Values<'a> {
    pub fn new(source: &'a mut dyn Read, is_punctuation: fn(u8) -> bool) -> Self {
        let ready = io::Cursor::default();
        Self { text: TextReader::new(source), is_punctuation, at_line_start: true, ready }
    }

    /// The next line, or the next part of a long one.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut piece = self.text.line_head(16 << 10)?;
        if self.at_line_start {
            let len = Label::of(&piece).map_or(0, |label| label.text.len());
            piece[..len].fill(b' ');
        }
        piece.iter_mut().filter(|byte| (self.is_punctuation)(**byte)).for_each(|byte| *byte = b' ');
        self.at_line_start = self.text.peek()? == Some(b'\n');
        if self.at_line_start {
            self.text.consume(1);
            piece.push(b'\n');
        }
        Ok(piece)
    }
}

impl Read for Values<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut len = self.ready.read(out)?;
        while len < out.len() && self.text.peek()?.is_some() {
            self.ready = io::Cursor::new(self.next_piece()?);
            len += self.ready.read(&mut out[len..])?;
        }
        Ok(len)
    }
}
