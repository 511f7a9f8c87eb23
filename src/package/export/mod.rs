//! Writes a problem as an ICPC package. What that format cannot say goes in `outjudge.yaml`.

mod current_data;
mod data;
mod legacy_data;
mod plan;
mod programs;
mod texts;
mod unbounded_data;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Package;
use super::settings::{self, Settings};
use crate::archive::{Content, Entry};
pub use plan::ExportFormat;
use plan::Plan;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "The format {format} cannot keep this problem's scores: {reason}. Another format may, and \
         `bapctools` leaves the scores to outjudge.yaml."
    )]
    Inexpressible { format: ExportFormat, reason: String },
    #[error(transparent)]
    Settings(#[from] serde_json::Error),
}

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
pub fn export(
    slug: &str,
    package: &Package,
    format: ExportFormat,
) -> Result<Vec<Entry>, ExportError> {
    let (mut files, plan) = (Files::default(), Plan::new(package, format));
    let refuse = |reason: String| ExportError::Inexpressible { format, reason };
    if let Some(reason) = plan.misread_scores() {
        return Err(refuse(reason.into()));
    }
    let checker = plan.checker().filter(|_| format == ExportFormat::Domjudge);
    let mut needed = checker.into_iter().flat_map(|checker| checker.source.headers.keys());
    if let Some(path) = needed.find(|path| path.contains('/')) {
        return Err(refuse(format!(
            "DOMjudge puts a checker's files in one folder, so it would miss `{path}` unless that \
             is moved beside the checker"
        )));
    }
    let mut listed = match format.is_current() {
        _ if plan.is_unbounded() => unbounded_data::add(&mut files, &plan),
        true => current_data::add(&mut files, &plan).map_err(refuse)?,
        false => legacy_data::add(&mut files, &plan).map_err(refuse)?,
    };
    listed.sort_by_key(|(at, _)| *at);
    let mut settings = Settings {
        rule: Some(package.rule.unwrap_or_default()),
        // Otherwise English would become the main language.
        language: package.language.clone().filter(|it| it.as_str() != "en"),
        feedback: package.feedback,
        attempt_seconds: package.attempt_seconds,
        objective: package.objective,
        scale: package.scale,
        part_marks: package.part_marks,
        groups: plan.has_scores.then(|| package.groups.clone()),
        tests: listed.into_iter().map(|(_, test)| test).collect(),
        ..Settings::default()
    };
    files.add_text("problem.yaml", &problem_yaml(slug, &plan));
    texts::add(&mut files, slug, &plan);
    programs::add(&mut files, &plan, &mut settings);
    files.add_text(settings::FILE, &to_yaml(&serde_json::to_value(settings)?));
    if format == ExportFormat::Domjudge {
        let seconds =
            package.limits.map(|it| format!("timelimit = {}\n", it.time_ms as f64 / 1000.0));
        files.add_text("domjudge-problem.ini", &seconds.unwrap_or_default());
        // DOMjudge looks only at the top of the zip.
        return Ok(files.0);
    }

    let mut folder = slug.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_lowercase();
    if folder.is_empty() {
        folder.push_str("problem");
    }
    files.0.iter_mut().for_each(|entry| entry.path = format!("{folder}/{}", entry.path));
    Ok(files.0)
}

fn problem_yaml(slug: &str, plan: &Plan) -> String {
    let package = plan.package;
    // From the slug, so that other judges see a new export as the same problem.
    let (digest, mut bytes) = (Sha256::digest(format!("outjudge {slug}")), [0; 16]);
    bytes.copy_from_slice(&digest[..16]);
    let answers = package.tests.iter().filter_map(|test| test.answer.as_ref());
    let largest = answers.map(|answer| answer.size).max().unwrap_or(0);
    let mut limits = json!({"output": (largest >> 19).max(7) + 1});
    if let Some(stated) = package.limits {
        // The legacy version has no such key, though DOMjudge reads it.
        if !plan.is_legacy() || plan.format == ExportFormat::Domjudge {
            limits["time_limit"] = json!(stated.time_ms as f64 / 1000.0);
        }
        limits["memory"] = json!(stated.memory_mib);
    }
    let version = match plan.format {
        _ if plan.is_legacy() => None,
        ExportFormat::Draft => Some("2023-07-draft"),
        _ => Some("2025-09"),
    };
    // The legacy format has them as the words of one text.
    let keywords = (!package.tags.is_empty()).then(|| match version {
        Some(_) => json!(package.tags),
        None => {
            json!(Vec::from_iter(package.tags.iter().map(|tag| tag.replace(' ', "-"))).join(" "))
        }
    });
    let validation = if plan.is_unbounded() { "custom score" } else { "custom" };
    to_yaml(&json!({
        "problem_format_version": version,
        "validation": (version.is_none() && plan.checker().is_some()).then_some(validation),
        "grading": plan.minimises().then(|| json!({"objective": "min"})),
        "validator_flags": plan.common_flags.as_ref().filter(|flags| !flags.is_empty()),
        "type": if plan.is_scored { "scoring" } else { "pass-fail" },
        "name": texts::name(slug, plan),
        "uuid": uuid::Builder::from_custom_bytes(bytes).into_uuid(),
        "source": package.credit,
        "keywords": keywords,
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
