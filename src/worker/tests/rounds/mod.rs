//! Random optimisation rounds with a team, played on the real judge and on a model of the manual.

mod agree;
mod model;

use std::collections::BTreeSet;

use serde_json::json;

use self::model::*;
use super::histories::{Dice, seeds};
use super::judge::{Judge, file, time};
use crate::app::{ProblemContext, PublishOptions, SetUpload, Target};
use crate::domain::{Ruling, SubmissionId, User};
use crate::store::FinishedContests;

const STEPS: usize = 50;
const SCORER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    match output.trim().parse::<u32>() {
        Ok(value) if !(STRICT && value % 3 == 0) => println!("{value}"),
        _ if output.trim() == "baffling" => {}
        _ => std::process::exit(1),
    }
}"#;
const GOALS: [(bool, &str); 7] = [
    (false, "raw"),
    (false, "relative"),
    (false, "relative"),
    (true, "relative"),
    (true, "relative"),
    (false, "target"),
    (true, "target"),
];

struct Round {
    dice: Dice,
    judge: Judge,
    model: Model,
    users: Vec<User>,
    submissions: Vec<SubmissionId>,
    versions: u32,
}

fn invent_problem(dice: &mut Dice) -> Problem {
    let (minimises, scale) = dice.pick(&GOALS);
    Problem { minimises, scale, is_strict: dice.one_in(3) }
}

fn upload_of(Problem { minimises, scale, is_strict }: Problem) -> SetUpload {
    let inputs = TESTS.map(|name| file(&format!("{name}.in"), name));
    let scorer = file("score.rs", SCORER.replace("STRICT", &is_strict.to_string()));
    let changes = json!({
        "objective": if minimises { "min" } else { "max" }, "scale": scale,
        "tests": TESTS.map(|name| json!({"name": name, "target": TARGET})),
    });
    let files = inputs.into_iter().chain([scorer]).collect();
    SetUpload { files, changes: serde_json::from_value(changes).unwrap(), ..SetUpload::default() }
}

impl Round {
    async fn begin(seed: u64) -> Self {
        let (mut dice, judge) = (Dice::new(seed), Judge::new(0).await);
        let model = Model {
            now: 0,
            problem: invent_problem(&mut dice),
            last_counts: dice.one_in(3),
            withhold: dice.one_in(6),
            own_rows: dice.one_in(4),
            frozen_at: None,
            disqualified: [false; 5],
            sent: Vec::new(),
        };
        println!("seed {seed}: {model:?}");
        let (Judge { app, admin, .. }, mut users) = (&judge, Vec::new());
        let upload = SetUpload { publish: true, ..upload_of(model.problem) };
        app.test_sets.import(admin.actor(), Target::NewProblem("p"), upload).await.unwrap();
        judge.drain().await;
        for name in &USERS[..ADMIN] {
            users.push(judge.user(name).await);
        }
        let rules = json!({
            "title": "Cup", "scoring": "points", "problems": ["p"], "groups": ["class"], "team_size": 2,
            "starts_at": time(STARTS), "ends_at": time(ENDS), "withhold": model.withhold,
            "counting": if model.last_counts { "last" } else { "best" },
            "scoreboard": model.own_rows.then_some("own"),
        });
        judge.add_contest("cup", rules).await;
        let team = app.contests.create_team(&users[0], "cup", "red").await.unwrap();
        app.contests.join_team(&users[1], "cup", &team.code).await.unwrap();
        for user in &mut users {
            *user = app.store.user(user.id).await.unwrap();
        }
        users.push(User::clone(admin));
        Self { dice, judge, model, users, submissions: Vec::new(), versions: 1 }
    }

    async fn context(&self, user: usize, in_contest: bool) -> ProblemContext {
        let (actor, contest) = (self.users[user].actor(), in_contest.then_some("cup"));
        self.judge.app.catalog.context(actor, contest, "p").await.unwrap()
    }

