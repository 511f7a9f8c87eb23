mod files;
mod hints;
mod naive;
mod parts;
mod properties;
mod rules;
mod window;

use std::io::{self, Cursor, Read};

use super::{Mode, Rule};

const LINES: Rule = Rule { mode: Mode::Lines, ignore_case: false, abs_tol: None, rel_tol: None };
const TOKENS: Rule = Rule { mode: Mode::Tokens, ..LINES };
const EXACT: Rule = Rule { mode: Mode::Exact, ..LINES };
const TOLERANT: Rule = Rule { abs_tol: Some(1e-6), ..LINES };

fn opener(bytes: impl AsRef<[u8]>) -> impl Fn() -> io::Result<Box<dyn Read>> {
    let bytes = bytes.as_ref().to_vec();
    move || Ok(Box::new(Cursor::new(bytes.clone())))
}

fn wrong_line(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>, rule: Rule) -> Option<u64> {
    super::compare(answer.as_ref(), output.as_ref(), &rule).unwrap().map(|found| found.line)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Yields at most `size` bytes a read, and is interrupted before each.
struct Trickle<'a> {
    bytes: &'a [u8],
    size: usize,
    interrupted: bool,
}

fn trickle(bytes: &[u8], size: usize) -> Trickle<'_> {
    Trickle { bytes, size, interrupted: false }
}

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let len = out.len().min(self.size);
        self.bytes.read(&mut out[..len])
    }
}
