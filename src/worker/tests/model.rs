//! docs/counting.md and docs/contests.md, as slow and plain code. It uses nothing of this crate,
//! and keeps no result: each is worked out from the whole history whenever it is asked for.

use std::collections::BTreeMap;

pub const USERS: [&str; 3] = ["ann", "bo", "cy"];
pub const ATTEMPT_SECONDS: i64 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub name: String,
    pub input: String,
    pub answer: String,
    pub sample: bool,
    pub weight: u32,
    /// Which of the set's two groups, if it has groups.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    None,
    /// It gives half marks for "half", and crashes on "junk".
    Fragile,
    /// It calls "junk" wrong.
    Mended,
}

#[derive(Clone, Debug)]
pub struct Set {
    pub tests: Vec<Test>,
    /// All or nothing for 40 points, and by weight for 60, which may require the first.
    pub groups: Option<Groups>,
    pub checker: Checker,
    /// The letter that its solver puts after an input. Only a set with a solver has attempts.
    pub solver: Option<char>,
}

#[derive(Clone, Copy, Debug)]
pub struct Groups {
    pub second_requires_first: bool,
    /// The second group's.
    pub on_reject: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub icpc: bool,
    pub last_counts: bool,
    pub starts: i64,
    pub ends: i64,
    pub freeze: Option<i64>,
    pub planned_freeze: Option<i64>,
    pub unfrozen: bool,
    pub withhold: bool,
    pub max_tries: Option<u32>,
    pub wait: i64,
    pub attempts: Option<bool>,
    pub problems: Vec<usize>,
    pub extra_minutes: [i64; 3],
    pub disqualified: [bool; 3],
    pub kept: BTreeMap<usize, usize>,
}

/// Who, on which problem, and in which contest if not in practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub user: usize,
    pub problem: usize,
    pub contest: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Submission {
    pub place: Place,
    pub at: i64,
    pub late: bool,
    pub void: bool,
    pub given: usize,
    /// The test's name and the output. For an attempt the name means nothing.
    pub outputs: Vec<(String, String)>,
    pub attempt: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub place: Place,
    pub input: String,
    pub given: i64,
    pub expires: i64,
}

#[derive(Clone, Default)]
pub struct Model {
    pub now: i64,
    /// For each problem: its sets, and which is live.
    pub sets: Vec<Vec<Set>>,
    pub live: Vec<usize>,
    pub contests: Vec<Contest>,
    pub submissions: Vec<Submission>,
    pub attempts: Vec<Attempt>,
}

/// Marks from 0 to 1, or none for a judge error.
type Outcome = Option<f64>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub score: f64,
    pub solved: bool,
    pub minute: Option<i64>,
    pub tries: u32,
    pub rejections: u32,
    pub pending: u32,
}

impl Cell {
    pub fn penalty(&self) -> i64 {
        self.minute.map_or(0, |minute| minute + 20 * i64::from(self.rejections))
    }
}

