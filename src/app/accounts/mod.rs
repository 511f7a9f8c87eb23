//! People. [`Auth`] proves who one is, and [`Accounts`] makes and changes accounts: one's own here,
//! and other people's in `people`, `roster`, `classes` and `erasing`.

mod auth;
mod classes;
mod erasing;
mod matching;
mod passwords;
mod people;
mod roster;
mod scrubbing;
mod single_sign_on;
mod throttle;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

pub use auth::{Auth, DEVICE_DAYS, SESSION_DAYS, SignedIn};
pub use classes::{ClassChanges, ClassMember};
pub use matching::Trust;
pub use people::{UserChanges, UserView};
pub use roster::{ImportedUser, RosterPlan, RosterUpload};
pub use single_sign_on::SingleSignOn;

use self::passwords::{check_password, new_secret};
use crate::app::{
    Cache, Change, Changes, Error, LiveCatalog, Queue, Result, Settings, Turns, Uploads,
};
use crate::domain::{Clock, Hash, Recent, Role, User, check_label, check_user_name};
use crate::locale::{LanguageTag, text};
use crate::store::{NewUser, Store};

/// Under it, each server has a memo with the hash of its link that makes the first admin.
const SETUP: &str = "setup/";
const SETUP_KEPT_FOR: Duration = Duration::from_hours(365 * 24);

#[derive(Default, Deserialize, utoipa::ToSchema)]
pub struct NewAccount {
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
    /// Empty means the same as `name`.
    #[serde(default)]
    pub display_name: String,
    #[schema(min_length = 8, max_length = 1024)]
    pub password: String,
}

pub struct Accounts {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) queue: Arc<Queue>,
    pub(super) auth: Arc<Auth>,
    pub(super) uploads: Arc<Uploads>,
    pub(super) turns: Arc<Turns>,
}

impl Accounts {
    pub async fn register(&self, account: &NewAccount, from: IpAddr) -> Result<User> {
        if !self.settings.registration_open {
            let text = text!("registration-closed");
            return Err(Error::Forbidden(text));
        }
        let (key, rate) = (format!("registrations/{from}"), self.settings.registration_rate());
        let count = |recent: &mut Recent| recent.count(rate, self.clock.uptime());
        self.store.memos.update(&key, rate.within, count).await??;
        let added = self.add_user(account, Role::User).await;
        // A form that is filled in wrongly has cost no hash, and made no account.
        if matches!(added, Err(Error::Invalid(_))) {
            let take_back = |recent: &mut Recent| {
                recent.take_back();
                Result::<()>::Ok(())
            };
            self.store.memos.update(&key, rate.within, take_back).await??;
        }
        added
    }

    /// For the operator, who needs no permission.
    pub async fn add_user(&self, account: &NewAccount, role: Role) -> Result<User> {
        let name = account.name.trim();
        let display_name = Some(account.display_name.trim()).filter(|given| !given.is_empty());
        Error::check([
            ("name", check_user_name(name)),
            (
                "display_name",
                display_name.map_or(Ok(()), |it| check_label(text!("label-display-name"), it)),
            ),
            ("password", check_password(&account.password)),
        ])?;
        let taken = || Error::at("name", text!("name-taken", name));
        if self.store.user_named(name).await?.is_some() {
            return Err(taken());
        }
        let password_hash = &self.auth.passwords.hash(&account.password).await?;
        let (display_name, created_at) = (display_name.unwrap_or(name), self.clock.now());
        let new = NewUser { name, display_name, password_hash, role, created_at };
        let mut tx = self.store.begin_shared().await?;
        let id = tx.insert_user(&new).await?.ok_or_else(taken)?;
        let user = tx.user(id).await?;
        if user.actor().teaches() {
            tx.audit((None, created_at), &format!("add {role}"), name).await?;
        }
        tx.commit().await?;
        Ok(user)
    }

    pub async fn suggest_password(&self) -> Result<String> {
        Ok(self.auth.passwords.generate().await?.0)
    }

    /// The secret of a one-time link that makes the first admin, while there is none.
    pub async fn offer_setup(&self) -> Result<Option<String>> {
        if self.store.has_admin().await? {
            return Ok(None);
        }
        let secret = new_secret()?;
        let key = SETUP.to_owned()
            + &self.store.cluster().map(|it| it.node_id.to_string()).unwrap_or_default();
        self.store.memos.put(&key, &Hash::of(&secret), SETUP_KEPT_FOR).await?;
        Ok(Some(secret))
    }

    pub async fn check_setup(&self, secret: &str) -> Result<()> {
        let is_offered = self
            .store
            .memos
            .under(SETUP)
            .await?
            .iter()
            .any(|(_, it): &(_, Hash)| *it == Hash::of(secret));
        if is_offered && !self.store.has_admin().await? {
            return Ok(());
        }
        Err(Error::NotFound(text!("setup-link-used")))
    }

    pub async fn set_up(&self, secret: &str, account: &NewAccount) -> Result<User> {
        let _turn = self.store.lock(SETUP).await?;
        self.check_setup(secret).await?;
        self.add_user(account, Role::Admin).await
    }

    /// Ends all of the user's sessions.
    pub async fn change_password(
        &self,
        user: &User,
        (current, new): (&str, &str),
        revoke_tokens: bool,
        device: Option<&str>,
    ) -> Result<()> {
        Error::check([("new", check_password(new))])?;
        self.auth.verify(&user.name, current, device).await.map_err(|error| match error {
            Error::Unauthenticated(_) => Error::at("current", text!("password-not-current")),
            error => error,
        })?;
        let hash = self.auth.passwords.hash(new).await?;
        let mut tx = self.store.begin().await?;
        tx.set_password(user.id, &hash).await?;
        if revoke_tokens {
            tx.delete_tokens(user.id, None).await?;
        }
        let stale = [Change::Credentials(user.id)];
        tx.tell(&stale).await?;
        tx.commit().await?;
        self.auth.forget(&stale);
        Ok(())
    }

    /// None lets pages follow the browser.
    pub async fn choose_language(&self, user: &User, language: Option<LanguageTag>) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.set_language(user.id, language).await?;
        let stale = [Change::Credentials(user.id)];
        tx.tell(&stale).await?;
        tx.commit().await?;
        self.auth.forget(&stale);
        Ok(())
    }

    pub async fn user_named(&self, name: &str) -> Result<User> {
        user_named(&self.store, name).await
    }
}

pub async fn user_named(store: &Store, name: &str) -> Result<User> {
    store.user_named(name).await?.ok_or_else(|| Error::not_found(format!("user named {name}")))
}
