use std::sync::Arc;

use super::{Cell, round_score};
use crate::domain::{Participant, Scoring, Time};

/// One participant's cells, with their totals.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub participant: Participant,
    pub cells: Vec<Cell>,
    pub score: f64,
    pub solved: usize,
    pub penalty: i64,
    last_accept: i64,
}

impl Entrant {
    pub fn new(participant: Participant, cells: Vec<Cell>) -> Self {
        Self {
            participant,
            score: round_score(cells.iter().map(|cell| cell.score).sum()),
            solved: cells.iter().filter(|cell| cell.solved).count(),
            penalty: cells.iter().map(Cell::penalty).sum(),
            last_accept: cells.iter().filter_map(|cell| cell.minute).max().unwrap_or(0),
            cells,
        }
    }

    pub fn set_cell(&mut self, problem: usize, cell: Cell) {
        self.cells[problem] = cell;
        *self = Self::new(self.participant.clone(), std::mem::take(&mut self.cells));
    }

    /// Lower is better, and equal keys share a rank.
    fn key(&self, scoring: Scoring) -> (i64, i64, i64) {
        match scoring {
            Scoring::Icpc => (-(self.solved as i64), self.penalty, self.last_accept),
            Scoring::Points => (-((self.score * 100.0).round() as i64), 0, 0),
        }
    }

    /// The measure that ranks come from, after each change: problems solved, or points.
    pub fn timeline(&self, scoring: Scoring) -> Vec<(Time, f64)> {
        let mut changes = Vec::new();
        for cell in &self.cells {
            if scoring == Scoring::Icpc {
                changes.extend(cell.solved_at.map(|at| (at, 1.0)));
                continue;
            }
            changes.extend(cell.gains());
        }
        running_total(changes)
    }
}

/// Turns changes at given times into the sum after each.
pub fn running_total(mut changes: Vec<(Time, f64)>) -> Vec<(Time, f64)> {
    changes.sort_by_key(|(at, _)| *at);
    let mut sum = 0.0;
    for (_, change) in &mut changes {
        sum += *change;
        *change = round_score(sum);
    }
    changes
}

#[derive(Clone, Debug)]
pub struct Row {
    pub rank: usize,
    pub entrant: Arc<Entrant>,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub rows: Vec<Row>,
    first_solves: Vec<Option<Time>>,
}

impl Board {
    /// Ties stay in the order in which `entrants` come.
    pub fn rank(entrants: impl IntoIterator<Item = Arc<Entrant>>, scoring: Scoring) -> Self {
        let mut first_solves: Vec<Option<Time>> = Vec::new();
        let mut keyed = Vec::new();
        for entrant in entrants {
            first_solves.resize(entrant.cells.len(), None);
            for (first, cell) in first_solves.iter_mut().zip(&entrant.cells) {
                *first = first.iter().copied().chain(cell.solved_at).min();
            }
            keyed.push((entrant.key(scoring), entrant));
        }
        keyed.sort_by_key(|(key, _)| *key);
        let mut rows = Vec::with_capacity(keyed.len());
        let (mut rank, mut above) = (0, None);
        for (position, (key, entrant)) in keyed.into_iter().enumerate() {
            if above.replace(key) != Some(key) {
                rank = position + 1;
            }
            rows.push(Row { rank, entrant });
        }
        Self { rows, first_solves }
    }

    pub fn is_first_solve(&self, problem: usize, cell: &Cell) -> bool {
        cell.solved && self.first_solves.get(problem) == Some(&cell.solved_at)
    }
}
