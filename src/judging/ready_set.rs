//! Test sets that are ready to judge, held in memory.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Result, SystemError};
use crate::domain::{
    Checker, FileRef, Judging, Output, SetStatus, Submission, Test, TestSet, TestSetId,
};
use crate::package::{Matcher, Target};
use crate::program::{Executable, Failure, Runner};
use crate::scoring::{ResultEntry, ScoreScheme};
use crate::store::Store;

/// The most bytes, of answers and outputs together, that are quick to compare.
const MOST_COMPARED: u64 = 512 << 10;

/// A ready test set, with the indexes that judging needs.
pub struct ReadySet {
    set: TestSet,
    pub scheme: Arc<ScoreScheme>,
    pub matcher: Matcher,
    /// That of the first sample, on which hints draw.
    pub sample_answer: Option<FileRef>,
    /// Finding it in the runner's cache means hashing its source, which can take longer than a check.
    checker: Mutex<Option<Executable>>,
}

impl Deref for ReadySet {
    type Target = TestSet;

    fn deref(&self) -> &TestSet {
        &self.set
    }
}

pub fn matcher_for(tests: &[Test]) -> Matcher {
    Matcher::new(tests.iter().map(|t| Target {
        name: &t.name,
        sample: t.sample,
        input: t.input.hash,
    }))
}

impl ReadySet {
    pub fn new(set: TestSet) -> Self {
        let (scheme, matcher) =
            (Arc::new(ScoreScheme::new(&set.spec)), matcher_for(&set.spec.tests));
        let sample_answer = set.spec.tests.iter().find(|it| it.sample).and_then(|it| it.answer);
        Self { scheme, matcher, sample_answer, set, checker: Mutex::default() }
    }

    /// It blocks.
    pub(super) fn built_checker(&self, runner: &Runner) -> Result<(&Checker, Executable), Failure> {
        let none = || Failure::System("the test set has no checker".into());
        let checker = self.spec.programs.checker.as_ref().ok_or_else(none)?;
        let known = self.checker.lock().clone();
        if let Some(program) = known.filter(Executable::is_present) {
            return Ok((checker, program));
        }
        let program = runner.build(&checker.source)?;
        Ok((checker, self.checker.lock().insert(program).clone()))
    }

    /// Whether comparing right outputs for all of its tests would take long.
    pub fn is_slow_to_compare(&self) -> bool {
        let answers = self.spec.tests.iter().filter_map(|test| test.answer);
        2 * answers.map(|answer| answer.size).sum::<u64>() > MOST_COMPARED
    }

    /// A short output can still be slow: its answer may be long, or it may fill many tests.
    pub fn is_quick_to_judge(&self, submission: &Submission) -> bool {
        let compared = |output: &Output| -> u64 {
            let tests = self.scheme.tests.tests_with(output.input).iter();
            let answers = tests.filter_map(|test| self.spec.tests[*test].answer);
            answers.map(|answer| answer.size + output.file.size).sum()
        };
        let mut total = 0;
        self.spec.programs.checker.is_none()
            && self.spec.part_marks.is_none()
            && submission.outputs.iter().all(|output| {
                total += compared(output);
                total <= MOST_COMPARED
            })
    }
}

/// Ready sets never change, so nothing here goes stale.
pub struct ReadySets {
    store: Arc<Store>,
    known: Mutex<HashMap<TestSetId, Arc<ReadySet>>>,
}

impl ReadySets {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, known: Mutex::default() }
    }

    pub async fn get(&self, id: TestSetId) -> Result<Arc<ReadySet>> {
        if let Some(set) = self.known.lock().get(&id) {
            return Ok(set.clone());
        }
        let set = self.store.test_set(id).await?;
        if set.status != SetStatus::Ready {
            return Err(SystemError::lasting(format!("test set {} is not ready", set.version)));
        }
        let set = Arc::new(ReadySet::new(set));
        Ok(self.known.lock().entry(id).or_insert(set).clone())
    }

    /// Each test of `set` that a submission has an output for. An attempt is test 0.
    pub async fn outputs_on<'a>(
        &self,
        submission: &'a Submission,
        set: &ReadySet,
    ) -> Result<Vec<(usize, &'a Output)>> {
        if submission.attempt_id.is_some() {
            return Ok(submission.outputs.iter().take(1).enumerate().collect());
        }
        let given = self.get(submission.test_set_id).await?;
        Ok(set.scheme.tests.outputs_of(submission, &given.scheme.tests))
    }

    /// A submission with one of its judgings, as counting takes it.
    pub async fn entry(
        &self,
        submission: &Submission,
        judging: Option<&Judging>,
    ) -> Result<ResultEntry> {
        let given = self.get(submission.test_set_id).await?;
        let judged_on = self.get(judging.map_or(given.id, |it| it.test_set_id)).await?;
        let judged = judging.map(|judging| (judging, &judged_on.scheme.tests));
        Ok(ResultEntry::new(submission, &given.scheme.tests, judged))
    }

    pub fn clear(&self) {
        self.known.lock().clear();
    }
}
