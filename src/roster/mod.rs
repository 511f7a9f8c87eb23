//! A list of people, from CSV as spreadsheets really save it.

mod columns;
mod encoding;
mod people;
mod table;

#[cfg(test)]
mod tests;

pub use encoding::{CODE_PAGES, has_code_page};
pub use people::derive_name;

use crate::domain::Listing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub people: Vec<Person>,
    /// How the file was read, in sentences, so that the admin can see a wrong reading.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub name: String,
    pub display_name: String,
    pub groups: Vec<String>,
    pub password: Option<String>,
    pub team: Option<String>,
    pub listing: Listing,
    /// The name is made up, and unique only in this file: an account that has it may be a namesake's.
    pub name_is_derived: bool,
}

/// The error has a sentence for each fault.
pub fn read_roster(bytes: &[u8], code_page: Option<&str>) -> Result<Roster, Vec<String>> {
    let mut notes = Vec::new();
    let text = encoding::decode(bytes, code_page, &mut notes).map_err(|fault| vec![fault])?;
    // A spreadsheet puts no space after its commas, and people who write `Surname, Given` do.
    let is_written = text.contains(',') && !text.replace(", ", "").contains(',');
    let (columns, rows) = table::rows(&text, &mut notes)
        .and_then(|rows| columns::identify(rows, is_written, &mut notes))
        .map_err(|fault| vec![fault])?;
    Ok(Roster { people: people::read(&columns, &rows)?, notes })
}
