//! Rows to people, with a user name for each.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::Person;
use super::columns::{Columns, Field};
use super::encoding::compose;
use super::table::Row;
use crate::domain::{MAX_USER_NAME, check_label, check_user_name};

pub fn read(columns: &Columns, rows: &[Row]) -> Result<Vec<Person>, Vec<String>> {
    let name_is_derived = columns.position(Field::UserName).is_none();
    let (mut people, mut faults, mut names) = (Vec::new(), Vec::new(), Names::default());
    for row in rows {
        let mut person = person(columns, row, name_is_derived);
        if name_is_derived {
            person.name = names.free(&person.name);
        }
        let mut checks = vec![check_width(columns, row)];
        checks.push(check_user_name(&person.name).and_then(|()| names.take(&person)));
        // A missing display name is the user name, whose fault is already listed.
        if person.display_name != person.name {
            checks.push(check_label("display name", &person.display_name));
        }
        checks.extend(person.groups.iter().map(|group| check_label("group name", group)));
        let found = checks.into_iter().filter_map(Result::err);
        faults.extend(found.map(|fault| format!("Row {}: {fault}", row.number)));
        people.push(person);
    }
    if faults.is_empty() { Ok(people) } else { Err(faults) }
}

fn check_width(columns: &Columns, row: &Row) -> Result<(), String> {
    if row.cells.len() <= columns.width {
        return Ok(());
    }
    Err("There are more cells than headings: give each column a heading, and put quotation marks \
         around a cell that holds the separator."
        .to_owned())
}

fn person(columns: &Columns, row: &Row, name_is_derived: bool) -> Person {
    let cells = |field: Field| {
        let holds = move |(column, _): &(usize, &str)| columns.fields.get(column) == Some(&field);
        row.filled().filter(holds).map(|(_, cell)| cell)
    };
    // A cell can be wrapped over several lines.
    let one_line = |cell: &str| compose(cell).replace(['\n', '\t', '\u{a0}'], " ");
    let text = |field| cells(field).next().map(one_line);
    let parts: Vec<_> = [Field::FirstName, Field::LastName].into_iter().filter_map(text).collect();
    let full_name = text(Field::FullName).or((!parts.is_empty()).then(|| parts.join(" ")));
    let mailbox = text(Field::Email).and_then(|email| Some(email.split_once('@')?.0.to_owned()));
    let shown = text(Field::DisplayName).or(full_name.clone());
    let name = if name_is_derived {
        // Unlike a person's name, an address stays the same from one list to the next.
        mailbox.or(full_name).or(shown.clone()).map(|source| derive_name(&source))
    } else {
        text(Field::UserName)
    };
    let name = name.unwrap_or_default();

    let mut seen = BTreeSet::new();
    let groups = cells(Field::Group).flat_map(|cell| cell.split([';', '|'])).map(str::trim);
    let groups = groups.filter(|group| !group.is_empty() && seen.insert(*group));
    Person {
        row: row.number,
        display_name: shown.unwrap_or_else(|| name.clone()),
        name,
        groups: groups.map(one_line).collect(),
        password: cells(Field::Password).next().map(str::to_owned),
        team: text(Field::Team),
        name_is_derived,
    }
}

/// `Zoë O'Neil` gives `zoe.oneil`, which any keyboard can type. Other scripts stay as they are.
fn derive_name(source: &str) -> String {
    let mut name = String::new();
    for c in source.to_lowercase().chars() {
        match (c, c.nfd().next()) {
            (_, Some(plain)) if plain.is_ascii_alphanumeric() => name.push(plain),
            ('ß', _) => name.push_str("ss"),
            ('æ', _) => name.push_str("ae"),
            ('ø', _) => name.push('o'),
            ('ł', _) => name.push('l'),
            ('đ' | 'ð', _) => name.push('d'),
            ('ı', _) => name.push('i'),
            ('\'' | '’' | '\u{300}'..='\u{36f}', _) => {}
            _ if c.is_alphanumeric() => name.push(c),
            _ if !name.ends_with(char::is_alphanumeric) => {}
            ('-' | '_', _) => name.push(c),
            _ => name.push('.'),
        }
    }
    // Leaves room for a namesake's number.
    let name: String = name.nfc().take(MAX_USER_NAME - 5).collect();
    let name = name.trim_end_matches(['.', '-', '_']);
    if check_user_name(name).is_ok() { name } else { "user" }.to_owned()
}

/// The user names so far, in lower case.
#[derive(Default)]
struct Names {
    rows: HashMap<String, usize>,
    last_numbers: HashMap<String, usize>,
}

impl Names {
    fn free(&mut self, wanted: &str) -> String {
        let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
        let mut name = wanted.to_owned();
        while self.rows.contains_key(&name) {
            *number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    fn take(&mut self, person: &Person) -> Result<(), String> {
        match *self.rows.entry(person.name.to_lowercase()).or_insert(person.row) {
            row if row == person.row => Ok(()),
            row => Err(format!("The user name `{}` is in row {row} too.", person.name)),
        }
    }
}
