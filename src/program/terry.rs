//! Terry's checkers: `checker INPUT OUTPUT` prints a score and its view of each case, as JSON.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;

use super::checker::{Said, Score};
use super::failure::Failure;
use super::runner::Finished;
use crate::locale::{Text, text};

const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

#[derive(Deserialize)]
pub(super) struct CaseReport {
    score: f64,
    #[serde(default)]
    validation: View,
    #[serde(default)]
    feedback: View,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct View {
    cases: Vec<Remark>,
    alerts: Vec<Remark>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Remark {
    status: Option<String>,
    /// Python checkers also print 0 and 1.
    correct: serde_json::Value,
    message: Option<String>,
}

impl CaseReport {
    pub fn read(finished: &Finished, stdout: &Path) -> Result<Self, Failure> {
        if finished.status != Ok(0) {
            return Err(finished.crash());
        }
        let report: CaseReport = serde_json::from_reader(BufReader::new(File::open(stdout)?))
            .map_err(|error| Failure::Program(format!("printed no usable JSON: {error}")))?;
        match (0.0..=1.0 + 1e-9).contains(&report.score) {
            true => Ok(report),
            false => {
                Err(Failure::Program(format!("gave {}, not 0 to 1, as a score", report.score)))
            }
        }
    }

    /// How each case was read. Users may see this before they confirm.
    pub fn readings(&self) -> Vec<Text> {
        let cases = self.validation.cases.iter();
        lines(&self.validation.alerts, cases.map(|it| (it.status.as_deref().unwrap_or("read"), it)))
    }

    pub fn said(&self) -> Said {
        let outcome = |(at, case): (usize, &'_ Remark)| match self.validation.cases.get(at) {
            _ if case.correct == true || case.correct == 1 => ("right", None),
            Some(read) if read.status.as_deref() == Some("missing") => ("missing", Some(read)),
            Some(read) if read.status.as_deref() == Some("invalid") => ("invalid", Some(read)),
            _ => ("wrong", None),
        };
        let cases = self.feedback.cases.iter().enumerate().map(|(at, case)| {
            let (word, read) = outcome((at, case));
            (word, read.unwrap_or(case))
        });
        let said = lines(self.validation.alerts.iter().chain(&self.feedback.alerts), cases);
        // A mean of right cases can fall just short of 1.
        let marks = if self.score > 1.0 - 1e-9 { 1.0 } else { self.score };
        let for_user = (!said.is_empty()).then(|| Text::lines(said));
        Said { score: Score::wrong_if_zero(marks), for_user, for_admin: None }
    }
}

fn lines<'a>(
    alerts: impl IntoIterator<Item = &'a Remark>,
    cases: impl Iterator<Item = (&'a str, &'a Remark)>,
) -> Vec<Text> {
    let shorten = |line: &str| -> String {
        line.replace(char::is_control, " ").chars().take(LONGEST_LINE).collect()
    };
    let cases = (1usize..).zip(cases).map(|(number, (word, remark))| {
        let first = text!("checker-case", number, status = shorten(word));
        match remark.message.as_deref() {
            None | Some("") => first,
            Some(message) => text!("sentences", first, second = shorten(message)),
        }
    });
    let alerts =
        alerts.into_iter().filter_map(|alert| Some(shorten(alert.message.as_ref()?).into()));
    let mut all = cases.chain(alerts);
    let mut shown: Vec<Text> = all.by_ref().take(MOST_LINES).collect();
    let more = all.count();
    shown.extend((more > 0).then(|| text!("checker-more", more)));
    shown
}
