use super::words::word_enum;
use super::{ParticipantId, Time, UserId};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct User {
    pub id: UserId,
    /// Whose results the user's work adds to.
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

/// Whoever results, tries, attempts and rulings belong to, and who has a row on a scoreboard.
/// It is known by its id, since names can change.
#[derive(Clone, Debug)]
pub struct Participant {
    pub id: ParticipantId,
    pub name: String,
    pub display_name: String,
}

impl From<User> for Participant {
    fn from(User { participant, name, display_name, .. }: User) -> Self {
        Self { id: participant, name, display_name }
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
