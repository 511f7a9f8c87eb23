//! The languages of staff's programs. How each is built and run is in `program/languages`.

macro_rules! languages {
    ($($variant:ident: $name:literal, $tool:literal, $extensions:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Language { $($variant),+ }

        impl Language {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// What a machine needs for it.
            pub fn tool(self) -> &'static str {
                match self { $(Self::$variant => $tool),+ }
            }

            /// The first is the usual one.
            pub fn extensions(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &$extensions),+ }
            }
        }
    };
}

// In the order in which they are preferred as the reference solver.
languages! {
    Rust: "Rust", "rustc", ["rs"];
    Cpp: "C++", "g++", ["cpp", "cc", "cxx", "c++"];
    C: "C", "gcc", ["c"];
    Python: "Python", "python", ["py", "py3"];
}

impl Language {
    /// As in "Rust, C or Python".
    pub fn listed() -> String {
        let mut names = Vec::from_iter(Self::ALL.iter().map(|language| language.name()));
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }

    pub fn of(file_name: &str) -> Option<Self> {
        let extension = file_name.rsplit_once('.')?.1.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|language| language.extensions().contains(&&*extension))
    }

    /// Folders hold scripts in these that were never meant for a judge. Where a set can do
    /// without such a program, its failure is only a warning.
    pub fn is_often_stray(self) -> bool {
        matches!(self, Self::C | Self::Python)
    }
}
