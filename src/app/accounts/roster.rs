//! Importing a class list.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::Accounts;
use super::matching::{Matcher, Namesake, Trust};
use super::passwords::check_password;
use crate::app::contests::assign;
use crate::app::staff::{claim_class, not_own_class};
use crate::app::{Change, Edit, Error, Result, Teacher};
use crate::domain::{Listing, Right, Role, User, check_label, read_email};
use crate::roster::{Roster, read_roster};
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
    /// As the roster has them.
    pub email: Option<String>,
    pub external_id: Option<String>,
    /// Whether the account was there already.
    pub existed: bool,
    /// Accounts that may be this person's, which only the teacher can tell.
    #[serde(skip)]
    pub namesakes: Vec<Namesake>,
    #[serde(skip)]
    account: Option<User>,
    #[serde(skip)]
    listing: Listing,
}

impl ImportedUser {
    /// What the roster leaves out stays as it is.
    fn give_identifiers_to(&self, account: &mut User) {
        account.email = self.email.clone().or(account.email.take());
        account.external_id = self.external_id.clone().or(account.external_id.take());
    }
}

impl RosterPlan {
    fn groups(&self) -> BTreeSet<&String> {
        self.users.iter().flat_map(|user| &user.groups).collect()
    }

    pub fn namesakes(&self) -> impl Iterator<Item = &Namesake> {
        self.users.iter().flat_map(|user| &user.namesakes)
    }
}

impl Accounts {
    /// Reads a roster and stores nothing.
    pub async fn preview_roster(
        &self,
        by: &Teacher,
        upload: &RosterUpload<'_>,
    ) -> Result<RosterPlan> {
        let plan = self.plan_roster(by, upload).await?;
        // Whether its teams can be made shows only in making them. That is never committed.
        if upload.contest.is_some() && plan.namesakes().all(|it| it.is_same.is_some()) {
            let mut tx = self.changes.begin_with(by.actor(), Right::Teach).await?;
            self.store_roster(&mut tx, by, &plan, upload.contest, Vec::new()).await?;
        }
        Ok(plan)
    }

    async fn plan_roster(&self, by: &Teacher, upload: &RosterUpload<'_>) -> Result<RosterPlan> {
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
        if let Some(group) = group {
            self.leave_out_foreign_groups(by, &mut roster, group).await?;
        }
        let mut rows_by_account = HashMap::new();
        let mut matcher = Matcher::new(&self.store, &upload.trust, &roster.people);
        let (mut users, mut faults) = (Vec::new(), Vec::new());
        for mut person in roster.people {
            let has_own_display_name = person.display_name != person.name;
            let (account, mut namesakes) =
                matcher.find(&mut person, group, &mut roster.notes).await?;
            if let Some(User { id, name, display_name, external_id, .. }) = &account {
                let (row, numbers) =
                    (person.row, external_id.as_ref().zip(person.listing.external_id.as_ref()));
                if let Some(other) = rows_by_account.insert(*id, row) {
                    faults.push(format!(
                        "Row {row}: It is for the account {name}, as row {other} is."
                    ));
                } else if namesakes.is_empty()
                    && numbers.is_some_and(|(own, listed)| own != listed)
                    && has_own_display_name
                    && *display_name != person.display_name
                {
                    faults.push(format!(
                        "Row {row}: The account {name} is of somebody with another name and another ID number."
                    ));
                }
            }
            for Namesake { account, .. } in &mut namesakes {
                account.groups.retain(|group| by.actor().owns_class(group));
            }
            if person.groups.is_empty() && !by.actor().may_administer() {
                return Err(Error::at(
                    "group",
                    format!(
                        "Row {}: Everyone on a teacher's roster needs a group. Name one for the whole list.",
                        person.row
                    ),
                ));
            }
            let email = person.listing.email.as_deref().map(read_email).transpose();
            let email = email.unwrap_or_else(|why| {
                roster
                    .notes
                    .push(format!("Row {}: {why} It is kept only for exports.", person.row));
                None
            });
            let password = person.password.filter(|_| account.is_none());
            if let Some(Err(fault)) = password.as_deref().map(check_password) {
                faults.push(format!("Row {}: {fault}", person.row));
            }
            if account.is_none() && self.store.is_team_name(&person.name).await? {
                faults
                    .push(format!("Row {}: A team is called {} already.", person.row, person.name));
            }
            // A roster of bare user names says nothing about display names.
            let is_kept =
                |it: &User| self.catalog.require(by.actor(), Right::KeepAccount(it)).is_ok();
            let kept = account.as_ref().filter(|it| !has_own_display_name || !is_kept(it));
            users.push(ImportedUser {
                display_name: kept.map_or(person.display_name, |it| it.display_name.clone()),
                name: account.as_ref().map_or(person.name, |it| it.name.clone()),
                password,
                groups: person.groups,
                team: person.team.filter(|_| upload.contest.is_some()),
                email,
                external_id: person.listing.external_id.clone(),
                listing: person.listing,
                existed: account.is_some(),
                namesakes,
                account,
            });
        }
        let plan = RosterPlan { users, notes: roster.notes };
        for group in plan.groups().into_iter().filter(|group| !by.actor().owns_class(group)) {
            self.store.class(group).await?.map_or(Ok(()), |_| Err(not_own_class(group)))?;
        }
        if faults.is_empty() { Ok(plan) } else { Err(Error::all_of(faults)) }
    }

