//! The parts of the API's replies that the client reads. It trusts none of them.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Result;
use super::terminal::clean;
use crate::domain::{Circumstances, Hash, Rule, Time, Uncounted, Verdict};

/// A reply as the client reads it, and whole for `--json`.
pub struct Reply<T> {
    pub value: T,
    pub json: Value,
}

impl<T: DeserializeOwned> Reply<T> {
    pub(super) fn new(json: Value) -> Result<Self> {
        let fault = |error: serde_json::Error| {
            format!("the judge's reply was not understood: {}", clean(&error.to_string()))
        };
        Ok(Self { value: T::deserialize(&json).map_err(fault)?, json })
    }
}

/// Text from the server. It prints without anything that a terminal would act on.
#[derive(Clone, Deserialize)]
pub struct Text(pub String);

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&clean(&self.0))
    }
}

#[derive(Deserialize)]
pub struct Problem {
    pub test_set: u32,
    pub tests: Vec<Test>,
    /// None where a checker judges.
    pub rule: Option<Rule>,
    pub attempts_only: bool,
    /// The user's live one.
    pub attempt: Option<Attempt>,
    pub attempt_seconds: Option<u32>,
    pub require_source: bool,
    pub locked: Option<Text>,
    #[serde(default)]
    pub late_loss: f64,
}

#[derive(Deserialize)]
pub struct Test {
    pub name: Text,
    pub sample: bool,
    pub input_url: String,
    pub input_sha256: Hash,
    pub input_size: u64,
    pub answer_url: Option<String>,
    /// Where it differs from the problem's.
    pub rule: Option<Rule>,
}

impl Test {
    /// Fails for a name that would lead out of a folder.
    pub fn file_name(&self, extension: &str) -> Result<String> {
        let name = format!("{}.{extension}", self.name.0);
        let is_odd = |c: char| c.is_control() || c == '\\' || cfg!(windows) && c == ':';
        if name.contains(is_odd) || Path::new(&name).file_name() != Some(name.as_ref()) {
            return Err(format!("the test `{}` has a name that no file can have", self.name).into());
        }
        Ok(name)
    }
}

#[derive(Clone, Deserialize)]
pub struct Attempt {
    pub id: uuid::Uuid,
    pub input_url: String,
    pub expires_at: Time,
}

#[derive(Deserialize)]
pub struct Submission {
    pub id: uuid::Uuid,
    pub problem: Text,
    pub contest: Option<Text>,
    pub submitted_at: Time,
    pub status: Text,
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
    pub total: f64,
    #[serde(default)]
    pub unbounded: bool,
    pub late: bool,
    /// Where late work scores.
    pub late_loss: Option<f64>,
    pub void: bool,
    pub withheld: bool,
    pub samples_only: bool,
    /// A judge of the first release sends none, and a later one may know more reasons.
    uncounted: Option<String>,
    pub tests: Vec<TestResult>,
    pub ignored: Vec<Text>,
}

impl Submission {
    pub fn uncounted(&self) -> Option<Uncounted> {
        let (void, late) = (self.void, self.late && self.late_loss.is_none());
        (self.uncounted.as_ref().and_then(|word| word.parse().ok()))
            .or(Uncounted::of(Circumstances { void, late, is_attempt: false, contest: None }))
            .or(self.samples_only.then_some(Uncounted::SamplesOnly))
    }
}

#[derive(Deserialize)]
pub struct TestResult {
    pub name: Text,
    pub sample: bool,
    pub verdict: Verdict,
    pub marks: Option<f64>,
    pub value: Option<f64>,
    pub best_value: Option<f64>,
    pub best_submission: Option<uuid::Uuid>,
    #[serde(default)]
    pub improved: bool,
    pub line: Option<u64>,
    pub hint: Option<Text>,
    pub expected: Option<Text>,
    pub found: Option<Text>,
}
