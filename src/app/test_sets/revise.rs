//! Changes that an admin makes to a test set's settings, and what any set must satisfy.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Deserializer};

use crate::app::{Error, Result, require};
use crate::domain::{
    Aggregation, Limits, Objective, PartMarks, ProgramRole, Programs, Rule, Scale, Spec, TestGroup,
    check_label,
};

pub(super) const UNANSWERED: &str = "this input has no answer, and there is no solver to make one.";

/// Describes [`Rule`] in the OpenAPI document, whose traits the public type must not promise.
pub enum RuleSchema {}

impl utoipa::PartialSchema for RuleSchema {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::ObjectBuilder;
        let modes = ObjectBuilder::new().schema_type(utoipa::openapi::Type::String);
        ObjectBuilder::new()
            .description(Some("When an output matches an answer."))
            .property("mode", modes.enum_values(Some(["lines", "tokens", "exact"])))
            .property("ignore_case", bool::schema())
            .property("abs_tol", Option::<f64>::schema())
            .property("rel_tol", Option::<f64>::schema())
            .into()
    }
}

impl utoipa::ToSchema for RuleSchema {
    fn name() -> std::borrow::Cow<'static, str> {
        "Rule".into()
    }
}

/// What is left out comes from the package, or carries over.
#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetChanges {
    #[schema(value_type = Option<RuleSchema>)]
    pub rule: Option<Rule>,
    pub limits: Option<Limits>,
    /// For a scorer, or a checker whose points have no maximum.
    pub objective: Option<Objective>,
    /// Likewise. It starts as `raw` under `max`, and as `relative` under `min`.
    pub scale: Option<Scale>,
    /// For a problem without a checker.
    pub part_marks: Option<PartMarks>,
    /// An empty list shares 100 points among the secret tests.
    pub groups: Option<Vec<TestGroup>>,
    #[serde(default)]
    pub tests: Vec<TestChanges>,
    /// Programs that must not carry over.
    #[serde(default)]
    pub remove: Vec<ProgramRole>,
}

#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TestChanges {
    pub name: String,
    pub sample: Option<bool>,
    pub group: Option<String>,
    pub weight: Option<f64>,
    /// The value that earns full marks under the scale `target`. Null leaves that to its answer.
    #[serde(default, deserialize_with = "stated")]
    #[schema(value_type = Option<f64>)]
    pub target: Option<Option<f64>>,
    /// Leaves the test out of the set.
    #[serde(default)]
    pub remove: bool,
}

/// Tells null from a field that is left out.
fn stated<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<f64>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl SetChanges {
    pub(super) fn remove_programs(&self, programs: &mut Programs) {
        for role in &self.remove {
            match role {
                ProgramRole::Solver => programs.solvers.clear(),
                ProgramRole::Validator => programs.validators.clear(),
                ProgramRole::Checker => programs.checker = None,
                ProgramRole::Generator => programs.generator = None,
            }
        }
    }

    pub(super) fn apply(self, spec: &mut Spec) -> Result<()> {
        if let Some(rule) = self.rule.filter(|rule| *rule != spec.rule) {
            spec.rule = rule;
            spec.tests.iter_mut().for_each(|test| test.rule = None);
        }
        spec.limits = self.limits.unwrap_or(spec.limits);
        if let Some(groups) = self.groups {
            spec.groups = groups;
        }
        let mut changes: HashMap<String, TestChanges> =
            self.tests.into_iter().map(|test| (test.name.clone(), test)).collect();
        let grouped = !spec.groups.is_empty();
        spec.tests.retain_mut(|test| {
            let change = changes.remove(&test.name).unwrap_or_default();
            test.sample = change.sample.unwrap_or(test.sample);
            test.group = change.group.or(test.group.take()).filter(|_| grouped && !test.sample);
            test.weight = change.weight.unwrap_or(test.weight);
            test.target = change.target.unwrap_or(test.target);
            !change.remove
        });
        Error::check(
            changes
                .keys()
                .map(|name| ("tests", Err(format!("There is no test named {name}.").into()))),
        )
    }
}

/// Lists everything that is wrong with a set on its face.
pub(super) fn check_spec(spec: &Spec) -> Result<()> {
    let Spec { rule, limits, groups, tests, programs, .. } = spec;
    let in_range = |number: f64| (0.0..=1e9).contains(&number);
    let mut checks = vec![
        (
            "rule",
            require(
                rule.abs_tol.into_iter().chain(rule.rel_tol).all(in_range),
                "A tolerance is from 0 to 1e9.",
            ),
        ),
        (
            "limits",
            require(
                (1..=600_000).contains(&limits.time_ms),
                "The time limit is from 1 ms to 600 s.",
            ),
        ),
        (
            "limits",
            require(
                (1..=65_536).contains(&limits.memory_mib),
                "The memory limit is from 1 MiB to 64 GiB.",
            ),
        ),
        (
            "tests",
            require(
                !spec.has_only_attempts() || spec.can_make_attempts() && programs.checker.is_some(),
                "A test set needs a secret test, or else a generator and a checker.",
            ),
        ),
        (
            "groups",
            require(
                groups.is_empty() || groups.iter().any(|it| it.points > 0.0),
                "No group has points.",
            ),
        ),
    ];
    let used: HashSet<&str> = tests.iter().filter_map(|test| test.group.as_deref()).collect();
    let mut earlier = HashSet::new();
    for TestGroup { name, points, requires, .. } in groups {
        let fault =
            |holds: bool, text: &str| ("groups", require(holds, format!("Group {name} {text}")));
        checks.extend([
            ("groups", check_label("group's name", name)),
            fault(in_range(*points), "must have from 0 to 1e9 points."),
            fault(used.contains(&**name) || spec.has_only_attempts(), "has no tests."),
            fault(
                requires.iter().all(|it| earlier.contains(it)),
                "can only require earlier groups.",
            ),
            fault(earlier.insert(name), "is listed twice."),
        ]);
    }
    let secret = || tests.iter().filter(|test| !test.sample);
    let weighted: HashSet<_> = secret().filter(|it| it.weight != 0.0).map(|it| &it.group).collect();
    let means = groups.iter().filter(|it| it.aggregation == Aggregation::Sum && it.points > 0.0);
    for name in means.map(|it| Some(it.name.clone())).chain(groups.is_empty().then_some(None)) {
        if !weighted.contains(&name) && secret().any(|test| test.group == name) {
            let whose = name.map_or("the set".into(), |name| format!("group {name}"));
            checks
                .push(("tests", Err(format!("Every secret test of {whose} has weight 0.").into())));
        }
    }
    // A checker may need no answers at all. Its trial then shows whether that is so.
    let has_answers =
        tests.iter().any(|test| !test.sample && test.answer.is_some_and(|it| it.size > 0));
    let needs_answers = programs.solvers.is_empty()
        && (programs.checker.is_none() || has_answers && !spec.has_scorer());
    for test in tests {
        let fault = |text: &str| ("tests", Err(format!("{}: {text}", test.origin).into()));
        if test.answer.is_none() && needs_answers {
            checks.push(fault(UNANSWERED));
        }
        if !test.sample
            && !groups.is_empty()
            && !test.group.as_ref().is_some_and(|it| earlier.contains(it))
        {
            checks.push((
                "tests",
                Err(format!("Test {} is in none of the groups.", test.name).into()),
            ));
        }
        if !in_range(test.weight) {
            checks.push(fault("a weight is from 0 to 1e9."));
        }
    }
    Error::check(checks)
}
