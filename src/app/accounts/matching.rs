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
        let (candidates, free_name) = self.candidates(person).await?;
        let own_groups = person.groups.clone();
        let also = also.filter(|group| !person.groups.iter().any(|it| it == group));
        person.groups.extend(also.map(Into::into));
        let (account, namesakes) = match self.trust {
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
            if is_named || account.display_name == person.display_name {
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
            "Row {}: {} of {} seems to be another person, so this row gets a new account. If it is \
             the same person, give the user name {} in a column `name`.",
            person.row,
            other.display_name,
            other.groups.join(", "),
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
