//! Taking submissions from a queue that workers on other machines take from too. A worker claims
//! only what it can start at once, so that nothing waits here while another machine is idle.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::task::{Id, JoinSet};

use super::{POLL, judge, rest};
use crate::app::{App, Needs, Result};
use crate::domain::{ProblemId, SubmissionId};
use crate::store::{Cluster, Lease, Signal};

/// Enough to share commits.
const MOST_COMPARISONS: usize = 128;
/// A problem that no free worker has taken by then shares a busy one's cores with the others.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// How long a problem is left to the workers that have its compiler.
const LEFT_FOR: Duration = Duration::from_secs(2);

/// Each kind has room of its own. What has been claimed no longer takes turns with other users'
/// jobs, so only short work is claimed in bulk.
#[derive(Clone, Copy, PartialEq)]
enum Work {
    Check,
    LongComparison,
    ShortComparison,
}

struct Claimed {
    problem: ProblemId,
    work: Work,
    is_grading: Arc<AtomicBool>,
}

/// A job's room on this worker. Dropping it lets the next job start while this one's verdict waits
/// for its commit.
pub(super) struct Place {
    app: Arc<App>,
    is_grading: Arc<AtomicBool>,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.is_grading.store(false, Ordering::Release);
        self.app.queue.to_judge.notify_one();
    }
}

struct Claimer {
    app: Arc<App>,
    cluster: Arc<Cluster>,
    /// Each says whether it was left to another worker.
    tasks: JoinSet<bool>,
    under_way: HashMap<Id, Claimed>,
    /// Since when each problem has had something to claim, and has been passed over here.
    waiting: HashMap<ProblemId, Instant>,
    left: HashMap<ProblemId, Instant>,
}

pub(super) async fn take_from_table(app: Arc<App>, cluster: Arc<Cluster>) {
    let (tasks, under_way, waiting, left) = Default::default();
    let mut claimer = Claimer { app: app.clone(), cluster, tasks, under_way, waiting, left };
    loop {
        let round = claimer.claim_some().await;
        let longest = match round {
            Ok(true) => continue,
            _ if claimer.waiting.is_empty() => POLL,
            _ => LONGEST_WAIT,
        };
        tokio::select! {
            biased;
            () = rest(&app, round.map(drop), &app.queue.to_judge, longest) => {}
            Some(ended) = claimer.tasks.join_next_with_id() => claimer.note_end(ended),
        }
    }
}

impl Claimer {
    fn note_end(&mut self, ended: Result<(Id, bool), tokio::task::JoinError>) {
        let (task, was_left) = ended.unwrap_or_else(|panic| (panic.id(), false));
        if let Some(Claimed { problem, .. }) = self.under_way.remove(&task).filter(|_| was_left) {
            self.left.insert(problem, Instant::now());
        }
    }

    /// Gives each problem one turn, the one that has waited longest first. False if nothing was claimed.
    async fn claim_some(&mut self) -> Result<bool> {
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.note_end(ended);
        }
        let (mut problems, now) =
            (self.cluster.problems_waiting(self.app.clock.now()).await?, Instant::now());
        self.left.retain(|_, at| at.elapsed() < LEFT_FOR);
        problems.retain(|problem| !self.left.contains_key(problem));
        self.waiting =
            problems.iter().map(|id| (*id, *self.waiting.get(id).unwrap_or(&now))).collect();
        problems.sort_by_key(|problem| self.waiting[problem]);
        let mut has_claimed = false;
        for &problem in &problems {
            let work = self.work_of(problem).await;
            let room = self.room_for(problem, work, problems.len());
            if room == 0 {
                continue;
            }
            for (id, lease) in
                self.cluster.claim(problem, room as u32, self.app.clock.now()).await?
            {
                let is_grading = Arc::new(AtomicBool::new(true));
                // Short comparisons are over at once, and are claimed in batches as their commits end.
                let place = (work != Work::ShortComparison)
                    .then(|| Place { app: self.app.clone(), is_grading: is_grading.clone() });
                let task = self.tasks.spawn(run_job(self.app.clone(), id, lease, place)).id();
                self.under_way.insert(task, Claimed { problem, work, is_grading });
                has_claimed = true;
            }
            self.waiting.insert(problem, Instant::now());
        }
        Ok(has_claimed)
    }

    /// Only a guess, since a contest may be on another set.
    async fn work_of(&self, problem: ProblemId) -> Work {
        let Some(set) = self.app.catalog.current().set_for(problem, None) else {
            return Work::Check;
        };
        match self.app.catalog.sets.get(set).await {
            Ok(set) if set.spec.programs.checker.is_some() => Work::Check,
            Ok(set) if set.is_slow_to_compare() => Work::LongComparison,
            Ok(_) => Work::ShortComparison,
            Err(_) => Work::Check,
        }
    }

    fn room_for(&self, problem: ProblemId, work: Work, problems: usize) -> usize {
        if self.under_way.len() >= 2 * MOST_COMPARISONS {
            return 0;
        }
        let grading = self.under_way.values().filter(|it| it.is_grading.load(Ordering::Acquire));
        let alike = grading.filter(|it| it.work == work).count();
        let most = if work != Work::ShortComparison {
            self.app.settings.workers
        } else {
            MOST_COMPARISONS
        };
        let is_shut_out = self.waiting[&problem].elapsed() >= LONGEST_WAIT
            && self.under_way.values().all(|it| it.problem != problem);
        most.saturating_sub(alike).div_ceil(problems).max(is_shut_out.into())
    }
}

/// True if it was left to another worker.
async fn run_job(app: Arc<App>, id: SubmissionId, lease: Lease, place: Option<Place>) -> bool {
    app.lanes.note_arrival();
    match is_for_another(&app, id).await {
        Ok(true) => {
            drop(lease);
            // By then the lease has been released.
            tokio::time::sleep(Duration::from_millis(20)).await;
            app.queue.signal(Signal::Queued);
            true
        }
        _ => {
            let claim = app.queue.claim_out_of_turn(id).under(lease);
            judge::run_job(app.clone(), claim, place).await;
            false
        }
    }
}

async fn is_for_another(app: &App, id: SubmissionId) -> Result<bool> {
    if Needs::everything().are_met_here(&app.store) {
        return Ok(false);
    }
    let Some(submission) = app.store.submission(id).await? else { return Ok(false) };
    app.changes.catch_up().await?;
    let set = app.catalog.context_of(&submission).await?.set;
    let needs = Needs::to_judge(&set.spec, submission.attempt_id.is_some());
    needs.are_better_met_elsewhere(&app.store).await
}
