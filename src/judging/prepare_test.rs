//! Preparing one test: converting, validating, solving and cross-checking it. It all blocks.

use std::io;

use super::judge_output::{Graded, judge_output};
use super::toolkit::Toolkit;
use super::{Result, SystemError};
use crate::archive::Content;
use crate::compare;
use crate::domain::{Spec, Test, Usage, Verdict};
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
            test,
            contents: Vec::new(),
            converted: Vec::new(),
            fault: None,
            doubt: None,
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
        let input = self.normalise(input, prepared)?;
        prepared.test.input = file_ref(&input);
        let mut answer = answer.map(|answer| self.normalise(answer, prepared)).transpose()?;
        self.validate(&input, &prepared.test.validator_args)?;
        if self.toolkit.only_validates {
            return Ok(());
        }

        // A test that has its usage already got its answer from these same solvers.
        let solvers = if prepared.test.usage.is_some() { &[] } else { &self.toolkit.solvers[..] };
        for solver in solvers {
            let solved = Toolkit::solve(self.runner, solver, &input, self.spec.limits)?;
            prepared
                .test
                .usage
                .get_or_insert(Usage { time_ms: solved.time_ms, memory_kib: solved.memory_kib });
            let Some(answer) = &answer else {
                prepared.contents.push(solved.answer.clone());
                answer = Some(solved.answer);
                continue;
            };
            if let Some(how) = self.disagreement(&prepared.test, &input, answer, solved.answer)? {
                let other = if prepared.test.supplied {
                    "the supplied answer"
                } else {
                    "the reference solver"
                };
                return Err(Stop::Fault(format!(
                    "the solver {} disagrees with {other}: {how}",
                    solver.0
                )));
            }
        }
        let answer =
            answer.ok_or_else(|| Stop::Fault("there is neither an answer nor a solver".into()))?;
        if self.tries_checker {
            prepared.doubt = self.disagreement(&prepared.test, &input, &answer, answer.clone())?;
        }
        prepared.test.answer = Some(file_ref(&answer));
        prepared.test.fingerprint = Some(compare::fingerprint(answer.open()?)?);
        Ok(())
    }

    /// Says so where the fault is only whitespace, which an editor does not show.
    fn validate(&self, input: &Content, args: &[String]) -> Result<(), Stop> {
        let cause = match self.toolkit.validate(self.runner, input, args) {
            Err(Failure::Program(cause)) if input.size <= LARGEST_TRIMMED => cause,
            outcome => return Ok(outcome?),
        };
        let mut trimmed = Vec::new();
        for line in input.head(LARGEST_TRIMMED)?.trim_ascii_end().split(|byte| *byte == b'\n') {
            trimmed.extend(line.trim_ascii_end().iter().chain(b"\n"));
        }
        let trimmed = Content::from_bytes(trimmed);
        if trimmed.hash != input.hash && self.toolkit.validate(self.runner, &trimmed, args).is_ok()
        {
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

    /// None when `output` would get full marks.
    fn disagreement(
        &self,
        test: &Test,
        input: &Content,
        answer: &Content,
        output: Content,
    ) -> Result<Option<String>> {
        let (input, answer) = (Some(input.clone()), answer.clone());
        let files =
            Graded { test: 0, input, answer, output, sample_answer: None, worth: self.worth };
        let result = judge_output(self.runner, self.spec, test, &files)?;
        let (expected, found) =
            (result.expected.unwrap_or_default(), result.found.unwrap_or_default());
        Ok(match (result.verdict, result.line) {
            (Verdict::Accepted, _) => None,
            // Where outputs earn part marks, no solver need be perfect.
            (Verdict::Partial, _) => None,
            (_, Some(line)) => {
                Some(format!("at line {line} it prints `{found}`, and the answer has `{expected}`"))
            }
            (verdict, None) => {
                Some(result.note.or(result.hint).unwrap_or_else(|| verdict.to_string()))
            }
        })
    }
}
