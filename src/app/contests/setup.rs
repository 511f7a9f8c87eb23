//! Making and changing contests.

use serde_json::{Value, json};

use super::{ContestView, Contests, describe};
use crate::app::staff::{claim_class, owners_named, users_named};
use crate::app::{Change, Edit, Error, Result, Teacher};
use crate::domain::{Actor, Contest, ContestId, ContestRules, Notice, Right, Time, User};
use crate::locale::text;
use crate::store::Deletable;

impl Contests {
    /// Its maker is among its owners, unless that is an admin who names others.
    pub async fn create(
        &self,
        by: &Teacher,
        slug: &str,
        mut rules: ContestRules,
    ) -> Result<ContestView> {
        let by_teacher = !by.actor().may_administer();
        if (by_teacher || rules.owners.is_empty()) && !rules.owners.contains(&by.name) {
            rules.owners.push(by.name.clone());
        }
        let mut tx = self.changes.begin_with(by.actor(), Right::Teach).await?;
        let needs = self.check_rules(by.actor(), slug, &rules, None).await?;
        let taken = || Error::Conflict(format!("There is already a contest named {slug}.").into());
        let id = tx.insert_contest(slug, &rules, by_teacher).await?.ok_or_else(taken)?;
        tx.mark(Change::Contest(id));
        let mut contest = tx.contest(id).await?.ok_or_else(taken)?;
        contest.rules.groups.clear();
        let (detail, contest) =
            (summary(slug, None, &rules), Contest { borrowed: needs.borrowed, ..contest });
        store_rules(&mut tx, by, &contest, rules).await?;
        self.test_sets.publish_for_contest(&mut tx, needs.unpublished).await?;
        tx.commit("create contest", &detail).await?;
        self.get(by.actor(), slug).await
    }

    /// Begins a change that needs `right`, and reads the contest as it stands within it.
    pub(super) async fn edit(
        &self,
        by: &User,
        right: fn(ContestId) -> Right<'static>,
        slug: &str,
    ) -> Result<(Edit<'_>, Contest)> {
        let id = self.catalog.contest_with(by.actor(), right, slug)?.id;
        let mut tx = self.changes.begin_with(by.actor(), right(id)).await?;
        let contest =
            tx.contest(id).await?.ok_or_else(|| Error::NotFound(text!("not-found-contest")))?;
        tx.mark(Change::Contest(id));
        Ok((tx, contest))
    }

    /// `revise` makes the new rules from the present ones. A new freeze time freezes the
    /// scoreboard again.
    pub async fn update(
        &self,
        by: &User,
        slug: &str,
        revise: impl FnOnce(&ContestRules) -> Result<ContestRules>,
    ) -> Result<ContestView> {
        let (mut tx, before) = self.edit(by, Right::OwnContest, slug).await?;
        let rules = revise(&before.rules)?;
        let needs = self.check_rules(by.actor(), slug, &rules, Some(&before)).await?;
        check_against_work(&mut tx, &before, &rules).await?;
        let (old_end, new_end) = (before.rules.ends_at, rules.ends_at);
        let action = if new_end > old_end { "extend contest" } else { "change contest" };
        let detail = summary(slug, Some(&before.rules), &rules);
        let mut contest = Contest { borrowed: needs.borrowed, ..before.clone() };
        if rules.freeze_at != contest.rules.freeze_at {
            (contest.unfrozen, contest.planned_freeze_at) = (false, None);
        }
        if old_end != new_end && contest.has_started(tx.now) && old_end.max(new_end) > tx.now {
            let notice = Notice::EndMoved { at: new_end, zone: rules.time_zone.clone() };
            let now = tx.now;
            tx.insert_public_notice(contest.id, &notice, now).await?;
        }
        let after = store_rules(&mut tx, by, &contest, rules).await?;
        self.follow_deadlines(&mut tx, &before, &after).await?;
        self.test_sets.publish_for_contest(&mut tx, needs.unpublished).await?;
        tx.commit(action, &detail).await?;
        match by.actor().owns_contest(&after) {
            true => self.get(by.actor(), slug).await,
            // They have handed it over.
            false => Ok(describe(&after, &self.catalog.policy(Actor::Server))),
        }
    }

    /// `check` can refuse, given the contest as it stands within the transaction.
    pub async fn set_frozen(
        &self,
        by: &User,
        slug: &str,
        frozen: bool,
        check: impl FnOnce(&Contest, Time) -> Result<()>,
    ) -> Result<ContestView> {
        let (mut tx, mut contest) = self.edit(by, Right::OwnContest, slug).await?;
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
}

/// Refuses rules that do not fit what people have done already.
async fn check_against_work(
    tx: &mut Edit<'_>,
    contest: &Contest,
    rules: &ContestRules,
) -> Result<()> {
    if rules.team_size < contest.rules.team_size
        && let Some((name, members)) = tx.largest_team(contest.id).await?
        && rules.team_size < members.max(2)
    {
        let text =
            format!("There are teams already, and {name} needs a size of {}.", members.max(2));
        return Err(Error::at("team_size", text));
    }
    let gains_windows = rules.window_minutes.is_some() && contest.rules.window_minutes.is_none();
    if gains_windows
        && contest.has_started(tx.now)
        && tx.belongings(Deletable::Contest(contest.id)).await?.submissions > 0
    {
        let text =
            "People have worked in this contest already, so it is too late for personal windows.";
        return Err(Error::at("window_minutes", text));
    }
    Ok(())
}

/// Gives a contest its new rules, with the groups and the staff that they name.
async fn store_rules(
    tx: &mut Edit<'_>,
    by: &User,
    contest: &Contest,
    rules: ContestRules,
) -> Result<Contest> {
    for group in rules.groups.iter().filter(|group| !contest.rules.groups.contains(group)) {
        claim_class(tx, by, group).await?;
    }
    let owners = owners_named(tx, by.actor(), &rules.owners, &contest.rules.owners).await?;
    let assistants = users_named(tx, "assistants", &rules.assistants).await?;
    if let Some(user) = assistants.iter().find(|user| user.team_in(contest.id).is_some()) {
        let text = format!("{} is in a team of this contest, so cannot assist.", user.name);
        return Err(Error::at("assistants", text));
    }
    let assistants = assistants.iter().map(|user| (user.id, false));
    let staff = owners.into_iter().map(|id| (id, true)).chain(assistants).collect();
    let contest = Contest { rules, staff, ..contest.clone() };
    tx.update_contest(&contest).await?;
    Ok(contest)
}

/// For the audit log: the rules that differ from `old`, or all those that are set.
fn summary(slug: &str, old: Option<&ContestRules>, new: &ContestRules) -> String {
    let (old, new) = (json!(old), json!(new));
    let is_empty = |value: &Value| [json!([]), json!({})].contains(value);
    let differs = |(rule, value): &(&String, &Value)| {
        old[rule] != **value && !(old.is_null() && is_empty(value))
    };
    let changed = new.as_object().into_iter().flatten().filter(differs);
    let changes: Vec<String> = changed.map(|(rule, value)| format!("{rule} {value}")).collect();
    format!("{slug}: {}", changes.join(", "))
}
