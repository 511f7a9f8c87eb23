//! From an admin's upload to a test set that waits to be prepared.

use super::carry_over::{merge, settle_answers};
use super::error::require;
use super::revise::check_spec;
use super::sources::add_programs;
use super::{Admin, App, Error, ProgramRole, Result, SetChanges, UploadKind, blocking};
use crate::archive::{self, Budget, Content, Entry, Scratch};
use crate::domain::{Details, Protocol, Spec, TestSetId, check_label, check_slug};
use crate::package::{self, Package};
use crate::store::{JobKind, NewTestSet, file_ref};

#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    NewProblem(&'a str),
    Existing(&'a str),
}

/// What is left out comes from the package, or else carries over.
#[derive(Default)]
pub struct SetUpload {
    /// One archive, or the loose files of a folder.
    pub files: Vec<Entry>,
    pub title: Option<String>,
    pub programs: Vec<(ProgramRole, Entry)>,
    /// What the C++ ones among `programs` include.
    pub headers: Vec<Entry>,
    pub checker_protocol: Option<Protocol>,
    pub validator_protocol: Option<Protocol>,
    pub changes: SetChanges,
    /// The version to carry over from, in place of the live one.
    pub base: Option<u32>,
    pub reason: String,
    pub publish: bool,
    /// For a new problem: whether only contests show it.
    pub hidden: bool,
    /// Which edition of a built-in package this is.
    pub builtin: Option<String>,
}

impl App {
    /// Stores a test set and queues its preparation. `by` is none for the server's own imports.
    pub async fn import(
        &self,
        by: Option<&Admin>,
        target: Target<'_>,
        mut upload: SetUpload,
    ) -> Result<(TestSetId, u32)> {
        let title =
            upload.title.take().map(|title| title.trim().to_owned()).filter(|it| !it.is_empty());
        let (slug, base) = self.base_for(target, &upload).await?;
        Error::check(title.as_ref().map(|title| ("title", check_label("title", title))))?;
        Error::check(
            (!upload.reason.is_empty()).then(|| ("reason", check_label("reason", &upload.reason))),
        )?;

        let mut package = self.read_package(std::mem::take(&mut upload.files)).await?;
        let mut contents = Vec::new();
        let mut report =
            package.as_mut().map(|it| std::mem::take(&mut it.report)).unwrap_or_default();
        let mut details =
            package.as_mut().map(|it| take_details(it, &mut contents)).unwrap_or_default();
        details.title = title.or(details.title);
        let missing_checker = package.as_mut().and_then(|it| it.missing_checker.take());
        let protocol = package.as_ref().and_then(|it| it.checker_protocol);
        let mut spec = match package {
            Some(package) => {
                merge(package, &base, missing_checker.is_some(), &mut contents, &mut report)
            }
            None => base.clone(),
        };
        upload.changes.remove_programs(&mut spec.programs);
        add_programs(&mut spec.programs, &upload, protocol)?;
        if let (Some(reason), None) = (missing_checker, &spec.programs.checker) {
            return Err(Error::at("checker", reason));
        }
        upload.changes.apply(&mut spec)?;
        settle_answers(&mut spec, &base);
        check_spec(&spec)?;

        let _staged = self.store.files.put(contents).await?;
        let mut tx = self.store.begin().await?;
        let (problem, details) = match target {
            Target::Existing(_) => (self.any_problem(slug)?.id, Some(details)),
            Target::NewProblem(_) => {
                let id = tx.insert_problem(slug).await?.ok_or_else(|| taken(slug))?;
                let (mut problem, mut texts) = tx.problem(id).await?;
                details.apply(&mut problem, &mut texts);
                (problem.hidden, problem.customised) = (upload.hidden, by.is_some());
                tx.update_problem(&problem, &texts).await?;
                (id, None)
            }
        };
        let SetUpload { publish: publish_when_ready, builtin, reason, .. } = upload;
        let new = NewTestSet { publish_when_ready, builtin, reason, report, details, spec };
        let (id, version) = tx.insert_test_set(problem, &new).await?;
        tx.queue(JobKind::Prepare, &id.0.to_string()).await?;
        self.commit_change(tx, by, "upload test set", &format!("{slug}, version {version}"))
            .await?;
        Ok((id, version))
    }

    async fn base_for<'a>(
        &self,
        target: Target<'a>,
        upload: &SetUpload,
    ) -> Result<(&'a str, Spec)> {
        let slug = match target {
            Target::Existing(slug) => slug,
            Target::NewProblem(slug) if self.any_problem(slug).is_ok() => return Err(taken(slug)),
            Target::NewProblem(slug) => {
                let has_files = require(!upload.files.is_empty(), "No tests were sent.");
                Error::check([("slug", check_slug(slug)), ("file", has_files)])?;
                return Ok((slug, Spec::default()));
            }
        };
        let problem = self.any_problem(slug)?;
        let id = match (upload.base, problem.live_set_id) {
            (Some(version), _) => Some(self.set_numbered(&problem, version).await?.id),
            (None, Some(live)) => Some(live),
            (None, None) => self.store.test_sets(problem.id).await?.first().map(|set| set.id),
        };
        let set = self.store.test_set(id.ok_or_else(|| Error::not_found("test set"))?).await?;
        Ok((slug, set.spec))
    }

    async fn read_package(&self, files: Vec<Entry>) -> Result<Option<Package>> {
        if files.is_empty() {
            return Ok(None);
        }
        let budget = Budget::new(UploadKind::TestSet.bounds(&self.settings));
        let scratch = self.scratch();
        blocking(move || read(files, &scratch, budget).map(Some)).await
    }
}

fn read(mut files: Vec<Entry>, scratch: &Scratch, mut budget: Budget) -> Result<Package> {
    files.retain(|file| !archive::is_clutter(&file.path));
    let entries = match &files[..] {
        [only] if archive::is_archive(&only.path, &only.content)? => {
            archive::unpack(&only.path, &only.content, scratch, &mut budget)?
        }
        _ => {
            files.iter().try_for_each(|file| budget.spend(file.content.size))?;
            files
        }
    };
    Ok(package::read(entries, scratch, &mut budget)?)
}

fn taken(slug: &str) -> Error {
    Error::Conflict(format!("There is already a problem named {slug}."))
}

fn take_details(package: &mut Package, contents: &mut Vec<Content>) -> Details {
    contents.extend(package.attachments.iter().map(|file| file.content.clone()));
    Details {
        title: package.title.take().filter(|title| check_label("title", title).is_ok()),
        statement: package.statement.take(),
        editorial: package.editorial.take(),
        credit: package.credit.take(),
        attachments: package
            .attachments
            .drain(..)
            .map(|it| (it.path, file_ref(&it.content)))
            .collect(),
        feedback: package.feedback,
        attempt_seconds: package.attempt_seconds,
    }
}
