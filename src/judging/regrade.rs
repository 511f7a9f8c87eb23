//! What a rejudge does where it cannot simply compare again: purged or damaged files, and
//! personal inputs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Grader, Lane, ReadySet, Result};
use crate::compare;
use crate::domain::{Attempt, Submission, TestResult, Verdict};
use crate::program::Failure;
use crate::store::file_ref;

impl Grader {
    /// A purged submission cannot be compared again. Its results stand where the input and the
    /// answer are what they were.
    pub(super) async fn results_of_purged(
        &self,
        submission: &Submission,
        set: &ReadySet,
    ) -> Result<Vec<TestResult>> {
        let holds = |old: &ReadySet, was: usize, test: usize| {
            // A value cannot be had from marks, nor marks from a value.
            set.spec.goal.is_some() == old.spec.goal.is_some()
                && (submission.attempt_id.is_some()
                    || set.spec.has_scorer()
                    || set.spec.tests[test].fingerprint == old.spec.tests[was].fingerprint)
        };
        Ok(self.results_that_hold(submission, set, holds).await?.into_values().collect())
    }

    /// By test: the results that grading on `set` is sure to give again.
    pub(super) async fn earlier_results(
        &self,
        submission: &Submission,
        set: &ReadySet,
    ) -> Result<BTreeMap<usize, TestResult>> {
        let holds = |old: &ReadySet, was: usize, test: usize| match submission.attempt_id {
            Some(_) => {
                (&old.spec.programs, old.spec.rule, old.spec.part_marks)
                    == (&set.spec.programs, set.spec.rule, set.spec.part_marks)
            }
            None => set.scheme.tests.is_alike(test, &old.scheme.tests, was),
        };
        self.results_that_hold(submission, set, holds).await
    }

    /// For each test of `set`, the newest result that its output got on a test for which `holds`.
    async fn results_that_hold(
        &self,
        submission: &Submission,
        set: &ReadySet,
        holds: impl Fn(&ReadySet, usize, usize) -> bool,
    ) -> Result<BTreeMap<usize, TestResult>> {
        let mut tests_of: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (test, output) in self.sets.outputs_on(submission, set).await? {
            tests_of.entry(&output.test).or_default().push(test);
        }
        let mut results = BTreeMap::new();
        for judging in self.store.judgings(submission.id).await? {
            let old = self.sets.get(judging.test_set_id).await?;
            let outputs = BTreeMap::from_iter(self.sets.outputs_on(submission, &old).await?);
            for result in judging.results.iter().filter(|it| it.verdict != Verdict::JudgeError) {
                let tests = outputs.get(&result.test).and_then(|it| tests_of.get(&*it.test));
                for &test in tests.into_iter().flatten().filter(|it| holds(&old, result.test, **it))
                {
                    results.insert(test, TestResult { test, ..result.clone() });
                }
            }
        }
        Ok(results)
    }

    /// Gives an attempt the answer of `set`'s solver, where that is another solver.
    pub(super) async fn answer_anew(
        &self,
        mut attempt: Attempt,
        set: &Arc<ReadySet>,
        lane: Lane,
    ) -> Result<Attempt> {
        let old = self.sets.get(attempt.test_set_id).await?;
        let solver = set.spec.programs.solvers.first();
        let Some(solver) = solver.filter(|_| solver != old.spec.programs.solvers.first()).cloned()
        else {
            return Ok(attempt);
        };
        let input = self.store.files.load(attempt.input).await?;
        let (runner, limits) = (self.runner.clone(), set.spec.limits);
        let solve = move |()| {
            let program = runner.build(&solver);
            match program.and_then(|it| {
                runner.solve(&it, solver.named_files.as_ref(), &input, limits, &runner.scratch())
            }) {
                Ok(solved) => {
                    Ok(Some((compare::fingerprint(solved.answer.open()?)?, solved.answer)))
                }
                // The new solver may be for inputs of another form. The old answer then stands.
                Err(Failure::Program(_)) => Ok(None),
                Err(failure) => Err(failure.into()),
            }
        };
        let solved = self.lanes.run_programs(lane, set.problem_id, vec![()], solve).await?;
        let Some((fingerprint, answer)) = solved.into_iter().flatten().next() else {
            return Ok(attempt);
        };
        (attempt.test_set_id, attempt.answer) = (set.id, file_ref(&answer));
        let _staged = self.store.files.put(vec![answer]).await?;
        if lane != Lane::Preview {
            let mut tx = self.store.begin().await?;
            tx.set_attempt_answer(&attempt, fingerprint).await?;
            tx.commit().await?;
        }
        Ok(attempt)
    }
}
