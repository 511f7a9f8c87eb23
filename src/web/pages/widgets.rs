//! Small values as they appear on pages.

use askama::filters::{Html, Safe, escape};

use crate::app::{Progress, Status, SubmissionView, TestView, path_segment};
use crate::domain::{
    Aggregation, Feedback, Mode, OnReject, PartMarks, Rule, SetStatus, Size, TestGroup, Time,
    Verdict, grouped,
};
use crate::scoring::round_score;

pub const FEEDBACK_LEVELS: [(Feedback, &str); 3] = [
    (Feedback::Verdict, "Verdict: right or wrong for each test"),
    (Feedback::Line, "Line: the first wrong line, and a hint"),
    (Feedback::Full, "Full: the expected line too"),
];

pub const FEEDBACK_COST: &str = "Line gives answers away when they have few values: with two, \
    flipping the first wrong line solved ten 59-case tests in 36 submissions.";

/// Markup made only of our own words and numbers.
pub trait Widget {
    fn html(&self) -> Safe<String>;
}

fn badge(class: &str, glyph: &str, text: &str) -> Safe<String> {
    Safe(format!(
        r#"<span class="badge {class}"><span aria-hidden="true">{glyph}</span> {text}</span>"#
    ))
}

impl Verdict {
    /// Colour is never the only sign of a verdict.
    pub(super) fn glyph(self) -> &'static str {
        match self {
            Self::Accepted => "✓",
            Self::WrongAnswer => "✗",
            Self::Partial => "◐",
            Self::Missing => "○",
            Self::JudgeError => "!",
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::Partial => "Partial",
            Self::Missing => "Missing",
            Self::JudgeError => "Judge error",
        }
    }
}

impl Widget for Verdict {
    fn html(&self) -> Safe<String> {
        badge(self.as_str(), self.glyph(), self.label())
    }
}

impl SubmissionView {
    pub(super) fn answered(&self) -> Vec<&TestView> {
        self.tests.iter().filter(|test| test.verdict != Verdict::Missing).collect()
    }

    pub(super) fn is_open_ended(&self) -> bool {
        self.goal.is_some_and(|goal| goal.is_open_ended())
    }

    /// How many outputs it has, if all are right and its verdict is `partial` only for those that
    /// it leaves out. That word would alarm someone who has done nothing wrong.
    fn right_part(&self) -> Option<usize> {
        let answered = self.answered();
        let is_right =
            !answered.is_empty() && answered.iter().all(|it| it.verdict == Verdict::Accepted);
        let counted = answered.iter().filter(|test| self.samples_only || !test.sample).count();
        (is_right && self.verdict == Some(Verdict::Partial)).then_some(counted)
    }
}