    /// Many courses have a "Section 1".
    async fn leave_out_foreign_groups(
        &self,
        by: &Teacher,
        roster: &mut Roster,
        group: &str,
    ) -> Result<()> {
        let named = BTreeSet::from_iter(roster.people.iter().flat_map(|it| it.groups.clone()));
        for name in named.into_iter().filter(|name| !by.actor().owns_class(name)) {
            if self.store.class(&name).await?.is_some() {
                roster.people.iter_mut().for_each(|person| person.groups.retain(|it| *it != name));
                roster.notes.push(format!(
                    "The group {name} is somebody else's, so its rows join only {group}."
                ));
            }
        }
        Ok(())
    }

    /// New passwords for a whole group, when its slips are lost. Teachers and admins keep theirs,
    /// and so does anyone whose account is not the teacher's to change.
    pub async fn reset_group_passwords(&self, by: &Teacher, group: &str) -> Result<RosterPlan> {
        self.catalog.require(by.actor(), Right::OwnClass(group))?;
        let (members, others): (Vec<_>, Vec<_>) =
            self.store.members(&[group.into()]).await?.into_iter().partition(|user| {
                user.actor().competes()
                    && self.catalog.require(by.actor(), Right::KeepAccount(user)).is_ok()
            });
        let others = Vec::from_iter(others.iter().map(|user| &*user.name)).join(", ");
        let note = (!others.is_empty()).then(|| format!("These keep their passwords: {others}."));
        let passwords = self.reset_passwords(by, &members).await?;
        let slip = |(User { name, display_name, groups, .. }, password)| ImportedUser {
            name,
            display_name,
            password: Some(password),
            groups,
            team: None,
            email: None,
            external_id: None,
            listing: Listing::default(),
            existed: true,
            namesakes: Vec::new(),
            account: None,
        };
        Ok(RosterPlan {
            users: members.into_iter().zip(passwords).map(slip).collect(),
            notes: Vec::from_iter(note),
        })
    }

    /// Makes the new users, and gives existing ones their display names, groups and teams, all or none.
    pub async fn import_roster(
        &self,
        by: &Teacher,
        upload: &RosterUpload<'_>,
    ) -> Result<RosterPlan> {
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
        let turn = self.turns.of_users(placed).await?;
        let mut tx = self.changes.begin_with(by.actor(), Right::Teach).await?;
        tx.rest_on(&turn.leases()).await?;
        self.store_roster(&mut tx, by, &plan, upload.contest, hashes).await?;
        tx.commit("import roster", &detail).await?;
        Ok(plan)
    }

    /// `hashes` are of the new users' passwords, in their order.
    async fn store_roster(
        &self,
        tx: &mut Edit<'_>,
        by: &Teacher,
        plan: &RosterPlan,
        contest: Option<&str>,
        hashes: Vec<String>,
    ) -> Result<()> {
        let (mut hashes, mut places) = (hashes.into_iter(), Vec::new());
        for group in plan.groups() {
            claim_class(tx, by, group).await?;
        }
        for row @ ImportedUser { name, display_name, groups, team, account, .. } in &plan.users {
            let id = match account {
                Some(seen) => {
                    // Hashing takes long, and whatever has become of the account meanwhile must stay.
                    let mut account = tx.user(seen.id).await?;
                    if account.erased {
                        return Err(Error::Conflict(
                            format!("{name} has just been erased. Import again.").into(),
                        ));
                    }
                    if self.catalog.require(by.actor(), Right::KeepAccount(&account)).is_ok() {
                        if *display_name != seen.display_name {
                            account.display_name.clone_from(display_name);
                        }
                        row.give_identifiers_to(&mut account);
                    }
                    account.groups.extend(groups.iter().cloned());
                    tx.update_user(&account).await?;
                    account.id
                }
                None => {
                    let (password_hash, role) = (&hashes.next().unwrap_or_default(), Role::User);
                    let new =
                        NewUser { name, display_name, password_hash, role, created_at: tx.now };
                    let raced = || {
                        Error::Conflict(format!("{name} has just registered. Import again.").into())
                    };
                    let id = tx.insert_user(&new).await?.ok_or_else(raced)?;
                    let made_in = groups.first().filter(|_| !by.actor().may_administer()).cloned();
                    let mut account =
                        User { made_in, groups: groups.clone(), ..tx.user(id).await? };
                    row.give_identifiers_to(&mut account);
                    tx.update_user(&account).await?;
                    id
                }
            };
            tx.set_listing(id, groups, &row.listing).await?;
            tx.mark(Change::Account(id));
            places.extend(team.as_deref().map(|team| (id, Some(team))));
        }
        let Some(slug) = contest else { return Ok(()) };
        let contest = match self.catalog.contest_with(by.actor(), Right::OwnContest, slug) {
            Err(Error::NotFound(_)) => {
                return Err(Error::at("contest", format!("There is no contest named {slug}.")));
            }
            contest => contest?,
        };
        assign(tx, &contest, &places).await
    }
}
