//! The languages of staff's programs. How each is built and run is in `program/languages`.

/// In the order in which they are preferred as the reference solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Rust, Self::Cpp, Self::C, Self::Python];
    pub const LISTED: &str = "Rust, C++, C or Python";

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
        }
    }

    /// The first is the usual one.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::C => &["c"],
            Self::Python => &["py", "py3"],
        }
    }

    pub fn of(file_name: &str) -> Option<Self> {
        let extension = file_name.rsplit_once('.')?.1.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| language.extensions().contains(&&*extension))
    }

    /// Folders hold scripts in these that were never meant for a judge. Where a set can do
    /// without such a program, its failure is only a warning.
    pub fn is_often_stray(self) -> bool {
        matches!(self, Self::C | Self::Python)
    }
}
