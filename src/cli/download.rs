//! `outjudge download`: a problem's inputs, as files in a folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::Outcome;
use super::client::terminal::{say, say_json};
use super::client::{Result, Task, TaskArgs};
use crate::domain::ATTEMPT_TEST;

#[derive(clap::Args)]
#[command(after_help = "\
It writes NAME.in for each test, and NAME.ans for each sample. For an attempt it writes the samples
and attempt.in, and the timer starts.")]
pub struct Args {
    #[command(flatten)]
    task: TaskArgs,
    /// The folder to write to [default: SLUG]
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// Only the samples. No timer starts
    #[arg(long, conflicts_with = "attempt")]
    samples: bool,
}

pub fn run(args: Args) -> Outcome {
    let task = Task::open(&args.task)?;
    let folder = args.to.unwrap_or_else(|| args.task.slug.clone().into());
    let takes_all = !task.by_attempt && !args.samples;
    let tests: Vec<_> = task.problem.tests.iter().filter(|it| it.sample || takes_all).collect();
    let mut files = tests.iter().map(|it| it.file_name("in")).collect::<Result<Vec<_>>>()?;
    let inputs = task.cache.inputs(&task.api, &tests)?;
    fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;
    for (input, name) in inputs.iter().zip(&files) {
        copy(input, &folder.join(name))?;
    }
    for test in &tests {
        if let Some(url) = &test.answer_url {
            let name = test.file_name("ans")?;
            copy(task.fetch(url)?.path(), &folder.join(&name))?;
            files.push(name);
        }
    }
    if takes_all {
        task.remember(|given| given.add_folder(&folder, task.problem.test_set))?;
    }
    let attempt = (task.by_attempt && !args.samples).then(|| task.start_attempt()).transpose()?;
    if let Some(attempt) = &attempt {
        let name = format!("{ATTEMPT_TEST}.in");
        copy(task.fetch(&attempt.value.input_url)?.path(), &folder.join(&name))?;
        files.push(name);
    }

    let (test_set, shown) = (task.problem.test_set, folder.display());
    if args.task.connection.json {
        let (folder, attempt) = (shown.to_string(), attempt.map(|reply| reply.json));
        say_json(
            &json!({"folder": folder, "test_set": test_set, "files": files, "attempt": attempt}),
        );
    } else if attempt.is_some() {
        say(format_args!("Your input is {}", folder.join(format!("{ATTEMPT_TEST}.in")).display()));
    } else {
        say(format_args!("Wrote {} files of test set {test_set} to {shown}", files.len()));
    }
    Ok(ExitCode::SUCCESS)
}

/// The copy gets the permissions of a new file, not those of the cache.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut from = File::open(from)?;
    let copied = File::create(to).and_then(|mut to| io::copy(&mut from, &mut to));
    Ok(copied.map(drop).map_err(|error| cannot_write(to, error))?)
}

fn cannot_write(path: &Path, error: io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
