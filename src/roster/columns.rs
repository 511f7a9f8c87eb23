//! Finds the header, and what each column holds.

use std::collections::{BTreeMap, BTreeSet};

use super::encoding::compose;
use super::table::{Row, TOP_ROWS, check_length};

const HEADER_ADVICE: &str = "put a header such as `name,display_name,group` in the first row";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    UserName,
    /// Until the other columns show which kind of name it is.
    Name,
    /// A person's name, shown where there is no display name.
    FullName,
    DisplayName,
    FirstName,
    LastName,
    Email,
    Group,
    Password,
    Team,
    ExternalId,
    /// Canvas's own number, under a heading that means nothing elsewhere.
    PlatformId,
}

/// Each field's description, and its headings in lower case with only their letters.
const HEADINGS: [(Field, &str, &str); 12] = [
    (
        Field::UserName,
        "user name",
        "username user userid login loginname loginid sisloginid handle account accountname benutzername \
         identifiant usuario usuário användarnamn логин 用户名",
    ),
    (Field::Name, "name", "name names nom nombre nome naam namn navn"),
    (
        Field::FullName,
        "full name",
        "fullname realname student studentname pupil participant contestant фио 姓名",
    ),
    (Field::DisplayName, "display name", "displayname display anzeigename"),
    (
        Field::FirstName,
        "first name",
        "firstname first givenname forename vorname prénom prenom voornaam förnamn имя",
    ),
    (
        Field::LastName,
        "last name",
        "lastname last surname familyname nachname apellido apellidos cognome achternaam \
         efternamn фамилия",
    ),
    (Field::Email, "email address", "email emailaddress mail emailadresse courriel correo"),
    (
        Field::Group,
        "group",
        "group groups groupname class classes classname section cohort klasse gruppe classe groupe \
         grupo klass grupp класс группа 班级",
    ),
    (
        Field::Password,
        "password",
        "password pass passwd pwd passwort motdepasse contraseña пароль 密码",
    ),
    (
        Field::Team,
        "team",
        "team teamname équipe equipe equipo squadra mannschaft команда 队伍 队名",
    ),
    (
        Field::ExternalId,
        "ID number",
        "idnumber sisuserid externalid studentid studentnumber matrikelnummer matricola 学号",
    ),
    (Field::PlatformId, "ID in Canvas", ""),
];

pub struct Columns {
    pub fields: BTreeMap<usize, Field>,
    /// A cell beyond this shows that its row was split wrongly.
    pub width: usize,
    pub platform: Option<Platform>,
}

/// The learning platform that has exported the file.
#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Canvas,
    Moodle,
}

impl Platform {
    fn of(header: &Row) -> Option<Self> {
        let has = |heading: &str| header.filled().any(|(_, it)| it.eq_ignore_ascii_case(heading));
        match () {
            () if has("Student") && has("SIS Login ID") => Some(Self::Canvas),
            () if has("ID number") && has("Email address") => Some(Self::Moodle),
            () => None,
        }
    }
}

impl Columns {
    pub fn position(&self, field: Field) -> Option<usize> {
        self.fields.iter().find(|(_, each)| **each == field).map(|(column, _)| *column)
    }

    fn has(&self, field: Field) -> bool {
        self.position(field).is_some()
    }
}

fn field(heading: &str) -> Option<Field> {
    // As in "Email (optional)".
    let heading = heading.split('(').next().filter(|heading| heading.len() < 60)?;
    let word = compose(heading).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_among = |words: &str| words.split_whitespace().any(|each| each == word);
    let listed = HEADINGS.iter().find(|(_, _, words)| is_among(words));
    listed.map(|(field, ..)| *field)
}

/// How many different fields the row would name as a header. One must say who a person is.
pub fn heading_count(row: &Row) -> usize {
    let fields: BTreeSet<_> = row.filled().take(200).filter_map(|(_, cell)| field(cell)).collect();
    if fields.first().is_some_and(|field| *field <= Field::Email) { fields.len() } else { 0 }
}

