//! A form that edits something writes only what its user changed.
//!
//! It is drawn with a fingerprint of each value. When it comes back, it is held against the values
//! as they are by then, within the transaction that writes them.

use std::collections::BTreeMap;

use super::{Fields, with_lf};
use crate::app::{Error, Result};
use crate::domain::Hash;

const SHOWN: &str = "shown";

impl Fields {
    /// For drawing the present values. The form must hold `widgets/shown.html`.
    pub fn for_editing(mut self) -> Self {
        self.set(SHOWN, vec![self.fingerprints()]);
        self
    }

    pub fn shown(&self) -> &str {
        self.raw(SHOWN)
    }

    /// Says that `names` change their meaning with `other`, as times do with their zone.
    pub fn read_with(&mut self, names: &[&'static str], other: &'static str) {
        self.read_with.extend(names.iter().map(|name| (*name, other)));
    }

    /// Gives each field that the user left alone its `present` value. Where both have changed, it
    /// fails, and the form then shows both values; sent again, the user's wins. In a form that says
    /// nothing of what it showed, every value is the user's.
    pub fn rebase(&mut self, present: Self) -> Result<()> {
        let shown: BTreeMap<String, String> =
            serde_html_form::from_str(self.shown()).unwrap_or_default();
        let mut left_alone = Vec::new();
        for (name, values) in &present.values {
            let (mine, theirs) =
                (present.fingerprint_in(self, name), present.fingerprint_in(&present, name));
            match shown.get(name) {
                _ if mine == theirs => {}
                Some(base) if *base == mine => left_alone.push((name.clone(), values.clone())),
                Some(base) if *base != theirs => {
                    self.conflicts.get_mut().insert(name.clone(), values.join(", "));
                }
                _ => drop(self.changed.insert(name.clone())),
            }
        }
        self.values.extend(left_alone);
        self.set(SHOWN, vec![present.fingerprints()]);
        match self.conflicts.get_mut().is_empty() {
            true => Ok(()),
            false => Err(Error::Conflict(
                "Nothing was saved, because somebody else has changed the same thing.".into(),
            )),
        }
    }

    /// For what cannot be merged field by field: it fails if anything has changed since the form
    /// was drawn. Sent again, the form goes through.
    pub fn insist_on(&mut self, present: &Self) -> Result<()> {
        if self.shown().is_empty() || self.shown() == present.fingerprints() {
            return Ok(());
        }
        self.set(SHOWN, vec![present.fingerprints()]);
        for (name, theirs) in
            present.values.iter().filter(|(name, _)| self.values.contains_key(*name))
        {
            if present.fingerprint_in(self, name) != present.fingerprint_in(present, name) {
                self.conflicts.lock().insert(name.clone(), theirs.join(", "));
            }
        }
        Err(Error::Conflict(
            "Nothing was saved, because somebody else has changed this. It now stands as shown \
             above."
                .into(),
        ))
    }

    /// After `rebase`: whether the user gave this field another value than its present one.
    pub fn has_changed(&self, name: &str) -> bool {
        self.changed.contains(name)
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// What `read` makes of a field, if the user has changed it.
    pub fn change<T>(
        &self,
        name: &'static str,
        read: impl FnOnce(&Self, &'static str) -> T,
    ) -> Option<T> {
        self.has_changed(name).then(|| read(self, name))
    }

    fn fingerprints(&self) -> String {
        let each = self.values.keys().map(|name| (name, self.fingerprint_in(self, name)));
        serde_html_form::to_string(BTreeMap::from_iter(each)).unwrap_or_default()
    }

    /// It is the same for a value and for what a browser makes of it.
    fn fingerprint_in(&self, form: &Self, name: &str) -> String {
        let names = [name].into_iter().chain(self.read_with.get(name).copied());
        let values = names.flat_map(|name| form.all(name)).filter(|value| !value.is_empty());
        let values: Vec<String> = values.map(|it| with_lf(it).replace('\0', "\u{fffd}")).collect();
        format!("{:.16}", Hash::of(serde_json::json!(values).to_string()).to_string())
    }
}
