//! Contests: reading them here, setting them up in `setup`, and running them in `teams`, `windows`,
//! `rulings` and `messages`. Their scoreboards are in `results`.

mod checks;
mod deadlines;
mod end_of_term;
mod messages;
mod rulings;
mod setup;
mod team_changes;
mod teams;
mod warnings;
mod windows;

use std::sync::Arc;

use serde::Serialize;

pub use messages::MessageChange;
pub(in crate::app) use team_changes::assign;
pub use teams::TeamView;

use crate::app::{Changes, LiveCatalog, Result, Results, Settings, TestSets, Turns};
use crate::domain::{Actor, Clock, Contest, ContestRules, Lateness, Policy, Time, word_enum};
use crate::store::Store;

word_enum! {
    /// Where a contest stands for one viewer.
    Phase {
        Upcoming = "upcoming",
        Running = "running",
        Ended = "ended",
    }
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Contest)]
pub struct ContestView {
    pub slug: String,
    /// Before the start, only staff get `problems`.
    #[serde(flatten)]
    pub rules: ContestRules,
    pub phase: Phase,
    /// The end for this viewer, with any extra time.
    pub deadline: Time,
    /// Until when this viewer's late work scores. It is the deadline where none does.
    pub closes_at: Time,
    /// When this viewer's personal window began.
    #[schema(required)]
    pub started_at: Option<Time>,
    /// Whether the viewer can begin it now.
    pub may_start: bool,
    /// Whether it stays out of the list.
    pub archived: bool,
    #[serde(skip)]
    pub late_work: Option<LateWork>,
    #[serde(skip)]
    pub is_staff: bool,
    #[serde(skip)]
    pub is_owner: bool,
    /// Whether the public scoreboard is holding results back.
    pub frozen: bool,
    pub disqualified: bool,
    /// Whether the viewer would work alone where there are teams.
    #[serde(skip)]
    pub lacks_team: bool,
    /// The server's clock.
    pub now: Time,
    /// For its owners: ways in which the set-up may not do what they expect.
    pub warnings: Vec<String>,
}

/// What work loses if it arrives now, within the time for late work.
#[derive(Clone, Copy, Debug)]
pub struct LateWork {
    /// In percent of full marks.
    pub loss: f64,
    /// When that next changes.
    pub until: Time,
}

impl LateWork {
    pub(in crate::app) fn of(contest: &Contest, policy: &Policy) -> Option<Self> {
        let (id, late, now) =
            (policy.actor.participant_in(contest)?, contest.rules.late?, policy.now);
        (contest.lateness(id, now) == Lateness::Overdue).then(|| Self {
            loss: contest.late_loss(id, now),
            until: late.same_loss_until(contest.deadline(id), now).min(contest.closing_time(id)),
        })
    }
}

pub struct Contests {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) test_sets: Arc<TestSets>,
    pub(super) results: Arc<Results>,
    pub(super) turns: Arc<Turns>,
}

impl Contests {
    /// Newest first: those that are `archived`, or the others.
    pub fn list(&self, viewer: Actor<'_>, archived: bool) -> Vec<ContestView> {
        let policy = self.catalog.policy(viewer);
        let visible = policy.catalog.contests().filter(|it| viewer.sees_contest(it));
        let visible = visible.filter(|it| it.is_archived(policy.now) == archived);
        let mut views: Vec<ContestView> = visible.map(|it| describe(it, &policy)).collect();
        views.sort_by_key(|view| std::cmp::Reverse(view.rules.starts_at));
        views
    }

    /// Up to `most` of those that are running or to come for the viewer, the soonest to end first.
    pub fn current(&self, viewer: Actor<'_>, most: usize) -> Vec<ContestView> {
        let policy = self.catalog.policy(viewer);
        let seen = policy.catalog.contests().filter(|it| viewer.sees_contest(it));
        let mut current = Vec::from_iter(seen.filter(|it| policy.now <= times_of(viewer, it).1));
        current.sort_by_key(|it| (!it.has_started(policy.now), it.rules.ends_at));
        current.into_iter().take(most).map(|it| describe(it, &policy)).collect()
    }

    pub fn as_all_see_it(&self, contest: &Contest) -> ContestView {
        describe(contest, &self.catalog.policy(Actor::Stranger))
    }

    pub async fn get(&self, viewer: Actor<'_>, slug: &str) -> Result<ContestView> {
        let contest = self.catalog.contest(viewer, slug)?;
        let mut view = describe(&contest, &self.catalog.policy(viewer));
        if view.is_owner {
            view.warnings = self.warnings(viewer, &contest).await?;
        }
        Ok(view)
    }
}

/// The viewer's deadline and closing time.
fn times_of(viewer: Actor<'_>, contest: &Contest) -> (Time, Time) {
    let usual = (contest.rules.ends_at, contest.rules.closes_at());
    viewer
        .participant_in(contest)
        .map_or(usual, |id| (contest.deadline(id), contest.closing_time(id)))
}

fn describe(contest: &Contest, policy: &Policy) -> ContestView {
    let (mut rules, now) = (contest.rules.clone(), policy.now);
    if !policy.sees_problems_of(contest) {
        (rules.problems, rules.weights) = Default::default();
    }
    let is_staff = policy.actor.is_staff_of(contest);
    if !is_staff {
        (rules.owners, rules.assistants) = Default::default();
    }
    let (deadline, closes_at) = times_of(policy.actor, contest);
    let own = policy.actor.participant_in(contest);
    ContestView {
        slug: contest.slug.clone(),
        rules,
        phase: match now {
            _ if !contest.has_started(now) => Phase::Upcoming,
            _ if now <= closes_at => Phase::Running,
            _ => Phase::Ended,
        },
        deadline,
        closes_at,
        started_at: own.and_then(|id| contest.starts.get(&id).copied()),
        may_start: policy.has_yet_to_start(contest) && windows::refusal(contest, policy).is_none(),
        archived: contest.is_archived(now),
        late_work: LateWork::of(contest, policy),
        is_staff,
        is_owner: policy.actor.owns_contest(contest),
        frozen: contest.has_started(now) && contest.public_cutoff(now).is_some_and(|at| at <= now),
        disqualified: policy.actor.is_disqualified_from(contest),
        lacks_team: contest.rules.has_teams()
            && policy.actor.competes_in(contest)
            && policy.actor.user().is_some_and(|user| user.membership(contest.id).is_none()),
        now,
        warnings: Vec::new(),
    }
}
