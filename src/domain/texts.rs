//! A problem's texts: what packages say of them, what admins write, and which of the two wins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{
    Feedback, FileRef, Problem, Translation, Translations, UNTIMED, read_tags, statement_pdf,
};
use crate::locale::LanguageTag;

/// The long parts of a problem, read only where they are shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    pub statement: String,
    pub editorial: String,
    /// That of the title, the statement and the editorial, where somebody has said.
    #[serde(default)]
    pub language: Option<LanguageTag>,
    #[serde(default)]
    pub translations: Translations,
    pub credit: String,
    pub attachments: BTreeMap<String, FileRef>,
}

word_enum! {
    /// Something that both a package and an admin can say of a problem.
    TextPart {
        Title = "title",
        Statement = "statement",
        Editorial = "editorial",
        Language = "language",
        Credit = "credit",
        Tags = "tags",
        Feedback = "feedback",
        AttemptSeconds = "attempt_seconds",
    }
}

impl TextPart {
    fn read(self, problem: &Problem, texts: &Texts) -> String {
        match self {
            Self::Title => problem.title.clone(),
            Self::Statement => texts.statement.clone(),
            Self::Editorial => texts.editorial.clone(),
            Self::Language => texts.language.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::Credit => texts.credit.clone(),
            Self::Tags => problem.tags.join(", "),
            Self::Feedback => problem.feedback.to_string(),
            Self::AttemptSeconds => problem.attempt_seconds.unwrap_or(0).to_string(),
        }
    }

    /// `text` is in the form that `read` gives.
    fn write(self, text: &str, problem: &mut Problem, texts: &mut Texts) {
        match self {
            Self::Title => problem.title = text.into(),
            Self::Statement => texts.statement = text.into(),
            Self::Editorial => texts.editorial = text.into(),
            Self::Language => texts.language = text.parse().ok(),
            Self::Credit => texts.credit = text.into(),
            Self::Tags => problem.tags = read_tags(text),
            Self::Feedback => problem.feedback = text.parse().unwrap_or(problem.feedback),
            Self::AttemptSeconds => {
                problem.attempt_seconds = text.parse().ok().filter(|seconds| *seconds > 0);
            }
        }
    }

    pub fn is_setting(self) -> bool {
        matches!(self, Self::Feedback | Self::AttemptSeconds)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Feedback => "feedback level",
            Self::AttemptSeconds => "timer of attempts",
            text => text.as_str(),
        }
    }
}

/// A part of the main texts, or of one translation.
#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct TextPlace {
    pub part: TextPart,
    /// Null for the main texts.
    pub language: Option<LanguageTag>,
}

impl TextPlace {
    pub fn read(&self, problem: &Problem, texts: &Texts) -> String {
        let Some(language) = &self.language else { return self.part.read(problem, texts) };
        let mut parts = texts.translations.get(language).into_iter().flat_map(Translation::parts);
        parts.find(|(part, _)| *part == self.part).map(|(_, text)| text).unwrap_or_default()
    }

    fn write(&self, text: &str, problem: &mut Problem, texts: &mut Texts) {
        let Some(language) = &self.language else { return self.part.write(text, problem, texts) };
        texts.translations.entry(language.clone()).or_default().set(self.part, text);
        texts.translations.retain(|_, translation| !translation.is_empty());
    }

    pub fn label(&self) -> String {
        match &self.language {
            Some(language) => format!("{} in {}", self.part.label(), language.own_name()),
            None => self.part.label().into(),
        }
    }
}

word_enum! {
    /// Where a text came from.
    TextOrigin {
        /// An admin wrote or restored it.
        Edit = "edit",
        Package = "package",
        /// A package brought it, and the admin's own text stayed in its place.
        Unused = "unused",
    }
}

/// One text that a problem has had, or was offered.
#[derive(Clone, Debug, PartialEq)]
pub struct TextRevision {
    pub place: TextPlace,
    pub text: String,
    pub origin: TextOrigin,
}

