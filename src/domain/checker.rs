use serde::{Deserialize, Serialize};

use super::Source;
use super::words::word_enum;

word_enum! {
    /// How a checker or validator takes its files and gives its verdict.
    Protocol {
        Icpc = "icpc",
        Testlib = "testlib",
        Cms = "cms",
        Terry = "terry",
        /// It is given the input and the output, and prints a valid output's value.
        Scorer = "scorer",
    }
}

word_enum! {
    /// What the number means with which a testlib or ICPC checker scores an output.
    #[derive(Default)]
    CheckerPoints {
        /// Points, out of the test's maximum.
        #[default]
        Points = "points",
        /// From 0 to 1.
        Share = "share",
        Percent = "percent",
        /// A share up to 1, and a percentage above that.
        ShareOrPercent = "share_or_percent",
        /// Points, where only the group has a stated maximum. The answers show each test's part.
        GroupPoints = "group_points",
        /// Points out of the whole group's, which takes the mean of its tests.
        OutOfGroup = "out_of_group",
        /// Nothing: an accepted output has full marks.
        Ignored = "ignored",
        /// A value, which has no maximum.
        Value = "value",
    }
}

impl CheckerPoints {
    pub fn suits(self, protocol: Protocol) -> bool {
        match self {
            Self::Points => true,
            Self::Value => matches!(protocol, Protocol::Icpc | Protocol::Testlib),
            Self::Share | Self::Percent | Self::ShareOrPercent => protocol == Protocol::Testlib,
            Self::GroupPoints | Self::OutOfGroup | Self::Ignored => protocol == Protocol::Icpc,
        }
    }
}

word_enum! {
    /// A file whose path a checker is given.
    CheckerFile {
        Input = "input",
        Output = "output",
        Answer = "answer",
    }
}

/// Where one judge's use of a protocol differs from another's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dialect {
    pub points: CheckerPoints,
    /// The first arguments, where they are not the protocol's.
    pub files: Option<Vec<CheckerFile>>,
}

impl Dialect {
    fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn suits(&self, protocol: Protocol) -> bool {
        self.points.suits(protocol) && (self.files.is_none() || protocol != Protocol::Icpc)
    }

    /// The files that start a checker's arguments.
    pub fn files(&self, protocol: Protocol) -> &[CheckerFile] {
        use CheckerFile::{Answer, Input, Output};
        self.files.as_deref().unwrap_or(match protocol {
            Protocol::Icpc => &[Input, Answer],
            Protocol::Testlib => &[Input, Output, Answer],
            Protocol::Cms => &[Input, Answer, Output],
            Protocol::Terry | Protocol::Scorer => &[Input, Output],
        })
    }
}

/// Grades an output in place of the comparison rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checker {
    pub source: Source,
    pub protocol: Protocol,
    #[serde(default, skip_serializing_if = "Dialect::is_usual")]
    pub dialect: Dialect,
}

impl Checker {
    pub fn new(source: Source, protocol: Protocol) -> Self {
        Self { source, protocol, dialect: Dialect::default() }
    }

    /// Takes on `dialect`, unless that belongs to another protocol.
    pub fn adopt(&mut self, dialect: &Dialect) {
        if dialect.suits(self.protocol) {
            self.dialect.clone_from(dialect);
        }
    }

    pub fn is_scorer(&self) -> bool {
        self.protocol == Protocol::Scorer
    }

    /// Whether a valid output gets a value from it, in place of marks.
    pub fn gives_values(&self) -> bool {
        self.is_scorer() || self.dialect.points == CheckerPoints::Value
    }

    /// Whether its source shows that it gives part marks. Headers are left out, since the usual
    /// ones offer that to every checker.
    pub fn seems_to_score(&self) -> bool {
        let signs: &[&str] = match self.protocol {
            _ if self.dialect.points == CheckerPoints::Ignored => &[],
            Protocol::Icpc => &["score.txt", "score_multiplier", "with_score", "WithScore"],
            Protocol::Testlib => &["quitp", "_pc(", "_points", "\"points ", "partially correct"],
            Protocol::Cms | Protocol::Terry | Protocol::Scorer => return true,
        };
        signs.iter().any(|sign| self.source.text.contains(sign))
    }
}
