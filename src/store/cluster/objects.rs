//! Large files, in the bucket. Each has a row that names its object.

use std::collections::HashMap;
use std::io;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Cluster, SharedPin};
use crate::archive::{Content, Scratch};
use crate::domain::{FileRef, Hash};
use crate::store::files::{link_or_copy, unusable};
use crate::store::sql::{List, Query};
use crate::store::{Outlook, Result, StoreError, Tx};

const UPLOADS_AT_ONCE: usize = 4;

impl Tx {
    /// Gives each a row, or its row a new id, and returns the names of their objects.
    pub(super) async fn name_objects(
        &mut self,
        hashes: Vec<Hash>,
    ) -> Result<HashMap<Hash, String>> {
        let query = Query::new(
            "INSERT INTO files (hash, object)
             SELECT value, 'files/' || value || '.' || left(CAST(gen_random_uuid() AS TEXT), 8)
             FROM (SELECT DISTINCT value FROM json_each($1)) wanted
             ON CONFLICT (hash) DO UPDATE SET id = excluded.id RETURNING hash, object",
        );
        Ok(query.bind(List(hashes)).fetch_all(&mut self.0).await?.into_iter().collect())
    }
}

impl Cluster {
    /// An existing object is replaced, which also mends a damaged one.
    pub(in crate::store) async fn upload(
        &self,
        contents: Vec<Content>,
        pin: &SharedPin,
    ) -> Result<()> {
        let hashes = Vec::from_iter(contents.iter().map(|content| content.hash));
        let mut tx = Tx::begin(&self.writer).await?;
        let mut names = tx.name_objects(hashes.clone()).await?;
        tx.pin(pin, hashes).await?;
        tx.commit().await?;
        let named = contents.into_iter().filter_map(|it| Some((names.remove(&it.hash)?, it)));
        let uploads = Vec::from_iter(named.map(|(name, content)| self.upload_one(name, content)));
        stream::iter(uploads).buffer_unordered(UPLOADS_AT_ONCE).try_collect().await
    }

    async fn upload_one(&self, name: String, content: Content) -> Result<()> {
        self.services.bucket.put(&name, &content).await?;
        let (folder, Content { hash, size, .. }) = (self.folder.clone(), content.clone());
        let copy =
            tokio::task::spawn_blocking(move || link_or_copy(&folder, &content, &folder.files()));
        // The copy only saves fetching it again.
        if let Ok(Ok(path)) = copy.await {
            self.copies.add(Content::temporary(path, hash, size));
        }
        Ok(())
    }

    /// This node's copy, which has been checked against its hash.
    pub(in crate::store) async fn download(&self, file: FileRef) -> Result<Content> {
        let _turn = self.copies.fetching.take(&file.hash.to_string()).await;
        if let Some(copy) = self.copies.get(file.hash) {
            return Ok(copy);
        }
        let fetched = match self.fetch(file).await {
            Err(error) if error.outlook() == Outlook::DiskFull => {
                self.copies.clear();
                self.fetch(file).await?
            }
            fetched => fetched?,
        };
        self.copies.add(fetched.clone());
        Ok(fetched)
    }

    /// A file counts as damaged or missing only where a store that works says so, since that can
    /// decide a verdict.
    async fn fetch(&self, FileRef { hash, size }: FileRef) -> Result<Content> {
        let query = Query::new("SELECT object FROM files WHERE hash = $1").bind(hash);
        let name: Option<String> = query.fetch_optional(&self.reader).await?;
        let (name, bucket) =
            (name.ok_or_else(|| unusable(hash, "missing"))?, &self.services.bucket);
        std::fs::create_dir_all(self.folder.files())?;
        let get = || bucket.get(&name, Scratch::on_disk(self.folder.files()).writer());
        let (first, again) = match get().await? {
            Some(content) if content.hash == hash => return Ok(content),
            first => (first, get().await?),
        };
        let stated = bucket.size_of(&name).await?;
        match (first, again) {
            (_, Some(content)) if content.hash == hash => Ok(content),
            (None, None) if stated.is_none() => {
                self.check_mark().await.and(Err(unusable(hash, "missing")))
            }
            (Some(first), Some(again))
                if first.hash == again.hash && stated == Some(again.size) =>
            {
                Err(unusable(hash, "damaged"))
            }
            _ => Err(StoreError::Bucket(format!("it did not send the {size} bytes of {name}"))),
        }
    }

    async fn mark(&self) -> Result<(String, bool)> {
        Ok(Query::new("SELECT 'judge-' || id, is_marked FROM judge")
            .fetch_one(&self.reader)
            .await?)
    }

    /// Fails unless the bucket answers, and is the one that holds this database's files.
    pub async fn check_mark(&self) -> Result<()> {
        let (name, is_marked) = self.mark().await?;
        if self.services.bucket.size_of(&name).await?.is_some() || !is_marked {
            return Ok(());
        }
        Err(StoreError::Bucket(format!(
            "{} is not where {} keeps its files, since it lacks the object {name}",
            self.services.files(),
            self.services.database()
        )))
    }

    /// As `check_mark`. The first to ask makes the bucket this database's.
    pub async fn check_bucket(&self) -> Result<()> {
        if let (name, false) = self.mark().await? {
            let words =
                Content::from_bytes("The files of an outjudge are here. Keep this object.\n");
            self.services.bucket.put(&name, &words).await?;
            Query::new("UPDATE judge SET is_marked = true").execute(&self.writer).await?;
        }
        self.check_mark().await
    }

    /// For a file that no row names yet.
    pub(super) async fn upload_unnamed(&self, content: &Content) -> Result<String> {
        let generation = getrandom::u32().map_err(io::Error::other)?;
        let name = format!("files/{}.{generation:08x}", content.hash);
        self.services.bucket.put(&name, content).await.map(|()| name)
    }
}
