//! Random homework and exams, played on the real judge and on a model of docs/course.md.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;

use super::histories::{Dice, seeds};
use super::judge::{Judge, file, time};
use crate::app::{SetUpload, Target};
use crate::domain::{ContestRules, Ruling, SubmissionId, User};

const STEPS: usize = 60;
const USERS: [&str; 3] = ["ada", "bob", "cy"];
/// Each is worth 25.
const TESTS: [&str; 4] = ["a", "b", "c", "d"];
const HOUR: i64 = 3600;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Homework { until: i64, percent: i64 },
    Exam { minutes: i64 },
}

#[derive(Debug)]
struct Sent {
    user: usize,
    at: i64,
    right: BTreeSet<usize>,
    void: bool,
    accepted: bool,
    /// By the deadline as it stood then, which is all that counts in an exam.
    was_in_time: bool,
}

/// Times are in seconds from the contest's start.
#[derive(Debug)]
struct Model {
    now: i64,
    kind: Kind,
    ends: i64,
    weight: f64,
    starts: [Option<i64>; 3],
    extra_minutes: [i64; 3],
    by_hand: [Option<f64>; 3],
    sent: Vec<Sent>,
}

impl Model {
    fn deadline(&self, user: usize) -> i64 {
        let end = match (self.kind, self.starts[user]) {
            (Kind::Exam { minutes }, Some(start)) => self.ends.min(start + 60 * minutes),
            _ => self.ends,
        };
        end + 60 * self.extra_minutes[user]
    }

    fn may_see_problem(&self, user: usize) -> bool {
        let is_over = self.extra_minutes.iter().all(|extra| self.now > self.ends + 60 * extra);
        matches!(self.kind, Kind::Homework { .. }) || self.starts[user].is_some() || is_over
    }

    /// In hours begun. None if it does not score.
    fn lateness(&self, sent: &Sent) -> Option<i64> {
        match self.kind {
            _ if sent.accepted => Some(0),
            Kind::Exam { .. } => sent.was_in_time.then_some(0),
            Kind::Homework { until, .. }
                if sent.at > until + 60 * self.extra_minutes[sent.user] =>
            {
                None
            }
            Kind::Homework { .. } => {
                (0..).find(|hours| sent.at <= self.deadline(sent.user) + hours * HOUR)
            }
        }
    }

    fn mark(&self, user: usize) -> f64 {
        let percent = if let Kind::Homework { percent, .. } = self.kind { percent } else { 0 };
        let own = self.sent.iter().filter(|it| it.user == user && !it.void);
        let mut counted =
            Vec::from_iter(own.filter_map(|it| Some((self.lateness(it)?, &it.right))));
        counted.sort();
        let (mut solved, mut best) = (BTreeSet::<usize>::new(), 0);
        for (hours, right) in counted {
            solved.extend(right);
            best = best.max(25 * solved.len() as i64 - hours * percent);
        }
        self.by_hand[user].unwrap_or(best as f64) * self.weight
    }
}

struct Term {
    dice: Dice,
    judge: Judge,
    model: Model,
    users: Vec<User>,
    submissions: Vec<SubmissionId>,
}

impl Term {
    async fn begin(seed: u64) -> Self {
        let (mut dice, judge) = (Dice::new(seed), Judge::new(0).await);
        let (kind, ends) = match seed % 2 {
            0 => {
                (Kind::Homework { until: 12 * HOUR, percent: dice.pick(&[0, 7, 15, 40]) }, 4 * HOUR)
            }
            _ => (Kind::Exam { minutes: dice.pick(&[90, 240]) }, 10 * HOUR),
        };
        let (starts, extra_minutes, by_hand, sent) = Default::default();
        let model = Model { now: 0, kind, ends, weight: 1.0, starts, extra_minutes, by_hand, sent };
        let files = TESTS
            .iter()
            .flat_map(|it| [file(&format!("{it}.in"), it), file(&format!("{it}.ans"), "yes")]);
        let upload = SetUpload { files: files.collect(), publish: true, ..SetUpload::default() };
        judge
            .app
            .test_sets
            .import(judge.admin.actor(), Target::NewProblem("p"), upload)
            .await
            .unwrap();
        judge.drain().await;
        let mut users = Vec::new();
        for name in USERS {
            users.push(judge.user(name).await);
        }
        let mut rules = json!({
            "title": "Week", "scoring": "points", "problems": ["p"], "groups": ["class"],
            "scoreboard": "own", "starts_at": time(0), "ends_at": time(ends),
        });
        match kind {
            Kind::Homework { until, percent } => {
                rules["late"] = json!({"until": time(until), "percent": percent, "per": "hour"});
            }
            Kind::Exam { minutes } => rules["window_minutes"] = json!(minutes),
        }
        judge.add_contest("week", rules).await;
        Self { dice, judge, model, users, submissions: Vec::new() }
    }

