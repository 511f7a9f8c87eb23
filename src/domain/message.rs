//! What is said in a contest, and what the server tells a user.

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{ContestId, ParticipantId, Time, UserId};
use crate::locale::{Text, text};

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
    #[schema(value_type = Option<String>)]
    pub body: Option<Text>,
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
        let body = Some(text!("message-withdrawn"));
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

impl Notice {
    pub fn in_words(&self) -> Text {
        let named = |tests: &[String], more: &usize| Text::and_more(tests.join(", "), *more);
        match self {
            Self::InputsReplaced { problem, tests, more } => {
                text!("notice-inputs-replaced", problem, tests = named(tests, more))
            }
            Self::TestsRemoved { problem, tests, more } => {
                text!("notice-tests-removed", problem, tests = named(tests, more))
            }
            Self::ScoreChanged { problem, before, after, total } => {
                text!("notice-score-changed", problem, before, after, total)
            }
            Self::ValuesChanged { problem } => text!("notice-values-changed", problem),
            Self::JudgedAgain { problem } => text!("notice-judged-again", problem),
            Self::MarkChanged { problem } => text!("notice-mark-changed", problem),
            Self::EndMoved { at, zone } => text!("notice-end-moved", time = at.zoned(zone)),
            Self::OwnEndMoved { at, zone } => text!("notice-own-end-moved", time = at.zoned(zone)),
        }
    }
}
