//! Erasing a person from every page, export, audit entry and later backup.

use std::time::Duration;

use super::Accounts;
use super::scrubbing::scrub;
use crate::app::{Admin, Change, Error, Result, path_segment};
use crate::domain::{Time, User};

/// Another sweep, or a backup, keeps a sweep from starting. The next one is asked for in any case.
const TRIES_TO_SWEEP: u32 = 50;
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

impl Accounts {
    /// Their results stay, under no name. `check` can refuse, given the account.
    pub async fn erase(
        &self,
        by: &Admin,
        name: &str,
        check: impl FnOnce(&User) -> Result<()>,
    ) -> Result<()> {
        let seen = self.user_named(name).await?;
        let turn = self.turns.of_users(vec![seen.participant]).await?;
        let mut tx = self.changes.begin(by.actor()).await?;
        tx.rest_on(&turn.leases()).await?;
        let user = tx.user(seen.id).await?;
        if user.erased {
            return Err(Error::not_found(format!("user named {name}")));
        }
        check(&user)?;
        let mut names = tx.former_names(user.id).await?;
        names.push((user.name.clone(), Time::NEVER));
        tx.contests_naming(&user).await?.into_iter().for_each(|it| tx.mark(Change::Contest(it)));
        tx.problems_owned_by(user.id)
            .await?
            .into_iter()
            .for_each(|it| tx.mark(Change::Problem(it)));
        user.teams.iter().for_each(|it| tx.mark(Change::Contest(it.contest)));
        tx.mark(Change::Account(user.id));
        tx.mark(Change::Deletion(None));
        tx.erase_user(&user, &path_segment(&user.name)).await?;
        if tx.working_admins().await? == 0 {
            return Err(Error::Conflict("That would leave the judge without an admin.".into()));
        }
        scrub(&mut tx, &user, names).await?;
        self.uploads.set_barred(user.id, true);
        let erased = tx.commit("erase user", "").await;
        erased.inspect_err(|_| self.uploads.set_barred(user.id, false))?;
        drop(turn);
        // Small files are rows, and would be in the next backup.
        for _ in 0..TRIES_TO_SWEEP {
            if self.store.files.sweep().await?.is_some() {
                break;
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
        Ok(())
    }
}
