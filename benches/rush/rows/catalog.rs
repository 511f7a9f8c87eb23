//! Lists and changes, with a great many problems.

use serde_json::json;

use crate::Result;
use crate::http::{self, Connection};
use crate::judge::{ADMIN, Judge, token};
use crate::report::Target::AtMost;
use crate::report::{Report, median};

const TIMES: usize = 201;
const LISTS: [&str; 5] = [
    "/problems",
    "/api/v1/problems",
    "/problems?unsolved=true",
    "/problems?search=copy",
    "/problems?tag=odd",
];

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("With 10,000 problems and 500 contests, against 2x the time with 100 problems");
    let (few, some, many) = (with(100, 0).await?, with(1000, 0).await?, with(10_000, 500).await?);
    for path in LISTS {
        let [few, many] = in_turns([&few, &many], |_| http::get(path, &token(0))).await?;
        report.check(path, many, "ms", AtMost(2.0 * few), "");
    }
    let [_, miss] =
        in_turns([&few, &many], |_| http::get("/problems?search=nothing", &token(0))).await?;
    report.figure("a search that reads every title and finds nothing", miss, "ms");
    let retitle = |time: usize| {
        http::with_json(
            "POST",
            "/api/v1/problems/p0/settings",
            ADMIN,
            &json!({"title": time.to_string()}),
        )
    };
    let [some, many] = in_turns([&some, &many], retitle).await?;
    report.check("an admin's change", many, "ms", AtMost(2.0 * some), "(2x with 1,000 problems)");
    Ok(())
}

/// The median time on each judge.
async fn in_turns(judges: [&Judge; 2], request: impl Fn(usize) -> Vec<u8>) -> Result<[f64; 2]> {
    let mut sides = Vec::new();
    for judge in judges {
        sides.push((Connection::open(judge.address()).await?, Vec::new()));
    }
    for time in 0..TIMES {
        for (connection, times) in &mut sides {
            times.push(connection.exchange(&[&request(time)], &["200"]).await?);
        }
    }
    Ok([0, 1].map(|side| median(sides[side].1.iter().copied())))
}

/// Copies of one problem, and of one contest, each on five of them. One contest in ten is running.
async fn with(problems: usize, contests: usize) -> Result<Judge> {
    let mut judge = Judge::with(1, 1).await?;
    judge.add_contest("model", 1).await?;
    let copy = sqlx::query(
        "BEGIN;
         WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i + 3 < $1)
         INSERT INTO problems (slug, title, hidden, customised, feedback, texts, tags)
         SELECT 'p' || i, 'Copy number ' || i, 0, 1, feedback, texts, iif(i % 2, '[\"odd\"]', '[]')
         FROM n, problems WHERE slug = 'p0';
         INSERT INTO test_sets (problem_id, version, status, publish_when_ready, published, reason,
                                created_at, errors, report, spec)
         SELECT p.id, 1, status, 0, 1, '', created_at, errors, report, spec FROM problems p, test_sets
         WHERE p.live_set_id IS NULL AND test_sets.id = (SELECT live_set_id FROM problems WHERE slug = 'p0');
         UPDATE problems SET live_set_id = (SELECT max(id) FROM test_sets WHERE problem_id = problems.id);
         WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < $2)
         INSERT INTO contests (slug, rules)
         SELECT 'c' || i, json_set(rules,
                    '$.problems', json_array('p' || (i * 5), 'p' || (i * 5 + 1), 'p' || (i * 5 + 2),
                                             'p' || (i * 5 + 3), 'p' || (i * 5 + 4)),
                    '$.ends_at', iif(i % 10, $3, rules ->> 'ends_at'))
         FROM n, contests WHERE i > 0;
         DELETE FROM contests WHERE slug = 'model';
         COMMIT",
    );
    let ended = jiff::Timestamp::now() - std::time::Duration::from_hours(1);
    let copy = copy.bind(problems as i64).bind(contests as i64).bind(ended.to_string());
    judge.while_stopped(async |database| Ok(copy.execute(database).await?)).await?;
    Ok(judge)
}
