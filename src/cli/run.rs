//! `outjudge run`: runs the user's program on each input, on this machine, and submits.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use indicatif::ProgressBar;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Outcome;
use super::client::terminal::{clean, count_bar, note, say, say_json};
use super::client::{
    Outputs, Result, Task, TaskArgs, Test, TestResult, print_submission, print_tests,
};
use crate::archive::Content;
use crate::compare::{Evidence, Rule, compare, explain};
use crate::domain::{ATTEMPT_TEST, Verdict};
use crate::package::Sent;

#[derive(clap::Args)]
#[command(after_help = "\
COMMAND gets each input on standard input, and prints the output. The samples come first: if one is
wrong, no try is spent and no timer starts.
Example: outjudge run integer-game -- python3 sol.py
Exit status: 0 if accepted or withheld, 1 for any other verdict, 2 on an error or if COMMAND fails.")]
pub struct Args {
    #[command(flatten)]
    task: TaskArgs,
    /// Your program, for contests that ask for it; give it once for each file. It is never run
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,
    /// Do not try the samples first
    #[arg(long)]
    skip_samples: bool,
    /// If COMMAND fails on a secret test, still submit the other outputs
    #[arg(long)]
    keep_going: bool,
    /// Your program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Outcome {
    let (task, as_json) = (Task::open(&args.task)?, args.task.connection.json);
    let source = task.prepare_to_submit(&args.source)?;
    let program = Program { command: &args.command, folder: TempDir::new()? };
    let (samples, secret): (Vec<_>, Vec<_>) = task.problem.tests.iter().partition(|it| it.sample);

    let mut files = Vec::new();
    if !args.skip_samples && !samples.is_empty() {
        files = program.solve_all(&task, &samples, OnFailure::Stop)?;
        let results = judge_samples(&task, &samples, &files)?;
        let tests = Vec::<TestResult>::deserialize(&results)?;
        if tests.iter().any(|test| test.verdict == Verdict::WrongAnswer) {
            if as_json {
                let verdict = Verdict::WrongAnswer;
                say_json(&json!({"verdict": verdict, "samples_only": true, "tests": results}));
            } else {
                print_tests(&Vec::from_iter(tests.into_iter().filter(|test| test.sample)));
                say("A sample is wrong, so it stopped here. No try was spent.");
            }
            return Ok(ExitCode::from(1));
        }
    }

    let attempt = task.by_attempt.then(|| task.start_attempt()).transpose()?.map(|it| it.value);
    if let Some(attempt) = &attempt {
        let (input, bar) = (task.fetch(&attempt.input_url)?, count_bar("Running", 1));
        let still_live = |failure| format!("{failure}; run again before the attempt's timer ends");
        files = vec![program.solve(ATTEMPT_TEST, input.path(), &bar)?.map_err(still_live)?];
    } else {
        let on_failure = if args.keep_going { OnFailure::GoOn } else { OnFailure::Stop };
        let solved = program.solve_all(&task, &secret, on_failure)?;
        if solved.is_empty() {
            return Err("the command failed on every secret test, so nothing was submitted".into());
        }
        files.extend(solved);
    }
    let outputs = Outputs { files, ..Outputs::default() };
    let reply = task.submit(attempt.map(|it| it.id), task.problem.test_set, outputs, source)?;
    Ok(print_submission(&reply, as_json))
}

/// Results in the API's form. Only the server can run a checker; samples alone are no try.
fn judge_samples(task: &Task, samples: &[&Test], outputs: &[Sent]) -> Result<Value> {
    let Some(rule) = task.problem.rule else {
        let outputs = Outputs { files: outputs.to_vec(), ..Outputs::default() };
        let mut reply = task.submit(None, task.problem.test_set, outputs, Vec::new())?;
        if reply.value.withheld {
            note("The contest withholds the samples' results too, so they prove nothing.");
        }
        return Ok(reply.json["tests"].take());
    };
    let mut results = Vec::new();
    for (test, output) in samples.iter().zip(outputs) {
        let Some(url) = &test.answer_url else { continue };
        let (answer, rule) = (task.fetch(url)?, test.rule.unwrap_or(rule));
        results.push(compare_sample(&test.name.0, answer.path(), &output.content, &rule)?);
    }
    Ok(results.into())
}

