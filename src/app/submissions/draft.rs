//! From an upload's files to the outputs of a submission. Nothing is stored here.

use std::sync::Arc;

use serde::Serialize;

use super::Submissions;
use super::intake::Intake;
use super::submit::{IdempotencyKey, Upload};
use crate::app::{Error, HeldInputs, ProblemContext, Result, blocking};
use crate::archive::{Budget, Content, Entry};
use crate::domain::{
    Attempt, Lateness, NamedFile, Output, Size, Submission, SubmissionId, Test, User,
};
use crate::judging::{ReadySet, matcher_for};
use crate::locale::text;
use crate::package::{PASTED, Sent, open_archives};
use crate::store::file_ref;
use crate::{archive, compare};

const LARGEST_SOURCE: Size = Size(1 << 20);
const MOST_SOURCES: usize = 100;
const LISTED_IGNORED: usize = 200;

/// Which file goes to which test.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Pairing {
    pub outputs: Vec<PairedFile>,
    pub ignored: Vec<String>,
    /// Secret tests that get no output.
    pub missing: Vec<String>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct PairedFile {
    pub file: String,
    pub test: String,
}

/// A submission before it is stored.
pub(super) struct Draft {
    pub(super) submission: Submission,
    pub(super) contents: Vec<Content>,
}

impl Submissions {
    /// Says what `submit` would make of an upload, and stores nothing.
    pub async fn pair(
        &self,
        context: &ProblemContext,
        user: &User,
        upload: &Upload,
    ) -> Result<Pairing> {
        let Draft { submission, .. } = self.draft(context, user, None, upload).await?;
        let tests = &context.set.spec.tests;
        let mut missing: Vec<_> =
            tests.iter().map(|test| (!test.sample).then_some(&test.name)).collect();
        for (test, _) in self.sets.outputs_on(&submission, &context.set).await? {
            missing[test] = None;
        }
        let pair = |output: Output| PairedFile { file: output.name, test: output.test };
        Ok(Pairing {
            missing: missing.into_iter().flatten().cloned().collect(),
            outputs: submission.outputs.into_iter().map(pair).collect(),
            ignored: submission.ignored,
        })
    }

    pub(super) async fn draft(
        &self,
        context: &ProblemContext,
        user: &User,
        attempt: Option<&Attempt>,
        upload: &Upload,
    ) -> Result<Draft> {
        if upload.files.is_empty() {
            return Err(Error::at("file", text!("outputs-not-chosen")));
        }
        let held = match (&upload.key, attempt) {
            (Some(IdempotencyKey::Form(_)), None) => self.downloads.held(context, user).await?,
            _ => HeldInputs::default(),
        };
        // A page can be older than the inputs that its user has downloaded since.
        let version =
            upload.test_set.filter(|_| attempt.is_none() && !held.has_any_of(context.set.id));
        let given = self.given_set(context, version).await?;
        let personal = attempt.map(|attempt| [attempt.as_test(&given.spec)]);
        let files = unpack(upload.files.clone(), &upload.intake).await?;
        let (tests, assigned) = match &personal {
            Some(tests) => {
                (&tests[..], matcher_for(tests).assign(self.for_attempt(files, &tests[0]).await?))
            }
            None => (&given.spec.tests[..], given.matcher.assign(files)),
        };
        let mut assigned = assigned.map_err(Error::all_of)?;
        let answered = assigned.outputs.iter().map(|file| &tests[file.test]);
        refuse_replaced(
            answered
                .filter(|test| held.is_out_of_date(test))
                .map(|test| test.name.clone())
                .collect(),
        )?;
        let (mut outputs, mut contents) = (Vec::new(), Vec::new());
        for file in assigned.outputs {
            let test = &tests[file.test];
            outputs.push(Output {
                test: test.name.clone(),
                sample: test.sample,
                input: test.input.hash,
                name: file.file_name,
                file: file_ref(&file.content),
            });
            contents.push(file.content);
        }
        if attempt.is_none() {
            check_inputs_unchanged(&mut outputs, &given, &context.set)?;
        }
        if assigned.ignored.len() > LISTED_IGNORED {
            let more = assigned.ignored.split_off(LISTED_IGNORED).len();
            assigned.ignored.push(format!("and {more} more"));
        }
        let sources = name_sources(&upload.sources)?;
        contents.extend(upload.sources.iter().map(|source| source.content.clone()));
        let lateness = context.lateness(
            context.participant_of(user),
            upload.arrived_at,
            attempt.map(|it| it.expires_at),
        );
        let submission = Submission {
            id: SubmissionId::fresh(),
            user_id: user.id,
            participant_id: context.participant_of(user),
            problem_id: context.problem.id,
            test_set_id: given.id,
            contest_id: context.contest_id(),
            attempt_id: attempt.map(|attempt| attempt.id),
            submitted_at: upload.arrived_at,
            late: lateness == Lateness::TooLate,
            overdue: lateness == Lateness::Overdue,
            void: false,
            purged: false,
            judging_id: None,
            sources,
            ignored: assigned.ignored,
            outputs,
        };
        Ok(Draft { submission, contents })
    }

