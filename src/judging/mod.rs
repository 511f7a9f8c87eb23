//! From test sets and outputs to results. [`Grader`] grades a submission against a set, and
//! [`Preparer`] makes a set's answers and its personal inputs. Neither records a verdict or decides
//! who may ask: they are given a set, and say what follows from it.

mod cases;
mod check;
mod error;
mod grade;
mod judge_output;
mod lanes;
mod outcome;
mod prepare;
mod prepare_test;
mod ready_set;
mod regrade;
mod scorer_trial;
mod tool;
mod toolkit;
mod trial;
mod turns;
mod weigh;

pub use error::SystemError;
pub use grade::{Grader, Grading};
pub use judge_output::opener;
pub use lanes::{Lane, Lanes};
pub use prepare::Preparer;
pub use ready_set::{ReadySet, ReadySets, matcher_for};

type Result<T, E = SystemError> = std::result::Result<T, E>;
