//! Judging and counting a problem's submissions as a publication would, and storing nothing.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

use super::TestSets;
use super::impact::{Impact, VerdictChange};
use super::totals::Totals;
use crate::app::{ProblemContext, Result};
use crate::domain::{Catalog, ContestId, Judging, ParticipantId, ProblemId, Submission, Time};
use crate::scoring::{ResultEntry, values_of};
use crate::store::{Listed, ResultScope};

/// A participant's submissions as they count before and after.
pub(super) type Work = [Vec<ResultEntry>; 2];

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
        let (newest, mut totals) = (store.watermark().await?.seq, Totals::new(self));
        let mut left = BTreeSet::from_iter(store.participants_in(self.problem).await?);
        let mut of_teams = HashMap::<ParticipantId, Work>::new();
        // Teams come first, since their work also counts in their members' practice.
        for are_teams in [true, false] {
            for some in Vec::from_iter(left.iter().copied()).chunks(256) {
                for party in
                    store.parties(some).await?.into_iter().filter(|it| it.is_team == are_teams)
                {
                    if self.report.is_closed() {
                        return Ok(());
                    }
                    let id = party.participant.id;
                    let mut work = self.judge_work_of(id, newest, &mut totals).await?;
                    totals.add(&party, &work).await?;
                    if party.is_team {
                        left.extend(party.users.iter().map(|user| user.participant));
                        of_teams.insert(id, work);
                        continue;
                    }
                    for user in &party.users {
                        for [before, after] in user.own_teams().filter_map(|it| of_teams.get(&it)) {
                            work[0].extend_from_slice(before);
                            work[1].extend_from_slice(after);
                        }
                        totals.add_practice(user, &work).await?;
                    }
                }
            }
        }
        totals.finish().await
    }

    async fn judge_work_of(
        &self,
        id: ParticipantId,
        newest: i64,
        totals: &mut Totals<'_>,
    ) -> Result<Work> {
        let TestSets { store, sets, lanes, .. } = &*self.test_sets;
        let scope = ResultScope::Work(id, self.problem);
        let (mut before, mut after, mut cursor) = (Vec::new(), Vec::new(), 0);
        while cursor < newest && !self.report.is_closed() {
            let started = Instant::now();
            let batch = store.stored_since(scope, (cursor, newest), SUBMISSIONS_PER_STEP).await?;
            cursor = batch.get(SUBMISSIONS_PER_STEP as usize - 1).map_or(newest, |last| last.seq);
            for Listed { submission, user_name, judging, .. } in batch {
                // What is queued, or awaits an earlier rejudge, is taken as it is about to be.
                let old = self.judging_under(&self.before, &submission, judging).await?;
                let new = self.judging_under(&self.after, &submission, Some(old.clone())).await?;
                self.compare_verdicts(user_name, &submission, (&old, &new), totals).await?;
                before.push(sets.entry(&submission, Some(&old)).await?);
                after.push(sets.entry(&submission, Some(&new)).await?);
            }
            lanes.throttle(started).await;
        }
        Ok([before, after])
    }

    pub(super) async fn context(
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
            None => self.test_sets.errands.preview(submission, &set).await,
        }
    }

    async fn compare_verdicts(
        &self,
        user: String,
        submission: &Submission,
        (old, new): (&Judging, &Judging),
        totals: &mut Totals<'_>,
    ) -> Result<()> {
        self.report.send_modify(|impact| {
            impact.checked += 1;
            impact.total = impact.total.max(impact.checked);
        });
        let sets = &self.test_sets.sets;
        let (was, is) = (sets.get(old.test_set_id).await?, sets.get(new.test_set_id).await?);
        let values = [old, new].map(|judging| values_of(&judging.results));
        let has_same_values = values[0].moved(&was.scheme, &is.scheme) == values[1];
        if (old.verdict, old.score) == (new.verdict, new.score) && has_same_values {
            return Ok(());
        }
        let change = VerdictChange {
            submission: submission.id,
            contest: submission.contest_id,
            user: user.clone(),
            old_verdict: old.verdict,
            old_score: old.score,
            old_total: was.scheme.total(),
            new_verdict: new.verdict,
            new_score: new.score,
            new_total: is.scheme.total(),
        };
        self.report.send_modify(|impact| {
            impact.changed += 1;
            impact.users.insert(user);
            if impact.changes.len() < LISTED_CHANGES {
                impact.changes.push(change);
                totals.listed.push((submission.contest_id, values));
            }
        });
        Ok(())
    }
}
