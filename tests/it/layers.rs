//! The source keeps to its layers.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// Each may import only those before it.
const LAYERS: [&str; 16] = [
    "locale",
    "domain",
    "compare",
    "scoring",
    "roster",
    "oidc",
    "statement",
    "archive",
    "package",
    "program",
    "store",
    "judging",
    "app",
    "worker",
    "web",
    "cli",
];

/// Every Rust file in a layer: its path from `src`, and its text without comment lines.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if name.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&&*name) {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            sources.push((name, code.collect::<Vec<_>>().join("\n")));
        }
    }
    sources
}

/// The imports of one file that break the order. A path through `super` that reaches the root
/// counts as one through `crate`.
fn bad_imports(name: &str, code: &str) -> Vec<String> {
    let rank = |layer: &str| LAYERS.iter().position(|known| *known == layer);
    let own = name.split('/').next().unwrap();
    let depth = name.trim_end_matches("/mod.rs").split('/').count();
    let from_root = format!(r"\b(?:crate::|(?:super::){{{depth},}})(?:(\w+)|\{{([^;]*)\}};)");
    let (from_root, inner) = (Regex::new(&from_root).unwrap(), Regex::new(r"\{[^{}]*\}").unwrap());
    let mut imported = Vec::new();
    for found in from_root.captures_iter(code) {
        let mut list = found.get(1).or(found.get(2)).unwrap().as_str().to_owned();
        while inner.is_match(&list) {
            list = inner.replace_all(&list, "").into_owned();
        }
        imported.extend(
            list.split(',').filter_map(|item| Some(item.trim().split("::").next()?.to_owned())),
        );
    }
    // The web layer and the worker meet only in the queue.
    imported.retain(|it| rank(it) > rank(own) || (own, it.as_str()) == ("web", "worker"));
    imported
}

/// The layers whose code matches `pattern`.
fn layers_with(pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matching = sources().into_iter().filter(|(_, code)| pattern.is_match(code));
    let mut layers: Vec<_> =
        matching.map(|(name, _)| name.split('/').next().unwrap().to_owned()).collect();
    layers.sort();
    layers.dedup();
    layers
}

#[test]
fn every_form_of_a_bad_import_is_recognised() {
    for (name, code, bad) in [
        ("store/a.rs", "use crate::domain::Hash; crate::app::f();", "app"),
        ("store/a.rs", "use crate::{domain::{a, web}, cli::b};", "cli"),
        ("store/a.rs", "use super::super::web;", "web"),
        ("store/mod.rs", "use super::app;", "app"),
        ("web/api/a.rs", "use crate::worker::start;", "worker"),
    ] {
        assert_eq!(bad_imports(name, code), [bad], "{code}");
    }
}

#[test]
fn modules_import_only_from_those_above_them() {
    for (name, code) in sources() {
        assert!(LAYERS.contains(&name.split('/').next().unwrap()), "{name} is in no layer");
        assert_eq!(bad_imports(&name, &code), [""; 0], "{name} imports from below");
    }
}

#[test]
fn only_the_store_has_sql() {
    let calls = r"sqlx::(query|raw_sql|migrate|sqlite|Sqlite|\{)|use sqlx";
    let statements = r#""\s*(SELECT |INSERT INTO |UPDATE \w+ SET |DELETE FROM |PRAGMA )"#;
    assert_eq!(layers_with(&format!("{calls}|{statements}")), ["store"]);
}

#[test]
fn only_the_program_layer_has_unsafe_code() {
    assert_eq!(layers_with(r"\bunsafe\s*(\{|\(|fn|impl|extern|trait)|unsafe_code"), ["program"]);
}

/// The files, apart from tests, whose code matches `pattern`.
fn files_with(pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matches = |(name, code): &(String, String)| {
        !name.contains("tests") && pattern.is_match(code.split("#[cfg(test)]\nmod").next().unwrap())
    };
    let mut files: Vec<_> = sources().into_iter().filter(matches).map(|(name, _)| name).collect();
    files.sort();
    files
}

#[test]
fn only_the_clock_reads_the_time_of_day() {
    assert_eq!(files_with(r"(SystemTime|Timestamp|Zoned)::now"), ["domain/clock.rs"]);
}

#[test]
fn only_the_policy_asks_what_a_role_allows() {
    assert_eq!(
        files_with(r"[=!]= Role::(Admin|User)|\bRole::(Admin|User) (=>|\|)"),
        ["domain/rights.rs"]
    );
}
