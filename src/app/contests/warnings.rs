//! Ways in which a contest's set-up may not do what its owners expect.

use super::Contests;
use crate::app::Result;
use crate::domain::{Actor, Audience, Contest, Feedback, Problem, Time};
use crate::program;

impl Contests {
    pub(super) async fn warnings(
        &self,
        viewer: Actor<'_>,
        contest: &Contest,
    ) -> Result<Vec<String>> {
        let (rules, now) = (&contest.rules, self.clock.now());
        let mut warnings = Vec::new();
        if contest.is_settled(now) {
            return Ok(warnings);
        }
        let has_limits =
            rules.max_tries.is_some() || rules.wait_seconds > 0 || rules.scoring.counts_solves();
        if self.settings.registration_open && rules.groups.is_empty() && has_limits {
            warnings.push(
                "Registration is open and so is this contest: anyone can make a second account to \
                 dodge its limits and penalties. Restrict it to groups, or start the server with \
                 --registration closed."
                    .into(),
            );
        }
        for group in &rules.groups {
            let is_empty = self.store.class(group).await?.is_none_or(|class| class.size == 0);
            warnings.extend(is_empty.then(|| format!("The group {group} has no members.")));
        }
        if rules.window_minutes.is_some() && rules.scoreboard == Some(Audience::Public) {
            warnings.push(
                "The scoreboard is open to spectators, so anybody can sign out and see it before \
                 they press Start."
                    .into(),
            );
        }
        let catalog = self.catalog.current();
        for slug in &rules.problems {
            let problem = self.catalog.problem(slug)?;
            let others = catalog.contests_with(&problem).filter(|other| other.id != contest.id);
            warnings.extend(
                others.filter_map(|other| shared_problem(viewer, slug, contest, other, now)),
            );
            warnings.extend(of_borrowed(contest, &problem));
            let set = self.catalog.set_for(&problem, Some(contest)).await?;
            if problem.live_set_id != Some(set.id) && !contest.is_over(now) {
                warnings.push(format!(
                    "{slug} is judged here on version {}, which the contest has kept, and \
                     not on the live one.",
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
            } else if problem.is_public()
                && !contest.borrows(&problem)
                && (!contest.has_started(now) || rules.window_minutes.is_some())
            {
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
fn shared_problem(
    viewer: Actor<'_>,
    slug: &str,
    own: &Contest,
    other: &Contest,
    now: Time,
) -> Option<String> {
    let name = if viewer.sees_contest(other) { &other.slug } else { "of another teacher" };
    let starts_at = own.rules.starts_at;
    if other.rules.starts_at <= own.last_deadline() && starts_at <= other.last_deadline() {
        return Some(format!(
            "{slug} is also in the contest {name}, at the same time: whoever is in both can try outputs there."
        ));
    }
    (other.rules.starts_at < starts_at && !own.has_started(now))
        .then(|| format!("{slug} is also in the earlier contest {name}, whose users can see it."))
}

/// What a contest cannot do with a problem that its owners do not own.
fn of_borrowed(contest: &Contest, problem: &Problem) -> Vec<String> {
    let (slug, feedback) = (&problem.slug, contest.feedback_on(problem));
    let each = [
        (
            !problem.is_public() && !contest.kept_sets.contains_key(&problem.id),
            format!("{slug} has been hidden by its owners, so nobody can see it here."),
        ),
        (
            feedback != contest.rules.feedback,
            format!("{slug} is somebody else's, so it gives no more feedback than `{feedback}`."),
        ),
        (
            contest.rules.groups.is_empty(),
            format!("{slug} is somebody else's, so without groups its practice stays open to all."),
        ),
    ];
    let held = each.into_iter().filter(|(is_so, _)| *is_so && contest.borrows(problem));
    held.map(|(_, text)| text).collect()
}
