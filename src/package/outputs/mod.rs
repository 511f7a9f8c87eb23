//! Which of a user's files is the output for which test.

mod archives;
mod assign;
mod causes;
mod matcher;
mod names;

#[cfg(test)]
mod tests;

pub use archives::open_archives;
pub use matcher::Matcher;

use crate::archive::Content;
use crate::domain::Hash;

/// The file name of an output that came as text.
pub const PASTED: &str = "pasted text";

#[derive(Clone, Debug)]
pub struct Sent {
    /// A file name or a relative path, as it was sent.
    pub name: String,
    /// The test whose own slot it was put in.
    pub slot: Option<String>,
    pub content: Content,
}

#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub name: &'a str,
    pub sample: bool,
    pub input: Hash,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// In the order of the tests, and never empty.
    pub outputs: Vec<Assigned>,
    /// In the order sent. Clutter and identical copies of an output are not listed.
    pub ignored: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Assigned {
    /// A position among the matcher's tests.
    pub test: usize,
    pub file_name: String,
    pub content: Content,
}
