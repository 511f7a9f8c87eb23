use std::{fmt, io};

use crate::program::Failure;
use crate::store::{Outlook, StoreError};

/// A failure of the server or its machine. It is never a user's or a package's fault.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct SystemError {
    pub outlook: Outlook,
    cause: String,
}

impl SystemError {
    pub fn lasting(cause: impl fmt::Display) -> Self {
        Self { outlook: Outlook::Lasting, cause: cause.to_string() }
    }

    /// Says what could not be done, as in "the checker could not run".
    pub fn during(self, what: impl fmt::Display) -> Self {
        Self { cause: format!("{what}: {}", self.cause), ..self }
    }
}

impl From<StoreError> for SystemError {
    fn from(error: StoreError) -> Self {
        Self { outlook: error.outlook(), cause: error.to_string() }
    }
}

impl From<io::Error> for SystemError {
    fn from(error: io::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<Failure> for SystemError {
    fn from(failure: Failure) -> Self {
        let outlook = match failure {
            Failure::DiskFull => Outlook::DiskFull,
            Failure::System(_) | Failure::Unavailable(_) => Outlook::Passing,
            Failure::Program(_) => Outlook::Lasting,
        };
        Self { outlook, cause: failure.to_string() }
    }
}
