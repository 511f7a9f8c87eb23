//! Making a test set live: reading the situation, and carrying the plan out.

use std::sync::Arc;

use super::plan::{ContestPlan, PublishPlan, Publisher, Situation};
use super::{TestSetView, TestSets};
use crate::app::{Change, Edit, Error, Result, Teacher};
use crate::domain::{Actor, Note, NoteKind, Right, SetDiff, SetStatus, TestSet, TestSetId, UserId};
use crate::judging::ReadySet;
use crate::store::{FinishedContests, JobKind, Lease, Signal};

/// What an admin says when they publish a set.
#[derive(Clone, Copy, Debug, Default)]
pub struct PublishOptions {
    /// Left out, it is `Regrade` for a set that is not live yet. A live one is then left alone.
    pub finished_contests: Option<FinishedContests>,
    /// The version that was live when the admin saw the preview; 0 if none was.
    pub previewed_against: Option<u32>,
    pub trust_checker: bool,
}

impl TestSets {
    /// Also goes back to an earlier set. Everything is then rejudged in the background.
    pub async fn publish(
        &self,
        by: &Teacher,
        slug: &str,
        version: u32,
        options: PublishOptions,
    ) -> Result<TestSetView> {
        let set =
            self.ready_set_numbered(&*self.catalog.own_problem(by.actor(), slug)?, version).await?;
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnProblem(set.problem_id)).await?;
        let plan = self
            .plan_by_hand(&mut tx, &set, options.finished_contests, options.trust_checker)
            .await?;
        let live = plan.earlier.as_ref().map_or(0, |earlier| earlier.version);
        if plan.is_idle() {
            drop(tx);
        } else if options.previewed_against.is_some_and(|previewed| previewed != live) {
            return Err(Error::Conflict(format!(
                "Version {live} has gone live since you saw the preview, so nothing was published. \
                 Look at the preview again."
            ).into()));
        } else {
            carry_out(&mut tx, &plan).await?;
            tx.commit("publish test set", &format!("{slug}, version {version}")).await?;
        }
        self.describe(set.id).await
    }

    /// Gives problems that a contest needs their first live set.
    pub(in crate::app) async fn publish_for_contest(
        &self,
        tx: &mut Edit<'_>,
        sets: Vec<Arc<ReadySet>>,
    ) -> Result<()> {
        for set in sets {
            let situation = self.situation(tx, &set, tx.by).await?;
            let plan =
                PublishPlan::new(situation, set, Publisher::Contest, FinishedContests::Keep)?;
            carry_out(tx, &plan).await?;
        }
        Ok(())
    }

    /// Prepares a set that is waiting for it. An error is the server's own, and leaves it waiting.
    pub async fn prepare(&self, id: TestSetId, lease: Option<&Lease>) -> Result<()> {
        let set = self.store.test_set(id).await?;
        if set.status != SetStatus::Preparing {
            return Ok(());
        }
        let (set, _staged) = self.preparer.prepare(set).await?;
        self.finish_preparing(set, lease).await
    }

    /// Fails a set that the server cannot prepare.
    pub async fn give_up_preparing(
        &self,
        id: TestSetId,
        cause: &Error,
        lease: Option<&Lease>,
    ) -> Result<()> {
        let errors = vec![format!("The server could not prepare this set: {cause}")];
        let set = self.store.test_set(id).await?;
        self.finish_preparing(TestSet { status: SetStatus::Failed, errors, ..set }, lease).await
    }

    /// Records the outcome of preparing a set, and publishes it if that was asked for.
    async fn finish_preparing(&self, mut set: TestSet, lease: Option<&Lease>) -> Result<()> {
        let mut tx = self.changes.begin(Actor::Server).await?;
        tx.rest_on(lease.cloned().as_slice()).await?;
        let (pending, mut action) = (tx.pending_set(set.id).await?, "prepare test set");
        if pending.publish_when_ready && set.status == SetStatus::Ready {
            let situation = self.situation(&mut tx, &set, pending.uploaded_by).await?;
            let by = if pending.builtin.is_some() { Publisher::Server } else { Publisher::Upload };
            let ready = Arc::new(ReadySet::new(set.clone()));
            let plan = match situation.live.as_ref().filter(|live| live.version > set.version) {
                Some(later) => Err(Error::Conflict(
                    format!("Version {} went live first.", later.version).into(),
                )),
                None => PublishPlan::new(situation, ready, by, pending.finished_contests),
            };
            let warnings = match plan {
                Ok(plan) => {
                    (tx.by, action) = (pending.uploaded_by, "publish test set");
                    carry_out(&mut tx, &plan).await?;
                    let earlier = plan.earlier.iter();
                    let losses =
                        earlier.flat_map(|it| SetDiff::between(&it.spec, &set.spec).losses());
                    losses.chain(plan.text_notes.iter().cloned()).collect()
                }
                Err(refusal) => {
                    // The checker's fault is in the report already.
                    let doubt = set.spec.programs.checker_doubt.as_deref().unwrap_or_default();
                    let refusal = refusal.to_string();
                    vec![format!(
                        "This version was not published. {}",
                        refusal.trim_start_matches(doubt).trim_start()
                    )]
                }
            };
            add_warnings(&mut set.report, warnings);
        }
        tx.finish_test_set(&set).await?;
        tx.delete_job(JobKind::Prepare, &set.id.0.to_string()).await?;
        let slug = tx.problem(set.problem_id).await?.slug;
        tx.commit(action, &format!("{slug}, version {}: {}", set.version, set.status)).await?;
        self.queue.signal(Signal::Made);
        Ok(())
    }

    pub(super) async fn plan_by_hand(
        &self,
        tx: &mut Edit<'_>,
        set: &Arc<ReadySet>,
        finished: Option<FinishedContests>,
        trusts_checker: bool,
    ) -> Result<PublishPlan> {
        let situation = Situation { trusts_checker, ..self.situation(tx, set, tx.by).await? };
        let is_live = situation.record.problem.live_set_id == Some(set.id);
        let unsaid = if is_live { FinishedContests::Keep } else { FinishedContests::Regrade };
        PublishPlan::new(situation, set.clone(), Publisher::Teacher, finished.unwrap_or(unsaid))
    }

    async fn situation(
        &self,
        tx: &mut Edit<'_>,
        set: &TestSet,
        by: Option<UserId>,
    ) -> Result<Situation> {
        let publisher = match by {
            Some(id) => Some(tx.user(id).await?),
            None => None,
        };
        let record = tx.problem_record(set.problem_id).await?;
        let (mut live, mut contests) = (None, Vec::new());
        if let Some(id) = record.problem.live_set_id {
            live = Some(self.sets.get(id).await?);
            for contest in tx.contests_with(&record.problem.slug).await? {
                let own = self.catalog.set_for(&record.problem, Some(&contest)).await?;
                contests.push((contest, own));
            }
        }
        let details = tx.pending_set(set.id).await?.details;
        Ok(Situation {
            publisher,
            record,
            live,
            contests,
            details,
            trusts_checker: false,
            now: tx.now,
        })
    }
}

