//! Hints that are safe in a contest. Nothing here is given the answer or the difference.

use std::io;

use super::decode::Encoding;
use super::glyph::{Glyph, glyphs};
use super::scan::{self, is_space, leading_space};
use super::text::TextReader;
use super::values::Label;
use super::{Mode, Open, Rule, compare, number};
use crate::locale::{Text, text};

/// How much of the output, and of the sample, is looked at.
const OUTPUT_HEAD: usize = 64 << 10;
const SAMPLE_HEAD: usize = 4 << 10;

static SIGNATURES: [(&[u8], Text); 15] = [
    (b"{\\rtf", text!("kind-rtf")),
    (b"\xD0\xCF\x11\xE0", text!("kind-word-or-excel")),
    (b"%PDF-", text!("kind-pdf")),
    (b"<!DOCTYPE html", text!("kind-web-page")),
    (b"<!doctype html", text!("kind-web-page")),
    (b"<html", text!("kind-web-page")),
    (b"\x7FELF", text!("kind-program")),
    (b"MZ\x90\0", text!("kind-program")),
    (b"\xCF\xFA\xED\xFE", text!("kind-program")),
    (b"\xCA\xFE\xBA\xBE", text!("kind-program")),
    (b"\x89PNG", text!("kind-image")),
    (b"\xFF\xD8\xFF", text!("kind-image")),
    (b"\x1F\x8B", text!("kind-archive")),
    (b"7z\xBC\xAF", text!("kind-archive")),
    (b"Rar!\x1A", text!("kind-archive")),
];

/// How lines of programs start, in the languages of contests.
const CODE_OPENINGS: &[&str] = &[
    "#include",
    "#!/",
    "using namespace ",
    "using System",
    "int main(",
    "import ",
    "def ",
    "print(",
    "fn main(",
    "use std::",
    "public class ",
    "public static ",
    "package main",
    "func main(",
    "fun main(",
    "console.log(",
    "const ",
    "for _ in ",
    "if __name__",
];
const CODE_FRAGMENTS: &[&str] = &["input()", "sys.stdin", "readFileSync("];

/// The start of an output, and all that is public about its test.
pub struct Blind<'a> {
    head: Vec<u8>,
    encoding: Encoding,
    sample: Vec<u8>,
    rule: &'a Rule,
}

impl<'a> Blind<'a> {
    pub fn read(output: Open, sample: Option<&[u8]>, rule: &'a Rule) -> io::Result<Self> {
        let mut output = output()?;
        let mut text = TextReader::new(&mut output);
        let head = text.head(OUTPUT_HEAD)?;
        let sample = match sample {
            Some(mut sample) => TextReader::new(&mut sample).head(SAMPLE_HEAD)?,
            None => Vec::new(),
        };
        Ok(Self { head, encoding: text.encoding(), sample, rule })
    }

    /// Says what the file is, if it is not an output at all.
    pub fn wrong_file(&self, output: Open, input: Option<Open>) -> io::Result<Option<Text>> {
        let head = self.head.as_slice();
        if head.len() < OUTPUT_HEAD && head.iter().all(|&byte| is_space(byte)) {
            return Ok(Some(if head.is_empty() {
                text!("hint-empty")
            } else {
                text!("hint-only-whitespace")
            }));
        }
        let by_tokens = Rule { mode: Mode::Tokens, ..Rule::default() };
        if let Some(input) = input
            && compare(input()?, output()?, &by_tokens)?.is_none()
        {
            return Ok(Some(text!("hint-own-input")));
        }
        let kind = match self.encoding {
            Encoding::Utf32 => Some(text!("kind-utf32")),
            _ => {
                kind_of_file(head).filter(|kind| kind_of_file(&self.sample).as_ref() != Some(kind))
            }
        };
        Ok(kind.map(|kind| match kind == SOURCE_CODE {
            true => text!("hint-run-it", kind),
            false => text!("hint-not-text", kind),
        }))
    }

    /// Something in the output that the sample and the rule make unlikely to be right.
    pub fn suspicion(&self) -> Option<Text> {
        self.odd_character()
            .or_else(|| self.unlike_sample())
            .or_else(|| self.decimal_comma())
            .or_else(|| self.letter_case())
    }

    /// The label that the sample starts with, such as `Case 1:`.
    pub fn sample_label(&self) -> Option<&str> {
        str::from_utf8(Label::of(first_line(&self.sample))?.text).ok().map(str::trim)
    }

    fn odd_character(&self) -> Option<Text> {
        // Without an early exit this is vectorised.
        let plain = |all, &byte| all & (is_space(byte) | (b'!'..=b'~').contains(&byte));
        if self.head.iter().fold(true, plain) {
            return None;
        }
        let in_sample: Vec<_> = glyphs(&self.sample).filter(|(_, g)| g.is_deceptive()).collect();
        // The head may end in the middle of a character.
        let mut whole = glyphs(&self.head).take_while(|&(offset, _)| offset + 4 < OUTPUT_HEAD);
        let (offset, glyph) = whole.find(|&(_, glyph)| {
            glyph.is_deceptive() && in_sample.iter().all(|&(_, known)| known != glyph)
        })?;
        Some(holds_character(self.line_of(offset), glyph))
    }

