use serde::Serialize;

use super::Sheet;
use crate::domain::{Counting, Time, Verdict};

/// Minutes of penalty for each rejection before a problem is solved.
const REJECTION_MINUTES: i64 = 20;

/// One thing that a user did on one problem: a judged submission, or an attempt that ran out.
#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Time,
    pub verdict: Verdict,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum Work {
    /// Positions of secret tests and their marks.
    Tests(Vec<(usize, f64)>),
    /// The marks on a personal input.
    Attempt(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    pub starts_at: Time,
    pub counting: Counting,
    /// Entries from this time on are only counted as pending.
    pub cutoff: Option<Time>,
}

/// One user's standing on one problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Cell {
    pub score: f64,
    pub solved: bool,
    /// Minutes from the start to the solve.
    pub minute: Option<i64>,
    /// Up to and including the solve.
    pub tries: u32,
    /// Before the solve.
    pub rejections: u32,
    /// Tries whose results are not public yet.
    pub pending: u32,
    #[serde(skip)]
    pub solved_at: Option<Time>,
    /// Each change of the score.
    #[serde(skip)]
    pub steps: Vec<(Time, f64)>,
}

impl Cell {
    /// `entries` are in order of time.
    pub fn replay<'a>(
        entries: impl IntoIterator<Item = &'a Entry>,
        sheet: &Sheet,
        policy: Policy,
    ) -> Self {
        let mut cell = Self::default();
        let (mut marks, mut attempt_marks) = (sheet.blank(), 0.0);
        let count = |old: &mut f64, new: f64| match policy.counting {
            Counting::Best => *old = old.max(new),
            Counting::Last => *old = new,
        };
        for entry in entries {
            if cell.solved && policy.counting == Counting::Best {
                break;
            }
            if policy.cutoff.is_some_and(|cutoff| entry.at >= cutoff) {
                cell.pending += 1;
                continue;
            }
            match &entry.work {
                Work::Tests(results) => {
                    results.iter().for_each(|(test, new)| count(&mut marks[*test], *new));
                }
                Work::Attempt(_) if entry.verdict == Verdict::JudgeError => {}
                Work::Attempt(new) => count(&mut attempt_marks, *new),
            }
            let (score, solved) = sheet.standing(&marks, attempt_marks);
            cell.solved = solved;
            cell.solved_at = cell.solved.then(|| cell.solved_at.unwrap_or(entry.at));
            cell.tries += u32::from(entry.verdict != Verdict::JudgeError);
            cell.rejections += u32::from(entry.verdict == Verdict::WrongAnswer && !cell.solved);
            if score != cell.score {
                cell.score = score;
                cell.steps.push((entry.at, score));
            }
        }
        cell.minute = cell.solved_at.map(|at| at.minutes_since(policy.starts_at).max(0));
        cell
    }

    pub fn penalty(&self) -> i64 {
        self.minute.map_or(0, |minute| minute + REJECTION_MINUTES * i64::from(self.rejections))
    }
}