    async fn step(&mut self) -> &'static str {
        // Whole quarters of an hour, so that work often comes at the very end of a period.
        let seconds = self.dice.pick(&[0, 900, 900, 1800]);
        self.model.now += seconds;
        self.judge.app.clock.advance(seconds);
        let user = self.dice.below(USERS.len());
        match self.dice.below(16) {
            0 | 1 if matches!(self.model.kind, Kind::Exam { .. }) => self.start(user).await,
            2 => self.give_time(user).await,
            3 => self.change_rules().await,
            4 => self.mark_by_hand(user).await,
            5 | 6 if !self.submissions.is_empty() => self.void_or_accept().await,
            7 => {
                self.judge.restart().await;
                "restart"
            }
            _ => self.submit(user).await,
        }
    }

    async fn start(&mut self, user: usize) -> &'static str {
        let model = &mut self.model;
        if model.starts[user].is_none() && model.now <= model.deadline(user) {
            model.starts[user] = Some(model.now);
        }
        let started = self.judge.app.contests.start(&self.users[user], "week").await;
        assert_eq!(started.is_ok(), model.starts[user].is_some(), "{user} in {model:#?}");
        "start"
    }

    async fn submit(&mut self, user: usize) -> &'static str {
        let (model, sender) = (&mut self.model, &self.users[user]);
        let context = self.judge.app.catalog.context(sender.actor(), Some("week"), "p").await;
        assert_eq!(context.is_ok(), model.may_see_problem(user), "{user} in {model:#?}");
        let Ok(context) = context else { return "too early" };
        let right = BTreeSet::from_iter((0..TESTS.len()).filter(|_| self.dice.one_in(6)));
        let answer = |test| (TESTS[test], if right.contains(&test) { "yes" } else { "no" });
        let outputs = Vec::from_iter((0..TESTS.len()).map(answer));
        let view = self.judge.submit((sender, &context), None, &outputs).await.unwrap();
        let was_in_time = model.now <= model.deadline(user);
        let sent = Sent { user, at: model.now, right, void: false, accepted: false, was_in_time };
        let lateness = model.lateness(&sent);
        self.submissions.push(view.id);
        model.sent.push(sent);
        lateness.map_or("too late", |hours| if hours == 0 { "on time" } else { "overdue" })
    }

    async fn give_time(&mut self, user: usize) -> &'static str {
        let (extra_minutes, Judge { app, admin, .. }) =
            (self.dice.pick(&[0, 15, 150]), &self.judge);
        self.model.extra_minutes[user] = extra_minutes.into();
        let ruling = Ruling { extra_minutes, disqualified: false };
        app.contests.set_ruling(admin, "week", USERS[user], |_, _| Ok(ruling)).await.unwrap();
        "extra time"
    }

    async fn change_rules(&mut self) -> &'static str {
        let (model, Judge { app, admin, .. }) = (&mut self.model, &self.judge);
        (model.ends, model.weight) =
            (self.dice.pick(&[2, 5, 8]) * HOUR, self.dice.pick(&[0.5, 1.0, 3.0]));
        if let Kind::Homework { until, .. } = &mut model.kind {
            *until = self.dice.pick(&[9, 12]) * HOUR;
        }
        let revise = |present: &ContestRules| {
            let mut rules = json!(present);
            (rules["ends_at"], rules["weights"]) =
                (json!(time(model.ends)), json!({"p": model.weight}));
            if let Kind::Homework { until, .. } = model.kind {
                rules["late"]["until"] = json!(time(until));
            }
            Ok(serde_json::from_value(rules).unwrap())
        };
        app.contests.update(admin, "week", revise).await.unwrap();
        "new rules"
    }

    async fn mark_by_hand(&mut self, user: usize) -> &'static str {
        let (score, Judge { app, admin, .. }) =
            (self.dice.pick(&[None, None, Some(0.0), Some(62.5)]), &self.judge);
        self.model.by_hand[user] = score;
        let mark = score.map(|score| (score, String::new()));
        app.contests.set_mark(admin, ("week", USERS[user], "p"), |_| Ok(mark)).await.unwrap();
        "mark by hand"
    }

    async fn void_or_accept(&mut self) -> &'static str {
        let (index, Judge { app, admin, .. }) =
            (self.dice.below(self.submissions.len()), &self.judge);
        let (is_on_time, id) =
            (self.model.lateness(&self.model.sent[index]) == Some(0), self.submissions[index]);
        let sent = &mut self.model.sent[index];
        if is_on_time || self.dice.one_in(3) {
            sent.void ^= true;
            app.submissions.set_void(admin, id, sent.void).await.unwrap();
            return "void";
        }
        sent.accepted = true;
        app.submissions.accept_late(admin, id, true).await.unwrap();
        "accept"
    }

    async fn assert_agreement(&self, after: &str) {
        let (model, Judge { app, admin, .. }) = (&self.model, &self.judge);
        let book = app.marks.gradebook(admin, "class").await.unwrap();
        for (index, user) in self.users.iter().enumerate() {
            let expected = Some(model.mark(index));
            assert_eq!(book.rows[index].marks, [expected], "{index} after {after}: {model:#?}");
            let sheet = app.marks.own(user).await.unwrap().remove(0);
            let board =
                app.scoreboards.get(user.actor(), "week", false, Duration::ZERO).await.unwrap();
            let rows = Vec::from_iter(board.board.rows().map(|row| row.entrant.score));
            assert_eq!(sheet.deadline, time(model.deadline(index)));
            if model.may_see_problem(index) {
                assert_eq!(
                    (sheet.mark, rows),
                    (expected, Vec::from_iter(expected)),
                    "{index} after {after}: {model:#?}"
                );
            } else {
                assert!(sheet.problems.is_empty() && rows.is_empty());
            }
        }
    }
}

#[tokio::test]
async fn marks_agree_with_the_manual() {
    let mut done = BTreeSet::new();
    for seed in seeds(4) {
        println!("seed {seed}");
        let mut term = Term::begin(seed).await;
        for _ in 0..STEPS {
            let kind = term.step().await;
            term.judge.drain().await;
            term.judge.change_nodes().await;
            term.assert_agreement(kind).await;
            done.insert(kind);
        }
    }
    assert_eq!(done.len(), 11, "some kind of step is missing from {done:?}");
}
