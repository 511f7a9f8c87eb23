//! How each language is built and run. A compiled one is a file here that implements [`Compiler`].

mod c_family;
mod python;
mod rust;

use std::path::Path;
use std::process::Command;

pub use python::Python;

use super::failure::Failure;
use super::toolchain::Toolchain;
use crate::domain::{Language, Source};

pub trait Compiler: Sync {
    fn find(&self) -> Result<Toolchain, Failure>;

    /// What the system must have for static linking, and the option that asks for it.
    fn static_linking(&self) -> (&'static [&'static str], &'static str);

    /// The editions or standards to try, in order.
    fn dialects(&self, source: &Source) -> Vec<String>;

    /// Whether a build that failed so is worth trying in the next dialect.
    fn may_need_another_dialect(&self, errors: &str) -> bool;

    /// Options that must come after the source's own path.
    fn libraries(&self) -> &'static [&'static str] {
        &[]
    }

    /// Adds all that comes before the source's own path. `folder` holds the source.
    fn configure(&self, command: &mut Command, folder: &Path, dialect: &str)
    -> std::io::Result<()>;
}

/// None for a language that is interpreted.
pub fn compiler_of(language: Language) -> Option<&'static dyn Compiler> {
    match language {
        Language::Rust => Some(&rust::Rustc),
        Language::Cpp => Some(&c_family::GXX),
        Language::C => Some(&c_family::GCC),
        Language::Python => None,
    }
}