/// The columns, and the rows that hold people.
pub fn identify(
    mut rows: Vec<Row>,
    is_written: bool,
    notes: &mut Vec<String>,
) -> Result<(Columns, Vec<Row>), String> {
    let header_index = find_header(&rows);
    let titles = header_index.unwrap_or_else(|| count_titles(&rows));
    let mut skipped: Vec<_> = rows.drain(..titles).map(|row| row.number).collect();
    let header = header_index.map(|_| rows.remove(0));
    let last = rows.last().map(|row| row.number);
    rows.retain(|row| {
        let is_header_again = header.as_ref().is_some_and(|header| header.cells == row.cells);
        // A line of dashes, say, or the fence around text copied from a chat.
        let is_rule = !row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
        let is_skipped = is_header_again || is_rule || (Some(row.number) == last && is_total(row));
        skipped.extend(is_skipped.then_some(row.number));
        !is_skipped
    });
    if let Some(header) = header.as_ref().filter(|it| Platform::of(it) == Some(Platform::Canvas)) {
        let others = list(
            rows.extract_if(.., |row| is_nobody_in_canvas(row, header))
                .map(|row| row.number.to_string()),
        );
        notes.extend((!others.is_empty()).then(|| {
            format!("Rows passed over as Canvas's points, settings or test student: {others}.")
        }));
    }
    check_length(&rows)?;

    let mut columns = match &header {
        Some(header) => named_columns(header)?,
        None => positional_columns(&rows, is_written)?,
    };
    settle_name(&mut columns, &rows);
    if header.is_none() && columns.has(Field::FullName) && columns.has(Field::DisplayName) {
        return Err(format!("The columns could mean several things: {HEADER_ADVICE}."));
    }
    if !skipped.is_empty() {
        let numbers = list(skipped.iter().map(usize::to_string));
        notes.push(format!(
            "Rows passed over as titles, rules, totals or repeated headers: {numbers}."
        ));
    }
    describe(&columns, header.as_ref(), notes);
    Ok((columns, rows))
}

fn is_nobody_in_canvas(row: &Row, header: &Row) -> bool {
    let cell = |heading: &str| {
        let column = header.filled().find(|(_, it)| it.eq_ignore_ascii_case(heading));
        column.map_or("", |(column, _)| row.cell(column))
    };
    let has_numbers = ["ID", "SIS User ID", "SIS Login ID"].iter().any(|it| !cell(it).is_empty());
    let is_test_student = ["Student, Test", "Test Student"].contains(&cell("Student"))
        && cell("SIS User ID").is_empty();
    !has_numbers && ["", "Points Possible"].contains(&&*cell("Student").replace('\u{a0}', " "))
        || is_test_student
}

fn find_header(rows: &[Row]) -> Option<usize> {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let (index, row) = top.iter().enumerate().rev().max_by_key(|(_, row)| heading_count(row))?;
    // A single known word can be data, such as a group called "student".
    let is_repeated = |(column, cell): (usize, &str)| {
        top.iter().any(|other| other.cell(column) == cell && other.cells != row.cells)
    };
    let is_data = || {
        let width = row.filled().count();
        (width > 1 && top[..index].iter().any(|above| above.filled().count() >= width))
            || row.filled().any(is_repeated)
    };
    match heading_count(row) {
        0 => None,
        1 if is_data() => None,
        _ => Some(index),
    }
}

/// Without a header, a title is a lone phrase above a table of several columns.
fn count_titles(rows: &[Row]) -> usize {
    let is_title =
        |row: &&Row| matches!(Vec::from_iter(row.filled())[..], [(_, cell)] if cell.contains(' '));
    let titles = rows.iter().take_while(is_title).count();
    if titles * 2 <= rows.len() && titles <= TOP_ROWS { titles } else { 0 }
}

fn is_total(row: &Row) -> bool {
    let mut cells = row.filled().map(|(_, cell)| cell.to_lowercase());
    let is_count = |text: &str| !text.contains(char::is_alphabetic);
    cells.next().is_some_and(|first| first.strip_prefix("total").is_some_and(is_count))
        && cells.all(|cell| is_count(&cell))
}

