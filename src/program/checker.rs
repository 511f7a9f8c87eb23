//! The checker protocols: how each takes its files, and how it gives marks.

use std::ffi::OsString;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::compile::Executable;
use super::failure::{Failure, with_message};
use super::plan::Budget;
use super::roles::Call;
use super::runner::{Finished, Runner};
use super::scorer;
use super::terry::CaseReport;
use super::workspace::{Workspace, read_excerpt};
use crate::archive::Content;
use crate::domain::{CheckerFile, CheckerPoints, Dialect, Protocol};
use crate::locale::{Text, coded, text};

const CHECKER: Budget = Budget { cpu_ms: 30_000, memory_mib: 2048, output_bytes: 8 << 20 };

/// A score this close to the maximum is the maximum, printed with too few digits.
const ROUNDING: f64 = 1e-6;

/// One output to grade.
pub struct Case<'a> {
    pub input: &'a Content,
    pub answer: &'a Content,
    pub output: &'a Content,
    pub args: &'a [String],
    pub dialect: &'a Dialect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// From 0 to 1.
    pub marks: f64,
    pub wrong: bool,
    /// Where it gives one, a valid output's marks are 1.
    pub value: Option<f64>,
    pub for_user: Option<Text>,
    /// May give the answer away.
    pub for_admin: Option<String>,
}

/// What a checker made of an output. It holds whatever the test is worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Said {
    pub(super) score: Score,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "coded")]
    pub(super) for_user: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) for_admin: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Score {
    Wrong,
    /// From 0 to 1, for a valid output.
    Share(f64),
    /// As an ICPC checker wrote them, for a valid output.
    Points(String),
    /// As testlib printed them. With 0 the output is wrong.
    TestlibPoints(String),
    /// Of a valid output, from a checker that knows no maximum.
    Value(f64),
}

impl Score {
    fn value(text: &str) -> Result<Self, Failure> {
        scorer::value(text).map(Self::Value).map_err(Failure::Program)
    }

    /// For protocols that cannot call an output valid and give it nothing.
    pub(super) fn wrong_if_zero(marks: f64) -> Self {
        if marks == 0.0 { Self::Wrong } else { Self::Share(marks) }
    }
}

impl Said {
    /// `worth` is the test's maximum points. A sample has 0.
    pub fn out_of(self, worth: f64) -> Result<Checked, Failure> {
        let with_zero_wrong = |marks: f64| (marks, marks == 0.0);
        let (marks, wrong) = match &self.score {
            Score::Wrong => (0.0, true),
            Score::Share(marks) => (*marks, false),
            Score::Value(_) => (1.0, false),
            Score::Points(_) if worth <= 0.0 => (1.0, false),
            Score::Points(points) => (share(points, worth)?, false),
            Score::TestlibPoints(points) if worth <= 0.0 => {
                with_zero_wrong(f64::from(score(points)? > 0.0))
            }
            Score::TestlibPoints(points) => with_zero_wrong(share(points, worth)?),
        };
        let value = if let Score::Value(value) = self.score { Some(value) } else { None };
        Ok(Checked { marks, wrong, value, for_user: self.for_user, for_admin: self.for_admin })
    }
}

impl Runner {
    /// An error is the judge's failure, and never a wrong answer.
    pub fn check(
        &self,
        checker: &Executable,
        protocol: Protocol,
        case: &Case,
    ) -> Result<Said, Failure> {
        let workspace = self.workspace()?;
        let finished = self.run_checker(checker, protocol, case, &workspace)?;
        match protocol {
            Protocol::Icpc => read_icpc(&finished, &workspace.folder(), case),
            Protocol::Testlib => read_testlib(&finished, case),
            Protocol::Cms => read_cms(&finished, &workspace.stdout()),
            Protocol::Terry => Ok(CaseReport::read(&finished, &workspace.stdout())?.said()),
            Protocol::Scorer => scorer::read(&finished, &workspace.stdout()),
        }
    }

