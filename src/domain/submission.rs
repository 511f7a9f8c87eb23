use serde::{Deserialize, Serialize};

use super::{
    AttemptId, ContestId, FileRef, Hash, Hint, JudgingId, ParticipantId, ProblemId, Spec,
    SubmissionId, Test, TestSetId, Time, UserId, Verdict,
};
use crate::locale::{Text, coded};

/// The name of the one test that an attempt consists of.
pub const ATTEMPT_TEST: &str = "attempt";

#[derive(Clone, Debug)]
pub struct Submission {
    pub id: SubmissionId,
    /// Who sent it.
    pub user_id: UserId,
    /// Whom it counts for.
    pub participant_id: ParticipantId,
    pub problem_id: ProblemId,
    /// The set whose inputs the user was given.
    pub test_set_id: TestSetId,
    pub contest_id: Option<ContestId>,
    pub attempt_id: Option<AttemptId>,
    pub submitted_at: Time,
    /// It came too late to score.
    pub late: bool,
    /// It came after the deadline, but within the time for late work.
    pub overdue: bool,
    pub void: bool,
    /// Whether an admin has deleted its files.
    pub purged: bool,
    /// The newest judging.
    pub judging_id: Option<JudgingId>,
    /// In the order of sending, and each under a name of its own.
    pub sources: Vec<NamedFile>,
    pub ignored: Vec<String>,
    pub outputs: Vec<Output>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedFile {
    pub name: String,
    pub file: FileRef,
}

/// An output belongs to an input. The test's name only chooses among equal inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub test: String,
    pub sample: bool,
    pub input: Hash,
    /// The file's name as it was sent.
    pub name: String,
    pub file: FileRef,
}

impl Submission {
    /// What it takes of its owner's quota.
    pub fn bytes(&self) -> u64 {
        let outputs = self.outputs.iter().map(|output| output.file.size);
        outputs.chain(self.sources.iter().map(|source| source.file.size)).sum()
    }

    pub fn has_secret_output(&self) -> bool {
        self.outputs.iter().any(|output| !output.sample)
    }
}

/// One grading of a submission against one test set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judging {
    pub test_set_id: TestSetId,
    pub judged_at: Time,
    pub verdict: Verdict,
    pub score: f64,
    /// In test order. A test without an entry is `missing`.
    pub results: Vec<TestResult>,
}

/// All that the judge knows of one output. Only part of it may be shown to the user.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    /// The test's position in its set; 0 for an attempt.
    pub test: usize,
    pub verdict: Verdict,
    /// From 0 to 1.
    pub marks: f64,
    /// Of a valid output, where the set has a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// The best hint, where it is not `blind_hint`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "coded")]
    pub hint: Option<Text>,
    /// A hint that owes nothing to the answer.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "coded")]
    pub blind_hint: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// For admins: a checker's message, or why our side failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// For admins: the user to whose personal input this is the right answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers_input_of: Option<String>,
}

impl TestResult {
    pub fn new(test: usize, verdict: Verdict) -> Self {
        Self {
            test,
            verdict,
            marks: if verdict == Verdict::Accepted { 1.0 } else { 0.0 },
            value: None,
            line: None,
            hint: None,
            blind_hint: None,
            expected: None,
            found: None,
            note: None,
            answers_input_of: None,
        }
    }

    pub fn judge_error(test: usize, cause: impl ToString) -> Self {
        Self { note: Some(cause.to_string()), ..Self::new(test, Verdict::JudgeError) }
    }

    pub fn with_hints(self, best: Option<Hint>, blind: Option<Hint>) -> Self {
        let hint = best.filter(|best| Some(best) != blind.as_ref()).map(|hint| hint.text);
        let blind_hint = blind.filter(|hint| !hint.from_answer).map(|hint| hint.text);
        Self { hint, blind_hint, ..self }
    }
}

/// One personal, timed input that has been given out.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub id: AttemptId,
    pub problem_id: ProblemId,
    /// The set whose solver gave the answer.
    pub test_set_id: TestSetId,
    pub input: FileRef,
    pub answer: FileRef,
    pub participant_id: ParticipantId,
    pub contest_id: Option<ContestId>,
    pub given_at: Time,
    pub expires_at: Time,
    pub submission_id: Option<SubmissionId>,
}

impl Attempt {
    pub fn is_live(&self, now: Time) -> bool {
        self.submission_id.is_none() && now <= self.expires_at
    }

    /// It is judged as most tests of `spec` are.
    pub fn as_test(&self, spec: &Spec) -> Test {
        Test {
            answer: Some(self.answer),
            rule: spec.usual(|test| &test.rule),
            checker_args: spec.usual(|test| &test.checker_args),
            ..Test::new(ATTEMPT_TEST, self.input)
        }
    }
}