pub fn two_decimals(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn alike((a, of_a): (&Test, &Set), (b, of_b): (&Test, &Set)) -> bool {
    (&a.input, &a.answer, of_a.checker) == (&b.input, &b.answer, of_b.checker)
}

impl Set {
    pub fn test(&self, name: &str) -> &Test {
        self.tests.iter().find(|test| test.name == name).unwrap()
    }

    fn with_input(&self, input: &str) -> Vec<&Test> {
        self.tests.iter().filter(|test| test.input == input).collect()
    }

    /// The test here that an output for `old` goes to.
    pub fn heir(&self, old: &Test, given: &Set) -> Option<&Test> {
        let (here, there) = (self.with_input(&old.input), given.with_input(&old.input));
        let agree = |tests: &[&Test]| tests.iter().all(|test| test.answer == tests[0].answer);
        let same_name = here.iter().find(|test| test.name == old.name);
        let is_alike = here.iter().find(|test| alike((test, self), (old, given)));
        same_name.or(is_alike).or(here.first().filter(|_| agree(&here) && agree(&there))).copied()
    }

    /// For each test here, which of the things sent for tests of `given` counts for it.
    fn place<'a, T>(&self, given: &Set, sent: &'a [(String, T)]) -> Vec<Option<&'a (String, T)>> {
        let heir = |name: &str| self.heir(given.test(name), given);
        let mut sent: Vec<_> = sent.iter().filter(|it| heir(&it.0).is_some()).collect();
        sent.sort_by_key(|it| (heir(&it.0).unwrap().name != it.0, given.test(&it.0).sample));
        let for_test = |test: &Test| {
            let own = sent.iter().find(|it| heir(&it.0) == Some(test));
            own.or(sent.iter().find(|it| alike((heir(&it.0).unwrap(), self), (test, self))))
                .copied()
        };
        self.tests.iter().map(for_test).collect()
    }

    fn has_secret_input_unknown_to(&self, other: &Set) -> bool {
        self.tests.iter().any(|test| !test.sample && other.with_input(&test.input).is_empty())
    }

    fn judge(&self, output: &str, answer: &str) -> Outcome {
        match (output, self.checker) {
            ("junk", Checker::Fragile) => None,
            ("half", Checker::Fragile | Checker::Mended) => Some(0.5),
            _ => Some(f64::from(output == answer)),
        }
    }

    /// The score, and whether the problem is solved.
    fn score(&self, marks: &[Option<f64>], attempt: f64) -> (f64, bool) {
        let secret = self.tests.iter().zip(marks).filter(|(test, _)| !test.sample);
        let secret: Vec<(&Test, f64)> =
            secret.map(|(test, it)| (test, it.unwrap_or(0.0))).collect();
        let mean = |tests: Vec<&(&Test, f64)>| {
            let weight: f64 = tests.iter().map(|(test, _)| f64::from(test.weight)).sum();
            tests.iter().map(|(test, marks)| f64::from(test.weight) * marks).sum::<f64>() / weight
        };
        let group =
            |group: usize| secret.iter().filter(|it| it.0.group == group).collect::<Vec<_>>();
        let score = match self.groups {
            None => 100.0 * mean(secret.iter().collect()),
            Some(groups)
                if group(0).iter().any(|it| it.1 < 1.0) && groups.second_requires_first =>
            {
                0.0
            }
            Some(Groups { on_reject, .. }) => {
                let first = 40.0 * f64::from(group(0).iter().all(|it| it.1 == 1.0));
                // No checker here gives a valid output 0.
                match (group(1).iter().position(|it| it.1 == 0.0), on_reject) {
                    (Some(_), "void_problem") => 0.0,
                    (Some(_), "void_group") => first,
                    (Some(rejected), "break") => {
                        let cut = group(1).into_iter().enumerate();
                        let cut = cut.map(|(at, it)| (it.0, it.1 * f64::from(at < rejected)));
                        first + 60.0 * mean(Vec::from_iter(cut).iter().collect())
                    }
                    _ => first + 60.0 * mean(group(1)),
                }
            }
        };
        (
            two_decimals(score.max(100.0 * attempt)),
            attempt == 1.0 || secret.iter().all(|it| it.1 == 1.0),
        )
    }
}

/// One thing that counts: a submission on time, or an attempt that ran out.
struct Event {
    at: i64,
    contest: Option<usize>,
    /// By test, where it has an output.
    tests: Vec<Option<Outcome>>,
    attempt: Option<Outcome>,
    /// The results that are not a sample's.
    secret: Vec<Outcome>,
    spent: bool,
}

impl Model {
    pub fn deadline(&self, contest: usize, user: usize) -> i64 {
        self.contests[contest].ends + 60 * self.contests[contest].extra_minutes[user]
    }

    pub fn is_over(&self, contest: usize) -> bool {
        (0..USERS.len()).all(|user| self.now > self.deadline(contest, user))
    }

    pub fn has_started(&self, contest: usize) -> bool {
        self.now >= self.contests[contest].starts
    }

    fn is_withheld(&self, contest: usize) -> bool {
        self.contests[contest].withhold && !self.is_over(contest)
    }

    /// From when the public scoreboard shows no result.
    fn cutoff(&self, contest: usize) -> Option<i64> {
        let Contest { freeze, unfrozen, .. } = self.contests[contest];
        if self.is_withheld(contest) { Some(i64::MIN) } else { freeze.filter(|_| !unfrozen) }
    }

    pub fn is_practice_locked(&self, problem: usize) -> bool {
        (0..self.contests.len()).any(|contest| {
            self.contests[contest].problems.contains(&problem)
                && self.has_started(contest)
                && (!self.is_over(contest) || self.cutoff(contest).is_some())
        })
    }

    pub fn version_at(&self, Place { problem, contest, .. }: Place) -> usize {
        let kept = contest.and_then(|contest| self.contests[contest].kept.get(&problem));
        *kept.unwrap_or(&self.live[problem])
    }

    pub fn set_at(&self, place: Place) -> &Set {
        &self.sets[place.problem][self.version_at(place)]
    }

    pub fn only_attempts_score(&self, place: Place) -> bool {
        place.contest.is_some_and(|contest| self.contests[contest].attempts == Some(true))
    }

