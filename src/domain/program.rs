use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Checker, Protocol};

/// The text of one program: a Rust file, or a C++ file with its headers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// A plain file name. Its extension tells the language.
    pub name: String,
    pub text: String,
    /// Files that it includes, by their path relative to it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
}

/// Says whether an input keeps to the statement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validator {
    pub source: Source,
    /// `Icpc` passes an input with exit status 42; the others with 0.
    pub protocol: Protocol,
}

/// The programs of one test set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Programs {
    /// The first is the reference; the others are cross-checks.
    pub solvers: Vec<Source>,
    pub validators: Vec<Validator>,
    pub checker: Option<Checker>,
    /// Takes a decimal 64-bit seed as its only argument, and prints one input.
    pub generator: Option<Source>,
}

word_enum! {
    ProgramRole {
        Solver = "solver",
        Validator = "validator",
        Checker = "checker",
        Generator = "generator",
    }
}

impl ProgramRole {
    pub fn sources(programs: &Programs) -> impl Iterator<Item = (Self, &Source)> {
        (programs.solvers.iter().map(|source| (Self::Solver, source)))
            .chain(programs.validators.iter().map(|it| (Self::Validator, &it.source)))
            .chain(programs.checker.iter().map(|it| (Self::Checker, &it.source)))
            .chain(programs.generator.iter().map(|source| (Self::Generator, source)))
    }
}
