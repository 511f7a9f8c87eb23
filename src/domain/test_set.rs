use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Hash, ProblemId, Programs, Rule, TestSetId, Time};

/// What a reference solver may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Limits {
    pub time_ms: u64,
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_ms: 2000, memory_mib: 1024 }
    }
}

word_enum! {
    /// How the marks of a group's tests, each from 0 to 1, become its share of the points.
    Aggregation {
        /// The mean, by the tests' weights.
        Sum = "sum",
        /// The lowest.
        Min = "min",
        /// The highest.
        Max = "max",
        /// Everything when every test is right, and otherwise nothing.
        AllOrNothing = "all_or_nothing",
    }
}

/// Secret tests that score together. A set without groups shares 100 points by weight; in a set
/// with groups every secret test is in one, and the total is the sum of their points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub aggregation: Aggregation,
    /// Earlier groups that must be wholly right for this one to score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
}

word_enum! {
    /// What a line of an import report is about.
    NoteKind {
        Recognised = "recognised",
        Converted = "converted",
        Approximated = "approximated",
        Ignored = "ignored",
        Warning = "warning",
    }
}

/// One line of an import report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
}

impl Note {
    pub fn new(kind: NoteKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}

/// Names a stored file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRef {
    pub hash: Hash,
    pub size: u64,
}

/// What the reference solver took on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Usage {
    pub time_ms: u64,
    pub memory_kib: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub name: String,
    pub sample: bool,
    pub group: Option<String>,
    pub weight: f64,
    pub input: FileRef,
    /// Every test of a ready set has one.
    pub answer: Option<FileRef>,
    /// Whether the answer came as a file, and not from the solver.
    pub supplied: bool,
    /// Of the answer's tokens: it finds outputs that were sent under the wrong name.
    pub fingerprint: Option<Hash>,
    pub usage: Option<Usage>,
    /// The input's path in what was uploaded.
    pub origin: String,
    /// Only where it differs from the set's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checker_args: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub validator_args: Vec<String>,
}

impl Test {
    /// A secret test with no answer yet and no settings of its own.
    pub fn new(name: &str, input: FileRef) -> Self {
        Self {
            name: name.into(),
            sample: false,
            group: None,
            weight: 1.0,
            input,
            answer: None,
            supplied: false,
            fingerprint: None,
            usage: None,
            origin: name.into(),
            rule: None,
            checker_args: Vec::new(),
            validator_args: Vec::new(),
        }
    }
}

/// Everything that decides a verdict and a score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    pub rule: Rule,
    pub limits: Limits,
    pub groups: Vec<Group>,
    pub tests: Vec<Test>,
    pub programs: Programs,
}

impl Spec {
    pub fn rule_of(&self, test: &Test) -> Rule {
        test.rule.unwrap_or(self.rule)
    }

    /// What users are told has changed since `old`, in words that give no answer away.
    pub fn changes_since(&self, old: &Self) -> Vec<String> {
        let before: HashMap<&str, &Test> = old.tests.iter().map(|t| (&*t.name, t)).collect();
        let pairs = self.tests.iter().filter_map(|new| Some((*before.get(&*new.name)?, new)));
        let pairs: Vec<(&Test, &Test)> = pairs.collect();
        let count =
            |differ: fn(&Test, &Test) -> bool| pairs.iter().filter(|p| differ(p.0, p.1)).count();
        let counted = [
            ("tests added", self.tests.len() - pairs.len()),
            ("tests removed", old.tests.len().saturating_sub(pairs.len())),
            ("inputs replaced", count(|a, b| a.input != b.input)),
            ("answers corrected", count(|a, b| a.input == b.input && a.answer != b.answer)),
        ];
        let regrouped =
            count(|a, b| (a.sample, &a.group, a.weight) != (b.sample, &b.group, b.weight));
        let flagged = [
            ("a new comparison rule", self.rule != old.rule || count(|a, b| a.rule != b.rule) > 0),
            ("a new checker", self.programs.checker != old.programs.checker),
            ("new scoring", self.groups != old.groups || regrouped > 0),
        ];
        let counted =
            counted.iter().filter(|(_, n)| *n > 0).map(|(what, n)| format!("{what}: {n}"));
        counted
            .chain(flagged.iter().filter(|(_, is)| *is).map(|(what, _)| what.to_string()))
            .collect()
    }

    pub fn can_make_attempts(&self) -> bool {
        self.programs.generator.is_some() && !self.programs.solvers.is_empty()
    }
}

word_enum! {
    SetStatus {
        Preparing = "preparing",
        Ready = "ready",
        Failed = "failed",
    }
}

/// A numbered version of a problem's tests. Once it has left `Preparing` it never changes.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct TestSet {
    pub id: TestSetId,
    pub problem_id: ProblemId,
    pub version: u32,
    pub status: SetStatus,
    /// Why it was made, as users are told after a rejudge.
    pub reason: String,
    pub created_at: Time,
    #[sqlx(json)]
    pub errors: Vec<String>,
    #[sqlx(json)]
    pub report: Vec<Note>,
    #[sqlx(json)]
    pub spec: Spec,
}
