//! Python: finding the interpreter and its packages, and starting it on a folder of modules.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::program::failure::{Failure, NEEDS_MODULE, UNLOADABLE};
use crate::program::plan::{Access, Invocation};
use crate::program::toolchain::{ask, on_path, shared_libraries};

const START: &str = include_str!("start.py");
/// The status with which `START` ends after an exception.
const RAISED: i32 = 70;
/// The first entry of the path is the working folder. The user's own folder may yet be made.
const DESCRIBE: &str = "import json, site, sys; print(json.dumps(dict(\
    executable=sys.executable, version='Python ' + sys.version.split()[0], \
    prefixes=[sys.prefix, sys.base_prefix], \
    path=sys.path[1:] + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE))))";

#[derive(Debug, Deserialize)]
pub struct Python {
    pub executable: PathBuf,
    pub version: String,
    prefixes: Vec<PathBuf>,
    /// Where its modules and installed packages are.
    path: Vec<PathBuf>,
}

impl Python {
    /// `named` may be a shell script, as pyenv's is, so the interpreter itself is asked where it is.
    pub fn find(named: Option<&Path>) -> Result<Self, Failure> {
        let lacks = || {
            let text = "no Python is installed: put python3 on the PATH, or name one with --python";
            Failure::Unavailable(text.into())
        };
        let found = named.map(Into::into).or_else(|| on_path("python3")).ok_or_else(lacks)?;
        serde_json::from_str(&ask(&found, &["-E", "-c", DESCRIBE])?).map_err(|_| {
            Failure::Unavailable(format!(
                "{} is not Python 3; name one with --python",
                found.display()
            ))
        })
    }

    /// What the interpreter needs to read and to start.
    pub fn access(&self) -> Access {
        let own = self
            .prefixes
            .iter()
            .flat_map(|it| ["lib", "lib64", "pyvenv.cfg"].map(|part| it.join(part)));
        let read =
            own.chain(self.path.iter().cloned()).filter(|path| path.is_absolute() && path.exists());
        let execute = shared_libraries().into_iter().chain([self.executable.clone()]);
        Access { read: read.collect(), execute: execute.collect() }
    }

    pub fn invocation(&self, script: &Path, args: Vec<OsString>) -> Invocation {
        let folders = script.parent().into_iter().chain(self.path.iter().map(PathBuf::as_path));
        let path = Vec::from_iter(folders.map(Path::as_os_str)).join("\n".as_ref());
        let options = ["-S", "-B", "-c", START].map(OsString::from).into_iter();
        // A seed must give the same input each time, and a library must not take every core.
        let settings = [
            ("PYTHONHASHSEED", "0"),
            ("PYTHONUTF8", "1"),
            ("OMP_NUM_THREADS", "1"),
            ("OPENBLAS_NUM_THREADS", "1"),
        ];
        let libraries =
            std::env::var_os("LD_LIBRARY_PATH").map(|it| ("LD_LIBRARY_PATH".into(), it));
        Invocation {
            program: self.executable.clone(),
            args: options.chain([path, script.into()]).chain(args).collect(),
            environment: settings
                .map(|(name, value)| (name.into(), value.into()))
                .into_iter()
                .chain(libraries)
                .collect(),
        }
    }

    /// The clause for a run that ended because a module is missing, with the cure, or is broken.
    pub fn module_fault(&self, status: i32, stderr: &str) -> Option<String> {
        let last = stderr.lines().last().filter(|_| status == RAISED)?;
        let (kind, said) = last.split_once(": ")?;
        if let Some(name) = said.strip_prefix("No module named '") {
            let module = name.split(['.', '\'']).next()?;
            return Some(format!(
                "{NEEDS_MODULE} `{module:.80}`. Send `{module:.80}.py` with it, or install its \
                 package on the server with `{} -m pip install`",
                self.executable.display()
            ));
        }
        let place = stderr.lines().rev().find_map(|line| line.strip_prefix("  File "))?;
        // Bad syntax elsewhere than in a module is an output's, which the script has evaluated.
        let is_bad_module = ["SyntaxError", "IndentationError", "TabError"].contains(&kind)
            && place.contains(".py\", line ")
            && !place.contains(", in ");
        // As when it was written for a newer Python than this machine has.
        let lacks_name = kind == "AttributeError" && said.starts_with("module '");
        (is_bad_module || lacks_name || kind == "ImportError")
            .then(|| format!("{UNLOADABLE}: {last} ({place})"))
    }
}
