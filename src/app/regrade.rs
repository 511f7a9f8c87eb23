//! What a rejudge does where it cannot simply compare again: purged files, and personal inputs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{App, Lane, ReadySet, Result};
use crate::compare;
use crate::domain::{Attempt, Submission, TestResult};
use crate::program::Failure;
use crate::store::file_ref;

impl App {
    /// A purged submission cannot be compared again. Its results stand where the input and the
    /// answer are what they were.
    pub(super) async fn standing_results(
        &self,
        submission: &Submission,
        set: &ReadySet,
    ) -> Result<Vec<TestResult>> {
        let mut results = BTreeMap::new();
        for judging in self.store.judgings(submission.id).await? {
            let old = self.ready_set(judging.test_set_id).await?;
            for result in judging.results {
                if submission.attempt_id.is_some() {
                    results.insert(0, result);
                    continue;
                }
                let was = &old.spec.tests[result.test];
                let equal = set.tests_with(was.input.hash).iter().copied();
                for test in
                    equal.filter(|test| set.spec.tests[*test].fingerprint == was.fingerprint)
                {
                    results.insert(test, TestResult { test, ..result.clone() });
                }
            }
        }
        let answered = submission.outputs_for(&set.spec.tests);
        let is_answered = |test: usize| answered.binary_search_by_key(&test, |it| it.0).is_ok();
        Ok(results
            .into_values()
            .filter(|it| submission.attempt_id.is_some() || is_answered(it.test))
            .collect())
    }

    /// Gives an attempt the answer of `set`'s solver, where that is another solver.
    pub(super) async fn answer_anew(
        self: &Arc<Self>,
        mut attempt: Attempt,
        set: &Arc<ReadySet>,
        lane: Lane,
    ) -> Result<Attempt> {
        let old = self.ready_set(attempt.test_set_id).await?;
        let solver = set.spec.programs.solvers.first();
        let Some(solver) = solver.filter(|_| solver != old.spec.programs.solvers.first()).cloned()
        else {
            return Ok(attempt);
        };
        let input = self.store.files.load(attempt.input).await?;
        let (app, limits) = (self.clone(), set.spec.limits);
        let solve = move || {
            let program = app.runner.build(&solver);
            match program.and_then(|it| app.runner.solve(&it, &input, limits, &app.scratch())) {
                Ok(solved) => {
                    Ok(Some((compare::fingerprint(solved.answer.open()?)?, solved.answer)))
                }
                // The new solver may be for inputs of another form. The old answer then stands.
                Err(Failure::Program(_)) => Ok(None),
                Err(failure) => Err(failure.into()),
            }
        };
        let Some((fingerprint, answer)) = self.in_lane(lane, solve).await? else {
            return Ok(attempt);
        };
        (attempt.test_set_id, attempt.answer) = (set.id, file_ref(&answer));
        let _staged = self.store.files.put(vec![answer]).await?;
        // A preview of a set that is not live must change nothing.
        if self.catalog().problem(set.problem_id).is_some_and(|it| it.live_set_id == Some(set.id)) {
            let mut tx = self.store.begin().await?;
            tx.set_attempt_answer(&attempt, fingerprint).await?;
            tx.commit().await?;
        }
        Ok(attempt)
    }
}
