//! Preparing one test: converting, validating, solving and cross-checking it. It all blocks.

use std::io;
use std::time::Instant;

use super::judge_output::{Graded, judge_output};
use super::tool::Tool;
use super::toolkit::Toolkit;
use super::{Result, SystemError};
use crate::archive::Content;
use crate::compare;
use crate::domain::{PartMarks, Protocol, Spec, Test, TestResult, Usage, Verdict};
use crate::program::{Failure, Runner};
use crate::store::file_ref;

/// An input is trimmed in memory.
const LARGEST_TRIMMED: u64 = 8 << 20;

pub(super) struct Prepared {
    pub(super) test: Test,
    /// Files that are not stored yet.
    pub(super) contents: Vec<Content>,
    /// What its files were converted from.
    pub(super) converted: Vec<&'static str>,
    pub(super) fault: Option<String>,
    /// What the checker makes of the test's own answer, when that is not full marks.
    pub(super) doubt: Option<String>,
    /// Whether a solver's output earned marks against the answer.
    pub(super) is_confirmed: bool,
}

pub(super) struct TestPreparer<'a> {
    pub(super) runner: &'a Runner,
    pub(super) spec: &'a Spec,
    pub(super) toolkit: &'a Toolkit,
    /// The most points that the test can bring.
    pub(super) worth: f64,
    /// Whether to give the checker the answer as an output.
    pub(super) tries_checker: bool,
}

enum Stop {
    /// The set's fault.
    Fault(String),
    Ours(SystemError),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Program(cause) => Self::Fault(cause),
            ours => Self::Ours(ours.into()),
        }
    }
}

impl From<SystemError> for Stop {
    fn from(error: SystemError) -> Self {
        Self::Ours(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Ours(error.into())
    }
}

impl TestPreparer<'_> {
    pub(super) fn prepare(
        &self,
        test: Test,
        input: Content,
        answer: Option<Content>,
    ) -> Result<Prepared> {
        let mut prepared = Prepared {
            test: Test { baseline: None, ..test },
            contents: Vec::new(),
            converted: Vec::new(),
            fault: None,
            doubt: None,
            is_confirmed: false,
        };
        match self.work(&mut prepared, input, answer) {
            Ok(()) => {}
            Err(Stop::Ours(error)) => return Err(error),
            Err(Stop::Fault(cause)) => {
                let Test { name, origin, .. } = &prepared.test;
                prepared.fault = Some(format!("{origin} (test {name}): {cause}"));
            }
        }
        Ok(prepared)
    }

    fn work(
        &self,
        prepared: &mut Prepared,
        input: Content,
        answer: Option<Content>,
    ) -> Result<(), Stop> {
        let Some(input) = self.make_input(input, prepared)? else { return Ok(()) };
        let input = self.normalise(input, prepared)?;
        prepared.test.input = file_ref(&input);
        let mut answer = answer.map(|answer| self.normalise(answer, prepared)).transpose()?;
        let place = format!("test {}", prepared.test.name);
        for validator in self.toolkit.validators.iter().filter(|(tool, _)| tool.is_in_use()) {
            let outcome = self.validate(validator, &input, &prepared.test.validator_args);
            excuse(&validator.0, outcome, &place)?;
        }
        if self.toolkit.only_validates {
            return Ok(());
        }

        // A test that has its usage already got its answer from these same solvers.
        let solvers = if prepared.test.usage.is_some() { &[] } else { &self.toolkit.solvers[..] };
        for solver in solvers.iter().filter(|solver| solver.is_in_use()) {
            let started = Instant::now();
            excuse(solver, self.solve(solver, &input, &mut answer, prepared), &place)?;
            solver.spend(started.elapsed(), &place);
        }
        let programs = &self.spec.programs;
        let has_answer =
            answer.as_ref().is_some_and(|it| it.size > 0 || !programs.solvers.is_empty());
        let answer = match answer {
            Some(answer) => answer,
            None if programs.checker.is_some() && programs.solvers.is_empty() => {
                prepared.contents.push(Content::from_bytes(""));
                Content::from_bytes("")
            }
            None => return Err(Stop::Fault("there is neither an answer nor a solver".into())),
        };
        if self.tries_checker && has_answer {
            self.try_answer(prepared, &input, &answer)?;
        }
        if self.spec.part_marks == PartMarks::Cases {
            let judged = prepared.test.judged_answer.as_ref().map(Content::from_bytes);
            if let Some(fault) =
                compare::fault_in_cases(judged.as_ref().unwrap_or(&answer).open()?)?
            {
                return Err(Stop::Fault(format!("its answer cannot be marked by cases: {fault}")));
            }
        }
        prepared.test.answer = Some(file_ref(&answer));
        prepared.test.fingerprint = Some(compare::fingerprint(answer.open()?)?);
        Ok(())
    }

    /// Follows the recipe that `input` stands in for, if any. None if its maker did not build.
    fn make_input(&self, input: Content, prepared: &mut Prepared) -> Result<Option<Content>, Stop> {
        let Some(recipe) = self.toolkit.recipes.get(&input.hash) else { return Ok(Some(input)) };
        let Some(maker) = self.toolkit.makers.get(&recipe.maker) else { return Ok(None) };
        let made = self.runner.follow(&maker.program, recipe, &self.runner.bulk_scratch());
        let made = made.map_err(|failure| maker.blame(failure))?;
        if made.size == 0 {
            return Err(Stop::Fault("the generator made an empty input".into()));
        }
        prepared.contents.push(made.clone());
        Ok(Some(made))
    }