    fn unlike_sample(&self) -> Option<Text> {
        let (expected, found) = (first_line(&self.sample), first_line(&self.head));
        if expected.is_empty() {
            return None;
        }
        let starts_blank = |text| leading_space(text).contains(&b'\n');
        if self.rule.mode != Mode::Tokens && starts_blank(&self.head) && !starts_blank(&self.sample)
        {
            return Some(text!("hint-blank-first-line"));
        }
        let label = self.sample_label()?;
        // With line ends free, the label may be spread over several lines.
        let found = if self.rule.mode == Mode::Tokens { &self.head } else { found };
        let mut tokens = scan::tokens(found);
        let alike = scan::tokens(label.as_bytes()).all(|expected| {
            tokens.next().and_then(|token| token.get(..expected.len())).is_some_and(|start| {
                start == expected || (self.rule.ignore_case && start.eq_ignore_ascii_case(expected))
            })
        });
        (!alike).then(|| text!("hint-unlike-sample", label))
    }

    fn decimal_comma(&self) -> Option<Text> {
        let numeric = self.rule.abs_tol.is_some() || self.rule.rel_tol.is_some();
        if !numeric || self.sample.contains(&b',') {
            return None;
        }
        let comma = memchr::memchr(b',', &self.head)?;
        let start = self.head[..comma].iter().rposition(|&b| is_space(b)).map_or(0, |at| at + 1);
        has_decimal_comma(scan::leading_token(&self.head[start..]))
            .then(|| uses_decimal_comma(self.line_of(comma)))
    }

    fn letter_case(&self) -> Option<Text> {
        if self.rule.ignore_case {
            return None;
        }
        let is_word = |token: &&[u8]| token.len() > 1 && token.iter().all(u8::is_ascii_alphabetic);
        let words = |text, limit| scan::tokens(text).take(limit).filter(is_word);
        let known = words(&self.head, 8).find_map(|word| {
            let known = words(&self.sample, 64).find(|known| known.eq_ignore_ascii_case(word))?;
            words(&self.sample, 64).all(|known| known != word).then_some(known)
        });
        known.map(|_| text!("hint-case-unlike-sample"))
    }

    fn line_of(&self, offset: usize) -> u64 {
        1 + scan::count_lines(&self.head[..offset])
    }
}

pub fn holds_character(line: u64, glyph: Glyph) -> Text {
    match glyph {
        Glyph::Byte(_) => text!("hint-bad-byte", line, glyph = glyph.name()),
        Glyph::Char(_) => text!("hint-odd-character", line, glyph = glyph.name()),
    }
}

pub fn uses_decimal_comma(line: u64) -> Text {
    text!("hint-decimal-comma", line)
}

/// Whether `token` would be a number with a point for its comma.
pub fn has_decimal_comma(token: &[u8]) -> bool {
    let comma = token.iter().position(|&byte| byte == b',');
    comma.is_some_and(|at| {
        token.get(at + 1).is_some_and(u8::is_ascii_digit)
            && number::parse(&[&token[..at], b".", &token[at + 1..]].concat()).is_some()
    })
}

/// The first line that is not blank, without its indent.
fn first_line(text: &[u8]) -> &[u8] {
    let text = &text[leading_space(text).len()..];
    &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())]
}

const SOURCE_CODE: Text = text!("kind-source-code");

fn kind_of_file(head: &[u8]) -> Option<Text> {
    let head = &head[..head.len().min(SAMPLE_HEAD)];
    let holds = |part: &str| memchr::memmem::find(head, part.as_bytes()).is_some();
    if head.starts_with(b"PK\x03\x04") {
        let office = holds("[Content_Types].xml") || holds("word/") || holds("opendocument");
        return Some(if office { text!("kind-office") } else { text!("kind-zip") });
    }
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return Some(kind.clone());
    }
    if memchr::memchr(0, head).is_some() {
        let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        let (fewer, more) = (zeros(0).min(zeros(1)), zeros(0).max(zeros(1)));
        // A stray NUL in text has a hint of its own.
        if 3 * more > head.len() && 8 * fewer < more {
            return Some(text!("kind-unmarked-utf16"));
        } else if fewer + more > 4 {
            return Some(text!("kind-binary"));
        }
    }
    // Few outputs have a parenthesis and every program does, which spares most of them the search.
    memchr::memchr(b'(', head)?;
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
    let code = lines.any(|line| CODE_OPENINGS.iter().any(|code| line.starts_with(code.as_bytes())));
    (code || CODE_FRAGMENTS.iter().any(|code| holds(code))).then_some(SOURCE_CODE)
}
