//! The fields of the two kinds of upload. Forms and the API send the same ones.

use std::fmt::Display;
use std::str::FromStr;

use axum::extract::Request;

use super::body::{Part, header_text, read_parts};
use super::once::FORM_KEY;
use crate::app::{App, Error, IdempotencyKey, Intake, Result, SetUpload, Upload, UploadKind};
use crate::archive::Entry;
use crate::domain::User;
use crate::package::{PASTED, Sent};

impl Part {
    pub fn into_entry(self) -> Entry {
        let path = self.file_name.filter(|name| !name.is_empty()).unwrap_or(self.name);
        Entry { path: path.replace('\\', "/"), content: self.content }
    }

    /// None for a field that was left blank.
    fn parsed<T: FromStr<Err: Display>>(&self, field: &'static str) -> Result<Option<T>> {
        let text = self.text()?;
        let fault = |why: T::Err| {
            let why = why.to_string();
            Error::at(field, format!("`{field}` cannot be `{:.40}`: {why:.100}.", text.trim()))
        };
        Some(text.trim())
            .filter(|it| !it.is_empty())
            .map(|it| it.parse().map_err(fault))
            .transpose()
    }

    fn is_on(&self, field: &'static str) -> Result<bool> {
        match self.text()?.trim().to_lowercase().as_str() {
            "true" | "on" | "1" => Ok(true),
            "false" | "off" | "0" | "" => Ok(false),
            _ => Err(Error::at(field, format!("`{field}` is true or false."))),
        }
    }
}

pub async fn read_submission(
    app: &App,
    user: &User,
    kind: UploadKind,
    request: Request,
) -> Result<Upload> {
    let key = request.headers().contains_key("idempotency-key").then(|| {
        let key = header_text(request.headers(), "idempotency-key")
            .filter(|key| (1..=255).contains(&key.len()));
        let fault = || Error::invalid("An Idempotency-Key has 1 to 255 ASCII characters.");
        key.map(|key| IdempotencyKey::Header(key.into())).ok_or_else(fault)
    });
    let key = key.transpose()?;
    submission_from(app, read_parts(app, user, kind, request).await?, key)
}

pub fn submission_from(
    app: &App,
    (intake, parts): (Intake, Vec<Part>),
    key: Option<IdempotencyKey>,
) -> Result<Upload> {
    let arrived_at = app.clock.now();
    let mut upload =
        Upload { intake, files: Vec::new(), sources: Vec::new(), test_set: None, key, arrived_at };
    let (mut pasted, mut pasted_for) = (None, None);
    for part in parts {
        let slot = part.name.strip_prefix("test:").map(str::to_owned);
        match part.name.as_str() {
            name if name == "file" || slot.is_some() => {
                let Entry { path: name, content } = part.into_entry();
                upload.files.push(Sent { name, slot, content });
            }
            "text" if part.content.size == 0 => {}
            "text" if pasted.is_some() => return Err(sent_twice("text")),
            "text" => pasted = Some(part.content),
            "text_test" => pasted_for = part.parsed("text_test")?,
            "source" => upload.sources.push(part.into_entry()),
            "test_set" => upload.test_set = part.parsed("test_set")?,
            FORM_KEY => {
                upload.key = upload.key.or(part.parsed(FORM_KEY)?.map(IdempotencyKey::Form))
            }
            // An output under a mistyped field must not be dropped without a word.
            name if part.file_name.is_some() => return Err(no_such_field(name)),
            _ => {}
        }
    }
    upload.files.extend(pasted.map(|content| Sent {
        name: PASTED.into(),
        slot: pasted_for,
        content,
    }));
    Ok(upload)
}

fn sent_twice(field: &'static str) -> Error {
    Error::at(field, format!("The field `{field}` was sent twice, and can have only one value."))
}

fn no_such_field(name: &str) -> Error {
    Error::invalid(format!("There is no field named `{name:.40}`. Files go in parts named `file`."))
}

/// An upload of nothing but parts named `file`.
pub async fn read_files(app: &App, by: &User, request: Request) -> Result<Vec<Entry>> {
    let (_intake, parts) = read_parts(app, by, UploadKind::TestSet, request).await?;
    let file = |part: Part| {
        if part.name == "file" { Ok(part.into_entry()) } else { Err(no_such_field(&part.name)) }
    };
    parts.into_iter().filter(|part| part.name != FORM_KEY).map(file).collect()
}

/// Returns the `slug` field, empty if there is none, and the rest.
pub async fn read_test_set(app: &App, by: &User, request: Request) -> Result<(String, SetUpload)> {
    let (_intake, parts) = read_parts(app, by, UploadKind::TestSet, request).await?;
    test_set_from(parts)
}

pub fn test_set_from(parts: Vec<Part>) -> Result<(String, SetUpload)> {
    let (mut slug, mut upload) = (String::new(), SetUpload::default());
    let (mut has_settings, mut objective, mut scale, mut part_marks) = (false, None, None, None);
    for part in parts {
        let of_one_test =
            part.name.split_once(':').and_then(|(it, test)| Some((it.parse().ok()?, test)));
        if let Some((which, test)) = of_one_test {
            upload.test_files.push((which, test.into(), part.content));
            continue;
        }
        match part.name.as_str() {
            FORM_KEY => {}
            "slug" => slug = part.parsed("slug")?.unwrap_or_default(),
            "title" => upload.title = part.parsed("title")?,
            "reason" => upload.reason = part.parsed("reason")?.unwrap_or_default(),
            "base" => upload.base = part.parsed("base")?,
            "publish" => upload.publish = part.is_on("publish")?,
            "trust_checker" => upload.trust_checker = part.is_on("trust_checker")?,
            "hidden" => upload.hidden = Some(part.is_on("hidden")?),
            "tests" => upload.tests = part.parsed("tests")?,
            "finished_contests" => upload.finished_contests = part.parsed("finished_contests")?,
            "checker_protocol" => upload.checker_protocol = part.parsed("checker_protocol")?,
            "validator_protocol" => {
                upload.validator_protocol = part.parsed("validator_protocol")?
            }
            "objective" => objective = part.parsed("objective")?,
            "scale" => scale = part.parsed("scale")?,
            "part_marks" => part_marks = part.parsed("part_marks")?,
            "settings" if part.content.size == 0 => {}
            "settings" if std::mem::replace(&mut has_settings, true) => {
                return Err(sent_twice("settings"));
            }
            "settings" => {
                let fault = |error| {
                    Error::at("settings", format!("`settings` could not be read: {error}."))
                };
                upload.changes = serde_json::from_str(&part.text()?).map_err(fault)?;
            }
            "file" => upload.files.push(part.into_entry()),
            "header" => upload.headers.push(part.into_entry()),
            name => match name.parse() {
                Ok(role) => upload.programs.push((role, part.into_entry())),
                Err(_) => {
                    return Err(no_such_field(name));
                }
            },
        }
    }
    state_once(&mut upload.changes.objective, objective, "objective")?;
    state_once(&mut upload.changes.scale, scale, "scale")?;
    state_once(&mut upload.changes.part_marks, part_marks, "part_marks")?;
    Ok((slug, upload))
}

/// For a setting that a form sends as a field of its own.
fn state_once<T>(setting: &mut Option<T>, own: Option<T>, field: &'static str) -> Result<()> {
    own.and_then(|own| setting.replace(own)).map_or(Ok(()), |_| Err(sent_twice(field)))
}
