//! From an upload's files to the outputs of a submission. Nothing is stored here.

use std::sync::Arc;

use serde::Serialize;

use super::test_sets::matcher_for;
use super::{App, Error, ReadySet, Result, Upload, UploadKind, Venue, blocking};
use crate::archive::{self, Budget, Content, Scratch};
use crate::domain::{Attempt, NamedFile, Output, Size, Submission, SubmissionId, User};
use crate::package::{Sent, open_archives};
use crate::store::file_ref;

const LARGEST_SOURCE: Size = Size(1 << 20);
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

impl App {
    /// Says what `submit` would make of an upload, and stores nothing.
    pub async fn pair(&self, venue: &Venue, user: &User, upload: &Upload) -> Result<Pairing> {
        let Draft { submission, .. } = self.draft(venue, user, None, upload).await?;
        let tests = &venue.set.spec.tests;
        let mut missing: Vec<_> =
            tests.iter().map(|test| (!test.sample).then_some(&test.name)).collect();
        submission.outputs_for(tests).iter().for_each(|(test, _)| missing[*test] = None);
        let pair = |output: Output| PairedFile { file: output.name, test: output.test };
        Ok(Pairing {
            missing: missing.into_iter().flatten().cloned().collect(),
            outputs: submission.outputs.into_iter().map(pair).collect(),
            ignored: submission.ignored,
        })
    }

    pub(super) async fn draft(
        &self,
        venue: &Venue,
        user: &User,
        attempt: Option<&Attempt>,
        upload: &Upload,
    ) -> Result<Draft> {
        if upload.files.is_empty() {
            return Err(Error::at(
                "file",
                "No output was sent. Choose a file, or paste an output.",
            ));
        }
        let given = self.given_set(venue, upload.test_set.filter(|_| attempt.is_none())).await?;
        let personal = attempt.map(|attempt| [attempt.as_test()]);
        let files = self.unpack(upload.files.clone(), &upload.intake.scratch).await?;
        let (tests, assigned) = match &personal {
            Some(tests) => (&tests[..], matcher_for(tests).assign(files)),
            None => (&given.spec.tests[..], given.matcher.assign(files)),
        };
        let mut assigned = assigned.map_err(Error::all_of)?;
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
            check_inputs_unchanged(&mut outputs, &given, &venue.set)?;
        }
        if assigned.ignored.len() > LISTED_IGNORED {
            let more = assigned.ignored.split_off(LISTED_IGNORED).len();
            assigned.ignored.push(format!("and {more} more"));
        }
        let source = upload.source.as_ref();
        if source.is_some_and(|source| source.content.size > LARGEST_SOURCE.0) {
            return Err(Error::at(
                "source",
                format!("A source file can have {LARGEST_SOURCE} at most."),
            ));
        }
        contents.extend(source.map(|source| source.content.clone()));
        let deadline = venue.contest.as_ref().map(|contest| contest.deadline(user.id));
        let mut deadlines = deadline.into_iter().chain(attempt.map(|attempt| attempt.expires_at));
        let submission = Submission {
            id: SubmissionId::fresh(),
            user_id: user.id,
            problem_id: venue.problem.id,
            test_set_id: given.id,
            contest_id: venue.contest_id(),
            attempt_id: attempt.map(|attempt| attempt.id),
            submitted_at: upload.arrived_at,
            late: deadlines.any(|deadline| upload.arrived_at > deadline),
            void: false,
            purged: false,
            judging_id: None,
            source: source
                .map(|it| NamedFile { name: it.path.clone(), file: file_ref(&it.content) }),
            ignored: assigned.ignored,
            outputs,
        };
        Ok(Draft { submission, contents })
    }

    async fn given_set(&self, venue: &Venue, version: Option<u32>) -> Result<Arc<ReadySet>> {
        let Some(version) = version.filter(|version| *version != venue.set.version) else {
            return Ok(venue.set.clone());
        };
        let sets = self.store.test_sets(venue.problem.id).await?;
        match sets.iter().find(|set| set.version == version && set.published) {
            Some(set) => self.ready_set(set.id).await,
            None => Err(Error::at("test_set", format!("Test set {version} has never been live."))),
        }
    }

    async fn unpack(&self, files: Vec<Sent>, scratch: &Scratch) -> Result<Vec<Sent>> {
        let mut budget = Budget::new(UploadKind::Submission.bounds(&self.settings));
        let is_plain = |file: &Sent| {
            file.content.path().is_none()
                && archive::is_archive(&file.name, &file.content).is_ok_and(|is| !is)
        };
        if files.iter().all(is_plain) {
            return Ok(open_archives(files, scratch, &mut budget)?);
        }
        let scratch = scratch.clone();
        blocking(move || Ok(open_archives(files, &scratch, &mut budget)?)).await
    }
}

/// Also settles which outputs are for samples, which is the live set's to say.
fn check_inputs_unchanged(outputs: &mut [Output], given: &ReadySet, live: &ReadySet) -> Result<()> {
    if given.id == live.id {
        return Ok(());
    }
    let mut changed = Vec::new();
    for output in outputs {
        let mut equal = live.tests_with(output.input).iter().map(|test| &live.spec.tests[*test]);
        match equal.clone().find(|test| test.name == output.test).or_else(|| equal.next()) {
            Some(test) => output.sample = test.sample,
            None => changed.push(output.test.clone()),
        }
    }
    if changed.is_empty() {
        return Ok(());
    }
    Err(Error::Conflict(format!(
        "The input of test {} has changed since test set {}. Download the inputs again; \
         no try was spent.",
        changed.join(", "),
        given.version
    )))
}
