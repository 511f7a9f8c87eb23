//! Random histories, played on the real judge and on the model. After each step they must agree.
//!
//! `OUTJUDGE_TEST_SEEDS=0..500 cargo test --lib histories` plays more of them.

mod agree;
mod invent;
mod steps;

use std::collections::BTreeMap;

pub use self::invent::Dice;
use super::judge::Judge;
use super::model::{Model, Place, USERS};
use crate::app::{ProblemContext, Result};
use crate::domain::{AttemptId, SubmissionId, User};

/// The first has supplied answers and sometimes a checker, and the second a solver and attempts.
const PROBLEMS: [&str; 2] = ["p", "q"];
const CONTESTS: [&str; 2] = ["cup", "next"];
const STEPS: usize = 70;

struct History {
    dice: Dice,
    judge: Judge,
    model: Model,
    users: Vec<User>,
    /// In the model's order.
    submissions: Vec<SubmissionId>,
    attempts: Vec<AttemptId>,
    /// What has been done, for the message of a failure.
    log: Vec<String>,
}

impl History {
    async fn context(&self, Place { user, problem, contest }: Place) -> Result<ProblemContext> {
        let (user, contest) = (self.users[user].actor(), contest.map(|it| CONTESTS[it]));
        self.judge.app.catalog.context(user, contest, PROBLEMS[problem]).await
    }

    /// Everywhere that anyone can work now.
    fn places(&self) -> Vec<Place> {
        let practice = (0..PROBLEMS.len()).map(|problem| (problem, None));
        let contests = self.model.contests.iter().enumerate();
        let started = contests.filter(|(index, _)| self.model.has_started(*index));
        let contests =
            started.flat_map(|(index, it)| it.problems.iter().map(move |p| (*p, Some(index))));
        let each_user =
            |(problem, contest)| (0..USERS.len()).map(move |user| Place { user, problem, contest });
        practice.chain(contests).flat_map(each_user).collect()
    }
}

impl Drop for History {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log.join("\n"));
        }
    }
}

/// The first few, unless the environment names others.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let seeds = std::env::var("OUTJUDGE_TEST_SEEDS").unwrap_or(format!("0..{usual}"));
    let (from, to) = seeds.split_once("..").expect("a range of seeds");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Plays every other seed, and says how often each kind of step took effect.
async fn play(parity: u64) -> BTreeMap<&'static str, usize> {
    let mut done = BTreeMap::new();
    for seed in seeds(4).filter(|seed| seed % 2 == parity) {
        let mut history = History::begin(seed).await;
        for _ in 0..STEPS {
            *done.entry(history.step().await).or_default() += 1;
            if history.dice.one_in(12) {
                history.log.push("restart".into());
                history.judge.restart().await;
            }
            history.judge.drain().await;
            if history.log.len() % 3 > 0 {
                history.judge.change_nodes().await;
            }
            history.assert_agreement().await;
        }
    }
    done
}

fn assert_varied(done: &BTreeMap<&str, usize>) {
    for kind in steps::KINDS {
        assert!(done.contains_key(kind), "no history has a step of the kind `{kind}`: {done:?}");
    }
}

#[tokio::test]
async fn the_judge_agrees_with_the_manual_on_even_seeds() {
    assert_varied(&play(0).await);
}

#[tokio::test]
async fn the_judge_agrees_with_the_manual_on_odd_seeds() {
    assert_varied(&play(1).await);
}
