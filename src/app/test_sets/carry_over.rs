//! What a new test set keeps of the one before it.

use std::collections::{HashMap, HashSet};

use crate::archive::Content;
use crate::domain::{FileRef, Note, NoteKind, ProgramRole, Spec, Test, TestGroup};
use crate::package::{Package, PackageTest};
use crate::store::file_ref;

/// A package's tests in place of those of `base`, with the gaps in its settings filled from it.
/// A plain archive states few settings, so more carries over to it.
pub(super) fn replace_tests(
    mut package: Package,
    base: &Spec,
    needs_checker: bool,
    contents: &mut Vec<Content>,
    report: &mut Vec<Note>,
) -> Spec {
    let stated = Stated::by(&package);
    let mut tests: Vec<Test> = package.tests.drain(..).map(|it| store_test(it, contents)).collect();
    let Package { plain, mut programs, mut groups, .. } = package;
    let old = base.programs.clone();
    // No other judge's format has a place for a generator, and one is of no use without a solver.
    programs.generator = programs.generator.or(old.generator);
    let needs_solver = programs.generator.is_some() || tests.iter().any(|test| !test.supplied);
    if programs.solvers.is_empty() && (plain || needs_solver) {
        programs.solvers = old.solvers;
    }
    if plain || needs_checker {
        programs.checker = programs.checker.or(old.checker);
    }
    if plain {
        if programs.validators.is_empty() {
            programs.validators = old.validators;
        }
        carry_test_settings(&mut tests, stated, base, report);
        if !stated.groups {
            groups = groups_in_use(&base.groups, &mut tests);
        }
        if groups.is_empty() && !base.groups.is_empty() {
            let text =
                "The tests have other names than before, so the groups were not carried over.";
            report.push(Note::new(NoteKind::Warning, text));
        }
    }
    let (rule, limits) = (package.rule.unwrap_or(base.rule), package.limits.unwrap_or(base.limits));
    Spec { rule, limits, groups, tests, programs, ..Spec::default() }
}

/// A test as a set holds it. Its files are added to `contents`.
pub(super) fn store_test(test: PackageTest, contents: &mut Vec<Content>) -> Test {
    contents.extend([&test.input].into_iter().chain(&test.answer).cloned());
    Test {
        sample: test.sample,
        group: test.group,
        weight: test.weight,
        answer: test.answer.as_ref().map(file_ref),
        supplied: test.answer.is_some(),
        origin: test.origin,
        rule: test.rule,
        checker_args: test.checker_args,
        validator_args: test.validator_args,
        judged_answer: test.judged_answer,
        target: test.target,
        ..Test::new(&test.name, file_ref(&test.input))
    }
}

/// What a package says for all its tests, so that no test inherits it.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    groups: bool,
    rule: bool,
}

impl Stated {
    pub(super) fn by(package: &Package) -> Self {
        Self { groups: !package.groups.is_empty(), rule: package.rule.is_some() }
    }

    /// Gives a test each setting of its namesake that the upload does not give it. A name never
    /// makes a secret test public.
    pub(super) fn inherit(self, test: &mut Test, was: &Test) {
        test.sample = was.sample;
        if !self.groups {
            test.group.clone_from(&was.group);
            test.weight = if test.weight == 1.0 { was.weight } else { test.weight };
        }
        self.inherit_judging(test, was);
    }

    /// A new test is judged and validated as most tests of `base` are.
    pub(super) fn start_new<'a>(
        self,
        tests: impl Iterator<Item = &'a mut Test>,
        base: &Spec,
        report: &mut Vec<Note>,
    ) {
        let Some(any) = base.secret_tests().next() else { return };
        let usual = Test {
            rule: base.usual(|test| &test.rule),
            checker_args: base.usual(|test| &test.checker_args),
            validator_args: base.usual(|test| &test.validator_args),
            ..any.clone()
        };
        let mut names = Vec::new();
        for test in tests {
            self.inherit_judging(test, &usual);
            names.push(format!("`{}`", test.name));
        }
        let is_usual = |it: &Test| (it.rule, &it.checker_args) == (usual.rule, &usual.checker_args);
        if !names.is_empty() && !base.secret_tests().all(is_usual) {
            report.push(Note::new(NoteKind::Warning, format!(
                "The earlier tests differ in their rules or checker arguments. The new {} got the commonest.",
                names.join(", ")
            )));
        }
    }

    fn inherit_judging(self, test: &mut Test, from: &Test) {
        test.rule = test.rule.or(from.rule.filter(|_| !self.rule));
        for (own, other) in [
            (&mut test.checker_args, &from.checker_args),
            (&mut test.validator_args, &from.validator_args),
        ] {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
    }
}

