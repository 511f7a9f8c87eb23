//! Trying a checker that gives values. Junk may be valid for it, so this only sees that it starts.

use super::Result;
use super::judge_output::{Graded, ask_checker, result_of};
use super::toolkit::Findings;
use super::trial::{JUNK, Trial};
use crate::archive::Content;
use crate::domain::{Note, NoteKind, Verdict};
use crate::locale::Text;

/// In the words of a scorer that has not got as far as the output, in lower case.
const FALSE_STARTS: [&str; 8] = [
    "usage:",
    "nameerror:",
    "eoferror:",
    "attributeerror: module",
    "sys.argv[3]",
    "filenotfounderror:",
    "permissionerror:",
    "no such file or directory",
];

impl Trial<'_> {
    /// As [`Self::run`].
    pub(super) fn run_on_scorer(
        &self,
        mut doubt: Option<String>,
        findings: &mut Findings,
    ) -> Result<Option<String>> {
        let (Self { runner, spec, .. }, Some(checker), Some(case)) =
            (self, &self.spec.programs.checker, self.tests.first())
        else {
            return Ok(doubt);
        };
        let (name, junk) = (&checker.source.name, Content::from_bytes(JUNK));
        let files = Graded::on_trial(case.input.clone(), case.answer.clone(), junk, case.worth);
        let program = runner.build(&checker.source);
        let said = program.and_then(|it| ask_checker(runner, (checker, &it), &case.test, &files));
        if let Some(failure) = said.as_ref().err().filter(|failure| failure.cannot_start()) {
            findings.errors.push(format!("The scorer {name} {failure}"));
            return Ok(None);
        }
        let result = result_of(said, spec, &case.test, &files)?;
        let words = result
            .note
            .clone()
            .into_iter()
            .chain(result.blind_hint.as_ref().map(Text::to_string))
            .map(|it| it.to_lowercase());
        let is_false_start =
            words.into_iter().any(|it| FALSE_STARTS.iter().any(|sign| it.contains(sign)));
        let said = result
            .blind_hint
            .or(result.hint)
            .or(result.note.map(Into::into))
            .unwrap_or("nothing".into());
        let has_worked = spec.tests.iter().any(|test| test.baseline.is_some());
        match (result.verdict, result.value) {
            (_, Some(value)) => {
                let text = format!(
                    "The scorer takes the word \"garbage\" as valid, with the value {value}."
                );
                findings.notes.push(Note::new(NoteKind::Recognised, text));
            }
            (Verdict::JudgeError, _) => findings.warn(format!(
                "Users who send junk get a judge error, and not an invalid output. {said}"
            )),
            _ if is_false_start && !has_worked => {
                doubt.get_or_insert(format!(
                    "The scorer seems to fail before it reads an output, and would then call every \
                     one invalid. It is run as `{name} INPUT OUTPUT`, and says: {said}."
                ));
            }
            _ => {
                let text =
                    format!("The scorer calls the word \"garbage\" invalid, and says: {said}");
                findings.notes.push(Note::new(NoteKind::Recognised, text));
            }
        }
        doubt.iter().for_each(|it| {
            findings.warn(format!("{it} The set goes live only on an admin's word."))
        });
        Ok(doubt)
    }
}
