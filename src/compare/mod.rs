//! Compares an output with an answer, exactly as the judge does.
//!
//! Both sides are read as text: a UTF-8 byte-order mark is dropped, UTF-16 with a mark is decoded,
//! and LF, CRLF, CR CR LF and a lone CR each end one line. A missing final newline and blank lines
//! at the end never matter. Bytes that are not valid text are compared as bytes.
//!
//! ```
//! use outjudge::compare::{Rule, compare};
//!
//! let answer = "Case 1: 2\nCase 2: 0.5\n".as_bytes();
//! let output = "Case 1: 2\r\nCase 2: 0.5000001".as_bytes();
//!
//! let mut rule = Rule::default();
//! let difference = compare(answer, output, &rule)?;
//! assert_eq!(difference.map(|difference| difference.line), Some(2));
//!
//! rule.abs_tol = Some(1e-6);
//! assert!(compare(answer, output, &rule)?.is_none());
//! # Ok::<(), std::io::Error>(())
//! ```

mod blind;
mod clip;
mod decode;
mod engine;
mod explain;
mod files;
mod glyph;
mod matcher;
mod number;
mod parts;
mod scan;
mod text;
mod values;
mod window;

#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use crate::domain::{Mode, Rule};
pub(crate) use explain::{Evidence, Explanation, explain};
pub(crate) use files::{fingerprint, normalise, preview};
pub(crate) use parts::{fault_in_cases, share_of_cases, share_of_lines};
pub(crate) use window::{Window, side_by_side};

/// Opens a file again from its start.
pub(crate) type Open<'a> = &'a dyn Fn() -> io::Result<Box<dyn Read>>;

/// The first place where an output departs from its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The first wrong line of the output, from 1. It is past the end if the output ends early.
    pub line: u64,
    cause: Cause,
    answer: Spot,
    output: Spot,
}

/// What the two sides hold at a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Token,
    Spacing,
    EndsEarly,
    GoesOn,
    ShortLine,
    LongLine,
    ExtraBlankLine,
    MissingBlankLine,
}

/// A place in decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    line: u64,
    /// Bytes from the start of the text. An offset before the line stands for the line's start.
    offset: u64,
}

/// Finds the first difference between `answer` and `output`, or `None` if they match by `rule`.
///
/// It streams both sides in under a mebibyte of memory, however long a line or a token is, and
/// buffers its own reads.
///
/// # Errors
///
/// Only those of the two readers. No content is an error.
pub fn compare(
    mut answer: impl Read,
    mut output: impl Read,
    rule: &Rule,
) -> io::Result<Option<Difference>> {
    engine::first_difference(&mut answer, &mut output, rule.into())
}
