//! `outjudge.yaml`: what a package's own format cannot say. It wins over the rest of the package.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::import::Import;
use super::names::{file_name, folder_of, listing};
use super::{Package, programs, yaml};
use crate::domain::{
    Checker, CheckerFile, CheckerPoints, Dialect, Feedback, NoteKind, Objective, PartMarks,
    Protocol, Rule, Scale, Source, TestGroup, Validator,
};

pub const FILE: &str = "outjudge.yaml";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub rule: Option<Rule>,
    /// That of the main texts.
    pub language: Option<crate::locale::LanguageTag>,
    pub feedback: Option<Feedback>,
    pub attempt_seconds: Option<u32>,
    pub objective: Option<Objective>,
    pub scale: Option<Scale>,
    pub part_marks: Option<PartMarks>,
    pub generator: Option<String>,
    pub solvers: Option<Vec<Program>>,
    pub validators: Option<Vec<Program>>,
    pub checker: Option<Program>,
    pub checker_points: Option<CheckerPoints>,
    pub checker_files: Option<Vec<CheckerFile>>,
    pub groups: Option<Vec<TestGroup>>,
    pub tests: Vec<Test>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub path: String,
    /// Where the file has another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<Protocol>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker_args: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validator_args: Option<Vec<String>>,
}

impl Settings {
    pub fn read(import: &mut Import) -> Self {
        let map = yaml::load(import, FILE);
        let known = "rule feedback attempt_seconds generator solvers validators checker \
            checker_points checker_files groups tests objective scale part_marks language";
        yaml::warn_of_unknown_keys(import, FILE, &map, known);
        yaml::warn_of_unknown_keys(import, FILE, &map["rule"], "mode ignore_case abs_tol rel_tol");
        let Some(mut map) = map.as_object().cloned() else { return Self::default() };
        // Each key is tried alone, so that a fault can name it.
        map.retain(|key, value| {
            let tried = Self::deserialize(serde_json::json!({ key: value }));
            !value.is_null()
                && tried
                    .map_err(|error| import.fault(format!("`{FILE}`: `{key}`: {error}")))
                    .is_ok()
        });
        let settings = Self::deserialize(map).unwrap_or_default();
        if settings.attempt_seconds == Some(0) {
            import.fault(format!("`{FILE}`: `attempt_seconds` must be at least 1"));
        }
        settings
    }

    /// Whether it says that outputs have values, which the format's own scoring cannot mean.
    pub fn states_a_goal(&self) -> bool {
        self.objective.is_some()
            || self.scale.is_some()
            || self.checker_points == Some(CheckerPoints::Value)
            || self.checker.as_ref().is_some_and(|it| it.protocol == Some(Protocol::Scorer))
    }

    pub fn apply(mut self, import: &mut Import) {
        self.apply_programs(import);
        self.apply_dialect(import);
        let package = &mut import.package;
        package.feedback = self.feedback.or(package.feedback);
        package.attempt_seconds = self.attempt_seconds.or(package.attempt_seconds);
        package.objective = self.objective.or(package.objective);
        package.scale = self.scale.or(package.scale);
        package.part_marks = self.part_marks.or(package.part_marks);
        if self.rule.is_some() {
            package.rule = self.rule;
            package.tests.iter_mut().for_each(|test| test.rule = None);
        }
        if let Some(groups) = self.groups {
            package.groups = groups;
            package.tests.iter_mut().for_each(|test| test.weight = 1.0);
            import.note(NoteKind::Recognised, format!("Scoring is as `{FILE}` says."));
        }
        apply_tests(import, &self.tests);
    }

    fn apply_dialect(&self, import: &mut Import) {
        let Package { checker_dialect: dialect, programs, .. } = &mut import.package;
        let stated = Dialect {
            points: self.checker_points.unwrap_or_default(),
            files: self.checker_files.clone(),
        };
        dialect.points = self.checker_points.unwrap_or(dialect.points);
        dialect.files = stated.files.clone().or(dialect.files.take());
        let Some(checker) = &mut programs.checker else { return };
        checker.adopt(dialect);
        let protocol = checker.protocol;
        if !stated.suits(protocol) {
            import.fault(format!(
                "`{FILE}`: `checker_points` or `checker_files` does not suit the {protocol} protocol"
            ));
        }
    }

    fn apply_programs(&mut self, import: &mut Import) {
        let protocol = |program: &Program| program.protocol.unwrap_or(Protocol::Icpc);
        if let Some(path) = self.generator.take() {
            let program = Program { path, name: None, protocol: None };
            import.package.programs.generator = program.load(import);
        }
        if let Some(solvers) = &self.solvers {
            import.package.programs.solvers =
                solvers.iter().filter_map(|it| it.load(import)).collect();
        }
        if let Some(validators) = &self.validators {
            let load =
                |it: &Program| Some(Validator { source: it.load(import)?, protocol: protocol(it) });
            import.package.programs.validators = validators.iter().filter_map(load).collect();
        }
        if let Some(checker) = &self.checker {
            let protocol = protocol(checker);
            import.package.programs.checker =
                checker.load(import).map(|source| Checker::new(source, protocol));
            let Package { programs, missing_checker, .. } = &mut import.package;
            *missing_checker = None;
            // A folder's lone Rust file has been taken for its solver.
            let source = programs.checker.as_ref().map(|checker| &checker.source);
            programs.solvers.retain(|solver| Some(solver) != source);
        }
    }
}

impl Program {
    fn load(&self, import: &mut Import) -> Option<Source> {
        let name = self.name.as_deref().unwrap_or(file_name(&self.path));
        let source = programs::load_as(import, &self.path, name);
        source.map_err(|reason| import.fault(format!("`{FILE}`: {reason}"))).ok()
    }
}

/// Listed tests come in the list's order. Others follow, in the group of their folder's tests.
fn apply_tests(import: &mut Import, listed: &[Test]) {
    let places: HashMap<_, _> =
        listed.iter().enumerate().map(|(at, it)| (&*it.input, at)).collect();
    let folders: HashMap<_, _> =
        listed.iter().map(|it| (folder_of(&it.input), &it.group)).collect();
    for test in &mut import.package.tests {
        let Some(stated) = places.get(&*test.origin).map(|at| &listed[*at]) else {
            if let Some(Some(group)) = folders.get(folder_of(&test.origin)) {
                test.group = Some(group.clone());
            }
            continue;
        };
        replace(&mut test.name, &stated.name);
        replace(&mut test.weight, &stated.weight);
        replace(&mut test.checker_args, &stated.checker_args);
        replace(&mut test.validator_args, &stated.validator_args);
        test.group = stated.group.clone().or(test.group.take());
        test.rule = stated.rule.or(test.rule);
        test.target = stated.target;
    }
    import.package.tests.sort_by_key(|test| places.get(&*test.origin).map_or(usize::MAX, |at| *at));
    let gone: Vec<_> =
        listed.iter().map(|it| &it.input).filter(|input| !import.has(input)).collect();
    if !gone.is_empty() {
        let gone = listing(gone);
        import.note(NoteKind::Warning, format!("`{FILE}` lists inputs that are missing: {gone}."));
    }
}

fn replace<T: Clone>(value: &mut T, stated: &Option<T>) {
    if let Some(stated) = stated {
        value.clone_from(stated);
    }
}
