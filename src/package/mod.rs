//! Problem packages: each format's files to tests, programs and settings, and back to ICPC's.

mod cms;
mod dead_links;
mod dmoj;
mod export;
mod figure;
mod finish;
mod format;
mod groups;
mod hydro;
mod icpc;
mod import;
mod languages;
mod leftovers;
mod model;
mod names;
mod plain;
mod polygon;
mod programs;
mod prose;
mod read;
mod rules;
mod settings;
mod several;
mod terry;
#[cfg(test)]
mod tests;
mod tps;
mod yaml;

pub use export::{ExportError, ExportFormat, export};
pub use model::{Extent, Package, PackageError, PackageTest};
pub use plain::{KnownTests, Place, has_role, is_named_scorer};
pub use programs::{protocol_of, supply_headers, validator_protocol_of};
pub use read::{Split, open_upload, read, split};
pub use several::{ProblemFiles, Several};

mod outputs;

pub use outputs::{Matcher, PASTED, Sent, Target, open_archives};
