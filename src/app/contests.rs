//! Setting contests up, and reading them.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::error::require;
use super::publish::Publisher;
use super::{Admin, App, Error, ReadySet, Result};
use crate::domain::{
    Contest, ContestRules, SetStatus, Time, User, check_label, check_slug, time_zone, word_enum,
};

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
    /// The server's clock.
    pub now: Time,
    /// For admins: ways in which the set-up may not do what they expect.
    pub warnings: Vec<String>,
}

impl App {
    /// Newest first.
    pub fn contests(&self, viewer: Option<&User>) -> Vec<ContestView> {
        let catalog = self.catalog();
        let visible = catalog.contests.iter().filter(|contest| contest.admits(viewer));
        let mut views: Vec<ContestView> = visible.map(|it| describe(it, viewer)).collect();
        views.sort_by_key(|view| std::cmp::Reverse(view.rules.starts_at));
        views
    }

    pub async fn contest(&self, viewer: Option<&User>, slug: &str) -> Result<ContestView> {
        let contest = self.visible_contest(viewer, slug)?;
        let mut view = describe(&contest, viewer);
        if viewer.is_some_and(|user| user.admin) {
            view.warnings = self.warnings(&contest).await?;
        }
        Ok(view)
    }

    pub async fn create_contest(
        &self,
        by: &Admin,
        slug: &str,
        rules: ContestRules,
    ) -> Result<ContestView> {
        let unpublished = self.check_rules(slug, &rules).await?;
        let mut tx = self.store.begin().await?;
        if !tx.insert_contest(slug, &rules).await? {
            return Err(Error::Conflict(format!("There is already a contest named {slug}.")));
        }
        for set in unpublished {
            self.make_live(&mut tx, &set, Publisher::Contest).await?;
        }
        self.commit_change(tx, Some(by), "create contest", &summary(slug, None, &rules)).await?;
        self.contest(Some(by), slug).await
    }

    /// Also extends a running contest. A new freeze time freezes the scoreboard again.
    pub async fn update_contest(
        &self,
        by: &Admin,
        slug: &str,
        rules: ContestRules,
    ) -> Result<ContestView> {
        let mut contest = Contest::clone(&*self.visible_contest(Some(by), slug)?);
        let unpublished = self.check_rules(slug, &rules).await?;
        let action =
            if rules.ends_at > contest.rules.ends_at { "extend contest" } else { "change contest" };
        let detail = summary(slug, Some(&contest.rules), &rules);
        contest.unfrozen &= rules.freeze_at == contest.rules.freeze_at;
        contest.rules = rules;
        let mut tx = self.store.begin().await?;
        tx.update_contest(&contest).await?;
        for set in unpublished {
            self.make_live(&mut tx, &set, Publisher::Contest).await?;
        }
        self.commit_change(tx, Some(by), action, &detail).await?;
        self.contest(Some(by), slug).await
    }

    /// Freezes the scoreboard from now on, or from its own freeze time if that has passed; or
    /// makes all results public.
    pub async fn set_frozen(&self, by: &Admin, slug: &str, frozen: bool) -> Result<ContestView> {
        let mut contest = Contest::clone(&*self.visible_contest(Some(by), slug)?);
        contest.unfrozen = !frozen;
        if frozen {
            let ContestRules { starts_at, ends_at, freeze_at, .. } = contest.rules;
            let now = Time::now().clamp(starts_at, ends_at);
            contest.rules.freeze_at = Some(freeze_at.map_or(now, |at| at.min(now)));
        }
        let mut tx = self.store.begin().await?;
        tx.update_contest(&contest).await?;
        self.commit_change(tx, Some(by), if frozen { "freeze" } else { "unfreeze" }, slug).await?;
        self.contest(Some(by), slug).await
    }

    pub async fn delete_contest(&self, by: &Admin, slug: &str) -> Result<()> {
        let contest = self.visible_contest(Some(by), slug)?;
        let mut tx = self.store.begin().await?;
        if !tx.delete_unused_contest(contest.id).await? {
            return Err(Error::Conflict(
                "A contest that has submissions or attempts stays.".into(),
            ));
        }
        self.commit_change(tx, Some(by), "delete contest", slug).await
    }

    /// Returns the ready sets that the contest has to publish, for problems that have no live one.
    async fn check_rules(&self, slug: &str, rules: &ContestRules) -> Result<Vec<Arc<ReadySet>>> {
        let ContestRules { starts_at, ends_at, problems, .. } = rules;
        let in_range =
            |at: &Time| require((0..1 << 47).contains(&at.0), "That year is out of range.");
        let mut checks = vec![
            ("slug", check_slug(slug)),
            ("title", check_label("title", &rules.title)),
            ("time_zone", time_zone(&rules.time_zone).map(drop)),
            ("starts_at", in_range(starts_at)),
            (
                "ends_at",
                in_range(ends_at)
                    .and(require(starts_at < ends_at, "The end must come after the start.")),
            ),
            (
                "freeze_at",
                require(
                    rules.freeze_at.is_none_or(|at| (*starts_at..=*ends_at).contains(&at)),
                    "The freeze must lie between the start and the end.",
                ),
            ),
            (
                "problems",
                require((1..=100).contains(&problems.len()), "A contest has 1 to 100 problems."),
            ),
            (
                "problems",
                require(
                    problems.iter().collect::<HashSet<_>>().len() == problems.len(),
                    "A problem is listed twice.",
                ),
            ),
            (
                "groups",
                rules.groups.iter().try_for_each(|group| check_label("group's name", group)),
            ),
            ("max_tries", require(rules.max_tries != Some(0), "The limit on tries is at least 1.")),
        ];
        let mut unpublished = Vec::new();
        for slug in problems.iter().take(100) {
            let Ok(problem) = self.any_problem(slug) else {
                checks.push(("problems", Err(format!("There is no problem named {slug}."))));
                continue;
            };
            let sets = self.store.test_sets(problem.id).await?;
            let newest = sets.iter().find(|set| set.status == SetStatus::Ready).map(|set| set.id);
            let Some(id) = problem.live_set_id.or(newest) else {
                checks.push(("problems", Err(format!("{slug} has no ready test set yet."))));
                continue;
            };
            let set = self.ready_set(id).await?;
            if rules.only_attempts_score() && !set.spec.can_make_attempts() {
                checks.push((
                    "attempts",
                    Err(format!("{slug} needs a generator and a solver for attempts.")),
                ));
            }
            unpublished.extend(problem.live_set_id.is_none().then_some(set));
        }
        Error::check(checks).map(|()| unpublished)
    }
}

fn describe(contest: &Contest, viewer: Option<&User>) -> ContestView {
    let (mut rules, now) = (contest.rules.clone(), Time::now());
    if !contest.has_started(now) && !viewer.is_some_and(|user| user.admin) {
        rules.problems.clear();
    }
    let deadline = viewer.map_or(rules.ends_at, |user| contest.deadline(user.id));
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
        disqualified: viewer.is_some_and(|user| contest.ruling(user.id).disqualified),
        now,
        warnings: Vec::new(),
    }
}

/// For the audit log: the rules that differ from `old`, or all those that are set.
fn summary(slug: &str, old: Option<&ContestRules>, new: &ContestRules) -> String {
    let (old, new) = (serde_json::json!(old), serde_json::json!(new));
    let changed =
        new.as_object().into_iter().flatten().filter(|(rule, value)| old[rule] != **value);
    let changes: Vec<String> = changed.map(|(rule, value)| format!("{rule} {value}")).collect();
    format!("{slug}: {}", changes.join(", "))
}