    pub fn publish(&mut self, problem: usize, version: usize, keep: bool) {
        let new = self.sets[problem][version].clone();
        for contest in 0..self.contests.len() {
            let place = Place { user: 0, problem, contest: Some(contest) };
            let rules = &self.contests[contest];
            let is_finished = self.is_over(contest) || rules.kept.contains_key(&problem);
            let is_fresh = new.has_secret_input_unknown_to(self.set_at(place));
            let stays = rules.problems.contains(&problem)
                && is_finished
                && (keep || is_fresh && !self.only_attempts_score(place));
            match Some(self.version_at(place)).filter(|own| stays && *own != version) {
                Some(own) => self.contests[contest].kept.insert(problem, own),
                None => self.contests[contest].kept.remove(&problem),
            };
        }
        self.live[problem] = version;
    }

    pub fn has_secret_output(&self, submission: &Submission) -> bool {
        let given = &self.sets[submission.place.problem][submission.given];
        submission.outputs.iter().any(|(name, _)| !given.test(name).sample)
    }

    /// The results on the set that judges it, by the tests' names.
    pub fn results(&self, submission: &Submission) -> Vec<(String, Outcome)> {
        let set = self.set_at(submission.place);
        if let Some(attempt) = submission.attempt {
            let answer = format!("{}{}", self.attempts[attempt].input, set.solver.unwrap());
            return vec![("attempt".into(), set.judge(&submission.outputs[0].1, &answer))];
        }
        let placed =
            set.place(&self.sets[submission.place.problem][submission.given], &submission.outputs);
        let tests = set.tests.iter().zip(placed);
        let tests = tests.filter(|(test, _)| test.sample || self.has_secret_output(submission));
        tests
            .filter_map(|(test, it)| Some((test.name.clone(), set.judge(&it?.1, &test.answer))))
            .collect()
    }

    fn event(&self, submission: &Submission, place: Place) -> Event {
        let (set, own) = (self.set_at(place), self.set_at(submission.place));
        let (results, at, contest) =
            (self.results(submission), submission.at, submission.place.contest);
        if submission.attempt.is_some() {
            let outcome = results[0].1;
            let tests = vec![None; set.tests.len()];
            return Event {
                at,
                contest,
                tests,
                attempt: Some(outcome),
                secret: vec![outcome],
                spent: outcome.is_some(),
            };
        }
        let counts = |test: &Test, (name, _): &(String, Outcome)| {
            alike((test, set), (own.test(name), own))
                && (test.sample || self.has_secret_output(submission))
        };
        let placed = set.tests.iter().zip(set.place(own, &results));
        let tests: Vec<_> =
            placed.map(|(test, it)| Some(it.filter(|it| counts(test, it))?.1)).collect();
        let secret = set.tests.iter().zip(&tests).filter(|(test, _)| !test.sample);
        let secret: Vec<Outcome> = secret.filter_map(|(_, outcome)| *outcome).collect();
        let given = &self.sets[place.problem][submission.given];
        let mut answered = submission.outputs.iter().map(|(name, _)| given.test(name));
        let is_replaced = answered.any(|test| !test.sample && set.heir(test, given).is_none())
            && set.has_secret_input_unknown_to(given);
        let spent = !is_replaced && secret.iter().any(Option::is_some);
        Event { at, contest, tests, attempt: None, secret, spent }
    }

    pub fn answer_to(&self, attempt: usize) -> Option<&Submission> {
        self.submissions.iter().find(|submission| submission.attempt == Some(attempt))
    }

    pub fn attempts_at(&self, place: Place) -> impl Iterator<Item = (usize, &Attempt)> {
        self.attempts.iter().enumerate().filter(move |(_, attempt)| attempt.place == place)
    }

