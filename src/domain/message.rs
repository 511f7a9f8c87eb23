//! What is said in a contest.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Time, UserId};

/// An announcement, a notice to one user, or a question and its reply.
#[derive(Clone, Debug, Serialize, sqlx::FromRow, utoipa::ToSchema)]
pub struct Message {
    pub id: i64,
    #[serde(skip)]
    pub user_id: Option<UserId>,
    /// Who asked, or whom a notice is for. Only admins and that user see it.
    pub user: Option<String>,
    pub question: Option<String>,
    /// Null while a question is open.
    pub body: Option<String>,
    pub public: bool,
    pub at: Time,
}

/// What the server tells a user. It is stored as a code with arguments, and worded when read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Notice {
    InputsReplaced { problem: String, tests: Vec<String> },
    TestsRemoved { problem: String, tests: Vec<String> },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InputsReplaced { problem, tests } => write!(
                f,
                "In {problem}, the input of test {} has been replaced. Download the inputs again. \
                 The tries that you spent on it have been given back.",
                tests.join(", ")
            ),
            Self::TestsRemoved { problem, tests } => write!(
                f,
                "In {problem}, test {} has been removed. Your outputs for it no longer count, for \
                 or against you.",
                tests.join(", ")
            ),
        }
    }
}
