use std::io;
use std::sync::Arc;

use sqlx::sqlite::SqliteError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {}", cause_of(.0))]
    Sql(#[from] sqlx::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The data folder is not as it should be.
    #[error("{0}")]
    Unusable(String),
    /// The bucket of several machines has failed.
    #[error("the file store failed: {0}")]
    Bucket(String),
    /// This node has been cut off from the others for so long that they went on without it.
    #[error("a lease has lapsed, so the work under it was not stored")]
    Lapsed,
    /// A commit has failed for all who shared it.
    #[error("{0}")]
    Shared(Arc<StoreError>),
}

/// Without sqlx's own words for a broken connection.
pub(super) fn cause_of(error: &sqlx::Error) -> String {
    if let sqlx::Error::Io(cause) = error { cause.to_string() } else { error.to_string() }
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// What to expect of trying again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It will work once there is room.
    DiskFull,
    /// The machine had a bad moment, as when it ran out of open files.
    Passing,
    /// It will work once the database or the file store answers again.
    Outage,
    /// It will work once the operator has mended the database.
    Damaged,
    /// The same will happen again.
    Lasting,
}

impl StoreError {
    pub fn outlook(&self) -> Outlook {
        match self {
            Self::Sql(sqlx::Error::Database(error)) => {
                let code = error.code().unwrap_or_default();
                match error.try_downcast_ref::<SqliteError>() {
                    Some(_) => sqlite_outlook(code.parse().unwrap_or(0)),
                    None => postgres_outlook(&code),
                }
            }
            Self::Sql(sqlx::Error::Io(_)) | Self::Bucket(_) | Self::Lapsed => Outlook::Outage,
            Self::Sql(sqlx::Error::RowNotFound | sqlx::Error::ColumnDecode { .. }) => {
                Outlook::Lasting
            }
            Self::Sql(_) => Outlook::Passing,
            Self::Io(error) if crate::archive::is_disk_full(error) => Outlook::DiskFull,
            Self::Io(error) if is_about_the_path(error) => Outlook::Lasting,
            Self::Io(_) => Outlook::Passing,
            Self::Unusable(_) => Outlook::Lasting,
            Self::Shared(error) => error.outlook(),
        }
    }
}

/// The low byte of SQLite's code is its kind.
fn sqlite_outlook(code: u32) -> Outlook {
    const IOERR_WRITE: u32 = 778;
    const IOERR_SHMSIZE: u32 = 4874;
    const FULL: u32 = 13;
    const ERROR: u32 = 1;
    const CORRUPT: u32 = 11;
    const NOTADB: u32 = 26;
    const TOOBIG: u32 = 18;
    const CONSTRAINT: u32 = 19;
    match (code, code & 0xff) {
        (IOERR_WRITE | IOERR_SHMSIZE, _) | (_, FULL) => Outlook::DiskFull,
        (_, ERROR | CORRUPT | NOTADB) => Outlook::Damaged,
        (_, TOOBIG | CONSTRAINT) => Outlook::Lasting,
        _ => Outlook::Passing,
    }
}

/// The first two characters of PostgreSQL's code are its class.
fn postgres_outlook(code: &str) -> Outlook {
    const DISK_FULL: &str = "53100";
    match code.get(..2) {
        _ if code == DISK_FULL => Outlook::DiskFull,
        // A table or function is missing, or data is corrupt.
        Some("42" | "XX") => Outlook::Damaged,
        // A value is unfit, breaks a constraint, or is too large.
        Some("22" | "23" | "54") => Outlook::Lasting,
        _ => Outlook::Passing,
    }
}

/// Something else than a file stands where one belongs.
fn is_about_the_path(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ELOOP) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::IsADirectory | io::ErrorKind::NotADirectory)
}
