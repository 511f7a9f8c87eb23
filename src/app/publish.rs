//! Making a test set live, and what follows from it for contests and progress.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Admin, App, Error, ReadySet, Result, TestSetView};
use crate::domain::{
    Contest, DEFAULT_ATTEMPT_SECONDS, Hash, Problem, SetStatus, Spec, Test, TestSet, Time,
};
use crate::store::{JobKind, Tx};

/// On whose word a set goes live.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Publisher {
    Admin,
    /// A contest that needs the problem, and keeps it hidden from everyone else.
    Contest,
    /// The server, for a built-in problem.
    Server,
}

impl App {
    /// Also goes back to an earlier set. Everything is then rejudged in the background.
    pub async fn publish(&self, by: &Admin, slug: &str, version: u32) -> Result<TestSetView> {
        let problem = self.any_problem(slug)?;
        let set = self.ready_set(self.set_numbered(&problem, version).await?.id).await?;
        if problem.live_set_id != Some(set.id) {
            self.check_serves_contests(slug, &set.spec)?;
            let mut tx = self.store.begin().await?;
            self.make_live(&mut tx, &set, Publisher::Admin).await?;
            let detail = format!("{slug}, version {version}");
            self.commit_change(tx, Some(by), "publish test set", &detail).await?;
        }
        self.describe_set(set.id).await
    }

    /// A contest in which only attempts score must not lose its generator.
    pub(super) fn check_serves_contests(&self, slug: &str, spec: &Spec) -> Result<()> {
        let catalog = self.catalog();
        let needs_attempts = |contest: &&Contest| {
            contest.has_problem(slug)
                && contest.rules.only_attempts_score()
                && !contest.is_over(Time::now())
        };
        match catalog.contests.iter().map(AsRef::as_ref).find(needs_attempts) {
            Some(contest) if !spec.can_make_attempts() => Err(Error::Conflict(format!(
                "The contest {} hands out attempts, so this problem's live test set needs a \
                 generator and a solver.",
                contest.slug
            ))),
            _ => Ok(()),
        }
    }

    /// Records the outcome of preparing a set, and publishes it if that was asked for.
    pub async fn finish_preparing(&self, set: &TestSet) -> Result<()> {
        let sets = self.store.test_sets(set.problem_id).await?;
        let is_builtin = sets.iter().any(|it| it.id == set.id && it.builtin.is_some());
        let mut tx = self.store.begin().await?;
        let publish = tx.finish_test_set(set).await? && set.status == SetStatus::Ready;
        tx.delete_job(JobKind::Prepare, &set.id.0.to_string()).await?;
        if publish {
            let by = if is_builtin { Publisher::Server } else { Publisher::Admin };
            self.make_live(&mut tx, set, by).await?;
        }
        let slug =
            self.catalog().problem(set.problem_id).map(|it| it.slug.clone()).unwrap_or_default();
        let action = if publish { "publish test set" } else { "prepare test set" };
        let detail = format!("{slug}, version {}: {}", set.version, set.status);
        self.commit_change(tx, None, action, &detail).await?;
        self.queue.made.notify_waiters();
        Ok(())
    }

    pub(super) async fn make_live(&self, tx: &mut Tx, set: &TestSet, by: Publisher) -> Result<()> {
        let (mut problem, mut texts) = tx.problem(set.problem_id).await?;
        let earlier = match problem.live_set_id.replace(set.id) {
            Some(id) => Some(self.ready_set(id).await?),
            None => None,
        };
        if set.spec.can_make_attempts()
            && !earlier.as_ref().is_some_and(|it| it.spec.can_make_attempts())
        {
            problem.attempt_seconds.get_or_insert(DEFAULT_ATTEMPT_SECONDS);
        }
        if let Some(details) = tx.mark_published(set.id).await? {
            details.apply(&mut problem, &mut texts);
        }
        problem.customised |= by != Publisher::Server;
        problem.hidden |= by == Publisher::Contest;
        tx.update_problem(&problem, &texts).await?;
        let Some(earlier) = earlier else { return Ok(()) };
        tx.delete_spare_attempts(problem.id).await?;
        tx.queue(JobKind::Rejudge, &problem.id.0.to_string()).await?;
        tx.copy_progress((earlier.id, set.id), &unchanged_tests(&earlier, &set.spec)).await?;
        self.copy_kept_progress(tx, set).await?;
        for contest in self.catalog().contests_with(&problem).collect::<Vec<_>>() {
            let kept = self.set_kept_by(contest, set).await?;
            tx.keep_set(contest.id, problem.id, kept.as_ref().map(|it| it.id)).await?;
            if kept.is_none() && !contest.is_over(Time::now()) {
                self.tell_of_replaced_inputs(tx, contest, &problem, (&earlier.spec, &set.spec))
                    .await?;
            }
        }
        Ok(())
    }

