use std::collections::BTreeMap;

use super::sql::Query;
use super::{Result, Store, Tx};

impl Store {
    pub async fn headers(&self) -> Result<BTreeMap<String, String>> {
        let rows = Query::new("SELECT name, text FROM headers").fetch_all(&self.reader).await?;
        Ok(rows.into_iter().collect())
    }
}

impl Tx {
    pub async fn put_header(&mut self, name: &str, text: &str) -> Result<()> {
        let query = Query::new(
            "INSERT INTO headers VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET text = $2",
        );
        query.bind(name).bind(text).execute(&mut self.0).await?;
        Ok(())
    }
}
