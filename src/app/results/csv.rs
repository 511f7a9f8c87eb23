//! Scoreboards and gradebooks as CSV.

use std::collections::HashMap;
use std::time::Duration;

use super::scoreboard::{Scoreboard, Scoreboards};
use crate::app::{Admin, Download, Error, Result};
use crate::archive::Content;
use crate::domain::ParticipantId;
use crate::scoring::{Row, round_score};

/// A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text.
fn as_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.into() }
}

fn csv_file(name: String, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Download> {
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
        for problem in &self.problems {
            head.extend(
                ["score", "tries", "pending", "minute"].map(|it| format!("{} {it}", problem.slug)),
            );
        }
        let rows = self.board.rows.iter().map(|Row { rank, entrant }| {
            let mut row = vec![
                rank.to_string(),
                entrant.participant.name.clone(),
                entrant.participant.display_name.clone(),
            ];
            row.extend([
                entrant.score.to_string(),
                entrant.solved.to_string(),
                entrant.penalty.to_string(),
            ]);
            for cell in &entrant.cells {
                let minute = cell.minute.map(|minute| minute.to_string()).unwrap_or_default();
                row.extend([
                    cell.score.to_string(),
                    cell.tries.to_string(),
                    cell.pending.to_string(),
                    minute,
                ]);
            }
            row
        });
        csv_file(format!("{}-scoreboard.csv", self.contest.slug), [head].into_iter().chain(rows))
    }
}

impl Scoreboards {
    /// Each member's final score in every started contest that is for the group, or that a
    /// member took part in.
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
                .rows
                .iter()
                .map(|row| (row.entrant.participant.id, row.entrant.score))
                .collect();
            let column: Vec<Option<f64>> =
                members.iter().map(|user| scores.get(&user.participant).copied()).collect();
            if column.iter().any(Option::is_some) {
                head.push(contest.slug.clone());
                marks.iter_mut().zip(column).for_each(|(row, score)| row.push(score));
            }
        }
        head.push("total".into());
        let rows = members.into_iter().zip(marks).map(|(user, scores)| {
            let total = round_score(scores.iter().flatten().sum());
            let cells = scores
                .into_iter()
                .chain([Some(total)])
                .map(|it| it.map(|it| it.to_string()).unwrap_or_default());
            [user.name, user.display_name].into_iter().chain(cells).collect()
        });
        csv_file(
            format!("gradebook-{}.csv", group.replace(['/', '\\'], "-")),
            [head].into_iter().chain(rows),
        )
    }
}
