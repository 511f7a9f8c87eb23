//! Personal, timed inputs.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::Submissions;
use super::submit::Upload;
use crate::app::{Change, Download, Error, ProblemContext, Result, blocking, sample_text};
use crate::compare;
use crate::domain::{Actor, Attempt, AttemptId, SubmissionId, Time, UNTIMED, User};
use crate::locale::{Text, text};
use crate::store::Signal;

/// How long a user waits when all the ready inputs have just been given out.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Attempt)]
pub struct AttemptView {
    pub id: AttemptId,
    pub input_url: String,
    pub expires_at: Time,
    pub problem: String,
    pub contest: Option<String>,
    /// Whether it can still be answered in time.
    pub live: bool,
    /// The submission that ended it.
    pub submission: Option<SubmissionId>,
}

/// How a file was read. Nothing in it draws on the answer.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct OutputPreview {
    pub file: String,
    #[schema(value_type = String)]
    pub encoding: Text,
    pub lines: u64,
    pub first_lines: Vec<String>,
    /// The first lines of a sample's answer, to hold beside them.
    pub sample_lines: Vec<String>,
    /// How the checker reads each case, where it says so.
    #[schema(value_type = Vec<String>)]
    pub cases: Vec<Text>,
}

impl AttemptView {
    pub(in crate::app) fn new(attempt: &Attempt, context: &ProblemContext, now: Time) -> Self {
        Self {
            id: attempt.id,
            input_url: format!("/api/v1/attempts/{}/input", attempt.id),
            expires_at: attempt.expires_at,
            problem: context.problem.slug.clone(),
            contest: context.contest.as_ref().map(|contest| contest.slug.clone()),
            live: attempt.is_live(now),
            submission: attempt.submission_id,
        }
    }
}

impl Submissions {
    /// Gives the user an input of their own and starts its timer, or returns the live attempt.
    pub async fn start_attempt(
        &self,
        context: &ProblemContext,
        user: &User,
    ) -> Result<AttemptView> {
        let none_here = || Error::Conflict(text!("attempts-none-here"));
        let seconds = context.attempt_seconds().ok_or_else(none_here)?;
        let (turn, user) = &self.turns.to_work(user, context, true).await?;
        context.check_may_take_part(&self.catalog.policy(user.actor()))?;
        let deadline =
            context.contest.as_ref().map(|it| it.closing_time(context.participant_of(user)));
        let in_time = |now: Time| match deadline.is_some_and(|deadline| now > deadline) {
            true => Err(Error::Forbidden(text!("time-is-up"))),
            false => Ok(now),
        };
        in_time(self.clock.now())?;
        if let Some(live) = self.results.live_attempt(context, user).await? {
            return Ok(live);
        }
        if context.limits_tries_of(user) {
            self.results.check_has_a_try(context, user).await?;
        }
        let take = async || {
            // A set may have gone live during the wait.
            let set = self.catalog.current().set_for(context.problem.id, context.contest_id());
            let mut tx = self.store.begin_shared().await?;
            tx.rest_on(&turn.leases()).await?;
            // An input that is ready only after the deadline would be a rejection from the start.
            let now = in_time(self.clock.now())?;
            let own_end =
                if seconds == UNTIMED { Time::NEVER } else { now.plus_seconds(seconds.into()) };
            let times = (now, own_end.min(deadline.unwrap_or(Time::NEVER)));
            let set = set.unwrap_or(context.set.id);
            let given = tx.give_attempt(set, user, context.contest_id(), times).await?;
            tx.commit().await?;
            self.queue.signal(Signal::Taken);
            Ok::<_, Error>(given.map(|attempt| AttemptView::new(&attempt, context, now)))
        };
        let line = self.queue.line_for_inputs(context.set.id);
        // Where others wait already, there is nothing to take, and they come first.
        let nobody_waits = line.try_lock().is_ok();
        if nobody_waits && let Some(attempt) = take().await? {
            return Ok(attempt);
        }
        let started = Instant::now();
        let left = || LONGEST_WAIT.saturating_sub(started.elapsed());
        // Only the first in the line is woken by a new input.
        if let Some(_first) = self.queue.within(left(), line.lock()).await {
            loop {
                let made = self.queue.made.notified();
                if let Some(attempt) = take().await? {
                    return Ok(attempt);
                }
                if self.queue.within(left(), made).await.is_none() {
                    break;
                }
            }
        }
        let text = text!("attempt-not-ready");
        Err(Error::Busy { text, retry_seconds: 5 })
    }

