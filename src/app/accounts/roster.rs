//! Importing a class list.

use serde::Serialize;

use super::matching::{Matcher, Namesake, Trust};
use super::passwords::check_password;
use super::{Accounts, Admin};
use crate::app::contests::assign;
use crate::app::{Change, Edit, Error, Result};
use crate::domain::{Role, User, check_label};
use crate::roster::read_roster;
use crate::store::NewUser;

/// A class list, and how to read it.
#[derive(Default)]
pub struct RosterUpload<'a> {
    pub csv: &'a [u8],
    /// Everyone on it also joins this.
    pub group: Option<&'a str>,
    /// The slug of the contest that its teams are for.
    pub contest: Option<&'a str>,
    /// Left out, it is guessed.
    pub code_page: Option<&'a str>,
    pub trust: Trust,
}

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
    /// Where the roster names one, and a contest was chosen.
    pub team: Option<String>,
    /// Whether the account was there already.
    pub existed: bool,
    /// Accounts that may be this person's, which only the teacher can tell.
    #[serde(skip)]
    pub namesakes: Vec<Namesake>,
    #[serde(skip)]
    account: Option<User>,
}

impl RosterPlan {
    pub fn namesakes(&self) -> impl Iterator<Item = &Namesake> {
        self.users.iter().flat_map(|user| &user.namesakes)
    }
}

impl Accounts {
    /// Reads a roster and stores nothing.
    pub async fn preview_roster(
        &self,
        by: &Admin,
        upload: &RosterUpload<'_>,
    ) -> Result<RosterPlan> {
        let plan = self.plan_roster(upload).await?;
        // Whether its teams can be made shows only in making them. That is never committed.
        if upload.contest.is_some() && plan.namesakes().all(|it| it.is_same.is_some()) {
            let mut tx = self.changes.begin(by.actor()).await?;
            self.store_roster(&mut tx, &plan, upload.contest, Vec::new()).await?;
        }
        Ok(plan)
    }

    async fn plan_roster(&self, upload: &RosterUpload<'_>) -> Result<RosterPlan> {
        let group = upload.group.map(str::trim);
        Error::check(group.map(|group| ("group", check_label("group's name", group))))?;
        let mut roster = read_roster(upload.csv, upload.code_page).map_err(Error::all_of)?;
        match (upload.contest, roster.people.iter().any(|person| person.team.is_some())) {
            (Some(_), false) => {
                return Err(Error::at(
                    "contest",
                    "The roster names no teams. Give it a column headed `team`.",
                ));
            }
            (None, true) => {
                roster.notes.push("No teams are made, since no contest was chosen for them.".into())
            }
            _ => {}
        }
        let mut matcher = Matcher::new(&self.store, &upload.trust, &roster.people);
        let (mut users, mut faults) = (Vec::new(), Vec::new());
        for mut person in roster.people {
            let has_own_display_name = person.display_name != person.name;
            let (account, namesakes) = matcher.find(&mut person, group, &mut roster.notes).await?;
            let password = person.password.filter(|_| account.is_none());
            if let Some(Err(fault)) = password.as_deref().map(check_password) {
                faults.push(format!("Row {}: {fault}", person.row));
            }
            if account.is_none() && self.store.is_team_name(&person.name).await? {
                faults
                    .push(format!("Row {}: A team is called {} already.", person.row, person.name));
            }
            // A roster of bare user names says nothing about display names.
            let kept = account.as_ref().filter(|_| !has_own_display_name);
            users.push(ImportedUser {
                display_name: kept.map_or(person.display_name, |it| it.display_name.clone()),
                name: account.as_ref().map_or(person.name, |it| it.name.clone()),
                password,
                groups: person.groups,
                team: person.team.filter(|_| upload.contest.is_some()),
                existed: account.is_some(),
                namesakes,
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
            team: None,
            existed: true,
            namesakes: Vec::new(),
            account: None,
        };
        Ok(RosterPlan {
            users: members.into_iter().zip(passwords).map(slip).collect(),
            notes: Vec::new(),
        })
    }

    /// Makes the new users, and gives existing ones their display names, groups and teams, all or none.
    pub async fn import_roster(&self, by: &Admin, upload: &RosterUpload<'_>) -> Result<RosterPlan> {
        let mut plan = self.preview_roster(by, upload).await?;
        if plan.namesakes().any(|namesake| namesake.is_same.is_none()) {
            return Err(Error::Conflict(
                "Nothing was stored. Say for each account that is there whether it is the same person. One at most can be.".into(),
            ));
        }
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
        let detail =
            format!("{} new users, {} updated", hashes.len(), plan.users.len() - hashes.len());
        let placed = plan.users.iter().filter(|user| user.team.is_some());
        let placed = placed.filter_map(|user| Some(user.account.as_ref()?.participant)).collect();
        let _turn = self.turns.of_users(placed).await;
        let mut tx = self.changes.begin(by.actor()).await?;
        self.store_roster(&mut tx, &plan, upload.contest, hashes).await?;
        tx.commit("import roster", &detail).await?;
        Ok(plan)
    }

    /// `hashes` are of the new users' passwords, in their order.
    async fn store_roster(
        &self,
        tx: &mut Edit<'_>,
        plan: &RosterPlan,
        contest: Option<&str>,
        hashes: Vec<String>,
    ) -> Result<()> {
        let (mut hashes, mut places) = (hashes.into_iter(), Vec::new());
        for ImportedUser { name, display_name, groups, team, account, .. } in &plan.users {
            let id = match account {
                Some(seen) => {
                    // Hashing takes long, and whatever has become of the account meanwhile must stay.
                    let mut account = tx.user(seen.id).await?;
                    if *display_name != seen.display_name {
                        account.display_name.clone_from(display_name);
                    }
                    account.groups.extend(groups.iter().cloned());
                    tx.update_user(&account).await?;
                    account.id
                }
                None => {
                    let (password_hash, role) = (&hashes.next().unwrap_or_default(), Role::User);
                    let new =
                        NewUser { name, display_name, password_hash, role, created_at: tx.now };
                    let raced =
                        || Error::Conflict(format!("{name} has just registered. Import again."));
                    let id = tx.insert_user(&new).await?.ok_or_else(raced)?;
                    tx.join_groups(id, groups).await?;
                    id
                }
            };
            tx.mark(Change::Account(id));
            places.extend(team.as_deref().map(|team| (id, Some(team))));
        }
        let Some(slug) = contest else { return Ok(()) };
        let contest = self.catalog.current().contest_named(slug).cloned();
        let contest = contest
            .ok_or_else(|| Error::at("contest", format!("There is no contest named {slug}.")))?;
        assign(tx, &contest, &places).await
    }
}
