//! Every rule of counting: which tests an output fills, what marks add up to, what is a try, and
//! who ranks where. Begin with [`count`], from which progress, tries, scoreboards, gradebooks and
//! previews all come. The time is always an argument.

mod board;
mod count;
mod entry;
mod mark;
mod scheme;
mod test_index;
mod values;

#[cfg(test)]
mod tests;

pub use board::{Board, Column, Entrant, Row, running_total};
pub use count::{Cell, CountingRules, Tally, count};
pub use entry::ResultEntry;
pub use mark::weighted;
pub use scheme::{ScoreScheme, round_score, without_noise};
pub use test_index::TestIndex;
pub use values::{Values, values_of};
