//! A test set's programs, built.

use std::collections::HashMap;
use std::io;
use std::thread::ScopedJoinHandle;

use super::tool::Tool;
use crate::archive::Content;
use crate::compare;
use crate::domain::{
    Hash, Language, Limits, Note, NoteKind, ProgramRole, Programs, Protocol, Recipe, Source, Spec,
};
use crate::program::{Executable, Failure, Runner, Solved};

#[derive(Default)]
pub(super) struct Toolkit {
    /// The first that is in use is the reference.
    pub(super) solvers: Vec<Tool>,
    pub(super) validators: Vec<(Tool, Protocol)>,
    generator: Option<Tool>,
    /// By the name that recipes call them.
    pub(super) makers: HashMap<String, Tool>,
    /// By the hash of the file that stands in for an input.
    pub(super) recipes: HashMap<Hash, Recipe>,
    /// The set has failed already, and only its inputs can still be looked at.
    pub(super) only_validates: bool,
    /// Its checker judges attempts with no answer.
    needs_no_solver: bool,
    checker_protocol: Option<Protocol>,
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

    /// A program that did not build is an error, unless `excuses` says otherwise.
    fn admit(
        &mut self,
        (role, source): (ProgramRole, &Source),
        built: Result<Executable, Failure>,
        excuses: impl Fn(&Failure) -> bool,
    ) -> Result<Option<Tool>, Failure> {
        let failure = match built {
            Ok(program) => return Ok(Some(Tool::new(role, source, program))),
            Err(failure) => failure,
        };
        let text = match &failure {
            Failure::Unavailable(cause) => {
                format!("The {role} {} cannot be run: {cause}", source.name)
            }
            Failure::Program(cause) => format!("The {role} {} {cause}", source.name),
            // A bad moment must not cost the set its validator or a cross-check.
            _ => return Err(failure),
        };
        match excuses(&failure) {
            true => self.warn(format!("Left out: {text}")),
            false => self.errors.push(text),
        }
        Ok(None)
    }
}

/// A generated input, its answer, and that answer's fingerprint.
pub(super) struct Personal {
    pub(super) input: Content,
    pub(super) answer: Content,
    pub(super) fingerprint: Hash,
}

fn is_stray(source: &Source) -> bool {
    source.language().is_some_and(Language::is_often_stray)
}

fn is_unavailable(failure: &Failure) -> bool {
    matches!(failure, Failure::Unavailable(_))
}

/// The outcome of building each source.
type Builds<'a> = Vec<(&'a Source, Result<Executable, Failure>)>;

/// The runner keeps what it has built, and bounds how many compilers run at once.
fn build_side_by_side<'a>(runner: &Runner, sources: Vec<&'a Source>) -> Builds<'a> {
    std::thread::scope(|scope| {
        let start = |source: &'a Source| match runner.built(source) {
            Some(program) => Ok(program),
            None => Err(std::thread::Builder::new().spawn_scoped(scope, || runner.build(source))),
        };
        let started: Vec<_> = sources.iter().copied().map(start).collect();
        let panicked = |_| Err(Failure::System("a build panicked".into()));
        let finish = |started: Result<_, io::Result<ScopedJoinHandle<_>>>| {
            started.or_else(|thread| thread?.join().unwrap_or_else(panicked))
        };
        sources.iter().copied().zip(started.into_iter().map(finish)).collect()
    })
}

impl Toolkit {
    /// A program that this host cannot run is left out with a warning, if the set can be judged
    /// without it. So is a solver that was written for another judge's compiler, if there is
    /// another or the answers are supplied.
    pub(super) fn build(
        runner: &Runner,
        spec: &Spec,
        findings: &mut Findings,
    ) -> Result<Self, Failure> {
        let (programs, has_tests) = (&spec.programs, !spec.has_only_attempts());
        // An input that is made here may not be the one that its answer was made for.
        let is_stored = has_tests && programs.recipes.is_empty();
        let supplied = is_stored && spec.tests.iter().all(|test| test.supplied);
        if !programs.recipes.is_empty()
            && programs.solvers.is_empty()
            && spec.secret_tests().any(|it| it.supplied)
        {
            findings.warn(
                "Inputs are generated, and no solver checks that the answers fit them.".into(),
            );
        }
        let sources = ProgramRole::sources(programs).map(|(_, source)| source);
        let builds = build_side_by_side(runner, sources.chain(programs.makers.values()).collect());
        let build = |source: &Source| {
            let found = builds.iter().find(|(built, _)| *built == source);
            found.map_or_else(|| runner.build(source), |(_, outcome)| outcome.clone())
        };

        let needs_no_solver = programs.solvers.is_empty() && spec.can_make_attempts();
        let checker_protocol = programs.checker.as_ref().map(|checker| checker.protocol);
        let mut kit = Self { needs_no_solver, checker_protocol, ..Self::default() };
        let built: Vec<_> = programs.solvers.iter().map(build).collect();
        let has_answers = supplied || built.iter().any(Result::is_ok);
        for (rank, (source, built)) in programs.solvers.iter().zip(built).enumerate() {
            let is_foreign = source.language() != Some(Language::Rust) || supplied && rank > 0;
            let excuses = |it: &Failure| has_answers && (is_foreign || is_unavailable(it));
            let Some(mut tool) = findings.admit((ProgramRole::Solver, source), built, excuses)?
            else {
                continue;
            };
            let reference = kit.solvers.first();
            tool.may_fail =
                is_stray(source) && (supplied || reference.is_some_and(|it| !is_stray(&it.source)));
            tool.may_be_slow = supplied && (reference.is_some() || programs.generator.is_none());
            // A package that makes its tests names the solution that defines their answers.
            if !programs.recipes.is_empty() && reference.is_some() {
                (tool.may_fail, tool.may_be_slow) = (true, true);
            }
            kit.solvers.push(tool);
        }
        let mut helper = |role, source: &Source| {
            let may_fail = supplied && is_stray(source);
            let excuses = |it: &Failure| may_fail || has_tests && is_unavailable(it);
            let mut tool = findings.admit((role, source), build(source), excuses)?;
            tool.iter_mut().for_each(|tool| tool.may_fail = may_fail);
            Ok::<_, Failure>(tool)
        };
        for validator in &programs.validators {
            let tool = helper(ProgramRole::Validator, &validator.source)?;
            kit.validators.extend(tool.map(|tool| (tool, validator.protocol)));
        }
        if let Some(source) = &programs.generator {
            kit.generator = helper(ProgramRole::Generator, source)?;
        }
        let mut needed = |role, source| findings.admit((role, source), build(source), |_| false);
        if let Some(checker) = &programs.checker {
            needed(ProgramRole::Checker, &checker.source)?;
        }
        for (name, source) in &programs.makers {
            kit.makers.extend(needed(ProgramRole::Generator, source)?.map(|it| (name.clone(), it)));
        }
        kit.recipes = programs.recipes.iter().cloned().collect();
        Ok(kit)
    }

