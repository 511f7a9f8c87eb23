//! New problems from an upload that may hold several. Each is imported by itself, so that one
//! fault holds up no other.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{SetChanges, SetUpload, Target, TestSets};
use crate::app::{Error, Result, Teacher, UploadKind, blocking};
use crate::archive::Budget;
use crate::package::{self, ProblemFiles, Several, Split};

/// A refusal is stored nowhere else, and matters only to who just sent it.
const KEPT_FOR: Duration = Duration::from_hours(12);

pub enum Created {
    One { version: u32 },
    Several { batch: Uuid },
}

/// What became of the problems of one upload.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub problems: Vec<BatchProblem>,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct BatchProblem {
    pub folder: String,
    pub slug: String,
    /// Its test set's version, or why it was refused.
    pub outcome: Result<u32, String>,
}

fn key_of(by: &Teacher, id: Uuid) -> String {
    format!("batch/{}/{id}", by.id.0)
}

impl TestSets {
    /// `slug` names the problem if there is only one.
    pub async fn create_problems(
        &self,
        by: &Teacher,
        slug: &str,
        mut upload: SetUpload,
    ) -> Result<Created> {
        let files = std::mem::take(&mut upload.files);
        let mut budget = Budget::new(UploadKind::TestSet.bounds(&self.settings));
        let scratch = self.uploads.scratch();
        match blocking(move || Ok(package::split(files, &scratch, &mut budget)?)).await? {
            Split::One(files) => {
                let upload = SetUpload { files, ..upload };
                let (_, version) =
                    self.import(by.actor(), Target::NewProblem(slug), upload).await?;
                Ok(Created::One { version })
            }
            Split::Several(several) => {
                let mut batch = self.import_each(by, several, &upload).await?;
                if !slug.is_empty() || upload.title.is_some() {
                    batch.notes.push("The title and short name in the form were not used: each problem has its own.".into());
                }
                let id = Uuid::new_v4();
                self.store.memos.put(&key_of(by, id), &batch, KEPT_FOR).await?;
                Ok(Created::Several { batch: id })
            }
        }
    }

    /// Fails if no problem was made.
    async fn import_each(
        &self,
        by: &Teacher,
        several: Several,
        common: &SetUpload,
    ) -> Result<Batch> {
        let is_for_one = !common.programs.is_empty()
            || !common.test_files.is_empty()
            || common.changes != SetChanges::default();
        if is_for_one {
            return Err(Error::at(
                "file",
                "This holds several problems, and a program or setting is for one. Put each program in its problem's folder.",
            ));
        }
        let mut problems = Vec::new();
        for ProblemFiles { folder, slug, files } in several.problems {
            let upload = SetUpload {
                files,
                headers: common.headers.clone(),
                reason: common.reason.clone(),
                publish: common.publish,
                hidden: common.hidden,
                trust_checker: common.trust_checker,
                ..SetUpload::default()
            };
            let outcome = match self.import(by.actor(), Target::NewProblem(&slug), upload).await {
                Ok((_, version)) => Ok(version),
                Err(error) if error.is_internal() => {
                    tracing::error!(%error, slug, "a problem of an upload could not be stored");
                    Err("The server failed to store it, and its log says why.".into())
                }
                Err(error) => Err(error.to_string()),
            };
            problems.push(BatchProblem { folder, slug, outcome });
        }
        let refusal =
            |it: &BatchProblem| Some(format!("`{}`: {}", it.folder, it.outcome.as_ref().err()?));
        match problems.iter().map(refusal).collect() {
            Some(refusals) => Err(Error::all_of(refusals)),
            None => Ok(Batch { problems, notes: Vec::from_iter(several.left_over) }),
        }
    }

    /// None for anybody but its sender, and once it has been forgotten.
    pub async fn batch(&self, by: &Teacher, id: Uuid) -> Result<Option<Batch>> {
        Ok(self.store.memos.get(&key_of(by, id)).await?)
    }
}
