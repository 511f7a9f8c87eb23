use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How much of the layout of two files has to agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Each line holds the same tokens. The amount of whitespace in a line is free.
    #[default]
    Lines,
    /// The files hold the same tokens. Line ends are whitespace.
    Tokens,
    /// As `Lines`, and the whitespace in each line is identical too.
    Exact,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
        })
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word {
            "lines" => Ok(Self::Lines),
            "tokens" => Ok(Self::Tokens),
            "exact" => Ok(Self::Exact),
            _ => Err(format!("`{word}` is not one of: lines, tokens, exact")),
        }
    }
}

/// When an output matches an answer. Start from [`Rule::default`] and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// How much of the layout has to agree.
    pub mode: Mode,
    /// Whether the letters A to Z equal a to z.
    pub ignore_case: bool,
    /// Numbers match when they differ by at most this.
    pub abs_tol: Option<f64>,
    /// Numbers match when they differ by at most this fraction of the answer.
    pub rel_tol: Option<f64>,
}
