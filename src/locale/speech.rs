//! One language's way of saying things.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::message::{Form, Value};
use super::{LanguageTag, Locales, Text, text};

type Bundle = FluentBundle<Arc<FluentResource>>;

/// All the markup that a message can hold.
pub(super) const TAGS: [&str; 8] =
    ["<a>", "</a>", "<b>", "</b>", "<code>", "</code>", "<small>", "</small>"];

/// The one function that a message can call.
pub(super) const CLAUSE: &str = "CLAUSE";

pub struct Locale {
    pub tag: LanguageTag,
    pub(super) name: String,
    /// Later files override earlier ones.
    files: Vec<Cow<'static, str>>,
    /// A language that nobody asks for takes no memory.
    loaded: OnceLock<Loaded>,
}

struct Loaded {
    plain: Bundle,
    html: Bundle,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Plain,
    Html,
}

impl Locale {
    pub(super) fn new(tag: LanguageTag, files: Vec<Cow<'static, str>>) -> Self {
        Self { name: tag.own_name(), tag, files, loaded: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn say(&self, text: &Text) -> String {
        self.word(&text.0, Medium::Plain)
    }

    /// All is escaped, but for the message's own [`TAGS`] and arguments that are markup.
    pub fn say_in_html(&self, text: &Text) -> String {
        self.word(&text.0, Medium::Html)
    }

    pub fn number(&self, number: f64) -> String {
        let digits = number.to_string();
        match digits.split_once('.') {
            Some((whole, part)) => {
                format!("{whole}{}{part}", self.say(&text!("number-decimal-mark")))
            }
            None => digits,
        }
    }

    /// With its thousands set apart.
    pub fn grouped(&self, number: f64) -> String {
        let text = self.number(number);
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        let (whole, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
        if whole.len() <= 3 {
            return text;
        }
        let groups = Vec::from_iter(whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
        format!("{sign}{}{rest}", groups.join(&self.say(&text!("number-group-mark"))))
    }

    fn word(&self, form: &Form, medium: Medium) -> String {
        let (code, with) = match form {
            Form::Plain(plain) if medium == Medium::Html => return escape(plain),
            Form::Plain(plain) => return plain.clone(),
            Form::Lines(lines) => {
                return Vec::from_iter(lines.iter().map(|it| self.word(it, medium))).join("\n");
            }
            Form::Message { code, with } => (code, with),
        };
        let arguments = with.iter().map(|(name, value)| (&**name, self.value(value, medium)));
        let arguments = FluentArgs::from_iter(arguments);
        self.format(code, &arguments, medium)
            .or_else(|| Locales::english().format(code, &arguments, medium))
            .unwrap_or_else(|| escape(code))
    }

    fn value(&self, value: &Value, medium: Medium) -> FluentValue<'static> {
        match value {
            // Fluent's plural rules panic on a number that does not fit into 64 bits.
            Value::Number(count) if count.fract() == 0.0 && count.abs() < 1e15 => (*count).into(),
            Value::Number(number) => self.word(&Form::Plain(self.number(*number)), medium).into(),
            Value::Text(form) => self.word(form, medium).into(),
            Value::Markup(html) => html.clone().into(),
        }
    }

    fn format(&self, id: &str, arguments: &FluentArgs, medium: Medium) -> Option<String> {
        let loaded = self.loaded.get_or_init(|| self.load());
        let bundle = if medium == Medium::Html { &loaded.html } else { &loaded.plain };
        let mut errors = Vec::new();
        let said =
            bundle.format_pattern(bundle.get_message(id)?.value()?, Some(arguments), &mut errors);
        errors.is_empty().then(|| said.into_owned())
    }

    fn load(&self) -> Loaded {
        let parse = |file: &Cow<str>| {
            Arc::new(FluentResource::try_new(file.to_string()).unwrap_or_else(|(sound, _)| sound))
        };
        let resources = Vec::from_iter(self.files.iter().map(parse));
        let [plain, mut html] = [(); 2].map(|()| {
            let mut bundle = Bundle::new_concurrent(vec![self.tag.identifier()]);
            // The marks would be copied with a file's name or a password.
            bundle.set_use_isolating(false);
            drop(bundle.add_function(CLAUSE, clause));
            resources.iter().for_each(|it| bundle.add_resource_overriding(it.clone()));
            bundle
        });
        html.set_transform(Some(escape_around_tags));
        Loaded { plain, html }
    }
}

/// Makes a sentence fit into another.
fn clause<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(sentence)] = arguments else { return FluentValue::Error };
    let mut letters = sentence.chars();
    String::from_iter(letters.next().into_iter().flat_map(char::to_lowercase).chain(letters)).into()
}

fn escape(text: &str) -> String {
    escape_for_double_quotes(text).replace('\'', "&#39;")
}

fn escape_for_double_quotes(text: &str) -> String {
    [('&', "&#38;"), ('<', "&#60;"), ('>', "&#62;"), ('"', "&#34;")]
        .iter()
        .fold(text.to_owned(), |text, (raw, entity)| text.replace(*raw, entity))
}

fn escape_around_tags(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '<', '>', '"']) {
        return text.into();
    }
    let restore = |text: String, tag: &&str| text.replace(&escape_for_double_quotes(tag), tag);
    TAGS.iter().fold(escape_for_double_quotes(text), restore).into()
}
