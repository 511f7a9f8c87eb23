//! A submission in words.

use std::process::ExitCode;

use console::Color;

use super::terminal::{paint, say, say_json, table};
use super::{Reply, Submission, TestResult, Text};
use crate::domain::{Verdict, grouped};

const LISTED_IGNORED: usize = 8;

fn painted(verdict: Verdict) -> String {
    let words = verdict.as_str().replace('_', " ");
    match verdict {
        Verdict::Accepted => paint(words, Color::Green),
        Verdict::WrongAnswer => paint(words, Color::Red),
        Verdict::Partial | Verdict::JudgeError => paint(words, Color::Yellow),
        Verdict::Missing => words,
    }
}

/// The verdict, or why there is none; the score; and why it does not count, if so.
pub fn outcome_of(submission: &Submission) -> [String; 3] {
    let verdict = match submission.verdict {
        Some(verdict) if submission.uncounted().is_some() => verdict.as_str().replace('_', " "),
        Some(verdict) => painted(verdict),
        None if submission.withheld => "withheld".into(),
        None => submission.status.to_string(),
    };
    let score =
        submission.score.map(|score| score_out_of(score, submission.total, submission.unbounded));
    let remark = submission.uncounted().map(|why| why.label().to_string()).unwrap_or_default();
    [verdict, score.unwrap_or_default(), remark]
}

pub fn score_out_of(score: f64, total: f64, is_unbounded: bool) -> String {
    if is_unbounded { grouped(score) } else { format!("{score}/{total}") }
}

/// The output's value, and how it stands beside its owner's best.
fn values_of(test: &TestResult) -> [String; 2] {
    let best =
        test.best_value.zip(test.best_submission).map(|(best, holder)| match test.improved {
            true if test.value == Some(best) => paint("new best", Color::Green),
            _ => format!("best {} in submission {holder}", grouped(best)),
        });
    [test.value.map(|value| format!("value {}", grouped(value))), best]
        .map(Option::unwrap_or_default)
}

pub fn print_tests(tests: &[TestResult]) {
    let shown = |test: &&TestResult| !(test.sample && test.verdict == Verdict::Missing);
    let row = |test: &TestResult| {
        let line = test.line.map(|line| format!(" at line {line}")).unwrap_or_default();
        let share = test.marks.filter(|_| test.verdict == Verdict::Partial && test.value.is_none());
        let share =
            share.map(|marks| format!(" ({}%)", (marks * 1e4).floor() / 100.0)).unwrap_or_default();
        let start = [test.name.to_string(), painted(test.verdict) + &share + &line];
        Vec::from_iter(start.into_iter().chain(values_of(test)))
    };
    let rows: Vec<_> = tests.iter().filter(shown).map(row).collect();
    for (line, test) in table(&rows).iter().zip(tests.iter().filter(shown)) {
        say(line);
        for (label, text) in
            [("expected:", &test.expected), ("found:", &test.found), ("hint:", &test.hint)]
        {
            let lines = text.iter().flat_map(|text| text.0.split('\n'));
            for (line, label) in lines.zip([label].into_iter().chain(std::iter::repeat(""))) {
                say(format_args!("    {label:9} {}", Text(line.into())));
            }
        }
    }
}

/// Returns the exit status of `submit` and `run`.
pub fn print_submission(reply: &Reply<Submission>, as_json: bool) -> ExitCode {
    let submission = &reply.value;
    if as_json {
        say_json(&reply.json);
    } else {
        print_tests(&submission.tests);
        print_summary(submission);
    }
    let is_good = submission.withheld || submission.verdict == Some(Verdict::Accepted);
    ExitCode::from(u8::from(!is_good))
}

fn print_summary(submission: &Submission) {
    let ignored = &submission.ignored;
    if !ignored.is_empty() {
        let mut names =
            Vec::from_iter(ignored.iter().take(LISTED_IGNORED).map(ToString::to_string));
        let more = ignored.len() - names.len();
        names.extend((more > 0).then(|| format!("and {more} more")));
        say(format_args!("Ignored: {}", names.join(", ")));
    }
    let [verdict, score, _] = outcome_of(submission);
    match submission.withheld {
        true => say("Received. The contest withholds the result for now."),
        false if score.is_empty() => {
            say(format_args!("Verdict: {verdict}. Points are shown at the end."))
        }
        false => say(format_args!("Verdict: {verdict}, {score}")),
    }
    if let Some(why) = submission.uncounted() {
        say(why.sentence().to_string());
    }
    if let Some(loss) = submission.late_loss.filter(|_| submission.uncounted().is_none()) {
        say(format_args!(
            "It is late, and loses {loss}% of full marks. It cannot lower your mark."
        ));
    }
    if submission.verdict == Some(Verdict::JudgeError) {
        say("The judge failed. That does not count against you; tell an admin.");
    }
    say(format_args!("Submission {}", submission.id));
}
