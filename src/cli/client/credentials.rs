//! Tokens, each kept under the address of the judge that gave it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{Address, Result};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    last_server: Option<String>,
    tokens: BTreeMap<String, String>,
}

/// `OUTJUDGE_TOKEN`, unless `OUTJUDGE_SERVER` says that it belongs to another judge.
pub fn token_in_environment(server: &Address) -> Option<String> {
    let set = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let is_for_it = set("OUTJUDGE_SERVER").is_none_or(|it| it.parse().as_ref() == Ok(server));
    set("OUTJUDGE_TOKEN").filter(|_| is_for_it)
}

impl Credentials {
    pub fn path() -> Result<PathBuf> {
        Ok(etcetera::choose_base_strategy()?.config_dir().join("outjudge").join("tokens.json"))
    }

    pub fn load() -> Result<Self> {
        let path = Self::path()?;
        let read = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(format!("cannot read {}: {error}", path.display()).into()),
            Ok(credentials) => Ok(credentials),
        }
    }

    pub fn last_server(&self) -> Option<Address> {
        self.last_server.as_ref()?.parse().ok()
    }

    pub fn token(&self, server: &Address) -> Option<String> {
        self.tokens.get(&server.to_string()).cloned()
    }

    pub fn save(mut self, server: &Address, token: &str) -> Result<()> {
        self.tokens.insert(server.to_string(), token.into());
        self.last_server = Some(server.to_string());
        write_privately(&Self::path()?, &serde_json::to_vec_pretty(&self)?)
    }
}

/// Replaces a file whole. A temporary file is its owner's alone from the start.
pub(super) fn write_privately(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    Ok(write().map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
