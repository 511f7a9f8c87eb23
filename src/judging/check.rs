//! Having a checker grade a submission's outputs, but none that it has graded before.

use std::sync::Arc;

use super::grade::{Pending, Run};
use super::judge_output::{Graded, ask_checker, result_of};
use super::outcome::{Outcome, QUICK_BYTES};
use super::{Grader, ReadySet, Result};
use crate::domain::{Hash, Test, Verdict};
use crate::program::{Runner, Said};
use crate::store::{Check, CheckKey, StoreError};

/// How much of one submission is held in memory while it waits for a turn.
const MOST_BYTES_HELD: u64 = 256 << 10;
const MOST_TESTS_HELD: usize = 256;

/// One output to be checked, and its place among the submission's.
struct Task {
    place: usize,
    test: Test,
    files: Graded,
    key: CheckKey,
}

impl Grader {
    /// In the order of `pending`.
    pub(super) async fn check_all(
        &self,
        run: &mut Run<'_>,
        pending: &[Pending<'_>],
    ) -> Result<Vec<Outcome>> {
        let (mut outcomes, mut tasks, mut held) = (Vec::new(), Vec::new(), 0);
        for (place, each) in pending.iter().enumerate() {
            match self.gather(run, each).await {
                Err(StoreError::Unusable(cause)) => {
                    outcomes.push((place, Outcome::Unreadable(cause)))
                }
                files => {
                    let files = files?;
                    let contents = [&files.answer, &files.output].into_iter().chain(&files.input);
                    held +=
                        contents.filter(|it| it.path().is_none()).map(|it| it.size).sum::<u64>();
                    let key = key_of(run.set, each.test, &files);
                    tasks.push(Task { place, test: each.test.clone(), files, key });
                }
            }
            if held > MOST_BYTES_HELD
                || tasks.len() >= MOST_TESTS_HELD
                || place + 1 == pending.len()
            {
                outcomes.extend(self.check_some(run, std::mem::take(&mut tasks)).await?);
                held = 0;
            }
        }
        outcomes.sort_by_key(|(place, _)| *place);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    async fn check_some(
        &self,
        run: &mut Run<'_>,
        tasks: Vec<Task>,
    ) -> Result<Vec<(usize, Outcome)>> {
        let known = self.store.checks(tasks.iter().map(|task| task.key)).await?;
        let (mut outcomes, mut new) = (Vec::new(), Vec::new());
        for task in tasks {
            match known.get(&task.key).cloned() {
                Some(said) => outcomes.push((task.place, self.recall(run, task, said).await?)),
                None => new.push(task),
            }
        }
        let (runner, set) = (self.runner.clone(), run.set.clone());
        let check = move |task| check(&runner, &set, task);
        for (place, outcome, check) in
            self.lanes.run_programs(run.lane, run.set.problem_id, new, check).await?
        {
            outcomes.push((place, outcome));
            run.checks.extend(check);
        }
        Ok(outcomes)
    }

    async fn recall(&self, run: &Run<'_>, task: Task, said: Said) -> Result<Outcome> {
        let (Task { test, files, .. }, set) = (task, Arc::clone(run.set));
        let input = files.input.as_ref().map_or(0, |input| input.size);
        let is_quick = input + files.answer.size + files.output.size <= QUICK_BYTES;
        let settle = move || {
            Outcome::of(result_of(Ok(said), &set.spec, &test, &files)?, &set.spec, &test, &files)
        };
        if is_quick { settle() } else { self.lanes.run(run.lane, settle).await }
    }
}

/// Covers all that a checker is given. Another release may read its words differently.
fn key_of(set: &ReadySet, test: &Test, files: &Graded) -> CheckKey {
    let input = files.input.as_ref().map(|it| it.hash);
    let answer = (!set.spec.has_scorer()).then(|| files.answer_for(test).hash);
    let (release, checker) = (env!("CARGO_PKG_VERSION"), set.scheme.tests.checker());
    let task = serde_json::json!([release, checker, input, answer, test.checker_args]);
    CheckKey { output: files.output.hash, task: Hash::of(task.to_string()) }
}

/// With what is worth keeping: never a failure, nor what was said of a damaged file.
fn check(runner: &Runner, set: &ReadySet, task: Task) -> Result<(usize, Outcome, Option<Check>)> {
    let Task { place, test, files, key } = task;
    let checker = set.built_checker(runner);
    let said = checker
        .and_then(|(checker, program)| ask_checker(runner, (checker, &program), &test, &files));
    let result = result_of(said.clone(), &set.spec, &test, &files)?;
    let is_sound = result.verdict != Verdict::JudgeError;
    let outcome = Outcome::of(result, &set.spec, &test, &files)?;
    let said = said.ok().filter(|_| is_sound && matches!(outcome, Outcome::Judged(..)));
    Ok((place, outcome, said.map(|said| Check { key, said })))
}
