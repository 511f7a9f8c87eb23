//! From a teacher's or an admin's upload to a test set that waits to be prepared.

use std::collections::BTreeMap;

use super::TestSets;
use super::carry_over::{group_new_tests, note_kept_programs, replace_tests, settle_answers};
use super::goal;
use super::merge::{TestFile, TestsMode, merge_tests, replace_files, warn_of_old_answers};
use super::plan::check_serves;
use super::programs::{add_programs, read_headers, settle_scorer};
use super::publish::add_warnings;
use super::revise::{SetChanges, UNANSWERED, check_spec};
use crate::app::{Error, Result, Settings, UploadKind, blocking, require, workers};
use crate::archive::{Budget, Content, Entry, Scratch};
use crate::domain::{
    Actor, Details, Note, ProblemId, ProgramRole, Protocol, Right, SetDiff, SetStatus, Source,
    Spec, TestSetId, check_label, check_slug,
};
use crate::locale::text;
use crate::package::{self, Extent, Package, PackageError};
use crate::store::{FinishedContests, JobKind, NewTestSet, PendingSet, file_ref};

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
    /// Left out, it is `Replace`.
    pub tests: Option<TestsMode>,
    /// Files for single tests, each with its test's name.
    pub test_files: Vec<(TestFile, String, Content)>,
    pub title: Option<String>,
    pub programs: Vec<(ProgramRole, Entry)>,
    /// What `programs`, or those of the package, include or import.
    pub headers: Vec<Entry>,
    pub checker_protocol: Option<Protocol>,
    pub validator_protocol: Option<Protocol>,
    pub changes: SetChanges,
    /// The version to carry over from, in place of the live one.
    pub base: Option<u32>,
    pub reason: String,
    pub publish: bool,
    /// Lets the set go live although its checker fails its trial.
    pub trust_checker: bool,
    /// What `publish` does to them. Left out, it is `Regrade`.
    pub finished_contests: Option<FinishedContests>,
    /// For a new problem: whether it is unknown to users until a contest starts.
    pub hidden: Option<bool>,
    /// Which edition of a built-in package this is.
    pub builtin: Option<String>,
}

impl SetUpload {
    fn is_empty(&self) -> bool {
        self.files.is_empty()
            && self.test_files.is_empty()
            && self.programs.is_empty()
            && self.title.is_none()
            && self.checker_protocol.is_none()
            && self.changes == SetChanges::default()
    }
}

/// What an upload builds on.
#[derive(Default)]
struct Base {
    /// None where it has yet to be made.
    problem: Option<ProblemId>,
    spec: Spec,
    /// What the base's package says of the problem, if that has never been published.
    details: Details,
    /// The problem's newest version when the base was chosen for a merge.
    newest_version: Option<u32>,
    /// A newer version than the base, which has yet to be published.
    passed_over: Option<u32>,
    hands_out_attempts: bool,
}

/// A test set before it is stored.
struct Assembled {
    spec: Spec,
    details: Details,
    report: Vec<Note>,
    contents: Vec<Content>,
}

