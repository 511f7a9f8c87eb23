//! Finds the compilers, and the files that they need to see.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::failure::Failure;

/// What an unconfined compiler may need to find its linker, on macOS and Windows.
const LINKER_VARIABLES: &[&str] =
    &["PATH", "SDKROOT", "DEVELOPER_DIR", "LIB", "ProgramData", "ProgramFiles(x86)"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    /// The program needs no file but its own.
    Static,
    /// The system has no static C library, so the program must see the shared ones.
    Dynamic,
}

pub struct Toolchain {
    pub version: String,
    pub compiler: PathBuf,
    /// The C compiler that does the linking. Windows has none.
    linker: Option<PathBuf>,
}

impl Toolchain {
    pub fn new(compiler: PathBuf, linker: Option<PathBuf>) -> Result<Self, Failure> {
        Ok(Self { version: ask(&compiler, &["--version"])?, compiler, linker })
    }

    pub fn linking(&self, static_libraries: &[&str]) -> Linking {
        // A library that is not found is printed back as its bare name.
        let has = |library: &str| {
            let path = |linker| ask(linker, &[&format!("-print-file-name={library}")]).ok();
            self.linker.as_deref().and_then(path).is_some_and(|path| path.starts_with('/'))
        };
        let possible = static_libraries.iter().copied().all(has);
        if cfg!(target_os = "linux") && possible { Linking::Static } else { Linking::Dynamic }
    }

    /// The tools, libraries and headers of the system and of the compiler's own installation.
    pub fn files(&self) -> Vec<PathBuf> {
        let real = self.tools().filter_map(|tool| tool.canonicalize().ok());
        let own = real.filter_map(|tool| Some(tool.parent()?.parent()?.to_owned()));
        let prefixes = ["/", "/usr", "/usr/local"].map(PathBuf::from).into_iter().chain(own);
        let parts = ["bin", "include", "lib", "lib64", "libexec"];
        let folders = prefixes.flat_map(|prefix| parts.map(|part| prefix.join(part)));
        folders.chain(shared_libraries()).collect()
    }

    pub fn confined_environment(&self) -> Vec<(OsString, OsString)> {
        let own = self.linker.iter().filter_map(|linker| linker.parent());
        let path = env::join_paths(own.chain(["/usr/bin", "/bin"].map(Path::new)));
        vec![("PATH".into(), path.unwrap_or_default())]
    }

    pub fn unconfined_environment() -> Vec<(OsString, OsString)> {
        LINKER_VARIABLES.iter().filter_map(|name| Some((name.into(), env::var_os(name)?))).collect()
    }

    fn tools(&self) -> impl Iterator<Item = &PathBuf> {
        self.linker.iter().chain([&self.compiler])
    }
}

/// What a dynamically linked program opens in order to start.
pub fn shared_libraries() -> [PathBuf; 6] {
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/nix/store"].map(Into::into)
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    // ccache stands in for compilers, and needs a folder of its own to write in.
    let usable = |path: &PathBuf| path.canonicalize().is_ok_and(|real| !real.ends_with("ccache"));
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(format!("{name}{EXE_SUFFIX}")))
        .find(|path| path.is_absolute() && path.is_file() && usable(path))
}

/// The first line that a tool prints when given these options.
pub fn ask(tool: &Path, options: &[&str]) -> Result<String, Failure> {
    let fault = |cause: &str| {
        let lasting = || Failure::Unavailable(format!("{} does not work: {cause}", tool.display()));
        Failure::of_the_machine(cause).unwrap_or_else(lasting)
    };
    let output = Command::new(tool).args(options).stdin(Stdio::null()).output();
    let output = output.map_err(|error| fault(&error.to_string()))?;
    let first_line = |bytes| String::from_utf8_lossy(bytes).lines().next().unwrap_or("").to_owned();
    if output.status.success() {
        Ok(first_line(&output.stdout))
    } else {
        Err(fault(&first_line(&output.stderr)))
    }
}
