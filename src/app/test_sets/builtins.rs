use super::TestSets;
use super::import::{SetUpload, Target};
use crate::app::Result;
use crate::archive::{Content, Entry};
use crate::domain::{Actor, SetStatus};
use crate::program::BUILTINS;

impl TestSets {
    /// Imports each edition of a built-in package once, as an admin would upload it.
    pub async fn import_builtins(&self) -> Result<()> {
        // Several nodes may start at once.
        let _turn = self.store.lock("built-in problems").await?;
        self.changes.catch_up().await?;
        for builtin in BUILTINS {
            // A gzip file ends with the checksum and length of what it holds, which stay the
            // same when only the compressor changes.
            let edition = Some(hex::encode(&builtin.archive[builtin.archive.len() - 8..]));
            let existing = self.catalog.problem(builtin.slug).ok();
            if self.store.has_deleted_problem(builtin.slug).await? {
                continue;
            }
            if let Some(problem) = &existing {
                let sets = self.store.test_sets(problem.id).await?;
                let is_admins_own = sets.iter().all(|set| set.builtin.is_none());
                if is_admins_own
                    || sets.iter().any(|it| it.builtin == edition && it.status != SetStatus::Failed)
                {
                    continue;
                }
            }
            let package = Entry {
                path: format!("{}.tar.gz", builtin.slug),
                content: Content::from_bytes(builtin.archive),
            };
            let (target, reason) = match existing {
                Some(_) => {
                    (Target::Existing(builtin.slug), "A new edition of the built-in problem")
                }
                None => (Target::NewProblem(builtin.slug), ""),
            };
            let upload = SetUpload {
                files: vec![package],
                publish: existing
                    .is_none_or(|problem| !problem.customised || problem.live_set_id.is_none()),
                reason: reason.into(),
                builtin: edition,
                ..SetUpload::default()
            };
            self.import(Actor::Server, target, upload).await?;
        }
        Ok(())
    }
}
