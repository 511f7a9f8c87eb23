use super::words::word_enum;
use crate::locale::Text;

word_enum! {
    /// The result of one test, or of a whole submission.
    Verdict {
        Accepted = "accepted",
        WrongAnswer = "wrong_answer",
        Partial = "partial",
        Missing = "missing",
        JudgeError = "judge_error",
    }
}

word_enum! {
    /// How much a user is told about a wrong output for a secret test.
    Feedback {
        /// The expected line too.
        Full = "full",
        /// The first wrong line, and a hint.
        Line = "line",
        /// Right or wrong, and only hints that the output alone gives.
        Verdict = "verdict",
    }
}

/// The likely cause of a wrong output. It never quotes a secret answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub text: Text,
    /// Whether the answer had any part in choosing or wording it.
    pub from_answer: bool,
}

impl Feedback {
    pub fn tells_more_than(self, other: Self) -> bool {
        // They are declared from the most telling down.
        (self as u8) < other as u8
    }
}
