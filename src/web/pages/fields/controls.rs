//! The controls of a form, each with what was typed into it and what is wrong with that.

use askama::Template;
use askama::filters::{Html, HtmlSafe, escape};

use super::Fields;
use crate::locale::Text;
use crate::web::pages::reader::{Phrase, Translate};
use crate::web::pages::widgets::{Sentence, listed};

#[derive(Default, Template)]
#[template(path = "widgets/faults.html")]
pub struct Faults {
    texts: Vec<Text>,
    /// What others have written meanwhile.
    conflicts: Vec<String>,
    lost: Vec<String>,
}

impl HtmlSafe for Faults {}

impl Faults {
    fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.conflicts.is_empty()
    }
}

/// Plain text, or a message.
pub trait Label {
    fn html(&self) -> String;
}

impl<T: Label + ?Sized> Label for &T {
    fn html(&self) -> String {
        T::html(self)
    }
}

impl Label for str {
    fn html(&self) -> String {
        let Ok(escaped) = escape(self, Html);
        escaped.to_string()
    }
}

impl Label for String {
    fn html(&self) -> String {
        self.as_str().html()
    }
}

impl Label for Phrase {
    fn html(&self) -> String {
        self.to_string()
    }
}

impl Fields {
    pub fn faults_of(&self, name: &str) -> Faults {
        let mut faults = self.faults.lock();
        let own = faults.extract_if(.., |fault| fault.field == Some(name));
        let conflicts = self.conflicts.lock().remove(name).into_iter().collect();
        Faults { texts: own.map(|it| it.text).collect(), conflicts, lost: Vec::new() }
    }

    pub fn other_faults(&self) -> Faults {
        Faults {
            texts: self.faults.lock().drain(..).map(|fault| fault.text).collect(),
            conflicts: std::mem::take(&mut *self.conflicts.lock()).into_values().collect(),
            lost: self.lost.clone(),
        }
    }

    /// `kind` is an input's type, or `textarea`.
    pub fn input<'a>(&'a self, kind: &'a str, name: &'a str, label: impl Label) -> Control<'a> {
        let value = if kind == "password" { "" } else { self.raw(name) };
        let (faults, options) = (self.faults_of(name), Vec::new());
        Control {
            kind,
            id: name.into(),
            name,
            label: label.html(),
            value,
            help: String::new(),
            attributes: "",
            faults,
            options,
        }
    }

    pub fn select<'a>(
        &'a self,
        name: &'a str,
        label: impl Label,
        options: &[(impl ToString, impl ToString)],
    ) -> Control<'a> {
        let options: Vec<_> =
            options.iter().map(|(value, text)| (value.to_string(), text.to_string())).collect();
        let mut control = self.input("select", name, label);
        for theirs in &mut control.faults.conflicts {
            if let Some((_, text)) = options.iter().find(|(value, _)| value == theirs) {
                theirs.clone_from(text);
            }
        }
        Control { options, ..control }
    }
}

#[derive(Template)]
#[template(path = "widgets/control.html")]
pub struct Control<'a> {
    kind: &'a str,
    id: String,
    name: &'a str,
    /// HTML, as is `help`.
    label: String,
    value: &'a str,
    help: String,
    attributes: &'static str,
    faults: Faults,
    options: Vec<(String, String)>,
}

impl HtmlSafe for Control<'_> {}

impl Control<'_> {
    pub fn help(self, help: impl Label) -> Self {
        Self { help: help.html(), ..self }
    }

    /// For a page that has several forms with the same fields.
    pub fn within(self, form: &str) -> Self {
        Self { id: format!("{}-{form}", self.name), ..self }
    }

    /// They go into the tag unescaped, which is why they must be a literal.
    pub fn with(self, attributes: &'static str) -> Self {
        Self { attributes, ..self }
    }
}
