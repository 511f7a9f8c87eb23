//! The scoreboard against a naive recount, which knows only what was sent and the answers.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;

const USERS: [&str; 4] = ["ada", "bob", "cat", "dan"];
const PROBLEMS: [&str; 2] = ["double", "other"];
const NAMES: [&str; 3] = ["1", "2", "10"];

struct Sent {
    reply: Value,
    user: usize,
    problem: usize,
    /// Milliseconds from the start.
    at: i64,
    outputs: [Option<u32>; 3],
    void: bool,
}

struct Model {
    is_icpc: bool,
    counts_last: bool,
    answers: [[u32; 3]; 2],
    sent: Vec<Sent>,
}

#[derive(Default)]
struct Cell {
    right: [bool; 3],
    solved_at: Option<i64>,
    tries: i64,
    rejections: i64,
    pending: i64,
}

impl Cell {
    fn hundredths(&self) -> i64 {
        [0, 3333, 6667, 10_000][self.right.iter().filter(|right| **right).count()]
    }
}

impl Model {
    fn cell(&self, user: usize, problem: usize, freeze: i64) -> Cell {
        let own =
            self.sent.iter().filter(|it| (it.user, it.problem, it.void) == (user, problem, false));
        let mut cell = Cell::default();
        for sent in own {
            if cell.solved_at.is_some() && !self.counts_last {
                break;
            }
            if sent.at >= freeze {
                cell.pending += 1;
                continue;
            }
            let mut has_wrong = false;
            for (test, output) in sent.outputs.iter().enumerate() {
                let Some(right) = output.map(|it| it == self.answers[problem][test]) else {
                    continue;
                };
                cell.right[test] = right || cell.right[test] && !self.counts_last;
                has_wrong |= !right;
            }
            cell.tries += 1;
            cell.solved_at = cell.solved_at.or(Some(sent.at)).filter(|_| cell.right == [true; 3]);
            cell.rejections += i64::from(has_wrong && cell.solved_at.is_none());
        }
        cell
    }

    fn board(&self, freeze: i64) -> Value {
        let all = [0, 1, 2, 3].map(|user| [0, 1].map(|problem| self.cell(user, problem, freeze)));
        let totals = all.each_ref().map(|cells| {
            let solves =
                cells.iter().filter_map(|it| Some((it.solved_at? / 60_000, it.rejections)));
            let penalty: i64 = solves.clone().map(|(minute, wrong)| minute + 20 * wrong).sum();
            let last = solves.clone().map(|(minute, _)| minute).max().unwrap_or(0);
            (solves.count() as i64, penalty, last, cells.iter().map(Cell::hundredths).sum::<i64>())
        });
        let keys = totals.map(|(solved, penalty, last, score)| match self.is_icpc {
            true => (-solved, penalty, last),
            false => (-score, 0, 0),
        });
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|user| keys[*user]);
        let row = |user: usize| {
            let cells = all[user].iter().enumerate().map(|(problem, cell)| {
                let first = all.iter().filter_map(|cells| cells[problem].solved_at).min();
                json!({
                    "problem": PROBLEMS[problem], "score": cell.hundredths() as f64 / 100.0,
                    "solved": cell.solved_at.is_some(), "minute": cell.solved_at.map(|at| at / 60_000),
                    "first_solve": first.is_some() && first == cell.solved_at,
                    "tries": cell.tries, "rejections": cell.rejections, "pending": cell.pending,
                    "tests": [], "by_hand": false, "late_loss": 0.0,
                })
            });
            let (solved, penalty, _, score) = totals[user];
            json!({
                "rank": 1 + keys.iter().filter(|key| **key < keys[user]).count(),
                "user": USERS[user], "display_name": USERS[user], "score": score as f64 / 100.0,
                "solved": solved, "penalty": penalty, "cells": Vec::from_iter(cells),
                "members": [],
            })
        };
        order.map(row).into()
    }
}