/// What a package says about its problem, apart from the tests. What it omits stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub title: Option<String>,
    /// Whether the admin typed the title into the upload.
    #[serde(default)]
    pub title_is_typed: bool,
    pub statement: Option<String>,
    pub editorial: Option<String>,
    #[serde(default)]
    pub language: Option<LanguageTag>,
    #[serde(default)]
    pub translations: Translations,
    pub credit: Option<String>,
    pub tags: Option<Vec<String>>,
    pub attachments: BTreeMap<String, FileRef>,
    pub feedback: Option<Feedback>,
    pub attempt_seconds: Option<u32>,
}

impl Details {
    pub fn parts(&self) -> impl Iterator<Item = (TextPlace, String)> {
        let stated = [
            (TextPart::Title, self.title.clone()),
            (TextPart::Statement, self.statement.clone()),
            (TextPart::Editorial, self.editorial.clone()),
            (TextPart::Language, self.language.as_ref().map(ToString::to_string)),
            (TextPart::Credit, self.credit.clone()),
            (TextPart::Tags, self.tags.as_ref().map(|tags| tags.join(", "))),
            (TextPart::Feedback, self.feedback.map(|level| level.to_string())),
            (TextPart::AttemptSeconds, self.attempt_seconds.map(|it| it.to_string())),
        ];
        let main = stated
            .into_iter()
            .filter_map(|(part, text)| Some((TextPlace { part, language: None }, text?)));
        main.chain(self.translations.iter().flat_map(|(language, translation)| {
            translation
                .parts()
                .map(|(part, text)| (TextPlace { part, language: Some(language.clone()) }, text))
        }))
    }

    /// A problem's main language stays, so that a package that gains English does not put it over
    /// the Italian that an admin has corrected.
    fn with_main_language(mut self, main: Option<&LanguageTag>) -> Self {
        let Some(main) = main else { return self };
        let wanted = self.translations.remove(main);
        let own = self.language.replace(main.clone()).filter(|own| own != main);
        let Some(own) = own.or(wanted.as_ref().map(|_| LanguageTag::undetermined())) else {
            return self;
        };
        let (typed, title) =
            if self.title_is_typed { (self.title, None) } else { (None, self.title) };
        let former = Translation { title, statement: self.statement, editorial: self.editorial };
        self.translations.extend((!former.is_empty()).then(|| (own.clone(), former)));
        for (from, to) in [(None, Some(&own)), (Some(main), None)] {
            let file = self.attachments.remove(&statement_pdf(from));
            self.attachments.extend(file.map(|file| (statement_pdf(to), file)));
        }
        let Translation { title, statement, editorial } = wanted.unwrap_or_default();
        Self { title: typed.or(title), statement, editorial, ..self }
    }

    /// Fills the gaps from the details of a set that has not been published.
    pub fn or(self, mut earlier: Self) -> Self {
        let later = self.with_main_language(earlier.language.as_ref());
        earlier.attachments.extend(later.attachments);
        for (language, translation) in later.translations {
            let before = earlier.translations.remove(&language).unwrap_or_default();
            earlier.translations.insert(language, translation.or(before));
        }
        Self {
            title_is_typed: later.title_is_typed || later.title.is_none() && earlier.title_is_typed,
            title: later.title.or(earlier.title),
            statement: later.statement.or(earlier.statement),
            editorial: later.editorial.or(earlier.editorial),
            language: later.language,
            translations: earlier.translations,
            credit: later.credit.or(earlier.credit),
            tags: later.tags.or(earlier.tags),
            attachments: earlier.attachments,
            feedback: later.feedback.or(earlier.feedback),
            attempt_seconds: later.attempt_seconds.or(earlier.attempt_seconds),
        }
    }
}

/// A problem with its texts, and as much of their history as decides what a package may replace.
#[derive(Clone, Debug)]
pub struct ProblemRecord {
    pub problem: Problem,
    pub texts: Texts,
    /// The newest revision of each part and origin, newest first. With each goes the newest
    /// version of the problem's tests at the time.
    pub history: Vec<(TextRevision, u32)>,
    /// What has been written since it was read, and is yet to be stored.
    pub revisions: Vec<TextRevision>,
}