impl TestSets {
    /// Stores a test set and queues its preparation.
    pub async fn import(
        &self,
        by: Actor<'_>,
        target: Target<'_>,
        mut upload: SetUpload,
    ) -> Result<(TestSetId, u32)> {
        let (Target::NewProblem(slug) | Target::Existing(slug)) = target;
        upload.title = upload.title.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
        let base = match target {
            Target::NewProblem(_) => self.base_of_new(by, slug, &mut upload).await?,
            Target::Existing(_) => self.base_of_existing(by, slug, &upload).await?,
        };
        let reason = Some(&upload.reason).filter(|reason| !reason.is_empty());
        let labels = [("title", upload.title.as_ref()), ("reason", reason)];
        Error::check(
            labels.into_iter().filter_map(|(it, text)| Some((it, check_label(it, text?)))),
        )?;
        let mut package = self.read_package(&mut upload, &base.spec).await?;
        let mut headers = self.store.headers().await?;
        headers.extend(read_headers(&upload.headers)?);
        package.iter_mut().for_each(|package| package.supply_headers(&headers));
        let Assembled { spec, details, mut report, contents } =
            assemble(package, &mut upload, &base, &headers)?;
        self.check_may_bring_programs(by, &spec, &base.spec).await?;
        if upload.builtin.is_none() {
            self.uploads.check_room_to_store(&contents)?;
        }
        let _staged = self.store.files.put(contents).await?;

        let right = base.problem.map_or(Right::Teach, Right::OwnProblem);
        let mut tx = self.changes.begin_with(by, right).await?;
        if base.problem.is_some_and(|id| self.catalog.current().problem(id).is_none()) {
            return Err(Error::NotFound(text!("not-found-problem")));
        }
        let problem = match base.problem {
            Some(id) => id,
            None => tx.insert_problem(slug).await?.ok_or_else(|| taken(slug))?,
        };
        let newest = tx.newest_version(problem).await?;
        if base.newest_version.is_some_and(|seen| seen != newest) {
            return Err(Error::Conflict(format!(
                "Version {newest} of {slug} was uploaded at the same time, and this upload would \
                 have left its changes out. Nothing was stored; send it again."
            ).into()));
        }
        let mut record = tx.problem_record(problem).await?;
        if upload.publish {
            for contest in tx.contests_with(slug).await? {
                check_serves(&contest, &spec, tx.now)?;
            }
        }
        if let Some(live) = record.problem.live_set_id {
            let live = self.sets.get(live).await?;
            add_warnings(&mut report, SetDiff::between(&live.spec, &spec).losses());
        }
        let text_notes = record.adopt(&details, (!upload.publish).then_some(newest + 1));
        add_warnings(&mut report, text_notes.into_iter().filter(|_| base.problem.is_some()));
        // An existing problem takes the package's details only when the set is published.
        let details = match target {
            Target::Existing(_) => Some(details),
            Target::NewProblem(_) => {
                record.problem.hidden = upload.hidden.unwrap_or(record.problem.hidden);
                record.problem.customised = tx.by.is_some();
                record.problem.owners = Vec::from_iter(tx.by);
                tx.save(&record).await?;
                None
            }
        };
        let pending = PendingSet {
            publish_when_ready: upload.publish,
            finished_contests: upload.finished_contests.unwrap_or(FinishedContests::Regrade),
            builtin: upload.builtin,
            uploaded_by: tx.by,
            details,
        };
        let new = NewTestSet { pending, reason: upload.reason, created_at: tx.now, report, spec };
        let (id, version) = tx.insert_test_set(problem, &new).await?;
        tx.queue(JobKind::Prepare, &id.0.to_string()).await?;
        tx.commit("upload test set", &format!("{slug}, version {version}")).await?;
        Ok((id, version))
    }

    /// An unconfined program could read every answer and every password's hash.
    async fn check_may_bring_programs(
        &self,
        by: Actor<'_>,
        spec: &Spec,
        base: &Spec,
    ) -> Result<()> {
        fn sources(Spec { programs, .. }: &Spec) -> impl Iterator<Item = &Source> {
            ProgramRole::sources(programs).map(|(_, it)| it).chain(programs.makers.values())
        }
        let brings_any = sources(spec).any(|new| sources(base).all(|old| old != new));
        if !brings_any || by.may_administer() {
            return Ok(());
        }
        let is_unconfined = match self.store.cluster() {
            Some(_) => workers(&self.store).await?.iter().any(|node| node.unconfined),
            None => self.preparer.runner.try_confinement().is_err(),
        };
        if is_unconfined {
            let text = "This server cannot confine programs, so only admins can upload them.";
            return Err(Error::Forbidden(text.into()));
        }
        Ok(())
    }

    /// A failed upload does not use up its slug: the mended one takes its place, and its texts.
    async fn base_of_new(&self, by: Actor<'_>, slug: &str, upload: &mut SetUpload) -> Result<Base> {
        let (problem, mut newest_version) = (self.catalog.problem(slug).ok().map(|it| it.id), None);
        if let Some(id) = problem {
            let sets = self.store.test_sets(id).await?;
            let is_own = self.catalog.require(by, Right::OwnProblem(id)).is_ok();
            if !is_own || sets.iter().any(|set| set.status != SetStatus::Failed) {
                return Err(taken(slug));
            }
            newest_version = sets.first().map(|set| set.version);
        }
        let has_files = require(!upload.files.is_empty(), "No tests were sent.");
        Error::check([("slug", check_slug(slug).map_err(Into::into)), ("file", has_files)])?;
        // There is nothing to merge with.
        upload.tests = None;
        Ok(Base { problem, newest_version, ..Base::default() })
    }

