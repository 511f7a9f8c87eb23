//! A test set's programs, built.

use crate::archive::Content;
use crate::compare;
use crate::domain::{Hash, Limits, Note, NoteKind, ProgramRole, Protocol, Source, Spec};
use crate::program::{Executable, Failure, Runner, Solved};

pub(super) struct Toolkit {
    /// With the names of their sources. The first is the reference.
    pub(super) solvers: Vec<(String, Executable)>,
    validators: Vec<(Executable, Protocol)>,
    generator: Option<Executable>,
    /// The set has failed already, and only its inputs can still be looked at.
    pub(super) only_validates: bool,
}

/// What is wrong with a set, and what is worth knowing about it.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) errors: Vec<String>,
    pub(super) notes: Vec<Note>,
}

impl Findings {
    pub(super) fn warn(&mut self, text: String) {
        self.notes.push(Note::new(NoteKind::Warning, text));
    }
}

/// A generated input, its answer, and that answer's fingerprint.
pub(super) struct Personal {
    pub(super) input: Content,
    pub(super) answer: Content,
    pub(super) fingerprint: Hash,
}

impl Toolkit {
    /// A program that this host cannot run is left out with a warning, if the set can be judged
    /// without it. So is a C++ solver that only cross-checks, since it was written for another
    /// judge's compiler.
    pub(super) fn build(
        runner: &Runner,
        spec: &Spec,
        findings: &mut Findings,
    ) -> Result<Self, Failure> {
        let answers_supplied = spec.tests.iter().all(|test| test.supplied);
        let mut build = |role: ProgramRole, source: &Source, needed: bool| {
            let (excused, text) = match runner.build(source) {
                Ok(program) => return Ok(Some(program)),
                Err(Failure::Unavailable(cause)) => {
                    (true, format!("The {role} {} cannot be run: {cause}", source.name))
                }
                Err(Failure::Program(cause)) => (
                    role == ProgramRole::Solver && !source.name.ends_with(".rs"),
                    format!("The {role} {} {cause}", source.name),
                ),
                // A bad moment must not cost the set its validator or a cross-check.
                Err(passing) => return Err(passing),
            };
            if excused && !needed {
                findings.warn(format!("Left out: {text}"))
            } else {
                findings.errors.push(text)
            }
            Ok(None)
        };
        let (programs, mut solvers, mut validators) = (&spec.programs, Vec::new(), Vec::new());
        for (rank, source) in programs.solvers.iter().enumerate() {
            let built = build(ProgramRole::Solver, source, rank == 0 && !answers_supplied)?;
            solvers.extend(built.map(|program| (source.name.clone(), program)));
        }
        for validator in &programs.validators {
            let built = build(ProgramRole::Validator, &validator.source, false)?;
            validators.extend(built.map(|program| (program, validator.protocol)));
        }
        let generator = match &programs.generator {
            Some(source) => build(ProgramRole::Generator, source, false)?,
            None => None,
        };
        if let Some(checker) = &programs.checker {
            build(ProgramRole::Checker, &checker.source, true)?;
        }
        Ok(Self { solvers, validators, generator, only_validates: false })
    }

    /// Fails with a clause that says what is wrong with the input.
    pub(super) fn validate(
        &self,
        runner: &Runner,
        input: &Content,
        args: &[String],
    ) -> Result<(), Failure> {
        for (program, protocol) in &self.validators {
            let fault = runner
                .validate(program, *protocol, input, args)
                .map_err(|it| blame("the validator", it))?;
            if let Some(fault) = fault {
                return Err(Failure::Program(fault));
            }
        }
        Ok(())
    }

    pub(super) fn solve(
        runner: &Runner,
        solver: &(String, Executable),
        input: &Content,
        limits: Limits,
    ) -> Result<Solved, Failure> {
        let solved = runner.solve(&solver.1, input, limits, &runner.bulk_scratch());
        solved.map_err(|failure| blame(&format!("the solver {}", solver.0), failure))
    }

    /// None without a generator and a solver.
    pub(super) fn make_personal(
        &self,
        runner: &Runner,
        seed: u64,
        limits: Limits,
    ) -> Option<Result<Personal, Failure>> {
        let (generator, solver) = (self.generator.as_ref()?, self.solvers.first()?);
        let make = || {
            let input = runner
                .generate(generator, seed, &runner.bulk_scratch())
                .map_err(|it| blame("the generator", it))?;
            self.validate(runner, &input, &[])?;
            let answer = Self::solve(runner, solver, &input, limits)?.answer;
            Ok(Personal { fingerprint: compare::fingerprint(answer.open()?)?, input, answer })
        };
        Some(make())
    }
}

fn blame(who: &str, failure: Failure) -> Failure {
    match failure {
        Failure::Program(cause) => Failure::Program(format!("{who} {cause}")),
        Failure::System(cause) => Failure::System(format!("{who} could not be run: {cause}")),
        other => other,
    }
}
