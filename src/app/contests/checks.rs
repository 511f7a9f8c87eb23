//! Which rules a contest can have, and who may give it which problems and groups.

use std::collections::HashSet;
use std::sync::Arc;

use super::Contests;
use crate::app::{Error, Result, require};
use crate::domain::{
    Actor, Contest, ContestRules, Counting, SetStatus, Spec, Time, check_label, check_slug,
    time_zone,
};
use crate::judging::ReadySet;
use crate::locale::Text;

type Checks = Vec<(&'static str, Result<(), Text>)>;

pub(super) const LONGEST_MINUTES: u32 = 525_600;
const LARGEST_WEIGHT: f64 = 1e6;

fn of_the_basics(slug: &str, rules: &ContestRules, old: Option<&ContestRules>) -> Checks {
    let ContestRules { starts_at, ends_at, problems, .. } = rules;
    // One that staff began during somebody's extra time lies after the end.
    let was_so = |at: Time| old.is_some_and(|old| old.freeze_at == Some(at) && at > old.ends_at);
    let in_range = |at: &Time| require((0..1 << 47).contains(&at.0), "That year is out of range.");
    vec![
        ("slug", check_slug(slug).map_err(Text::from)),
        ("title", check_label("title", &rules.title)),
        ("time_zone", time_zone(&rules.time_zone).map(drop).map_err(Text::from)),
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
        ("groups", rules.groups.iter().try_for_each(|group| check_label("group's name", group))),
        ("max_tries", require(rules.max_tries != Some(0), "The limit on tries is at least 1.")),
        (
            "team_size",
            require((1..=100).contains(&rules.team_size), "A team has 1 to 100 members."),
        ),
    ]
}

fn of_marking(rules: &ContestRules, contest: Option<&Contest>) -> Checks {
    let (counts_solves, has_late) = (rules.scoring.counts_solves(), rules.late.is_some());
    let has_weights = rules.weights.values().any(|weight| *weight != 1.0);
    // A client that only moves the end may pass it, which leaves no time for late work.
    let new_late = rules.late.filter(|late| contest.is_none_or(|it| it.rules.late != Some(*late)));
    let stray = rules.weights.keys().find(|slug| !rules.problems.contains(slug));
    let refusals = [
        ("late", counts_solves && has_late, "A policy for late work needs `points` scoring."),
        ("weights", counts_solves && has_weights, "Weights need `points` scoring."),
        (
            "late",
            has_late && rules.counting == Counting::Last,
            "A policy for late work needs the best output to count, and not the last.",
        ),
        (
            "late",
            has_late && rules.window_minutes.is_some(),
            "A policy for late work cannot go with personal windows.",
        ),
        (
            "late",
            new_late.is_some_and(|late| late.until <= rules.ends_at || late.until >= Time::NEVER),
            "The time for late work must end after the contest does.",
        ),
        (
            "late",
            new_late.is_some_and(|late| !(0.0..=100.0).contains(&late.percent)),
            "Late work loses from 0 to 100 percent in each period.",
        ),
        (
            "window_minutes",
            rules.window_minutes.is_some_and(|it| !(1..=LONGEST_MINUTES).contains(&it)),
            "A personal window lasts from a minute to a year.",
        ),
        (
            "weights",
            !rules.weights.values().all(|weight| (0.0..=LARGEST_WEIGHT).contains(weight)),
            "A weight is a number from 0 to 1,000,000.",
        ),
    ];
    let stray = stray.map(|slug| {
        ("weights", Err(format!("{slug:.64} has a weight, but is not among the problems.").into()))
    });
    refusals
        .map(|(field, is_so, text)| (field, require(!is_so, text)))
        .into_iter()
        .chain(stray)
        .collect()
}

/// What the problems of a contest need.
#[derive(Default)]
pub(super) struct Needs {
    /// The ready sets to publish, for those that have no live one.
    pub unpublished: Vec<Arc<ReadySet>>,
    pub borrowed: Vec<String>,
}

impl Contests {
    pub(super) async fn check_rules(
        &self,
        by: Actor<'_>,
        slug: &str,
        rules: &ContestRules,
        contest: Option<&Contest>,
    ) -> Result<Needs> {
        let old = contest.map(|contest| &contest.rules);
        let mut checks = [of_the_basics(slug, rules, old), of_marking(rules, contest)].concat();
        let is_new = |group: &&String| old.is_none_or(|old| !old.groups.contains(group));
        let foreign = rules.groups.iter().filter(is_new).filter(|group| !by.owns_class(group));
        checks.extend(
            foreign
                .map(|it| ("groups", Err(format!("{it:.40} is not one of your groups.").into()))),
        );
        let mut needs = Needs::default();
        for slug in rules.problems.iter().take(100) {
            self.check_problem(by, (slug, rules), contest, &mut needs, &mut checks).await?;
        }
        Error::check(checks).map(|()| needs)
    }

    async fn check_problem(
        &self,
        by: Actor<'_>,
        (slug, rules): (&String, &ContestRules),
        contest: Option<&Contest>,
        needs: &mut Needs,
        checks: &mut Checks,
    ) -> Result<()> {
        let mut refuse = |field, text: String| checks.push((field, Err(text.into())));
        let holder = contest.filter(|contest| contest.has_problem(slug));
        let is_known = |problem: &_| holder.is_some() || self.catalog.policy(by).knows_of(problem);
        let Some(problem) = self.catalog.problem(slug).ok().filter(|it| is_known(it)) else {
            refuse("problems", format!("There is no problem named {slug}."));
            return Ok(());
        };
        let is_marked =
            contest.is_some_and(|it| it.hand_marks.scores_on(problem.id).next().is_some());
        if is_marked && rules.scoring.counts_solves() {
            refuse(
                "scoring",
                format!("{slug} has marks set by hand, which need `points` scoring."),
            );
        }
        let is_own = by.owns_problem(&problem);
        match holder {
            // An admin who saves a teacher's contest gives it no more than it had.
            Some(it) if it.borrows(&problem) => {
                needs.borrowed.extend((!is_own || by.may_administer()).then(|| slug.clone()));
            }
            _ if is_own => {}
            Some(it) if rules.feedback.tells_more_than(it.rules.feedback) => {
                refuse(
                    "feedback",
                    format!("Only an owner of {slug} can have its contest give more feedback."),
                );
            }
            Some(_) => {}
            None if problem.is_public() => needs.borrowed.push(slug.clone()),
            None => refuse(
                "problems",
                format!("{slug} is not public, and you are not one of its owners."),
            ),
        }
        let sets = self.store.test_sets(problem.id).await?;
        let newest = sets.iter().find(|set| set.status == SetStatus::Ready).map(|set| set.id);
        let Some(id) = problem.set_in(contest).or(newest) else {
            refuse("problems", format!("{slug} has no ready test set yet."));
            return Ok(());
        };
        let set = self.catalog.sets.get(id).await?;
        if let Some(why) = rules.refuses(&set.spec) {
            refuse("problems", format!("{slug}: {why}"));
        } else if rules.only_attempts_score() && !set.spec.can_make_attempts() {
            refuse("attempts", format!("For attempts, {slug} needs {}.", Spec::ATTEMPTS_NEED));
        }
        if rules.attempts == Some(false) && set.spec.has_only_attempts() {
            refuse("attempts", format!("{slug} can only be solved by attempts."));
        }
        needs.unpublished.extend(problem.live_set_id.is_none().then_some(set));
        Ok(())
    }
}
