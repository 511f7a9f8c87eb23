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

    /// The oldest packages have these keys under `grading` in `problem.yaml`, where they overrule
    /// every folder's.
    pub fn impose(&mut self, grading: &Value) {
        let on_reject = match grading["on_reject"].as_str() {
            Some("first_error") => "break".into(),
            Some("grade") => "continue".into(),
            _ => Value::Null,
        };
        let scores =
            ["accept_score", "reject_score", "range"].map(|key| (key, grading[key].clone()));
        for (key, value) in scores.into_iter().chain([("on_reject", on_reject)]) {
            if !value.is_null() {
                self.0.entry("data/".into()).or_insert((super::FILE.into(), Value::Null));
                self.0.values_mut().for_each(|(_, keys)| keys[key] = value.clone());
            }
        }
    }

    /// Each file's folder, path and keys.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str, &Value)> {
        self.0.iter().map(|(folder, (path, keys))| (folder.as_str(), path.as_str(), keys))
    }

    pub fn any_sets(&self, keys: &[&str]) -> bool {
        self.0.values().any(|(_, map)| keys.iter().any(|key| !map[key].is_null()))
    }
}
