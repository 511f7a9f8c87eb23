//! Forms: what was typed, and what is wrong with it. `controls` draws both, and `rebase` makes a
//! form write only what its user changed.

mod controls;
mod rebase;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::str::FromStr;
use std::sync::Arc;

use askama::Template;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use parking_lot::Mutex;

use super::Reply;
use crate::app::{App, Error, Fault, Result};
use crate::domain::Size;
use crate::locale::text;
use crate::web::body::{Form, Part};
use crate::web::error::status_of;
use crate::web::once::Preview;
use crate::web::pages::reader::Local;

#[derive(Default)]
pub struct Fields {
    values: HashMap<String, Vec<String>>,
    /// A control takes its own as it is drawn, and the rest are shown by the form's button.
    faults: Mutex<Vec<Fault>>,
    /// What somebody else has made of the fields that the user changed too. They are taken likewise.
    conflicts: Mutex<BTreeMap<String, String>>,
    changed: HashSet<String>,
    /// For a field, the one without which its value means nothing.
    read_with: HashMap<&'static str, &'static str>,
    /// What came with the form, and cannot be put back into it.
    lost: Vec<String>,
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

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Fields {
    /// The texts among an upload's parts, as far as they fit into `room`.
    pub fn from_parts(parts: &[Part], Size(mut room): Size) -> Result<Self> {
        let mut fields = Self::default();
        for part in parts {
            match (&part.file_name, room.checked_sub(part.content.size)) {
                (Some(name), _) => fields.lost.push(name.clone()),
                (None, None) => fields.lost.push(text!("form-long-text").local()),
                (None, Some(left)) => {
                    fields.add(&part.name, part.text()?);
                    room = left;
                }
            }
        }
        Ok(fields)
    }

    pub fn set(&mut self, name: &str, values: Vec<String>) {
        self.values.insert(name.into(), values);
    }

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

    /// The items of a field that lists them with `separator` between them.
    pub fn list(&self, name: &str, separator: char) -> Vec<String> {
        let items = self.get(name).split(separator).map(str::trim);
        items.filter(|item| !item.is_empty()).map(Into::into).collect()
    }

    /// User names, with commas or spaces between them.
    pub fn names(&self, name: &str) -> Vec<String> {
        let names = self.get(name).split(|c: char| c == ',' || c.is_whitespace());
        names.filter(|name| !name.is_empty()).map(Into::into).collect()
    }

    /// With LF for every line end, as texts are stored.
    pub fn text(&self, name: &str) -> String {
        with_lf(self.raw(name))
    }

    /// None when it was left blank.
    pub fn optional<T: FromStr>(&self, name: &'static str) -> Result<Option<T>> {
        self.parse(name, name)
    }

    pub fn required<T: FromStr>(&self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::at(name, text!("form-needed")))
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
            error => error.causes().into_iter().map(|text| Fault { field: None, text }).collect(),
        };
        Ok(self)
    }

    pub fn has_failed(&self) -> bool {
        !self.status.is_success()
    }

    /// Draws the page that holds this form, which has not acted, with the status of its error.
    pub fn show(&self, page: impl Template) -> Reply {
        let mut response = super::show(page)?;
        *response.status_mut() = self.status;
        response.extensions_mut().insert(Preview);
        Ok(response)
    }
}
