//! Turning an uploaded test set into a ready or a failed one, and making personal inputs.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::lanes::in_background;
use super::prepare_test::{Prepared, TestPreparer};
use super::toolkit::{Findings, Personal, Toolkit};
use super::trial::{Trial, TrialTest, trial_positions};
use super::{Lanes, ReadySet, Result, SystemError};
use crate::compare;
use crate::domain::{
    Mode, Note, NoteKind, Rule, Scale, SetStatus, Size, Spec, Test, TestSet, TestSetId,
};
use crate::program::{Failure, Runner};
use crate::scoring::ScoreScheme;
use crate::store::{Files, SpareAttempt, Staged, Store, file_ref};

/// Once failing tests have taken this long, the rest are not tried: a solver that loops on
/// thousands of inputs would take days.
const MOST_TIME_ON_FAULTS: Duration = Duration::from_secs(30);
/// Every answer's value is needed, so only a checker that takes this long to refuse one loses time.
const SLOW_CHECK: Duration = Duration::from_secs(10);

pub struct Preparer {
    pub store: Arc<Store>,
    pub runner: Arc<Runner>,
    pub lanes: Arc<Lanes>,
    pub max_submission: Size,
}

/// The key of the memo that says how many of a set's tests are done.
fn progress_of(id: TestSetId) -> String {
    format!("prepared/{}/", id.0)
}

impl Preparer {
    pub async fn tests_done(&self, id: TestSetId) -> Result<usize> {
        Ok(self.store.memos.get(&progress_of(id)).await?.unwrap_or(0))
    }

    /// Faults of the set make it `failed`. An error is the server's own, and decides nothing.
    /// The new files must be held until the set is stored.
    pub async fn prepare(&self, set: TestSet) -> Result<(TestSet, Vec<Staged>)> {
        let id = set.id;
        let outcome = self.prepare_tests(set).await;
        self.store.memos.forget(&progress_of(id)).await?;
        outcome
    }

    /// Adds one personal input to the stock of a set.
    pub async fn make_spare_attempt(&self, set: Arc<ReadySet>) -> Result<()> {
        let seed = getrandom::u64().map_err(SystemError::lasting)?;
        let (problem_id, test_set_id, runner) = (set.problem_id, set.id, self.runner.clone());
        let made = in_background(move || {
            let toolkit = Toolkit::build(&runner, &set.spec, &mut Findings::default())?;
            let made = toolkit.make_personal(&runner, seed, set.spec.limits);
            Ok(made.ok_or_else(|| SystemError::lasting("its programs cannot be run"))??)
        })
        .await?;
        let (input, answer) = (file_ref(&made.input), file_ref(&made.answer));
        let fingerprint = made.fingerprint;
        let _staged = self.store.files.put(vec![made.input, made.answer]).await?;
        let mut tx = self.store.begin_shared().await?;
        let spare = SpareAttempt { problem_id, test_set_id, seed, input, answer, fingerprint };
        tx.insert_spare_attempt(&spare).await?;
        Ok(tx.commit().await?)
    }

