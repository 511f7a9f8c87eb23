//! Making and changing contests.

use std::collections::HashSet;
use std::sync::Arc;

use super::{ContestView, Contests};
use crate::app::{Admin, Change, Edit, Error, Result, require};
use crate::domain::{
    Contest, ContestId, ContestRules, Notice, SetStatus, Spec, Time, UNTIMED, check_label,
    check_slug, time_zone,
};
use crate::judging::ReadySet;

impl Contests {
    pub async fn create(&self, by: &Admin, slug: &str, rules: ContestRules) -> Result<ContestView> {
        let mut tx = self.changes.begin(by.actor()).await?;
        let unpublished = self.check_rules(slug, &rules, None).await?;
        let taken = || Error::Conflict(format!("There is already a contest named {slug}."));
        let id = tx.insert_contest(slug, &rules).await?.ok_or_else(taken)?;
        tx.mark(Change::Contest(id));
        self.test_sets.publish_for_contest(&mut tx, unpublished).await?;
        tx.commit("create contest", &summary(slug, None, &rules)).await?;
        self.get(by.actor(), slug).await
    }

    /// Begins a change, and reads the contest as it stands within it.
    pub(super) async fn edit(&self, by: &Admin, id: ContestId) -> Result<(Edit<'_>, Contest)> {
        let mut tx = self.changes.begin(by.actor()).await?;
        let contest = tx.contest(id).await?.ok_or_else(|| Error::not_found("such contest"))?;
        tx.mark(Change::Contest(id));
        Ok((tx, contest))
    }

    /// `revise` makes the new rules from the present ones. A new freeze time freezes the
    /// scoreboard again.
    pub async fn update(
        &self,
        by: &Admin,
        slug: &str,
        revise: impl FnOnce(&ContestRules) -> Result<ContestRules>,
    ) -> Result<ContestView> {
        let (mut tx, mut contest) =
            self.edit(by, self.catalog.contest(by.actor(), slug)?.id).await?;
        let rules = revise(&contest.rules)?;
        let unpublished = self.check_rules(slug, &rules, Some(&contest)).await?;
        if rules.team_size < contest.rules.team_size
            && let Some((name, members)) = tx.largest_team(contest.id).await?
            && rules.team_size < members.max(2)
        {
            let text =
                format!("There are teams already, and {name} needs a size of {}.", members.max(2));
            return Err(Error::at("team_size", text));
        }
        let action =
            if rules.ends_at > contest.rules.ends_at { "extend contest" } else { "change contest" };
        let detail = summary(slug, Some(&contest.rules), &rules);
        if rules.freeze_at != contest.rules.freeze_at {
            (contest.unfrozen, contest.planned_freeze_at) = (false, None);
        }
        let (old_end, new_end) = (contest.rules.ends_at, rules.ends_at);
        if old_end != new_end && contest.has_started(tx.now) && old_end.max(new_end) > tx.now {
            let notice = Notice::EndMoved { at: new_end, zone: rules.time_zone.clone() };
            let now = tx.now;
            tx.insert_public_notice(contest.id, &notice, now).await?;
        }
        let before = contest.clone();
        contest.rules = rules;
        tx.update_contest(&contest).await?;
        self.move_untimed_attempts(&mut tx, &before, &contest).await?;
        self.test_sets.publish_for_contest(&mut tx, unpublished).await?;
        tx.commit(action, &detail).await?;
        self.get(by.actor(), slug).await
    }

    /// A live attempt that has no timer ends at its owner's deadline, wherever that moves.
    pub(super) async fn move_untimed_attempts(
        &self,
        tx: &mut Edit<'_>,
        before: &Contest,
        after: &Contest,
    ) -> Result<()> {
        let (catalog, now) = (self.catalog.current(), tx.now);
        for attempt in tx.live_attempts_in(before.id, now).await? {
            let [old, new] = [before, after].map(|it| it.deadline(attempt.participant_id));
            let problem = catalog.problem(attempt.problem_id);
            let is_untimed = problem.is_some_and(|it| it.attempt_seconds == Some(UNTIMED));
            if is_untimed && old != new && attempt.expires_at == old {
                tx.set_attempt_end(attempt.id, new.max(now)).await?;
            }
        }
        Ok(())
    }

    /// `check` can refuse, given the contest as it stands within the transaction.
    pub async fn set_frozen(
        &self,
        by: &Admin,
        slug: &str,
        frozen: bool,
        check: impl FnOnce(&Contest, Time) -> Result<()>,
    ) -> Result<ContestView> {
        let (mut tx, mut contest) =
            self.edit(by, self.catalog.contest(by.actor(), slug)?.id).await?;
        check(&contest, tx.now)?;
        if frozen {
            contest.freeze(tx.now)
        } else {
            contest.unfreeze(tx.now)
        }
        tx.update_contest(&contest).await?;
        tx.commit(if frozen { "freeze" } else { "unfreeze" }, slug).await?;
        self.get(by.actor(), slug).await
    }

    pub async fn delete(&self, by: &Admin, slug: &str) -> Result<()> {
        let (mut tx, contest) = self.edit(by, self.catalog.contest(by.actor(), slug)?.id).await?;
        for user in tx.users_in_teams(contest.id).await? {
            tx.mark(Change::Team(contest.id, user));
        }
        if !tx.delete_unused_contest(contest.id).await? {
            return Err(Error::Conflict(
                "A contest that has submissions or attempts stays.".into(),
            ));
        }
        tx.commit("delete contest", slug).await
    }

    /// Returns the ready sets that the contest has to publish, for problems that have no live one.
    async fn check_rules(
        &self,
        slug: &str,
        rules: &ContestRules,
        contest: Option<&Contest>,
    ) -> Result<Vec<Arc<ReadySet>>> {
        let ContestRules { starts_at, ends_at, problems, .. } = rules;
        let old = contest.map(|contest| &contest.rules);
        // One that an admin began during somebody's extra time lies after the end.
        let was_so =
            |at: Time| old.is_some_and(|old| old.freeze_at == Some(at) && at > old.ends_at);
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
                    rules
                        .freeze_at
                        .is_none_or(|at| (*starts_at..=*ends_at).contains(&at) || was_so(at)),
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
            (
                "team_size",
                require((1..=100).contains(&rules.team_size), "A team has 1 to 100 members."),
            ),
        ];
        let mut unpublished = Vec::new();
        for slug in problems.iter().take(100) {
            let Ok(problem) = self.catalog.problem(slug) else {
                checks.push(("problems", Err(format!("There is no problem named {slug}."))));
                continue;
            };
            let sets = self.store.test_sets(problem.id).await?;
            let newest = sets.iter().find(|set| set.status == SetStatus::Ready).map(|set| set.id);
            let Some(id) = problem.set_in(contest).or(newest) else {
                checks.push(("problems", Err(format!("{slug} has no ready test set yet."))));
                continue;
            };
            let set = self.catalog.sets.get(id).await?;
            if let Some(why) = rules.refuses(&set.spec) {
                checks.push(("problems", Err(format!("{slug}: {why}"))));
            } else if rules.only_attempts_score() && !set.spec.can_make_attempts() {
                checks.push((
                    "attempts",
                    Err(format!("For attempts, {slug} needs {}.", Spec::ATTEMPTS_NEED)),
                ));
            }
            if rules.attempts == Some(false) && set.spec.has_only_attempts() {
                checks.push(("attempts", Err(format!("{slug} can only be solved by attempts."))));
            }
            unpublished.extend(problem.live_set_id.is_none().then_some(set));
        }
        Error::check(checks).map(|()| unpublished)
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
