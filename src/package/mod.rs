//! The package layer.

mod outputs;

pub use outputs::{Assigned, Assignment, Matcher, Sent, Target, open_archives};
