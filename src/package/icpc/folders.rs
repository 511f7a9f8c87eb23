//! The settings files of the folders under `data/`, and what a folder inherits.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::package::names::folder_of;

/// The settings file of each folder that has one, with its path.
#[derive(Default)]
pub struct Folders(pub BTreeMap<String, (String, Value)>);

impl Folders {
    pub fn own(&self, folder: &str) -> Option<(&str, &Value)> {
        self.0.get(folder).map(|(path, keys)| (path.as_str(), keys))
    }

    /// The nearest file, from `folder` upwards, that sets one of `keys`.
    pub fn nearest(&self, mut folder: &str, keys: &[&str]) -> Option<(&str, &Value)> {
        loop {
            let own =
                self.own(folder).filter(|(_, map)| keys.iter().any(|key| !map[key].is_null()));
            if own.is_some() {
                return own;
            }
            folder = folder_of(folder.strip_suffix('/')?);
        }
    }

    pub fn inherited(&self, folder: &str, key: &str) -> &Value {
        self.nearest(folder, &[key]).map_or(&Value::Null, |(_, map)| &map[key])
    }

    /// Each file's folder, path and keys.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str, &Value)> {
        self.0.iter().map(|(folder, (path, keys))| (folder.as_str(), path.as_str(), keys))
    }

    pub fn any_sets(&self, keys: &[&str]) -> bool {
        self.0.values().any(|(_, map)| keys.iter().any(|key| !map[key].is_null()))
    }
}
