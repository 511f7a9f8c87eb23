//! What a page says after a form has acted.

use super::{Reply, go_to};
use crate::domain::word_enum;
use crate::locale::{Text, text};

word_enum! {
    Done {
        Saved = "saved",
        Unchanged = "unchanged",
        PasswordChanged = "password",
        TokenRevoked = "revoked",
        DelayLifted = "unlocked",
        Purged = "purged",
        NothingToPurge = "no-purge",
        Retried = "retried",
        NothingToRetry = "no-retry",
        Voided = "voided",
        Restored = "restored",
        AcceptedLate = "accepted",
        Deleted = "deleted",
        Erased = "erased",
        Archived = "archived",
        Unarchived = "unarchived",
        Started = "started",
        Removed = "removed",
        Frozen = "frozen",
        Unfrozen = "unfrozen",
        Extended = "extended",
        TimeStillUp = "still-up",
        Sent = "sent",
        Withdrawn = "withdrawn",
        NothingToView = "no-view",
        GivenUp = "given-up",
        Repeated = "repeated",
        InTeam = "in-team",
        LeftTeam = "left-team",
    }
}

impl Done {
    /// A note's class, and its text. Those that only staff see stay English.
    pub fn note(self) -> (&'static str, Text) {
        match self {
            Self::Saved => ("good", "Saved.".into()),
            Self::Unchanged => ("", "You changed nothing, so nothing was saved.".into()),
            Self::PasswordChanged => ("good", text!("done-password")),
            Self::TokenRevoked => ("good", text!("done-revoked")),
            Self::DelayLifted => ("good", "The user can try to sign in at once.".into()),
            Self::Purged => ("good", "The files are deleted.".into()),
            Self::NothingToPurge => ("", "No files were old enough, so none was deleted.".into()),
            Self::Retried => ("good", "Judging has been started again.".into()),
            Self::NothingToRetry => ("", "No submission is waiting with a judge error.".into()),
            Self::Voided => ("good", "The submission is void.".into()),
            Self::Restored => ("good", "The submission is no longer void.".into()),
            Self::AcceptedLate => {
                ("good", "The submission is now taken as if it were on time.".into())
            }
            Self::Deleted => ("good", "It is deleted, and its short name is free.".into()),
            Self::Erased => ("good", "The person is erased.".into()),
            Self::Archived => ("good", "The contest is archived, and out of the lists.".into()),
            Self::Unarchived => ("good", "The contest is back in the lists.".into()),
            Self::Started => ("good", text!("done-started")),
            Self::Removed => ("good", "They are no longer in the class.".into()),
            Self::Frozen => ("good", "The public scoreboard shows no result from now on.".into()),
            Self::Unfrozen => ("good", "The public scoreboard shows every result again.".into()),
            Self::Extended => ("good", "The end has moved, and everyone has been told.".into()),
            Self::TimeStillUp => {
                ("warn", "Saved, but even with those minutes the user's time is up.".into())
            }
            Self::Sent => ("good", text!("done-sent")),
            Self::Withdrawn => {
                ("good", "The message is withdrawn, and its readers have been told.".into())
            }
            Self::InTeam => ("good", text!("done-in-team")),
            Self::LeftTeam => ("good", text!("done-left-team")),
            Self::GivenUp => ("", text!("done-given-up")),
            Self::Repeated => ("warn", text!("done-repeated")),
            Self::NothingToView => (
                "warn",
                "No version of the tests is ready, so there is only the statement to see.".into(),
            ),
        }
    }

    pub fn saved_if(has_changes: bool) -> Self {
        if has_changes { Self::Saved } else { Self::Unchanged }
    }

    /// Goes to the page at `path`, which then says this.
    pub fn at(self, path: impl AsRef<str>) -> Reply {
        go_to(format!("{}?done={self}", path.as_ref()))
    }
}
