//! Whose scores a rejudge has changed. Each user's work is counted as it stood before the
//! publication, and as it stands now; what they have sent since is left out of both.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use super::News;
use crate::app::{Basis, Result, own_tally};
use crate::domain::{
    Catalog, Contest, ContestId, Notice, ParticipantId, Policy, Problem, ProblemId, User, UserId,
};
use crate::scoring::ResultEntry;
use crate::store::{Baseline, ResultScope};

impl News {
    /// For when a problem's rejudge has reached its end.
    pub async fn changed_scores(
        &self,
        problem: ProblemId,
    ) -> Result<BTreeMap<(UserId, Option<ContestId>), Notice>> {
        let (now, mut notices) = (self.catalog.current(), BTreeMap::new());
        // Where several publications overlap, the oldest that changed a score is the one to tell of.
        for baseline in self.store.baselines(problem).await?.iter().rev() {
            let before = Arc::new(as_it_was(&now, problem, baseline));
            for some in self.store.participants_in(problem).await?.chunks(256) {
                for party in self.store.parties(some).await? {
                    let started = Instant::now();
                    let (mut old, mut new) =
                        self.work_of(party.participant.id, problem, baseline).await?;
                    let places = BTreeSet::from_iter(old.iter().map(|entry| entry.contest));
                    // Practice takes in the work of a user's teams, and a contest leaves it out again.
                    let teams =
                        party.users.iter().filter(|_| !party.is_team).flat_map(User::own_teams);
                    for team in Vec::from_iter(teams) {
                        let (more_old, more_new) = self.work_of(team, problem, baseline).await?;
                        old.extend(more_old);
                        new.extend(more_new);
                    }
                    for contest in places {
                        for user in &party.users {
                            let counted = [(&before, &old[..]), (&now, &new[..])];
                            let notice = self.compare(user, (problem, contest), counted).await?;
                            notices.extend(notice.map(|notice| ((user.id, contest), notice)));
                        }
                    }
                    self.lanes.throttle(started).await;
                }
            }
        }
        Ok(notices)
    }

    async fn work_of(
        &self,
        participant: ParticipantId,
        problem: ProblemId,
        baseline: &Baseline,
    ) -> Result<(Vec<ResultEntry>, Vec<ResultEntry>)> {
        const AT_ONCE: u32 = 256;
        let earlier = self.store.judgings_at(baseline, participant, problem).await?;
        let (scope, mut cursor) = (ResultScope::Work(participant, problem), 0);
        let (mut old, mut new) = (Vec::new(), Vec::new());
        while old.len() < earlier.len() {
            let batch = self.store.stored_since(scope, (cursor, i64::MAX), AT_ONCE).await?;
            let Some(last) = batch.last() else { break };
            cursor = last.seq;
            for listed in &batch {
                let Some(judging) = earlier.get(&listed.submission.id) else { continue };
                old.push(self.sets.entry(&listed.submission, Some(judging)).await?);
                new.push(self.sets.entry(&listed.submission, listed.judging.as_ref()).await?);
            }
        }
        Ok((old, new))
    }

    /// Both are counted as the user may see them, so a withheld result gives no notice.
    async fn compare(
        &self,
        user: &User,
        (problem, contest): (ProblemId, Option<ContestId>),
        counted: [(&Arc<Catalog>, &[ResultEntry]); 2],
    ) -> Result<Option<Notice>> {
        let attempts = match contest {
            Some(_) => self.store.attempts(user.participant_in(contest), problem, contest).await?,
            None => Vec::new(),
        };
        let mut scores = Vec::new();
        for (catalog, entries) in counted {
            let policy = Policy { catalog: catalog.clone(), ..self.catalog.policy(user.actor()) };
            let context = self.catalog.context_in(catalog, problem, contest).await?;
            // The new tests of a problem that is kept for a contest are none of the user's business.
            if !policy.sees_problem(&context.problem, context.contest.as_deref()) {
                return Ok(None);
            }
            let tally = own_tally(
                &policy,
                &context,
                entries.iter(),
                &attempts,
                Basis::Mark(user.participant_in(contest)),
            );
            scores.push((tally.cell, context));
        }
        let [(before, was), (after, is)] = &scores[..] else { return Ok(None) };
        let (problem, total) = (is.problem.title.clone(), is.set.scheme.total());
        if was.set.spec.is_open_ended() || is.set.spec.is_open_ended() {
            let values = before.values.moved(&was.set.scheme, &is.set.scheme);
            let is_rescaled = was.set.spec.goal != is.set.spec.goal && !after.values.is_empty();
            let differs = before.score != after.score || values != after.values || is_rescaled;
            return Ok(differs.then_some(Notice::ValuesChanged { problem }));
        }
        let (before, after) = (before.score, after.score);
        Ok((before != after).then_some(Notice::ScoreChanged { problem, before, after, total }))
    }
}

fn as_it_was(now: &Catalog, id: ProblemId, baseline: &Baseline) -> Catalog {
    let mut catalog = now.clone();
    if let Some(problem) = now.problem(id) {
        catalog.put_problem(Problem {
            live_set_id: Some(baseline.live_set_id),
            ..Problem::clone(problem)
        });
    }
    for (contest, set) in
        baseline.sets.iter().filter_map(|(it, set)| Some((now.contest(*it)?, set)))
    {
        let mut contest = Contest::clone(contest);
        contest.kept_sets.insert(id, *set);
        catalog.put_contest(contest.id, Some(contest));
    }
    catalog
}
