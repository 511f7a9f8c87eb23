use crate::archive::{ArchiveError, Content, Entry};
use crate::domain::{
    Dialect, Feedback, Limits, Note, Objective, PartMarks, Programs, Protocol, Rule, Scale, Source,
    TestGroup, Translations,
};
use crate::locale::LanguageTag;

/// A problem as a package states it. What is `None` or empty, it does not state.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub title: Option<String>,
    /// Markdown, without title or samples.
    pub statement: Option<String>,
    pub editorial: Option<String>,
    /// That of these three, where the package says.
    pub language: Option<LanguageTag>,
    pub translations: Translations,
    /// One line: source, authors, licence.
    pub credit: Option<String>,
    pub tags: Vec<String>,
    /// Public files: images by the name that the Markdown uses, `statement.pdf`, and attachments.
    pub attachments: Vec<Entry>,
    pub rule: Option<Rule>,
    pub limits: Option<Limits>,
    pub feedback: Option<Feedback>,
    pub attempt_seconds: Option<u32>,
    pub objective: Option<Objective>,
    pub scale: Option<Scale>,
    pub part_marks: Option<PartMarks>,
    pub groups: Vec<TestGroup>,
    /// Samples first.
    pub tests: Vec<PackageTest>,
    pub programs: Programs,
    /// Why a checker that the package declares cannot be had. It cannot be judged without one.
    pub missing_checker: Option<String>,
    /// A program that is named as a scorer, in a folder that reads otherwise too.
    pub possible_scorer: Option<Source>,
    /// What the format's checkers speak.
    pub checker_protocol: Option<Protocol>,
    /// How the format's judge uses that protocol.
    pub checker_dialect: Dialect,
    /// A plain archive states no settings, so earlier ones carry over.
    pub plain: bool,
    /// Answers that came without their inputs, which only a part may have.
    pub lone_answers: Vec<Entry>,
    /// The folder of the upload that the paths of its tests start from.
    pub folder: String,
    pub report: Vec<Note>,
}

/// How much of a problem's tests an upload is meant to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Extent {
    #[default]
    Whole,
    /// It is to be merged with tests that are there.
    Part,
}

#[derive(Clone, Debug)]
pub struct PackageTest {
    /// Unique even ignoring case, and safe as a file name on every system.
    pub name: String,
    pub sample: bool,
    pub group: Option<String>,
    pub weight: f64,
    pub input: Content,
    pub answer: Option<Content>,
    /// The input's path in the package, for messages.
    pub origin: String,
    /// Only where it differs from the package's.
    pub rule: Option<Rule>,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
    /// What outputs are judged against, where `answer` is only for showing.
    pub judged_answer: Option<String>,
    pub target: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    /// Every fault, each naming its file.
    #[error("{}", .faults.join("; "))]
    Faults {
        faults: Vec<String>,
        /// Inputs that are faults too, unless a solver comes from elsewhere.
        unanswered: Vec<String>,
    },
    #[error(transparent)]
    Archive(#[from] ArchiveError),
}
