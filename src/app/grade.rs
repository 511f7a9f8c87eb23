//! Grading one submission against one test set. Nothing is recorded here.

use std::io::{self, Read};
use std::sync::Arc;

use super::{App, Error, Lane, ReadySet, Result};
use crate::archive::Content;
use crate::compare::{self, Evidence};
use crate::domain::{
    Attempt, FileRef, Hash, Judging, Output, Spec, Submission, Test, TestResult, Time, Verdict,
};
use crate::program::{Case, Failure};
use crate::store::{Files, StoreError, file_ref};

/// Below this many bytes a comparison is quicker than a move to another thread.
const QUICK_BYTES: u64 = 64 << 10;
/// A shorter answer may well be another test's by chance.
const TELLING_BYTES: u64 = 8;

/// The files of one test and one output for it.
pub struct Graded {
    pub test: usize,
    /// A comparison needs it only to recognise an output that is the input itself.
    pub input: Option<Content>,
    pub answer: Content,
    pub output: Content,
    pub sample_answer: Option<Content>,
    /// The most points that the test can bring.
    pub worth: f64,
}

/// Judges by the checker or else the rule. It blocks. A checker's own failure is a result; ours
/// is an error, and worth another try.
pub fn judge_output(app: &App, spec: &Spec, test: &Test, files: &Graded) -> Result<TestResult> {
    let Graded { answer, output, .. } = files;
    if let (Some(checker), Some(input)) = (&spec.programs.checker, &files.input) {
        let mut text = app.scratch().writer();
        compare::normalise(output.open()?, &mut text)?;
        let output = &text.finish()?;
        let case = Case { input, answer, output, args: &test.checker_args, worth: files.worth };
        let program = app.runner.build(&checker.source);
        return match program.and_then(|program| app.runner.check(&program, checker.protocol, &case))
        {
            Err(Failure::System(cause)) => {
                Err(Error::Internal(format!("The checker could not run: {cause}")))
            }
            Err(Failure::Program(cause)) => {
                Ok(TestResult::judge_error(files.test, format!("The checker {cause}")))
            }
            Ok(checked) => {
                let verdict = match checked.marks {
                    _ if checked.wrong => Verdict::WrongAnswer,
                    ..=0.0 => Verdict::WrongAnswer,
                    1.0.. => Verdict::Accepted,
                    _ => Verdict::Partial,
                };
                let (marks, hint, note) = (checked.marks, checked.for_user, checked.for_admin);
                Ok(TestResult { marks, hint, note, ..TestResult::new(files.test, verdict) })
            }
        };
    }
    let rule = spec.rule_of(test);
    let Some(difference) = compare::compare(answer.open()?, output.open()?, &rule)? else {
        return Ok(TestResult::new(files.test, Verdict::Accepted));
    };
    let input = files.input.as_ref().map(opener);
    let sample_answer = files.sample_answer.as_ref().map(|it| it.head(4096)).transpose()?;
    let evidence = Evidence {
        answer: &opener(answer),
        output: &opener(output),
        input: input.as_ref().map(|open| open as _),
        sample_answer: sample_answer.as_deref(),
    };
    let explained = compare::explain(&evidence, &rule, &difference)?;
    Ok(TestResult {
        line: Some(difference.line),
        expected: Some(explained.expected),
        found: Some(explained.found),
        ..TestResult::new(files.test, Verdict::WrongAnswer)
    }
    .with_hints(explained.hint, explained.blind_hint))
}

pub(super) fn opener(content: &Content) -> impl Fn() -> io::Result<Box<dyn Read>> {
    || Ok(content.open()?)
}

/// A result, and the fingerprint of a wrong output that may answer another input.
type Outcome = (TestResult, Option<Hash>);

