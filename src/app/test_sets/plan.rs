//! What publishing a test set does. It is worked out without any I/O, and both the preview and
//! the publication go by it.

use std::sync::Arc;

use crate::app::{Error, Result};
use crate::domain::{
    Actor, Catalog, Contest, DEFAULT_ATTEMPT_SECONDS, Details, Hash, Notice, Problem,
    ProblemRecord, Spec, TestSetId, Time, User,
};
use crate::judging::ReadySet;
use crate::store::FinishedContests;

/// On whose word a set goes live.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Publisher {
    /// Somebody who has the ready set, and its warnings, before them.
    Teacher,
    /// An upload that asked for it before the set was ready.
    Upload,
    /// A contest that needs the problem, and keeps it hidden from everyone else.
    Contest,
    /// The server, for a built-in problem.
    Server,
}

/// All that bears on publishing a set, as one transaction has read it.
pub(super) struct Situation {
    /// None for the server.
    pub publisher: Option<User>,
    pub record: ProblemRecord,
    pub live: Option<Arc<ReadySet>>,
    /// The contests that have the problem, each with the set that judges it there.
    pub contests: Vec<(Contest, Arc<ReadySet>)>,
    /// What the set's package says of the problem, unless it has been live before.
    pub details: Option<Details>,
    /// Whether an admin has said that its checker may go live without passing its trial.
    pub trusts_checker: bool,
    pub now: Time,
}

pub(super) struct PublishPlan {
    pub set: Arc<ReadySet>,
    /// The set that is live until then.
    pub earlier: Option<Arc<ReadySet>>,
    /// The problem as it is afterwards.
    pub record: ProblemRecord,
    /// What becomes of the problem's texts and settings.
    pub text_notes: Vec<String>,
    pub contests: Vec<ContestPlan>,
    /// For those who practise on it.
    pub lost_inputs: Option<LostInputs>,
}

/// Secret inputs that go, and what those who downloaded or answered them are told.
pub(super) struct LostInputs {
    pub notice: Notice,
    pub tests: Vec<String>,
    pub inputs: Vec<Hash>,
}

pub(super) struct ContestPlan {
    /// As it is afterwards.
    pub contest: Contest,
    pub is_finished: bool,
    /// Whether it moves to the new set.
    pub moves: bool,
    pub earlier_set: TestSetId,
    pub lost_inputs: Option<LostInputs>,
}

impl PublishPlan {
    pub(super) fn new(
        situation: Situation,
        set: Arc<ReadySet>,
        by: Publisher,
        finished: FinishedContests,
    ) -> Result<Self> {
        let Situation {
            publisher,
            mut record,
            live: earlier,
            contests,
            details,
            trusts_checker,
            now,
        } = situation;
        if let Some(doubt) = doubt_of(&set, earlier.as_deref()).filter(|_| !trusts_checker) {
            return Err(Error::Conflict(format!(
                "{doubt} If the checker is right all the same, publish version {} with `trust_checker`.",
                set.version
            ).into()));
        }
        let problem = &mut record.problem;
        let had_attempts = earlier.as_ref().is_some_and(|it| it.spec.can_make_attempts());
        if set.spec.can_make_attempts() && !had_attempts {
            problem.attempt_seconds.get_or_insert(DEFAULT_ATTEMPT_SECONDS);
        }
        problem.live_set_id = Some(set.id);
        problem.publications += 1;
        problem.customised |= by != Publisher::Server;
        problem.hidden |= by == Publisher::Contest;
        let reviewed = (by == Publisher::Teacher).then_some(set.version);
        let texts = record.texts.clone();
        let mut text_notes = details.map(|it| record.adopt(&it, reviewed)).unwrap_or_default();
        if record.texts != texts && contests.iter().any(|(it, _)| !it.has_started(now)) {
            let earlier = contests.iter().filter(|(it, _)| it.has_started(now));
            text_notes.extend(earlier.map(|(it, _)| format!(
                "The users of the earlier contest {} can read the new texts. To keep them secret, \
                 make a new problem.",
                it.slug
            )));
        }

        let mut plans = Vec::new();
        for (mut contest, own) in contests {
            // Extra time for one absent pupil must not cost the others their marks.
            let is_finished =
                contest.is_over(now) || contest.kept_sets.contains_key(&set.problem_id);
            // The marks of a contest that is over are its own staff's to change.
            let is_own =
                publisher.as_ref().map_or(Actor::Server, User::actor).owns_contest(&contest);
            let finished = if is_own { finished } else { FinishedContests::Keep };
            let is_withdrawn = contest.borrows(&record.problem) && !record.problem.is_public();
            let fits = check_marks_by_hand(&contest, &set);
            let stays = own.id != set.id
                && (is_withdrawn
                    || !is_own && fits.is_err()
                    || is_finished && stays_behind(&contest, &own, &set, finished));
            let has_marks = contest.hand_marks.scores_on(set.problem_id).next().is_some();
            if !stays && own.id != set.id && has_marks && own.scheme.total() != set.scheme.total() {
                fits?;
                text_notes.push(format!(
                    "Full marks change from {} to {}, and marks that were set by hand stay as they are.",
                    own.scheme.total(),
                    set.scheme.total()
                ));
            }
            if stays {
                contest.kept_sets.insert(set.problem_id, own.id);
            } else {
                check_serves(&contest, &set.spec, now)?;
                contest.kept_sets.remove(&set.problem_id);
            }
            let moves = !stays && own.id != set.id;
            let tells = moves && !contest.is_over(now);
            let lost_inputs = tells.then(|| lost_inputs(&record.problem, &own, &set)).flatten();
            plans.push(ContestPlan {
                contest,
                is_finished,
                moves,
                earlier_set: own.id,
                lost_inputs,
            });
        }
        let is_open = !record.problem.hidden && !record.problem.closed;
        let lost_inputs = (earlier.as_ref().filter(|_| is_open))
            .and_then(|earlier| lost_inputs(&record.problem, earlier, &set))
            .filter(|lost| matches!(lost.notice, Notice::InputsReplaced { .. }));
        Ok(Self { set, earlier, record, text_notes, contests: plans, lost_inputs })
    }