async fn carry_out(tx: &mut Edit<'_>, plan: &PublishPlan) -> Result<()> {
    let (problem, now) = (plan.set.problem_id, tx.now);
    tx.save(&plan.record).await?;
    tx.mark_published(plan.set.id).await?;
    if let Some(earlier) = &plan.earlier {
        let sets = Vec::from_iter(plan.contests.iter().map(|it| (it.contest.id, it.earlier_set)));
        tx.insert_baseline(problem, earlier.id, &sets).await?;
        tx.delete_spare_attempts(problem).await?;
        tx.queue(JobKind::Rejudge, &problem.0.to_string()).await?;
    }
    if let Some(lost) = &plan.lost_inputs {
        let users = tx.users_who_downloaded((problem, None), &lost.tests).await?;
        tx.insert_notices(None, &users, &lost.notice, now).await?;
    }
    for ContestPlan { contest, lost_inputs, .. } in &plan.contests {
        tx.keep_set(contest.id, problem, contest.kept_sets.get(&problem).copied()).await?;
        tx.mark(Change::Contest(contest.id));
        if let Some(lost) = lost_inputs {
            let mut users = tx.users_who_answered(contest.id, problem, &lost.inputs).await?;
            users.extend(tx.users_who_downloaded((problem, Some(contest.id)), &lost.tests).await?);
            tx.insert_notices(Some(contest.id), &users, &lost.notice, now).await?;
        }
    }
    Ok(())
}

/// Leaves out those that the report has already.
pub(super) fn add_warnings(report: &mut Vec<Note>, warnings: impl IntoIterator<Item = String>) {
    for text in warnings {
        if report.iter().all(|note| note.text != text) {
            report.push(Note::new(NoteKind::Warning, text));
        }
    }
}
