use std::io;

/// Why a program gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The program's own fault, as a clause to follow its role: "ran out of memory (over 64 MiB)".
    #[error("{0}")]
    Program(String),
    /// It could not be set up or run. Another try may succeed.
    #[error("{0}")]
    System(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::System(format!("the judge could not set up the program: {error}"))
    }
}

/// A clause, followed by the program's own words if it had any.
pub(super) fn with_message(clause: impl Into<String>, message: &str) -> String {
    if message.is_empty() { clause.into() } else { format!("{}: {message}", clause.into()) }
}
