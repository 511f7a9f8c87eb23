use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Membership, ParticipantId, Time, UserId};
use crate::locale::LanguageTag;

#[derive(Clone, Debug)]
pub struct User {
    pub id: UserId,
    /// Whose results the user's work adds to, outside a team.
    pub participant: ParticipantId,
    pub name: String,
    pub display_name: String,
    /// Only `rights` and `policy` say what a role may do.
    pub role: Role,
    pub disabled: bool,
    /// Bytes of outputs, in place of the server's setting.
    pub quota: Option<i64>,
    pub created_at: Time,
    pub groups: Vec<String>,
    pub teams: Vec<Membership>,
    /// In lower case. Only staff and a provider of single sign-on can set it.
    pub email: Option<String>,
    /// The number by which their school knows them.
    pub external_id: Option<String>,
    /// The one that they have picked for pages and statements.
    pub language: Option<LanguageTag>,
    /// The group whose teacher made the account, until its user first signs in through a provider.
    pub made_in: Option<String>,
    /// The groups that they are an owner of.
    pub classes: Vec<String>,
    pub erased: bool,
}

/// The name of everyone who has been erased. No account can have it.
pub const ERASED: &str = "(erased)";

/// How a roster had a person, so that their grades can go back under the same names and numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub login: Option<String>,
    pub first_name: Option<String>,
    pub last_name: Option<String>,
    pub email: Option<String>,
    pub external_id: Option<String>,
    /// Canvas's own `ID`.
    pub platform_id: Option<String>,
    /// The roster's cell for their groups.
    pub section: Option<String>,
}

word_enum! {
    Role {
        User = "user",
        Teacher = "teacher",
        Admin = "admin",
    }
}

impl Role {
    /// The API and the command line also name the two first roles by a flag.
    pub fn from_admin_flag(admin: bool) -> Self {
        if admin { Self::Admin } else { Self::User }
    }

    pub fn admin_flag(self) -> bool {
        self == Self::Admin
    }
}

word_enum! {
    /// What a secret that we handed out proves.
    CredentialKind {
        Session = "session",
        Token = "token",
        /// Only that this browser has signed in to the account before.
        Device = "device",
    }
}
