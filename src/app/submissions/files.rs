//! Downloading what was submitted.

use std::collections::BTreeMap;

use super::Submissions;
use crate::app::{Bundle, Download, Error, ProblemContext, Result};
use crate::domain::{SubmissionId, User};
use crate::locale::text;
use crate::store::Listed;

impl Submissions {
    async fn with_files(&self, viewer: &User, id: SubmissionId) -> Result<Listed> {
        let (listed, visibility) = self.visible_submission(viewer, id).await?;
        if !visibility.files {
            let text = text!("outputs-locked");
            return Err(Error::Forbidden(text));
        }
        if listed.submission.purged {
            return Err(Error::NotFound(text!("outputs-purged")));
        }
        Ok(listed)
    }

    /// The bytes that were sent for a test.
    pub async fn output(&self, viewer: &User, id: SubmissionId, test: &str) -> Result<Download> {
        let Listed { submission, judging, .. } = self.with_files(viewer, id).await?;
        // Names are those of the judging on show, whose set may have renamed or repeated a test.
        let shown = judging.map_or(submission.test_set_id, |judging| judging.test_set_id);
        let judged = self.answered_test(&submission, &*self.sets.get(shown).await?, test).await?;
        let as_sent = || submission.outputs.iter().find(|output| output.test == test).cloned();
        let output = judged.map(|(_, output)| output).or_else(as_sent);
        let output = output.ok_or_else(|| Error::NotFound(text!("not-found-output")))?;
        Download::load(&self.store, format!("{test}.out"), output.file).await
    }

    pub async fn outputs(&self, viewer: &User, id: SubmissionId) -> Result<Bundle> {
        let outputs = self.with_files(viewer, id).await?.submission.outputs;
        let stored =
            outputs.into_iter().map(|output| (format!("{}.out", output.test), output.file));
        Ok(Bundle::of(format!("outputs-{id}.zip"), stored.collect()))
    }

    /// The source file of this name, or else the last one.
    pub async fn source(
        &self,
        viewer: &User,
        id: SubmissionId,
        name: Option<&str>,
    ) -> Result<Download> {
        let mut sources = self.with_files(viewer, id).await?.submission.sources.into_iter();
        let source = sources.rfind(|source| name.is_none_or(|name| source.name == name));
        let source = source.ok_or_else(|| Error::NotFound(text!("not-found-source")))?;
        Download::load(&self.store, source.name, source.file).await
    }

    /// The output behind each of the user's best results.
    pub async fn best_outputs(&self, context: &ProblemContext, user: &User) -> Result<Bundle> {
        context.check_unlocked(&self.catalog.policy(user.actor()))?;
        let (progress, tests) =
            (self.results.progress(context, user.actor()).await?, &context.set.spec.tests);
        let mut holders: BTreeMap<SubmissionId, Vec<usize>> = BTreeMap::new();
        for test in 0..tests.len() {
            if let Some((_, submission)) = progress.best(test) {
                holders.entry(submission).or_default().push(test);
            }
        }
        let mut stored = Vec::new();
        for (id, best_at) in holders {
            let Some(submission) = self.store.submission(id).await?.filter(|it| !it.purged) else {
                continue;
            };
            let outputs = self.sets.outputs_on(&submission, &context.set).await?.into_iter();
            let best = outputs.filter(|(test, _)| best_at.binary_search(test).is_ok());
            stored.extend(
                best.map(|(test, output)| (format!("{}.out", tests[test].name), output.file)),
            );
        }
        Ok(Bundle::of(format!("{}-best.zip", context.problem.slug), stored))
    }
}
