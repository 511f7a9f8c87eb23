//! From an upload to a stored submission.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::intake::check_room;
use super::test_sets::matcher_for;
use super::tries::limits_tries;
use super::{
    App, Error, Handoff, Intake, ReadySet, Result, SubmissionView, UploadKind, Venue, blocking,
};
use crate::archive::{self, Budget, Content, Entry, Scratch};
use crate::domain::{
    Attempt, AttemptId, Hash, NamedFile, Output, Size, Submission, SubmissionId, Time, User,
};
use crate::package::{Sent, open_archives};
use crate::store::{NewSubmission, Request, file_ref};

const LARGEST_SOURCE: Size = Size(1 << 20);
const LISTED_IGNORED: usize = 200;

/// All that one request to submit holds.
pub struct Upload {
    pub intake: Intake,
    pub files: Vec<Sent>,
    pub source: Option<Entry>,
    /// The version whose inputs the user was given.
    pub test_set: Option<u32>,
    pub key: Option<IdempotencyKey>,
    /// When the last byte came.
    pub arrived_at: Time,
}

pub enum IdempotencyKey {
    /// Other content under the same key is refused.
    Header(String),
    /// Other content is a new submission: the user went back and chose other files.
    Form(String),
}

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

    /// Stores an upload durably, then waits for up to `patience` for its verdict.
    pub async fn submit(
        &self,
        venue: &Venue,
        user: &User,
        attempt: Option<AttemptId>,
        mut upload: Upload,
        patience: Duration,
    ) -> Result<SubmissionView> {
        // A set may have gone live, or the contest been extended, while the upload was under way.
        upload.test_set.get_or_insert(venue.set.version);
        let venue = &self.venue(Some(user), venue.contest_slug(), &venue.problem.slug).await?;
        let route = attempt.map_or_else(|| venue.path(), |id| id.to_string());
        let request = upload.key.as_ref().map(|key| request(&route, key, &upload));
        let limited =
            attempt.is_none() && limits_tries(venue, user) && !venue.only_attempts_score();
        let sender = self.senders.of(user.id);
        let turn = match request.is_some() || attempt.is_some() || limited {
            true => Some(sender.turn.lock().await),
            false => None,
        };
        if let Some(first) = self.repeated(user, request).await? {
            drop((turn, upload));
            return self.submission(user, first, patience).await;
        }
        self.check_may_take_part(venue, user, upload.arrived_at)?;
        let attempt = match attempt {
            Some(id) => Some(self.unanswered_attempt(user, id).await?),
            None => None,
        };
        let Draft { submission, contents } =
            self.draft(venue, user, attempt.as_ref(), &upload).await?;
        if submission.is_try() && !submission.late {
            check_source(venue, &submission)?;
            if limited {
                self.check_has_a_try(venue, user).await?;
            }
        }
        self.charge(&sender, user, submission.bytes()).await?;

        let submission = Arc::new(submission);
        let watcher = self.queue.watch(submission.id);
        let stored = self.store_and_queue(venue, &submission, request, contents).await;
        stored.inspect_err(|_| sender.refund())?;
        drop((turn, upload));

        let judging = if patience.is_zero() { None } else { watcher.judging(patience).await };
        self.describe(&submission, &user.name, judging.as_deref(), user).await
    }

    async fn store_and_queue(
        &self,
        venue: &Venue,
        submission: &Arc<Submission>,
        request: Option<Request>,
        contents: Vec<Content>,
    ) -> Result<()> {
        // Anything slow waits in the table, where users take turns.
        let is_light = venue.set.is_quick_to_judge(submission)
            && contents.iter().all(|content| content.path().is_none());
        let claim = is_light.then(|| self.queue.claim(submission.id)).flatten();
        let files = self.store.files.stage(contents.clone()).await?;
        let new = NewSubmission { submission: submission.clone(), request, files };
        let stored = self.store.add_submission(new);
        self.queue.note_arrival();
        // The worker starts at once, so that its judging can share the submission's commit.
        let handoff = |claim| Handoff { claim, submission: submission.clone(), contents };
        let handed_off = claim.is_some_and(|claim| self.queue.hand_off(handoff(claim)));
        stored.await?;
        if !handed_off {
            self.queue.to_judge.notify_one();
        }
        Ok(())
    }

    async fn repeated(
        &self,
        user: &User,
        request: Option<Request>,
    ) -> Result<Option<SubmissionId>> {
        let Some(request) = request else { return Ok(None) };
        match self.store.requested(user.id, request.key).await? {
            Some((_, digest)) if digest != request.digest => Err(Error::invalid(
                "This Idempotency-Key has been used for a submission with other content.",
            )),
            found => Ok(found.map(|(first, _)| first)),
        }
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
        let (scratch, reserve) = (scratch.clone(), self.settings.min_free_space);
        blocking(move || {
            let files = open_archives(files, &scratch, &mut budget)?;
            check_room(scratch.folder(), 0, reserve)?;
            Ok(files)
        })
        .await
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

fn check_source(venue: &Venue, submission: &Submission) -> Result<()> {
    let required = venue.contest.as_ref().is_some_and(|contest| contest.rules.require_source);
    if required && submission.source.is_none() {
        return Err(Error::at(
            "source",
            "This contest needs your source file (`source`) with each try.",
        ));
    }
    Ok(())
}

fn request(route: &str, key: &IdempotencyKey, upload: &Upload) -> Request {
    let files = upload.files.iter().map(|it| (&it.name, it.slot.as_ref(), it.content.hash));
    let mut files: Vec<_> = files.collect();
    files.sort();
    let source = upload.source.as_ref().map(|source| source.content.hash);
    let digest = Hash::of(serde_json::json!([files, source]).to_string());
    let key = match key {
        IdempotencyKey::Header(key) => format!("{route}\n{key}"),
        IdempotencyKey::Form(key) => format!("{route}\n{key}\n{digest}"),
    };
    Request { key: Hash::of(key), digest }
}
