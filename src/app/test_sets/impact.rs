//! The preview of a publication: its plan, and what follows from it for every submission and
//! everyone's scores. It is worked out in the background.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;

use super::TestSets;
use super::plan::{ContestPlan, PublishPlan, doubt_of};
use super::rehearsal::Rehearsal;
use crate::app::{Cache, Change, Error, Result, Teacher};
use crate::domain::{
    ContestId, Policy, ProblemId, Right, SetDiff, SubmissionId, Test, TestSetId, Verdict,
};
use crate::store::FinishedContests;

#[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Impact {
    pub done: bool,
    /// Set when the set cannot be published, or the preview could not be finished.
    pub error: Option<String>,
    /// The version that is live, and that this one is held against.
    pub live: Option<u32>,
    /// Whether publishing needs `trust_checker`, since the checker failed its trial.
    pub needs_trust: bool,
    pub tests_added: Vec<String>,
    pub tests_dropped: Vec<String>,
    /// What the set drops, and what becomes of the problem's texts.
    pub warnings: Vec<String>,
    /// What else the set changes.
    pub notes: Vec<String>,
    /// Submissions looked at so far, of `total`.
    pub checked: u64,
    pub total: u64,
    /// How many would get another verdict or score.
    pub changed: u64,
    /// Their owners.
    pub users: BTreeSet<String>,
    /// Contests that are over, and stay on their own tests.
    pub contests_kept: Vec<String>,
    /// Contests that are over, and are judged again on this set.
    pub contests_regraded: Vec<String>,
    /// The first 200 changes.
    pub changes: Vec<VerdictChange>,
    /// Every score on the problem that would change, added up over its owner's submissions.
    pub totals: Vec<TotalChange>,
    /// How many more would, in practice and in other people's contests, which only admins get to see.
    pub other_totals: usize,
}

impl Impact {
    fn seen_under(mut self, policy: &Policy) -> Self {
        if policy.actor.may_administer() {
            return self;
        }
        let is_staffed = |slug: &String| {
            policy.catalog.contest_named(slug).is_some_and(|it| policy.actor.is_staff_of(it))
        };
        let all = self.totals.len();
        self.totals.retain(|total| total.contest.as_ref().is_some_and(is_staffed));
        self.changes.retain(|change| policy.is_staff_in(change.contest));
        self.contests_kept.retain(is_staffed);
        let users = self.changes.iter().map(|change| change.user.clone()).collect();
        Self { users, other_totals: all - self.totals.len(), ..self }
    }
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Change)]
pub struct VerdictChange {
    pub submission: SubmissionId,
    #[serde(skip)]
    pub contest: Option<ContestId>,
    pub user: String,
    pub old_verdict: Verdict,
    pub old_score: f64,
    /// Full marks.
    pub old_total: f64,
    pub new_verdict: Verdict,
    pub new_score: f64,
    pub new_total: f64,
}

/// It is also listed when only the solve or the penalty changes.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct TotalChange {
    /// A user's name, or a team's.
    pub user: String,
    /// The contest on whose scoreboard it stands. Null for the user's progress in practice.
    #[schema(required)]
    pub contest: Option<String>,
    pub before: f64,
    pub after: f64,
    pub solved_before: bool,
    pub solved_after: bool,
    /// Minutes, under ICPC scoring, and otherwise 0.
    pub penalty_before: i64,
    pub penalty_after: i64,
}

/// The latest previews. Dropping one stops the task behind it.
#[derive(Default)]
pub struct Previews(Mutex<HashMap<ProblemId, Vec<Preview>>>);

/// Enough for two admins, or two tabs, that would otherwise stop each other's for ever.
const PREVIEWS_PER_PROBLEM: usize = 3;

struct Preview {
    /// The set, and the contests that move to it.
    plan: (TestSetId, Vec<ContestId>),
    /// What else it rests on, that changes with no admin's doing: the number of submissions, the
    /// contests that are over, and the number of attempts that have run out.
    moment: (u64, Vec<ContestId>, u64),
    impact: watch::Receiver<Impact>,
}

impl Cache for Previews {
    fn forget(&self, changes: &[Change]) {
        for change in changes {
            match change {
                Change::Problem(id) => drop(self.0.lock().remove(id)),
                Change::Credentials(_) | Change::SignOut(_) | Change::Start(..) => {}
                _ => self.clear(),
            }
        }
    }

    fn clear(&self) {
        self.0.lock().clear();
    }
}