    async fn step(&mut self) -> &'static str {
        let seconds = 1 + self.dice.below(120) as i64;
        self.model.now += seconds;
        self.judge.app.clock.advance(seconds);
        match self.dice.below(14) {
            0 | 1 if !self.submissions.is_empty() => self.void().await,
            2 => self.disqualify().await,
            3 | 4 if self.model.now > STARTS => self.freeze().await,
            5 => self.rejudge().await,
            6 => {
                self.judge.restart().await;
                "restart"
            }
            _ => self.submit().await,
        }
    }

    async fn submit(&mut self) -> &'static str {
        let (model, dice) = (&self.model, &mut self.dice);
        let user = dice.below(USERS.len());
        let in_contest = model.now >= STARTS && (!model.practice_is_open() || dice.one_in(3));
        if in_contest && model.disqualified[leader(user)] {
            return "nothing";
        }
        let first = dice.below(TESTS.len());
        let outputs = Vec::from_iter((0..=dice.below(3)).map(|next| {
            let number = Output::Number(dice.below(13) as u32);
            let choices = [Output::Invalid, Output::Baffling, number, number, number, number];
            ((first + next) % TESTS.len(), dice.pick(&choices))
        }));
        let texts = outputs.iter().map(|(test, output)| match output {
            Output::Number(number) => (TESTS[*test], number.to_string()),
            Output::Invalid => (TESTS[*test], "invalid".into()),
            Output::Baffling => (TESTS[*test], "baffling".into()),
        });
        let (texts, context) = (Vec::from_iter(texts), self.context(user, in_contest).await);
        let view = self.judge.submit((&self.users[user], &context), None, &texts).await.unwrap();
        let sent = Sent { user, in_contest, at: self.model.now, void: false, outputs };
        println!("{sent:?}");
        self.submissions.push(view.id);
        self.model.sent.push(sent);
        if !in_contest {
            "practice"
        } else if self.model.is_over() {
            "late"
        } else {
            "submission"
        }
    }

    async fn void(&mut self) -> &'static str {
        let (index, Judge { app, admin, .. }) =
            (self.dice.below(self.submissions.len()), &self.judge);
        let sent = &mut self.model.sent[index];
        sent.void ^= true;
        println!("now {sent:?}");
        app.submissions.set_void(admin, self.submissions[index], sent.void).await.unwrap();
        "void"
    }

    /// A ruling on a member is one on the team.
    async fn disqualify(&mut self) -> &'static str {
        let (user, Judge { app, admin, .. }) = (self.dice.below(ADMIN), &self.judge);
        let disqualified = &mut self.model.disqualified[leader(user)];
        *disqualified ^= true;
        println!("{} is disqualified: {disqualified}", USERS[user]);
        let ruling = Ruling { disqualified: *disqualified, ..Ruling::default() };
        app.contests.set_ruling(admin, "cup", USERS[user], |_, _| Ok(ruling)).await.unwrap();
        "disqualification"
    }

    async fn freeze(&mut self) -> &'static str {
        let (freezes, Judge { app, admin, .. }) = (self.model.frozen_at.is_none(), &self.judge);
        if freezes && self.model.is_over() {
            return "nothing";
        }
        self.model.frozen_at = freezes.then_some(self.model.now);
        println!("frozen at {:?}", self.model.frozen_at);
        app.contests.set_frozen(admin, "cup", freezes, |_, _| Ok(())).await.unwrap();
        "freeze"
    }

    async fn rejudge(&mut self) -> &'static str {
        let (problem, Judge { app, admin, .. }) = (invent_problem(&mut self.dice), &self.judge);
        if problem == self.model.problem {
            return "nothing";
        }
        println!("{problem:?}");
        (self.model.problem, self.versions) = (problem, self.versions + 1);
        app.test_sets
            .import(admin.actor(), Target::Existing("p"), upload_of(problem))
            .await
            .unwrap();
        self.judge.drain().await;
        let finished_contests = Some(FinishedContests::Regrade);
        let options = PublishOptions { finished_contests, ..PublishOptions::default() };
        app.test_sets.publish(admin, "p", self.versions, options).await.unwrap();
        "rejudge"
    }
}

#[tokio::test]
async fn values_and_points_agree_with_the_manual() {
    let mut done = BTreeSet::new();
    for seed in seeds(2) {
        let mut round = Round::begin(seed).await;
        for _ in 0..STEPS {
            done.insert(round.step().await);
            round.judge.drain().await;
            round.judge.change_nodes().await;
            round.assert_agreement().await;
        }
    }
    for kind in [
        "submission",
        "practice",
        "late",
        "void",
        "disqualification",
        "freeze",
        "rejudge",
        "restart",
    ] {
        assert!(done.contains(kind), "no round has a step of the kind `{kind}`");
    }
}
