//! Proving who one is: signing in, sessions and API tokens.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;

use super::passwords::{Passwords, new_secret};
use super::throttle::Try;
use crate::app::{Cache, Change, Error, Result};
use crate::domain::{Clock, CredentialKind, Hash, Time, User, UserId, check_label};
use crate::locale::text;
use crate::store::{Store, Token};

pub const SESSION_DAYS: i64 = 30;
pub const DEVICE_DAYS: i64 = 365;
const MOST_TOKENS: usize = 100;

pub struct Auth {
    store: Arc<Store>,
    clock: Clock,
    known: Mutex<Known>,
    pub(super) passwords: Passwords,
}

#[derive(Default)]
struct Known {
    users: HashMap<(CredentialKind, Hash), (Arc<User>, Option<Time>)>,
    /// Keeps a look-up that began before a change from being remembered after it.
    generation: u64,
}

impl Cache for Auth {
    fn forget(&self, changes: &[Change]) {
        let account = |change: &Change| match change {
            Change::Account(id) | Change::Credentials(id) | Change::Team(_, id) => Some(*id),
            _ => None,
        };
        let changed: HashSet<UserId> = changes.iter().filter_map(account).collect();
        let sign_out = |it: &Change| if let Change::SignOut(it) = it { Some(*it) } else { None };
        let ended: HashSet<Hash> = changes.iter().filter_map(sign_out).collect();
        if !changed.is_empty() || !ended.is_empty() {
            self.forget_where(|secret, user| changed.contains(&user.id) || ended.contains(&secret));
        }
    }

    fn clear(&self) {
        self.forget_where(|_, _| true);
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

impl Auth {
    pub(in crate::app) fn new(store: Arc<Store>, clock: Clock) -> Self {
        Self { store, clock, known: Mutex::default(), passwords: Passwords::default() }
    }

    fn forget_where(&self, is_stale: impl Fn(Hash, &User) -> bool) {
        let mut known = self.known.lock();
        known.users.retain(|(_, secret), (user, _)| !is_stale(*secret, user));
        known.generation += 1;
    }

    pub async fn authenticate(
        &self,
        kind: CredentialKind,
        secret: &str,
    ) -> Result<Option<Arc<User>>> {
        let key = (kind, Hash::of(secret));
        let (remembered, generation) = {
            let known = self.known.lock();
            (known.users.get(&key).cloned(), known.generation)
        };
        let (user, expires_at) = match remembered {
            Some(found) => found,
            None => {
                let Some((id, expires_at)) = self.store.credential(kind, key.1).await? else {
                    return Ok(None);
                };
                let found = (Arc::new(self.store.user(id).await?), expires_at);
                let mut known = self.known.lock();
                if known.generation == generation {
                    known.users.insert(key, found.clone());
                }
                found
            }
        };
        Ok((!user.disabled && expires_at.is_none_or(|at| self.clock.now() < at)).then_some(user))
    }

    /// Checks a name and password. `device` is the browser's mark, if it has one.
    pub async fn verify(&self, name: &str, password: &str, device: Option<&str>) -> Result<User> {
        let wrong = || Error::Unauthenticated(text!("sign-in-wrong"));
        let user = self.store.user_named(name.trim()).await?.ok_or_else(wrong)?;
        let key = (user.id, self.known_device(device, user.id).await?);
        let turn = Try::begin(&self.store, &self.clock, key).await?;
        if !self.passwords.verify(password, self.store.password_hash(user.id).await?).await? {
            return Err(wrong());
        }
        turn.succeed().await?;
        if user.disabled {
            return Err(Error::Forbidden(text!("account-disabled")));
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
        let mut tx = self.store.begin_shared().await?;
        tx.delete_credential(mark).await?;
        for (kind, hash, days) in [
            (CredentialKind::Session, Hash::of(&session), SESSION_DAYS),
            (CredentialKind::Device, mark, DEVICE_DAYS),
        ] {
            let now = self.clock.now();
            let times = (now, Some(now.plus_seconds(days * 86_400)));
            tx.insert_credential(kind, hash, user.id, "", times).await?;
        }
        tx.commit().await?;
        Ok(SignedIn { session, device })
    }

    pub async fn end_session(&self, session: &str) -> Result<()> {
        let (mut tx, stale) =
            (self.store.begin_shared().await?, [Change::SignOut(Hash::of(session))]);
        tx.delete_credential(Hash::of(session)).await?;
        tx.tell(&stale).await?;
        tx.commit().await?;
        self.forget(&stale);
        Ok(())
    }

    /// Returns the token, which is never seen again.
    pub async fn create_token(&self, user: &User, label: &str) -> Result<String> {
        Error::check([("label", check_label(text!("label-token"), label))])?;
        if self.tokens(user).await?.len() >= MOST_TOKENS {
            let text = text!("tokens-too-many", most_tokens = MOST_TOKENS);
            return Err(Error::at("label", text));
        }
        let token = format!("oj_{}", new_secret()?);
        let mut tx = self.store.begin_shared().await?;
        let times = (self.clock.now(), None);
        tx.insert_credential(CredentialKind::Token, Hash::of(&token), user.id, label, times)
            .await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn tokens(&self, user: &User) -> Result<Vec<Token>> {
        Ok(self.store.tokens(user.id).await?)
    }

    pub async fn revoke_token(&self, user: &User, id: &str) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if tx.delete_tokens(user.id, Some(id)).await? == 0 {
            return Err(Error::NotFound(text!("not-found-token")));
        }
        let stale = [Change::Credentials(user.id)];
        tx.tell(&stale).await?;
        tx.commit().await?;
        self.forget(&stale);
        Ok(())
    }
}
