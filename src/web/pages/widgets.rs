//! Small values as they appear on pages.

use askama::filters::{Html, Safe, escape};

use super::reader::{Local, Translate, reader};
use crate::app::{Progress, Status, SubmissionView, TestView, path_segment};
use crate::domain::{
    ContestRules, Feedback, Mode, OnReject, PartMarks, Rule, SetStatus, Size, TestGroup, Time,
    Verdict,
};
use crate::locale::{Text, text};
use crate::package::PASTED;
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

fn badge(class: &str, glyph: &str, text: impl Into<Text>) -> Safe<String> {
    let text = text.into().t();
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

    pub(super) fn label(self) -> Text {
        match self {
            Self::Accepted => text!("verdict-accepted"),
            Self::WrongAnswer => text!("verdict-wrong-answer"),
            Self::Partial => text!("verdict-partial"),
            Self::Missing => text!("verdict-missing"),
            Self::JudgeError => text!("verdict-judge-error"),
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
            (Some(count), ..) if self.is_open_ended() => {
                ("accepted", "✓", text!("verdict-valid-outputs", count))
            }
            (Some(count), ..) => ("accepted", "✓", text!("verdict-tests-right", count)),
            (_, Some(Verdict::Accepted), _) if self.uncounted.is_some() => {
                ("", "✓", text!("verdict-right"))
            }
            (_, Some(verdict), _) => (verdict.as_str(), verdict.glyph(), verdict.label()),
            (_, None, Status::Judged) => ("pending", "?", text!("verdict-withheld")),
            (_, None, Status::Judging) => ("pending", "…", text!("verdict-judging")),
            (_, None, Status::Queued) => ("pending", "…", text!("verdict-queued")),
        };
        let remark = |text: Text| format!(r#" <small class="uncounted">{}</small>"#, text.t());
        let Some(why) = self.uncounted else {
            let Safe(verdict) = badge(class, glyph, text);
            let loss = self.late_loss.map(|percent| remark(text!("verdict-late-loss", percent)));
            return Safe(verdict + &loss.unwrap_or_default());
        };
        let Safe(verdict) = badge("missing", glyph, text);
        Safe(verdict + &remark(text!("verdict-no-score", why = why.label())))
    }
}

impl Progress {
    /// The marks that a user has on a problem. It is empty before they have tried it.
    pub(super) fn html(&self, total: &f64) -> Safe<String> {
        match self.counted() {
            Self { mark: Some(mark), .. } => {
                let points = match *total == 0.0 {
                    true => text!("progress-points", score = mark.score.grouped()),
                    false => text!("progress-of", score = mark.score.grouped(), total),
                };
                badge(
                    "partial",
                    "◐",
                    match mark.comment {
                        Some(_) => text!("progress-by-hand", points),
                        None => text!("progress-late", points),
                    },
                )
            }
            Self { solved: true, .. } => badge("accepted", "✓", text!("progress-solved")),
            Self { withheld: true, .. } => badge("pending", "?", text!("progress-handed-in")),
            Self { points_withheld: true, .. } => {
                badge("pending", "?", text!("progress-points-at-the-end"))
            }
            Self { score, .. } if *score != 0.0 && *total == 0.0 => {
                badge("partial", "◐", text!("progress-points", score = score.grouped()))
            }
            Self { score, .. } if *score > 0.0 => {
                badge("partial", "◐", text!("progress-of", score, total))
            }
            Self { tried: true, .. } => badge("missing", "○", text!("progress-tried")),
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
        let Ok(text) = escape(self.zoned(zone).local(), Html);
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
        let days = if days > 0 {
            format!("{} ", text!("countdown-days", days).t())
        } else {
            String::new()
        };
        Safe(format!(
            r#"<span class="countdown" role="timer" data-left="{}">{days}{hours}:{minutes:02}:{:02}</span>"#,
            (self.0 - now.0).max(0),
            seconds % 60
        ))
    }
}

impl Rule {
    pub(super) fn in_words(&self) -> Text {
        let mut rule = match self.mode {
            Mode::Lines => text!("rule-lines"),
            Mode::Tokens => text!("rule-tokens"),
            Mode::Exact => text!("rule-exact"),
        };
        if self.ignore_case {
            rule = text!("rule-ignores-case", rule);
        }
        match [self.abs_tol, self.rel_tol].map(|it| it.map(|tolerance| format!("{tolerance:e}"))) {
            [None, None] => text!("rule-without-tolerance", rule),
            [Some(absolute), None] => text!("rule-absolute", rule, absolute),
            [None, Some(relative)] => text!("rule-relative", rule, relative),
            [Some(absolute), Some(relative)] => text!("rule-either", rule, absolute, relative),
        }
    }
}

impl ContestRules {
    pub(super) fn scoring_in_words(&self) -> Text {
        (self.scoring.rule().explanation)(self.counting)
    }
}

impl TestGroup {
    pub(super) fn in_words(&self) -> Text {
        let how = (self.aggregation.rule().explanation)();
        let first = match self.requires.join(", ").as_str() {
            "" => text!("group-on-its-own", how),
            required => text!("group-requires", how, required),
        };
        let second = match self.on_reject {
            OnReject::Continue => return first,
            OnReject::Break => text!("group-breaks"),
            OnReject::VoidGroup => text!("group-voids-itself"),
            OnReject::VoidProblem => text!("group-voids-problem"),
        };
        text!("sentences", first, second)
    }
}

impl PartMarks {
    pub(super) fn in_words(self) -> Text {
        match self {
            Self::None => "".into(),
            Self::Lines => text!("part-marks-lines"),
            Self::Cases => text!("part-marks-cases"),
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
        reader().page.grouped(*self)
    }

    fn out_of(&self, total: &f64) -> Safe<String> {
        Safe(if *total == 0.0 {
            self.grouped()
        } else {
            text!("score-out-of", score = self, total).t().to_string()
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

impl Sentence for Text {
    fn with_code(&self) -> Safe<String> {
        self.local().with_code()
    }
}

/// The first few names, and how many more there are.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const NAMED: usize = 12;
    let named = Vec::from_iter(names.iter().take(NAMED).map(AsRef::as_ref)).join(", ");
    Text::and_more(named, names.len().saturating_sub(NAMED)).local()
}

/// An output's file, which has no name of its own if it was pasted.
pub fn file_name(name: &str) -> String {
    if name == PASTED { text!("pasted-text").local() } else { name.into() }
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