impl TestSets {
    /// Starts or joins the preview for a ready set, and waits for up to `timeout` for its end.
    pub async fn impact(
        self: &Arc<Self>,
        by: &Teacher,
        version: (&str, u32),
        finished: Option<FinishedContests>,
        timeout: Duration,
    ) -> Result<Impact> {
        let whole = self.whole_impact(by, version, finished, timeout).await?;
        Ok(whole.seen_under(&self.catalog.policy(by.actor())))
    }

    async fn whole_impact(
        self: &Arc<Self>,
        by: &Teacher,
        (slug, version): (&str, u32),
        finished: Option<FinishedContests>,
        timeout: Duration,
    ) -> Result<Impact> {
        let set =
            self.ready_set_numbered(&*self.catalog.own_problem(by.actor(), slug)?, version).await?;
        let submissions = self.store.count_submissions(set.problem_id).await?;
        let ended = self
            .store
            .count_ended_attempts(set.problem_id, self.catalog.policy(by.actor()).now)
            .await?;
        // It is never committed, and only keeps other changes out while the plan is made.
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnProblem(set.problem_id)).await?;
        let plan = match self.plan_by_hand(&mut tx, &set, finished, true).await {
            Err(refusal @ (Error::Conflict(_) | Error::Invalid(_))) => {
                return Ok(Impact {
                    done: true,
                    error: Some(refusal.to_string()),
                    ..Impact::default()
                });
            }
            plan => plan?,
        };
        if plan.is_idle() {
            return Ok(Impact {
                done: true,
                checked: submissions,
                total: submissions,
                ..outline(&plan)
            });
        }
        let those = |hold: &dyn Fn(&ContestPlan) -> bool| -> Vec<ContestId> {
            plan.contests.iter().filter(|it| hold(it)).map(|it| it.contest.id).collect()
        };
        let moment = (submissions, those(&|it| it.contest.is_over(tx.now)), ended);
        let key = (set.id, those(&|it| it.moves));
        let mut impact = {
            let mut previews = self.previews.0.lock();
            let previews = previews.entry(set.problem_id).or_default();
            // One that is under way goes on, or in a busy contest none would ever end.
            previews.retain(|it| {
                let impact = it.impact.borrow();
                !impact.done || it.moment == moment && impact.error.is_none()
            });
            let current = previews.iter().find(|it| it.plan == key).map(|it| it.impact.clone());
            current.unwrap_or_else(|| {
                let (report, impact) =
                    watch::channel(Impact { total: submissions, ..outline(&plan) });
                previews.insert(0, Preview { plan: key, moment, impact: impact.clone() });
                previews.truncate(PREVIEWS_PER_PROBLEM);
                let before = self.catalog.current();
                let after = Arc::new(plan.applied_to(&before));
                let rehearsal = Rehearsal {
                    test_sets: self.clone(),
                    problem: set.problem_id,
                    before,
                    after,
                    now: tx.now,
                    report,
                };
                tokio::spawn(rehearsal.run());
                impact
            })
        };
        drop(tx);
        let done = async { drop(impact.wait_for(|impact| impact.done).await) };
        self.queue.within(timeout, done).await;
        // These follow the clock, and cost nothing to say afresh.
        let Impact { contests_kept, contests_regraded, .. } = outline(&plan);
        Ok(Impact { contests_kept, contests_regraded, ..impact.borrow().clone() })
    }
}

/// What the plan itself says.
fn outline(plan: &PublishPlan) -> Impact {
    let finished = |hold: &dyn Fn(&ContestPlan) -> bool| -> Vec<String> {
        let finished = plan.contests.iter().filter(|it| it.is_finished && hold(it));
        finished.map(|it| it.contest.slug.clone()).collect()
    };
    let mut impact = Impact {
        contests_kept: finished(&|it| it.contest.kept_sets.contains_key(&plan.set.problem_id)),
        contests_regraded: finished(&|it| it.moves),
        needs_trust: doubt_of(&plan.set, plan.earlier.as_deref()).is_some(),
        ..Impact::default()
    };
    if let Some(earlier) = &plan.earlier {
        let diff = SetDiff::between(&earlier.spec, &plan.set.spec);
        let names = |tests: &[&Test]| tests.iter().map(|test| test.name.clone()).collect();
        impact.live = Some(earlier.version);
        (impact.tests_added, impact.tests_dropped) = (names(&diff.added), names(&diff.dropped));
        (impact.warnings, impact.notes) = (diff.losses(), diff.gains());
    }
    impact.warnings.extend(plan.text_notes.iter().cloned());
    impact
}
