//! Forms: what was typed, what is wrong with it, and the controls that show both.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use parking_lot::Mutex;

use super::Reply;
use super::widgets::Sentence;
use crate::app::{App, Error, Fault, Result};
use crate::web::body::Form;
use crate::web::error::status_of;

#[derive(Default)]
pub struct Fields {
    values: HashMap<String, Vec<String>>,
    /// A control takes its own as it is drawn, and the rest are shown by the form's button.
    faults: Mutex<Vec<Fault>>,
    status: StatusCode,
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Fields {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut fields = Self::default();
        pairs.into_iter().for_each(|(name, value)| fields.add(name, value));
        fields
    }
}

impl FromRequest<Arc<App>> for Fields {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let Form(pairs) = Form::<Vec<(String, String)>>::from_request(request, app).await?;
        Ok(pairs.into_iter().collect())
    }
}

/// How a ticked box is sent.
pub fn tick(on: bool) -> String {
    if on { "on".into() } else { String::new() }
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Fields {
    pub fn add(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.values.entry(name.into()).or_default().push(value.into());
    }

    /// As it was typed.
    pub fn raw(&self, name: &str) -> &str {
        self.all(name).first().map_or("", String::as_str)
    }

    pub fn get(&self, name: &str) -> &str {
        self.raw(name).trim()
    }

    pub fn all(&self, name: &str) -> &[String] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_on(&self, name: &str) -> bool {
        !self.raw(name).is_empty()
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.all(name).iter().any(|each| each == value)
    }

    /// The items of a field that lists them with commas.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.get(name)
            .split(',')
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(Into::into)
            .collect()
    }

    /// None when it was left blank.
    pub fn optional<T: FromStr>(&self, name: &'static str) -> Result<Option<T>> {
        self.parse(name, name)
    }

    pub fn required<T: FromStr>(&self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::at(name, "This is needed."))
    }

    /// Reads a cell of a table, and blames the table.
    pub fn parse<T: FromStr>(&self, name: &str, blame: &'static str) -> Result<Option<T>> {
        let text = Some(self.get(name)).filter(|text| !text.is_empty());
        let fault = |text| Error::at(blame, format!("`{text:.40}` is not a value that fits here."));
        text.map(|text| text.parse().map_err(|_| fault(text))).transpose()
    }

    /// Keeps an error for the form to show. One that is not about the form goes on up.
    pub fn failed(mut self, error: Error) -> Result<Self> {
        self.status = status_of(&error);
        *self.faults.get_mut() = match error {
            error if error.is_internal() => return Err(error),
            Error::Invalid(faults) => faults,
            error => vec![Fault { field: None, text: error.to_string() }],
        };
        Ok(self)
    }

    pub fn has_failed(&self) -> bool {
        !self.status.is_success()
    }

    /// Draws the page that holds this form, with the status of its error.
    pub fn show(&self, page: impl Template) -> Reply {
        let mut response = super::show(page)?;
        *response.status_mut() = self.status;
        Ok(response)
    }

    pub fn faults_of(&self, name: &str) -> Faults {
        let mut faults = self.faults.lock();
        Faults(faults.extract_if(.., |fault| fault.field == Some(name)).map(|it| it.text).collect())
    }

    pub fn other_faults(&self) -> Faults {
        Faults(self.faults.lock().drain(..).map(|fault| fault.text).collect())
    }

    /// `kind` is an input's type, or `textarea`.
    pub fn input<'a>(&'a self, kind: &'a str, name: &'a str, label: &'a str) -> Control<'a> {
        let value = if kind == "password" { "" } else { self.raw(name) };
        let (faults, options) = (self.faults_of(name), Vec::new());
        Control { kind, name, label, value, help: "", attributes: "", faults, options }
    }

    pub fn select<'a>(
        &'a self,
        name: &'a str,
        label: &'a str,
        options: &[(impl ToString, impl ToString)],
    ) -> Control<'a> {
        let options =
            options.iter().map(|(value, text)| (value.to_string(), text.to_string())).collect();
        Control { options, ..self.input("select", name, label) }
    }
}

#[derive(Template)]
#[template(path = "widgets/faults.html")]
pub struct Faults(Vec<String>);

impl HtmlSafe for Faults {}

#[derive(Template)]
#[template(path = "widgets/control.html")]
pub struct Control<'a> {
    kind: &'a str,
    name: &'a str,
    label: &'a str,
    value: &'a str,
    help: &'a str,
    attributes: &'static str,
    faults: Faults,
    options: Vec<(String, String)>,
}

impl HtmlSafe for Control<'_> {}

impl<'a> Control<'a> {
    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    /// They go into the tag unescaped, which is why they must be a literal.
    pub fn with(self, attributes: &'static str) -> Self {
        Self { attributes, ..self }
    }
}
