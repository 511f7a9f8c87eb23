//! What admins do to accounts.

use serde::{Deserialize, Serialize};

use super::Accounts;
use crate::app::{
    Admin, Change, Edit, Error, Page, PageQuery, Result, Teacher, read_language, require,
};
use crate::domain::{Right, Role, Time, User, check_label, check_user_name, read_email};
use crate::locale::{LanguageTag, text};

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = User)]
pub struct UserView {
    pub name: String,
    pub display_name: String,
    pub role: Role,
    /// Whether the role is `admin`.
    pub admin: bool,
    #[schema(required)]
    pub email: Option<String>,
    /// The number by which their school knows them.
    #[schema(required)]
    pub external_id: Option<String>,
    /// Null where pages follow their browser.
    #[schema(required)]
    pub language: Option<LanguageTag>,
    pub disabled: bool,
    pub groups: Vec<String>,
    /// Bytes of stored outputs, where an admin has set it apart from the server's limit.
    pub quota: Option<i64>,
    pub created_at: Time,
}

impl From<User> for UserView {
    fn from(user: User) -> Self {
        let User {
            name,
            display_name,
            role,
            disabled,
            groups,
            quota,
            created_at,
            email,
            external_id,
            language,
            ..
        } = user;
        Self {
            name,
            display_name,
            role,
            admin: role.admin_flag(),
            email,
            external_id,
            language,
            disabled,
            groups,
            quota,
            created_at,
        }
    }
}

/// What is left out stays as it is.
#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserChanges {
    /// A new user name.
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub role: Option<Role>,
    /// False leaves a teacher a teacher.
    pub admin: Option<bool>,
    /// Empty clears it, as it does `external_id`. A first single sign-on with this address joins the account.
    pub email: Option<String>,
    pub external_id: Option<String>,
    /// Such as `it`. Empty lets pages follow their browser.
    pub language: Option<String>,
    pub disabled: Option<bool>,
    pub groups: Option<Vec<String>>,
    /// In bytes; 0 goes back to the server's limit.
    pub quota: Option<i64>,
}

impl UserChanges {
    fn role_in_place_of(&self, old: Role) -> Result<Role> {
        match (self.role, self.admin) {
            (Some(role), Some(admin)) if role.admin_flag() != admin => {
                Err(Error::at("role", "`role` and `admin` disagree."))
            }
            (Some(role), _) => Ok(role),
            (None, Some(admin)) if admin != old.admin_flag() => Ok(Role::from_admin_flag(admin)),
            (None, _) => Ok(old),
        }
    }
}

async fn rename(tx: &mut Edit<'_>, user: &User, name: &str) -> Result<()> {
    Error::check([("name", check_user_name(name))])?;
    let now = tx.now;
    if !tx.rename_user(user, name, now).await? {
        return Err(Error::at("name", text!("name-taken", name)));
    }
    for contest in tx.contests_naming(user).await? {
        tx.mark(Change::Contest(contest));
    }
    Ok(())
}

impl Accounts {
    pub async fn users(
        &self,
        _: &Admin,
        search: &str,
        group: Option<&str>,
        page: &PageQuery,
    ) -> Result<Page<UserView>> {
        let (after, limit) = (page.cursor::<String>()?.unwrap_or_default(), page.limit()?);
        let users = self.store.users(search.trim(), group, &after, limit + 1).await?;
        Ok(Page::cut(users, limit, |user| user.name.clone()).map(UserView::from))
    }

    pub async fn update_user(
        &self,
        by: &Admin,
        name: &str,
        changes: UserChanges,
    ) -> Result<UserView> {
        self.revise_user(by, name, |_| Ok(changes)).await
    }

