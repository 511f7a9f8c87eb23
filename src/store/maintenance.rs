//! Looking at the whole store at once, for `backup` and `doctor`.

use std::path::Path;

use futures_util::{Stream, TryStreamExt};

use super::files::LARGEST_ROW;
use super::{Result, Store, StoreError};
use crate::domain::{FileRef, Hash};

impl Store {
    /// Writes a consistent copy of the database, while others go on writing.
    pub async fn copy_database(&self, to: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO $1").bind(to.to_string_lossy()).execute(&self.reader).await?;
        Ok(())
    }

    /// What SQLite's own checks find.
    pub async fn database_faults(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
             UNION ALL
             SELECT 'a row of ' || \"table\" || ' refers to a missing row of ' || parent
             FROM pragma_foreign_key_check LIMIT 100",
        )
        .fetch_all(&self.reader)
        .await?)
    }

    /// Every file that something refers to, once.
    pub fn needed_files(&self) -> impl Stream<Item = Result<FileRef>> {
        self.needed_files_from(0)
    }

    /// Those of them that are on disk, outside the database.
    pub fn needed_large_files(&self) -> impl Stream<Item = Result<FileRef>> {
        self.needed_files_from(LARGEST_ROW + 1)
    }

    fn needed_files_from(&self, size: u64) -> impl Stream<Item = Result<FileRef>> {
        sqlx::query_as("SELECT DISTINCT hash, size FROM needed_files WHERE size >= $1")
            .bind(size as i64)
            .fetch(&self.reader)
            .map_ok(|(hash, size): (Hash, u64)| FileRef { hash, size })
            .map_err(StoreError::from)
    }
}
