use serde::{Deserialize, Serialize};

use super::Source;
use super::words::word_enum;

word_enum! {
    /// How a checker or validator takes its files and gives its verdict.
    Protocol {
        Icpc = "icpc",
        Testlib = "testlib",
        Cms = "cms",
        Terry = "terry",
    }
}

/// Grades an output in place of the comparison rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checker {
    pub source: Source,
    pub protocol: Protocol,
}

impl Checker {
    pub fn new(source: Source, protocol: Protocol) -> Self {
        Self { source, protocol }
    }
}
