//! Contests: reading them here, setting them up in `setup`, and running them in `teams`,
//! `rulings` and `messages`. Their scoreboards are in `results`.

mod messages;
mod rulings;
mod setup;
mod team_changes;
mod teams;
mod warnings;

use std::sync::Arc;

use serde::Serialize;

pub use messages::MessageChange;
pub(in crate::app) use team_changes::assign;
pub use teams::TeamView;

use crate::app::{Changes, LiveCatalog, Result, Settings, TestSets, Turns};
use crate::domain::{Actor, Clock, Contest, ContestRules, Policy, Time, word_enum};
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
    /// Before the start, only admins get `problems`.
    #[serde(flatten)]
    pub rules: ContestRules,
    pub phase: Phase,
    /// The end for this viewer, with any extra time.
    pub deadline: Time,
    /// Whether the public scoreboard is holding results back.
    pub frozen: bool,
    pub disqualified: bool,
    /// Whether the viewer would work alone where there are teams.
    #[serde(skip)]
    pub lacks_team: bool,
    /// The server's clock.
    pub now: Time,
    /// For admins: ways in which the set-up may not do what they expect.
    pub warnings: Vec<String>,
}

pub struct Contests {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) test_sets: Arc<TestSets>,
    pub(super) turns: Arc<Turns>,
}

impl Contests {
    /// Newest first.
    pub fn list(&self, viewer: Actor<'_>) -> Vec<ContestView> {
        let policy = self.catalog.policy(viewer);
        let visible = policy.catalog.contests().filter(|it| viewer.sees_contest(it));
        let mut views: Vec<ContestView> = visible.map(|it| describe(it, &policy)).collect();
        views.sort_by_key(|view| std::cmp::Reverse(view.rules.starts_at));
        views
    }

    /// Up to `most` of those that are running or to come for the viewer, the soonest to end first.
    pub fn current(&self, viewer: Actor<'_>, most: usize) -> Vec<ContestView> {
        let policy = self.catalog.policy(viewer);
        let seen = policy.catalog.contests().filter(|it| viewer.sees_contest(it));
        let mut current = Vec::from_iter(seen.filter(|it| policy.now <= deadline_of(viewer, it)));
        current.sort_by_key(|it| (!it.has_started(policy.now), it.rules.ends_at));
        current.into_iter().take(most).map(|it| describe(it, &policy)).collect()
    }

    pub fn as_all_see_it(&self, contest: &Contest) -> ContestView {
        describe(contest, &self.catalog.policy(Actor::Stranger))
    }

    pub async fn get(&self, viewer: Actor<'_>, slug: &str) -> Result<ContestView> {
        let contest = self.catalog.contest(viewer, slug)?;
        let mut view = describe(&contest, &self.catalog.policy(viewer));
        if viewer.may_administer() {
            view.warnings = self.warnings(&contest).await?;
        }
        Ok(view)
    }
}

fn deadline_of(viewer: Actor<'_>, contest: &Contest) -> Time {
    viewer.participant_in(contest).map_or(contest.rules.ends_at, |id| contest.deadline(id))
}

fn describe(contest: &Contest, policy: &Policy) -> ContestView {
    let (mut rules, now) = (contest.rules.clone(), policy.now);
    if !policy.sees_problems_of(contest) {
        rules.problems.clear();
    }
    let deadline = deadline_of(policy.actor, contest);
    ContestView {
        slug: contest.slug.clone(),
        rules,
        phase: match now {
            _ if !contest.has_started(now) => Phase::Upcoming,
            _ if now <= deadline => Phase::Running,
            _ => Phase::Ended,
        },
        deadline,
        frozen: contest.has_started(now) && contest.public_cutoff(now).is_some_and(|at| at <= now),
        disqualified: policy.actor.is_disqualified_from(contest),
        lacks_team: contest.rules.has_teams()
            && policy.actor.competes()
            && policy.actor.user().is_some_and(|user| user.membership(contest.id).is_none()),
        now,
        warnings: Vec::new(),
    }
}
