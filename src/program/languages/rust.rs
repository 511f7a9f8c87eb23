use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Compiler;
use crate::domain::Source;
use crate::program::failure::Failure;
use crate::program::toolchain::{Toolchain, ask, on_path};

pub struct Rustc;

impl Compiler for Rustc {
    fn find(&self) -> Result<Toolchain, Failure> {
        let lacks = |what: &str| Failure::Unavailable(what.into());
        let found = on_path("rustc")
            .ok_or_else(|| lacks("no Rust compiler is installed: rustc is not on the PATH"))?;
        let linker = on_path("cc");
        if cfg!(unix) && linker.is_none() {
            return Err(lacks("rustc needs a linker, and cc is not on the PATH"));
        }
        // rustup's proxy reads the operator's home folder, so go past it.
        let real = PathBuf::from(ask(&found, &["--print=sysroot"])?)
            .join(format!("bin/rustc{EXE_SUFFIX}"));
        Toolchain::new(if real.is_file() { real } else { found }, linker)
    }

    fn static_linking(&self) -> (&'static [&'static str], &'static str) {
        (&["libc.a"], "-Ctarget-feature=+crt-static")
    }

    /// Most contest code suits 2021, and some of it breaks in 2024.
    fn dialects(&self, _: &Source) -> Vec<String> {
        vec!["2021".into(), "2024".into()]
    }

    fn may_need_another_dialect(&self, errors: &str) -> bool {
        errors.contains("2024")
    }

    fn configure(
        &self,
        command: &mut Command,
        folder: &Path,
        edition: &str,
    ) -> std::io::Result<()> {
        // Panics then name the file as the admin knows it.
        let mut remap = folder.as_os_str().to_owned();
        remap.push("=");
        command.args(["--edition", edition, "--crate-name=program", "--crate-type=bin"]);
        command.args(["-O", "-Awarnings", "-Cstrip=symbols", "--remap-path-prefix"]).arg(remap);
        Ok(())
    }
}
