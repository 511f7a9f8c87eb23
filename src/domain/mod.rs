//! The judge's vocabulary as plain data. Nothing here does I/O.

mod hash;
mod names;
mod program;
mod roster;
mod rule;
mod size;
mod test_set;
mod verdict;
mod words;

pub use hash::Hash;
pub use names::{check_label, check_user_name};
pub use program::{Checker, Programs, Protocol, Source, Validator};
pub use roster::{Person, Roster, read_roster};
pub use rule::{Mode, Rule};
pub use size::Size;
pub use test_set::{Aggregation, Group, Limits, Note, NoteKind};
pub use verdict::{Feedback, Hint, Verdict};
