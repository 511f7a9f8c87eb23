//! The one function that turns what a participant did on a problem into results.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;

use super::entry::Mark;
use super::mark::{Adjustments, mark};
use super::scheme::{Earned, earned};
use super::{ResultEntry, ScoreScheme, Values};
use crate::domain::{
    Attempt, Circumstances, Contest, ContestId, Counting, SubmissionId, Terms, Time, Uncounted,
    Verdict,
};

/// Minutes of penalty for each rejection before a problem is solved.
const REJECTION_MINUTES: i64 = 20;

pub struct CountingRules<'a> {
    pub scheme: &'a ScoreScheme,
    /// None for practice, which takes in the work of every contest too.
    pub contest: Option<&'a Contest>,
    pub counting: Counting,
    /// None where progress is wanted, and not a mark.
    pub terms: Option<Terms<'a>>,
    /// Results from this time on are only counted as pending.
    pub cutoff: Option<Time>,
    /// Contests whose results are only counted as pending.
    pub withheld: Vec<ContestId>,
    /// Contests that are judged on other tests than those of `scheme`.
    pub on_other_tests: Vec<ContestId>,
    pub now: Time,
}

impl<'a> CountingRules<'a> {
    /// As a contest's scoreboard counts, with nothing held back.
    pub fn for_board(
        scheme: &'a ScoreScheme,
        contest: &'a Contest,
        terms: Terms<'a>,
        now: Time,
    ) -> Self {
        let (counting, terms) = (contest.rules.counting_in_force(), Some(terms));
        Self { counting, terms, ..Self::for_progress(scheme, Some(contest), now) }
    }

    /// As a participant's own progress counts, which is always by their best outputs.
    pub fn for_progress(scheme: &'a ScoreScheme, contest: Option<&'a Contest>, now: Time) -> Self {
        let (withheld, on_other_tests) = (Vec::new(), Vec::new());
        let counting = Counting::Best;
        Self { scheme, contest, counting, terms: None, cutoff: None, withheld, on_other_tests, now }
    }

    pub(super) fn holds_back(&self, at: Time, contest: Option<ContestId>) -> bool {
        self.cutoff.is_some_and(|cutoff| at >= cutoff)
            || contest.is_some_and(|id| self.withheld.contains(&id))
    }
}

/// One participant's result on one problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Cell {
    /// After any loss for late work, or as set by hand, and then times the problem's weight.
    pub score: f64,
    /// The points that late work lost, before the weight.
    pub late_loss: f64,
    /// Whether staff have set the score.
    pub by_hand: bool,
    pub solved: bool,
    /// Minutes from the start to the solve.
    pub minute: Option<i64>,
    /// Up to and including the solve.
    pub tries: u32,
    /// Before the solve.
    pub rejections: u32,
    /// Tries whose results are not public yet.
    pub pending: u32,
    #[serde(skip)]
    pub solved_at: Option<Time>,
    /// Each change of the score.
    #[serde(skip)]
    pub steps: Vec<(Time, f64)>,
    /// Of the outputs that count.
    #[serde(skip)]
    pub values: Values,
    /// Each change of a test's value on time, from which relative points get their `steps`.
    #[serde(skip)]
    pub value_steps: Vec<(Time, usize, Option<f64>)>,
    #[serde(skip)]
    pub(super) adjustments: Option<Box<Adjustments>>,
}

impl Cell {
    /// When the score changed, and by how much.
    pub fn gains(&self) -> impl Iterator<Item = (Time, f64)> {
        let before = std::iter::once(0.0).chain(self.steps.iter().map(|(_, score)| *score));
        self.steps.iter().zip(before).map(|((at, new), old)| (*at, new - old))
    }

    pub fn penalty(&self) -> i64 {
        self.minute.map_or(0, |minute| minute + REJECTION_MINUTES * i64::from(self.rejections))
    }
}

/// All that follows from a participant's work on one problem.
#[derive(Debug, Default)]
pub struct Tally {
    pub cell: Cell,
    /// For each test: the marks that count, and the submission that holds them.
    pub counted: Vec<Option<(f64, SubmissionId)>>,
    /// The tests whose counted output is valid, and worth nothing.
    pub worthless_tests: BTreeSet<usize>,
    /// Each output whose value was better than the one that counted before it.
    pub improvements: HashSet<(SubmissionId, usize)>,
    /// Whether anything was handed in that counts, an attempt ran out, or a mark was set by hand.
    pub took_part: bool,
    /// Whether there is any result that is not held back.
    pub has_results: bool,
    /// Whether any result is held back, and the tests that have one.
    pub has_withheld: bool,
    pub withheld_tests: BTreeSet<usize>,
    /// Every try that is spent. Beside the cell's, these are the tries that have no result yet,
    /// that are held back, or that came after the solve.
    pub tries_spent: u32,
    /// When the wait for the next try began.
    pub last_try_at: Option<Time>,
}