    async fn prepare_tests(&self, mut set: TestSet) -> Result<(TestSet, Vec<Staged>)> {
        super::weigh::weigh_tests(&self.store, &self.runner, &mut set).await?;
        let spec = Arc::new(set.spec.clone());
        let (mut toolkit, mut findings) = self.build(spec.clone()).await?;
        toolkit.only_validates = !findings.errors.is_empty();
        let (toolkit, scheme) = (Arc::new(toolkit), ScoreScheme::new(&spec));
        let (mut staged, mut lost_time, mut doubted) = (Vec::new(), Duration::ZERO, false);
        let mut doubt = None;
        let mut conversions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (position, test) in set.spec.tests.iter_mut().enumerate() {
            if lost_time > MOST_TIME_ON_FAULTS {
                findings
                    .errors
                    .push(format!("Test {} and those after it were not tried.", test.name));
                break;
            }
            let started = Instant::now();
            // One doubt is enough, and a checker that loops would take its whole limit on each test.
            let tries_checker =
                spec.programs.checker.is_some() && (!doubted || spec.goal.is_some());
            let worth = scheme.worth(position);
            let prepared =
                self.prepare_test(&spec, &toolkit, test.clone(), worth, tries_checker).await?;
            let storing = Instant::now();
            staged.push(self.store.files.put(prepared.contents).await?);
            *test = prepared.test;
            if let Some(fault) = prepared.fault {
                findings.errors.push(fault);
                lost_time += started.elapsed();
            }
            if prepared.doubt.is_some() && spec.goal.is_some() && started.elapsed() > SLOW_CHECK {
                lost_time += started.elapsed();
            }
            if let Some(said) = prepared.doubt.filter(|_| !doubted) {
                doubted = true;
                let text = format!(
                    "The checker does not accept the answer of test {} as an output: {}.",
                    test.name,
                    said.trim_end_matches('.')
                );
                // A checker that accepts a solver may just keep something else in its answers.
                match prepared.is_confirmed {
                    true => findings.warn(text),
                    false => doubt = Some(text),
                }
            }
            for what in prepared.converted {
                let names = conversions.entry(what).or_default();
                names.extend((names.last() != Some(&test.name)).then(|| test.name.clone()));
            }
            self.store
                .memos
                .put(&progress_of(set.id), &(position + 1), Duration::from_hours(1))
                .await?;
            self.lanes.throttle(storing).await;
        }
        for (what, names) in conversions {
            let text = format!(
                "Converted to UTF-8 with LF, from {what}: the files of {}.",
                listed(&names)
            );
            findings.notes.push(Note::new(NoteKind::Converted, text));
        }
        if findings.errors.is_empty() {
            check_values(&set.spec, &mut findings);
        }
        if findings.errors.is_empty() {
            self.share_equal_answers(&mut set.spec).await?;
            (set.spec.programs.checker_doubt, findings) =
                self.try_programs(&set.spec, &toolkit, doubt, findings).await?;
        }
        toolkit.conclude(&mut set.spec.programs, &mut findings);
        warn_of_limits(self.max_submission, &set.spec, &mut findings);
        set.status = if findings.errors.is_empty() { SetStatus::Ready } else { SetStatus::Failed };
        set.errors = findings.errors;
        set.report.extend(findings.notes);
        Ok((set, staged))
    }

    /// Tests with one input, whose answers were only saved differently, get one answer. An output
    /// for one then counts for the other.
    async fn share_equal_answers(&self, spec: &mut Spec) -> Result<()> {
        // A checker may mind any space.
        let exact =
            spec.programs.checker.as_ref().map(|_| Rule { mode: Mode::Exact, ..Rule::default() });
        let mut firsts = HashMap::new();
        for position in 0..spec.tests.len() {
            let test = &spec.tests[position];
            let first = *firsts.entry((test.input.hash, test.fingerprint)).or_insert(test.answer);
            let Some((first, own)) = first.zip(test.answer).filter(|(first, own)| first != own)
            else {
                continue;
            };
            let (a, b) = (self.store.files.load(first).await?, self.store.files.load(own).await?);
            let rule = exact.unwrap_or(spec.rule_of(test));
            if in_background(move || Ok(compare::compare(a.open()?, b.open()?, &rule)?))
                .await?
                .is_none()
            {
                spec.tests[position].answer = Some(first);
            }
        }
        Ok(())
    }

    async fn build(&self, spec: Arc<Spec>) -> Result<(Toolkit, Findings)> {
        let runner = self.runner.clone();
        in_background(move || {
            let mut findings = Findings::default();
            Ok((Toolkit::build(&runner, &spec, &mut findings)?, findings))
        })
        .await
    }

