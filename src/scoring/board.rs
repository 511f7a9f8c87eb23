use std::sync::Arc;

use super::{Cell, ScoreScheme, Values, without_noise};
use crate::domain::{Participant, ParticipantId, Scoring, Time, Totals};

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
        let mut entrant =
            Self { participant, cells, score: 0.0, solved: 0, penalty: 0, last_accept: 0 };
        entrant.add_up();
        entrant
    }

    fn add_up(&mut self) {
        let cells = &self.cells;
        self.score = without_noise(cells.iter().map(|cell| cell.score).sum());
        self.solved = cells.iter().filter(|cell| cell.solved).count();
        self.penalty = cells.iter().map(Cell::penalty).sum();
        self.last_accept = cells.iter().filter_map(|cell| cell.minute).max().unwrap_or(0);
    }

    pub fn set_cell(&mut self, problem: usize, cell: Cell) {
        self.cells[problem] = cell;
        self.add_up();
    }

    fn totals(&self, columns: &[Column]) -> Totals {
        let cells = self.cells.iter().zip(columns);
        let relative = cells.filter(|(_, column)| column.scheme.is_relative());
        let points = relative.map(|(cell, it)| it.scheme.price_of(cell, &it.bests));
        let score = points.fold(self.score, |sum, points| without_noise(sum + points));
        Totals { score, solved: self.solved, penalty: self.penalty, last_accept: self.last_accept }
    }

    /// The measure that ranks come from, after each change: problems solved, or points.
    pub fn timeline(&self, scoring: Scoring) -> Vec<(Time, f64)> {
        let mut changes = Vec::new();
        for cell in &self.cells {
            if scoring.counts_solves() {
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
        *change = without_noise(sum);
    }
    changes
}

#[derive(Clone, Debug)]
pub struct Row {
    /// None on a board that shows nobody else.
    pub rank: Option<usize>,
    pub entrant: Arc<Entrant>,
}

/// One problem of a board.
#[derive(Clone, Debug)]
pub struct Column {
    pub scheme: Arc<ScoreScheme>,
    /// Among the board's entrants.
    pub bests: Values,
    pub first_solve: Option<Time>,
}

/// Ranks, with relative points worked out only for the rows that are looked at.
#[derive(Clone, Debug)]
pub struct Board {
    rows: Vec<Row>,
    columns: Vec<Column>,
    /// Whether it tells anything of those who are not on it.
    is_whole: bool,
    shows_relative_points: bool,
}

impl Board {
    /// Ties stay in the order in which `entrants` come.
    pub fn rank(
        entrants: impl IntoIterator<Item = Arc<Entrant>>,
        scoring: Scoring,
        columns: Vec<Column>,
    ) -> Self {
        let key_of = scoring.rule().key;
        let with_key = |entrant: Arc<Entrant>| (key_of(entrant.totals(&columns)), entrant);
        let mut keyed = Vec::from_iter(entrants.into_iter().map(with_key));
        keyed.sort_by_key(|(key, _)| *key);
        let mut rows = Vec::with_capacity(keyed.len());
        let (mut rank, mut above) = (None, None);
        for (position, (key, entrant)) in keyed.into_iter().enumerate() {
            if above.replace(key) != Some(key) {
                rank = Some(position + 1);
            }
            rows.push(Row { rank, entrant });
        }
        Self { rows, columns, is_whole: true, shows_relative_points: true }
    }

    /// One participant's row, with no rank and no mark of being first or best.
    pub fn only(&self, id: Option<ParticipantId>, shows_relative_points: bool) -> Self {
        let own = id.and_then(|id| self.place_of(id));
        let rows = Vec::from_iter(own.map(|place| Row { rank: None, ..self.rows[place].clone() }));
        Self { rows, columns: self.columns.clone(), is_whole: false, shows_relative_points }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The places of its rows, from the top.
    pub fn places(&self) -> std::ops::Range<usize> {
        0..self.rows.len()
    }

    pub fn place_of(&self, id: ParticipantId) -> Option<usize> {
        self.rows.iter().position(|row| row.entrant.participant.id == id)
    }

    pub fn row(&self, place: usize) -> Row {
        let Row { rank, entrant } = self.rows[place].clone();
        if !self.columns.iter().any(|it| it.scheme.is_relative()) {
            return Row { rank, entrant };
        }
        let mut cells = entrant.cells.clone();
        for (cell, column) in cells.iter_mut().zip(&self.columns) {
            if self.shows_relative_points {
                column.scheme.price(cell, &column.bests);
            } else if cell.by_hand {
                // Its earlier steps would tell the best values.
                let mut priced = cell.clone();
                column.scheme.price(&mut priced, &column.bests);
                cell.score = priced.score;
            }
        }
        Row { rank, entrant: Arc::new(Entrant::new(entrant.participant.clone(), cells)) }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.places().map(|place| self.row(place))
    }

    pub fn is_first_solve(&self, problem: usize, cell: &Cell) -> bool {
        let first = self.columns.get(problem).and_then(|column| column.first_solve);
        self.is_whole && cell.solved && first == cell.solved_at
    }

    pub fn is_best(&self, problem: usize, test: usize, value: f64) -> bool {
        self.is_whole && self.columns[problem].bests.get(test) == Some(value)
    }

    /// What points on a problem are derived from. None while they are kept from the viewer.
    pub fn priced(&self, problem: usize) -> Option<&Column> {
        Some(&self.columns[problem])
            .filter(|it| self.shows_relative_points || !it.scheme.is_relative())
    }
}
