//! Importing a class list.

use std::collections::HashSet;

use serde::Serialize;

use super::passwords::check_password;
use super::{Accounts, Admin};
use crate::app::{Change, Error, Result};
use crate::domain::{Role, User, check_label};
use crate::roster::read_roster;
use crate::store::NewUser;

/// What importing a roster does, or has done.
pub struct RosterPlan {
    pub users: Vec<ImportedUser>,
    /// How the file was read.
    pub notes: Vec<String>,
}

#[derive(Serialize, utoipa::ToSchema)]
pub struct ImportedUser {
    pub name: String,
    pub display_name: String,
    /// Null for a user who existed, whose password stays, and for generated ones in a preview.
    #[schema(required)]
    pub password: Option<String>,
    pub groups: Vec<String>,
    /// Whether the account was there already.
    pub existed: bool,
    #[serde(skip)]
    account: Option<User>,
}

impl Accounts {
    /// Reads a roster and stores nothing. Everyone on it also joins `group`.
    pub async fn preview_roster(
        &self,
        _: &Admin,
        csv: &[u8],
        group: Option<&str>,
    ) -> Result<RosterPlan> {
        let group = group.map(str::trim);
        Error::check(group.map(|group| ("group", check_label("group's name", group))))?;
        let mut roster = read_roster(csv).map_err(Error::all_of)?;
        let mut taken: HashSet<String> =
            roster.people.iter().map(|p| p.name.to_lowercase()).collect();
        let (mut users, mut faults) = (Vec::new(), Vec::new());
        for mut person in roster.people {
            let (stem, mut suffix) = (person.name.chars().take(34).collect::<String>(), 1);
            let mut account = self.store.user_named(&person.name).await?;
            let also = group.filter(|group| !person.groups.iter().any(|it| it == group));
            person.groups.extend(also.map(Into::into));
            // A name that we made up must not land on somebody else's account, nor on that of a
            // namesake in another class.
            let is_another = |user: &&User| {
                let apart = !user.groups.iter().any(|group| person.groups.contains(group));
                user.display_name != person.display_name
                    || apart && !user.groups.is_empty() && !person.groups.is_empty()
            };
            while let Some(other) =
                account.as_ref().filter(|_| person.name_is_derived).filter(is_another)
            {
                if suffix == 1 && other.display_name == person.display_name {
                    roster.notes.push(format!(
                        "Row {}: {} of {} seems to be another person, so this row gets a new account. \
                         If it is the same person, give the user name {} in a column `name`.",
                        person.row,
                        other.display_name,
                        other.groups.join(", "),
                        other.name
                    ));
                }
                suffix += 1;
                if taken.insert(format!("{stem}{suffix}").to_lowercase()) {
                    person.name = format!("{stem}{suffix}");
                    account = self.store.user_named(&person.name).await?;
                }
            }
            let password = person.password.filter(|_| account.is_none());
            if let Some(Err(fault)) = password.as_deref().map(check_password) {
                faults.push(format!("Row {}: {fault}", person.row));
            }
            // A roster of bare user names says nothing about display names.
            let kept = account.as_ref().filter(|_| person.display_name == person.name);
            users.push(ImportedUser {
                display_name: kept.map_or(person.display_name, |it| it.display_name.clone()),
                name: account.as_ref().map_or(person.name, |it| it.name.clone()),
                password,
                groups: person.groups,
                existed: account.is_some(),
                account,
            });
        }
        if faults.is_empty() {
            Ok(RosterPlan { users, notes: roster.notes })
        } else {
            Err(Error::all_of(faults))
        }
    }

    /// New passwords for a whole group, when its slips are lost. Admins keep theirs.
    pub async fn reset_group_passwords(&self, by: &Admin, group: &str) -> Result<RosterPlan> {
        let mut members = self.store.members(&[group.into()]).await?;
        members.retain(|user| !user.role.admin_flag());
        let passwords = self.reset_passwords(by, &members).await?;
        let slip = |(User { name, display_name, groups, .. }, password)| ImportedUser {
            name,
            display_name,
            password: Some(password),
            groups,
            existed: true,
            account: None,
        };
        Ok(RosterPlan {
            users: members.into_iter().zip(passwords).map(slip).collect(),
            notes: Vec::new(),
        })
    }

    /// Makes the new users, and gives existing ones their display names and groups, all or none.
    pub async fn import_roster(
        &self,
        by: &Admin,
        csv: &[u8],
        group: Option<&str>,
    ) -> Result<RosterPlan> {
        let mut plan = self.preview_roster(by, csv, group).await?;
        let mut hashes = Vec::new();
        for user in plan.users.iter_mut().filter(|user| !user.existed) {
            hashes.push(match &user.password {
                Some(password) => self.auth.passwords.hash(password).await?,
                None => {
                    let (password, hash) = self.auth.passwords.generate().await?;
                    user.password = Some(password);
                    hash
                }
            });
        }
        let mut tx = self.changes.begin(by.actor()).await?;
        for user in &plan.users {
            let Some(seen) = &user.account else { continue };
            // Hashing takes long, and whatever has become of the account meanwhile must stay.
            let mut account = tx.user(seen.id).await?;
            if user.display_name != seen.display_name {
                account.display_name.clone_from(&user.display_name);
            }
            account.groups.extend(user.groups.iter().cloned());
            tx.update_user(&account).await?;
            tx.mark(Change::Account(account.id));
        }
        for (user, password_hash) in plan.users.iter().filter(|user| !user.existed).zip(&hashes) {
            let ImportedUser { name, display_name, groups, .. } = user;
            let new =
                NewUser { name, display_name, password_hash, role: Role::User, created_at: tx.now };
            let raced = || Error::Conflict(format!("{name} has just registered. Import again."));
            let id = tx.insert_user(&new).await?.ok_or_else(raced)?;
            tx.join_groups(id, groups).await?;
            tx.mark(Change::Account(id));
        }
        let detail =
            format!("{} new users, {} updated", hashes.len(), plan.users.len() - hashes.len());
        tx.commit("import roster", &detail).await?;
        Ok(plan)
    }
}
