//! What admins do to accounts.

use serde::{Deserialize, Serialize};

use super::{Accounts, Admin};
use crate::app::{Change, Error, Page, PageQuery, Result, require};
use crate::domain::{Role, Time, User, check_label};

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = User)]
pub struct UserView {
    pub name: String,
    pub display_name: String,
    pub admin: bool,
    pub disabled: bool,
    pub groups: Vec<String>,
    /// Bytes of stored outputs, where an admin has set it apart from the server's limit.
    pub quota: Option<i64>,
    pub created_at: Time,
}

impl From<User> for UserView {
    fn from(user: User) -> Self {
        let User { name, display_name, role, disabled, groups, quota, created_at, .. } = user;
        Self { name, display_name, admin: role.admin_flag(), disabled, groups, quota, created_at }
    }
}

/// What is left out stays as it is.
#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserChanges {
    pub display_name: Option<String>,
    pub admin: Option<bool>,
    pub disabled: Option<bool>,
    pub groups: Option<Vec<String>>,
    /// In bytes; 0 goes back to the server's limit.
    pub quota: Option<i64>,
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

    /// Names and sizes.
    pub async fn groups(&self, _: &Admin) -> Result<Vec<(String, u32)>> {
        Ok(self.store.groups().await?)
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
        let user = User {
            display_name: changes.display_name.unwrap_or(old.display_name),
            role: changes.admin.map_or(old.role, Role::from_admin_flag),
            disabled: changes.disabled.unwrap_or(old.disabled),
            groups: changes
                .groups
                .map_or(old.groups, |it| it.iter().map(|it| it.trim().into()).collect()),
            quota: changes.quota.or(old.quota).filter(|quota| *quota != 0),
            ..old
        };
        Error::check([
            ("display_name", check_label("display name", &user.display_name)),
            ("groups", user.groups.iter().try_for_each(|it| check_label("group's name", it))),
            ("quota", require(user.quota.is_none_or(|it| it > 0), "A quota cannot be negative.")),
        ])?;
        tx.update_user(&user).await?;
        tx.mark(Change::Account(id));
        if tx.working_admins().await? == 0 {
            return Err(Error::Conflict("That would leave the judge without an admin.".into()));
        }
        let detail = format!(
            "{}: display name {}, admin {}, disabled {}, groups [{}], quota {}",
            user.name,
            user.display_name,
            user.role.admin_flag(),
            user.disabled,
            user.groups.join(", "),
            self.uploads.quota_of(&user),
        );
        tx.commit("change user", &detail).await?;
        Ok(self.store.user(user.id).await?.into())
    }

    /// Returns the new password. Whoever had the old one loses their sessions and tokens too.
    pub async fn reset_password(&self, by: &Admin, name: &str) -> Result<String> {
        Ok(self.reset_passwords(by, &[self.user_named(name).await?]).await?.concat())
    }

    pub(super) async fn reset_passwords(&self, by: &Admin, users: &[User]) -> Result<Vec<String>> {
        let mut made = Vec::new();
        for _ in users {
            made.push(self.auth.passwords.generate().await?);
        }
        let mut tx = self.changes.begin(by.actor()).await?;
        for (user, (_, hash)) in users.iter().zip(&made) {
            tx.set_password(user.id, hash).await?;
            tx.delete_tokens(user.id, None).await?;
            tx.mark(Change::Account(user.id));
        }
        let names: Vec<&str> = users.iter().map(|user| &*user.name).collect();
        tx.commit("reset password", &names.join(", ")).await?;
        users.iter().for_each(|user| self.auth.throttle.lift(user.id));
        Ok(made.into_iter().map(|(password, _)| password).collect())
    }

    pub async fn lift_sign_in_delay(&self, by: &Admin, name: &str) -> Result<()> {
        let user = self.user_named(name).await?;
        let tx = self.changes.begin(by.actor()).await?;
        tx.commit("lift sign-in delay", &user.name).await?;
        self.auth.throttle.lift(user.id);
        Ok(())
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
