//! Looking at all of a judge's data at once, for `backup`, `restore` and `doctor`.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::sql::{List, Pool, Query, sqlite};
use super::{Cluster, Files, Folder, Outlook, Result, StoreError, migrate};
use crate::domain::{FileRef, Hash};

/// Bad files beyond these are only counted.
const MOST_NAMED: usize = 100;

/// A judge's data, open for reading only. It is never migrated, since a server of an older version
/// may be using it, and no file is swept from it meanwhile.
pub struct Inspection {
    reader: Pool,
    files: Files,
    _pause: Box<dyn Send + Sync>,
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
        let pause = Box::new(folder.pause_sweeping()?);
        let reader = read_only(&folder.database()).await?;
        let files = Files::new(folder.clone(), reader.clone(), reader.clone(), None);
        Ok(Self { reader, files, _pause: pause })
    }

    pub async fn of_cluster(cluster: &Arc<Cluster>) -> Result<Self> {
        let (pause, reader) = (Box::new(cluster.pause_sweeping().await?), cluster.reader.clone());
        let files = Files::new(
            cluster.folder.clone(),
            reader.clone(),
            reader.clone(),
            Some(cluster.clone()),
        );
        Ok(Self { reader, files, _pause: pause })
    }

    /// Writes a consistent copy of the database for SQLite, while others go on writing. The copy's
    /// large files are this one's, so keep this open.
    pub(super) async fn copy_database(&self, to: &Path) -> Result<Self> {
        match &self.files.cluster {
            Some(cluster) => cluster.copy_to_sqlite(to).await?,
            None => {
                let query = Query::new("VACUUM INTO $1").bind(&*to.to_string_lossy());
                query.execute(&self.reader).await.map(drop)?;
            }
        }
        let (reader, Files { folder, cluster, .. }) = (read_only(to).await?, self.files.clone());
        let files = Files::new(folder, reader.clone(), reader.clone(), cluster);
        Ok(Self { reader, files, _pause: Box::new(()) })
    }

    pub async fn close(self) {
        if let (Some(cluster), Pool::Postgres(_)) = (&self.files.cluster, &self.reader) {
            cluster.leave().await;
        }
        self.reader.close().await;
    }

    /// Fails unless this version could serve the database. `source` is what the user calls it.
    pub async fn check_version(&self, source: impl Display) -> Result<()> {
        migrate::applied(&self.reader, source).await.map(drop)
    }

    /// What SQLite's own checks find.
    pub async fn database_faults(&self) -> Result<Vec<String>> {
        Ok(Query::new(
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
        let needed = Query::new("SELECT DISTINCT hash, size FROM needed_files");
        for (hash, size) in needed.fetch_all(&self.reader).await? {
            let file = FileRef { hash, size };
            survey.count += 1;
            survey.bytes = survey.bytes.saturating_add(file.size);
            let loaded = self.files.load(file).await;
            match loaded.and_then(|content| Files::verify(&content).map(|()| content)) {
                Ok(content) => content.path().map_or(Ok(()), |path| visit(file, path))?,
                Err(error) if error.outlook() == Outlook::Outage => return Err(error),
                Err(_) if bad.len() == MOST_NAMED => unnamed += 1,
                Err(StoreError::Unusable(fault)) => bad.push((file.hash, fault)),
                Err(error) => {
                    bad.push((hash, format!("the stored file {hash} cannot be read ({error})")));
                }
            }
        }
        let owners = self.owners(bad.iter().map(|(hash, _)| *hash).collect()).await?;
        survey.faults.extend(bad.into_iter().map(|(hash, fault)| match owners.get(&hash) {
            Some(owner) => format!("{fault}: it is {owner}"),
            None => fault,
        }));
        survey.faults.extend((unnamed > 0).then(|| format!("{unnamed} more files are bad")));
        Ok(survey)
    }

    /// For each file, the first thing that refers to it, in words.
    async fn owners(&self, hashes: Vec<Hash>) -> Result<HashMap<Hash, String>> {
        if hashes.is_empty() {
            return Ok(HashMap::new());
        }
        // The first schema has room for one source file.
        let is_first = matches!(self.reader, Pool::Sqlite(_))
            && migrate::applied(&self.reader, self.files.folder.path().display()).await? == 1;
        let sources = if is_first { "json_array(json(s.source)) AS sources" } else { "s.sources" };
        let query = Query::new(format!(
            "WITH sent AS NOT MATERIALIZED (
                 SELECT s.outputs, {sources}, format('submission %s by %s', s.id, u.name) AS name
                 FROM submissions s JOIN users u ON u.id = s.user_id WHERE NOT s.purged),
             sets AS NOT MATERIALIZED (
                 SELECT t.spec, t.details, format('%s, test set %s', p.slug, t.version) AS name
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
                 FROM sets, json_each(spec -> 'tests'), sides
                 UNION ALL SELECT value, format('the attachment %s of %s', key, name)
                 FROM sets, json_each(details -> 'attachments')
                 UNION ALL SELECT value, format('the attachment %s of %s', key, slug)
                 FROM problems, json_each(texts -> 'attachments')
                 UNION ALL SELECT iif(side = 'input', input, answer),
                                  format('the %s of attempt %s', side, id)
                 FROM attempts, sides)
             SELECT file ->> 'hash',
                    min(owner) || iif(count(*) > 1, format(' (and %s more)', count(*) - 1), '')
             FROM owned WHERE file ->> 'hash' IN (SELECT value FROM json_each($1)) GROUP BY 1",
        ));
        Ok(query.bind(List(hashes)).fetch_all(&self.reader).await?.into_iter().collect())
    }
}

async fn read_only(database: &Path) -> Result<Pool> {
    Ok(Pool::Sqlite(sqlite::pool(1).connect_with(sqlite::options(database).read_only(true)).await?))
}