/// The one way in which a submission's result is shown. One that scores nothing has no colour, and
/// says why.
impl Widget for SubmissionView {
    fn html(&self) -> Safe<String> {
        let (class, glyph, text) = match (self.right_part(), self.verdict, self.status) {
            (Some(1), ..) if self.is_open_ended() => ("accepted", "✓", "1 valid output".into()),
            (Some(tests), ..) if self.is_open_ended() => {
                ("accepted", "✓", format!("{tests} valid outputs"))
            }
            (Some(1), ..) => ("accepted", "✓", "1 test right".into()),
            (Some(tests), ..) => ("accepted", "✓", format!("{tests} tests right")),
            (_, Some(Verdict::Accepted), _) if self.uncounted.is_some() => {
                ("", "✓", "Right".into())
            }
            (_, Some(verdict), _) => (verdict.as_str(), verdict.glyph(), verdict.label().into()),
            (_, None, Status::Judged) => ("pending", "?", "Withheld".into()),
            (_, None, Status::Judging) => ("pending", "…", "Judging".into()),
            (_, None, Status::Queued) => ("pending", "…", "Queued".to_owned()),
        };
        let Some(why) = self.uncounted else {
            let Safe(verdict) = badge(class, glyph, &text);
            let loss = self
                .late_loss
                .map(|it| format!(r#" <small class="uncounted">Late: −{it}%</small>"#));
            return Safe(verdict + &loss.unwrap_or_default());
        };
        let Safe(verdict) = badge("missing", glyph, &text);
        Safe(format!(r#"{verdict} <small class="uncounted">No score: {}</small>"#, why.label()))
    }
}

impl Progress {
    /// The marks that a user has on a problem. It is empty before they have tried it.
    pub(super) fn html(&self, total: &f64) -> Safe<String> {
        match self.counted() {
            Self { mark: Some(mark), .. } => {
                let why = if mark.comment.is_some() { "by hand" } else { "late" };
                let of = if *total == 0.0 { "points".into() } else { format!("of {total}") };
                badge("partial", "◐", &format!("{} {of}, {why}", grouped(mark.score)))
            }
            Self { solved: true, .. } => badge("accepted", "✓", "Solved"),
            Self { withheld: true, .. } => badge("pending", "?", "Handed in"),
            Self { points_withheld: true, .. } => badge("pending", "?", "Points at the end"),
            Self { score, .. } if *score != 0.0 && *total == 0.0 => {
                badge("partial", "◐", &format!("{} points", grouped(*score)))
            }
            Self { score, .. } if *score > 0.0 => {
                badge("partial", "◐", &format!("{score} of {total}"))
            }
            Self { tried: true, .. } => badge("missing", "○", "Tried"),
            _ => Safe(String::new()),
        }
    }
}

/// As a score is rounded, so that it is 100 only for the whole.
pub fn percent(share: f64) -> f64 {
    match round_score(share * 100.0) {
        100.0 if share < 1.0 => 99.99,
        percent => percent,
    }
}

impl Widget for SetStatus {
    fn html(&self) -> Safe<String> {
        match self {
            Self::Preparing => badge("pending", "…", "Preparing"),
            Self::Ready => badge("accepted", "✓", "Ready"),
            Self::Failed => badge("wrong_answer", "✗", "Failed"),
        }
    }
}

/// In UTC, which a script turns into the reader's zone.
impl Widget for Time {
    fn html(&self) -> Safe<String> {
        let text = self.timestamp().strftime("%Y-%m-%d %H:%M:%S UTC");
        Safe(format!(r#"<time datetime="{self}">{text}</time>"#))
    }
}

impl Time {
    /// What belongs to a contest is shown in the contest's zone, to every reader.
    pub(super) fn html_in(self, zone: &str) -> Safe<String> {
        let Ok(text) = escape(self.zoned(zone), Html);
        Safe(format!(r#"<time datetime="{self}" data-zoned>{text}</time>"#))
    }

    /// In the reader's own zone, unless it belongs to a contest.
    pub(super) fn html_for(self, zone: &Option<String>) -> Safe<String> {
        zone.as_ref().map_or_else(|| self.html(), |zone| self.html_in(zone))
    }

    /// The time from `now` until this, which a script keeps counting down.
    pub(super) fn countdown(self, now: &Self) -> Safe<String> {
        let seconds = now.seconds_until(self);
        let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
        let days = if days > 0 { format!("{days} d ") } else { String::new() };
        Safe(format!(
            r#"<span class="countdown" role="timer" data-left="{}">{days}{hours}:{minutes:02}:{:02}</span>"#,
            (self.0 - now.0).max(0),
            seconds % 60
        ))
    }
}

impl Rule {
    pub(super) fn in_words(&self) -> String {
        let mut words = String::from(match self.mode {
            Mode::Lines => "Line by line; spacing within a line is free",
            Mode::Tokens => "Token by token; spacing and line breaks are free",
            Mode::Exact => "Line by line, spacing included",
        });
        if self.ignore_case {
            words.push_str("; letter case is ignored");
        }
        let tolerances = [("an absolute", self.abs_tol), ("a relative", self.rel_tol)];
        let given = tolerances
            .iter()
            .filter_map(|(kind, it)| Some(format!("{kind} error of {:e}", (*it)?)));
        let given: Vec<String> = given.collect();
        if !given.is_empty() {
            words = format!("{words}; numbers may have {}", given.join(" or "));
        }
        words + "."
    }
}

impl TestGroup {
    pub(super) fn in_words(&self) -> String {
        let how = match self.aggregation {
            Aggregation::Sum => "Each test earns its share",
            Aggregation::Min => "The lowest marks count",
            Aggregation::Max => "The highest marks count",
            Aggregation::AllOrNothing => "All or nothing",
        };
        let cost = match self.on_reject {
            OnReject::Continue => "",
            OnReject::Break => " Tests after the first without a valid output earn nothing.",
            OnReject::VoidGroup => " The group scores only once each test has a valid output.",
            OnReject::VoidProblem => " No group scores until each test here has a valid output.",
        };
        match self.requires.join(", ").as_str() {
            "" => format!("{how}.{cost}"),
            required => format!("{how}, and only with all of {required} right.{cost}"),
        }
    }
}

impl PartMarks {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Lines => "A test earns the share of its lines that are right.",
            Self::Cases => "A test earns the share of its cases that are right.",
        }
    }
}

pub trait Number {
    fn grouped(&self) -> String;

    /// A `total` of 0 is no maximum.
    fn out_of(&self, total: &f64) -> Safe<String>;
}

impl Number for f64 {
    fn grouped(&self) -> String {
        grouped(*self)
    }

    fn out_of(&self, total: &f64) -> Safe<String> {
        Safe(if *total == 0.0 {
            self.grouped()
        } else {
            format!("{self} <small>of {total}</small>")
        })
    }
}

pub trait Bytes {
    fn size(&self) -> Size;
}

impl Bytes for u64 {
    fn size(&self) -> Size {
        Size(*self)
    }
}

/// One of our messages, which quote names between backticks and can hold users' text.
pub trait Sentence {
    fn with_code(&self) -> Safe<String>;
}

impl Sentence for str {
    fn with_code(&self) -> Safe<String> {
        let Ok(escaped) = escape(self, Html);
        let escaped = escaped.to_string();
        if !escaped.matches('`').count().is_multiple_of(2) {
            return Safe(escaped);
        }
        let pieces = escaped.split('`').zip(["</code>", "<code>"].into_iter().cycle());
        Safe(pieces.flat_map(|(piece, tag)| [tag, piece]).skip(1).collect())
    }
}

/// The first few names, and how many more there are.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const NAMED: usize = 12;
    let named = Vec::from_iter(names.iter().take(NAMED).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

pub trait InUrl {
    fn segment(&self) -> String;
}

impl InUrl for str {
    fn segment(&self) -> String {
        path_segment(self)
    }
}

/// A, B, ... Z, AA, AB: the problems of a contest.
pub fn letter(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.into() } else { format!("{}{last}", letter(position / 26 - 1)) }
}