/// Counts `entries`, which are in the order of storing, with the `attempts` that were given out.
pub fn count<'a>(
    entries: impl Iterator<Item = &'a ResultEntry> + Clone,
    attempts: &[Attempt],
    rules: &CountingRules,
) -> Tally {
    let entries = entries.filter(|it| rules.contest.is_none_or(|own| it.contest == Some(own.id)));
    let mut tally = count_progress(entries.clone(), attempts, rules);
    if let Some(terms) = &rules.terms {
        let count_up_to = |loss: f64| {
            let entries = entries.clone().filter(|entry| entry.loss_under(terms) <= loss);
            count_progress(entries, &[], rules).cell
        };
        mark(&mut tally.cell, entries.clone(), (rules, terms), count_up_to);
        tally.took_part |= tally.cell.by_hand;
        let solved_at = tally.cell.solved_at;
        tally.cell.minute = solved_at.map(|at| at.minutes_since(terms.start).max(0));
    }
    tally
}

fn count_progress<'a>(
    entries: impl Iterator<Item = &'a ResultEntry> + Clone,
    attempts: &[Attempt],
    rules: &CountingRules,
) -> Tally {
    let answers: HashMap<_, _> = entries.clone().filter_map(|it| Some((it.attempt?, it))).collect();
    let mut counter = Counter::new(rules);
    // The attempts that ran out, and when, latest first.
    let mut expiries = Vec::new();
    for attempt in attempts {
        let ended = match answers.get(&attempt.id) {
            Some(answer) if answer.void || !answer.late => continue,
            Some(late) => Some(late.at.min(attempt.expires_at)),
            None => Some(attempt.expires_at).filter(|at| *at < rules.now),
        };
        counter.spend_attempt(attempt.given_at);
        expiries.extend(ended);
    }
    expiries.sort_by_key(|at| std::cmp::Reverse(*at));
    let given_at: HashMap<_, _> = attempts.iter().map(|it| (it.id, it.given_at)).collect();
    for entry in entries {
        let (void, late, is_attempt) = (entry.void, entry.late, entry.attempt.is_some());
        let contest = rules.contest.map(|contest| &contest.rules);
        if let Some(why) = Uncounted::of(Circumstances { void, late, is_attempt, contest }) {
            counter.tally.took_part |= why == Uncounted::StoredInputs;
            continue;
        }
        while let Some(at) = expiries.pop_if(|at| *at < entry.at) {
            counter.add_expiry(at);
        }
        counter.tally.took_part = true;
        match entry.attempt {
            Some(id) => counter.add_answer(entry, given_at.get(&id).copied()),
            None => counter.add_outputs(entry),
        }
    }
    expiries.into_iter().rev().for_each(|at| counter.add_expiry(at));
    counter.finish()
}

struct Counter<'a> {
    rules: &'a CountingRules<'a>,
    tally: Tally,
    marks: Vec<Earned>,
    /// The marks and the value of the attempt that counts.
    attempt: (f64, Option<f64>),
    last_submission_at: Option<Time>,
    last_attempt_at: Option<Time>,
}

/// A try whose judging only failed has shown its owner nothing, and is free.
fn shows_something(results: &[Mark]) -> bool {
    results.iter().any(|result| result.verdict != Verdict::JudgeError)
}

impl<'a> Counter<'a> {
    fn new(rules: &'a CountingRules<'a>) -> Self {
        let tests = rules.scheme.tests.len();
        Self {
            rules,
            tally: Tally { counted: vec![None; tests], ..Tally::default() },
            marks: vec![None; tests],
            attempt: (0.0, None),
            last_submission_at: None,
            last_attempt_at: None,
        }
    }

    fn spend_attempt(&mut self, given_at: Time) {
        self.tally.tries_spent += 1;
        self.last_attempt_at = self.last_attempt_at.max(self.past(given_at));
    }

    /// A time to come shows that the clock has been set back. Nobody has to wait for it.
    fn past(&self, at: Time) -> Option<Time> {
        Some(at).filter(|at| *at <= self.rules.now)
    }

