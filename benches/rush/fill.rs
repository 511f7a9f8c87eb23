//! Long histories, made by SQL from two real submissions.

use sqlx::SqliteConnection;

use crate::Result;
use crate::http::Form;
use crate::judge::{ADMIN, Judge};
use crate::output;

/// Judged submissions that go round the users, and after each round on to the next problem.
#[derive(Clone, Copy)]
pub struct History {
    pub submissions: usize,
    pub users: usize,
    pub problems: usize,
    pub contest: Option<&'static str>,
}

impl Judge {
    /// It must have no submissions yet.
    pub async fn fill(&mut self, histories: &[History]) -> Result<()> {
        let (right, mut wrong) = (output::answer(), output::answer());
        wrong[0] ^= 1;
        for (model, verdict) in [(&wrong, "wrong_answer"), (&right, "accepted")] {
            let form = Form::default().file("1.out", vec![model]);
            let path = "/api/v1/problems/p0/submissions?wait=30";
            form.post(self.address(), path, ADMIN).await?.check_verdict(verdict)?;
        }
        self.while_stopped(async |database| {
            // A log would write everything twice. The server turns it on again.
            sqlx::query("PRAGMA journal_mode = DELETE").execute(&mut *database).await?;
            for history in histories {
                copy_models(database, *history).await?;
            }
            Ok(())
        })
        .await
    }
}

/// The schema's own triggers keep the queue right. A user's submissions on a problem
/// are wrong and right in turn; they are a millisecond apart, from an hour ago.
async fn copy_models(database: &mut SqliteConnection, history: History) -> Result<()> {
    let newest = sqlx::query_scalar("SELECT max(seq) FROM submissions");
    let newest: i64 = newest.fetch_one(&mut *database).await?;
    let from = jiff::Timestamp::now().as_millisecond() - 3_600_000 + newest;
    sqlx::query(
        "BEGIN;
         WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1)
         INSERT INTO submissions (id, user_id, participant_id, problem_id, test_set_id, contest_id,
                                  submitted_at, late, bytes, sources, ignored, outputs)
         SELECT printf('%08x-%04x-7000-8000-%012x', ($5 + i) >> 16, ($5 + i) & 65535, $6 + i),
                i % $2 + 1, i % $2 + 1, p.id, p.live_set_id,
                (SELECT id FROM contests WHERE slug = $4),
                $5 + i, 0, model.bytes, model.sources, model.ignored, model.outputs
         FROM n CROSS JOIN problems p ON p.slug = 'p' || (i / $2 % $3)
                CROSS JOIN submissions model ON model.seq = i / $2 / $3 % 2 + 1;
         INSERT INTO judgings (submission_id, test_set_id, judged_at, verdict, score, results)
         SELECT s.id, s.test_set_id, s.submitted_at, model.verdict, model.score, model.results
         FROM submissions s CROSS JOIN judgings model ON model.id = (s.seq - $6 - 1) / $2 / $3 % 2 + 1
         WHERE s.seq > $6;
         COMMIT",
    )
    .bind(history.submissions as i64)
    .bind(history.users as i64)
    .bind(history.problems as i64)
    .bind(history.contest)
    .bind(from)
    .bind(newest)
    .execute(database)
    .await?;
    Ok(())
}
