//! The stored files that each viewer may have.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Admin, App, Error, Result, Venue};
use crate::archive::{self, Content, Entry};
use crate::domain::{FileRef, SubmissionId, Test, Time, User};
use crate::store::{Files, Listed};

pub struct Download {
    pub name: String,
    pub content: Content,
}

/// A zip that is yet to be written. Stored files are read one at a time, as it streams.
pub struct Bundle {
    pub name: String,
    pub(super) made: Vec<Entry>,
    pub(super) stored: Vec<(String, FileRef)>,
}

impl Bundle {
    fn of(name: String, stored: Vec<(String, FileRef)>) -> Self {
        Self { name, made: Vec::new(), stored }
    }

    /// It blocks, and needs a runtime to be running.
    pub fn write(self, app: &Arc<App>, to: impl Write) -> io::Result<()> {
        let runtime = tokio::runtime::Handle::current();
        let stored = self.stored.into_iter().map(|(path, file)| {
            let content = runtime.block_on(app.store.files.load(file)).map_err(io::Error::other)?;
            Files::verify(&content).map_err(io::Error::other)?;
            Ok(Entry { path, content })
        });
        archive::write_zip(self.made.into_iter().map(Ok).chain(stored), to)
    }
}

fn test_named<'a>(tests: &'a [Test], name: &str) -> Result<&'a Test> {
    tests.iter().find(|test| test.name == name).ok_or_else(|| Error::not_found("such test"))
}

impl App {
    pub(super) async fn download(&self, name: String, file: FileRef) -> Result<Download> {
        Ok(Download { name, content: self.store.files.load(file).await? })
    }

    pub async fn input(&self, venue: &Venue, name: &str) -> Result<Download> {
        self.download(format!("{name}.in"), test_named(&venue.set.spec.tests, name)?.input).await
    }

    pub async fn sample_answer(&self, venue: &Venue, name: &str) -> Result<Download> {
        let test = test_named(&venue.set.spec.tests, name)?;
        let secret = || Error::Forbidden("The answer to this test is secret.".into());
        self.download(
            format!("{name}.ans"),
            test.answer.filter(|_| test.sample).ok_or_else(secret)?,
        )
        .await
    }

    /// Every input, and the answers of the samples.
    pub fn inputs(venue: &Venue) -> Bundle {
        let mut stored = Vec::new();
        for test in &venue.set.spec.tests {
            stored.push((format!("{}.in", test.name), test.input));
            stored.extend(
                test.answer.filter(|_| test.sample).map(|it| (format!("{}.ans", test.name), it)),
            );
        }
        Bundle::of(format!("{}-inputs.zip", venue.problem.slug), stored)
    }

    pub async fn attachment(
        &self,
        viewer: Option<&User>,
        slug: &str,
        name: &str,
    ) -> Result<Download> {
        // It needs no venue: an admin's preview shows the images before any test set is live.
        let problem = self.any_problem(slug)?;
        if !self.catalog().shows(&problem, viewer, Time::now()) {
            return Err(Error::not_found("such problem"));
        }
        let texts = self.store.texts(problem.id).await?;
        let may_have = match viewer {
            _ if !texts.only_editorial_uses(name) => true,
            Some(user) => user.admin || self.open_editorial(user, slug).await.is_ok(),
            None => false,
        };
        let file = texts.attachments.get(name).copied().filter(|_| may_have);
        self.download(name.into(), file.ok_or_else(|| Error::not_found("such file"))?).await
    }

    /// `file` is `NAME.in` or `NAME.ans`.
    pub async fn test_file(
        &self,
        _: &Admin,
        slug: &str,
        version: u32,
        file: &str,
    ) -> Result<Download> {
        let set = self.set_numbered(&*self.any_problem(slug)?, version).await?;
        let tests = self.store.test_set(set.id).await?.spec.tests;
        let found = match file.rsplit_once('.') {
            Some((name, "in")) => Some(test_named(&tests, name)?.input),
            Some((name, "ans")) => test_named(&tests, name)?.answer,
            _ => None,
        };
        self.download(file.into(), found.ok_or_else(|| Error::not_found("such file"))?).await
    }

    async fn with_files(&self, viewer: &User, id: SubmissionId) -> Result<Listed> {
        let (listed, sight) = self.visible_submission(viewer, id).await?;
        if !sight.files {
            let text = "Earlier outputs are locked while a contest uses this problem.";
            return Err(Error::Forbidden(text.into()));
        }
        if listed.submission.purged {
            return Err(Error::NotFound("An admin has purged this submission's files.".into()));
        }
        Ok(listed)
    }

    /// The bytes that were sent for a test.
    pub async fn output(&self, viewer: &User, id: SubmissionId, test: &str) -> Result<Download> {
        let Listed { submission, judging, .. } = self.with_files(viewer, id).await?;
        // Names are those of the judging on show, whose set may have renamed or repeated a test.
        let shown = judging.map_or(submission.test_set_id, |judging| judging.test_set_id);
        let judged = self.answered_test(&submission, &*self.ready_set(shown).await?, test).await?;
        let as_sent = || submission.outputs.iter().find(|output| output.test == test).cloned();
        let output = judged.map(|(_, output)| output).or_else(as_sent);
        let output = output.ok_or_else(|| Error::not_found("output for that test"))?;
        self.download(format!("{test}.out"), output.file).await
    }

    pub async fn outputs(&self, viewer: &User, id: SubmissionId) -> Result<Bundle> {
        let outputs = self.with_files(viewer, id).await?.submission.outputs;
        let stored =
            outputs.into_iter().map(|output| (format!("{}.out", output.test), output.file));
        Ok(Bundle::of(format!("outputs-{id}.zip"), stored.collect()))
    }

    pub async fn source(&self, viewer: &User, id: SubmissionId) -> Result<Download> {
        let source = self.with_files(viewer, id).await?.submission.source;
        let source = source.ok_or_else(|| Error::not_found("source file in this submission"))?;
        self.download(source.name, source.file).await
    }

    /// The output behind each of the user's best results.
    pub async fn best_outputs(&self, venue: &Venue, user: &User) -> Result<Bundle> {
        self.check_unlocked(venue, user, Time::now())?;
        let (progress, tests) = (self.progress(venue, Some(user)).await?, &venue.set.spec.tests);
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
            let outputs = submission.outputs_for(tests).into_iter();
            let best = outputs.filter(|(test, _)| best_at.binary_search(test).is_ok());
            stored.extend(
                best.map(|(test, output)| (format!("{}.out", tests[test].name), output.file)),
            );
        }
        Ok(Bundle::of(format!("{}-best.zip", venue.problem.slug), stored))
    }
}
