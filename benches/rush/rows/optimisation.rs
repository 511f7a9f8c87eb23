//! A board on which one new value moves everybody's points.

use serde_json::json;
use sqlx::SqliteConnection;

use crate::Result;
use crate::http::{self, Form};
use crate::judge::{ADMIN, Judge, token};
use crate::report::Target::AtMost;
use crate::report::{Report, median};

const TEAMS: usize = 10_000;
const INPUTS: usize = 6;
const ROUNDS: usize = 25;
/// The teams start with values from this to twice as much.
const LEAST_VALUE: usize = 1_000_000;
const SCORER: &str = include_str!("../programs/scorer.rs");

/// The problem `pack`, on the relative scale, in the contest `round`.
async fn add_round(judge: &Judge) -> Result<()> {
    let input = |form, test| Form::file(form, &format!("{test}.in"), vec![&b"1\n"[..]]);
    let files = (1..=INPUTS).fold(Form::default(), input).file("score.rs", vec![SCORER.as_bytes()]);
    judge.publish("pack", files.text("scale", "relative")).await?;
    let rules = json!({"scoring": "points", "problems": ["pack"], "team_size": 2});
    judge.add_contest_with("round", rules).await
}

async fn send(judge: &Judge, token: &str, tests: usize, value: usize) -> Result<()> {
    let value = value.to_string();
    let output = |form, test| Form::file(form, &format!("{test}.out"), vec![value.as_bytes()]);
    let (form, path) =
        ((1..=tests).fold(Form::default(), output), "/api/v1/contests/round/problems/pack");
    form.post(judge.address(), &format!("{path}/submissions?wait=30"), token)
        .await?
        .check_verdict("accepted")
}

/// Each two users become a team, which has sent a copy of the one submission, with other values.
async fn add_teams(database: &mut SqliteConnection) -> Result<()> {
    sqlx::query(
        "BEGIN;
         WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1)
         INSERT INTO participants (id) SELECT 10 * $1 + i FROM n;
         INSERT INTO teams (id, contest_id, name, name_key, code)
         SELECT p.id, c.id, 't' || p.id, 't' || p.id, p.id FROM participants p, contests c WHERE p.user_id IS NULL;
         INSERT INTO team_members (user_id, contest_id, team_id, removed)
         SELECT 2 * (id - 10 * $1) + value, contest_id, teams.id, 0 FROM (SELECT * FROM teams) teams, (SELECT 1 AS value UNION SELECT 2);
         INSERT INTO submissions (id, user_id, participant_id, problem_id, test_set_id, contest_id,
                                  submitted_at, late, bytes, sources, ignored, outputs)
         SELECT printf('00000000-0000-7000-8000-%012x', t.id), 2 * (t.id - 10 * $1) + 1, t.id, s.problem_id,
                s.test_set_id, s.contest_id, s.submitted_at - t.id, 0, s.bytes, s.sources, s.ignored, s.outputs
         FROM teams t CROSS JOIN submissions s ON s.seq = 1;
         INSERT INTO judgings (submission_id, test_set_id, judged_at, verdict, score, results)
         SELECT s.id, j.test_set_id, j.judged_at, j.verdict, j.score,
                (SELECT json_group_array(json_set(value, '$.value', $2 + s.seq * (key + 3) * 7919 % $2))
                 FROM json_each(j.results))
         FROM submissions s CROSS JOIN judgings j ON j.id = 1 WHERE s.seq > 1;
         COMMIT",
    )
    .bind(TEAMS as i64)
    .bind(LEAST_VALUE as i64)
    .execute(database)
    .await?;
    Ok(())
}

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("A relative board of 10,000 teams and 6 inputs");
    let mut judge = Judge::with(2 * TEAMS, 0).await?;
    add_round(&judge).await?;
    send(&judge, ADMIN, INPUTS, 1).await?;
    judge.while_stopped(add_teams).await?;
    let board = http::get("/api/v1/contests/round/scoreboard", ADMIN);
    let mut connection = judge.ask(&http::get("/healthz", "")).await?;
    report.figure("counted afresh", connection.exchange(&[&board], &["200"]).await?, "ms");
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        let best = 2 * LEAST_VALUE + 1000 * round;
        for (kind, value) in [best, LEAST_VALUE + round].into_iter().enumerate() {
            send(&judge, &token(4 * round + 2 * kind), INPUTS, value).await?;
            times[kind].push(connection.exchange(&[&board], &["200"]).await?);
            let leader = &connection.json()?["items"][0];
            if leader["score"] != 100.0 || leader["cells"][0]["tests"][0]["value"] != best as f64 {
                return Err(
                    format!("the leader does not have the best value, {best}: {leader}").into()
                );
            }
        }
    }
    let [after_best, after_other] = times.map(median);
    report.figure("after any other verdict", after_other, "ms");
    report.check("after a new best value", after_best, "ms", AtMost(3.0 * after_other), "(3x)");
    Ok(())
}