    async fn base_of_existing(
        &self,
        by: Actor<'_>,
        slug: &str,
        upload: &SetUpload,
    ) -> Result<Base> {
        let id = self.catalog.own_problem(by, slug)?.id;
        if upload.tests.is_some() && upload.is_empty() {
            return Err(Error::at("file", "Nothing was sent. Choose at least one file."));
        }
        let sets = self.store.test_sets(id).await?;
        self.changes.settled().await?;
        let problem = self.catalog.problem(slug)?;
        let is_merge = upload.tests == Some(TestsMode::Merge) || !upload.test_files.is_empty();
        // Two corrections in a row must both arrive, even if the first is not live yet.
        let about_to_be_live = sets.iter().find(|set| {
            is_merge
                && set.publish_when_ready
                && set.status == SetStatus::Preparing
                && Some(set.id) > problem.live_set_id
        });
        let base = match upload.base {
            Some(version) => Some(self.set_numbered(&problem, version).await?.id),
            None => (about_to_be_live.map(|set| set.id))
                .or(problem.live_set_id)
                .or(sets.first().map(|set| set.id)),
        };
        let base = base.ok_or_else(|| Error::not_found("test set"))?;
        let newest = sets.first().filter(|_| is_merge && upload.base.is_none());
        let passed_over = newest.filter(|set| set.id > base && !set.published);
        let spec = self.store.test_set(base).await?.spec;
        Ok(Base {
            problem: Some(id),
            hands_out_attempts: problem.attempt_seconds.is_some() && spec.can_make_attempts(),
            passed_over: passed_over.map(|set| set.version),
            spec,
            details: self.store.pending_set(base).await?.details.unwrap_or_default(),
            newest_version: newest.map(|set| set.version),
        })
    }

    async fn read_package(&self, upload: &mut SetUpload, base: &Spec) -> Result<Option<Package>> {
        let files = std::mem::take(&mut upload.files);
        if files.is_empty() {
            return Ok(None);
        }
        let (mut bounds, mut scratch) =
            (UploadKind::TestSet.bounds(&self.settings), self.uploads.scratch());
        // Low limits are meant for uploads, and must not keep the server from starting.
        if upload.builtin.is_some() {
            bounds.bytes = Settings::MAX_TEST_SET.0;
            scratch = Scratch::new(self.store.folder.scratch());
        }
        let extent =
            if upload.tests == Some(TestsMode::Merge) { Extent::Part } else { Extent::Whole };
        let has_solver = !base.programs.solvers.is_empty()
            || upload.programs.iter().any(|(role, _)| *role == ProgramRole::Solver);
        match blocking(move || Ok(read(files, extent, &scratch, Budget::new(bounds)))).await? {
            Err(PackageError::Faults { mut faults, unanswered })
                if !has_solver && extent == Extent::Whole =>
            {
                faults.extend(unanswered.iter().map(|input| format!("{input}: {UNANSWERED}")));
                Err(Error::all_of(faults))
            }
            package => Ok(Some(package?)),
        }
    }
}

