use super::words::word_enum;
use super::{Membership, ParticipantId, Time, UserId};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct User {
    pub id: UserId,
    /// Whose results the user's work adds to, outside a team.
    pub participant: ParticipantId,
    pub name: String,
    pub display_name: String,
    /// Only `policy` says what a role may do.
    pub role: Role,
    pub disabled: bool,
    /// Bytes of outputs, in place of the server's setting.
    pub quota: Option<i64>,
    pub created_at: Time,
    #[sqlx(json)]
    pub groups: Vec<String>,
    #[sqlx(json)]
    pub teams: Vec<Membership>,
}

word_enum! {
    Role {
        User = "user",
        Admin = "admin",
    }
}

impl Role {
    /// The API and the command line tell roles apart by a flag.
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
