//! Grading one submission against one test set. Nothing is recorded here.

use std::sync::Arc;

use super::judge_output::{Graded, judge_output};
use super::{Lane, Lanes, ReadySet, ReadySets, Result, SystemError};
use crate::archive::Content;
use crate::compare;
use crate::domain::{
    Attempt, Clock, FileRef, Hash, Judging, Output, Spec, Submission, Test, TestResult, Verdict,
};
use crate::program::Runner;
use crate::store::{Files, Store, StoreError};

/// Below this many bytes a comparison is quicker than a move to another thread.
const QUICK_BYTES: u64 = 64 << 10;
/// A shorter answer may well be another test's by chance.
const TELLING_BYTES: u64 = 8;

/// What comparing one output gave.
enum Outcome {
    /// With the fingerprint of a wrong output that may answer another input.
    Judged(TestResult, Option<Hash>),
    /// A stored file that it needs is damaged or missing.
    Unreadable(String),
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
    ) -> Result<Judging> {
        let results = match submission.attempt_id {
            _ if submission.purged => self.results_of_purged(submission, set).await?,
            None => self.grade_tests(submission, set, at_hand, lane).await?,
            Some(id) => {
                let lost = || SystemError::lasting("the submission's attempt is gone");
                let attempt = self.store.attempt(id).await?.ok_or_else(lost)?;
                let own = self.sets.get(attempt.test_set_id).await?;
                let (was, is) = (&own.spec.programs, &set.spec.programs);
                let is_alike = was.generator == is.generator && is.solvers.is_empty();
                // An input without an answer means nothing to a set that makes other inputs.
                if was.solvers.is_empty() && !(is_alike && set.spec.can_make_attempts()) {
                    self.grade_attempt(submission, &attempt, &own, at_hand, lane).await?
                } else {
                    let attempt = self.answer_anew(attempt, set, lane).await?;
                    self.grade_attempt(submission, &attempt, set, at_hand, lane).await?
                }
            }
        };
        Ok(self.sum_up(submission, set, results))
    }

    /// The judging of a submission that cannot be graded, however often that is tried.
    pub async fn give_up(
        &self,
        submission: &Submission,
        set: &ReadySet,
        cause: &(impl std::fmt::Display + Sync),
    ) -> Result<Judging> {
        let mut results = Vec::new();
        let earlier = self.earlier_results(submission, set).await?;
        for (test, _) in self.sets.outputs_on(submission, set).await? {
            let standing = earlier.get(&test).cloned();
            results.push(standing.unwrap_or_else(|| TestResult::judge_error(test, cause)));
        }
        Ok(self.sum_up(submission, set, results))
    }

    fn sum_up(&self, submission: &Submission, set: &ReadySet, results: Vec<TestResult>) -> Judging {
        let (verdict, score) = match (submission.attempt_id, results.first()) {
            (Some(_), Some(only)) => (only.verdict, set.scheme.share_of_total(only.marks)),
            _ => set.scheme.sum_up(&results, !submission.has_secret_output()),
        };
        Judging { test_set_id: set.id, judged_at: self.clock.now(), verdict, score, results }
    }

    async fn grade_tests(
        &self,
        submission: &Submission,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Vec<TestResult>> {
        let mut outcomes = Vec::new();
        for (position, output) in self.sets.outputs_on(submission, set).await? {
            let test = (position, &set.spec.tests[position]);
            let outcome = self.grade_output(set, test, output, at_hand, lane).await?;
            outcomes.push(self.settle(outcome, submission, set, position).await?);
        }
        let (mut results, fingerprints): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        for (index, fingerprint) in fingerprints.into_iter().enumerate() {
            let test = &set.spec.tests[results[index].test];
            if fingerprint.is_some_and(|it| is_misplaced(set, test, it, &results)) {
                results[index].hint = Some("It looks like the output for another test.".into());
            }
        }
        Ok(results)
    }

    async fn grade_attempt(
        &self,
        submission: &Submission,
        attempt: &Attempt,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Vec<TestResult>> {
        let Some(output) = submission.outputs.first() else { return Ok(Vec::new()) };
        let test = attempt.as_test(&set.spec);
        let outcome = self.grade_output(set, (0, &test), output, at_hand, lane).await?;
        let (mut result, fingerprint) = self.settle(outcome, submission, set, 0).await?;
        if let Some(fingerprint) = fingerprint {
            result.answers_input_of = self.store.owner_of_answer(attempt, fingerprint).await?;
        }
        Ok(vec![result])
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

    async fn grade_output(
        &self,
        set: &Arc<ReadySet>,
        (position, test): (usize, &Test),
        output: &Output,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Outcome> {
        let files = match self.gather(set, (position, test), output.file, at_hand).await {
            Err(StoreError::Unusable(cause)) => return Ok(Outcome::Unreadable(cause)),
            files => files?,
        };
        if set.spec.programs.checker.is_none()
            && files.answer.size + files.output.size <= QUICK_BYTES
        {
            return judge_stored(&self.runner, &set.spec, test, &files);
        }
        let (runner, set, test) = (self.runner.clone(), set.clone(), test.clone());
        self.lanes.run(lane, move || judge_stored(&runner, &set.spec, &test, &files)).await
    }

    async fn gather(
        &self,
        set: &ReadySet,
        (position, test): (usize, &Test),
        output: FileRef,
        at_hand: &[Content],
    ) -> Result<Graded, StoreError> {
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

fn judge_stored(runner: &Runner, spec: &Spec, test: &Test, files: &Graded) -> Result<Outcome> {
    let result = judge_output(runner, spec, test, files)?;
    if result.verdict == Verdict::Accepted {
        return Ok(Outcome::Judged(result, None));
    }
    // Before a user is blamed, make sure that the disk is not at fault.
    let input = files.input.as_ref().filter(|_| spec.programs.checker.is_some());
    match [&files.answer, &files.output].into_iter().chain(input).try_for_each(Files::verify) {
        Err(StoreError::Unusable(cause)) => return Ok(Outcome::Unreadable(cause)),
        verified => verified?,
    }
    let is_unexplained = result.verdict == Verdict::WrongAnswer && result.blind_hint.is_none();
    let could_be =
        |other: &Test| other.answer.is_some_and(|it| files.output.size <= it.size * 4 + 64);
    let is_worth_a_look = is_unexplained && (could_be(test) || spec.tests.iter().any(could_be));
    let fingerprint = is_worth_a_look.then(|| compare::fingerprint(files.output.open()?));
    Ok(Outcome::Judged(result, fingerprint.transpose()?))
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
