//! Grading one submission against one test set. Nothing is recorded here.

use std::sync::Arc;

use super::judge_output::{Graded, compare_output};
use super::outcome::{Outcome, QUICK_BYTES};
use super::{Lane, Lanes, ReadySet, ReadySets, Result, SystemError};
use crate::archive::Content;
use crate::domain::{
    Attempt, Clock, Hash, Judging, Output, Spec, Submission, Test, TestResult, Verdict,
};
use crate::locale::text;
use crate::program::Runner;
use crate::store::{Check, Store, StoreError};

/// A shorter answer may well be another test's by chance.
const TELLING_BYTES: u64 = 8;

/// A judging, and what a checker said for the first time on the way to it.
pub struct Grading {
    pub judging: Judging,
    pub checks: Vec<Check>,
}

/// One grading that is under way.
pub(super) struct Run<'a> {
    pub set: &'a Arc<ReadySet>,
    pub lane: Lane,
    pub checks: Vec<Check>,
    at_hand: &'a [Content],
}

/// An output, and the test that it is to be graded on.
pub(super) struct Pending<'a> {
    position: usize,
    pub test: &'a Test,
    output: &'a Output,
}

pub struct Grader {
    pub store: Arc<Store>,
    pub sets: Arc<ReadySets>,
    pub runner: Arc<Runner>,
    pub lanes: Arc<Lanes>,
    pub clock: Clock,
}

