//! Trying a checker on outputs that cannot be right, before anybody's marks depend on it. It blocks.

use std::time::{Duration, Instant};

use super::Result;
use super::judge_output::{Graded, judge_output};
use super::toolkit::Findings;
use crate::archive::Content;
use crate::domain::{Note, NoteKind, Protocol, Spec, Test, TestResult, Verdict};
use crate::program::Runner;

pub(super) const JUNK: &str = "garbage\n";
/// Some judges cannot tell a valid output's 0 from a wrong one's, so their checkers print 0.00001.
const NO_MARKS: f64 = 1e-4;
/// A checker that loops takes its whole limit each time.
const MOST_TIME: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(super) struct TrialTest {
    pub(super) test: Test,
    pub(super) input: Content,
    pub(super) answer: Content,
    pub(super) worth: f64,
}

pub(super) struct Trial<'a> {
    pub(super) runner: &'a Runner,
    pub(super) spec: &'a Spec,
    pub(super) tests: &'a [TrialTest],
}

/// The positions of the first, the middle and the last secret test.
pub(super) fn trial_positions(spec: &Spec) -> Vec<usize> {
    let secret: Vec<usize> = (0..spec.tests.len()).filter(|it| !spec.tests[*it].sample).collect();
    let chosen = [secret.first(), secret.get(secret.len() / 2), secret.last()];
    let mut positions: Vec<usize> = chosen.into_iter().flatten().copied().collect();
    positions.dedup();
    positions
}

impl Trial<'_> {
    /// Why the set must not go live without an admin's word. `doubt` is what its answers showed.
    pub(super) fn run(
        &self,
        mut doubt: Option<String>,
        findings: &mut Findings,
    ) -> Result<Option<String>> {
        let (started, mut crash) = (Instant::now(), None);
        let (mut tried, mut verdicts, mut took_nothing, mut took_input) = (0, 0, 0, 0);
        let mut untried = 0;
        for case in self.tests {
            let mut marks_for = |what: &str, output: Content| -> Result<f64> {
                if started.elapsed() > MOST_TIME {
                    untried += 1;
                    return Ok(0.0);
                }
                let result = self.judge(self.spec, case, output)?;
                verdicts += usize::from(result.verdict != Verdict::JudgeError);
                if result.verdict == Verdict::JudgeError {
                    let said = result.note.unwrap_or_default();
                    crash.get_or_insert(format!("{what} for test {}. {said}", case.test.name));
                }
                Ok(result.marks)
            };
            let marks = marks_for("junk", Content::from_bytes(JUNK))?;
            if marks > NO_MARKS && case.answer.head(64)? != JUNK.as_bytes() {
                doubt.get_or_insert(format!(
                    "The checker gives the word \"garbage\" {:.0}% of the marks on test {}.",
                    marks * 100.0,
                    case.test.name
                ));
            }
            let needs_words = case.answer.size > 1 || !self.has_answers();
            tried += usize::from(started.elapsed() <= MOST_TIME);
            let empty = marks_for("an empty file", Content::from_bytes(""))?;
            took_nothing += usize::from(empty >= 1.0 && needs_words);
            let echo = marks_for("the input", case.input.clone())?;
            took_input += usize::from(echo >= 1.0 && case.input.hash != case.answer.hash);
        }
        if untried > 0 {
            findings.warn(format!(
                "The checker is slow, so its trial ended after {} s with {untried} of its outputs \
                 untried. It may give marks for junk.",
                MOST_TIME.as_secs()
            ));
        }
        if let Some(case) = self.tests.first().filter(|_| !self.has_answers()) {
            if started.elapsed() < MOST_TIME && self.minds_the_answer(case)? {
                doubt = Some("The checker reads answers, and the set has none.".into());
            }
            let text = "There are no answers, so the checker is given an empty file for each.";
            findings.notes.push(Note::new(NoteKind::Recognised, text));
        }
        // With no answer to try, that is the only sign that it works at all.
        if let Some(crash) = crash.as_ref().filter(|_| self.spec.is_for_terry() && verdicts == 0) {
            doubt.get_or_insert(format!(
                "The checker fails on everything that it was given: {crash}"
            ));
        }
        if tried > 0 && took_nothing == tried {
            doubt.get_or_insert("The checker gives an empty file full marks.".into());
        }
        if tried > 0 && took_input == tried && doubt.is_none() {
            findings.warn("The checker gives full marks for sending the input back.".into());
        }
        if let Some(crash) = crash {
            findings.warn(format!(
                "Users who send such a file get a judge error, and not a wrong answer: {crash}"
            ));
        }
        let Some(doubt) = doubt else { return Ok(None) };
        let doubt = format!("{doubt} {}", self.advice(started.elapsed() < MOST_TIME)?);
        findings.warn(format!("{doubt} The set goes live only on an admin's word."));
        Ok(Some(doubt))
    }

    fn has_answers(&self) -> bool {
        self.tests.iter().any(|case| case.answer.size > 0)
    }

    /// Whether it says anything else of an output when the answer is that same output.
    fn minds_the_answer(&self, case: &TrialTest) -> Result<bool> {
        let outcome = |result: TestResult| {
            // Paths and process ids differ from run to run.
            let said =
                result.note.filter(|_| result.verdict == Verdict::JudgeError).unwrap_or_default();
            let words = said
                .split_whitespace()
                .filter(|word| !word.contains(|c: char| c.is_ascii_digit() || "/\\".contains(c)));
            (result.verdict, result.marks, String::from_iter(words))
        };
        for text in [JUNK, "1\n"].into_iter().filter(|_| !self.spec.is_for_terry()) {
            let output = Content::from_bytes(text);
            let answered = TrialTest { answer: output.clone(), ..case.clone() };
            let without = outcome(self.judge(self.spec, case, output.clone())?);
            if outcome(self.judge(self.spec, &answered, output)?) != without {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Names a protocol under which the checker refuses junk and takes the answer.
    fn advice(&self, has_time: bool) -> Result<String> {
        let Some(own) = self.spec.programs.checker.as_ref().map(|it| it.protocol) else {
            return Ok(String::new());
        };
        let mut spec = self.spec.clone();
        let others = Protocol::ALL
            .iter()
            .filter(|other| ![own, Protocol::Scorer].contains(other) && has_time);
        for (other, case) in others.zip(self.tests.first().into_iter().cycle()) {
            spec.programs.checker.iter_mut().for_each(|checker| checker.protocol = *other);
            let junk = self.judge(&spec, case, Content::from_bytes(JUNK))?;
            let answer = self.judge(&spec, case, case.answer.clone())?;
            let refuses_junk = match self.has_answers() {
                true => junk.marks <= NO_MARKS && answer.marks > NO_MARKS,
                false => junk.verdict == Verdict::WrongAnswer,
            };
            if refuses_junk {
                return Ok(format!(
                    "It is run by the {own} protocol, and seems to speak {other}: upload it with \
                     `checker_protocol={other}`."
                ));
            }
        }
        Ok(format!("It is run by the {own} protocol, and no other suits it better."))
    }

    fn judge(&self, spec: &Spec, case: &TrialTest, output: Content) -> Result<TestResult> {
        let files = Graded::on_trial(case.input.clone(), case.answer.clone(), output, case.worth);
        judge_output(self.runner, spec, &case.test, &files)
    }
}
