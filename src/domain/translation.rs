//! A problem in other languages than that of its main texts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::{Problem, TextPart, Texts};
use crate::locale::LanguageTag;

pub const MOST_TRANSLATIONS: usize = 100;

/// What is left out stays as it is, and an empty text removes its part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    pub title: Option<String>,
    pub statement: Option<String>,
    pub editorial: Option<String>,
}

pub type Translations = BTreeMap<LanguageTag, Translation>;

impl Translation {
    pub fn parts(&self) -> impl Iterator<Item = (TextPart, String)> + use<> {
        let Self { title, statement, editorial } = self.clone();
        let all = [
            (TextPart::Title, title),
            (TextPart::Statement, statement),
            (TextPart::Editorial, editorial),
        ];
        all.into_iter().filter_map(|(part, text)| Some((part, text?)))
    }

    pub(super) fn set(&mut self, part: TextPart, text: &str) {
        let text = Some(text.to_owned()).filter(|text| !text.trim().is_empty());
        match part {
            TextPart::Title => self.title = text,
            TextPart::Statement => self.statement = text,
            TextPart::Editorial => self.editorial = text,
            _ => {}
        }
    }

    pub fn or(self, earlier: Self) -> Self {
        Self {
            title: self.title.or(earlier.title),
            statement: self.statement.or(earlier.statement),
            editorial: self.editorial.or(earlier.editorial),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The attachment that is the statement as a PDF. None stands for the main language.
pub fn statement_pdf(language: Option<&LanguageTag>) -> String {
    language.map_or("statement.pdf".into(), |language| format!("statement.{language}.pdf"))
}

pub fn language_of_pdf(attachment: &str) -> Option<LanguageTag> {
    let tag = attachment.strip_prefix("statement.")?.strip_suffix(".pdf")?;
    tag.parse().ok().filter(|read: &LanguageTag| read.as_str() == tag)
}

impl Texts {
    /// Where nobody has said, the site's language is the best guess, unless a translation has it.
    pub fn main_language(&self, of_site: &LanguageTag) -> LanguageTag {
        let is_taken = self.statement_translations().any(|language| language == *of_site);
        let guess = if is_taken { LanguageTag::undetermined() } else { of_site.clone() };
        self.language.clone().unwrap_or(guess)
    }

    /// Those in which the statement can be read, as a text or as a PDF. The main one is first.
    pub fn languages(&self, of_site: &LanguageTag) -> Vec<LanguageTag> {
        let main = self.main_language(of_site);
        let mut others = Vec::from_iter(self.statement_translations().filter(|it| *it != main));
        others.sort();
        others.dedup();
        let has_main = !self.statement.trim().is_empty()
            || self.attachments.contains_key(&statement_pdf(None));
        (has_main || others.is_empty()).then_some(main).into_iter().chain(others).collect()
    }

    fn statement_translations(&self) -> impl Iterator<Item = LanguageTag> {
        let written = self.translations.iter().filter(|(_, it)| it.statement.is_some());
        let printed = self.attachments.keys().filter_map(|name| language_of_pdf(name));
        written.map(|(language, _)| language.clone()).chain(printed)
    }

    /// Every editorial by its language, the main one first.
    pub fn editorials(&self, of_site: &LanguageTag) -> Vec<(LanguageTag, &str)> {
        let main = (self.main_language(of_site), &*self.editorial);
        let others = self
            .translations
            .iter()
            .filter_map(|(language, it)| Some((language.clone(), it.editorial.as_deref()?)));
        Some(main).filter(|(_, text)| !text.trim().is_empty()).into_iter().chain(others).collect()
    }

    /// The title that goes with each language, so that lists need not read the texts.
    pub fn titles(&self, main: &str) -> BTreeMap<LanguageTag, String> {
        let own = self.language.clone().unwrap_or_else(LanguageTag::undetermined);
        let mut titles = BTreeMap::from_iter(
            self.statement_translations().chain([own]).map(|it| (it, main.into())),
        );
        titles.extend(
            self.translations
                .iter()
                .filter_map(|(language, it)| Some((language.clone(), it.title.clone()?))),
        );
        titles
    }
}

/// A problem's title in all its languages. The API gives the main one.
#[derive(Clone, Debug)]
pub struct Title {
    main: String,
    translated: BTreeMap<LanguageTag, String>,
}

impl Title {
    /// For the first of the wishes that can be met.
    pub fn choose(&self, wishes: &[LanguageTag], of_site: &LanguageTag) -> &str {
        let is_unstated = self.translated.contains_key(&LanguageTag::undetermined());
        let offered = || self.translated.keys().chain(is_unstated.then_some(of_site));
        let chosen = wishes.iter().find_map(|wish| wish.nearest(offered()));
        chosen.and_then(|language| self.translated.get(language)).unwrap_or(&self.main)
    }
}

impl Serialize for Title {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.main.serialize(serializer)
    }
}

impl Problem {
    pub fn titled(&self) -> Title {
        Title { main: self.title.clone(), translated: self.titles.clone() }
    }
}
