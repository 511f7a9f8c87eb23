//! Proving who one is: signing in, sessions and API tokens.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::passwords::new_secret;
use super::{App, Error, Result};
use crate::domain::{CredentialKind, Hash, Time, User, UserId, check_label};
use crate::store::Token;

pub const SESSION_DAYS: i64 = 30;
pub const DEVICE_DAYS: i64 = 365;
const FREE_FAILURES: u32 = 5;
const LONGEST_DELAY_SECONDS: i64 = 15 * 60;
const MOST_TOKENS: usize = 100;

/// Failures are counted for each account, and apart from that for each browser that has signed in
/// to it before.
type Door = (UserId, Option<Hash>);

#[derive(Default)]
pub(super) struct Sessions {
    known: Mutex<Known>,
    /// Failures so far, and the time of the next try.
    failures: Mutex<HashMap<Door, (u32, Time)>>,
    /// The hash of the link that makes the first admin.
    pub(super) setup: tokio::sync::Mutex<Option<Hash>>,
}

#[derive(Default)]
struct Known {
    users: HashMap<(CredentialKind, Hash), (Arc<User>, Option<Time>)>,
    /// Keeps a look-up that began before a change from being remembered after it.
    generation: u64,
}

impl Sessions {
    pub(super) fn forget(&self) {
        let mut known = self.known.lock();
        *known = Known { users: HashMap::new(), generation: known.generation + 1 };
    }

    pub(super) fn lift_delay(&self, user: UserId) {
        self.failures.lock().retain(|(id, _), _| *id != user);
    }

    /// Counts a try as failed before it is checked, so that guesses cannot run side by side.
    fn begin_try(&self, key: Door) -> Result<()> {
        let now = Time::now();
        let mut failures = self.failures.lock();
        let (count, next_try) = failures.entry(key).or_insert((0, now));
        if now < *next_try {
            let retry_seconds = now.seconds_until(*next_try);
            let text = format!(
                "Too many failed sign-ins to this account. Try again in {retry_seconds} s, use a \
                 browser that has signed in to it before, or ask an admin to lift the delay."
            );
            return Err(Error::TooMany { text, retry_seconds });
        }
        *count += 1;
        if let Some(over) = count.checked_sub(FREE_FAILURES) {
            *next_try = now.plus_seconds((5 << over.min(10)).min(LONGEST_DELAY_SECONDS));
        }
        Ok(())
    }
}

/// The secrets that a browser keeps as cookies.
pub struct SignedIn {
    pub session: String,
    pub device: String,
}

/// One cookie serves all the accounts that use a shared computer.
fn device_hash(device: &str, user: UserId) -> Hash {
    Hash::of(format!("{device}/{}", user.0))
}

impl App {
    pub async fn authenticate(
        &self,
        kind: CredentialKind,
        secret: &str,
    ) -> Result<Option<Arc<User>>> {
        let key = (kind, Hash::of(secret));
        let (remembered, generation) = {
            let known = self.sessions.known.lock();
            (known.users.get(&key).cloned(), known.generation)
        };
        let (user, expires_at) = match remembered {
            Some(found) => found,
            None => {
                let Some((id, expires_at)) = self.store.credential(kind, key.1).await? else {
                    return Ok(None);
                };
                let found = (Arc::new(self.store.user(id).await?), expires_at);
                let mut known = self.sessions.known.lock();
                if known.generation == generation {
                    known.users.insert(key, found.clone());
                }
                found
            }
        };
        Ok((!user.disabled && expires_at.is_none_or(|at| Time::now() < at)).then_some(user))
    }

    /// Checks a name and password. `device` is the browser's mark, if it has one.
    pub async fn verify(&self, name: &str, password: &str, device: Option<&str>) -> Result<User> {
        let wrong = || Error::Unauthenticated("That name and password do not match.".into());
        let user = self.store.user_named(name.trim()).await?.ok_or_else(wrong)?;
        let key = (user.id, self.known_device(device, user.id).await?);
        self.sessions.begin_try(key)?;
        if !self.passwords.verify(password, self.store.password_hash(user.id).await?).await? {
            return Err(wrong());
        }
        self.sessions.failures.lock().remove(&key);
        if user.disabled {
            return Err(Error::Forbidden("An admin has disabled this account.".into()));
        }
        Ok(user)
    }

    async fn known_device(&self, device: Option<&str>, user: UserId) -> Result<Option<Hash>> {
        let Some(hash) = device.map(|device| device_hash(device, user)) else { return Ok(None) };
        Ok(self.store.credential(CredentialKind::Device, hash).await?.map(|_| hash))
    }

    pub async fn start_session(&self, user: &User, device: Option<&str>) -> Result<SignedIn> {
        let device = device.map_or_else(new_secret, |device| Ok(device.into()))?;
        let (session, mark) = (new_secret()?, device_hash(&device, user.id));
        let mut tx = self.store.begin().await?;
        tx.delete_credential(mark).await?;
        for (kind, hash, days) in [
            (CredentialKind::Session, Hash::of(&session), SESSION_DAYS),
            (CredentialKind::Device, mark, DEVICE_DAYS),
        ] {
            let expires_at = Time::now().plus_seconds(days * 86_400);
            tx.insert_credential(kind, hash, user.id, "", Some(expires_at)).await?;
        }
        tx.commit().await?;
        Ok(SignedIn { session, device })
    }

    pub async fn end_session(&self, session: &str) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.delete_credential(Hash::of(session)).await?;
        tx.commit().await?;
        self.sessions.forget();
        Ok(())
    }

    /// Returns the token, which is never seen again.
    pub async fn create_token(&self, user: &User, label: &str) -> Result<String> {
        Error::check([("label", check_label("token's label", label))])?;
        if self.tokens(user).await?.len() >= MOST_TOKENS {
            let text = format!("A user can have {MOST_TOKENS} tokens. Revoke one first.");
            return Err(Error::at("label", text));
        }
        let token = format!("oj_{}", new_secret()?);
        let mut tx = self.store.begin().await?;
        tx.insert_credential(CredentialKind::Token, Hash::of(&token), user.id, label, None).await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn tokens(&self, user: &User) -> Result<Vec<Token>> {
        Ok(self.store.tokens(user.id).await?)
    }

    pub async fn revoke_token(&self, user: &User, id: &str) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if tx.delete_tokens(user.id, Some(id)).await? == 0 {
            return Err(Error::not_found("such token"));
        }
        tx.commit().await?;
        self.sessions.forget();
        Ok(())
    }
}
