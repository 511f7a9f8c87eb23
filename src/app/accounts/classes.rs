//! Groups as their owners see and change them. A roster makes them.

use serde::{Deserialize, Serialize};

use super::Accounts;
use crate::app::staff::owners_named;
use crate::app::{Change, Error, Result, Teacher};
use crate::domain::{Right, check_label};
use crate::store::Class;

/// What is left out stays as it is.
#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[schema(as = GroupChanges)]
#[serde(deny_unknown_fields)]
pub struct ClassChanges {
    pub name: Option<String>,
    /// Teachers or admins, by name.
    pub owners: Option<Vec<String>>,
    pub archived: Option<bool>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = GroupMember)]
pub struct ClassMember {
    pub name: String,
    pub display_name: String,
    /// Whether the viewer can reset their password.
    pub may_reset: bool,
}

impl Accounts {
    /// One's own: those that are `archived`, or the others.
    pub async fn classes(&self, by: &Teacher, archived: bool) -> Result<Vec<Class>> {
        let mut classes = self.store.classes().await?;
        let is_in_use = |class: &Class| class.size > 0 || !class.owners.is_empty();
        classes.retain(|it| {
            by.actor().owns_class(&it.name) && it.archived == archived && is_in_use(it)
        });
        Ok(classes)
    }

    pub async fn class(&self, by: &Teacher, name: &str) -> Result<Class> {
        self.catalog.require(by.actor(), Right::OwnClass(name))?;
        self.store.class(name).await?.ok_or_else(|| no_class(name))
    }

    /// In order of name.
    pub async fn class_members(&self, by: &Teacher, name: &str) -> Result<Vec<ClassMember>> {
        let members = self.store.members(&[self.class(by, name).await?.name]).await?;
        let describe = |user| ClassMember {
            may_reset: self.catalog.require(by.actor(), Right::KeepAccount(&user)).is_ok(),
            name: user.name,
            display_name: user.display_name,
        };
        Ok(members.into_iter().map(describe).collect())
    }

    /// `revise` says what to change, given the class as it is within the transaction.
    pub async fn revise_class(
        &self,
        by: &Teacher,
        name: &str,
        revise: impl FnOnce(&Class) -> Result<ClassChanges>,
    ) -> Result<Class> {
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnClass(name)).await?;
        let old = tx.class(name).await?.ok_or_else(|| no_class(name))?;
        let changes = revise(&old)?;
        if changes == ClassChanges::default() {
            return Ok(old);
        }
        let mut touched = tx.users_of_class(name).await?;
        if let Some(names) = &changes.owners {
            let owners = owners_named(&mut tx, by.actor(), names, &old.owners).await?;
            tx.set_class_owners(name, &owners).await?;
            touched.extend(owners);
        }
        tx.set_class_archived(name, changes.archived.unwrap_or(old.archived)).await?;
        let new_name = changes.name.as_deref().map_or(name, str::trim);
        if new_name != name {
            Error::check([("name", check_label("group's name", new_name))])?;
            if tx.class(new_name).await?.is_some() {
                return Err(Error::at(
                    "name",
                    format!("There is already a group named {new_name}."),
                ));
            }
            for contest in tx.rename_class(name, new_name).await? {
                tx.mark(Change::Contest(contest));
            }
        }
        touched.into_iter().for_each(|user| tx.mark(Change::Account(user)));
        let new = tx.class(new_name).await?.ok_or_else(|| no_class(new_name))?;
        let detail = format!(
            "{name}: name {new_name}, owners [{}], archived {}",
            new.owners.join(", "),
            new.archived
        );
        tx.commit("change group", &detail).await.map(|()| new)
    }

    /// Their account and their submissions stay.
    pub async fn remove_from_class(&self, by: &Teacher, class: &str, name: &str) -> Result<()> {
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnClass(class)).await?;
        let member =
            tx.user_named(name).await?.filter(|it| it.groups.iter().any(|own| own == class));
        let mut member =
            member.ok_or_else(|| Error::not_found(format!("member named {name} in {class}")))?;
        member.groups.retain(|own| own != class);
        tx.update_user(&member).await?;
        tx.mark(Change::Account(member.id));
        tx.commit("remove from group", &format!("{} from {class}", member.name)).await
    }
}

fn no_class(name: &str) -> Error {
    Error::not_found(format!("group named {name}"))
}
