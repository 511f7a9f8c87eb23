//! `outjudge compare`: the judge's comparison, on two local files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tempfile::NamedTempFile;

use super::Outcome;
use crate::compare::{Evidence, Explanation, Mode, Rule, compare, explain};
use crate::domain::Verdict;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if the files match, 1 if they differ, 2 on an error.")]
pub struct Args {
    /// The reference result
    answer: PathBuf,
    /// The result to judge, or - for standard input
    output: PathBuf,
    /// lines: the same tokens on each line; tokens: line ends are whitespace; exact: whitespace
    /// must be identical too
    #[arg(long, value_name = "M", default_value_t)]
    mode: Mode,
    /// Let the letters A to Z equal a to z
    #[arg(long)]
    ignore_case: bool,
    /// Accept numbers that differ by at most E
    #[arg(long, value_name = "E", value_parser = tolerance, allow_hyphen_values = true)]
    abs_tol: Option<f64>,
    /// Accept numbers that differ by at most E times the answer
    #[arg(long, value_name = "E", value_parser = tolerance, allow_hyphen_values = true)]
    rel_tol: Option<f64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or("a tolerance is a finite number that is not negative, such as 1e-6")
}

pub fn run(args: Args) -> Outcome {
    let Args { mode, ignore_case, abs_tol, rel_tol, .. } = args;
    let rule = Rule { mode, ignore_case, abs_tol, rel_tol };
    if args.answer == Path::new("-") && args.output == Path::new("-") {
        return Err("only one of the two files can be standard input".into());
    }
    let (answer, output) = (Source::new(args.answer)?, Source::new(args.output)?);
    let evidence = Evidence {
        answer: &|| answer.open(),
        output: &|| output.open(),
        input: None,
        sample_answer: None,
    };
    let fault = match compare(answer.open()?, output.open()?, &rule)? {
        Some(difference) => Some((difference.line, explain(&evidence, &rule, &difference)?)),
        None => None,
    };
    let report = if args.json { as_json(fault.as_ref()) } else { as_text(fault.as_ref()) };
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(fault.is_some()))),
    }
}

fn as_json(fault: Option<&(u64, Explanation)>) -> String {
    let (line, why) = fault.map(|(line, why)| (line, why)).unzip();
    let report = serde_json::json!({
        "verdict": if fault.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted },
        "line": line,
        "hint": why.and_then(|why| why.hint.as_ref()).map(|hint| &hint.text),
        "expected": why.map(|why| &why.expected),
        "found": why.map(|why| &why.found),
    });
    report.to_string()
}

fn as_text(fault: Option<&(u64, Explanation)>) -> String {
    let Some((line, Explanation { hint, expected, found, .. })) = fault else {
        return "accepted".into();
    };
    let hint = hint.as_ref().map(|hint| format!("\n{}", hint.text)).unwrap_or_default();
    format!("wrong answer at line {line}\n  expected: {expected}\n  found:    {found}{hint}")
}

/// A file that can be read several times, as explaining a difference needs.
struct Source {
    path: PathBuf,
    /// What came from a pipe, which can be read only once.
    copy: Option<NamedTempFile>,
}

impl Source {
    fn new(path: PathBuf) -> io::Result<Self> {
        let copy = copy_if_pipe(&path).map_err(|error| cannot_read(&path, error))?;
        Ok(Self { path, copy })
    }

    fn open(&self) -> io::Result<Box<dyn Read>> {
        let file = File::open(self.copy.as_ref().map_or(&*self.path, NamedTempFile::path));
        Ok(Box::new(file.map_err(|error| cannot_read(&self.path, error))?))
    }
}

fn copy_if_pipe(path: &Path) -> io::Result<Option<NamedTempFile>> {
    // Some systems open /dev/stdin and /dev/fd/N as a duplicate that shares its position.
    let is_descriptor = path == Path::new("/dev/stdin") || path.starts_with("/dev/fd");
    let mut pipe: Box<dyn Read> = match path.metadata() {
        _ if path == Path::new("-") => Box::new(io::stdin()),
        Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(metadata) if metadata.is_file() && !is_descriptor => return Ok(None),
        _ => Box::new(File::open(path)?),
    };
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut pipe, &mut copy)?;
    Ok(Some(copy))
}

fn cannot_read(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}
