//! What becomes of one stored output's result before it is believed.

use super::Result;
use super::judge_output::Graded;
use crate::compare;
use crate::domain::{Hash, Spec, Test, TestResult, Verdict};
use crate::store::{Files, StoreError};

/// Below this many bytes, reading files through is quicker than a move to another thread.
pub const QUICK_BYTES: u64 = 64 << 10;

#[expect(clippy::large_enum_variant, reason = "the large one is nearly every one")]
pub enum Outcome {
    /// With the fingerprint of a wrong output that may answer another input.
    Judged(TestResult, Option<Hash>),
    /// A stored file that it needs is damaged or missing.
    Unreadable(String),
}

impl Outcome {
    /// Before a user is blamed, makes sure that the disk is not at fault. It blocks.
    pub fn of(result: TestResult, spec: &Spec, test: &Test, files: &Graded) -> Result<Self> {
        // A checker may well accept a damaged file, and what it says is kept.
        if result.verdict == Verdict::Accepted && spec.programs.checker.is_none() {
            return Ok(Self::Judged(result, None));
        }
        let input = files.input.as_ref().filter(|_| spec.programs.checker.is_some());
        match [&files.answer, &files.output].into_iter().chain(input).try_for_each(Files::verify) {
            Err(StoreError::Unusable(cause)) => return Ok(Self::Unreadable(cause)),
            verified => verified?,
        }
        let is_unexplained = result.verdict == Verdict::WrongAnswer && result.blind_hint.is_none();
        let could_be =
            |other: &Test| other.answer.is_some_and(|it| files.output.size <= it.size * 4 + 64);
        let is_worth_a_look = is_unexplained && (could_be(test) || spec.tests.iter().any(could_be));
        let fingerprint = is_worth_a_look.then(|| compare::fingerprint(files.output.open()?));
        Ok(Self::Judged(result, fingerprint.transpose()?))
    }
}
