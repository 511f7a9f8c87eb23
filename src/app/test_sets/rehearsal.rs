//! Judging and counting a problem's submissions as a publication would, and storing nothing.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

use super::TestSets;
use super::impact::{Impact, TotalChange, VerdictChange};
use crate::app::{ProblemContext, Result, own_tally};
use crate::domain::{
    Catalog, ContestId, Counting, Judging, Policy, ProblemId, Scoring, Submission, Time, User,
};
use crate::judging::Lane;
use crate::scoring::{CountingRules, ResultEntry, count};
use crate::store::{Listed, ResultScope};

const LISTED_CHANGES: usize = 200;
const SUBMISSIONS_PER_STEP: u32 = 32;

pub(super) struct Rehearsal {
    pub test_sets: Arc<TestSets>,
    pub problem: ProblemId,
    pub before: Arc<Catalog>,
    pub after: Arc<Catalog>,
    pub now: Time,
    pub report: watch::Sender<Impact>,
}

impl Rehearsal {
    pub(super) async fn run(self) {
        let error = self.rehearse_all().await.err().map(|error| error.to_string());
        self.report.send_modify(|impact| {
            impact.totals.sort_by(|a, b| (&b.contest, &a.user).cmp(&(&a.contest, &b.user)));
            (impact.done, impact.error) = (true, error);
        });
    }

    async fn rehearse_all(&self) -> Result<()> {
        let store = &self.test_sets.store;
        let newest = store.watermark().await?.seq;
        for some in store.participants_in(self.problem).await?.chunks(256) {
            for user in store.users_behind(some).await? {
                if self.report.is_closed() {
                    return Ok(());
                }
                let (before, after) = self.judge_work_of(&user, newest).await?;
                let contests: BTreeSet<_> = before.iter().map(|entry| entry.contest).collect();
                for contest in contests.into_iter().flatten().map(Some).chain([None]) {
                    self.compare_totals(&user, contest, (&before, &after)).await?;
                }
            }
        }
        Ok(())
    }

    /// A user's submissions as they count before and after.
    async fn judge_work_of(
        &self,
        user: &User,
        newest: i64,
    ) -> Result<(Vec<ResultEntry>, Vec<ResultEntry>)> {
        let TestSets { store, sets, lanes, .. } = &*self.test_sets;
        let scope = ResultScope::Work(user.participant, self.problem);
        let (mut before, mut after, mut cursor) = (Vec::new(), Vec::new(), 0);
        while cursor < newest && !self.report.is_closed() {
            let started = Instant::now();
            let batch = store.stored_since(scope, (cursor, newest), SUBMISSIONS_PER_STEP).await?;
            cursor = batch.get(SUBMISSIONS_PER_STEP as usize - 1).map_or(newest, |last| last.seq);
            for Listed { submission, judging, .. } in batch {
                // What is queued, or awaits an earlier rejudge, is taken as it is about to be.
                let old = self.judging_under(&self.before, &submission, judging).await?;
                let new = self.judging_under(&self.after, &submission, Some(old.clone())).await?;
                self.compare_verdicts(user, &submission, (&old, &new)).await?;
                before.push(sets.entry(&submission, Some(&old)).await?);
                after.push(sets.entry(&submission, Some(&new)).await?);
            }
            lanes.throttle(started).await;
        }
        Ok((before, after))
    }

    async fn context(
        &self,
        catalog: &Catalog,
        contest: Option<ContestId>,
    ) -> Result<ProblemContext> {
        self.test_sets.catalog.context_in(catalog, self.problem, contest).await
    }

    async fn judging_under(
        &self,
        catalog: &Catalog,
        submission: &Submission,
        known: Option<Judging>,
    ) -> Result<Judging> {
        let set = self.context(catalog, submission.contest_id).await?.set;
        match known.filter(|judging| judging.test_set_id == set.id) {
            Some(judging) => Ok(judging),
            None => {
                Ok(self.test_sets.grader.grade(submission, &set, &[], Lane::Preview).await?.judging)
            }
        }
    }

    async fn compare_verdicts(
        &self,
        user: &User,
        submission: &Submission,
        (old, new): (&Judging, &Judging),
    ) -> Result<()> {
        self.report.send_modify(|impact| {
            impact.checked += 1;
            impact.total = impact.total.max(impact.checked);
        });
        if (old.verdict, old.score) == (new.verdict, new.score) {
            return Ok(());
        }
        let change = VerdictChange {
            submission: submission.id,
            user: user.name.clone(),
            old_verdict: old.verdict,
            old_score: old.score,
            old_total: self.test_sets.sets.get(old.test_set_id).await?.scheme.total(),
            new_verdict: new.verdict,
            new_score: new.score,
            new_total: self.test_sets.sets.get(new.test_set_id).await?.scheme.total(),
        };
        self.report.send_modify(|impact| {
            impact.changed += 1;
            impact.users.insert(user.name.clone());
            impact.changes.extend((impact.changes.len() < LISTED_CHANGES).then_some(change));
        });
        Ok(())
    }

    async fn compare_totals(
        &self,
        user: &User,
        contest: Option<ContestId>,
        (before, after): (&[ResultEntry], &[ResultEntry]),
    ) -> Result<()> {
        let context = self.context(&self.before, contest).await?;
        let attempts = match &context.contest {
            Some(it)
                if !user.actor().is_ranked_in(it) || !it.has_problem(&context.problem.slug) =>
            {
                return Ok(());
            }
            Some(_) => {
                self.test_sets.store.attempts(user.participant, self.problem, contest).await?
            }
            None => Vec::new(),
        };
        let total = |catalog: &Arc<Catalog>, context: &ProblemContext, entries: &[ResultEntry]| {
            let Some(contest) = &context.contest else {
                let policy =
                    Policy { catalog: catalog.clone(), actor: user.actor(), now: self.now };
                let cell = own_tally(&policy, context, entries.iter(), &[], Counting::Best).cell;
                return (cell.score, cell.solved, 0);
            };
            let rules = CountingRules::for_board(&context.set.scheme, contest, self.now);
            let cell = count(entries.iter(), &attempts, &rules).cell;
            let penalty = if contest.rules.scoring == Scoring::Icpc { cell.penalty() } else { 0 };
            (cell.score, cell.solved, penalty)
        };
        let old = total(&self.before, &context, before);
        let new = total(&self.after, &self.context(&self.after, contest).await?, after);
        if old != new {
            let ((before, solved_before, penalty_before), (after, solved_after, penalty_after)) =
                (old, new);
            let (user, contest) = (user.name.clone(), context.contest_slug().map(Into::into));
            let change = TotalChange {
                user,
                contest,
                before,
                after,
                solved_before,
                solved_after,
                penalty_before,
                penalty_after,
            };
            self.report.send_modify(|impact| impact.totals.push(change));
        }
        Ok(())
    }
}
