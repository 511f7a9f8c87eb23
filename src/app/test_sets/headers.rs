//! Headers, such as `testlib.h`, that admins store once for every package that lacks its own.

use super::TestSets;
use super::programs::read_headers;
use crate::app::{Admin, Error, Result, Teacher, require};
use crate::archive::Entry;
use crate::domain::check_label;

impl TestSets {
    pub async fn header_names(&self, _: &Teacher) -> Result<Vec<String>> {
        Ok(self.store.headers().await?.into_keys().collect())
    }

    /// Each replaces the one of its name. Sets that exist keep the text that they were built with.
    pub async fn store_headers(&self, by: &Admin, files: &[Entry]) -> Result<Vec<String>> {
        let is_header = |file: &Entry| {
            let fault =
                format!("`{:.80}` is not named like a header, such as `testlib.h`.", file.path);
            let has_ending = [".h", ".hh", ".hpp"].iter().any(|it| file.path.ends_with(it));
            check_label("header's name", &file.path)
                .and(require(has_ending && !file.path.contains('/'), &fault))
        };
        Error::check([
            ("file", require(!files.is_empty(), "No header was sent.")),
            ("file", files.iter().try_for_each(is_header)),
        ])?;
        let (headers, mut tx) = (read_headers(files)?, self.changes.begin(by.actor()).await?);
        for (name, text) in &headers {
            tx.put_header(name, text).await?;
        }
        tx.commit("store headers", &Vec::from_iter(headers.into_keys()).join(", ")).await?;
        Ok(self.store.headers().await?.into_keys().collect())
    }
}
