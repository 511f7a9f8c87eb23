//! Domain types that are stored as their own text or number.

use sqlx::error::BoxDynError;

use super::sql::{Bind, Cell, Column, Kind, Value};
use super::{FinishedContests, JobKind};
use crate::domain::{
    AttemptId, ContestId, CredentialKind, Feedback, Hash, JudgingId, MessageState, ParticipantId,
    ProblemId, Role, SetStatus, SubmissionId, TestSetId, TextOrigin, TextPart, Time, UserId,
    Verdict,
};
use crate::locale::{LanguageTag, Text};

macro_rules! stored_as {
    ($kind:ident, $write:expr, $read:expr; $($name:ty),+) => {$(
        impl Bind for $name {
            const KIND: Kind = Kind::$kind;

            fn into_value(self) -> Value {
                let write: fn(Self) -> _ = $write;
                Value::$kind(write(self))
            }
        }

        impl Column for $name {
            fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
                let read: fn(Cell<'_>) -> Result<Self, BoxDynError> = $read;
                read(cell)
            }
        }
    )+};
}

stored_as!(
    Text, |it| it.to_string(), |cell| Ok(cell.text()?.parse()?);
    AttemptId, CredentialKind, Feedback, FinishedContests, Hash, JobKind, LanguageTag, MessageState, Role,
    SetStatus, SubmissionId, TextOrigin, TextPart, Verdict
);

stored_as!(
    Int, |it| it.0, |cell| i64::read(cell).map(Self);
    ContestId, JudgingId, ParticipantId, ProblemId, TestSetId, UserId
);

stored_as!(Int, |it| it.0, read_time; Time);
stored_as!(Text, |it| it.to_string(), |cell| String::read(cell).map(Self::from); Text);

/// One that was taken out of JSON is a text.
fn read_time(cell: Cell<'_>) -> Result<Time, BoxDynError> {
    match cell {
        Cell::Text(text) => Ok(text.parse::<jiff::Timestamp>()?.into()),
        cell => i64::read(cell).map(Time),
    }
}
