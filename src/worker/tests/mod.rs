//! Tests that drive the use cases in this process, on a clock that they control.
//!
//! `histories` plays random histories on both the real `judge` and a `model` of the manual, and
//! `rounds` does so for optimisation problems and teams, and `terms` for a course's marks.

mod clock;
mod histories;
mod judge;
mod model;
mod races;
mod rounds;
#[path = "../../../tests/it/support/services.rs"]
mod services;
mod terms;
