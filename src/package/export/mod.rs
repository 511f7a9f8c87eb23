//! Writes a problem as an ICPC package. What that format cannot say goes in `outjudge.yaml`.

mod data;
mod programs;

use std::io;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::names::Unique;
use super::settings::{self, Settings};
use super::{Package, prose};
use crate::archive::{Content, Entry};

/// The package's files so far, without the wrapping folder.
#[derive(Default)]
struct Files(Vec<Entry>);

impl Files {
    fn add(&mut self, path: impl Into<String>, content: &Content) {
        self.0.push(Entry { path: path.into(), content: content.clone() });
    }

    fn add_text(&mut self, path: impl Into<String>, text: &str) {
        self.add(path, &Content::from_bytes(text));
    }
}

/// The files of an ICPC package that [`read`](super::read()) turns back into `package`.
pub fn export(slug: &str, package: &Package) -> io::Result<Vec<Entry>> {
    let mut files = Files::default();
    let is_scored = data::is_scored(package);
    let mut settings = Settings {
        rule: Some(package.rule.unwrap_or_default()),
        feedback: package.feedback,
        attempt_seconds: package.attempt_seconds,
        groups: is_scored.then(|| package.groups.clone()),
        ..Settings::default()
    };
    files.add_text("problem.yaml", &problem_yaml(slug, package, is_scored));
    add_prose(&mut files, package);
    settings.tests = data::add(&mut files, package, is_scored);
    programs::add(&mut files, &package.programs, &mut settings);
    files.add_text(settings::FILE, &to_yaml(&serde_json::to_value(settings)?));

    let mut folder = slug.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
    if folder.is_empty() {
        folder.push_str("problem");
    }
    files.0.iter_mut().for_each(|entry| entry.path = format!("{folder}/{}", entry.path));
    Ok(files.0)
}

fn problem_yaml(slug: &str, package: &Package, is_scored: bool) -> String {
    // From the slug, so that other judges see a new export as the same problem.
    let (digest, mut bytes) = (Sha256::digest(format!("outjudge {slug}")), [0; 16]);
    bytes.copy_from_slice(&digest[..16]);
    let answers = package.tests.iter().filter_map(|test| test.answer.as_ref());
    let largest = answers.map(|answer| answer.size).max().unwrap_or(0);
    let mut limits = json!({"output": (largest >> 19).max(7) + 1});
    if let Some(stated) = package.limits {
        limits["time_limit"] = json!(stated.time_ms as f64 / 1000.0);
        limits["memory"] = json!(stated.memory_mib);
    }
    to_yaml(&json!({
        "problem_format_version": "2023-07-draft",
        "type": if is_scored { "scoring" } else { "pass-fail" },
        "name": package.title.as_deref().unwrap_or(slug),
        "uuid": uuid::Builder::from_custom_bytes(bytes).into_uuid(),
        "source": package.credit,
        "limits": limits,
    }))
}

/// A key or a list's item on each line, as JSON, which every YAML reader takes the same way.
fn to_yaml(map: &Value) -> String {
    let mut yaml = String::new();
    for (key, value) in map.as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::Array(items) if !items.is_empty() => {
                yaml.extend([key, ":\n"]);
                yaml.extend(items.iter().map(|item| format!("  - {item}\n")));
            }
            _ => yaml.push_str(&format!("{key}: {value}\n")),
        }
    }
    // JSON leaves these raw, and YAML does not allow that.
    let is_raw = |c: char| {
        matches!(
            c,
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
    };
    yaml.chars().fold(String::new(), |mut escaped, c| {
        if is_raw(c) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
        escaped
    })
}

fn add_prose(files: &mut Files, package: &Package) {
    let mut statement = package.statement.clone().unwrap_or_default();
    let mut editorial = package.editorial.clone().unwrap_or_default();
    let (in_statement, in_editorial) = (prose::images_of(&statement), prose::images_of(&editorial));
    let mut unique = Unique::default();
    for Entry { path, content } in &package.attachments {
        let name = unique.file(path);
        let shown = [("statement", &in_statement), ("solution", &in_editorial)];
        let mut folders: Vec<_> = shown
            .iter()
            .filter(|(_, images)| images.contains(path) && prose::is_image(&name))
            .map(|it| it.0)
            .collect();
        if path == prose::PDF {
            files.add("statement/problem.en.pdf", content);
        } else if folders.is_empty() {
            folders.push("attachments");
        }
        folders.iter().for_each(|folder| files.add(format!("{folder}/{name}"), content));
        statement = prose::readdress(&statement, path, &name);
        editorial = prose::readdress(&editorial, path, &name);
    }
    files.add_text("statement/problem.en.md", &statement);
    if !editorial.is_empty() {
        files.add_text("solution/solution.en.md", &editorial);
    }
}
