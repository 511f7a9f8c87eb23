//! The languages that a judge speaks.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{LanguageTag, Locale, check, text};

pub const ENGLISH_MESSAGES: &str = include_str!("messages/en.ftl");

pub(super) const SHIPPED: [(&str, &str); 5] = [
    ("de", include_str!("messages/de.ftl")),
    ("en", ENGLISH_MESSAGES),
    ("es", include_str!("messages/es.ftl")),
    ("it", include_str!("messages/it.ftl")),
    ("zh", include_str!("messages/zh.ftl")),
];

static ENGLISH: LazyLock<Arc<Locale>> =
    LazyLock::new(|| Arc::new(Locale::new(LanguageTag::english(), vec![ENGLISH_MESSAGES.into()])));

pub struct Locales {
    all: BTreeMap<LanguageTag, Arc<Locale>>,
    /// What is amiss in the operator's files. English is shown for those messages.
    pub warnings: Vec<String>,
}

fn shipped(tag: &LanguageTag) -> Option<&'static str> {
    SHIPPED.iter().find(|(shipped, _)| *shipped == tag.as_str()).map(|(_, file)| *file)
}

impl Locales {
    /// As it is shipped, whatever the operator has changed.
    pub fn english() -> &'static Arc<Locale> {
        &ENGLISH
    }

    /// `own` are the operator's files. Each adds a language, or changes messages of a shipped one.
    pub fn new(own: BTreeMap<LanguageTag, String>) -> Result<Self, String> {
        let (mut all, mut warnings) = (BTreeMap::new(), Vec::new());
        for (tag, file) in SHIPPED {
            let tag: LanguageTag = tag.parse()?;
            all.insert(tag.clone(), Arc::new(Locale::new(tag, vec![file.into()])));
        }
        all.insert(LanguageTag::english(), ENGLISH.clone());
        for (tag, file) in own {
            let review = check::review(&file).map_err(|why| format!("{tag}.ftl: {why}"))?;
            warnings.extend(review.faults.iter().map(|fault| format!("{tag}.ftl: {fault}")));
            let kin = Vec::from_iter(SHIPPED.iter().filter_map(|(tag, _)| tag.parse().ok()));
            let base = tag.nearest(kin.iter()).and_then(shipped);
            if let (None, Some(first)) = (base, review.missing.first()) {
                let count = review.missing.len();
                warnings
                    .push(format!("{tag}.ftl lacks {count} of the messages, such as `{first}`"));
            }
            let is_named = !review.missing.contains(&"language-name");
            let files = base.map(Cow::from).into_iter().chain([review.sound.into()]).collect();
            let mut locale = Locale::new(tag.clone(), files);
            if is_named {
                locale.name = locale.say(&text!("language-name"));
            }
            all.insert(tag, Arc::new(locale));
        }
        Ok(Self { all, warnings })
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Locale>> {
        self.all.values()
    }

    /// The first of the wishes that can be met.
    pub fn find<'a>(
        &self,
        wishes: impl IntoIterator<Item = &'a LanguageTag>,
    ) -> Option<&Arc<Locale>> {
        self.all.get(wishes.into_iter().find_map(|wish| wish.nearest(self.all.keys()))?)
    }
}
