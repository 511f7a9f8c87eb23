//! `outjudge check`: the server's own import and preparation, in a temporary data folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use indicatif::ProgressBar;

use super::Outcome;
use super::data::{Interpreter, with_app};
use crate::app::{self, App, SetTest, SetUpload, Settings, Target, TestSetView, UploadKind};
use crate::archive::{self, Budget, Content, Entry};
use crate::domain::{Actor, ProgramRole, Protocol, Size, TestSetId, grouped};
use crate::program::Failure;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the package imports, even with warnings, 1 if it has faults, 2 on an error."
)]
pub struct Args {
    /// A folder, zip or tar.gz
    package: PathBuf,
    /// A solver in place of the package's; given again, a cross-check
    #[arg(long, value_name = "FILE")]
    solver: Vec<PathBuf>,
    /// An input validator in place of the package's
    #[arg(long, value_name = "FILE")]
    validator: Vec<PathBuf>,
    /// A generator in place of the package's
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A checker in place of the package's
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// What the checker speaks: icpc, testlib, cms, terry or scorer
    #[arg(long, value_name = "PROTOCOL")]
    checker_protocol: Option<Protocol>,
    /// A file that programs include, such as testlib.h
    #[arg(long, value_name = "FILE")]
    header: Vec<PathBuf>,
    /// The largest test set, unpacked
    #[arg(long, env = "OUTJUDGE_MAX_TEST_SET", value_name = "SIZE", default_value_t = Settings::MAX_TEST_SET)]
    max_test_set: Size,
    /// Run the package's programs even where this system cannot confine them
    #[arg(long, env = "OUTJUDGE_ALLOW_UNCONFINED", value_parser = BoolishValueParser::new())]
    allow_unconfined: bool,
    #[command(flatten)]
    interpreter: Interpreter,
}

pub fn run(args: Args) -> Outcome {
    let data = tempfile::tempdir()?;
    let settings = Settings {
        max_test_set: args.max_test_set,
        allow_unconfined: args.allow_unconfined,
        python: args.interpreter.python.clone(),
        ..Settings::new(data.path())
    };
    with_app(settings, async |app| {
        // Ending in good order on Ctrl-C is what removes the temporary folder.
        let outcome = tokio::select! {
            outcome = check(app, &args) => outcome,
            Ok(()) = tokio::signal::ctrl_c() => Err("the check was interrupted".into()),
        };
        app.runner.stop();
        outcome
    })
}

async fn check(app: &Arc<App>, args: &Args) -> Outcome {
    let import = async {
        let upload = read_upload(args, &app.settings)?;
        app.test_sets.import(Actor::Server, Target::NewProblem("package"), upload).await
    };
    let id = match import.await {
        Ok((id, _)) => id,
        Err(app::Error::Invalid(faults)) => {
            let faults: Vec<String> =
                faults.into_iter().map(|fault| fault.text.to_string()).collect();
            return conclude(Vec::new(), &faults, false);
        }
        Err(app::Error::TooLarge(fault)) => {
            return conclude(Vec::new(), &[fault.to_string()], false);
        }
        Err(error) => return Err(error.into()),
    };
    prepare(app, id).await?;
    let set = app.test_sets.describe(id).await?;
    if let Some(cause) = obstacle(app, id).await? {
        return Err(format!("the package cannot be checked on this machine: {cause}").into());
    }
    let report = set.report.iter().map(|note| format!("{:<12}  {}", note.kind.as_str(), note.text));
    let is_held_back = app.store.test_set(id).await?.spec.programs.checker_doubt.is_some();
    let baseline = |test: &SetTest| {
        Some(format!("The baseline of {} is {}.", test.name, grouped(test.baseline?)))
    };
    conclude(
        report.chain(table(&set)).chain(set.tests.iter().filter_map(baseline)).collect(),
        &set.errors,
        is_held_back,
    )
}