fn carry_test_settings(tests: &mut Vec<Test>, stated: Stated, base: &Spec, report: &mut Vec<Note>) {
    let mut old: HashMap<String, &Test> =
        base.tests.iter().map(|it| (it.name.to_lowercase(), it)).collect();
    let (mut new, mut has_samples) = (Vec::new(), false);
    for test in tests.iter_mut() {
        let was = old.remove(&test.name.to_lowercase());
        has_samples |= test.sample && was.is_none_or(|was| was.sample);
        match was {
            Some(was) => stated.inherit(test, was),
            None => new.push(test),
        }
    }
    stated.start_new(new.into_iter(), base, report);
    let unused = |test: &&Test| test.sample && old.contains_key(&test.name.to_lowercase());
    let samples: Vec<Test> = base.tests.iter().filter(unused).cloned().collect();
    if !samples.is_empty() && !has_samples {
        report.push(Note::new(
            NoteKind::Recognised,
            "The upload has no samples, so the earlier ones stay.",
        ));
        tests.splice(0..0, samples);
    }
}

/// Those of `groups` that still have a test, unless none of them has points.
fn groups_in_use(groups: &[TestGroup], tests: &mut [Test]) -> Vec<TestGroup> {
    let used: HashSet<String> = tests.iter().filter_map(|test| test.group.clone()).collect();
    let mut groups: Vec<TestGroup> =
        groups.iter().filter(|it| used.contains(&it.name)).cloned().collect();
    groups.iter_mut().for_each(|group| group.requires.retain(|name| used.contains(name)));
    if groups.iter().all(|group| group.points == 0.0) {
        tests.iter_mut().for_each(|test| test.group = None);
        groups.clear();
    }
    groups
}

/// Puts each secret test that is new and has no group into that of its neighbour, and says so.
pub(super) fn group_new_tests(spec: &mut Spec, base: &Spec, report: &mut Vec<Note>) {
    let known: HashSet<String> = base.tests.iter().map(|test| test.name.to_lowercase()).collect();
    let Some(mut group) = spec.secret_tests().find_map(|test| test.group.clone()) else { return };
    for test in spec.tests.iter_mut().filter(|test| !test.sample) {
        if let Some(own) = &test.group {
            group.clone_from(own);
        } else if !known.contains(&test.name.to_lowercase()) {
            test.group = Some(group.clone());
            report.push(Note::new(
                NoteKind::Warning,
                format!(
                    "The new test `{}` was put in group `{group}`, like the test beside it.",
                    test.name
                ),
            ));
        }
    }
}

/// Says which programs come from the earlier set, since nothing in the upload shows them.
pub(super) fn note_kept_programs(spec: &Spec, base: &Spec, report: &mut Vec<Note>) {
    let earlier: Vec<_> = ProgramRole::sources(&base.programs).collect();
    let kept = ProgramRole::sources(&spec.programs).filter(|program| earlier.contains(program));
    let kept: Vec<String> = kept.map(|(role, it)| format!("the {role} `{}`", it.name)).collect();
    if !kept.is_empty() {
        report.push(Note::new(NoteKind::Recognised, format!("As before: {}.", kept.join(", "))));
    }
}

/// An answer is computed once for each solver and input: it is kept while the solver is the
/// same, and computed again when it is not. Without a solver, the answers at hand are final.
pub(super) fn settle_answers(spec: &mut Spec, base: &Spec) {
    let same_solver = spec.programs.solvers == base.programs.solvers;
    // A test of a failed set can have been run and still have no answer.
    let is_computed = |test: &&Test| !test.supplied && test.usage.and(test.answer).is_some();
    let computed = base.tests.iter().filter(|_| same_solver).filter(is_computed);
    let computed: HashMap<_, &Test> = computed.map(|test| (test.input.hash, test)).collect();
    for test in &mut spec.tests {
        // Where there never was a solver, an empty file only stands in for a checker's answer.
        let is_real = |answer: FileRef| answer.size > 0 || !base.programs.solvers.is_empty();
        test.supplied |= spec.programs.solvers.is_empty() && test.answer.is_some_and(is_real);
        let known =
            computed.get(&test.input.hash).filter(|_| !test.supplied && spec.limits == base.limits);
        test.usage = known.and_then(|known| known.usage);
        if !test.supplied {
            test.answer = known.and_then(|known| known.answer);
        }
    }
}
