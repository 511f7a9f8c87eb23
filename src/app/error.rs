use std::fmt;
use std::io;

use crate::archive::{ArchiveError, NoRoom};
use crate::domain::{Refusal, Right, Size};
use crate::judging::SystemError;
use crate::locale::{Text, text};
use crate::package::PackageError;
use crate::store::{Outlook, StoreError};

/// One thing that is wrong with a request.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The field that it is about, so that a form can show it there.
    pub field: Option<&'static str>,
    pub text: Text,
}

impl Fault {
    pub fn at(field: &'static str, text: impl Into<Text>) -> Self {
        Self { field: Some(field), text: text.into() }
    }
}

/// Why a use case did not happen. All texts but that of `System` are for the user.
#[derive(Debug)]
pub enum Error {
    Unauthenticated(Text),
    Forbidden(Text),
    NotFound(Text),
    Invalid(Vec<Fault>),
    Conflict(Text),
    TooLarge(Text),
    /// This user has reached a limit of their own, and can try again later.
    TooMany {
        text: Text,
        retry_seconds: u64,
    },
    /// The whole server has reached a limit, and anyone can try again later.
    Busy {
        text: Text,
        retry_seconds: u64,
    },
    TimedOut(Text),
    System(SystemError),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn invalid(text: impl Into<Text>) -> Self {
        Self::all_of(vec![text.into()])
    }

    pub fn at(field: &'static str, text: impl Into<Text>) -> Self {
        Self::Invalid(vec![Fault::at(field, text)])
    }

    pub fn all_of(texts: Vec<impl Into<Text>>) -> Self {
        Self::Invalid(
            texts.into_iter().map(|text| Fault { field: None, text: text.into() }).collect(),
        )
    }

    /// For what only staff can ask for. A contestant's refusal needs a message of its own.
    pub fn not_found(what: impl fmt::Display) -> Self {
        Self::NotFound(format!("There is no {what}.").into())
    }

    pub fn refused(right: Right) -> Self {
        Self::Forbidden(right.refusal())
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
    pub fn check(checks: impl IntoIterator<Item = (&'static str, Result<(), Text>)>) -> Result<()> {
        let failed = checks.into_iter().filter_map(|(at, check)| Some(Fault::at(at, check.err()?)));
        let faults: Vec<Fault> = failed.collect();
        if faults.is_empty() { Ok(()) } else { Err(Self::Invalid(faults)) }
    }
}

/// One of the checks for [`Error::check`].
pub fn require(holds: bool, text: impl Into<Text>) -> Result<(), Text> {
    if holds { Ok(()) } else { Err(text.into()) }
}

impl Error {
    /// One for each thing that is wrong.
    pub fn causes(&self) -> Vec<Text> {
        vec![match self {
            Self::Unauthenticated(text)
            | Self::Forbidden(text)
            | Self::NotFound(text)
            | Self::Conflict(text)
            | Self::TooLarge(text)
            | Self::TooMany { text, .. }
            | Self::Busy { text, .. }
            | Self::TimedOut(text) => text.clone(),
            Self::System(error) if !self.is_disk_full() => error.to_string().into(),
            Self::System(_) => text!("disk-full"),
            Self::Invalid(faults) => return faults.iter().map(|it| it.text.clone()).collect(),
        }]
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Beyond these, causes are only in the list.
        const QUOTED: usize = 10;
        let causes = self.causes();
        let quoted = Vec::from_iter(causes.iter().take(QUOTED).map(Text::to_string));
        f.write_str(&quoted.join(" "))?;
        match causes.len() - quoted.len() {
            0 => Ok(()),
            more => write!(f, " And {more} more."),
        }
    }
}

impl std::error::Error for Error {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooOften { rate, retry_seconds } => {
                let limit = (rate.in_words)(rate.most);
                let text = text!("rate-reached", limit, seconds = retry_seconds);
                Self::TooMany { text, retry_seconds }
            }
            Refusal::OverQuota(quota) => Self::TooLarge(text!("over-quota", quota = Size(quota))),
            Refusal::Barred => Self::Forbidden(text!("account-erased")),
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
            Some(no_room) => Self::TooLarge(no_room.in_words()),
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