impl Grader {
    /// `at_hand` are files of the submission that need not be read from the store.
    pub async fn grade(
        &self,
        submission: &Submission,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Grading> {
        let mut run = Run { set, lane, at_hand, checks: Vec::new() };
        let own;
        let results = match submission.attempt_id {
            _ if submission.purged => self.results_of_purged(submission, set).await?,
            None => self.grade_tests(&mut run, submission).await?,
            Some(id) => {
                let lost = || SystemError::lasting("the submission's attempt is gone");
                let attempt = self.store.attempt(id).await?.ok_or_else(lost)?;
                own = self.sets.get(attempt.test_set_id).await?;
                let (was, is) = (&own.spec.programs, &set.spec.programs);
                let is_alike = was.generator == is.generator && is.solvers.is_empty();
                // An input without an answer means nothing to a set that makes other inputs.
                if was.solvers.is_empty() && !(is_alike && set.spec.can_make_attempts()) {
                    run.set = &own;
                    self.grade_attempt(&mut run, submission, &attempt).await?
                } else {
                    let attempt = self.answer_anew(attempt, set, lane).await?;
                    self.grade_attempt(&mut run, submission, &attempt).await?
                }
            }
        };
        Ok(Grading { judging: self.sum_up(submission, set, results), checks: run.checks })
    }

    /// The judging of a submission that cannot be graded, however often that is tried.
    pub async fn give_up(
        &self,
        submission: &Submission,
        set: &ReadySet,
        cause: &(impl std::fmt::Display + Sync),
    ) -> Result<Grading> {
        let mut results = Vec::new();
        let earlier = self.earlier_results(submission, set).await?;
        for (test, _) in self.sets.outputs_on(submission, set).await? {
            let standing = earlier.get(&test).cloned();
            results.push(standing.unwrap_or_else(|| TestResult::judge_error(test, cause)));
        }
        Ok(Grading { judging: self.sum_up(submission, set, results), checks: Vec::new() })
    }

    fn sum_up(&self, submission: &Submission, set: &ReadySet, results: Vec<TestResult>) -> Judging {
        let results = Vec::from_iter(results.into_iter().map(|it| set.scheme.with_verdict(it)));
        let (verdict, score) = match (submission.attempt_id, results.first()) {
            (Some(_), Some(only)) => {
                (only.verdict, set.scheme.attempt_score(only.marks, only.value))
            }
            _ => set.scheme.sum_up(&results, !submission.has_secret_output()),
        };
        Judging { test_set_id: set.id, judged_at: self.clock.now(), verdict, score, results }
    }

    async fn grade_tests(
        &self,
        run: &mut Run<'_>,
        submission: &Submission,
    ) -> Result<Vec<TestResult>> {
        let (set, mut outcomes) = (run.set, Vec::new());
        let pend =
            |(position, output)| Pending { position, test: &set.spec.tests[position], output };
        let pending: Vec<_> =
            self.sets.outputs_on(submission, set).await?.into_iter().map(pend).collect();
        for (outcome, each) in self.grade_outputs(run, &pending).await?.into_iter().zip(&pending) {
            outcomes.push(self.settle(outcome, submission, set, each.position).await?);
        }
        let (mut results, fingerprints): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        for (index, fingerprint) in fingerprints.into_iter().enumerate() {
            let test = &set.spec.tests[results[index].test];
            let fingerprint = fingerprint.filter(|_| !set.spec.has_scorer());
            if fingerprint.is_some_and(|it| is_misplaced(set, test, it, &results)) {
                results[index].hint = Some(text!("hint-other-test"));
            }
        }
        Ok(results)
    }

    async fn grade_attempt(
        &self,
        run: &mut Run<'_>,
        submission: &Submission,
        attempt: &Attempt,
    ) -> Result<Vec<TestResult>> {
        let (test, mut results) = (&attempt.as_test(&run.set.spec), Vec::new());
        let only = submission.outputs.first().map(|output| Pending { position: 0, test, output });
        for outcome in self.grade_outputs(run, only.as_slice()).await? {
            let (mut result, fingerprint) = self.settle(outcome, submission, run.set, 0).await?;
            if let Some(fingerprint) = fingerprint {
                result.answers_input_of = self.store.owner_of_answer(attempt, fingerprint).await?;
            }
            results.push(result);
        }
        Ok(results)
    }

    /// A file that has come to harm costs no mark that an earlier judging gave for the same test.
    async fn settle(
        &self,
        outcome: Outcome,
        submission: &Submission,
        set: &ReadySet,
        test: usize,
    ) -> Result<(TestResult, Option<Hash>)> {
        let cause = match outcome {
            Outcome::Judged(result, fingerprint) => return Ok((result, fingerprint)),
            Outcome::Unreadable(cause) => cause,
        };
        let Some(earlier) = self.earlier_results(submission, set).await?.remove(&test) else {
            return Ok((TestResult::judge_error(test, cause), None));
        };
        tracing::error!(submission = %submission.id, cause, "an earlier result stands");
        Ok((earlier, None))
    }

    async fn grade_outputs(
        &self,
        run: &mut Run<'_>,
        pending: &[Pending<'_>],
    ) -> Result<Vec<Outcome>> {
        if run.set.spec.programs.checker.is_some() {
            return self.check_all(run, pending).await;
        }
        let mut outcomes = Vec::new();
        for each in pending {
            outcomes.push(self.compare(run, each).await?);
        }
        Ok(outcomes)
    }

    async fn compare(&self, run: &Run<'_>, pending: &Pending<'_>) -> Result<Outcome> {
        let files = match self.gather(run, pending).await {
            Err(StoreError::Unusable(cause)) => return Ok(Outcome::Unreadable(cause)),
            files => files?,
        };
        if files.answer.size + files.output.size <= QUICK_BYTES && run.set.spec.part_marks.is_none()
        {
            return compare_stored(&run.set.spec, pending.test, &files);
        }
        let (set, test) = (run.set.clone(), pending.test.clone());
        self.lanes.run(run.lane, move || compare_stored(&set.spec, &test, &files)).await
    }

    pub(super) async fn gather(
        &self,
        run: &Run<'_>,
        pending: &Pending<'_>,
    ) -> Result<Graded, StoreError> {
        let (Run { set, at_hand, .. }, &Pending { position, test, output }) = (run, pending);
        let output = output.file;
        let files = &self.store.files;
        let answer =
            test.answer.ok_or_else(|| StoreError::Unusable("the test has no answer".into()))?;
        let has_checker = set.spec.programs.checker.is_some();
        let input = match has_checker || test.input.size <= output.size * 4 + 64 {
            true => Some(files.load_often(test.input).await?),
            false => None,
        };
        let sample_answer = match set.sample_answer {
            // It only serves a hint, so its loss must not cost a verdict.
            Some(sample) => files.load_often(sample).await.ok(),
            None => None,
        };
        let output = match at_hand.iter().find(|content| content.hash == output.hash) {
            Some(content) => content.clone(),
            None => files.load(output).await?,
        };
        // Only a personal input has no fingerprint, and it is worth the whole problem.
        let worth = match (has_checker, test.fingerprint) {
            (true, Some(_)) => set.scheme.worth(position),
            _ => set.scheme.total(),
        };
        let answer = files.load_often(answer).await?;
        Ok(Graded { test: position, input, answer, output, sample_answer, worth })
    }
}

fn compare_stored(spec: &Spec, test: &Test, files: &Graded) -> Result<Outcome> {
    Outcome::of(compare_output(spec, test, files)?, spec, test, files)
}

/// Whether a wrong output is the answer to just one other input, and not so by chance.
fn is_misplaced(set: &ReadySet, own: &Test, fingerprint: Hash, results: &[TestResult]) -> bool {
    if own.fingerprint == Some(fingerprint) {
        return false;
    }
    // A sample costs no try and shows every hint, so it must not confirm a guess at a secret.
    let tests = set.spec.tests.iter().enumerate().filter(|(_, test)| test.sample || !own.sample);
    let mut answered = tests.filter(|(_, test)| test.fingerprint == Some(fingerprint));
    let Some((position, other)) = answered.next() else { return false };
    let is_right =
        |result: &TestResult| result.test == position && result.verdict == Verdict::Accepted;
    answered.all(|(_, test)| test.input == other.input)
        && (other.answer.is_some_and(|it| it.size >= TELLING_BYTES)
            || !results.iter().any(is_right))
}
