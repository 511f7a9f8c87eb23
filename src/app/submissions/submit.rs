//! Storing a submission: once, within the user's limits, and with its job.

use std::sync::Arc;
use std::time::Duration;

use super::Submissions;
use super::draft::{Draft, is_plain};
use super::intake::Intake;
use super::view::SubmissionView;
use crate::app::turns::Turn;
use crate::app::{Error, Handoff, ProblemContext, Result};
use crate::archive::{Content, Entry};
use crate::domain::{AttemptId, Hash, Lateness, Policy, Submission, SubmissionId, Time, User};
use crate::locale::text;
use crate::package::Sent;
use crate::store::{NewSubmission, Request};

/// All that one request to submit holds.
pub struct Upload {
    pub intake: Intake,
    pub files: Vec<Sent>,
    pub sources: Vec<Entry>,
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

impl Submissions {
    /// Stores an upload durably, then waits for up to `timeout` for its verdict.
    pub async fn submit(
        &self,
        context: &ProblemContext,
        user: &User,
        attempt: Option<AttemptId>,
        mut upload: Upload,
        timeout: Duration,
    ) -> Result<SubmissionView> {
        // A set may have gone live, or the contest been extended, while the upload was under way.
        upload.test_set.get_or_insert(context.set.version);
        self.changes.catch_up().await?;
        let context = &self
            .catalog
            .context(user.actor(), context.contest_slug(), &context.problem.slug)
            .await?;
        let route = attempt.map_or_else(|| context.path(), |id| id.to_string());
        let request = upload.key.as_ref().map(|key| request(&route, key, &upload));
        let limited =
            attempt.is_none() && context.limits_tries_of(user) && !context.only_attempts_score();
        let sender = self.uploads.sender(user.id);
        let is_limited = attempt.is_some() || limited;
        let turn = match request.is_some() || is_limited || context.has_teams() {
            true => Some(self.turns.to_work(user, context, is_limited).await?),
            false => None,
        };
        let (turn, present) = turn.unzip();
        let user = present.as_ref().unwrap_or(user);
        if let Some(first) = self.repeated(user, request).await? {
            drop((turn, upload));
            return self.get(user, first, timeout).await;
        }
        context.check_may_take_part(&Policy {
            now: upload.arrived_at,
            ..self.catalog.policy(user.actor())
        })?;
        let attempt = match attempt {
            Some(id) => Some(self.unanswered_attempt(user, id).await?),
            None => None,
        };
        // Limits come before the work of unpacking.
        self.uploads.check_rate(user, !upload.files.iter().all(is_plain)).await?;
        let lateness = context.lateness(context.participant_of(user), upload.arrived_at, None);
        let mut refusal = None;
        if limited && lateness != Lateness::TooLate {
            refusal = self.results.check_has_a_try(context, user).await.err();
        }
        if refusal.is_some() {
            upload.intake.bounds.bytes = upload.intake.bounds.bytes.min(room_for_samples(context));
        }
        let Draft { submission, contents } =
            match self.draft(context, user, attempt.as_ref(), &upload).await {
                Err(error @ Error::TooLarge(_)) => return Err(refusal.take().unwrap_or(error)),
                draft => draft?,
            };
        if submission.has_secret_output() && !submission.late {
            check_source(context, &submission)?;
            refusal.map_or(Ok(()), Err)?;
        }
        self.uploads.check_room_to_store(&contents)?;
        let charge = self.uploads.charge(&sender, user, submission.bytes()).await?;

        let submission = Arc::new(submission);
        let watcher = self.queue.watch(submission.id);
        let stored = async {
            let files = self.store.files.stage(contents.clone()).await?;
            let leases = turn.as_ref().map(Turn::leases).unwrap_or_default();
            let new =
                NewSubmission { submission: submission.clone(), request, files, charge, leases };
            self.store_and_queue(context, new, contents).await
        };
        let stored = stored.await;
        stored.inspect_err(|_| sender.refund())?;
        drop((turn, upload));

        let judging = if timeout.is_zero() { None } else { watcher.judging(timeout).await };
        self.describe(&submission, &user.name, judging.as_deref(), user).await
    }

    async fn store_and_queue(
        &self,
        context: &ProblemContext,
        new: NewSubmission,
        contents: Vec<Content>,
    ) -> Result<()> {
        let submission = &new.submission.clone();
        // Anything slow waits in the table, unless its turn has come already.
        let (due, is_small) =
            ((&**submission).into(), contents.iter().all(|it| it.path().is_none()));
        let claim = match is_small {
            true if context.set.is_quick_to_judge(submission) => {
                Some(self.queue.claim_out_of_turn(submission.id))
            }
            true => self.queue.claim_at_once(due),
            false => None,
        };
        let stored = self.store.add_submission(new);
        self.lanes.note_arrival();
        // The worker starts at once, so that its judging can share the submission's commit.
        let handoff = |claim| Handoff { claim, submission: submission.clone(), contents };
        let handed_off = claim.is_some_and(|claim| self.queue.hand_off(handoff(claim)));
        stored.await??;
        if !handed_off {
            self.queue.line_up(due);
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
}

/// Without a try, only outputs for the samples can be taken. This is more than those can need.
fn room_for_samples(context: &ProblemContext) -> u64 {
    let samples = context.set.spec.tests.iter().filter(|test| test.sample);
    let sizes = samples.flat_map(|test| test.answer.into_iter().chain([test.input]));
    sizes.fold(1 << 20, |room: u64, file| room.saturating_add(file.size.saturating_mul(8)))
}

fn check_source(context: &ProblemContext, submission: &Submission) -> Result<()> {
    let required = context.contest.as_ref().is_some_and(|contest| contest.rules.require_source);
    if required && submission.sources.is_empty() {
        return Err(Error::at("source", text!("source-needed")));
    }
    Ok(())
}

fn request(route: &str, key: &IdempotencyKey, upload: &Upload) -> Request {
    let files = upload.files.iter().map(|it| (&it.name, it.slot.as_ref(), it.content.hash));
    let mut files: Vec<_> = files.collect();
    files.sort();
    let sources: Vec<Hash> = upload.sources.iter().map(|source| source.content.hash).collect();
    // Stored digests have at most one source, and no list around it.
    let content = match sources.len() {
        0 | 1 => serde_json::json!([files, sources.first()]),
        _ => serde_json::json!([files, sources]),
    };
    let digest = Hash::of(content.to_string());
    let key = match key {
        IdempotencyKey::Header(key) => format!("{route}\n{key}"),
        IdempotencyKey::Form(key) => format!("{route}\n{key}\n{digest}"),
    };
    Request { key: Hash::of(key), digest }
}
