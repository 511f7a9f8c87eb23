//! The OpenAPI document as a page.

use std::collections::BTreeMap;

use askama::Template;
use axum::Router;
use axum::routing::get;
use serde_json::Value;

use super::chrome::Chrome;
use super::reader::Local;
use super::{Reply, Routes, show};
use crate::web::api::document;

pub fn routes() -> Routes {
    Router::new().route("/docs/api", get(show_reference))
}

#[derive(Template)]
#[template(path = "api_reference.html")]
struct ReferencePage {
    chrome: Chrome,
    tags: BTreeMap<&'static str, Vec<Operation>>,
    schemas: Vec<Member>,
}

struct Operation {
    method: String,
    path: &'static str,
    summary: &'static str,
    description: &'static str,
    /// Parameters, then the body, then the reply.
    members: Vec<Member>,
}

/// A row of a table, or a schema with its own rows.
struct Member {
    name: String,
    kind: Kind,
    description: &'static str,
    members: Vec<Member>,
}

/// A type in words, ending in the name of a schema if it has one.
#[derive(Default)]
struct Kind {
    words: String,
    schema: &'static str,
}

fn text(value: &'static Value) -> &'static str {
    value.as_str().unwrap_or_default()
}

fn entries(value: &'static Value) -> impl Iterator<Item = (&'static String, &'static Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &'static Value) -> impl Iterator<Item = &'static Value> {
    value.as_array().into_iter().flatten()
}

fn kind_of(schema: &'static Value) -> Kind {
    let prefixed =
        |prefix: &str, inner: Kind| Kind { words: format!("{prefix}{}", inner.words), ..inner };
    if let Some(name) = text(&schema["$ref"]).strip_prefix("#/components/schemas/") {
        return Kind { words: String::new(), schema: name };
    }
    if let Some(inner) = items(&schema["oneOf"]).find(|it| it["type"] != "null") {
        return prefixed("null or ", kind_of(inner));
    }
    if schema["items"].is_object() {
        return prefixed("list of ", kind_of(&schema["items"]));
    }
    let words: Vec<&str> = match (&schema["enum"], &schema["type"]) {
        (choices @ Value::Array(_), _) | (_, choices @ Value::Array(_)) => {
            items(choices).map(text).collect()
        }
        (_, only) => vec![only.as_str().unwrap_or("object")],
    };
    Kind { words: words.join(" or "), ..Kind::default() }
}

fn member(name: String, schema: &'static Value, description: &'static Value) -> Member {
    Member {
        name,
        kind: kind_of(schema),
        description: text(description),
        members: properties(schema),
    }
}

fn properties(schema: &'static Value) -> Vec<Member> {
    let own = entries(&schema["properties"])
        .map(|(name, it)| member(name.clone(), it, &it["description"]));
    let inherited = items(&schema["allOf"]).flat_map(|part| {
        let named =
            text(&part["$ref"]).strip_prefix('#').and_then(|pointer| document().pointer(pointer));
        properties(named.unwrap_or(part))
    });
    let of_items = schema.get("items").map(properties).unwrap_or_default();
    own.chain(inherited).chain(of_items).collect()
}

fn describe(path: &'static str, method: &str, operation: &'static Value) -> Operation {
    let parameters = items(&operation["parameters"]).filter(|it| it["in"] != "path");
    let parameters = parameters.map(|it| {
        member(
            format!("{} ({})", text(&it["name"]), text(&it["in"])),
            &it["schema"],
            &it["description"],
        )
    });
    let body = entries(&operation["requestBody"]["content"]);
    let body =
        body.map(|(media, it)| member(format!("body ({media})"), &it["schema"], &Value::Null));
    let replies = entries(&operation["responses"]).filter(|(status, _)| status.starts_with('2'));
    let replies = replies.map(|(status, reply)| match entries(&reply["content"]).next() {
        Some((media, it)) => {
            member(format!("{status} ({media})"), &it["schema"], &reply["description"])
        }
        None => {
            Member { kind: Kind::default(), ..member(status.clone(), reply, &reply["description"]) }
        }
    });
    Operation {
        method: method.to_uppercase(),
        path,
        summary: text(&operation["summary"]),
        description: text(&operation["description"]),
        members: parameters.chain(body).chain(replies).collect(),
    }
}

async fn show_reference(chrome: Chrome) -> Reply {
    let mut tags: BTreeMap<&str, Vec<Operation>> = BTreeMap::new();
    for (path, item) in entries(&document()["paths"]) {
        for (method, operation) in entries(item) {
            tags.entry(text(&operation["tags"][0]))
                .or_default()
                .push(describe(path, method, operation));
        }
    }
    let schemas = entries(&document()["components"]["schemas"]);
    let schemas = schemas.map(|(name, it)| member(name.clone(), it, &it["description"])).collect();
    show(ReferencePage { chrome, tags, schemas })
}
