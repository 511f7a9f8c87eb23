//! A clock that is set back changes no mark, and makes nobody wait.

use std::time::Duration;

use serde_json::json;

use super::judge::{Judge, time};
use crate::app::{Error, NewAccount};
use crate::store::{Job, JobKind};

const BACK_AN_HOUR: i64 = -3600;

#[tokio::test]
async fn an_earlier_typo_locks_no_account_and_a_real_delay_keeps_its_length() {
    let Judge { app, .. } = &Judge::new(0).await;
    let account =
        NewAccount { name: "ann".into(), password: "long enough".into(), ..NewAccount::default() };
    app.accounts.register(&account, [127, 0, 0, 1].into()).await.unwrap();
    let sign_in = |password| app.auth.verify("ann", password, None);
    assert!(matches!(sign_in("typo").await, Err(Error::Unauthenticated(_))));
    app.clock.advance(BACK_AN_HOUR);
    sign_in("long enough").await.unwrap();

    for _ in 0..5 {
        assert!(matches!(sign_in("guess").await, Err(Error::Unauthenticated(_))));
    }
    app.clock.advance(BACK_AN_HOUR);
    assert!(matches!(sign_in("long enough").await, Err(Error::TooMany { retry_seconds: 5, .. })));
    app.clock.advance(5);
    sign_in("long enough").await.unwrap();
}

#[tokio::test]
async fn the_rate_limit_and_the_last_output_go_by_what_really_happened() {
    let judge = Judge::new(5).await;
    judge.add_problem("p").await;
    let rules = json!({"title": "t", "scoring": "points", "counting": "last", "problems": ["p"],
                       "wait_seconds": 10, "starts_at": time(-7200), "ends_at": time(7200)});
    judge.add_contest("cup", rules).await;
    let ann = judge.user("ann").await;
    let context = judge.app.catalog.context(ann.actor(), Some("cup"), "p").await.unwrap();
    for (step, output) in ["no"; 5].into_iter().chain(["yes"; 10]).enumerate() {
        judge.app.clock.advance(if step == 5 { BACK_AN_HOUR } else { 0 });
        judge.app.clock.advance(15);
        judge.submit((&ann, &context), None, &[("1", output)]).await.unwrap();
    }
    judge.drain().await;
    let board = judge.app.scoreboards.get(ann.actor(), "cup", false, Duration::ZERO).await.unwrap();
    assert_eq!(board.board.row(0).entrant.score, 100.0);
}

#[tokio::test]
async fn a_job_that_was_put_off_is_not_put_off_for_another_hour() {
    let Judge { app, .. } = &Judge::new(0).await;
    let mut tx = app.store.begin().await.unwrap();
    tx.queue(JobKind::Prepare, "1").await.unwrap();
    let job =
        Job { kind: JobKind::Prepare, subject: "1".into(), cursor: 0, failures: 1, error: None };
    tx.update_job(&job, time(1)).await.unwrap();
    tx.commit().await.unwrap();
    for (seconds, due) in [(0, 0), (1, 1), (BACK_AN_HOUR, 1)] {
        assert_eq!(app.store.due_jobs(JobKind::Prepare, time(seconds)).await.unwrap().len(), due);
    }
}
