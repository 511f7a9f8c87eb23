//! What is said in a contest, and what the server tells a user.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{ContestId, ParticipantId, Time, UserId};

/// An announcement, a notice to one user, or a question and its reply.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Message {
    pub id: i64,
    #[serde(skip)]
    pub contest_id: Option<ContestId>,
    #[serde(skip)]
    pub user_id: Option<UserId>,
    /// The asker's team, whose members share the question.
    #[serde(skip)]
    pub team_id: Option<ParticipantId>,
    /// Who asked, or whom a notice is for. Only staff, that user and their team see it.
    pub user: Option<String>,
    pub question: Option<String>,
    /// Null while a question is open.
    pub body: Option<String>,
    pub public: bool,
    /// When it was last changed.
    pub at: Time,
    pub state: MessageState,
    /// It rises with each change, which makes the message unread again.
    pub edition: i64,
    /// The message that it follows up.
    pub follows: Option<i64>,
    /// What that one says, unless it is withdrawn or for fewer readers.
    #[serde(skip)]
    pub earlier_body: Option<String>,
    /// Whether the server wrote it.
    #[serde(skip)]
    pub is_notice: bool,
}

word_enum! {
    MessageState {
        Sent = "sent",
        Corrected = "corrected",
        /// Only staff can still read what it said.
        Withdrawn = "withdrawn",
    }
}

impl Message {
    pub fn is_open_question(&self) -> bool {
        self.body.is_none()
    }

    /// As its readers get it.
    pub(super) fn without_what_is_withdrawn(self, is_own: bool) -> Self {
        if self.state != MessageState::Withdrawn {
            // The reply that this follows has been taken back, and the question with it.
            let is_taken_back = self.follows.is_some() && self.earlier_body.is_none();
            return Self { question: self.question.filter(|_| is_own || !is_taken_back), ..self };
        }
        let body = Some("This message has been withdrawn. Please disregard it.".into());
        Self { body, earlier_body: None, question: self.question.filter(|_| is_own), ..self }
    }
}

/// What the server tells a user. It is stored as a code with arguments, and worded when read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Notice {
    /// `tests` are the first few names, and there are `more` beside them.
    InputsReplaced {
        problem: String,
        tests: Vec<String>,
        more: usize,
    },
    TestsRemoved {
        problem: String,
        tests: Vec<String>,
        more: usize,
    },
    ScoreChanged {
        problem: String,
        before: f64,
        after: f64,
        total: f64,
    },
    /// For a problem whose points have no maximum, or move with other people's results.
    ValuesChanged {
        problem: String,
    },
    JudgedAgain {
        problem: String,
    },
    /// Staff have set a mark by hand, or taken one back.
    MarkChanged {
        problem: String,
    },
    EndMoved {
        at: Time,
        zone: String,
    },
    OwnEndMoved {
        at: Time,
        zone: String,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |tests: &[String], more: &usize| match more {
            0 => tests.join(", "),
            more => format!("{} and {more} more", tests.join(", ")),
        };
        match self {
            Self::InputsReplaced { problem, tests, more } => write!(
                f,
                "In {problem}, the input of test {} has been replaced. Download the inputs again. \
                 Any tries that you spent on it have been given back.",
                named(tests, more)
            ),
            Self::TestsRemoved { problem, tests, more } => write!(
                f,
                "In {problem}, test {} has been removed. Your outputs for it no longer count, for \
                 or against you.",
                named(tests, more)
            ),
            Self::ScoreChanged { problem, before, after, total } => write!(
                f,
                "{problem} has been rejudged. What you had sent before now scores {after} of \
                 {total}, in place of {before}."
            ),
            Self::ValuesChanged { problem } => write!(
                f,
                "{problem} has been rejudged, and what you had sent before now has other results."
            ),
            Self::JudgedAgain { problem } => write!(
                f,
                "Your submission for {problem} that had a judge error has been judged again."
            ),
            Self::MarkChanged { problem } => write!(
                f,
                "Staff have changed your mark for {problem}. The problem's page has it, with any comment."
            ),
            Self::EndMoved { at, zone } => write!(
                f,
                "The contest now ends on {}. Any extra time that you have is added to that.",
                at.zoned(zone)
            ),
            Self::OwnEndMoved { at, zone } => {
                write!(f, "Your time now ends on {}.", at.zoned(zone))
            }
        }
    }
}