    /// Tries the generator and the checker, and gives the doubt that remains about the checker.
    async fn try_programs(
        &self,
        spec: &Spec,
        toolkit: &Arc<Toolkit>,
        doubt: Option<String>,
        mut findings: Findings,
    ) -> Result<(Option<String>, Findings)> {
        let (scheme, mut tests) = (ScoreScheme::new(spec), Vec::new());
        for position in
            spec.programs.checker.iter().flat_map(|_| trial_positions(spec)).collect::<Vec<_>>()
        {
            let test = spec.tests[position].clone();
            let Some(answer) = test.answer else { continue };
            let (input, answer) =
                (self.store.files.load(test.input).await?, self.store.files.load(answer).await?);
            tests.push(TrialTest { test, input, answer, worth: scheme.worth(position) });
        }
        let (runner, spec, toolkit) = (self.runner.clone(), spec.clone(), toolkit.clone());
        in_background(move || {
            match toolkit.try_generator(&runner, spec.limits) {
                Err(Failure::Program(cause)) => {
                    findings.errors.push(format!("The generator's input for seed 1: {cause}"));
                }
                other => other?,
            }
            if spec.has_only_attempts()
                && let Some(Ok(Personal { input, answer, .. })) =
                    toolkit.make_personal(&runner, 1, spec.limits)
            {
                let test = Test::new("attempt", file_ref(&input));
                tests.push(TrialTest { test, input, answer, worth: scheme.total() });
            }
            let trial = Trial { runner: &runner, spec: &spec, tests: &tests };
            let doubt = match spec.goal {
                Some(_) => trial.run_on_scorer(doubt, &mut findings)?,
                None => trial.run(doubt, &mut findings)?,
            };
            Ok((doubt, findings))
        })
        .await
    }

    async fn prepare_test(
        &self,
        spec: &Arc<Spec>,
        toolkit: &Arc<Toolkit>,
        test: Test,
        worth: f64,
        tries_checker: bool,
    ) -> Result<Prepared> {
        let input = self.store.files.load(test.input).await?;
        let answer = match test.answer {
            Some(answer) => Some(self.store.files.load(answer).await?),
            None => None,
        };
        let (runner, spec, toolkit) = (self.runner.clone(), spec.clone(), toolkit.clone());
        in_background(move || {
            // An answer made from a damaged file would fail everyone's right outputs.
            answer.iter().chain([&input]).try_for_each(Files::verify)?;
            TestPreparer { runner: &runner, spec: &spec, toolkit: &toolkit, worth, tries_checker }
                .prepare(test, input, answer)
        })
        .await
    }
}

/// What the scale needs of the answers' values.
fn check_values(spec: &Spec, findings: &mut Findings) {
    let those = |hold: fn(&Test) -> bool| {
        let names =
            Vec::from_iter(spec.secret_tests().filter(|it| hold(it)).map(|it| it.name.clone()));
        (!names.is_empty()).then(|| listed(&names))
    };
    if spec.scale() == Some(Scale::Target)
        && let Some(tests) = those(|test| test.target_in_force().is_none())
    {
        findings.errors.push(format!(
            "There is no target for {tests}: give each a `target`, a valid answer or a solver."
        ));
    }
    if spec.scale().is_some_and(|scale| scale != Scale::Raw)
        && let Some(tests) = those(|test| test.baseline.is_some_and(|value| value < 0.0))
    {
        findings.errors.push(format!(
            "The answer's value is negative for {tests}, and only the scale `raw` takes such values."
        ));
    }
}

fn warn_of_limits(most: Size, spec: &Spec, findings: &mut Findings) {
    let limit = spec.limits.time_ms;
    let slow =
        spec.tests.iter().filter(|test| test.usage.is_some_and(|usage| usage.time_ms > limit));
    let slow: Vec<String> = slow.map(|test| test.name.clone()).collect();
    if !slow.is_empty() {
        findings.warn(format!(
            "The solver took longer than the time limit of {limit} ms on {}.",
            listed(&slow)
        ));
    }
    let answers = Size(spec.tests.iter().filter_map(|test| test.answer).map(|it| it.size).sum());
    if answers > most {
        findings.warn(format!(
            "The answers take {answers}, so they cannot be sent in one submission of {most} \
             (--max-submission)."
        ));
    }
}

fn listed(names: &[String]) -> String {
    const NAMED: usize = 10;
    match names {
        [only] => format!("test {only}"),
        _ if names.len() <= NAMED => format!("tests {}", names.join(", ")),
        _ => format!("tests {} and {} more", names[..NAMED].join(", "), names.len() - NAMED),
    }
}