fn named_columns(header: &Row) -> Result<Columns, String> {
    let platform = Platform::of(header);
    let mut columns = Columns { fields: BTreeMap::new(), width: header.cells.len(), platform };
    let mut seen = BTreeMap::new();
    for (column, heading) in header.filled() {
        let numbered = field(heading.trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_canvas = platform == Some(Platform::Canvas);
        let own = (is_canvas && heading == "ID").then_some(Field::PlatformId);
        let Some(field) = field(heading).or(numbered.filter(|it| *it == Field::Group)).or(own)
        else {
            continue;
        };
        // Canvas heads an assignment with its title and its number, as in `Team (4711)`.
        if is_canvas && heading.ends_with(')') {
            continue;
        }
        if matches!(field, Field::Team | Field::ExternalId) && columns.has(field) {
            continue;
        }
        if let Some(earlier) = seen.insert(field, heading).filter(|_| field != Field::Group) {
            let (row, what) = (header.number, description(field));
            return Err(format!(
                "Row {row}: Both `{earlier}` and `{heading}` could be the {what}: remove or rename one."
            ));
        }
        columns.fields.insert(column, field);
    }
    Ok(columns)
}

fn positional_columns(rows: &[Row], is_written: bool) -> Result<Columns, String> {
    let used: BTreeSet<_> = rows.iter().flat_map(Row::filled).map(|(column, _)| column).collect();
    let first = used.first().copied().unwrap_or(0);
    let width = used.last().map_or(0, |last| last + 1);
    let most = |holds: &dyn Fn(&str, &str) -> bool| {
        rows.iter().filter(|row| holds(row.cell(first), row.cell(first + 1))).count() * 2
            > rows.len()
    };
    // Such as `8A` or `10-2`, which is nobody's display name.
    let is_class =
        |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit()) && cell.chars().count() <= 5;
    let is_name = |cell: &str| {
        cell.split(' ').any(|word| word.starts_with(char::is_uppercase))
            && !cell.contains(char::is_numeric)
    };
    // In `Anna, Anna Lee` the first is a login.
    let are_both_names =
        most(&|a, b| is_name(a) && is_name(b) && !b.split(' ').any(|word| word == a));
    let order: &[Field] = match width - first {
        2 if rows
            .iter()
            .all(|row| is_class(row.cell(first + 1)) || row.cell(first + 1).is_empty()) =>
        {
            &[Field::Name, Field::Group]
        }
        2 if are_both_names && is_written => &[Field::LastName, Field::FirstName],
        3 if are_both_names && is_written => &[Field::LastName, Field::FirstName, Field::Group],
        ..=3 if !are_both_names => &[Field::Name, Field::DisplayName, Field::Group],
        _ => return Err(format!("The columns could mean several things: {HEADER_ADVICE}.")),
    };
    let fields = (first..width).zip(order.iter().copied()).collect();
    Ok(Columns { fields, width, platform: None })
}

/// A column called "name" is whichever name the others lack.
fn settle_name(columns: &mut Columns, rows: &[Row]) {
    let Some(column) = columns.position(Field::Name) else { return };
    let names: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
    let spaced = names.iter().filter(|name| name.contains(char::is_whitespace)).count();
    let is_personal = |name: &&str| !name.starts_with(|c: char| c.is_lowercase() || c.is_numeric());
    let are_full_names = spaced * 2 > names.len()
        || (spaced > 0 && !columns.has(Field::DisplayName) && names.iter().all(is_personal));
    let field = match (columns.has(Field::FirstName), columns.has(Field::LastName)) {
        (true, false) => Field::LastName,
        (false, true) => Field::FirstName,
        _ if are_full_names || columns.has(Field::UserName) => Field::FullName,
        _ => Field::UserName,
    };
    columns.fields.insert(column, field);
}

fn describe(columns: &Columns, header: Option<&Row>, notes: &mut Vec<String>) {
    let title = |column: usize| match header {
        Some(header) => format!("`{}`", String::from_iter(header.cell(column).chars().take(60))),
        None => format!("column {}", column + 1),
    };
    let used = columns.fields.iter();
    let used = list(
        used.map(|(column, field)| format!("{} as the {}", title(*column), description(*field))),
    );
    notes.push(match header {
        Some(header) => format!("Row {} is the header. Columns used: {used}.", header.number),
        None => format!("No header was recognised. Columns used: {used}."),
    });
    let named = header.into_iter().flat_map(Row::filled).map(|(column, _)| column);
    let ignored = list(named.filter(|column| !columns.fields.contains_key(column)).map(title));
    notes.extend((!ignored.is_empty()).then(|| format!("Columns ignored: {ignored}.")));
    if !columns.has(Field::UserName) {
        notes.push("No column holds user names, so they were made up.".to_owned());
    }
}

fn description(field: Field) -> &'static str {
    HEADINGS.iter().find(|each| each.0 == field).map_or("", |each| each.1)
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = Vec::from_iter(items.by_ref().take(20)).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
