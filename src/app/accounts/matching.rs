//! Which account a row of a roster is for.

use std::collections::{HashMap, HashSet};

use crate::app::Result;
use crate::domain::{User, read_email};
use crate::roster::Person;
use crate::store::Store;

/// How far a name is taken as proof.
#[derive(Default)]
pub enum Trust {
    /// For a script, which cannot be asked. A user name is proof. So is a full name, unless both
    /// have groups and share none.
    #[default]
    Names,
    /// Anyone can register under any name, so it is proof only where one account alone has both
    /// the name and the row's groups. For the rest it has the teacher's word, by row and account, on whether they are the same person.
    Teacher(HashMap<(usize, String), bool>),
}

pub struct Namesake {
    pub row: usize,
    pub account: User,
    /// None until the teacher has said.
    pub is_same: Option<bool>,
}

pub(super) struct Matcher<'a> {
    store: &'a Store,
    trust: &'a Trust,
    /// The user names that rows have or may get, in lower case.
    taken: HashSet<String>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(store: &'a Store, trust: &'a Trust, people: &[Person]) -> Self {
        Self { store, trust, taken: people.iter().map(|it| it.name.to_lowercase()).collect() }
    }

    /// The row's account, and those that the teacher is asked about. Without an account, the
    /// person's name is made a free one. `also` is the group that the whole list joins.
    pub(super) async fn find(
        &mut self,
        person: &mut Person,
        also: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<(Option<User>, Vec<Namesake>)> {
        let (mut candidates, free_name) = self.candidates(person).await?;
        let identified = match self.listed_before(person, also).await? {
            None => self.identified(person, &candidates).await?,
            listed => listed,
        };
        let is_identified = identified.is_some();
        candidates.splice(..0, identified);
        let own_groups = person.groups.clone();
        let also = also.filter(|group| !person.groups.iter().any(|it| it == group));
        person.groups.extend(also.map(Into::into));
        let (account, namesakes) = match self.trust {
            _ if is_identified => (candidates.into_iter().next(), Vec::new()),
            Trust::Names => (by_name(person, candidates, notes), Vec::new()),
            Trust::Teacher(answers) => {
                // A year group says little about someone whose class is known.
                let groups = if own_groups.is_empty() { &person.groups } else { &own_groups };
                match only_sure_one(person, groups, &candidates) {
                    Some(account) => (Some(account.clone()), Vec::new()),
                    None => by_answers(person.row, candidates, answers),
                }
            }
        };
        person.name = account.as_ref().map_or(free_name, |account| account.name.clone());
        self.taken.insert(person.name.to_lowercase());
        Ok((account, namesakes))
    }

    /// Names and logins change, but a platform's number does not. Any other number may be a place
    /// in a class list, so it needs the address or the name too.
    async fn listed_before(&self, person: &Person, also: Option<&str>) -> Result<Option<User>> {
        let (new, groups) = (&person.listing, person.groups.iter().map(String::as_str).chain(also));
        let mut same = Vec::new();
        for (id, old) in self.store.listings_like(&Vec::from_iter(groups), new).await? {
            let user = self.store.user(id).await?;
            let shares = |old: &Option<String>, new: &Option<String>| old.is_some() && old == new;
            let is_same = shares(&old.platform_id, &new.platform_id)
                || shares(&old.email, &new.email)
                || user.display_name == person.display_name;
            same.extend(is_same.then_some(user));
        }
        same.dedup_by_key(|user| user.id);
        Ok(same.pop().filter(|_| same.is_empty()))
    }

    /// Users cannot set their own address, so one that goes with the same name is proof. An address
    /// alone is not, since a family may share it.
    async fn identified(&self, person: &Person, candidates: &[User]) -> Result<Option<User>> {
        let Some(email) = person.listing.email.as_deref().and_then(|it| read_email(it).ok()) else {
            return Ok(None);
        };
        let is_named = |user: &User| user.name.to_lowercase() == person.name.to_lowercase();
        let must_be_named = !person.name_is_derived && candidates.iter().any(is_named);
        let mut same = self.store.users_with_email(&email).await?;
        same.retain(|user| {
            user.display_name == person.display_name
                && (is_named(user)
                    || !must_be_named && !self.taken.contains(&user.name.to_lowercase()))
        });
        Ok(same.pop().filter(|_| same.is_empty()))
    }

    /// The accounts that may be this person's, among those named as they are or with a number
    /// added, and the first such name that is free.
    async fn candidates(&self, person: &Person) -> Result<(Vec<User>, String)> {
        let stem: String = person.name.chars().take(34).collect();
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let numbered = numbered.filter(|name| !self.taken.contains(&name.to_lowercase()));
        let (mut candidates, mut free_name) = (Vec::new(), String::new());
        for name in [person.name.clone()].into_iter().chain(numbered) {
            let Some(account) = self.store.user_named(&name).await? else {
                if person.name_is_derived && self.store.is_team_name(&name).await? {
                    continue;
                }
                free_name = name;
                break;
            };
            let is_named = !person.name_is_derived && name == person.name;
            let numbers = account.external_id.as_ref().zip(person.listing.external_id.as_ref());
            let is_another = numbers.is_some_and(|(own, listed)| own != listed);
            if is_named || account.display_name == person.display_name && !is_another {
                candidates.push(account);
            }
        }
        Ok((candidates, free_name))
    }
}

fn by_name(person: &Person, candidates: Vec<User>, notes: &mut Vec<String>) -> Option<User> {
    let is_sure = |user: &&User| {
        !person.name_is_derived
            || user.groups.iter().any(|it| person.groups.contains(it))
            || user.groups.is_empty()
            || person.groups.is_empty()
    };
    let account = candidates.iter().find(is_sure).cloned();
    if let (None, Some(other)) = (&account, candidates.first()) {
        notes.push(format!(
            "Row {}: {} seems to be another person, of another group, so this row gets a new account. If it is \
             the same person, give the user name {} in a column `name`.",
            person.row,
            other.display_name,
            other.name
        ));
    }
    account
}

fn only_sure_one<'a>(
    person: &Person,
    groups: &[String],
    candidates: &'a [User],
) -> Option<&'a User> {
    let has_name = |user: &User| [&person.name, &user.display_name].contains(&&person.display_name);
    let has_groups = |user: &User| groups.iter().all(|group| user.groups.contains(group));
    let mut sure = candidates.iter().filter(|it| has_name(it) && has_groups(it));
    sure.next().filter(|_| !groups.is_empty() && sure.next().is_none())
}

/// One "yes" answers for the others too, and several answer nothing.
fn by_answers(
    row: usize,
    candidates: Vec<User>,
    answers: &HashMap<(usize, String), bool>,
) -> (Option<User>, Vec<Namesake>) {
    let answer = |account: &User| answers.get(&(row, account.name.clone())).copied();
    let same: Vec<_> = candidates.iter().filter(|it| answer(it) == Some(true)).cloned().collect();
    let namesake = |account: User| {
        let is_same = match same.len() {
            0 => answer(&account),
            1 => answer(&account).or(Some(false)),
            _ => None,
        };
        Namesake { row, account, is_same }
    };
    let namesakes = candidates.into_iter().map(namesake).collect();
    (<[User; 1]>::try_from(same).ok().map(|[account]| account), namesakes)
}
