//! The checker protocols: how each takes its files, and how it gives marks.

use std::ffi::OsString;
use std::path::Path;

use super::compile::Executable;
use super::failure::{Failure, with_message};
use super::plan::Budget;
use super::roles::Call;
use super::runner::{Finished, Runner};
use super::terry::CaseReport;
use super::workspace::{Workspace, read_excerpt};
use crate::archive::Content;
use crate::domain::{CheckerFile, CheckerPoints, Dialect, Protocol};

const CHECKER: Budget = Budget { cpu_ms: 30_000, memory_mib: 2048, output_bytes: 8 << 20 };

/// A score this close to the maximum is the maximum, printed with too few digits.
const ROUNDING: f64 = 1e-6;

/// One output to grade.
pub struct Case<'a> {
    pub input: &'a Content,
    pub answer: &'a Content,
    pub output: &'a Content,
    pub args: &'a [String],
    /// The test's maximum points, which turn a score into marks. A sample has 0.
    pub worth: f64,
    pub dialect: &'a Dialect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// From 0 to 1.
    pub marks: f64,
    pub wrong: bool,
    pub for_user: Option<String>,
    /// May give the answer away.
    pub for_admin: Option<String>,
}

impl Runner {
    /// An error is the judge's failure, and never a wrong answer.
    pub fn check(
        &self,
        checker: &Executable,
        protocol: Protocol,
        case: &Case,
    ) -> Result<Checked, Failure> {
        let workspace = self.workspace()?;
        let finished = self.run_checker(checker, protocol, case, &workspace)?;
        match protocol {
            Protocol::Icpc => read_icpc(&finished, &workspace.folder(), case),
            Protocol::Testlib => read_testlib(&finished, case),
            Protocol::Cms => read_cms(&finished, &workspace.stdout()),
            Protocol::Terry => Ok(CaseReport::read(&finished, &workspace.stdout())?.checked()),
        }
    }

    /// How a checker that speaks Terry's protocol reads each case.
    pub fn read_cases(&self, checker: &Executable, case: &Case) -> Result<Vec<String>, Failure> {
        let workspace = self.workspace()?;
        let finished = self.run_checker(checker, Protocol::Terry, case, &workspace)?;
        Ok(CaseReport::read(&finished, &workspace.stdout())?.readings())
    }

    fn run_checker(
        &self,
        checker: &Executable,
        protocol: Protocol,
        case: &Case,
        workspace: &Workspace,
    ) -> Result<Finished, Failure> {
        let place = |file: &CheckerFile| match file {
            CheckerFile::Input => workspace.place("input", case.input),
            CheckerFile::Output => workspace.place("output", case.output),
            CheckerFile::Answer => workspace.place("answer", case.answer),
        };
        let files = case.dialect.files(protocol).iter().map(place).collect::<Result<_, _>>()?;
        let args = case.args.iter().map(OsString::from).collect();
        let mut call = Call { files, args, ..Call::default() };
        if protocol == Protocol::Icpc {
            call.stdin = Some(place(&CheckerFile::Output)?);
            // Joining nothing adds the final slash that the protocol promises.
            call.args.insert(0, workspace.folder().join("").into());
        }
        self.call(checker, call, CHECKER, workspace)
    }
}

fn read_icpc(finished: &Finished, feedback: &Path, case: &Case) -> Result<Checked, Failure> {
    let read = |name| read_excerpt(&feedback.join(name));
    let for_user = read("teammessage.txt")?.and_then(said);
    let for_admin = read("judgemessage.txt")?.and_then(said).or(said(finished.stderr.clone()));
    let marks = match finished.status {
        Ok(43) => return Ok(Checked { marks: 0.0, wrong: true, for_user, for_admin }),
        Ok(42) if case.dialect.points == CheckerPoints::Ignored => 1.0,
        Ok(42) => match (read("score.txt")?, read("score_multiplier.txt")?) {
            (None, None) => 1.0,
            (Some(_), None) if case.worth <= 0.0 => 1.0,
            (Some(score), None) => share(&score, case.worth)?,
            (None, Some(multiplier)) => share(&multiplier, 1.0)?,
            (Some(_), Some(_)) => {
                let clause = "wrote both score.txt and score_multiplier.txt";
                return Err(Failure::Program(clause.into()));
            }
        },
        Ok(status) => {
            let clause = format!("exited with status {status}, not 42 or 43");
            let words = [read("judgeerror.txt")?, for_admin].into_iter().flatten();
            let words = words.collect::<Vec<_>>().join("\n");
            return Err(Failure::Program(with_message(clause, words.trim())));
        }
        Err(_) => return Err(finished.crash()),
    };
    Ok(Checked { marks, wrong: false, for_user, for_admin })
}

