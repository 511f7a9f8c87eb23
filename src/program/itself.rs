//! Starts this very binary again, even after an upgrade has replaced it on disk.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

use super::plan::Invocation;

const OWN_IMAGE: &str = "/proc/self/exe";

pub enum Itself {
    /// Linux keeps the running image reachable.
    Linked,
    /// Elsewhere the file is opened at once, and copied when first needed.
    Held { file: io::Result<File>, copy: Mutex<Option<TempPath>> },
}

impl Itself {
    pub fn new() -> Self {
        if Path::new(OWN_IMAGE).exists() { Self::Linked } else { Self::held() }
    }

    pub fn held() -> Self {
        Self::Held { file: env::current_exe().and_then(File::open), copy: Mutex::default() }
    }

    /// How to run a hidden subcommand.
    pub fn invocation(&self, words: &[&str], scratch: &Path) -> io::Result<Invocation> {
        Ok(Invocation { program: self.path(scratch)?, ..arguments(words) })
    }

    fn path(&self, scratch: &Path) -> io::Result<PathBuf> {
        let Self::Held { file, copy } = self else { return Ok(OWN_IMAGE.into()) };
        let mut copy = copy.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(path) = copy.as_ref().filter(|path| path.exists()) {
            return Ok(path.to_path_buf());
        }
        let mut file = file.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        let mut new =
            tempfile::Builder::new().prefix("outjudge").suffix(EXE_SUFFIX).tempfile_in(scratch)?;
        file.rewind()?;
        io::copy(&mut file, &mut new)?;
        new.as_file().set_permissions(file.metadata()?.permissions())?;
        Ok(copy.insert(new.into_temp_path()).to_path_buf())
    }
}

#[cfg(not(test))]
fn arguments(words: &[&str]) -> Invocation {
    Invocation { args: words.iter().map(Into::into).collect(), ..Invocation::default() }
}

#[cfg(test)]
use super::tests::reentry::arguments;