    async fn visible_attempt(&self, viewer: &User, id: AttemptId) -> Result<Attempt> {
        let attempt = self.store.attempt(id).await?;
        let attempt =
            attempt.filter(|attempt| self.catalog.policy(viewer.actor()).sees_attempt(attempt));
        attempt.ok_or_else(|| Error::NotFound(text!("not-found-attempt")))
    }

    /// An attempt, and where it was made.
    pub async fn attempt(
        &self,
        viewer: &User,
        id: AttemptId,
    ) -> Result<(AttemptView, ProblemContext)> {
        let (attempt, catalog) = (self.visible_attempt(viewer, id).await?, self.catalog.current());
        let problem = catalog
            .problem(attempt.problem_id)
            .ok_or_else(|| Error::NotFound(text!("not-found-problem")))?;
        let contest = attempt.contest_id.and_then(|id| catalog.contest(id));
        let context = self
            .catalog
            .context(viewer.actor(), contest.map(|it| &*it.slug), &problem.slug)
            .await?;
        Ok((AttemptView::new(&attempt, &context, self.clock.now()), context))
    }

    pub(super) async fn unanswered_attempt(&self, user: &User, id: AttemptId) -> Result<Attempt> {
        let attempt = self.visible_attempt(user, id).await?;
        if !user.actor().may_answer(&attempt) {
            return Err(Error::Forbidden(text!("attempt-not-yours")));
        }
        if attempt.submission_id.is_some() {
            return Err(Error::Conflict(text!("attempt-answered")));
        }
        Ok(attempt)
    }

    /// Ends its time now. One that has run out already stays as it is.
    pub async fn give_up(
        &self,
        user: &User,
        id: AttemptId,
    ) -> Result<(AttemptView, ProblemContext)> {
        let (_, context) = self.attempt(user, id).await?;
        let (turn, user) = &self.turns.to_work(user, &context, true).await?;
        let attempt = self.unanswered_attempt(user, id).await?;
        if attempt.is_live(self.clock.now()) {
            let mut tx = self.changes.begin(Actor::Server).await?;
            tx.rest_on(&turn.leases()).await?;
            let just_before = Time(tx.now.0 - 1);
            tx.end_attempt(id, just_before).await?;
            tx.mark(Change::Submission(attempt.participant_id, attempt.contest_id));
            tx.commit(
                "end attempt",
                &format!("{} gave it up, on {}", user.name, context.problem.slug),
            )
            .await?;
        }
        self.attempt(user, id).await
    }

    pub async fn attempt_input(&self, viewer: &User, id: AttemptId) -> Result<Download> {
        let attempt = self.visible_attempt(viewer, id).await?;
        Download::load(&self.store, "attempt.in".into(), attempt.input).await
    }

    /// Shows how an output would be read, without using the attempt up.
    pub async fn preview_output(
        &self,
        context: &ProblemContext,
        user: &User,
        id: AttemptId,
        upload: &Upload,
    ) -> Result<OutputPreview> {
        let attempt = self.unanswered_attempt(user, id).await?;
        let draft = self.draft(context, user, Some(&attempt), upload).await?;
        let only = draft.submission.outputs.into_iter().zip(draft.contents).next();
        let (output, content) = only.ok_or_else(|| Error::at("file", text!("outputs-not-sent")))?;
        let cases = self.errands.read_cases(&context.set, attempt.input, content.clone()).await?;
        let read = blocking(move || Ok(compare::preview(content.open()?)?)).await?;
        let sample = match context.set.sample_answer {
            Some(answer) => sample_text(&self.store, answer).await?,
            None => String::new(),
        };
        Ok(OutputPreview {
            file: output.name,
            encoding: read.encoding,
            lines: read.lines,
            first_lines: read.first_lines,
            cases,
            sample_lines: compare::preview(sample.as_bytes())?.first_lines,
        })
    }
}
