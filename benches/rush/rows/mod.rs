//! The measures. Whatever is compared is measured in turns, so that both sides meet the same disk.

pub mod background;
pub mod catalog;
pub mod checkers;
pub mod cluster;
pub mod downloads;
pub mod first_minute;
pub mod memory;
pub mod optimisation;
pub mod pages;
pub mod queue;
pub mod rush;
pub mod scoreboard;

use std::time::Duration;

const CONNECTIONS: usize = 64;
/// Long enough for nearly every user's token to have been looked up.
const WARM_UP: Duration = Duration::from_millis(700);