    /// Submissions to a contest that keeps its own set are not judged on the live one, and yet
    /// count in practice on the tests that the two share.
    pub(super) async fn copy_kept_progress(&self, tx: &mut Tx, live: &TestSet) -> Result<()> {
        for contest in &self.catalog().contests {
            if let Some(id) = contest.kept_sets.get(&live.problem_id).filter(|id| **id != live.id) {
                let kept = self.ready_set(*id).await?;
                tx.copy_progress((kept.id, live.id), &unchanged_tests(&kept, &live.spec)).await?;
            }
        }
        Ok(())
    }

    /// The set that `contest` would stay on if `new` went live. A contest that is over is never
    /// judged on an input that it did not have, so that a problem can be set again with fresh
    /// tests; a set that only corrects answers or drops tests still reaches it.
    pub(super) async fn set_kept_by(
        &self,
        contest: &Contest,
        new: &TestSet,
    ) -> Result<Option<Arc<ReadySet>>> {
        // Extra time for one absent pupil must not cost the others their marks.
        let was_over =
            contest.is_over(Time::now()) || contest.kept_sets.contains_key(&new.problem_id);
        if !was_over || contest.rules.only_attempts_score() {
            return Ok(None);
        }
        let own = self.set_for(new.problem_id, Some(contest.id)).await?;
        let is_fresh = |test: &Test| !test.sample && own.tests_with(test.input.hash).is_empty();
        Ok(new.spec.tests.iter().any(is_fresh).then_some(own))
    }

    async fn tell_of_replaced_inputs(
        &self,
        tx: &mut Tx,
        contest: &Contest,
        problem: &Problem,
        (old, new): (&Spec, &Spec),
    ) -> Result<()> {
        let kept: HashSet<Hash> = new.tests.iter().map(|test| test.input.hash).collect();
        let replaced =
            old.tests.iter().filter(|test| !test.sample && !kept.contains(&test.input.hash));
        let (names, inputs): (Vec<&str>, Vec<Hash>) =
            replaced.map(|test| (&*test.name, test.input.hash)).unzip();
        if inputs.is_empty() {
            return Ok(());
        }
        let notice = format!(
            "In {}, the input of test {} has been replaced or removed. Download the inputs again. \
             The tries that you spent on it have been given back.",
            problem.title,
            names.join(", ")
        );
        for user in self.store.users_who_answered(contest.id, &inputs).await? {
            tx.insert_message(contest.id, Some(user), None, Some(&notice)).await?;
        }
        Ok(())
    }
}

/// Old and new positions of the tests on which every output keeps its marks, so that progress
/// need not wait for the rejudge. None stands for attempts.
fn unchanged_tests(old: &ReadySet, new: &Spec) -> Vec<(Option<usize>, Option<usize>)> {
    // A checker's marks can depend on what a test is worth.
    if old.spec.programs.checker.is_some() || new.programs.checker.is_some() {
        return Vec::new();
    }
    let was = |test: &Test| {
        old.tests_with(test.input.hash).iter().copied().find(|position| {
            let was = &old.spec.tests[*position];
            (&was.name, was.sample, was.answer, old.spec.rule_of(was))
                == (&test.name, test.sample, test.answer, new.rule_of(test))
        })
    };
    let tests = new
        .tests
        .iter()
        .enumerate()
        .filter_map(|(position, test)| Some((Some(was(test)?), Some(position))));
    let same_attempts =
        old.spec.rule == new.rule && old.spec.programs.solvers == new.programs.solvers;
    tests.chain(same_attempts.then_some((None, None))).collect()
}
