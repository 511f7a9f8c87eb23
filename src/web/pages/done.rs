//! What a page says after a form has acted.

use super::{Reply, go_to};
use crate::domain::word_enum;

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
    /// A note's class, and its text.
    pub fn note(self) -> (&'static str, &'static str) {
        match self {
            Self::Saved => ("good", "Saved."),
            Self::Unchanged => ("", "You changed nothing, so nothing was saved."),
            Self::PasswordChanged => ("good", "Your password is changed."),
            Self::TokenRevoked => ("good", "The token is revoked."),
            Self::DelayLifted => ("good", "The user can try to sign in at once."),
            Self::Purged => ("good", "The files are deleted."),
            Self::NothingToPurge => ("", "No files were old enough, so none was deleted."),
            Self::Retried => ("good", "Judging has been started again."),
            Self::NothingToRetry => ("", "No submission is waiting with a judge error."),
            Self::Voided => ("good", "The submission is void."),
            Self::Restored => ("good", "The submission is no longer void."),
            Self::AcceptedLate => ("good", "The submission is now taken as if it were on time."),
            Self::Deleted => ("good", "It is deleted, and its short name is free."),
            Self::Erased => ("good", "The person is erased."),
            Self::Archived => ("good", "The contest is archived, and out of the lists."),
            Self::Unarchived => ("good", "The contest is back in the lists."),
            Self::Started => ("good", "Your time is running."),
            Self::Removed => ("good", "They are no longer in the class."),
            Self::Frozen => ("good", "The public scoreboard shows no result from now on."),
            Self::Unfrozen => ("good", "The public scoreboard shows every result again."),
            Self::Extended => ("good", "The end has moved, and everyone has been told."),
            Self::TimeStillUp => {
                ("warn", "Saved, but even with those minutes the user's time is up.")
            }
            Self::Sent => ("good", "Sent."),
            Self::Withdrawn => {
                ("good", "The message is withdrawn, and its readers have been told.")
            }
            Self::InTeam => ("good", "You are in the team."),
            Self::LeftTeam => ("good", "You have left the team."),
            Self::GivenUp => ("", "That attempt is over."),
            Self::Repeated => (
                "warn",
                "That form had been sent before, so nothing was done this time. To do the same \
                 again, load its page afresh.",
            ),
            Self::NothingToView => {
                ("warn", "No version of the tests is ready, so there is only the statement to see.")
            }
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
