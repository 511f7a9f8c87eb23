//! `outjudge submit`: sends outputs that are already made.

use std::path::PathBuf;

use super::Outcome;
use super::client::{Outputs, Refusal, Task, TaskArgs, print_submission};
use crate::domain::{ATTEMPT_TEST, Hash};
use crate::package::Target;

#[derive(clap::Args)]
#[command(after_help = "\
Name each output after its test: 7.out for 7.in. Of a folder, only the outputs are sent.
Exit status: 0 if accepted or withheld, 1 for any other verdict, 2 on an error.")]
pub struct Args {
    #[command(flatten)]
    task: TaskArgs,
    /// Files, folders or archives
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Your program, for contests that ask for it; give it once for each file. It is never run
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,
    /// The version whose inputs you solved [default: the one that `download` gave you, or else
    /// the live one]
    #[arg(long, value_name = "N")]
    test_set: Option<u32>,
}

pub fn run(args: Args) -> Outcome {
    let task = Task::open(&args.task)?;
    let source = task.prepare_to_submit(&args.source)?;
    let (problem, given) = (&task.problem, task.given());
    // Asking for an attempt here could start a new one, and spend it on another input's output.
    let attempt = problem.attempt.as_ref().map(|live| live.id).or(given.attempt);
    let attempt = attempt.filter(|_| task.by_attempt);
    let tests = match attempt {
        Some(_) => {
            vec![Target { name: ATTEMPT_TEST, sample: false, input: Hash::of(ATTEMPT_TEST) }]
        }
        None if task.by_attempt => {
            return Err(
                "you have no attempt to answer: `outjudge download --attempt` starts one".into()
            );
        }
        None => Vec::from_iter(problem.tests.iter().map(|test| Target {
            name: &test.name.0,
            sample: test.sample,
            input: test.input_sha256,
        })),
    };
    let outputs = Outputs::gather(&args.paths, &tests)?;
    let downloaded = args.paths.first().and_then(|path| given.test_set_for(path));
    let test_set = args.test_set.or(downloaded).unwrap_or(problem.test_set);
    let reply = task.submit(attempt, test_set, outputs, source).map_err(|error| {
        let is_stale = attempt.is_none() && test_set != problem.test_set;
        match error.downcast_ref() {
            Some(Refusal { status: 409 | 422, .. }) if is_stale => format!(
                "{error} Run `outjudge download {}`, or give --test-set {} if these outputs are \
                 for the live inputs.",
                args.task.slug, problem.test_set
            )
            .into(),
            _ => error,
        }
    })?;
    Ok(print_submission(&reply, args.task.connection.json))
}
