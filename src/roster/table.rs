//! Text to rows of cells, whatever separates them.

use super::columns::heading_count;

const MAX_PEOPLE: usize = 20_000;
/// How far down the header can be, and how many rows decide the separator.
pub const TOP_ROWS: usize = 30;

/// On a tie, the earlier one is taken. A name can hold a comma, but hardly a tab.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

pub struct Row {
    pub number: usize,
    /// Trimmed, and without the empty ones at the end.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

/// Every row that is not empty.
pub fn rows(text: &str, notes: &mut Vec<String>) -> Result<Vec<Row>, String> {
    let (separator, text) = declared(text).unwrap_or_else(|| (likeliest(text), text));
    notes.push(match separator {
        b'\t' => "Cells are separated by tabs.".to_owned(),
        _ => format!("Cells are separated by `{}`.", char::from(separator)),
    });
    let (text, is_quote_open) = unpad(text, separator);
    let rows = split(&text, separator, MAX_PEOPLE + 2 * TOP_ROWS);
    match rows.last() {
        Some(last) if is_quote_open && rows.len() <= MAX_PEOPLE => {
            Err(format!("Row {}: A cell's opening quotation mark is never closed.", last.number))
        }
        _ => Ok(rows),
    }
}

pub fn check_length(rows: &[Row]) -> Result<(), String> {
    match rows.len() {
        0 => Err("The file lists nobody.".to_owned()),
        1..=MAX_PEOPLE => Ok(()),
        _ => Err(format!("The file has more than the limit of {MAX_PEOPLE} rows: split it.")),
    }
}

/// Excel's `sep=;` line.
fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (word, separator) = first.trim_matches('"').split_once('=')?;
    let separator = separator.bytes().next().filter(u8::is_ascii)?;
    word.eq_ignore_ascii_case("sep").then_some((separator, rest))
}

/// The one that gives the most known headings, and then splits the most rows.
fn likeliest(text: &str) -> u8 {
    let score = |separator: &u8| {
        let rows = split(text, *separator, TOP_ROWS);
        let split_rows = rows.iter().filter(|row| row.cells.len() > 1).count();
        let headings = rows.iter().map(heading_count).max();
        // In a single column, a separator can still trail each cell.
        let is_used = text.contains(char::from(*separator));
        (headings, split_rows, is_used || *separator == b',')
    };
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// Drops the spaces before each cell, since after one a quotation mark would be taken as text.
/// Also tells whether the text ends inside quotes.
fn unpad(text: &str, separator: u8) -> (String, bool) {
    let (mut unpadded, mut in_quotes, mut may_open) = (String::new(), false, true);
    for c in text.chars() {
        let ends_cell = c == char::from(separator) || c == '\n';
        match c {
            // A closing mark may open again at once: that is a doubled one.
            '"' if in_quotes || may_open => (in_quotes, may_open) = (!in_quotes, in_quotes),
            _ if in_quotes => {}
            _ if may_open && !ends_cell && c.is_whitespace() => continue,
            _ => may_open = ends_cell,
        }
        unpadded.push(c);
    }
    (unpadded, in_quotes)
}

fn split(text: &str, separator: u8, limit: usize) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut number = 0;
    let row = |record: csv::StringRecord| {
        // The reader passes over blank lines, but a spreadsheet numbers them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        let mut cells: Vec<_> = record.iter().map(|cell| trim(cell).to_owned()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        (!cells.is_empty()).then_some(Row { number, cells })
    };
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter_map(row)
        .take(limit)
        .collect()
}

/// Text pasted from the web brings zero-width spaces and direction marks along.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}'))
}