fn assemble(
    mut package: Option<Package>,
    upload: &mut SetUpload,
    base: &Base,
    headers: &BTreeMap<String, String>,
) -> Result<Assembled> {
    let (mut contents, mut report, mut details) = (Vec::new(), Vec::new(), Details::default());
    let (mut missing_checker, mut protocol) = (None, None);
    let dialect = package.as_ref().map(|package| package.checker_dialect.clone());
    let SetChanges { objective, scale, part_marks, .. } = upload.changes;
    let sends_generator = upload.programs.iter().any(|(role, _)| *role == ProgramRole::Generator);
    let attempts = base.hands_out_attempts || sends_generator;
    let mut stated_goal = goal::Stated { objective, scale, part_marks, attempts };
    if let Some(package) = &mut package {
        report = std::mem::take(&mut package.report);
        stated_goal = goal::Stated {
            objective: objective.or(package.objective),
            scale: scale.or(package.scale),
            part_marks: part_marks.or(package.part_marks),
            attempts: attempts || package.attempt_seconds.is_some(),
        };
        let wants_scorer = upload.checker_protocol == Some(Protocol::Scorer)
            || base.spec.has_scorer()
            || stated_goal.objective.is_some()
            || stated_goal.scale.is_some();
        settle_scorer(package, wants_scorer, &mut report);
        details = take_details(package, &mut contents);
        (missing_checker, protocol) = (package.missing_checker.take(), package.checker_protocol);
    }
    details.title_is_typed = upload.title.is_some();
    details.title = upload.title.take().or(details.title);
    let (details, passed_over, base) =
        (details.or(base.details.clone()), base.passed_over, &base.spec);

    let mut spec = match package {
        None => base.clone(),
        Some(package) if upload.tests == Some(TestsMode::Merge) => {
            merge_tests(package, base, &mut contents, &mut report)?
        }
        Some(package) => {
            replace_tests(package, base, missing_checker.is_some(), &mut contents, &mut report)
        }
    };
    replace_files(&mut spec, std::mem::take(&mut upload.test_files), &mut contents)?;
    upload.changes.remove_programs(&mut spec.programs);
    let earlier = spec.programs.checker.as_ref().map(|checker| checker.dialect.clone());
    let has_answers =
        |spec: &Spec| spec.secret_tests().any(|it| it.answer.is_some_and(|it| it.size > 0));
    let is_scorer = |(role, file): &(ProgramRole, Entry)| {
        *role == ProgramRole::Checker && package::is_named_scorer(&file.path)
    };
    let scorer = upload.programs.iter().any(is_scorer)
        && spec.programs.checker.is_none()
        && !has_answers(&spec);
    let protocol = protocol.or(scorer.then_some(Protocol::Scorer));
    add_programs(&mut spec.programs, upload, (protocol, headers), &mut report)?;
    // A checker that is sent separately scores as the one that it stands in for.
    let stated = dialect.filter(|_| missing_checker.is_some());
    if let Some((checker, dialect)) = spec.programs.checker.as_mut().zip(stated.or(earlier)) {
        checker.adopt(&dialect);
    }
    // A checker that carries over was written for answers if it had them.
    if has_answers(base)
        && spec.programs.checker == base.programs.checker
        && spec.programs.solvers.is_empty()
        && !spec.has_scorer()
    {
        let unanswered = spec.tests.iter().filter(|test| test.answer.is_none());
        Error::check(
            unanswered
                .map(|it| ("tests", Err(format!("{}: {UNANSWERED}", it.origin).into())))
                .filter(|_| spec.programs.checker.is_some()),
        )?;
    }
    if let (Some(reason), None) = (missing_checker, &spec.programs.checker) {
        return Err(Error::at("checker", reason));
    }
    goal::carry_targets(&mut spec, base, &mut report);
    let states_groups = upload.changes.groups.is_some();
    std::mem::take(&mut upload.changes).apply(&mut spec)?;
    if !states_groups {
        group_new_tests(&mut spec, base, &mut report);
    }
    settle_answers(&mut spec, base);
    goal::settle(&mut spec, stated_goal, base, &mut report)?;
    check_spec(&spec)?;
    note_kept_programs(&spec, base, &mut report);
    warn_of_old_answers(&spec, base, &contents, &mut report);
    add_warnings(&mut report, SetDiff::between(base, &spec).losses());
    add_warnings(&mut report, passed_over.map(|version| format!(
        "Version {version} was not live, so this version lacks its changes. To keep them, upload \
         again and carry over from version {version}."
    )));
    Ok(Assembled { spec, details, report, contents })
}

fn read(
    files: Vec<Entry>,
    extent: Extent,
    scratch: &Scratch,
    mut budget: Budget,
) -> Result<Package, PackageError> {
    let entries = package::open_upload(files, scratch, &mut budget)?;
    package::read(entries, extent, scratch, &mut budget)
}

fn taken(slug: &str) -> Error {
    Error::Conflict(format!("There is already a problem named {slug}.").into())
}

fn take_details(package: &mut Package, contents: &mut Vec<Content>) -> Details {
    contents.extend(package.attachments.iter().map(|file| file.content.clone()));
    Details {
        title: package.title.take().filter(|title| check_label("title", title).is_ok()),
        title_is_typed: false,
        statement: package.statement.take(),
        editorial: package.editorial.take(),
        language: package.language.take(),
        translations: std::mem::take(&mut package.translations),
        credit: package.credit.take(),
        tags: Some(std::mem::take(&mut package.tags)).filter(|tags| !tags.is_empty()),
        attachments: package
            .attachments
            .drain(..)
            .map(|it| (it.path, file_ref(&it.content)))
            .collect(),
        feedback: package.feedback,
        attempt_seconds: package.attempt_seconds,
    }
}