    fn counted_submissions(&self, place: Place) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(move |it| {
            Place { contest: place.contest.and(it.place.contest), ..it.place } == place
                && !it.late
                && !it.void
        })
    }

    fn events(&self, place: Place) -> Vec<Event> {
        let counted = self.counted_submissions(place);
        let counted = counted.filter(|it| it.attempt.is_some() || !self.only_attempts_score(place));
        let mut events: Vec<Event> =
            counted.map(|submission| self.event(submission, place)).collect();
        let mut expiries: Vec<i64> = (self.attempts_at(place).filter(|_| place.contest.is_some()))
            .filter_map(|(index, attempt)| match self.answer_to(index) {
                None => (self.now > attempt.expires).then_some(attempt.expires),
                Some(answer) => {
                    (answer.late && !answer.void).then_some(answer.at.min(attempt.expires))
                }
            })
            .collect();
        expiries.sort_unstable();
        for at in expiries {
            let (tests, wrong) = (vec![None; self.set_at(place).tests.len()], Some(0.0));
            let expiry = Event {
                at,
                contest: place.contest,
                tests,
                attempt: Some(wrong),
                secret: vec![wrong],
                spent: true,
            };
            events.insert(
                events.iter().position(|event| event.at > at).unwrap_or(events.len()),
                expiry,
            );
        }
        events
    }

    /// The best marks on each test, the score, and whether it is solved, as its owner sees it.
    pub fn progress(&self, place: Place) -> (Vec<Option<f64>>, f64, bool) {
        let mut events = self.events(place);
        events.retain(|event| !event.contest.is_some_and(|contest| self.is_withheld(contest)));
        let set = self.set_at(place);
        let best = |test: usize| events.iter().filter_map(|it| it.tests[test]?).reduce(f64::max);
        let bests: Vec<_> = (0..set.tests.len()).map(best).collect();
        let attempt = events.iter().filter_map(|event| event.attempt?).fold(0.0, f64::max);
        let (score, solved) = set.score(&bests, attempt);
        (bests, score, solved)
    }

    /// How many tries are spent, and when the next is allowed if that is not now.
    pub fn tries(&self, place: Place) -> (u32, Option<i64>) {
        let is_free =
            |answer: &Submission| answer.void || !answer.late && !self.event(answer, place).spent;
        let attempts =
            self.attempts_at(place).filter(|(it, _)| !self.answer_to(*it).is_some_and(is_free));
        let started: Vec<i64> = attempts.map(|(_, attempt)| attempt.given).collect();
        let events = self.events(place).into_iter().filter(|it| it.spent && it.attempt.is_none());
        let sent: Vec<i64> = events.map(|event| event.at).collect();
        let last = started.iter().chain(sent.last()).filter(|at| **at <= self.now).max();
        let next = last.map(|at| at + self.contests[place.contest.unwrap()].wait);
        ((started.len() + sent.len()) as u32, next.filter(|next| *next > self.now))
    }

    pub fn cell(&self, place: Place, public: bool) -> Cell {
        let (contest, set) = (place.contest.unwrap(), self.set_at(place));
        let rules = &self.contests[contest];
        let last_counts = rules.last_counts && !rules.icpc;
        let (mut cell, mut marks, mut attempt) =
            (Cell::default(), vec![None; set.tests.len()], 0.0);
        for event in self.events(place) {
            if cell.solved && !last_counts {
                break;
            }
            if public && self.cutoff(contest).is_some_and(|cutoff| event.at >= cutoff) {
                cell.pending += u32::from(!event.secret.is_empty());
                continue;
            }
            let counted = |old: f64, new: f64| if last_counts { new } else { old.max(new) };
            for (old, new) in marks.iter_mut().zip(&event.tests) {
                *old = new.flatten().map(|new| counted(old.unwrap_or(0.0), new)).or(*old);
            }
            attempt = event.attempt.flatten().map_or(attempt, |new| counted(attempt, new));
            (cell.score, cell.solved) = set.score(&marks, attempt);
            let minute = (event.at - rules.starts).max(0) / 60;
            cell.minute = cell.solved.then_some(cell.minute.unwrap_or(minute));
            cell.tries += u32::from(event.spent);
            cell.rejections += u32::from(event.secret.contains(&Some(0.0)) && !cell.solved);
        }
        cell
    }

    /// Each ranked user's rank, number and cells. The contests are for everyone's class.
    pub fn board(&self, contest: usize, public: bool) -> Vec<(usize, usize, Vec<Cell>)> {
        let rules = &self.contests[contest];
        let cells = |user| -> Vec<Cell> {
            let cell =
                |&problem| self.cell(Place { user, problem, contest: Some(contest) }, public);
            rules.problems.iter().map(cell).collect()
        };
        let key = |user| {
            let cells = cells(user);
            let solved = cells.iter().filter(|cell| cell.solved).count() as i64;
            let last_solve = cells.iter().filter_map(|cell| cell.minute).max().unwrap_or(0);
            let hundredths =
                cells.iter().map(|cell| (cell.score * 100.0).round() as i64).sum::<i64>();
            if rules.icpc {
                (-solved, cells.iter().map(Cell::penalty).sum(), last_solve)
            } else {
                (-hundredths, 0, 0)
            }
        };
        let ranked = (0..USERS.len()).filter(|user| !rules.disqualified[*user]);
        let rank = |user| 1 + ranked.clone().filter(|other| key(*other) < key(user)).count();
        let mut rows: Vec<_> = ranked.clone().map(|user| (rank(user), user, cells(user))).collect();
        rows.sort_by_key(|(rank, user, _)| (*rank, *user));
        rows
    }
}
