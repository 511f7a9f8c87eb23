//! What follows when a deadline moves, for everyone or for one participant.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::Contests;
use crate::app::{Edit, ProblemContext, Result};
use crate::domain::{Contest, Lateness, UNTIMED};
use crate::store::TimedSubmission;

impl Contests {
    pub(super) async fn follow_deadlines(
        &self,
        tx: &mut Edit<'_>,
        before: &Contest,
        after: &Contest,
    ) -> Result<()> {
        self.move_untimed_attempts(tx, before, after).await?;
        // Without a policy for late work, what was marked late stays so until staff accept it.
        if before.rules.late.is_some() || after.rules.late.is_some() {
            self.mark_lateness_again(tx, after).await?;
        }
        Ok(())
    }

    /// A live attempt that has no timer ends at its owner's closing time, wherever that moves.
    async fn move_untimed_attempts(
        &self,
        tx: &mut Edit<'_>,
        before: &Contest,
        after: &Contest,
    ) -> Result<()> {
        let (catalog, now) = (self.catalog.current(), tx.now);
        for attempt in tx.live_attempts_in(before.id, now).await? {
            let [old, new] = [before, after].map(|it| it.closing_time(attempt.participant_id));
            let problem = catalog.problem(attempt.problem_id);
            let is_untimed = problem.is_some_and(|it| it.attempt_seconds == Some(UNTIMED));
            if is_untimed && old != new && attempt.expires_at == old {
                tx.set_attempt_end(attempt.id, new.max(now)).await?;
            }
        }
        Ok(())
    }

    /// What came too late was held to no limit, so it comes to count only where it meets them.
    async fn mark_lateness_again(&self, tx: &mut Edit<'_>, contest: &Contest) -> Result<()> {
        let (catalog, shared) = (self.catalog.current(), Arc::new(contest.clone()));
        let mut tries_left = HashMap::new();
        for TimedSubmission { submission, expires_at } in
            tx.late_work(contest.id, contest.rules.ends_at).await?
        {
            let (who, problem) = (submission.participant_id, submission.problem_id);
            let stored = self.catalog.context_in(&catalog, problem, Some(contest.id)).await?;
            let context = ProblemContext { contest: Some(shared.clone()), ..stored };
            let lateness = context.lateness(who, submission.submitted_at, expires_at);
            let is_too_late = lateness == Lateness::TooLate;
            if (is_too_late, lateness == Lateness::Overdue) == (submission.late, submission.overdue)
            {
                continue;
            }
            if submission.late && submission.has_secret_output() {
                if contest.rules.require_source && submission.sources.is_empty() {
                    continue;
                }
                let left = match tries_left.entry((who, problem)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(self.results.tries_left(&context, who).await?),
                };
                // An attempt is spent when it starts.
                let is_try =
                    !submission.void && expires_at.is_none() && !context.only_attempts_score();
                match left {
                    Some(0) if is_try => continue,
                    Some(left) if is_try => *left -= 1,
                    _ => {}
                }
            }
            tx.set_lateness(submission.id, lateness).await?;
        }
        Ok(())
    }
}