fn read_testlib(finished: &Finished, case: &Case) -> Result<Checked, Failure> {
    let meaning = case.dialect.points;
    let is_share = |text| match meaning {
        CheckerPoints::ShareOrPercent => score(text).is_ok_and(|number| number <= 1.0),
        _ => false,
    };
    // The verdict follows any debugging lines.
    let after = |start| finished.stderr.lines().rev().find_map(|line| line.strip_prefix(start));
    let percent = after("partially correct (").and_then(|rest| rest.split(')').next());
    let marks = match (finished.status, percent) {
        // `_pc(n)` exits with n or 50 + n, so its status alone could mean anything.
        (Ok(status), Some(percent))
            if percent.parse().is_ok_and(|n: i32| n == status || n == status - 50) =>
        {
            share(percent, if is_share(percent) { 1.0 } else { 100.0 })?
        }
        (Ok(0), _) => 1.0,
        (Ok(1 | 2 | 4 | 8), _) => 0.0,
        (Ok(3), _) => {
            return Err(Failure::Program(with_message("reported a failure", &finished.stderr)));
        }
        (Ok(7), _) => {
            let points = after("points ").unwrap_or_default();
            match meaning {
                _ if meaning == CheckerPoints::Share || is_share(points) => share(points, 1.0)?,
                CheckerPoints::Percent | CheckerPoints::ShareOrPercent => share(points, 100.0)?,
                _ if case.worth > 0.0 => share(points, case.worth)?,
                _ => f64::from(score(points)? > 0.0),
            }
        }
        _ => return Err(finished.crash()),
    };
    // testlib's messages quote the answer.
    let for_admin = said(finished.stderr.clone());
    Ok(Checked { marks, wrong: marks == 0.0, for_user: None, for_admin })
}

fn read_cms(finished: &Finished, stdout: &Path) -> Result<Checked, Failure> {
    if finished.status != Ok(0) {
        return Err(finished.crash());
    }
    let marks = share(&read_excerpt(stdout)?.unwrap_or_default(), 1.0)?;
    let for_user = finished.stderr.lines().next().map(|line| match line.trim() {
        "translate:success" => "Output is correct",
        "translate:partial" => "Output is partially correct",
        "translate:wrong" => "Output is not correct",
        message => message,
    });
    let (for_user, for_admin) = (for_user.map(Into::into), said(finished.stderr.clone()));
    Ok(Checked { marks, wrong: marks == 0.0, for_user, for_admin })
}

fn said(message: String) -> Option<String> {
    (!message.is_empty()).then_some(message)
}

/// The number that `text` starts with.
fn score(text: &str) -> Result<f64, Failure> {
    let word = text.split_whitespace().next().unwrap_or_default();
    match word.parse::<f64>() {
        Ok(score) if score.is_finite() && score >= 0.0 => Ok(score.abs()),
        _ if word.is_empty() => Err(Failure::Program("gave no score".into())),
        _ => Err(Failure::Program(format!("gave `{word:.40}` as a score"))),
    }
}

fn share(text: &str, maximum: f64) -> Result<f64, Failure> {
    let score = score(text)?;
    match score / maximum {
        share if (share - 1.0).abs() <= ROUNDING => Ok(1.0),
        share if share < 1.0 => Ok(share),
        _ => Err(Failure::Program(format!("gave a score of {score}, above the maximum {maximum}"))),
    }
}
