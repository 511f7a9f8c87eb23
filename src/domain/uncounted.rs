//! Why a submission scores nothing, in the words that every page and command uses.

use super::ContestRules;
use super::words::word_enum;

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

    pub fn label(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::AttemptExpired => "attempt ran out",
            Self::Late => "late",
            Self::SamplesOnly => "samples only",
            Self::StoredInputs => "only attempts score",
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Void => "Staff have voided it: it does not score, and costs no try.",
            Self::AttemptExpired => {
                "It came after the attempt's time had run out: it is kept, and does not score."
            }
            Self::Late => "It came after the deadline: it is kept, and does not score.",
            Self::SamplesOnly => "Only samples were sent. They cost no try, and do not score.",
            Self::StoredInputs => {
                "Only attempts score in this contest: outputs for the stored inputs do not."
            }
        }
    }
}
