//! Building and running admins' programs, confined. All the crate's unsafe code is here.
//!
//! A [`Runner`] never starts a program directly. It keeps this binary running as a `helper`, which
//! confines each program, watches it and reports how it ended.

mod builtin;
mod cache;
mod checker;
mod compile;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "confine/unsupported.rs"
)]
mod confine;
mod excerpt;
mod failure;
mod helper;
mod helpers;
mod host;
mod idle;
mod itself;
mod languages;
mod plan;
mod printed;
#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(not(unix), path = "process/portable.rs")]
mod process;
mod roles;
mod runner;
mod scorer;
mod terry;
#[cfg(test)]
mod tests;
mod toolchain;
mod turns;
mod workspace;

pub use builtin::{BUILTINS, is_builtin, run_builtin};
pub use checker::{Case, Said};
pub use compile::Executable;
pub use failure::Failure;
pub use helper::run_helper;
pub use host::{
    host_name, lower_priority, raise_open_file_limit, release_free_memory, tune_allocator,
};
pub use roles::Solved;
pub use runner::{Abilities, Runner};