fn compare_sample(name: &str, answer: &Path, output: &Content, rule: &Rule) -> Result<Value> {
    let Some(difference) = compare(File::open(answer)?, output.open()?, rule)? else {
        return Ok(json!({"name": name, "sample": true, "verdict": Verdict::Accepted}));
    };
    let evidence = Evidence {
        answer: &|| Ok(Box::new(File::open(answer)?)),
        output: &|| Ok(output.open()?),
        input: None,
        sample_answer: None,
    };
    let why = explain(&evidence, rule, &difference)?;
    Ok(json!({
        "name": name,
        "sample": true,
        "verdict": Verdict::WrongAnswer,
        "line": difference.line,
        "hint": why.hint.map(|hint| hint.text),
        "expected": why.expected,
        "found": why.found,
    }))
}

#[derive(Clone, Copy)]
enum OnFailure {
    Stop,
    GoOn,
}

struct Program<'a> {
    command: &'a [OsString],
    /// Holds the outputs until they are sent.
    folder: TempDir,
}

impl Program<'_> {
    fn solve_all(&self, task: &Task, tests: &[&Test], on_failure: OnFailure) -> Result<Vec<Sent>> {
        let inputs = task.cache.inputs(&task.api, tests)?;
        let (bar, mut outputs) = (count_bar("Running", tests.len()), Vec::new());
        for (test, input) in tests.iter().zip(inputs) {
            match (self.solve(&test.name.0, &input, &bar)?, on_failure) {
                (Ok(output), _) => outputs.push(output),
                (Err(failure), OnFailure::GoOn) => bar.suspend(|| note(failure)),
                (Err(failure), OnFailure::Stop) => {
                    return Err(format!("{failure}; no try was spent").into());
                }
            }
            bar.inc(1);
        }
        Ok(outputs)
    }

    /// The inner error is the program's own failure on this input.
    fn solve(
        &self,
        test: &str,
        input: &Path,
        bar: &ProgressBar,
    ) -> Result<std::result::Result<Sent, String>> {
        let (name, arguments) = self.command.split_first().ok_or("no command was given")?;
        let (output, path) = tempfile::NamedTempFile::new_in(&self.folder)?.keep()?;
        bar.set_message(clean(test));
        let mut child = Command::new(name)
            .args(arguments)
            .env_remove("OUTJUDGE_TOKEN")
            .stdin(File::open(input)?)
            .stdout(output)
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start `{}`: {error}", name.display()))?;
        if let Some(remarks) = child.stderr.take() {
            pass_on(remarks, bar)?;
        }
        let status = child.wait()?;
        if !status.success() {
            return Ok(Err(format!(
                "`{}` failed on test {} ({status})",
                name.display(),
                clean(test)
            )));
        }
        let content = Content::from_path(&path)?;
        Ok(Ok(Sent { name: format!("{test}.out"), slot: Some(test.into()), content }))
    }
}

/// Copies the program's standard error to ours, in whole lines, around the progress bar.
fn pass_on(remarks: impl Read, bar: &ProgressBar) -> io::Result<()> {
    let (mut remarks, mut line) = (BufReader::new(remarks), Vec::new());
    while remarks.by_ref().take(64 << 10).read_until(b'\n', &mut line)? > 0 {
        // Lines that are here already share one redrawing of the bar.
        let whole = memchr::memrchr(b'\n', remarks.buffer()).map_or(0, |end| end + 1);
        line.extend(&remarks.buffer()[..whole]);
        remarks.consume(whole);
        line.extend((!line.ends_with(b"\n")).then_some(b'\n'));
        bar.suspend(|| drop(io::stderr().write_all(&line)));
        line.clear();
    }
    Ok(())
}
