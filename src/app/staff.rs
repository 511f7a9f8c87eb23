//! Proofs of a role, and the names of staff as they are given.

use std::ops::Deref;
use std::sync::Arc;

use super::{Error, Result};
use crate::domain::{Actor, Right, User, UserId};
use crate::store::Tx;

macro_rules! proof {
    ($(#[$doc:meta])* $name:ident, $holds:ident, $right:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Arc<User>);

        impl TryFrom<Arc<User>> for $name {
            type Error = Error;

            fn try_from(user: Arc<User>) -> Result<Self> {
                if user.actor().$holds() { Ok(Self(user)) } else { Err(Error::refused(Right::$right)) }
            }
        }

        impl Deref for $name {
            type Target = User;

            fn deref(&self) -> &User {
                &self.0
            }
        }
    };
}

proof! {
    /// Proof that a user is an admin.
    Admin, may_administer, Administer
}

proof! {
    /// Proof that a user is a teacher or an admin. Whether a thing is theirs is still to be asked.
    Teacher, teaches, Teach
}

impl From<Admin> for Teacher {
    fn from(Admin(user): Admin) -> Self {
        Self(user)
    }
}

/// `field` is blamed for a name that nobody has.
pub(super) async fn users_named(
    tx: &mut Tx,
    field: &'static str,
    names: &[String],
) -> Result<Vec<User>> {
    const MOST: usize = 200;
    if names.len() > MOST {
        return Err(Error::at(field, format!("There can be {MOST} {field} at most.")));
    }
    let mut users = Vec::new();
    for name in names {
        let nobody = || Error::at(field, format!("There is no user named {name:.40}."));
        users.push(tx.user_named(name.trim()).await?.ok_or_else(nobody)?);
    }
    Ok(users)
}

/// In order of id. One of the `present` owners may stay although they no longer teach.
pub(super) async fn owners_named(
    tx: &mut Tx,
    by: Actor<'_>,
    names: &[String],
    present: &[String],
) -> Result<Vec<UserId>> {
    let owners = users_named(tx, "owners", names).await?;
    if let Some(user) =
        owners.iter().find(|it| !it.actor().teaches() && !present.contains(&it.name))
    {
        let text =
            format!("{} is neither a teacher nor an admin, so cannot be an owner.", user.name);
        return Err(Error::at("owners", text));
    }
    if owners.is_empty() && !by.may_administer() {
        return Err(Error::at("owners", "Name at least one owner."));
    }
    let mut ids = Vec::from_iter(owners.iter().map(|user| user.id));
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

/// Makes a group the maker's own, or sees that it is theirs already.
pub(super) async fn claim_class(tx: &mut super::Edit<'_>, by: &User, name: &str) -> Result<()> {
    if tx.insert_class(name).await? {
        tx.set_class_owners(name, &[by.id]).await?;
        tx.mark(super::Change::Account(by.id));
    } else if !tx.user(by.id).await?.actor().owns_class(name) {
        return Err(not_own_class(name));
    }
    Ok(())
}

pub(super) fn not_own_class(name: &str) -> Error {
    Error::Forbidden(format!(
        "The group {name} is somebody else's. Use another name, or ask them to share it with you."
    ).into())
}
