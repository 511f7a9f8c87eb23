use std::io;
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Sql(#[from] sqlx::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The data folder is not as it should be.
    #[error("{0}")]
    Unusable(String),
    /// A commit has failed for all who shared it.
    #[error("{0}")]
    Shared(Arc<StoreError>),
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// What to expect of trying again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It will work once there is room.
    DiskFull,
    /// The machine had a bad moment, as when it ran out of open files.
    Passing,
    /// It will work once the operator has mended the database.
    Damaged,
    /// The same will happen again.
    Lasting,
}

impl StoreError {
    pub fn outlook(&self) -> Outlook {
        match self {
            Self::Sql(sqlx::Error::Database(error)) => {
                sqlite_outlook(error.code().and_then(|code| code.parse().ok()).unwrap_or(0))
            }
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

/// Something else than a file stands where one belongs.
fn is_about_the_path(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ELOOP) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::IsADirectory | io::ErrorKind::NotADirectory)
}
