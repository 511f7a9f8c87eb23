//! Domain types that are stored as their own text.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Database, Decode, Encode, Sqlite, Type};

use super::{FinishedContests, JobKind};
use crate::domain::{
    AttemptId, CredentialKind, Feedback, Hash, MessageState, Role, SetStatus, SubmissionId,
    TextOrigin, TextPart, Verdict,
};

macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl Type<Sqlite> for $name {
            fn type_info() -> <Sqlite as Database>::TypeInfo {
                <String as Type<Sqlite>>::type_info()
            }
        }

        impl Encode<'_, Sqlite> for $name {
            fn encode_by_ref(
                &self,
                arguments: &mut <Sqlite as Database>::ArgumentBuffer,
            ) -> Result<IsNull, BoxDynError> {
                <String as Encode<Sqlite>>::encode(self.to_string(), arguments)
            }
        }

        impl<'r> Decode<'r, Sqlite> for $name {
            fn decode(value: <Sqlite as Database>::ValueRef<'r>) -> Result<Self, BoxDynError> {
                Ok(<&str as Decode<Sqlite>>::decode(value)?.parse()?)
            }
        }
    )+};
}

stored_as_text!(
    AttemptId,
    CredentialKind,
    Feedback,
    FinishedContests,
    Hash,
    JobKind,
    MessageState,
    Role,
    SetStatus,
    SubmissionId,
    TextOrigin,
    TextPart,
    Verdict
);
