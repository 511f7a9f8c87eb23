use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Checker, Hash, Language, Protocol};

/// The text of one program, with the headers or modules that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// A plain file name. Its extension tells the language.
    pub name: String,
    pub text: String,
    /// Files that it includes or imports, by their path relative to it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
    /// The year of the C++ standard that its package declares, such as 17.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standard: Option<u8>,
    /// The plain names of the files that a solver may use in place of standard input and output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub named_files: Option<(String, String)>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    pub fn language(&self) -> Option<Language> {
        Language::of(&self.name)
    }
}

/// How a package makes an input that it does not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// One of the set's `makers`.
    pub maker: String,
    pub args: Vec<String>,
    /// The file that the maker writes it to, in place of standard output.
    pub file: Option<String>,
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
    /// The programs that make the inputs which a package lacks. They go once those are made.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub makers: BTreeMap<String, Source>,
    /// By the hash of the file that stands in for each such input until then.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recipes: Vec<(Hash, Recipe)>,
    /// How the checker failed its trial. The set then goes live only on an admin's word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker_doubt: Option<String>,
    /// Whether its upload gave that word in advance.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub checker_trusted: bool,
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
