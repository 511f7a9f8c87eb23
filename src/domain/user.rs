use super::words::word_enum;
use super::{Time, UserId};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct User {
    pub id: UserId,
    pub name: String,
    pub display_name: String,
    pub admin: bool,
    pub disabled: bool,
    /// Bytes of outputs, in place of the server's setting.
    pub quota: Option<i64>,
    pub created_at: Time,
    #[sqlx(json)]
    pub groups: Vec<String>,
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
