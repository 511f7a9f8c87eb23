//! Whose scores a rejudge has changed. Each user's work is counted as it stood before the
//! publication, and as it stands now; what they have sent since is left out of both.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use super::News;
use crate::app::{Result, own_tally};
use crate::domain::{
    Catalog, Contest, ContestId, Notice, Policy, Problem, ProblemId, User, UserId,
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
                for user in self.store.users_behind(some).await? {
                    let started = Instant::now();
                    let (old, new) = self.work_of(&user, problem, baseline).await?;
                    let mut places: Vec<_> = old.iter().map(|entry| entry.contest).collect();
                    places.sort_unstable();
                    places.dedup();
                    for contest in places {
                        let counted = [(&before, &old[..]), (&now, &new[..])];
                        let notice = self.compare(&user, (problem, contest), counted).await?;
                        notices.extend(notice.map(|notice| ((user.id, contest), notice)));
                    }
                    self.lanes.throttle(started).await;
                }
            }
        }
        Ok(notices)
    }

    async fn work_of(
        &self,
        user: &User,
        problem: ProblemId,
        baseline: &Baseline,
    ) -> Result<(Vec<ResultEntry>, Vec<ResultEntry>)> {
        const AT_ONCE: u32 = 256;
        let earlier = self.store.judgings_at(baseline, user.participant, problem).await?;
        let (scope, mut cursor) = (ResultScope::Work(user.participant, problem), 0);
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
            Some(_) => self.store.attempts(user.participant, problem, contest).await?,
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
            let tally = own_tally(&policy, &context, entries.iter(), &attempts, context.counting());
            scores.push((tally.cell.score, context));
        }
        Ok(match &scores[..] {
            [(before, _), (after, context)] if before != after => Some(Notice::ScoreChanged {
                problem: context.problem.title.clone(),
                before: *before,
                after: *after,
                total: context.set.scheme.total(),
            }),
            _ => None,
        })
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
