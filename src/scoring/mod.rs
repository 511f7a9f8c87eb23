//! From results to scores, progress and scoreboards. The time is always an argument.

mod board;
mod cell;
mod sheet;

#[cfg(test)]
mod tests;

pub use board::{Board, Entrant, Row, running_total};
pub use cell::{Cell, Entry, Policy, Work};
pub use sheet::{Sheet, round_score};
