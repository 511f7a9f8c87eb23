//! The OpenAPI document, and what all its operations have in common.

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::routes;

use super::{IN_CONTEST, Json, ROOT, Routes};
use crate::app::SetChanges;
use crate::domain::Verdict;
use crate::store::FinishedContests;
use crate::web::error::ProblemDocument;

/// The schemas of multipart bodies.
const FORMS: [&str; 2] = ["Outputs", "TestSetUpload"];

#[derive(OpenApi)]
#[openapi(components(schemas(ProblemDocument, FinishedContests, SetChanges, Verdict)))]
struct Shared;

/// The bytes of a file.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct File(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_openapi))
}

/// Get this document
#[utoipa::path(get, path = "/openapi.json", tag = "server", security(()), responses((status = 200, description = "OpenAPI 3.1", body = Object)))]
async fn get_openapi() -> Json<&'static Value> {
    Json(document())
}

pub fn document() -> &'static Value {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
        let mut document = json!(super::declared().into_openapi().merge_from(Shared::openapi()));
        document["info"] = json!({
            "title": "outjudge",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Send `Authorization: Bearer TOKEN`. Errors are RFC 9457 problem \
                documents. Lists are `{items, next}`, and take `limit` and `cursor`.",
        });
        document["components"]["securitySchemes"] =
            json!({"token": {"type": "http", "scheme": "bearer"}});
        document["security"] = json!([{"token": []}]);
        for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
            item.as_object_mut()
                .into_iter()
                .flatten()
                .for_each(|(_, operation)| complete(path, operation));
        }
        for form in FORMS {
            let fields = document["components"]["schemas"][form]["properties"].as_object_mut();
            fields.into_iter().flatten().for_each(|(_, schema)| forbid_null(schema));
        }
        document
    });
    &DOCUMENT
}

fn complete(path: &str, operation: &mut Value) {
    let problem = json!({"application/problem+json": {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}});
    operation["responses"]["4XX"] =
        json!({"description": "The request was refused", "content": problem});
    operation["responses"]["5XX"] =
        json!({"description": "The server is busy, full or at fault", "content": problem});
    if path.starts_with(&format!("{ROOT}{IN_CONTEST}/problems")) {
        operation["operationId"] =
            json!(format!("{}_in_contest", operation["operationId"].as_str().unwrap_or_default()));
        operation["tags"] = json!(["contest problems"]);
    }
    let in_path =
        path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
    let mut parameters: Vec<Value> = in_path.map(|name| path_parameter(path, name)).collect();
    let declared = operation["parameters"].as_array().into_iter().flatten();
    parameters.extend(declared.filter(|parameter| parameter["in"] != "path").cloned());
    parameters.iter_mut().for_each(|parameter| forbid_null(&mut parameter["schema"]));
    operation["parameters"] = parameters.into();
}

/// An `Option` is described as nullable, but outside JSON a value can only be left out.
fn forbid_null(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else { return };
    if let Some(Value::Array(types)) = fields.get("type") {
        let only = types.iter().find(|name| *name != "null").cloned();
        fields.insert("type".into(), only.unwrap_or_default());
    }
    if let Some(Value::Array(choices)) = fields.remove("oneOf") {
        let only = choices.into_iter().find(|choice| choice["type"] != "null");
        fields.extend(only.iter().filter_map(Value::as_object).flat_map(Clone::clone));
    }
}

fn path_parameter(path: &str, name: &str) -> Value {
    let schema = match name {
        "version" | "question" | "text" => json!({"type": "integer", "minimum": 1}),
        "id" if !path.contains("/tokens/") => json!({"type": "string", "format": "uuid"}),
        _ => json!({"type": "string", "minLength": 1}),
    };
    json!({"name": name, "in": "path", "required": true, "schema": schema})
}