    /// Whether the set is live already, and no contest moves to it.
    pub(super) fn is_idle(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.id == self.set.id)
            && !self.contests.iter().any(|plan| plan.moves)
    }

    /// Every problem and contest as they are afterwards.
    pub(super) fn applied_to(&self, catalog: &Catalog) -> Catalog {
        let mut catalog = catalog.clone();
        catalog.put_problem(self.record.problem.clone());
        for ContestPlan { contest, .. } in &self.contests {
            catalog.put_contest(contest.id, Some(contest.clone()));
        }
        catalog
    }
}

/// How the checker failed its trial, unless it is live already with an admin's word.
pub(super) fn doubt_of<'a>(set: &'a ReadySet, live: Option<&ReadySet>) -> Option<&'a str> {
    let programs = &set.spec.programs;
    let is_known = live
        .map(|it| &it.spec.programs)
        .is_some_and(|live| live.checker == programs.checker && live.checker_doubt.is_some());
    programs.checker_doubt.as_deref().filter(|_| !programs.checker_trusted && !is_known)
}

/// A finished contest is never judged on an input that it did not have, so that a problem can be
/// set again with fresh tests. Where only attempts scored, the stored inputs never mattered.
fn stays_behind(
    contest: &Contest,
    own: &ReadySet,
    new: &ReadySet,
    finished: FinishedContests,
) -> bool {
    finished == FinishedContests::Keep
        || contest.rules.refuses(&new.spec).is_some()
        || !contest.rules.only_attempts_score()
            && new.scheme.tests.has_new_inputs_since(&own.scheme.tests)
}

fn check_marks_by_hand(contest: &Contest, set: &ReadySet) -> Result<()> {
    let total = set.scheme.total();
    match contest.hand_marks.scores_on(set.problem_id).find(|score| *score > total) {
        Some(score) if !set.scheme.is_unbounded() => Err(Error::Conflict(format!(
            "The contest {} has a mark of {score} that was set by hand, and this version is worth {total}. Change that mark first.",
            contest.slug
        ).into())),
        _ => Ok(()),
    }
}

/// A contest must be able to score the set, and not lose the generator that its attempts need.
pub(super) fn check_serves(contest: &Contest, spec: &Spec, now: Time) -> Result<()> {
    if let Some(why) = contest.rules.refuses(spec).filter(|_| !contest.is_over(now)) {
        return Err(Error::at(
            "scale",
            format!("The contest {} has this problem. {why}", contest.slug),
        ));
    }
    if !contest.rules.only_attempts_score() || contest.is_over(now) || spec.can_make_attempts() {
        return Ok(());
    }
    Err(Error::Conflict(
        format!(
            "The contest {} hands out attempts, so this problem's live test set needs {}.",
            contest.slug,
            Spec::ATTEMPTS_NEED
        )
        .into(),
    ))
}

fn lost_inputs(problem: &Problem, old: &ReadySet, new: &ReadySet) -> Option<LostInputs> {
    const NAMED: usize = 20;
    let (was, is) = (&old.scheme.tests, &new.scheme.tests);
    let tests = old.spec.tests.iter().enumerate();
    let lost =
        tests.filter(|(position, test)| !test.sample && is.successor(was, *position).is_none());
    let (tests, inputs): (Vec<_>, Vec<_>) =
        lost.map(|(_, it)| (it.name.clone(), it.input.hash)).unzip();
    let (problem, more) = (problem.title.clone(), tests.len().saturating_sub(NAMED));
    let named = tests.iter().take(NAMED).cloned().collect();
    let notice = match is.has_new_inputs_since(was) {
        true => Notice::InputsReplaced { problem, tests: named, more },
        false => Notice::TestsRemoved { problem, tests: named, more },
    };
    (!inputs.is_empty()).then_some(LostInputs { notice, tests, inputs })
}
