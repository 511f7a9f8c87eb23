//! Rows to people, with a user name for each.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::Person;
use super::columns::{Columns, Field, Platform};
use super::encoding::compose;
use super::table::Row;
use crate::domain::{Listing, MAX_USER_NAME, check_label, check_user_name};

pub fn read(columns: &Columns, rows: &[Row]) -> Result<Vec<Person>, Vec<String>> {
    let logins = columns.position(Field::UserName);
    let (mut people, mut faults, mut names) = (Vec::new(), Vec::new(), Names::default());
    for row in rows {
        // Canvas has none for somebody who has yet to accept their invitation.
        let is_canvas = columns.platform == Some(Platform::Canvas);
        let name_is_derived = logins.is_none_or(|column| is_canvas && row.cell(column).is_empty());
        let mut person = person(columns, row, name_is_derived);
        if name_is_derived {
            person.name = names.free(&person.name);
        }
        let mut checks = vec![check_width(columns, row).map_err(Into::into)];
        checks.push(check_user_name(&person.name).and_then(|()| Ok(names.take(&person)?)));
        // A missing display name is the user name, whose fault is already listed.
        if person.display_name != person.name {
            checks.push(check_label("display name", &person.display_name));
        }
        checks.extend(person.groups.iter().map(|group| check_label("group name", group)));
        checks.extend(person.listing.external_id.iter().map(|id| check_label("ID number", id)));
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
    let (mut first_name, mut last_name) = (text(Field::FirstName), text(Field::LastName));
    let mut full_name = text(Field::FullName);
    if columns.platform == Some(Platform::Canvas)
        && let Some((last, first)) = full_name.clone().as_deref().and_then(|it| it.split_once(", "))
    {
        (first_name, last_name, full_name) = (Some(first.into()), Some(last.into()), None);
    }
    let parts = Vec::from_iter([&first_name, &last_name].into_iter().flatten().map(String::as_str));
    let full_name = full_name.or((!parts.is_empty()).then(|| parts.join(" ")));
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
    let parts_groups =
        |c| c == ';' || c == '|' || c == ',' && columns.platform == Some(Platform::Moodle);
    let groups = cells(Field::Group).flat_map(|cell| cell.split(parts_groups)).map(str::trim);
    let groups = groups.filter(|group| !group.is_empty() && seen.insert(*group));
    Person {
        row: row.number,
        display_name: shown.unwrap_or_else(|| name.clone()),
        name,
        groups: groups.map(one_line).collect(),
        password: cells(Field::Password).next().map(str::to_owned),
        team: text(Field::Team),
        listing: Listing {
            login: text(Field::UserName),
            first_name,
            last_name,
            email: text(Field::Email),
            external_id: text(Field::ExternalId),
            platform_id: text(Field::PlatformId),
            section: text(Field::Group),
        },
        name_is_derived,
    }
}

/// `Zoë O'Neil` gives `zoe.oneil`, which any keyboard can type. Other scripts stay as they are.
pub fn derive_name(source: &str) -> String {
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
