use super::sql::{Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{Hash, Time};

pub struct SentForm {
    /// The page that it led to. None where the reply was itself a page.
    pub location: Option<String>,
}

from_row!(SentForm { location });

impl Store {
    pub async fn sent_form(&self, digest: Hash) -> Result<Option<SentForm>> {
        let query = Query::new("SELECT location FROM sent_forms WHERE digest = $1");
        Ok(query.bind(digest).fetch_optional(&self.reader).await?)
    }
}

impl Tx {
    pub async fn insert_sent_form(
        &mut self,
        digest: Hash,
        form: &SentForm,
        at: Time,
    ) -> Result<()> {
        let query = Query::new("INSERT INTO sent_forms VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        query.bind(digest).bind(&form.location).bind(at).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn delete_sent_forms(&mut self, before: Time) -> Result<()> {
        let query = Query::new("DELETE FROM sent_forms WHERE at < $1").bind(before);
        query.execute(&mut self.0).await?;
        Ok(())
    }
}