    /// An attempt takes one output under any name, so only its content shows that a file is the
    /// input. What was chosen beside a paste has to agree with it, since either may be the mistake.
    async fn for_attempt(&self, mut files: Vec<Sent>, test: &Test) -> Result<Vec<Sent>> {
        files.retain(|file| !archive::is_clutter(&file.name));
        if let Some(pasted) = files.iter().find(|file| file.name == PASTED)
            && let Some(other) = files.iter().find(|file| file.content.hash != pasted.content.hash)
        {
            return Err(Error::invalid(text!("outputs-file-and-paste", file = other.name)));
        }
        let [only] = &mut files[..] else { return Ok(files) };
        // An answer can be the same as its input, and this name says that it is meant so.
        let is_meant = only.name == PASTED || only.name == format!("{}.out", test.name);
        let (input, sent) = (self.store.files.load(test.input).await?, only.content.clone());
        let is_input = blocking(move || {
            Ok(!is_meant
                && compare::fingerprint(sent.open()?)? == compare::fingerprint(input.open()?)?)
        });
        if is_input.await? {
            let text = text!("outputs-hold-input", file = only.name, test = test.name);
            return Err(Error::at("file", text));
        }
        only.slot.get_or_insert(test.name.clone());
        Ok(files)
    }

    async fn given_set(
        &self,
        context: &ProblemContext,
        version: Option<u32>,
    ) -> Result<Arc<ReadySet>> {
        let Some(version) = version.filter(|version| *version != context.set.version) else {
            return Ok(context.set.clone());
        };
        let sets = self.store.test_sets(context.problem.id).await?;
        match sets.iter().find(|set| set.version == version && set.published) {
            Some(set) => Ok(self.sets.get(set.id).await?),
            None => Err(Error::at("test_set", text!("set-never-live", version))),
        }
    }
}

/// Whether it is small and no archive, and so takes next to no work.
pub(super) fn is_plain(file: &Sent) -> bool {
    file.content.path().is_none()
        && archive::is_archive(&file.name, &file.content).is_ok_and(|is| !is)
}

async fn unpack(files: Vec<Sent>, Intake { scratch, bounds, .. }: &Intake) -> Result<Vec<Sent>> {
    let mut budget = Budget::new(*bounds);
    if files.iter().all(is_plain) {
        return Ok(open_archives(files, scratch, &mut budget)?);
    }
    let scratch = scratch.clone();
    blocking(move || Ok(open_archives(files, &scratch, &mut budget)?)).await
}

/// Of several files with one name, the last keeps it, and the others get a number.
fn name_sources(sources: &[Entry]) -> Result<Vec<NamedFile>> {
    if sources.len() > MOST_SOURCES || sources.iter().any(|it| it.content.size > LARGEST_SOURCE.0) {
        return Err(Error::at(
            "source",
            text!("source-too-large", largest_source = LARGEST_SOURCE, most_sources = MOST_SOURCES),
        ));
    }
    let mut named: Vec<NamedFile> = Vec::new();
    for Entry { path, content } in sources.iter().rev() {
        let (mut name, mut number) = (path.clone(), 1);
        while named.iter().any(|other| other.name == name) {
            number += 1;
            name = match path.rsplit_once('.') {
                Some((stem, ending)) => format!("{stem} ({number}).{ending}"),
                None => format!("{path} ({number})"),
            };
        }
        named.insert(0, NamedFile { name, file: file_ref(content) });
    }
    Ok(named)
}

/// Also settles which outputs are for samples, which is the live set's to say.
fn check_inputs_unchanged(outputs: &mut [Output], given: &ReadySet, live: &ReadySet) -> Result<()> {
    if given.id == live.id {
        return Ok(());
    }
    let mut changed = Vec::new();
    for output in outputs {
        let (old, new) = (&given.scheme.tests, &live.scheme.tests);
        match old.position(&output.test).and_then(|test| new.successor(old, test)) {
            Some(test) => output.sample = !new.is_secret(test),
            None => changed.push(output.test.clone()),
        }
    }
    refuse_replaced(changed)
}

fn refuse_replaced(tests: Vec<String>) -> Result<()> {
    if tests.is_empty() {
        return Ok(());
    }
    Err(Error::Conflict(text!("input-changed", tests = tests.join(", "))))
}
