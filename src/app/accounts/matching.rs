//! Which account a row of a roster is for.

use std::collections::{HashMap, HashSet};

use crate::app::Result;
use crate::domain::User;
use crate::roster::Person;
use crate::store::Store;

/// How far a name is taken as proof.
#[derive(Default)]
pub enum Trust {
    /// For a script, which cannot be asked. A user name is proof. So is a full name, unless both
    /// have groups and share none.
    #[default]
    Names,
    /// Only a shared group is proof, since anyone can register under any name. For the rest it
    /// has the teacher's word, by row and account, on whether they are the same person.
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

    /// The row's account, and the one that the teacher is asked about. Without an account, the
    /// person's name is made a free one.
    pub(super) async fn find(
        &mut self,
        person: &mut Person,
        notes: &mut Vec<String>,
    ) -> Result<(Option<User>, Option<Namesake>)> {
        let (candidates, free_name) = self.candidates(person).await?;
        let shares_a_group = |user: &User| user.groups.iter().any(|it| person.groups.contains(it));
        let is_sure = |user: &&User| match self.trust {
            Trust::Names => {
                !person.name_is_derived
                    || shares_a_group(user)
                    || user.groups.is_empty()
                    || person.groups.is_empty()
            }
            Trust::Teacher(_) => shares_a_group(user),
        };
        if let Some(account) = candidates.iter().find(is_sure) {
            self.taken.insert(account.name.to_lowercase());
            return Ok((Some(account.clone()), None));
        }
        let namesake =
            match (self.trust, candidates.into_iter().next()) {
                (_, None) => None,
                (Trust::Names, Some(other)) => {
                    notes.push(format!(
                    "Row {}: {} of {} seems to be another person, so this row gets a new account. \
                     If it is the same person, give the user name {} in a column `name`.",
                    person.row, other.display_name, other.groups.join(", "), other.name
                ));
                    None
                }
                (Trust::Teacher(answers), Some(account)) => {
                    let is_same = answers.get(&(person.row, account.name.clone())).copied();
                    Some(Namesake { row: person.row, account, is_same })
                }
            };
        let same =
            namesake.as_ref().filter(|it| it.is_same == Some(true)).map(|it| it.account.clone());
        person.name = same.as_ref().map_or(free_name, |account| account.name.clone());
        self.taken.insert(person.name.to_lowercase());
        Ok((same, namesake))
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
                free_name = name;
                break;
            };
            let is_named = !person.name_is_derived && name == person.name;
            if is_named || account.display_name == person.display_name {
                candidates.push(account);
            }
        }
        Ok((candidates, free_name))
    }
}