    fn add_outputs(&mut self, entry: &ResultEntry) {
        let tests = &self.rules.scheme.tests;
        let stays = entry.contest.is_some_and(|id| self.rules.on_other_tests.contains(&id));
        let results = self.rescaled(entry.marks_on(tests, stays));
        let secret = results.iter().flatten().filter(|result| tests.is_secret(result.test));
        let secret: Vec<Mark> = secret.copied().collect();
        let is_spent = !entry.answers_replaced_input(tests)
            && match results {
                None => entry.has_output_for_secret_test(tests),
                Some(_) => shows_something(&secret),
            };
        if is_spent {
            self.tally.tries_spent += 1;
            self.last_submission_at = self.past(entry.at);
        }
        let Some(results) = results.filter(|results| !results.is_empty()) else { return };
        if self.hold_back(entry.at, entry.contest, !secret.is_empty()) {
            return self.tally.withheld_tests.extend(results.iter().map(|result| result.test));
        }
        for result in results.iter().filter(|result| result.verdict != Verdict::JudgeError) {
            self.tally.has_results = true;
            let is_worthless = result.verdict == Verdict::Partial && result.marks == 0.0;
            let is_better = match (result.value, self.tally.cell.values.get(result.test)) {
                (Some(new), Some(old)) => self.rules.scheme.objective().prefers(new, old),
                (Some(_), None) => true,
                (None, _) => self.tally.counted[result.test]
                    .is_none_or(|(marks, _)| result.marks > marks || is_worthless && marks == 0.0),
            };
            if is_better || self.rules.counting == Counting::Last {
                self.tally.counted[result.test] = Some((result.marks, entry.id));
                match is_worthless {
                    true => self.tally.worthless_tests.insert(result.test),
                    false => self.tally.worthless_tests.remove(&result.test),
                };
                self.marks[result.test] = earned(result.verdict, result.marks);
                self.take_value(entry, result, is_better);
            }
        }
        self.score(entry.at, is_spent, &secret);
    }

    fn rescaled(&self, mut results: Option<Vec<Mark>>) -> Option<Vec<Mark>> {
        results.iter_mut().flatten().for_each(|it| *it = self.rules.scheme.rescale(*it));
        results
    }

    fn take_value(
        &mut self,
        entry: &ResultEntry,
        &Mark { test, value, .. }: &Mark,
        is_better: bool,
    ) {
        let Tally { cell, improvements, .. } = &mut self.tally;
        if cell.values.get(test) != value {
            cell.values.set(test, value);
            cell.value_steps.push((entry.at, test, value));
            improvements.extend(is_better.then_some((entry.id, test)));
        }
    }

    fn add_answer(&mut self, entry: &ResultEntry, given_at: Option<Time>) {
        let results = self.rescaled(entry.attempt_marks());
        if results.as_deref().is_none_or(shows_something) {
            self.spend_attempt(given_at.unwrap_or(entry.at));
        }
        if let Some(results) = results
            && !self.hold_back(entry.at, entry.contest, true)
            && shows_something(&results)
        {
            self.tally.has_results = true;
            self.add_attempt_result(entry.at, results[0]);
        }
    }

    fn add_expiry(&mut self, at: Time) {
        self.tally.took_part = true;
        if !self.hold_back(at, self.rules.contest.map(|contest| contest.id), true) {
            self.add_attempt_result(
                at,
                Mark { test: 0, verdict: Verdict::WrongAnswer, marks: 0.0, value: None },
            );
        }
    }

    fn add_attempt_result(&mut self, at: Time, result: Mark) {
        let (marks, value) = self.attempt;
        self.attempt = match self.rules.counting {
            // Only the raw scale has attempts, and there higher is better.
            Counting::Best => {
                (marks.max(result.marks), value.into_iter().chain(result.value).reduce(f64::max))
            }
            Counting::Last => (result.marks, result.value),
        };
        self.score(at, true, &[result]);
    }

    fn is_final(&self) -> bool {
        self.tally.cell.solved && self.rules.counting == Counting::Best
    }

    /// Whether a result must not show. What it then adds to the tally owes nothing to its verdict.
    fn hold_back(&mut self, at: Time, contest: Option<ContestId>, is_try: bool) -> bool {
        let is_held = self.rules.holds_back(at, contest);
        self.tally.has_withheld |= is_held;
        self.tally.cell.pending += u32::from(is_held && is_try && !self.is_final());
        is_held
    }

    fn score(&mut self, at: Time, is_spent: bool, secret: &[Mark]) {
        if self.is_final() {
            return;
        }
        let stored = (&self.marks[..], &self.tally.cell.values);
        let (score, solved) = self.rules.scheme.progress(stored, self.attempt);
        let is_wrong = secret.iter().any(|result| match result.verdict {
            Verdict::Partial => self.rules.scheme.has_part_marks,
            verdict => verdict == Verdict::WrongAnswer,
        });
        let cell = &mut self.tally.cell;
        cell.solved = solved;
        cell.solved_at = solved.then(|| cell.solved_at.unwrap_or(at));
        cell.tries += u32::from(is_spent);
        cell.rejections += u32::from(is_wrong && !solved);
        if score != cell.score {
            cell.score = score;
            cell.steps.push((at, score));
        }
    }

    fn finish(self) -> Tally {
        Tally { last_try_at: self.last_submission_at.max(self.last_attempt_at), ..self.tally }
    }
}
