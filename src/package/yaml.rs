//! Settings files, read loosely: packages write numbers as text, text as numbers, and one for many.

use serde_json::Value;
use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use super::import::Import;
use super::names;
use crate::domain::NoteKind;

/// The file's keys. A file that is missing, empty or faulty has none.
pub fn load(import: &mut Import, path: &str) -> Value {
    import.text(path).map_or(Value::Null, |text| parse(import, path, &text))
}

pub fn parse(import: &mut Import, path: &str, text: &str) -> Value {
    // Aliases may repeat things, but only in proportion to the file.
    let nodes = (text.len() * 4 + 1000).min(1_000_000);
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: nodes,
            max_events: nodes * 2,
            max_total_scalar_bytes: (text.len() * 64 + 1000).min(32 << 20),
            max_depth: 24,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: nodes },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        leading_zero_numbers_as_strings: true,
        strict_booleans: true,
        with_snippet: false,
    };
    match serde_saphyr::from_str_with_options(text, options) {
        Ok(value @ (Value::Object(_) | Value::Null)) => return value,
        Ok(_) => import.fault(format!("`{path}` does not hold `key: value` lines")),
        Err(error) => import.fault(format!("`{path}` cannot be read as YAML: {error}")),
    }
    Value::Null
}

/// `known` is separated by spaces.
pub fn warn_of_unknown_keys(import: &mut Import, path: &str, map: &Value, known: &str) {
    let keys = map.as_object().into_iter().flat_map(|map| map.keys());
    let unknown: Vec<_> = keys.filter(|key| !known.split(' ').any(|known| known == *key)).collect();
    if !unknown.is_empty() {
        let listed = names::listing(unknown);
        import.note(NoteKind::Warning, format!("`{path}` has unknown keys: {listed}."));
    }
}

/// A number from 0 up. Any other value is a fault, since a guess would change scores.
pub fn points(import: &mut Import, path: &str, map: &Value, key: &str) -> Option<f64> {
    let points = map[key].number().filter(|points| *points >= 0.0);
    if points.is_none() && !map[key].is_null() {
        import.fault(format!("`{path}`: `{key}` is {}, not a number from 0 up", map[key]));
    }
    points
}

pub trait Loose {
    /// A scalar that is not blank.
    fn text(&self) -> Option<String>;
    /// A finite number.
    fn number(&self) -> Option<f64>;
    fn is_yes(&self) -> bool;
    /// A list's items, or the value as the only item.
    fn items(&self) -> &[Value];
    /// A list's scalars, or one scalar's words.
    fn words(&self) -> Vec<String>;
}

impl Loose for Value {
    fn text(&self) -> Option<String> {
        match self {
            Self::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
            Self::Number(_) | Self::Bool(_) => Some(self.to_string()),
            _ => None,
        }
    }

    fn number(&self) -> Option<f64> {
        number(&self.text()?)
    }

    fn is_yes(&self) -> bool {
        self.text().is_some_and(|text| matches!(&*text.to_lowercase(), "true" | "yes" | "on" | "1"))
    }

    fn items(&self) -> &[Value] {
        match self {
            Self::Null => &[],
            Self::Array(items) => items,
            one => std::slice::from_ref(one),
        }
    }

    fn words(&self) -> Vec<String> {
        match self.text() {
            Some(text) => text.split_whitespace().map(str::to_owned).collect(),
            None => self.items().iter().filter_map(Loose::text).collect(),
        }
    }
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
