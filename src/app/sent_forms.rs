//! The lasting record of forms that have acted, so that none acts again after a restart.

use std::sync::Arc;

use super::Result;
use crate::domain::{Clock, Hash};
use crate::store::{SentForm, Store};

/// Longer than a tab stays open.
const KEPT_DAYS: i64 = 30;

pub struct SentForms {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
}

impl SentForms {
    pub async fn find(&self, digest: Hash) -> Result<Option<SentForm>> {
        Ok(self.store.sent_form(digest).await?)
    }

    pub async fn add(&self, digest: Hash, form: &SentForm) -> Result<()> {
        let mut tx = self.store.begin_shared().await?;
        tx.insert_sent_form(digest, form, self.clock.now()).await?;
        Ok(tx.commit().await?)
    }

    pub async fn forget_old_ones(&self) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.delete_sent_forms(self.clock.now().plus_seconds(-KEPT_DAYS * 86_400)).await?;
        Ok(tx.commit().await?)
    }
}
