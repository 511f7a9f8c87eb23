//! Looking at a whole data folder at once, for `backup`, `restore` and `doctor`.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use futures_util::{Stream, TryStreamExt};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, ConnectOptions, SqlitePool};

use super::{Files, Folder, Result, StoreError, migrate, pool};
use crate::domain::{FileRef, Hash};

/// Bad files beyond these are only counted.
const MOST_NAMED: usize = 100;

/// A data folder, open for reading only. It is never migrated, since a server of an older version
/// may be using it, and no file is swept from it meanwhile.
pub struct Inspection {
    reader: SqlitePool,
    files: Files,
    _pause: File,
}

/// The files that something refers to.
#[derive(Default)]
pub struct FileSurvey {
    pub count: u64,
    pub bytes: u64,
    /// What is wrong with each bad file, and what it belongs to.
    pub faults: Vec<String>,
}

impl Inspection {
    pub async fn open(folder: &Folder) -> Result<Self> {
        Self::open_copy(&folder.database(), folder).await
    }

    /// `database` stands in for the folder's own.
    pub(super) async fn open_copy(database: &Path, folder: &Folder) -> Result<Self> {
        let pause = folder.pause_sweeping()?;
        let options = SqliteConnectOptions::new()
            .filename(database)
            .read_only(true)
            .busy_timeout(Duration::from_secs(30))
            .disable_statement_logging();
        // One lists the files while the other reads them.
        let reader = pool(2).connect_with(options).await?;
        let files = Files::new(folder.clone(), reader.clone(), reader.clone());
        Ok(Self { reader, files, _pause: pause })
    }

    pub async fn close(self) {
        self.reader.close().await;
    }

    /// Fails unless this version could serve the database. `source` is what the user calls it.
    pub async fn check_version(&self, source: &Path) -> Result<()> {
        migrate::applied(&self.reader, source).await.map(drop)
    }

    /// Writes a consistent copy of the database, while others go on writing.
    pub(super) async fn copy_database(&self, to: &Path) -> Result<()> {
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

    /// Checks every needed file against its hash, and hands each sound one that is on disk, outside
    /// the database, to `visit`. It blocks.
    pub async fn survey_files(
        &self,
        mut visit: impl FnMut(FileRef, &Path) -> Result<()>,
    ) -> Result<FileSurvey> {
        let (mut survey, mut bad, mut unnamed) = (FileSurvey::default(), Vec::new(), 0);
        let mut needed = self.needed_files();
        while let Some(file) = needed.try_next().await? {
            survey.count += 1;
            survey.bytes = survey.bytes.saturating_add(file.size);
            let loaded = self.files.load(file).await;
            match loaded.and_then(|content| Files::verify(&content).map(|()| content)) {
                Ok(content) => content.path().map_or(Ok(()), |path| visit(file, path))?,
                Err(_) if bad.len() == MOST_NAMED => unnamed += 1,
                Err(StoreError::Unusable(fault)) => bad.push((file.hash, fault)),
                Err(error) => {
                    let hash = file.hash;
                    bad.push((hash, format!("the stored file {hash} cannot be read ({error})")));
                }
            }
        }
        drop(needed);
        let owners = self.owners(bad.iter().map(|(hash, _)| *hash).collect()).await?;
        survey.faults.extend(bad.into_iter().map(|(hash, fault)| match owners.get(&hash) {
            Some(owner) => format!("{fault}: it is {owner}"),
            None => fault,
        }));
        survey.faults.extend((unnamed > 0).then(|| format!("{unnamed} more files are bad")));
        Ok(survey)
    }

    fn needed_files(&self) -> impl Stream<Item = Result<FileRef>> + Unpin {
        sqlx::query_as("SELECT DISTINCT hash, size FROM needed_files")
            .fetch(&self.reader)
            .map_ok(|(hash, size): (Hash, u64)| FileRef { hash, size })
            .map_err(StoreError::from)
    }

    /// For each file, the first thing that refers to it, in words.
    async fn owners(&self, hashes: Vec<Hash>) -> Result<HashMap<Hash, String>> {
        if hashes.is_empty() {
            return Ok(HashMap::new());
        }
        // The first schema has room for one source file.
        let sources = match migrate::applied(&self.reader, self.files.folder.path()).await? {
            1 => "json_array(json(s.source)) AS sources",
            _ => "s.sources",
        };
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "WITH sent AS NOT MATERIALIZED (
                 SELECT s.outputs, {sources}, format('submission %s by %s', s.id, u.name) AS name
                 FROM submissions s JOIN users u ON u.id = s.user_id WHERE NOT s.purged),
             sets AS NOT MATERIALIZED (
                 SELECT t.spec, t.details, format('%s, test set %d', p.slug, t.version) AS name
                 FROM test_sets t JOIN problems p ON p.id = t.problem_id),
             sides (side) AS (VALUES ('input'), ('answer')),
             owned (file, owner) AS (
                 SELECT value -> 'file',
                        format('the output for test %s of %s', value ->> 'test', name)
                 FROM sent, json_each(outputs)
                 UNION ALL SELECT value -> 'file', 'a source file of ' || name
                 FROM sent, json_each(sources)
                 UNION ALL SELECT value -> side,
                                  format('the %s of test %s of %s', side, value ->> 'name', name)
                 FROM sets, json_each(spec, '$.tests'), sides
                 UNION ALL SELECT value, format('the attachment %s of %s', key, name)
                 FROM sets, json_each(details, '$.attachments')
                 UNION ALL SELECT value, format('the attachment %s of %s', key, slug)
                 FROM problems, json_each(texts, '$.attachments')
                 UNION ALL SELECT iif(side = 'input', input, answer),
                                  format('the %s of attempt %s', side, id)
                 FROM attempts, sides)
             SELECT file ->> 'hash',
                    min(owner) || iif(count(*) > 1, format(' (and %d more)', count(*) - 1), '')
             FROM owned WHERE file ->> 'hash' IN (SELECT value FROM json_each($1)) GROUP BY 1",
        )));
        Ok(query.bind(Json(hashes)).fetch_all(&self.reader).await?.into_iter().collect())
    }
}