    /// Fails with a clause that says what is wrong with the input.
    pub(super) fn validate(
        runner: &Runner,
        (tool, protocol): &(Tool, Protocol),
        input: &Content,
        args: &[String],
    ) -> Result<(), Failure> {
        let fault = runner.validate(&tool.program, *protocol, input, args);
        fault.map_err(|it| tool.blame(it))?.map_or(Ok(()), |fault| Err(Failure::Program(fault)))
    }

    pub(super) fn solve(
        runner: &Runner,
        solver: &Tool,
        input: &Content,
        limits: Limits,
    ) -> Result<Solved, Failure> {
        let solved = runner.solve(
            &solver.program,
            solver.source.named_files.as_ref(),
            input,
            limits,
            &runner.bulk_scratch(),
        );
        solved.map_err(|failure| solver.blame(failure))
    }

    /// None where the set makes no attempts.
    pub(super) fn make_personal(
        &self,
        runner: &Runner,
        seed: u64,
        limits: Limits,
    ) -> Option<Result<Personal, Failure>> {
        let is_sound = |tool: &&Tool| tool.retired().is_none_or(|it| !it.is_faulty);
        let (generator, solver) = (self.generator.as_ref()?, self.solvers.iter().find(is_sound));
        let make = || {
            let input = self.generate(runner, generator, seed)?;
            for validator in self.validators.iter().filter(|(tool, _)| tool.is_in_use()) {
                Self::validate(runner, validator, &input, &[])?;
            }
            let Some(solver) = solver else {
                // No output has this fingerprint, so none is taken for another user's.
                let fingerprint = Hash::of(format!("no answer to {}", input.hash));
                return Ok(Personal { fingerprint, input, answer: Content::from_bytes("") });
            };
            let answer = Self::solve(runner, solver, &input, limits)?.answer;
            Ok(Personal { fingerprint: compare::fingerprint(answer.open()?)?, input, answer })
        };
        (solver.is_some() || self.needs_no_solver).then(make)
    }

    fn generate(&self, runner: &Runner, generator: &Tool, seed: u64) -> Result<Content, Failure> {
        let (protocol, scratch) = (self.checker_protocol, runner.bulk_scratch());
        let made = runner.generate(&generator.program, protocol, seed, &scratch);
        made.map_err(|failure| generator.blame(failure))
    }

    /// So that a broken generator shows now, and not in a contest.
    pub(super) fn try_generator(&self, runner: &Runner, limits: Limits) -> Result<(), Failure> {
        let Some((tool, first)) =
            self.generator.as_ref().zip(self.make_personal(runner, 1, limits))
        else {
            return Ok(());
        };
        // A script that once wrote the tests to files is no generator of personal inputs.
        let is_seeded = |first: Personal| {
            let is_same = |seed| {
                let other = self.generate(runner, tool, seed);
                other.is_ok_and(|other| other.hash == first.input.hash)
            };
            match tool.may_fail && (2..=8).all(is_same) {
                true => Err(Failure::Program("it prints the same for every seed".into())),
                false => Ok(()),
            }
        };
        first.and_then(is_seeded).or_else(|failure| tool.excuse(failure, "seed 1"))?;
        // Its argument may be a size.
        let large = (tool.may_fail && tool.is_in_use())
            .then(|| self.make_personal(runner, u64::MAX, limits));
        large
            .flatten()
            .transpose()
            .map(drop)
            .or_else(|failure| tool.excuse(failure, "a 64-bit seed"))
    }

    /// Reports the programs that were run no further. The faulty ones leave the set, so that no
    /// attempt depends on them.
    pub(super) fn conclude(&self, programs: &mut Programs, findings: &mut Findings) {
        let validators = self.validators.iter().map(|(tool, _)| tool);
        for tool in self.solvers.iter().chain(validators).chain(&self.generator) {
            let Some(retired) = tool.retired() else { continue };
            findings.warn(retired.warning.clone());
            match tool.role {
                _ if !retired.is_faulty => {}
                ProgramRole::Solver => programs.solvers.retain(|it| *it != tool.source),
                ProgramRole::Validator => programs.validators.retain(|it| it.source != tool.source),
                _ => programs.generator = None,
            }
        }
        programs.generator.take_if(|source| self.generator.is_none() && is_stray(source));
        if findings.errors.is_empty() {
            (programs.makers, programs.recipes) = Default::default();
        }
    }
}