impl App {
    /// `at_hand` are files of the submission that need not be read from the store.
    pub async fn grade(
        self: &Arc<Self>,
        submission: &Submission,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Judging> {
        let results = match submission.attempt_id {
            _ if submission.purged => self.carry_over(submission, set).await?,
            None => self.grade_tests(submission, set, at_hand, lane).await?,
            Some(id) => {
                let attempt =
                    self.store.attempt(id).await?.ok_or_else(|| Error::not_found("attempt"))?;
                let attempt = self.answer_anew(attempt, set, lane).await?;
                self.grade_attempt(submission, &attempt, set, at_hand, lane).await?
            }
        };
        Ok(Self::sum_up(submission, set, results))
    }

    pub fn sum_up(submission: &Submission, set: &ReadySet, results: Vec<TestResult>) -> Judging {
        let (verdict, score) = match (submission.attempt_id, results.first()) {
            (Some(_), Some(only)) => (only.verdict, set.sheet.share_of_total(only.marks)),
            _ => set.sheet.sum_up(&results),
        };
        Judging { test_set_id: set.id, judged_at: Time::now(), verdict, score, results }
    }

    async fn grade_tests(
        self: &Arc<Self>,
        submission: &Submission,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Vec<TestResult>> {
        let mut outcomes = Vec::new();
        for (position, output) in submission.outputs_for(&set.spec.tests) {
            let test = (position, &set.spec.tests[position]);
            outcomes.push(self.grade_output(set, test, output, at_hand, lane).await?);
        }
        let (mut results, fingerprints): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        for (index, fingerprint) in fingerprints.into_iter().enumerate() {
            if fingerprint.is_some_and(|it| is_misplaced(set, it, &results)) {
                results[index].hint = Some("It looks like the output for another test.".into());
            }
        }
        Ok(results)
    }

    async fn grade_attempt(
        self: &Arc<Self>,
        submission: &Submission,
        attempt: &Attempt,
        set: &Arc<ReadySet>,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Vec<TestResult>> {
        let Some(output) = submission.outputs.first() else { return Ok(Vec::new()) };
        let test = attempt.as_test();
        let (mut result, fingerprint) =
            self.grade_output(set, (0, &test), output, at_hand, lane).await?;
        if let Some(fingerprint) = fingerprint {
            result.answers_input_of = self.store.owner_of_answer(attempt, fingerprint).await?;
        }
        Ok(vec![result])
    }

    async fn grade_output(
        self: &Arc<Self>,
        set: &Arc<ReadySet>,
        (position, test): (usize, &Test),
        output: &Output,
        at_hand: &[Content],
        lane: Lane,
    ) -> Result<Outcome> {
        let files = match self.gather(set, (position, test), output.file, at_hand).await {
            Err(StoreError::Unusable(cause)) => {
                return Ok((TestResult::judge_error(position, cause), None));
            }
            files => files?,
        };
        if set.spec.programs.checker.is_none()
            && files.answer.size + files.output.size <= QUICK_BYTES
        {
            return judge_stored(self, &set.spec, test, &files);
        }
        let (app, set, test) = (self.clone(), set.clone(), test.clone());
        self.in_lane(lane, move || judge_stored(&app, &set.spec, &test, &files)).await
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
        let sample = set.spec.tests.iter().find(|test| test.sample).and_then(|test| test.answer);
        let sample_answer = match sample {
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
            (true, Some(_)) => set.sheet.worth(position),
            _ => set.sheet.total(),
        };
        let answer = files.load_often(answer).await?;
        Ok(Graded { test: position, input, answer, output, sample_answer, worth })
    }

    /// A purged submission cannot be compared again. Its results stand where the input and the
    /// answer are what they were.
    async fn carry_over(&self, submission: &Submission, set: &ReadySet) -> Result<Vec<TestResult>> {
        let mut results = std::collections::BTreeMap::new();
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
    async fn answer_anew(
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
                Err(Failure::System(cause)) => Err(Error::Internal(cause)),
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

fn judge_stored(app: &App, spec: &Spec, test: &Test, files: &Graded) -> Result<Outcome> {
    let result = judge_output(app, spec, test, files)?;
    if result.verdict == Verdict::Accepted {
        return Ok((result, None));
    }
    // Before a user is blamed, make sure that the disk is not at fault.
    let input = files.input.as_ref().filter(|_| spec.programs.checker.is_some());
    match [&files.answer, &files.output].into_iter().chain(input).try_for_each(Files::verify) {
        Err(StoreError::Unusable(cause)) => {
            return Ok((TestResult::judge_error(files.test, cause), None));
        }
        verified => verified?,
    }
    let is_unexplained = result.verdict == Verdict::WrongAnswer && result.blind_hint.is_none();
    let could_be =
        |other: &Test| other.answer.is_some_and(|it| files.output.size <= it.size * 4 + 64);
    let is_worth_a_look = is_unexplained && (could_be(test) || spec.tests.iter().any(could_be));
    let fingerprint = is_worth_a_look.then(|| compare::fingerprint(files.output.open()?));
    Ok((result, fingerprint.transpose()?))
}

/// Whether a wrong output is the answer to just one other input, and not so by chance.
fn is_misplaced(set: &ReadySet, fingerprint: Hash, results: &[TestResult]) -> bool {
    let tests = set.spec.tests.iter().enumerate();
    let mut answered = tests.filter(|(_, test)| test.fingerprint == Some(fingerprint));
    let Some((position, other)) = answered.next() else { return false };
    let is_right =
        |result: &TestResult| result.test == position && result.verdict == Verdict::Accepted;
    answered.all(|(_, test)| test.input == other.input)
        && (other.answer.is_some_and(|it| it.size >= TELLING_BYTES)
            || !results.iter().any(is_right))
}
