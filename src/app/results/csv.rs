//! Scoreboards and gradebooks as CSV.

use std::collections::HashMap;
use std::time::Duration;

use super::scoreboard::{Scoreboard, Scoreboards};
use crate::app::{Admin, Download, Error, Result};
use crate::archive::Content;
use crate::domain::ParticipantId;
use crate::scoring::{Row, without_noise};

/// A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text.
fn as_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_negative_number = text.strip_prefix('-').is_some_and(|rest| {
        !rest.is_empty() && rest.chars().all(|c| c.is_ascii_digit() || c == '.')
    });
    if is_formula && !is_negative_number { format!("'{text}") } else { text.into() }
}

pub fn or_blank(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}

pub fn csv_file(name: String, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Download> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell))).map_err(Error::internal)?;
    }
    let mut bytes = writer.into_inner().map_err(Error::internal)?;
    // Without the mark, Excel reads names with accents in a legacy encoding.
    if !bytes.is_ascii() {
        bytes.splice(0..0, *b"\xEF\xBB\xBF");
    }
    Ok(Download { name, content: Content::from_bytes(bytes), is_shared: false })
}

impl Scoreboard {
    pub fn to_csv(&self) -> Result<Download> {
        let mut head: Vec<String> =
            ["rank", "user", "display_name", "score", "solved", "penalty"].map(Into::into).into();
        for (problem, _) in &self.problems {
            head.extend(
                ["score", "tries", "pending", "minute"].map(|it| format!("{} {it}", problem.slug)),
            );
        }
        let valued =
            |column| self.valued_tests(column).map(move |(test, name)| (column, test, name));
        let valued = Vec::from_iter((0..self.problems.len()).flat_map(valued));
        head.extend(
            valued
                .iter()
                .map(|(at, _, name)| format!("{} {name} value", self.problems[*at].0.slug)),
        );
        let has_teams = self.contest.rules.has_teams();
        head.extend(has_teams.then(|| "members".into()));
        let is_priced = |column: usize| self.board.priced(column).is_some();
        let has_totals = (0..self.problems.len()).all(is_priced);
        let rows = self.board.rows().map(|Row { rank, entrant }| {
            let mut row = vec![
                or_blank(rank),
                entrant.participant.name.clone(),
                entrant.participant.display_name.clone(),
            ];
            row.extend([
                or_blank(has_totals.then_some(entrant.score)),
                entrant.solved.to_string(),
                entrant.penalty.to_string(),
            ]);
            for (column, cell) in entrant.cells.iter().enumerate() {
                row.extend([
                    or_blank(is_priced(column).then_some(cell.score)),
                    cell.tries.to_string(),
                    cell.pending.to_string(),
                    or_blank(cell.minute),
                ]);
            }
            row.extend(
                valued.iter().map(|(at, test, _)| or_blank(entrant.cells[*at].values.get(*test))),
            );
            let members = entrant.participant.members.iter().map(|member| &*member.name);
            row.extend(has_teams.then(|| Vec::from_iter(members).join(" ")));
            row
        });
        csv_file(format!("{}-scoreboard.csv", self.contest.slug), [head].into_iter().chain(rows))
    }
}

impl Scoreboards {
    /// Each member's final score in every started contest that is for the group, or that a
    /// member took part in. Each member of a team has the team's.
    pub async fn gradebook(&self, by: &Admin, group: &str) -> Result<Download> {
        let members = self.store.members(&[group.into()]).await?;
        if members.is_empty() {
            return Err(Error::not_found(format!("group named {group}")));
        }
        let policy = self.catalog.policy(by.actor());
        let mut contests = Vec::from_iter(policy.catalog.contests());
        contests.retain(|contest| contest.has_started(policy.now));
        contests.sort_by_key(|contest| contest.rules.starts_at);
        let mut head = vec!["user".to_owned(), "display_name".into()];
        let mut marks: Vec<Vec<Option<f64>>> = vec![Vec::new(); members.len()];
        for contest in contests {
            let standings = self.get(by.actor(), &contest.slug, false, Duration::ZERO).await?;
            let scores: HashMap<ParticipantId, f64> = standings
                .board
                .rows()
                .map(|row| (row.entrant.participant.id, row.entrant.score))
                .collect();
            let column: Vec<Option<f64>> = members
                .iter()
                .map(|user| scores.get(&user.participant_in(Some(contest.id))).copied())
                .collect();
            if column.iter().any(Option::is_some) {
                head.push(contest.slug.clone());
                marks.iter_mut().zip(column).for_each(|(row, score)| row.push(score));
            }
        }
        head.push("total".into());
        let rows = members.into_iter().zip(marks).map(|(user, scores)| {
            let total = without_noise(scores.iter().flatten().sum());
            let cells = scores.into_iter().chain([Some(total)]).map(or_blank);
            [user.name, user.display_name].into_iter().chain(cells).collect()
        });
        csv_file(
            format!("gradebook-{}.csv", group.replace(['/', '\\'], "-")),
            [head].into_iter().chain(rows),
        )
    }
}
