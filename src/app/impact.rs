//! What publishing a test set would change, worked out in the background.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;

use super::{Admin, App, Lane, ReadySet, Result};
use crate::domain::{ProblemId, SubmissionId, TestSetId, Verdict};
use crate::store::Listed;

const LISTED_CHANGES: usize = 200;

#[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Impact {
    pub done: bool,
    /// Set when the preview could not be finished.
    pub error: Option<String>,
    /// Submissions looked at so far, of `total`.
    pub checked: u64,
    pub total: u64,
    /// How many would get another verdict or score.
    pub changed: u64,
    /// Their owners.
    pub users: BTreeSet<String>,
    /// Contests that are over, and stay on their own tests because this set has other inputs.
    pub contests_kept: Vec<String>,
    /// The first 200 changes.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Change {
    pub submission: SubmissionId,
    pub user: String,
    pub old_verdict: Verdict,
    pub old_score: f64,
    /// Full marks.
    pub old_total: f64,
    pub new_verdict: Verdict,
    pub new_score: f64,
    pub new_total: f64,
}

/// The latest preview of each problem. Replacing one stops the task behind it.
#[derive(Default)]
pub(super) struct Impacts(Mutex<HashMap<ProblemId, Preview>>);

struct Preview {
    /// The set, and the live one that it is held against.
    sets: (TestSetId, Option<TestSetId>),
    impact: watch::Receiver<Impact>,
}

impl App {
    /// Starts or joins the preview for a ready set, and waits for up to `patience` for its end.
    pub async fn impact(
        self: &Arc<Self>,
        _: &Admin,
        slug: &str,
        version: u32,
        patience: Duration,
    ) -> Result<Impact> {
        let problem = self.any_problem(slug)?;
        let set = self.ready_set(self.set_numbered(&problem, version).await?.id).await?;
        let (sets, total) =
            ((set.id, problem.live_set_id), self.store.count_submissions(problem.id).await?);
        let mut impact = {
            let mut previews = self.impacts.0.lock();
            let is_current = |preview: &&Preview| {
                let impact = preview.impact.borrow();
                preview.sets == sets
                    && (!impact.done || impact.total == total && impact.error.is_none())
            };
            let current = previews.get(&problem.id).filter(is_current).map(|it| it.impact.clone());
            current.unwrap_or_else(|| {
                let (report, impact) = watch::channel(Impact { total, ..Impact::default() });
                previews.insert(problem.id, Preview { sets, impact: impact.clone() });
                let app = self.clone();
                tokio::spawn(async move {
                    let error = app.regrade_all(&set, &report).await.err().map(|it| it.to_string());
                    report.send_modify(|impact| (impact.done, impact.error) = (true, error));
                });
                impact
            })
        };
        let done = async { drop(impact.wait_for(|impact| impact.done).await) };
        self.queue.within(patience, done).await;
        Ok(impact.borrow().clone())
    }

    async fn regrade_all(
        self: &Arc<Self>,
        set: &Arc<ReadySet>,
        report: &watch::Sender<Impact>,
    ) -> Result<()> {
        let (mut cursor, mut left) = (0, report.borrow().total);
        let (catalog, mut staying) = (self.catalog(), Vec::new());
        for contest in catalog
            .problem(set.problem_id)
            .into_iter()
            .flat_map(|it| catalog.contests_with(it))
            .collect::<Vec<_>>()
        {
            if self.set_kept_by(contest, set).await?.is_some() {
                staying.push(Some(contest.id));
                report.send_modify(|impact| impact.contests_kept.push(contest.slug.clone()));
            }
        }
        while left > 0 && !report.is_closed() {
            let started = Instant::now();
            let batch =
                self.store.submissions_after(set.problem_id, cursor, left.min(32) as u32).await?;
            left = if batch.is_empty() { 0 } else { left - batch.len() as u64 };
            for Listed { seq, submission, user_name, judging } in batch {
                cursor = seq;
                report.send_modify(|impact| impact.checked += 1);
                let Some(old) = judging.filter(|old| {
                    old.test_set_id != set.id && !staying.contains(&submission.contest_id)
                }) else {
                    continue;
                };
                let new = self.grade(&submission, set, &[], Lane::Background).await?;
                if (old.verdict, old.score) == (new.verdict, new.score) {
                    continue;
                }
                let old_total = self.ready_set(old.test_set_id).await?.sheet.total();
                report.send_modify(|impact| {
                    impact.changed += 1;
                    impact.users.insert(user_name.clone());
                    impact.changes.extend((impact.changes.len() < LISTED_CHANGES).then_some(
                        Change {
                            submission: submission.id,
                            user: user_name,
                            old_verdict: old.verdict,
                            old_score: old.score,
                            old_total,
                            new_total: set.sheet.total(),
                            new_verdict: new.verdict,
                            new_score: new.score,
                        },
                    ));
                });
            }
            self.give_way(started).await;
        }
        Ok(())
    }
}
