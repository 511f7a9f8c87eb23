//! A list of people, from CSV as spreadsheets really save it.

mod columns;
mod encoding;
mod people;
mod table;

#[cfg(test)]
mod tests;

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
    /// The name is made up, and unique only in this file: an account that has it may be a namesake's.
    pub name_is_derived: bool,
}

/// The error has a sentence for each fault.
pub fn read_roster(bytes: &[u8]) -> Result<Roster, Vec<String>> {
    let mut notes = Vec::new();
    let (columns, rows) = encoding::decode(bytes, &mut notes)
        .and_then(|text| table::rows(&text, &mut notes))
        .and_then(|rows| columns::identify(rows, &mut notes))
        .map_err(|fault| vec![fault])?;
    Ok(Roster { people: people::read(&columns, &rows)?, notes })
}
