//! From an admin's upload to a test set that waits to be prepared.

use super::carry_over::{merge, note_kept_programs, settle_answers};
use super::error::require;
use super::revise::{UNANSWERED, check_spec};
use super::sources::add_programs;
use super::{Admin, App, Error, ProgramRole, Result, SetChanges, Settings, UploadKind, blocking};
use crate::archive::{self, ArchiveError, Budget, Content, Entry, Scratch};
use crate::domain::{
    Details, ProblemId, Protocol, SetStatus, Spec, TestSetId, Texts, check_label, check_slug,
};
use crate::package::{self, Package, PackageError};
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

/// What an upload builds on.
struct Base<'a> {
    slug: &'a str,
    /// None where it has yet to be made.
    problem: Option<ProblemId>,
    spec: Spec,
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
        let Base { slug, problem, spec: base } = self.base_for(target, &upload).await?;
        Error::check(title.as_ref().map(|title| ("title", check_label("title", title))))?;
        Error::check(
            (!upload.reason.is_empty()).then(|| ("reason", check_label("reason", &upload.reason))),
        )?;

        let has_solver = !base.programs.solvers.is_empty()
            || upload.programs.iter().any(|(role, _)| *role == ProgramRole::Solver);
        let mut package = match self.read_package(&mut upload).await? {
            Some(Err(PackageError::Faults { mut faults, unanswered })) if !has_solver => {
                faults.extend(unanswered.iter().map(|input| format!("{input}: {UNANSWERED}")));
                return Err(Error::all_of(faults));
            }
            package => package.transpose()?,
        };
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
        add_programs(&mut spec.programs, &upload, protocol, &mut report)?;
        if let (Some(reason), None) = (missing_checker, &spec.programs.checker) {
            return Err(Error::at("checker", reason));
        }
        upload.changes.apply(&mut spec)?;
        settle_answers(&mut spec, &base);
        check_spec(&spec)?;
        if upload.publish {
            self.check_serves_contests(slug, &spec)?;
        }
        note_kept_programs(&spec, &base, &mut report);
        if let Target::Existing(slug) = target {
            let problem = self.any_problem(slug)?;
            report.extend(details.replaced_note(&problem, &self.store.texts(problem.id).await?));
        }

        let _staged = self.store.files.put(contents).await?;
        let mut tx = self.store.begin().await?;
        let problem = match problem {
            Some(id) => id,
            None => tx.insert_problem(slug).await?.ok_or_else(|| taken(slug))?,
        };
        // An existing problem takes the package's details only when the set is published.
        let details = match target {
            Target::Existing(_) => Some(details),
            Target::NewProblem(_) => {
                let (mut problem, mut texts) = (tx.problem(problem).await?.0, Texts::default());
                details.apply(&mut problem, &mut texts);
                (problem.hidden, problem.customised) = (upload.hidden, by.is_some());
                tx.update_problem(&problem, &texts).await?;
                None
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

    async fn base_for<'a>(&self, target: Target<'a>, upload: &SetUpload) -> Result<Base<'a>> {
        let slug = match target {
            Target::Existing(slug) => slug,
            Target::NewProblem(slug) => {
                let problem = self.any_problem(slug).ok().map(|problem| problem.id);
                // A failed upload does not use up its slug: the mended one takes its place.
                if let Some(id) = problem
                    && self
                        .store
                        .test_sets(id)
                        .await?
                        .iter()
                        .any(|it| it.status != SetStatus::Failed)
                {
                    return Err(taken(slug));
                }
                let has_files = require(!upload.files.is_empty(), "No tests were sent.");
                Error::check([("slug", check_slug(slug)), ("file", has_files)])?;
                return Ok(Base { slug, problem, spec: Spec::default() });
            }
        };
        let problem = self.any_problem(slug)?;
        let id = match (upload.base, problem.live_set_id) {
            (Some(version), _) => Some(self.set_numbered(&problem, version).await?.id),
            (None, Some(live)) => Some(live),
            (None, None) => self.store.test_sets(problem.id).await?.first().map(|set| set.id),
        };
        let set = self.store.test_set(id.ok_or_else(|| Error::not_found("test set"))?).await?;
        Ok(Base { slug, problem: Some(problem.id), spec: set.spec })
    }

    async fn read_package(
        &self,
        upload: &mut SetUpload,
    ) -> Result<Option<Result<Package, PackageError>>> {
        let files = std::mem::take(&mut upload.files);
        if files.is_empty() {
            return Ok(None);
        }
        let mut bounds = UploadKind::TestSet.bounds(&self.settings);
        // A low limit is meant for uploads, and must not keep the server from starting.
        if upload.builtin.is_some() {
            bounds.bytes = Settings::MAX_TEST_SET.0;
        }
        let scratch = if upload.builtin.is_some() { self.scratch() } else { self.upload_scratch() };
        let budget = Budget::new(bounds);
        blocking(move || Ok(Some(read(files, &scratch, budget)))).await
    }
}

fn read(
    mut files: Vec<Entry>,
    scratch: &Scratch,
    mut budget: Budget,
) -> Result<Package, PackageError> {
    files.retain(|file| !archive::is_clutter(&file.path));
    let entries = match &files[..] {
        [only] if archive::is_archive(&only.path, &only.content).map_err(ArchiveError::Io)? => {
            archive::unpack(&only.path, &only.content, scratch, &mut budget)?
        }
        _ => {
            files.iter().try_for_each(|file| budget.spend(file.content.size))?;
            files
        }
    };
    package::read(entries, scratch, &mut budget)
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
