//! Running solvers, input validators and generators.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::compile::{Executable, Form};
use super::failure::{Failure, with_message};
use super::plan::{Access, Budget, Crash, Invocation, Kind};
use super::runner::{Finished, Runner};
use super::toolchain::{Linking, shared_libraries};
use super::workspace::{Workspace, read_excerpt};
use crate::archive::{Content, Scratch};
use crate::domain::{Limits, Protocol, Recipe};

/// A busy host or a debug build must not fail a good test set.
const TIME_ALLOWANCE: u64 = 10;
const MAX_OUTPUT: u64 = 1 << 30;
const VALIDATOR: Budget = Budget { cpu_ms: 60_000, memory_mib: 2048, output_bytes: 8 << 20 };
const GENERATOR: Budget = Budget { cpu_ms: 20_000, memory_mib: 2048, output_bytes: MAX_OUTPUT };

#[derive(Clone, Debug)]
pub struct Solved {
    pub answer: Content,
    /// CPU time, or wall time where the system does not tell.
    pub time_ms: u64,
    /// Peak resident size, or 0 where the system does not tell.
    pub memory_kib: u64,
}

/// What one run of a program is given.
#[derive(Default)]
pub(super) struct Call {
    /// Files that it may read. Their paths are its first arguments.
    pub files: Vec<PathBuf>,
    pub args: Vec<OsString>,
    pub stdin: Option<PathBuf>,
    pub measures_memory: bool,
}

impl Runner {
    /// Stops the solver at ten times the time limit; the caller warns past the limit itself.
    pub fn solve(
        &self,
        solver: &Executable,
        named_files: Option<&(String, String)>,
        input: &Content,
        limits: Limits,
        scratch: &Scratch,
    ) -> Result<Solved, Failure> {
        let cpu_ms = limits.time_ms.saturating_mul(TIME_ALLOWANCE);
        let budget = Budget { cpu_ms, memory_mib: limits.memory_mib, output_bytes: MAX_OUTPUT };
        let workspace = self.workspace()?;
        let stdin = Some(workspace.place("input", input)?);
        let call = Call { stdin, measures_memory: true, ..Call::default() };
        let own = |name: &String| workspace.folder().join(name);
        if let Some((name, _)) = named_files {
            io::copy(&mut input.open()?, &mut File::create(own(name))?)?;
        }
        let finished = self.call(solver, call, budget, &workspace)?;
        let written = named_files.map(|(_, name)| own(name)).filter(|path| path.is_file());
        let answer = match written.filter(|_| finished.status == Ok(0)) {
            Some(path) => take_file(&path, scratch)?,
            None => take_output(&finished, &workspace, scratch)?,
        };
        Ok(Solved { answer, time_ms: finished.usage.cpu_ms, memory_kib: finished.usage.memory_kib })
    }

    /// `Some` gives the reason why the input is not valid.
    pub fn validate(
        &self,
        validator: &Executable,
        protocol: Protocol,
        input: &Content,
        args: &[String],
    ) -> Result<Option<String>, Failure> {
        let workspace = self.workspace()?;
        let input = workspace.place("input", input)?;
        let files = if protocol == Protocol::Cms { vec![input.clone()] } else { Vec::new() };
        let args = match args {
            // The subtask.
            [] if protocol == Protocol::Terry => vec!["0".into()],
            _ => args.iter().map(Into::into).collect(),
        };
        let call = Call { files, args, stdin: Some(input), ..Call::default() };
        let finished = self.call(validator, call, VALIDATOR, &workspace)?;

        let valid = if protocol == Protocol::Icpc { 42 } else { 0 };
        let message = match finished.stderr.as_str() {
            "" => read_excerpt(&workspace.stdout())?.unwrap_or_default(),
            message => message.to_owned(),
        };
        match finished.status {
            Ok(status) if status == valid => Ok(None),
            // An exit status of 0 usually means that the validator follows another protocol.
            Ok(status) if status == 0 || message.is_empty() => {
                let clause = format!("the validator exited with status {status}, not {valid}");
                Ok(Some(with_message(clause, &message)))
            }
            // Many validators reject with a failed `assert`.
            Ok(_) | Err(Crash::Abort) if !message.is_empty() => Ok(Some(message)),
            _ => Err(finished.crash()),
        }
    }

