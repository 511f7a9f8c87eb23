//! What a new test set keeps of the one before it.

use std::collections::HashMap;

use super::ProgramRole;
use crate::archive::Content;
use crate::domain::{Group, Note, NoteKind, Spec, Test};
use crate::package::Package;
use crate::store::file_ref;

/// A package's tests and settings, with the gaps filled from `base`. A plain archive states no
/// settings, so more carries over to it.
pub(super) fn merge(
    package: Package,
    base: &Spec,
    needs_checker: bool,
    contents: &mut Vec<Content>,
    report: &mut Vec<Note>,
) -> Spec {
    let Package { plain, mut programs, mut groups, .. } = package;
    let mut tests = Vec::new();
    for test in package.tests {
        tests.push(Test {
            sample: test.sample,
            group: test.group,
            weight: test.weight,
            answer: test.answer.as_ref().map(file_ref),
            supplied: test.answer.is_some(),
            origin: test.origin,
            rule: test.rule,
            checker_args: test.checker_args,
            validator_args: test.validator_args,
            ..Test::new(&test.name, file_ref(&test.input))
        });
        contents.extend([test.input].into_iter().chain(test.answer));
    }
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
        carry_test_settings(&mut tests, &mut groups, base, report);
    }
    let (rule, limits) = (package.rule.unwrap_or(base.rule), package.limits.unwrap_or(base.limits));
    Spec { rule, limits, groups, tests, programs }
}

fn carry_test_settings(
    tests: &mut Vec<Test>,
    groups: &mut Vec<Group>,
    base: &Spec,
    report: &mut Vec<Note>,
) {
    let mut old: HashMap<String, &Test> =
        base.tests.iter().map(|it| (it.name.to_lowercase(), it)).collect();
    let namesakes: Vec<Option<&Test>> =
        tests.iter().map(|test| old.remove(&test.name.to_lowercase())).collect();
    let has_samples = tests.iter().any(|test| test.sample);
    let same_tests = namesakes.iter().all(Option::is_some) && old.values().all(|test| test.sample);
    if groups.is_empty() && same_tests {
        groups.clone_from(&base.groups);
        for (test, was) in tests.iter_mut().zip(namesakes.into_iter().flatten()) {
            (test.sample, test.group, test.weight) = (was.sample, was.group.clone(), was.weight);
            (test.rule, test.validator_args) = (was.rule, was.validator_args.clone());
        }
    } else if groups.is_empty() && !base.groups.is_empty() {
        let text = "The tests have other names than before, so the groups were not carried over.";
        report.push(Note::new(NoteKind::Warning, text));
    }
    if let Some(was) = base.tests.last() {
        tests.iter_mut().for_each(|test| test.checker_args.clone_from(&was.checker_args));
    }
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
        test.supplied |= spec.programs.solvers.is_empty() && test.answer.is_some();
        let known =
            computed.get(&test.input.hash).filter(|_| !test.supplied && spec.limits == base.limits);
        test.usage = known.and_then(|known| known.usage);
        if !test.supplied {
            test.answer = known.and_then(|known| known.answer);
        }
    }
}
