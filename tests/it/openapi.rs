//! The API changes only on purpose. `UPDATE_FIXTURES=1 cargo test --test it openapi` accepts a
//! change.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Server;

/// Wording is free to change.
fn without_prose(value: &Value) -> Value {
    let is_prose =
        |key: &str, value: &Value| value.is_string() && ["description", "summary"].contains(&key);
    match value {
        Value::Array(items) => items.iter().map(without_prose).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, value)| !is_prose(key, value));
            kept.map(|(key, value)| (key.clone(), without_prose(value))).collect()
        }
        other => other.clone(),
    }
}

/// Each operation as `METHOD PATH`, with its description.
pub fn operations(document: &Value) -> Vec<(String, Value)> {
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            operations.push((format!("{} {path}", method.to_uppercase()), operation.clone()));
        }
    }
    operations
}

/// A line for each operation and each schema.
fn snapshot(document: &Value) -> Vec<String> {
    let problem = json!({"content": {"application/problem+json":
        {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}}});
    let mut lines = Vec::new();
    for (name, mut operation) in operations(document) {
        for errors in ["4XX", "5XX"] {
            let declared = operation["responses"].as_object_mut().unwrap().remove(errors);
            assert_eq!(declared.as_ref(), Some(&problem), "{name}");
        }
        lines.push(format!("{name} {operation}"));
    }
    let schemas = document["components"]["schemas"].as_object().unwrap();
    lines.extend(schemas.iter().map(|(name, schema)| format!("schema {name} {schema}")));
    lines
}

#[test]
fn operations_parameters_and_schemas_match_the_snapshot() {
    let document = without_prose(&Server::start().anonymous().api_get("/openapi.json").json(200));
    let (schemas, text) = (&document["components"]["schemas"], document.to_string());
    for reference in text.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(schemas[name].is_object(), "the schema {name} is used and not declared");
    }
    let verdicts = json!(["accepted", "wrong_answer", "partial", "missing", "judge_error"]);
    assert_eq!(schemas["Verdict"]["enum"], verdicts);

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/openapi.txt");
    let served = snapshot(&document);
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        fs::write(&path, served.join("\n") + "\n").unwrap();
    }
    let kept: Vec<String> = fs::read_to_string(path).unwrap().lines().map(Into::into).collect();
    let only = |sign: char, these: &[String], those: &[String]| -> String {
        let own = these.iter().filter(|line| !those.contains(line));
        own.map(|line| format!("{sign} {line}\n")).collect()
    };
    let changes = only('-', &kept, &served) + &only('+', &served, &kept);
    assert!(changes.is_empty(), "the API has changed; UPDATE_FIXTURES=1 accepts it:\n{changes}");
}
