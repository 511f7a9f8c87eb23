use std::fmt;
use std::io;

use crate::archive::{ArchiveError, NoRoom};
use crate::domain::{Refusal, Right, Size};
use crate::judging::SystemError;
use crate::package::PackageError;
use crate::store::{Outlook, StoreError};

/// One thing that is wrong with a request.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The field that it is about, so that a form can show it there.
    pub field: Option<&'static str>,
    pub text: String,
}

impl Fault {
    pub fn at(field: &'static str, text: impl Into<String>) -> Self {
        Self { field: Some(field), text: text.into() }
    }
}

/// Why a use case did not happen. All texts but that of `System` are for the user.
#[derive(Debug)]
pub enum Error {
    Unauthenticated(String),
    Forbidden(String),
    NotFound(String),
    Invalid(Vec<Fault>),
    Conflict(String),
    TooLarge(String),
    /// This user has reached a limit of their own, and can try again later.
    TooMany {
        text: String,
        retry_seconds: u64,
    },
    /// The whole server has reached a limit, and anyone can try again later.
    Busy {
        text: String,
        retry_seconds: u64,
    },
    TimedOut(String),
    System(SystemError),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn invalid(text: impl Into<String>) -> Self {
        Self::all_of(vec![text.into()])
    }

    pub fn at(field: &'static str, text: impl Into<String>) -> Self {
        Self::Invalid(vec![Fault::at(field, text)])
    }

    pub fn all_of(texts: Vec<String>) -> Self {
        Self::Invalid(texts.into_iter().map(|text| Fault { field: None, text }).collect())
    }

    pub fn not_found(what: impl fmt::Display) -> Self {
        Self::NotFound(format!("There is no {what}."))
    }

    pub fn refused(right: Right) -> Self {
        Self::Forbidden(right.refusal().into())
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::System(SystemError::lasting(cause))
    }

    /// What to expect of trying again.
    pub fn outlook(&self) -> Outlook {
        if let Self::System(error) = self { error.outlook } else { Outlook::Lasting }
    }

    pub fn is_disk_full(&self) -> bool {
        self.outlook() == Outlook::DiskFull
    }

    pub fn is_outage(&self) -> bool {
        self.outlook() == Outlook::Outage
    }

    /// Whether the cause is for the log alone, and not for the user.
    pub fn is_internal(&self) -> bool {
        matches!(self, Self::System(_)) && !self.is_disk_full()
    }

    /// Fails with every check that failed, each at its field.
    pub fn check(
        checks: impl IntoIterator<Item = (&'static str, Result<(), String>)>,
    ) -> Result<()> {
        let failed = checks.into_iter().filter_map(|(at, check)| Some(Fault::at(at, check.err()?)));
        let faults: Vec<Fault> = failed.collect();
        if faults.is_empty() { Ok(()) } else { Err(Self::Invalid(faults)) }
    }
}

/// One of the checks for [`Error::check`].
pub fn require(holds: bool, text: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(text.into()) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Beyond these, causes are only in the list.
        const QUOTED: usize = 10;
        match self {
            Self::Unauthenticated(text)
            | Self::Forbidden(text)
            | Self::NotFound(text)
            | Self::Conflict(text)
            | Self::TooLarge(text)
            | Self::TooMany { text, .. }
            | Self::Busy { text, .. }
            | Self::TimedOut(text) => f.write_str(text),
            Self::System(error) if !self.is_disk_full() => error.fmt(f),
            Self::System(_) => f.write_str(
                "The server's disk is full, so nothing was stored. Try again when there is room.",
            ),
            Self::Invalid(faults) => {
                let quoted: Vec<&str> = faults.iter().take(QUOTED).map(|f| &*f.text).collect();
                f.write_str(&quoted.join(" "))?;
                match faults.len() - quoted.len() {
                    0 => Ok(()),
                    more => write!(f, " And {more} more."),
                }
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooOften { rate, retry_seconds } => {
                let (most, of_what) = (rate.most, rate.of_what);
                let text =
                    format!("The limit is {most} {of_what}. Try again in {retry_seconds} s.");
                Self::TooMany { text, retry_seconds }
            }
            Refusal::OverQuota(quota) => Self::TooLarge(format!(
                "This would take your stored outputs past the quota of {} (--user-quota). An admin \
                 can raise it or purge old outputs.",
                Size(quota)
            )),
            Refusal::Barred => Self::Forbidden("This account has been erased.".into()),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::System(error.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.get_ref().and_then(|cause| cause.downcast_ref::<NoRoom>()) {
            Some(no_room) => Self::TooLarge(no_room.to_string()),
            None => StoreError::from(error).into(),
        }
    }
}

impl From<ArchiveError> for Error {
    fn from(error: ArchiveError) -> Self {
        match error {
            ArchiveError::TooLarge(text) => Self::TooLarge(text),
            ArchiveError::Invalid(text) => Self::invalid(text),
            ArchiveError::Io(error) => error.into(),
        }
    }
}

impl From<PackageError> for Error {
    fn from(error: PackageError) -> Self {
        match error {
            PackageError::Faults { faults, .. } => Self::all_of(faults),
            PackageError::Archive(error) => error.into(),
        }
    }
}

impl From<SystemError> for Error {
    fn from(error: SystemError) -> Self {
        Self::System(error)
    }
}