impl ProblemRecord {
    /// False when the part has that text already.
    pub fn write(&mut self, place: TextPlace, text: String, origin: TextOrigin) -> bool {
        let differs = place.read(&self.problem, &self.texts) != text;
        if differs {
            place.write(&text, &mut self.problem, &mut self.texts);
            self.revisions.push(TextRevision { place, text, origin });
        }
        differs
    }

    /// The language of the main texts. Where nobody has stated it, a package of several may show it.
    fn main_language_beside(&self, details: &Details) -> Option<LanguageTag> {
        let (Some(own), None) = (&details.language, &self.texts.language) else {
            return self.texts.language.clone();
        };
        let main = TextPlace { part: TextPart::Statement, language: None };
        let had = || self.history.iter().map(|(it, _)| it).filter(|it| it.place == main);
        let was_had = |text: &Option<String>| {
            had().any(|it| Some(it.text.trim()) == text.as_deref().map(str::trim))
        };
        let same =
            details.translations.iter().find(|(_, it)| was_had(&it.statement)).map(|it| it.0);
        let is_edited = had()
            .find(|it| it.origin != TextOrigin::Unused)
            .is_some_and(|it| it.origin == TextOrigin::Edit);
        match same {
            _ if was_had(&details.statement) => Some(own.clone()),
            Some(language) => Some(language.clone()),
            // An admin's text may stay, and must not be passed off as any one of these.
            None => (is_edited && !details.translations.is_empty()).then(LanguageTag::undetermined),
        }
    }

    /// Takes over what a package says, and returns a sentence for all that it replaces or leaves.
    ///
    /// An admin's own setting always stays. Their own text gives way only where they publish by
    /// hand, with these sentences before them, a `reviewed` version that they uploaded after
    /// writing it, and whose text is not the one that they have replaced already.
    pub fn adopt(&mut self, details: &Details, reviewed: Option<u32>) -> Vec<String> {
        let (mut notes, mut replaced, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let details =
            details.clone().with_main_language(self.main_language_beside(details).as_ref());
        for (place, text) in details.parts() {
            let part = place.part;
            let old = place.read(&self.problem, &self.texts);
            let mut history = self.history.iter().filter(|(it, _)| it.place == place);
            let current = history.clone().find(|(it, _)| it.origin != TextOrigin::Unused);
            let is_known = history.any(|(it, _)| it.origin != TextOrigin::Edit && it.text == text);
            let is_typed =
                part == TextPart::Title && place.language.is_none() && details.title_is_typed;
            let stays = current.is_some_and(|(it, newest_version)| {
                let is_newer = reviewed.is_some_and(|version| version > *newest_version);
                it.origin == TextOrigin::Edit && (part.is_setting() || is_known || !is_newer)
            });
            if old == text {
                continue;
            } else if stays && !is_typed {
                kept.push(place.label());
                let unused = TextRevision { place, text, origin: TextOrigin::Unused };
                self.revisions.extend((!is_known).then_some(unused));
                continue;
            } else if part.is_setting() {
                let label = part.label();
                let [old, text] =
                    [&old, &text].map(|it| it.replace(&UNTIMED.to_string(), "no timer"));
                notes.push(format!("Publishing changes the {label} from `{old}` to `{text}`."));
            } else if current.is_some() && !old.is_empty() {
                replaced.push(place.label());
            }
            self.write(place, text, if is_typed { TextOrigin::Edit } else { TextOrigin::Package });
        }
        if !replaced.is_empty() {
            notes.push(format!(
                "Publishing this version replaces the problem's {}. You can go back under \
                 Earlier texts.",
                replaced.join(" and ")
            ));
        }
        if !kept.is_empty() {
            notes.push(format!(
                "The problem keeps the {} that an admin gave it. What the package says is under \
                 Earlier texts.",
                kept.join(" and the ")
            ));
        }
        for (name, file) in &details.attachments {
            if self.texts.attachments.insert(name.clone(), *file).is_some_and(|old| old != *file) {
                notes.push(format!("Publishing this version replaces the attachment `{name}`."));
            }
        }
        notes
    }
}