    /// `protocol` is that of the set's checker, if it has one.
    pub fn generate(
        &self,
        generator: &Executable,
        protocol: Option<Protocol>,
        seed: u64,
        scratch: &Scratch,
    ) -> Result<Content, Failure> {
        let workspace = self.workspace()?;
        let numbers = match protocol {
            // Its seeds are 32-bit integers, and a subtask follows.
            Some(Protocol::Terry) => vec![seed % (1 << 31), 0],
            _ => vec![seed],
        };
        let args = numbers.iter().map(|number| number.to_string().into()).collect();
        let call = Call { args, ..Call::default() };
        take_output(&self.call(generator, call, GENERATOR, &workspace)?, &workspace, scratch)
    }

    /// Makes an input that a package gives only a command line for.
    pub fn follow(
        &self,
        maker: &Executable,
        recipe: &Recipe,
        scratch: &Scratch,
    ) -> Result<Content, Failure> {
        let workspace = self.workspace()?;
        let call = Call { args: recipe.args.iter().map(Into::into).collect(), ..Call::default() };
        let finished = self.call(maker, call, GENERATOR, &workspace)?;
        let Some(name) = recipe.file.as_ref().filter(|_| finished.status == Ok(0)) else {
            return take_output(&finished, &workspace, scratch);
        };
        let written = std::fs::read_dir(workspace.folder())?.flatten();
        let is_wanted = |file: &std::fs::DirEntry| {
            file.file_name()
                .to_str()
                .is_some_and(|it| it.trim_start_matches('0') == name.trim_start_matches('0'))
        };
        let file = written.into_iter().find(is_wanted);
        let file = file.ok_or_else(|| Failure::Program(format!("wrote no file named `{name}`")))?;
        take_file(&file.path(), scratch)
    }

    pub(super) fn call(
        &self,
        executable: &Executable,
        Call { files, args, stdin, measures_memory }: Call,
        budget: Budget,
        workspace: &Workspace,
    ) -> Result<Finished, Failure> {
        let args: Vec<OsString> = files.iter().map(Into::into).chain(args).collect();
        let (invocation, access) = match &executable.0 {
            // Our own code needs limits but no guards.
            Form::Builtin(name) => {
                let args = args.iter().filter_map(|arg| arg.to_str());
                let words: Vec<_> = ["builtin", name, "--"].into_iter().chain(args).collect();
                (self.itself.invocation(&words, &self.scratch)?, None)
            }
            Form::File(path, linking, _) => {
                let mut execute = vec![path.to_path_buf()];
                if *linking == Linking::Dynamic {
                    execute.extend(shared_libraries());
                }
                // Some programs open their standard input anew, as /dev/stdin.
                let read = files.into_iter().chain(stdin.clone()).collect();
                let invocation =
                    Invocation { program: path.to_path_buf(), args, environment: Vec::new() };
                (invocation, self.confines()?.then_some(Access { read, execute }))
            }
            Form::Script { python, script, folder, .. } => {
                let mut access = python.access();
                access.read.extend(files.into_iter().chain(stdin.clone()).chain([folder.clone()]));
                (python.invocation(script, args), self.confines()?.then_some(access))
            }
        };
        let mut plan = workspace.plan(Kind::Program, invocation, access, budget);
        (plan.stdin, plan.measures_memory) = (stdin, measures_memory);
        let mut finished = self.execute(&plan)?;
        if let (Form::Script { python, script, .. }, Ok(status)) = (&executable.0, finished.status)
        {
            // A traceback then names the files as the admin knows them.
            finished.stderr =
                finished.stderr.replace(&script.with_file_name("").display().to_string(), "");
            if let Some(clause) = python.module_fault(status, &finished.stderr) {
                return Err(Failure::Program(clause));
            }
        }
        Ok(finished)
    }
}

fn take_output(
    finished: &Finished,
    workspace: &Workspace,
    scratch: &Scratch,
) -> Result<Content, Failure> {
    if finished.status != Ok(0) {
        return Err(finished.crash());
    }
    take_file(&workspace.stdout(), scratch)
}

fn take_file(path: &Path, scratch: &Scratch) -> Result<Content, Failure> {
    let mut writer = scratch.writer();
    io::copy(&mut File::open(path)?, &mut writer)?;
    Ok(writer.finish()?)
}
