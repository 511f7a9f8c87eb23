use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{
    Aggregation, Checker, Goal, Hash, ProblemId, Programs, Protocol, Rule, Scale, TestSetId, Time,
};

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
    /// What it costs when a test of a group has a wrong output or none. A valid output that earns
    /// nothing is not rejected.
    #[derive(Default)]
    OnReject {
        /// Only that test's marks.
        #[default]
        Continue = "continue",
        /// Also those of the group's later tests.
        Break = "break",
        /// The group's points.
        VoidGroup = "void_group",
        /// The points of every group.
        VoidProblem = "void_problem",
    }
}

impl OnReject {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

word_enum! {
    /// What an output that is partly right earns, where no checker judges it.
    #[derive(Default)]
    PartMarks {
        #[default]
        None = "none",
        /// The share of its lines that are right.
        Lines = "lines",
        /// The share of its blocks that are right, each of which starts with `Case k:` or `Case #k:`.
        Cases = "cases",
    }
}

impl PartMarks {
    pub const GUESSING: &str = "With part marks, guessing earns half the points where answers have \
        two values, and the marks tell users how many of their guesses were right.";

    pub fn is_none(&self) -> bool {
        *self == Self::None
    }
}

/// Secret tests that score together. A set without groups shares 100 points by weight; in a set
/// with groups every secret test is in one, and the total is the sum of their points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Group)]
pub struct TestGroup {
    pub name: String,
    pub points: f64,
    pub aggregation: Aggregation,
    /// Earlier groups that must be wholly right for this one to score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    #[serde(default, skip_serializing_if = "OnReject::is_default")]
    pub on_reject: OnReject,
}

impl TestGroup {
    /// A group that needs no other, and in which a rejected test costs only its own marks.
    pub fn new(name: &str, points: f64, aggregation: Aggregation) -> Self {
        let (requires, on_reject) = Default::default();
        Self { name: name.into(), points, aggregation, requires, on_reject }
    }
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
    /// What outputs are judged against, where a sample shows users another answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged_answer: Option<String>,
    /// The value that earns full marks under [`Scale::Target`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The value of its answer, or else of a solver's output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<f64>,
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
            judged_answer: None,
            target: None,
            baseline: None,
        }
    }

    pub fn target_in_force(&self) -> Option<f64> {
        self.target.or(self.baseline)
    }
}

/// Everything that decides a verdict and a score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    pub rule: Rule,
    pub limits: Limits,
    pub groups: Vec<TestGroup>,
    pub tests: Vec<Test>,
    pub programs: Programs,
    /// It has one exactly if its checker gives values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "PartMarks::is_none")]
    pub part_marks: PartMarks,
}

impl Spec {
    pub fn scale(&self) -> Option<Scale> {
        self.goal.map(|goal| goal.scale)
    }

    pub fn is_open_ended(&self) -> bool {
        self.goal.is_some_and(Goal::is_open_ended)
    }

    pub fn has_scorer(&self) -> bool {
        self.programs.checker.as_ref().is_some_and(Checker::is_scorer)
    }

    pub fn rule_of(&self, test: &Test) -> Rule {
        test.rule.unwrap_or(self.rule)
    }

    /// The points of a secret test's group, or of a set without groups.
    pub fn group_points(&self, test: &Test) -> f64 {
        let group = self.groups.iter().find(|group| test.group.as_ref() == Some(&group.name));
        group.map_or(100.0, |group| group.points)
    }

    pub fn secret_tests(&self) -> impl Iterator<Item = &Test> + Clone {
        self.tests.iter().filter(|test| !test.sample)
    }

    /// What most of the secret tests have, and so what a new test or a personal input gets.
    pub fn usual<T: Clone + Default + PartialEq>(&self, setting: impl Fn(&Test) -> &T) -> T {
        let mut counts: Vec<(&T, usize)> = Vec::new();
        for value in self.secret_tests().map(setting) {
            match counts.iter_mut().find(|(known, _)| *known == value) {
                Some((_, count)) => *count += 1,
                None => counts.push((value, 1)),
            }
        }
        let commonest = counts.into_iter().rev().max_by_key(|(_, count)| *count);
        commonest.map(|(value, _)| value.clone()).unwrap_or_default()
    }

    /// [`Self::can_make_attempts`] in words, for refusals.
    pub const ATTEMPTS_NEED: &str = "a generator with a solver, or with a checker that is Terry's \
        or has no stored tests to judge, and a scale other than `relative` and `target`";

    pub fn can_make_attempts(&self) -> bool {
        let Programs { generator, solvers, checker, .. } = &self.programs;
        let needs_no_answer = checker.is_some() && self.has_only_attempts() || self.is_for_terry();
        // A personal input has neither a target nor anybody else's value to be held against.
        let has_scale = self.scale().is_none_or(|scale| scale == Scale::Raw);
        generator.is_some() && (!solvers.is_empty() || needs_no_answer) && has_scale
    }

    pub fn has_only_attempts(&self) -> bool {
        self.secret_tests().next().is_none()
    }

    /// Its checker reads no answer, and its generator takes Terry's arguments.
    pub fn is_for_terry(&self) -> bool {
        self.programs.checker.as_ref().is_some_and(|it| it.protocol == Protocol::Terry)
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
#[derive(Clone, Debug)]
pub struct TestSet {
    pub id: TestSetId,
    pub problem_id: ProblemId,
    pub version: u32,
    pub status: SetStatus,
    /// Why it was made, as users are told after a rejudge.
    pub reason: String,
    pub created_at: Time,
    pub errors: Vec<String>,
    pub report: Vec<Note>,
    pub spec: Spec,
}
