//! Why a submission scores nothing, in the words that every page and command uses.

use super::ContestRules;
use super::words::word_enum;
use crate::locale::{Text, text};

word_enum! {
    Uncounted {
        Void = "void",
        /// It answers an attempt whose time had run out.
        AttemptExpired = "attempt_expired",
        Late = "late",
        SamplesOnly = "samples_only",
        /// It answers the stored inputs, in a contest where only attempts score.
        StoredInputs = "stored_inputs",
    }
}

/// All that decides whether a submission can score.
pub struct Circumstances<'a> {
    pub void: bool,
    pub late: bool,
    pub is_attempt: bool,
    /// None where it is counted for practice.
    pub contest: Option<&'a ContestRules>,
}

impl Uncounted {
    /// Samples alone are left to the caller, since their results do show in a user's progress.
    pub fn of(Circumstances { void, late, is_attempt, contest }: Circumstances) -> Option<Self> {
        Some(match () {
            () if void => Self::Void,
            () if late && is_attempt => Self::AttemptExpired,
            () if late => Self::Late,
            () if !is_attempt && contest.is_some_and(ContestRules::only_attempts_score) => {
                Self::StoredInputs
            }
            () => return None,
        })
    }

    pub fn label(self) -> Text {
        match self {
            Self::Void => text!("uncounted-void"),
            Self::AttemptExpired => text!("uncounted-attempt-expired"),
            Self::Late => text!("uncounted-late"),
            Self::SamplesOnly => text!("uncounted-samples-only"),
            Self::StoredInputs => text!("uncounted-stored-inputs"),
        }
    }

    pub fn sentence(self) -> Text {
        match self {
            Self::Void => text!("uncounted-void-why"),
            Self::AttemptExpired => {
                text!("uncounted-attempt-expired-why")
            }
            Self::Late => text!("uncounted-late-why"),
            Self::SamplesOnly => text!("uncounted-samples-only-why"),
            Self::StoredInputs => {
                text!("uncounted-stored-inputs-why")
            }
        }
    }
}