    /// `revise` says what to change, given the user as they are within the transaction.
    pub async fn revise_user(
        &self,
        by: &Admin,
        name: &str,
        revise: impl FnOnce(&User) -> Result<UserChanges>,
    ) -> Result<UserView> {
        let id = self.user_named(name).await?.id;
        let mut tx = self.changes.begin(by.actor()).await?;
        let old = tx.user(id).await?;
        let changes = revise(&old)?;
        if changes == UserChanges::default() {
            return Ok(old.into());
        }
        let (role, old_name) = (changes.role_in_place_of(old.role)?, old.name.clone());
        let name = changes.name.map_or(old_name.clone(), |name| name.trim().into());
        if name != old_name {
            rename(&mut tx, &old, &name).await?;
        }
        let filled = |text: String| Some(text.trim().to_owned()).filter(|it| !it.is_empty());
        let email = changes.email.map_or(old.email, filled).as_deref().map(read_email).transpose();
        let user = User {
            name,
            role,
            email: email.map_err(|why| Error::at("email", why))?,
            external_id: changes.external_id.map_or(old.external_id, filled),
            language: changes.language.as_deref().map_or(Ok(old.language), read_language)?,
            display_name: changes.display_name.unwrap_or(old.display_name),
            disabled: changes.disabled.unwrap_or(old.disabled),
            groups: changes
                .groups
                .map_or(old.groups, |it| it.iter().map(|it| it.trim().into()).collect()),
            quota: changes.quota.or(old.quota).filter(|quota| *quota != 0),
            ..old
        };
        Error::check([
            ("display_name", check_label("display name", &user.display_name)),
            (
                "external_id",
                user.external_id.iter().try_for_each(|it| check_label("ID number", it)),
            ),
            ("groups", user.groups.iter().try_for_each(|it| check_label("group's name", it))),
            ("quota", require(user.quota.is_none_or(|it| it > 0), "A quota cannot be negative.")),
        ])?;
        tx.update_user(&user).await?;
        tx.mark(Change::Account(id));
        if tx.working_admins().await? == 0 {
            return Err(Error::Conflict("That would leave the judge without an admin.".into()));
        }
        let detail = format!(
            "{old_name}: {}display name {}, role {}, disabled {}, groups [{}], quota {}",
            if user.name == old_name { String::new() } else { format!("name {}, ", user.name) },
            user.display_name,
            user.role,
            user.disabled,
            user.groups.join(", "),
            self.uploads.quota_of(&user),
        );
        tx.commit("change user", &detail).await?;
        Ok(self.store.user(user.id).await?.into())
    }

    /// Returns the new password. Whoever had the old one loses their sessions and tokens too.
    pub async fn reset_password(&self, by: &Teacher, name: &str) -> Result<String> {
        let user = match self.user_named(name).await {
            Err(Error::NotFound(_)) if !by.actor().may_administer() => {
                return Err(Error::refused(Right::KeepAccount(by)));
            }
            user => user?,
        };
        self.catalog.require(by.actor(), Right::KeepAccount(&user))?;
        Ok(self.reset_passwords(by, &[user]).await?.concat())
    }

    pub(super) async fn reset_passwords(
        &self,
        by: &Teacher,
        users: &[User],
    ) -> Result<Vec<String>> {
        let mut made = Vec::new();
        for _ in users {
            made.push(self.auth.passwords.generate().await?);
        }
        let mut tx = self.changes.begin_with(by.actor(), Right::Teach).await?;
        let by = tx.user(by.id).await?;
        for (user, (_, hash)) in users.iter().zip(&made) {
            self.catalog.require(by.actor(), Right::KeepAccount(&tx.user(user.id).await?))?;
            tx.set_password(user.id, hash).await?;
            tx.delete_tokens(user.id, None).await?;
            tx.mark(Change::Account(user.id));
        }
        let names: Vec<&str> = users.iter().map(|user| &*user.name).collect();
        tx.commit("reset password", &names.join(", ")).await?;
        for user in users {
            // The new passwords are shown only this once, and a delay ends by itself.
            if let Err(error) = super::throttle::lift(&self.store, user.id).await {
                tracing::warn!(%error, "a sign-in delay could not be lifted");
            }
        }
        Ok(made.into_iter().map(|(password, _)| password).collect())
    }

    pub async fn lift_sign_in_delay(&self, by: &Admin, name: &str) -> Result<()> {
        let user = self.user_named(name).await?;
        let tx = self.changes.begin(by.actor()).await?;
        tx.commit("lift sign-in delay", &user.name).await?;
        super::throttle::lift(&self.store, user.id).await
    }

    /// Deletes the files of a user's older submissions and keeps their verdicts. Contests that
    /// are not settled are spared. Returns how many submissions it touched.
    pub async fn purge_outputs(&self, by: &Admin, name: &str, before: Time) -> Result<u64> {
        let (user, catalog) = (self.user_named(name).await?, self.catalog.current());
        let open = catalog.contests().filter(|contest| !contest.is_settled(self.clock.now()));
        let spared: Vec<_> = open.map(|contest| contest.id).collect();
        let mut tx = self.changes.begin(by.actor()).await?;
        let purged = tx.purge(&user, before, &spared).await?;
        tx.mark(Change::Submission(user.participant, None));
        let detail = format!("{}: {purged} submissions from before {before}", user.name);
        tx.commit("purge outputs", &detail).await?;
        self.uploads.forget_stored_bytes(user.id);
        self.queue.to_sweep.notify_one();
        Ok(purged)
    }
}
