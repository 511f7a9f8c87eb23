use serde::{Deserialize, Serialize};

use super::words::word_enum;

/// What a reference solver may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time_ms: u64,
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_ms: 2000, memory_mib: 1024 }
    }
}

word_enum! {
    /// How the marks of a group's tests, each from 0 to 1, become its share of the points.
    Aggregation {
        /// The mean, by the tests' weights.
        Sum = "sum",
        /// The lowest.
        Min = "min",
        /// The highest.
        Max = "max",
        /// Everything when every test is right, and otherwise nothing.
        AllOrNothing = "all_or_nothing",
    }
}

/// Secret tests that score together. A set without groups shares 100 points by weight; in a set
/// with groups every secret test is in one, and the total is the sum of their points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub aggregation: Aggregation,
    /// Earlier groups that must be wholly right for this one to score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
}

word_enum! {
    /// What a line of an import report is about.
    NoteKind {
        Recognised = "recognised",
        Converted = "converted",
        Approximated = "approximated",
        Ignored = "ignored",
        Warning = "warning",
    }
}

/// One line of an import report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
}

impl Note {
    pub fn new(kind: NoteKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}