fn read_upload(args: &Args, settings: &Settings) -> app::Result<SetUpload> {
    let files = match args.package.is_dir() {
        true => {
            let mut budget = Budget::new(UploadKind::TestSet.bounds(settings));
            archive::read_folder(&args.package, &mut budget)?
        }
        false => vec![read_file(&args.package)?],
    };
    let programs = (args.solver.iter().map(|path| (ProgramRole::Solver, path)))
        .chain(args.validator.iter().map(|path| (ProgramRole::Validator, path)))
        .chain(args.generator.iter().map(|path| (ProgramRole::Generator, path)))
        .chain(args.checker.iter().map(|path| (ProgramRole::Checker, path)));
    Ok(SetUpload {
        files,
        programs: programs
            .map(|(role, path)| Ok((role, read_file(path)?)))
            .collect::<io::Result<_>>()?,
        headers: args.header.iter().map(|path| read_file(path)).collect::<io::Result<_>>()?,
        checker_protocol: args.checker_protocol,
        ..SetUpload::default()
    })
}

fn read_file(path: &Path) -> io::Result<Entry> {
    let unreadable = |error| io::Error::other(format!("cannot read {}: {error}", path.display()));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(Entry { path: name.into(), content: Content::from_path(path).map_err(unreadable)? })
}

async fn prepare(app: &Arc<App>, id: TestSetId) -> app::Result<()> {
    // It draws on a terminal only.
    let bar = ProgressBar::new(app.test_sets.describe(id).await?.tests.len() as u64);
    let mut preparing = std::pin::pin!(app.test_sets.prepare(id, None));
    loop {
        if let Ok(prepared) = tokio::time::timeout(Duration::from_millis(100), &mut preparing).await
        {
            bar.finish_and_clear();
            return prepared;
        }
        bar.set_position(app.preparer.tests_done(id).await? as u64);
    }
}

/// Why the set failed, if that is this machine's fault, as when it has no compiler.
async fn obstacle(app: &Arc<App>, id: TestSetId) -> app::Result<Option<String>> {
    let (set, app) = (app.store.test_set(id).await?, app.clone());
    if set.errors.is_empty() {
        return Ok(None);
    }
    app::blocking(move || {
        let is_blamed = |cause: &str| set.errors.iter().any(|error| error.contains(cause));
        let mut sources = ProgramRole::sources(&set.spec.programs);
        Ok(sources.find_map(|(_, source)| match app.runner.build(source) {
            Err(Failure::Unavailable(cause)) if is_blamed(&cause) => Some(cause),
            _ => None,
        }))
    })
    .await
}

/// A row for each test, with what the reference solver took of each limit.
fn table(set: &TestSetView) -> Vec<String> {
    let (time_limit, memory_limit) = (set.limits.time_ms, set.limits.memory_mib);
    let titles = ["test", "group", "input", "answer", "time", "memory"].map(String::from);
    let rows = set.tests.iter().map(|test| {
        let time = test.usage.map(|it| format!("{} of {time_limit} ms", it.time_ms));
        let memory = test.usage.map(|it| it.memory_kib as f64 / 1024.0);
        [
            Some(test.name.clone()),
            test.sample.then(|| "(sample)".into()).or(test.group.clone()),
            Some(Size(test.input_size).to_string()),
            test.answer_size.map(|size| Size(size).to_string()),
            time,
            memory.map(|used| format!("{used:.1} of {memory_limit} MiB")),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".into()))
    });
    let rows: Vec<[String; 6]> = [titles].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; 6] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; 6]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if column < 2 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    let blank = || [String::new()];
    blank().into_iter().chain(rows.iter().map(line)).chain(blank()).collect()
}

/// A set that is held back still ends with 0, as it did before checkers were tried.
fn conclude(mut lines: Vec<String>, faults: &[String], is_held_back: bool) -> Outcome {
    lines.extend(faults.iter().map(|fault| format!("fault: {fault}")));
    lines.push(match faults.len() {
        0 if is_held_back => "The package imports, but its checker failed its trial: it will not \
            go live unless an admin trusts the checker. See the warning above."
            .into(),
        0 => "The package is sound.".into(),
        1 => "The package has 1 fault.".into(),
        count => format!("The package has {count} faults."),
    });
    // A program's messages must not steer the terminal.
    let text =
        lines.join("\n").replace(|c: char| c.is_control() && !"\n\t".contains(c), "\u{fffd}");
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(!faults.is_empty()))),
    }
}
