//! Judging one output for one test.

use std::io::{self, Read};

use super::{Result, SystemError};
use crate::archive::Content;
use crate::compare::{self, Evidence};
use crate::domain::{Checker, CheckerPoints, PartMarks, Spec, Test, TestResult, Verdict};
use crate::locale::text;
use crate::program::{Case, Executable, Failure, Runner, Said};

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

impl Graded {
    /// For an output that no user sent, and so needs no position and no hint.
    pub fn on_trial(input: Content, answer: Content, output: Content, worth: f64) -> Self {
        Self { test: 0, input: Some(input), answer, output, sample_answer: None, worth }
    }

    /// The answer that the output is held against.
    pub fn answer_for(&self, test: &Test) -> Content {
        test.judged_answer.as_ref().map_or_else(|| self.answer.clone(), Content::from_bytes)
    }
}

/// An output as checkers get it: UTF-8 with LF, however it was saved.
pub fn for_checker(runner: &Runner, output: &Content) -> io::Result<Content> {
    let mut text = runner.scratch().writer();
    compare::normalise(output.open()?, &mut text)?;
    text.finish()
}

/// Judges by the checker or else the rule. It blocks. A checker's own failure is a result; ours
/// is an error, and worth another try.
pub fn judge_output(
    runner: &Runner,
    spec: &Spec,
    test: &Test,
    files: &Graded,
) -> Result<TestResult> {
    let Some(checker) = &spec.programs.checker else { return compare_output(spec, test, files) };
    let program = runner.build(&checker.source);
    result_of(
        program.and_then(|it| ask_checker(runner, (checker, &it), test, files)),
        spec,
        test,
        files,
    )
}

pub fn ask_checker(
    runner: &Runner,
    (checker, program): (&Checker, &Executable),
    test: &Test,
    files: &Graded,
) -> Result<Said, Failure> {
    let no_input = || Failure::System("the test's input was not loaded".into());
    let (input, answer) = (files.input.as_ref().ok_or_else(no_input)?, &files.answer_for(test));
    let output = &for_checker(runner, &files.output)?;
    let case = Case { input, answer, output, args: &test.checker_args, dialect: &checker.dialect };
    runner.check(program, checker.protocol, &case)
}

pub fn result_of(
    said: Result<Said, Failure>,
    spec: &Spec,
    test: &Test,
    files: &Graded,
) -> Result<TestResult> {
    let worth = match spec.programs.checker.as_ref().map(|checker| checker.dialect.points) {
        Some(CheckerPoints::OutOfGroup) if files.worth > 0.0 => spec.group_points(test),
        _ => files.worth,
    };
    let checked = match said.and_then(|said| said.out_of(worth)) {
        Ok(checked) => checked,
        Err(Failure::Program(cause)) => {
            let role = if spec.has_scorer() { "scorer" } else { "checker" };
            return Ok(TestResult::judge_error(files.test, format!("The {role} {cause}")));
        }
        Err(ours) => return Err(SystemError::from(ours).during("the checker could not run")),
    };
    let verdict = match checked.marks {
        _ if checked.wrong => Verdict::WrongAnswer,
        1.0.. => Verdict::Accepted,
        _ => Verdict::Partial,
    };
    let (marks, note) = (checked.marks, checked.for_admin);
    let is_worthless = !checked.wrong && marks == 0.0;
    let hint = checked.for_user.or(is_worthless.then_some(text!("hint-worthless")));
    // A scorer has not seen the answer, so its words are shown at every level.
    let (hint, blind_hint) = if spec.has_scorer() { (None, hint) } else { (hint, None) };
    let value = checked.value;
    Ok(TestResult { marks, value, hint, blind_hint, note, ..TestResult::new(files.test, verdict) })
}

pub fn compare_output(spec: &Spec, test: &Test, files: &Graded) -> Result<TestResult> {
    let (answer, output) = (&files.answer_for(test), &files.output);
    let rule = spec.rule_of(test);
    let Some(difference) = compare::compare(answer.open()?, output.open()?, &rule)? else {
        return Ok(TestResult::new(files.test, Verdict::Accepted));
    };
    let marks = match spec.part_marks {
        PartMarks::None => 0.0,
        PartMarks::Lines => compare::share_of_lines(answer.open()?, output.open()?, &rule)?,
        PartMarks::Cases => compare::share_of_cases(answer.open()?, &opener(output), &rule)?,
    };
    let verdict = match marks {
        1.0.. => return Ok(TestResult::new(files.test, Verdict::Accepted)),
        0.0 => Verdict::WrongAnswer,
        _ => Verdict::Partial,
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
        marks,
        line: Some(difference.line),
        expected: Some(explained.expected),
        found: Some(explained.found),
        ..TestResult::new(files.test, verdict)
    }
    .with_hints(explained.hint, explained.blind_hint))
}

pub fn opener(content: &Content) -> impl Fn() -> io::Result<Box<dyn Read>> {
    || Ok(content.open()?)
}
