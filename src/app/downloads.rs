//! What each user is downloading, and which inputs they have. A browser cannot say which test set its outputs are for, so the
//! server remembers what it handed out.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Error, ProblemContext, Result};
use crate::domain::{Test, TestSetId, User, UserId};
use crate::judging::{ReadySet, ReadySets};
use crate::locale::text;
use crate::store::Store;

/// More than a browser opens at once.
const MOST_EACH: usize = 16;
/// A script that fetches many files side by side only has to wait.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Downloads {
    pub(super) store: Arc<Store>,
    pub(super) sets: Arc<ReadySets>,
    pub(super) slots: Mutex<HashMap<UserId, Arc<Semaphore>>>,
}

/// The set from which a user last downloaded each test. None stands for all the others.
#[derive(Default)]
pub struct HeldInputs(HashMap<Option<String>, Arc<ReadySet>>);

impl HeldInputs {
    fn set_of(&self, test: &str) -> Option<&ReadySet> {
        self.0.get(&Some(test.into())).or(self.0.get(&None)).map(Arc::as_ref)
    }

    pub fn has_any_of(&self, set: TestSetId) -> bool {
        self.0.values().any(|held| held.id == set)
    }

    /// Whether the user has another input under this test's name.
    pub fn is_out_of_date(&self, test: &Test) -> bool {
        let held = self
            .set_of(&test.name)
            .and_then(|set| set.spec.tests.get(set.scheme.tests.position(&test.name)?));
        held.is_some_and(|held| held.input != test.input)
    }
}

impl Downloads {
    /// Permission for one download that is too long to be sent at once.
    pub async fn admit(&self, user: &User) -> Result<OwnedSemaphorePermit> {
        let new = || Arc::new(Semaphore::new(MOST_EACH));
        let slots = self.slots.lock().entry(user.id).or_insert_with(new).clone();
        let slot = tokio::time::timeout(LONGEST_WAIT, slots.acquire_owned()).await;
        slot.ok().and_then(Result::ok).ok_or_else(|| {
            let text = text!("downloads-own-limit", most_each = MOST_EACH);
            Error::TooMany { text, retry_seconds: 2 }
        })
    }

    pub async fn held(&self, context: &ProblemContext, user: &User) -> Result<HeldInputs> {
        let mut held = HashMap::new();
        for (test, set) in self.store.downloads(context.problem.id, user.id).await? {
            held.insert(test, self.sets.get(set).await?);
        }
        Ok(HeldInputs(held))
    }

    /// Without a test, the user gets them all. A full disk must not keep anyone from their inputs.
    pub async fn note(&self, context: &ProblemContext, user: &User, test: Option<&str>) {
        let note = async {
            let (held, set) = (self.held(context, user).await?, context.set.id);
            let is_known = match test {
                Some(test) => held.set_of(test).is_some_and(|held| held.id == set),
                None => held.0.contains_key(&None) && held.0.values().all(|held| held.id == set),
            };
            if !is_known {
                let mut tx = self.store.begin_shared().await?;
                tx.insert_download((context.problem.id, context.contest_id()), user.id, test, set)
                    .await?;
                tx.commit().await?;
            }
            Result::<()>::Ok(())
        };
        if let Err(error) = note.await {
            tracing::warn!(%error, "a download could not be recorded");
        }
    }
}