fn play(seed: u8, scoring: &str, counting: &str) {
    const FREEZE_SECONDS: i64 = 2400;
    let round = Round::without_contest(&[]);
    round.admin().add_problem("other", TESTS);
    let roster = format!("name\n{}", USERS.join("\n"));
    round
        .admin()
        .send("POST", "/api/v1/users/import?group=all", "text/csv", roster.as_bytes())
        .expect(200);
    let users = USERS.map(|name| round.token_for(name));
    let start = Timestamp::from_second(Timestamp::now().as_second() - 3600).unwrap();
    let rules = json!({
        "scoring": scoring, "counting": counting, "problems": PROBLEMS, "groups": ["all"],
        "starts_at": start, "freeze_at": start + SignedDuration::from_secs(FREEZE_SECONDS),
    });
    round.create("cup", rules).expect(201);

    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let (is_icpc, counts_last) = (scoring == "icpc", counting == "last");
    let mut model = Model { is_icpc, counts_last, answers: [[2, 4, 20]; 2], sent: Vec::new() };
    let read = |viewer: &Client| Value::from(items(viewer, "/contests/cup/scoreboard"));
    let mut has_seen_a_solve = false;
    for step in 0..120 {
        let problem = random.random_range(0..2);
        let earlier = random.random_range(0..model.sent.len().max(1));
        match (random.random_range(0..20), model.sent.get_mut(earlier)) {
            (0..2, Some(sent)) => {
                sent.void ^= true;
                round.act(
                    &format!("/submissions/{}/void", id(&sent.reply)),
                    json!({"void": sent.void}),
                );
            }
            (2..7, Some(sent)) => {
                let second = random.random_range(0..25) * 120 + step;
                round.backdate(&sent.reply, second);
                sent.at = second * 1000;
            }
            (7, _) => {
                model.answers[problem][random.random_range(0..3)] ^= 1;
                let texts = [0, 1, 2].map(|it| {
                    (format!("{}.ans", NAMES[it]), model.answers[problem][it].to_string())
                });
                let changes = texts.each_ref().map(|(name, text)| (&**name, &**text));
                let version = round.publish(PROBLEMS[problem], tests_with(&changes));
                eventually("the rejudge", || {
                    drop((read(round.admin()), read(&users[0])));
                    round.is_rejudged(PROBLEMS[problem], &version).then_some(())
                });
            }
            _ => {
                let (user, surely) = (random.random_range(0..4), random.random_range(0..3));
                let outputs = [0, 1, 2].map(|test| {
                    let output = model.answers[problem][test] ^ u32::from(random.random_bool(0.45));
                    (test == surely || random.random_bool(0.4)).then_some(output)
                });
                let files = NAMES
                    .iter()
                    .zip(outputs)
                    .filter_map(|(name, it)| Some((format!("{name}.out"), it?.to_string())));
                let venue = format!("/contests/cup/problems/{}", PROBLEMS[problem]);
                let reply = users[user].submit(&venue, &Vec::from_iter(files));
                let at = time(&reply["submitted_at"]).as_millisecond() - start.as_millisecond();
                model.sent.push(Sent { reply, user, problem, at, outputs, void: false });
            }
        }
        let whole = model.board(i64::MAX);
        assert_eq!(read(round.admin()), whole, "step {step}");
        assert_eq!(read(&users[0]), model.board(FREEZE_SECONDS * 1000), "step {step}, frozen");
        has_seen_a_solve |= whole[0]["solved"] != 0;
    }
    assert!(has_seen_a_solve);
}

#[test]
fn an_icpc_scoreboard_is_always_what_a_recount_gives() {
    play(1, "icpc", "best");
}

#[test]
fn a_points_scoreboard_is_always_what_a_recount_gives() {
    play(2, "points", "best");
}

#[test]
fn a_points_scoreboard_of_last_outputs_is_always_what_a_recount_gives() {
    play(3, "points", "last");
}
