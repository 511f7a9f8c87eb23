//! Signing in through a provider, and which account that leads to.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::app::{Auth, Cache, Change, Error, Result, Settings, blocking};
use crate::domain::{Clock, Role, User, check_label, check_user_name, read_email};
use crate::locale::text;
use crate::oidc::{Failure, Identity, Pending, Provider};
use crate::roster::derive_name;
use crate::store::{NewUser, Store, Tx};

/// A provider that hangs must not take every thread that judging needs.
const MOST_CALLS: usize = 32;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct SingleSignOn {
    settings: Arc<Settings>,
    store: Arc<Store>,
    clock: Clock,
    auth: Arc<Auth>,
    provider: Option<Arc<Provider>>,
    calls: Arc<Semaphore>,
}

fn unreachable() -> Error {
    let text = text!("sso-unreachable");
    Error::Busy { text, retry_seconds: 30 }
}

impl SingleSignOn {
    pub(in crate::app) fn new(
        settings: Arc<Settings>,
        store: Arc<Store>,
        clock: Clock,
        auth: Arc<Auth>,
    ) -> Self {
        let provider = settings.provider.clone().map(|it| Arc::new(Provider::new(it)));
        Self { settings, store, clock, auth, provider, calls: Arc::new(Semaphore::new(MOST_CALLS)) }
    }

    pub fn check_is_on(&self) -> Result<Arc<Provider>> {
        self.provider.clone().ok_or_else(|| Error::NotFound(text!("not-found-sso")))
    }

    async fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Provider) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T> {
        let provider = self.check_is_on()?;
        let turn = tokio::time::timeout(LONGEST_WAIT, self.calls.clone().acquire_owned()).await;
        let turn = turn.ok().and_then(Result::ok).ok_or_else(unreachable)?;
        let outcome = blocking(move || {
            let _turn = turn;
            Ok(call(&provider))
        });
        outcome.await?.map_err(|failure| match failure {
            Failure::Unreachable(cause) => {
                tracing::error!(cause, "the provider of single sign-on cannot be used");
                unreachable()
            }
            Failure::Refused(cause) => {
                tracing::warn!(cause, "a single sign-on was refused");
                Error::Forbidden(text!("sso-refused", cause))
            }
        })
    }

    /// Where to send the browser, and what it has to keep until it comes back to `callback`.
    pub async fn begin(&self, callback: String) -> Result<(String, Pending)> {
        self.call(move |provider| provider.begin(&callback)).await
    }

    pub async fn finish(&self, callback: String, pending: Pending, code: String) -> Result<User> {
        let identity = self.call(move |provider| provider.finish(&callback, pending, code)).await?;
        let mut tx = self.store.begin_shared().await?;
        let known = tx.user_known_as(&identity.issuer, &identity.subject).await?;
        let is_first = known.is_none();
        let user = match known {
            Some(user) => user,
            None => self.tie(&mut tx, &identity).await?,
        };
        if user.disabled {
            return Err(Error::Forbidden(text!("account-disabled")));
        }
        let stale = [Change::Credentials(user.id)];
        if is_first {
            tx.tell(&stale).await?;
        }
        tx.commit().await?;
        if is_first {
            self.auth.forget(&stale);
        }
        Ok(user)
    }

    /// A name proves nothing, since anyone can have any. A verified address does.
    async fn tie(&self, tx: &mut Tx, identity: &Identity) -> Result<User> {
        let email = identity.email.as_deref().and_then(|it| read_email(it).ok());
        let mut waiting = match &email {
            Some(email) => tx.untied_users(&identity.issuer, email).await?,
            None => Vec::new(),
        };
        let user = match waiting.pop() {
            Some(_) if !waiting.is_empty() => {
                let text = text!("sso-several-accounts");
                return Err(Error::Conflict(text));
            }
            // Its teacher knows the password, and could have put anybody's address on it.
            Some(user) if user.made_in.is_some() => {
                tx.set_password(user.id, "").await?;
                tx.delete_tokens(user.id, None).await?;
                User { made_in: None, ..user }
            }
            Some(user) => user,
            None if self.settings.registration_open => {
                User { email, ..self.register(tx, identity).await? }
            }
            None => {
                let why = match email {
                    Some(email) => text!("sso-no-account", email),
                    None => text!("sso-unverified"),
                };
                return Err(Error::Forbidden(text!("sso-closed", why)));
            }
        };
        tx.update_user(&user).await?;
        tx.insert_identity(&identity.issuer, &identity.subject, user.id).await?;
        Ok(user)
    }

    async fn register(&self, tx: &mut Tx, identity: &Identity) -> Result<User> {
        let Identity { user_name, full_name, email, .. } = identity;
        let offered = [user_name, email, full_name].into_iter().flatten().next();
        let stem = derive_name(offered.and_then(|it| it.split('@').next()).unwrap_or_default());
        let full_name =
            full_name.as_deref().map(str::trim).filter(|it| check_label("name", it).is_ok());
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        for name in
            [stem.clone()].into_iter().chain(numbered).take_while(|it| check_user_name(it).is_ok())
        {
            let new = NewUser {
                name: &name,
                display_name: full_name.unwrap_or(&name),
                password_hash: "",
                role: Role::User,
                created_at: self.clock.now(),
            };
            if let Some(id) = tx.insert_user(&new).await? {
                return Ok(tx.user(id).await?);
            }
        }
        Err(Error::Conflict(text!("sso-no-name")))
    }
}