    /// How a checker that speaks Terry's protocol reads each case.
    pub fn read_cases(&self, checker: &Executable, case: &Case) -> Result<Vec<Text>, Failure> {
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

fn read_icpc(finished: &Finished, feedback: &Path, case: &Case) -> Result<Said, Failure> {
    let read = |name| read_excerpt(&feedback.join(name));
    let for_user = read("teammessage.txt")?.and_then(said).map(Text::from);
    let for_admin = read("judgemessage.txt")?.and_then(said).or(said(finished.stderr.clone()));
    let score = match finished.status {
        Ok(43) => Score::Wrong,
        Ok(42) if case.dialect.points == CheckerPoints::Ignored => Score::Share(1.0),
        Ok(42) if case.dialect.points == CheckerPoints::Value => {
            Score::value(&read("score.txt")?.unwrap_or_default())?
        }
        Ok(42) => match (read("score.txt")?, read("score_multiplier.txt")?) {
            (None, None) => Score::Share(1.0),
            (Some(points), None) => Score::Points(points),
            (None, Some(multiplier)) => Score::Share(share(&multiplier, 1.0)?),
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
    Ok(Said { score, for_user, for_admin })
}

fn read_testlib(finished: &Finished, case: &Case) -> Result<Said, Failure> {
    let meaning = case.dialect.points;
    let is_share = |text| match meaning {
        CheckerPoints::ShareOrPercent => score(text).is_ok_and(|number| number <= 1.0),
        _ => false,
    };
    // The verdict follows any debugging lines.
    let after = |start| finished.stderr.lines().rev().find_map(|line| line.strip_prefix(start));
    let percent = after("partially correct (").and_then(|rest| rest.split(')').next());
    let out_of = |text, maximum| share(text, maximum).map(Score::wrong_if_zero);
    let score = match (finished.status, percent) {
        (Ok(0 | 7), _) | (Ok(_), Some(_)) if meaning == CheckerPoints::Value => {
            Score::value(after("points ").unwrap_or_default())?
        }
        // `_pc(n)` exits with n or 50 + n, so its status alone could mean anything.
        (Ok(status), Some(percent))
            if percent.parse().is_ok_and(|n: i32| n == status || n == status - 50) =>
        {
            out_of(percent, if is_share(percent) { 1.0 } else { 100.0 })?
        }
        (Ok(0), _) => Score::Share(1.0),
        (Ok(1 | 2 | 4 | 8), _) => Score::Wrong,
        (Ok(3), _) => {
            return Err(Failure::Program(with_message("reported a failure", &finished.stderr)));
        }
        (Ok(7), _) => {
            let points = after("points ").unwrap_or_default();
            match meaning {
                _ if meaning == CheckerPoints::Share || is_share(points) => out_of(points, 1.0)?,
                CheckerPoints::Percent | CheckerPoints::ShareOrPercent => out_of(points, 100.0)?,
                _ => Score::TestlibPoints(points.into()),
            }
        }
        _ => return Err(finished.crash()),
    };
    // testlib's messages quote the answer.
    let for_admin = said(finished.stderr.clone());
    Ok(Said { score, for_user: None, for_admin })
}

fn read_cms(finished: &Finished, stdout: &Path) -> Result<Said, Failure> {
    if finished.status != Ok(0) {
        return Err(finished.crash());
    }
    let marks = share(&read_excerpt(stdout)?.unwrap_or_default(), 1.0)?;
    let for_user = finished.stderr.lines().next().map(|line| match line.trim() {
        "translate:success" => text!("checker-correct"),
        "translate:partial" => text!("checker-partial"),
        "translate:wrong" => text!("checker-wrong"),
        message => message.into(),
    });
    let for_admin = said(finished.stderr.clone());
    Ok(Said { score: Score::wrong_if_zero(marks), for_user, for_admin })
}

pub(super) fn said(message: String) -> Option<String> {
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