    /// Makes the answer if there is none yet, and otherwise checks it.
    fn solve(
        &self,
        solver: &Tool,
        input: &Content,
        answer: &mut Option<Content>,
        prepared: &mut Prepared,
    ) -> Result<(), Stop> {
        let solved = Toolkit::solve(self.runner, solver, input, self.spec.limits)?;
        let usage = Usage { time_ms: solved.time_ms, memory_kib: solved.memory_kib };
        match answer {
            None => {
                prepared.contents.push(solved.answer.clone());
                *answer = Some(solved.answer);
            }
            Some(answer) => {
                let result = self.judge(&prepared.test, input, answer, solved.answer)?;
                prepared.test.baseline = prepared.test.baseline.or(result.value);
                if let Some(how) = objection(result) {
                    let other = match prepared.test.supplied {
                        true => "the supplied answer",
                        false => "the reference solver",
                    };
                    let name = &solver.source.name;
                    return Err(Stop::Fault(format!(
                        "the solver {name} disagrees with {other}: {how}"
                    )));
                }
                prepared.is_confirmed = true;
            }
        }
        prepared.test.usage.get_or_insert(usage);
        Ok(())
    }

    /// Says so where the fault is only whitespace, which an editor does not show.
    fn validate(
        &self,
        validator: &(Tool, Protocol),
        input: &Content,
        args: &[String],
    ) -> Result<(), Stop> {
        let validate = |input: &Content| Toolkit::validate(self.runner, validator, input, args);
        let cause = match validate(input) {
            Err(Failure::Program(cause)) if input.size <= LARGEST_TRIMMED => cause,
            outcome => return Ok(outcome?),
        };
        let mut trimmed = Vec::new();
        for line in input.head(LARGEST_TRIMMED)?.trim_ascii_end().split(|byte| *byte == b'\n') {
            trimmed.extend(line.trim_ascii_end().iter().chain(b"\n"));
        }
        let trimmed = Content::from_bytes(trimmed);
        if trimmed.hash != input.hash && validate(&trimmed).is_ok() {
            return Err(Stop::Fault(format!(
                "{cause} (it is valid with no spaces at the ends of lines, and just one newline \
                 at its end)"
            )));
        }
        Err(Stop::Fault(cause))
    }

    /// As UTF-8 with LF. Most files are so already, and are only read.
    fn normalise(&self, content: Content, prepared: &mut Prepared) -> io::Result<Content> {
        if compare::normalise(content.open()?, io::sink())?.is_empty() {
            return Ok(content);
        }
        let mut writer = self.runner.bulk_scratch().writer();
        prepared.converted.extend(compare::normalise(content.open()?, &mut writer)?);
        let content = writer.finish()?;
        prepared.contents.push(content.clone());
        Ok(content)
    }

    fn try_answer(&self, prepared: &mut Prepared, input: &Content, answer: &Content) -> Result<()> {
        let result = self.judge(&prepared.test, input, answer, answer.clone())?;
        let protocol = self.spec.programs.checker.as_ref().map(|checker| checker.protocol);
        prepared.test.baseline = result.value.or(prepared.test.baseline);
        // Other protocols say what their numbers mean, and their answers need not be the best.
        if result.verdict == Verdict::Partial && protocol == Some(Protocol::Testlib) {
            prepared.is_confirmed = false;
            prepared.doubt = Some(format!(
                "it gives {:.3} of the test's {:.3} points. Judges differ in whether testlib's \
                 points are points, a share or a percentage",
                result.marks * self.worth,
                self.worth
            ));
        } else {
            prepared.doubt = objection(result);
        }
        Ok(())
    }

    fn judge(
        &self,
        test: &Test,
        input: &Content,
        answer: &Content,
        output: Content,
    ) -> Result<TestResult> {
        let files = Graded::on_trial(input.clone(), answer.clone(), output, self.worth);
        judge_output(self.runner, self.spec, test, &files)
    }
}

fn excuse(tool: &Tool, outcome: Result<(), Stop>, place: &str) -> Result<(), Stop> {
    match outcome {
        Err(Stop::Fault(cause)) => Ok(tool.excuse(Failure::Program(cause), place)?),
        other => other,
    }
}

/// None for a valid output: where outputs earn part marks, no solver need be perfect.
fn objection(result: TestResult) -> Option<String> {
    let (expected, found) = (result.expected.unwrap_or_default(), result.found.unwrap_or_default());
    match (result.verdict, result.line) {
        (Verdict::Accepted, _) | (Verdict::Partial, None) => None,
        (_, Some(line)) => {
            Some(format!("at line {line} it prints `{found}`, and the answer has `{expected}`"))
        }
        (verdict, None) => {
            let said = result.blind_hint.or(result.note.map(Into::into)).or(result.hint);
            Some(said.map_or_else(|| verdict.to_string(), |it| it.to_string()))
        }
    }
}
