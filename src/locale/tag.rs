use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

use super::names::NAMES;

/// A human language, such as `it` or `pt-BR`, in its usual spelling.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, utoipa::ToSchema,
)]
#[serde(try_from = "String")]
pub struct LanguageTag(String);

impl LanguageTag {
    pub fn english() -> Self {
        Self("en".into())
    }

    pub fn undetermined() -> Self {
        Self("und".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn primary(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// Reads a word that need not be a language at all: a known language's tag, or its English name.
    pub fn recognise(word: &str) -> Option<Self> {
        let named = NAMES.iter().find(|(_, english, _)| english.eq_ignore_ascii_case(word));
        let tag: Self = named.map_or(word, |(tag, ..)| tag).parse().ok()?;
        let is_plain = tag.identifier().variants().len() == 0;
        (is_plain && NAMES.iter().any(|(known, ..)| *known == tag.primary())).then_some(tag)
    }

    /// What its speakers call it, or else the tag itself.
    pub fn own_name(&self) -> String {
        match NAMES.iter().find(|(tag, ..)| *tag == self.primary()) {
            Some((tag, _, own)) if *tag == self.0 => (*own).into(),
            Some((.., own)) => format!("{own} ({self})"),
            None => self.0.clone(),
        }
    }

    /// The one difference between regions that a reader cannot be expected to bridge.
    fn is_traditional(&self) -> bool {
        let mut parts = self.0.split('-');
        parts.next() == Some("zh")
            && parts.next().is_some_and(|it| ["Hant", "TW", "HK", "MO"].contains(&it))
    }

    /// This very language, or else its plain form, or else another region's.
    pub fn nearest<'a>(&self, offered: impl Iterator<Item = &'a Self>) -> Option<&'a Self> {
        let related = offered.filter(|other| other.primary() == self.primary());
        related.min_by_key(|other| {
            (
                *other != self,
                other.is_traditional() != self.is_traditional(),
                other.0 != self.primary(),
            )
        })
    }

    /// The languages of an `Accept-Language` header, the most wanted first.
    pub fn accepted(header: &str) -> Vec<Self> {
        const MOST: usize = 16;
        let read = |item: &str| {
            let (tag, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight: f32 =
                weight.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok()?;
            Some((weight, tag.parse().ok()?)).filter(|_| weight > 0.0)
        };
        let mut wishes: Vec<(f32, Self)> = header.split(',').take(MOST).filter_map(read).collect();
        wishes.sort_by(|a, b| b.0.total_cmp(&a.0));
        wishes.into_iter().map(|(_, tag)| tag).collect()
    }

    pub(super) fn identifier(&self) -> LanguageIdentifier {
        self.0.parse().unwrap_or_default()
    }
}

impl FromStr for LanguageTag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const LONGEST: usize = 35;
        let read = text.trim().parse::<LanguageIdentifier>().map(|it| Self(it.to_string()));
        read.ok().filter(|tag| tag.primary().len() <= 3 && tag.0.len() <= LONGEST).ok_or_else(
            || format!("`{text:.40}` is not the code of a language, such as it or pt-BR."),
        )
    }
}

impl TryFrom<String> for LanguageTag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for LanguageTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
