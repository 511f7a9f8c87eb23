//! Ways in which a contest's set-up may not do what its admin expects.

use super::Contests;
use crate::app::Result;
use crate::domain::{Contest, Feedback, Scoring, Time};
use crate::program;

impl Contests {
    pub(super) async fn warnings(&self, contest: &Contest) -> Result<Vec<String>> {
        let (rules, now) = (&contest.rules, self.clock.now());
        let mut warnings = Vec::new();
        if contest.is_settled(now) {
            return Ok(warnings);
        }
        let has_limits =
            rules.max_tries.is_some() || rules.wait_seconds > 0 || rules.scoring == Scoring::Icpc;
        if self.settings.registration_open && rules.groups.is_empty() && has_limits {
            warnings.push(
                "Registration is open and so is this contest: anyone can make a second account to \
                 dodge its limits and penalties. Restrict it to groups, or start the server with \
                 --registration closed."
                    .into(),
            );
        }
        let groups = self.store.groups().await?;
        let empty =
            rules.groups.iter().filter(|name| groups.iter().all(|(group, _)| group != *name));
        warnings.extend(empty.map(|group| format!("The group {group} has no members.")));
        let catalog = self.catalog.current();
        for slug in &rules.problems {
            let problem = self.catalog.problem(slug)?;
            let others = catalog.contests_with(&problem).filter(|other| other.id != contest.id);
            warnings.extend(others.filter_map(|other| shared_problem(slug, contest, other, now)));
            let set = self.catalog.set_for(&problem, Some(contest)).await?;
            if problem.live_set_id != Some(set.id) && !contest.is_over(now) {
                warnings.push(format!(
                    "{slug} is judged here on version {}, which the contest kept when it was over, \
                     and not on the live one.",
                    set.version
                ));
            }
            if !set.spec.part_marks.is_none() && rules.max_tries.is_none() && !rules.withhold {
                warnings.push(format!(
                    "{slug} gives part marks and there is no limit on tries, so its answers can be \
                     found by resubmitting."
                ));
            }
            if set.spec.programs.solvers.iter().any(program::is_builtin) {
                warnings.push(format!(
                    "{slug} is a built-in problem, meant for practice: everyone who has outjudge \
                     has its solver."
                ));
            } else if !problem.hidden && !problem.closed && !contest.has_started(now) {
                warnings.push(format!(
                    "{slug} is open for practice until the start. Hide it to keep it secret."
                ));
            }
        }
        if rules.feedback != Feedback::Verdict
            && !rules.only_attempts_score()
            && rules.max_tries.is_none()
        {
            warnings.push(format!(
                "With feedback `{}` and no limit on tries, answers can be found by resubmitting.",
                rules.feedback
            ));
        }
        if contest.is_over(now) {
            warnings.push(
                "The contest is over, but practice stays locked until you unfreeze the scoreboard."
                    .into(),
            );
        }
        Ok(warnings)
    }
}

/// What another contest that has the same problem gives away.
fn shared_problem(slug: &str, own: &Contest, other: &Contest, now: Time) -> Option<String> {
    let (starts_at, name) = (own.rules.starts_at, &other.slug);
    if other.rules.starts_at <= own.last_deadline() && starts_at <= other.last_deadline() {
        return Some(format!(
            "{slug} is also in {name}, at the same time: whoever is in both can try outputs there."
        ));
    }
    (other.rules.starts_at < starts_at && !own.has_started(now))
        .then(|| format!("{slug} is also in the earlier contest {name}, whose users can see it."))
}
