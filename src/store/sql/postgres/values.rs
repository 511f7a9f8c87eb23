//! Values on their way to and from PostgreSQL.
//!
//! It can hold no NUL in a text or in JSON, and users can send one. So NUL is stored as U+FFFF and
//! `0`, and U+FFFF, which is no character, as itself and `1`.

use std::borrow::Cow;

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgArgumentBuffer, PgArguments, PgRow, PgTypeInfo};
use sqlx::{Arguments, Decode, Encode, Postgres, Type, TypeInfo, ValueRef};

use crate::store::sql::row::unreadable;
use crate::store::sql::value::in_either_case;
use crate::store::sql::{Cell, Kind, Value};

const MARK: char = '\u{ffff}';
const STORED_NUL: &str = "\u{ffff}0";
const STORED_MARK: &str = "\u{ffff}1";
const NUL_IN_JSON: &str = "\\u0000";
/// The first byte of `jsonb` on the wire. Its text follows.
const JSONB_VERSION: u8 = 1;

fn escape_text(text: String) -> String {
    match text.contains(['\0', MARK]) {
        true => text.replace(MARK, STORED_MARK).replace('\0', STORED_NUL),
        false => text,
    }
}

fn escape_json(json: String) -> String {
    if !json.contains(MARK) && !json.contains(NUL_IN_JSON) {
        return json;
    }
    // After an escaped backslash, `u0000` is plain text.
    let marked = json.replace(MARK, STORED_MARK);
    let pieces = marked.split("\\\\").map(|piece| piece.replace(NUL_IN_JSON, STORED_NUL));
    Vec::from_iter(pieces).join("\\\\")
}

fn unescape<'a>(stored: &'a str, nul: &str) -> Cow<'a, str> {
    match stored.contains(MARK) {
        true => stored.replace(STORED_NUL, nul).replace(STORED_MARK, &MARK.to_string()).into(),
        false => stored.into(),
    }
}

struct Jsonb(String);

impl Type<Postgres> for Jsonb {
    fn type_info() -> PgTypeInfo {
        <serde_json::Value as Type<Postgres>>::type_info()
    }
}

impl Encode<'_, Postgres> for Jsonb {
    fn encode_by_ref(&self, buffer: &mut PgArgumentBuffer) -> Result<IsNull, BoxDynError> {
        buffer.push(JSONB_VERSION);
        buffer.extend_from_slice(self.0.as_bytes());
        Ok(IsNull::No)
    }
}

pub(super) fn arguments(values: Vec<Value>) -> sqlx::Result<PgArguments> {
    let mut arguments = PgArguments::default();
    for value in values {
        let added = match value {
            Value::Null(Kind::Bool) => arguments.add(None::<bool>),
            Value::Null(Kind::Int) => arguments.add(None::<i64>),
            Value::Null(Kind::Real) => arguments.add(None::<f64>),
            Value::Null(Kind::Text) => arguments.add(None::<String>),
            Value::Null(Kind::Json) => arguments.add(None::<Jsonb>),
            Value::Null(Kind::Bytes) => arguments.add(None::<Vec<u8>>),
            Value::Bool(it) => arguments.add(it),
            Value::Int(it) => arguments.add(it),
            Value::Real(it) => arguments.add(it),
            Value::Text(it) => arguments.add(escape_text(it)),
            Value::Json(it) => arguments.add(Jsonb(escape_json(it))),
            Value::Bytes(it) => arguments.add(it),
            Value::Ints(it) => arguments.add(it),
            Value::Texts(it) => arguments.add(Vec::from_iter(it.into_iter().map(escape_text))),
            Value::Containing(text) => {
                let quote = |c: char| match c.is_ascii_punctuation() {
                    true => format!("\\{c}"),
                    false => c.into(),
                };
                arguments.add(escape_text(in_either_case(&text, quote)))
            }
            Value::Unfit(why) => Err(why.into()),
        };
        added.map_err(sqlx::Error::Encode)?;
    }
    Ok(arguments)
}

pub struct Row(pub(super) PgRow);

impl Row {
    pub(in crate::store::sql) fn position(&self, name: &str) -> sqlx::Result<usize> {
        sqlx::ColumnIndex::index(&name, &self.0)
    }

    pub(in crate::store::sql) fn cell(&self, index: usize) -> sqlx::Result<Cell<'_>> {
        let value = sqlx::Row::try_get_raw(&self.0, index)?;
        if value.is_null() {
            return Ok(Cell::Null);
        }
        let kind = value.type_info().into_owned();
        let read = || -> Result<Cell<'_>, BoxDynError> {
            Ok(match kind.name() {
                "BOOL" => Cell::Int(<bool as Decode<Postgres>>::decode(value)?.into()),
                "INT8" | "INT4" => Cell::Int(Decode::<Postgres>::decode(value)?),
                "FLOAT8" => Cell::Real(Decode::<Postgres>::decode(value)?),
                "BYTEA" => Cell::Bytes(value.as_bytes()?),
                "TEXT" => Cell::Text(unescape(value.as_str()?, "\0")),
                "JSONB" => {
                    let text = value.as_bytes()?.strip_prefix(&[JSONB_VERSION]);
                    let text = str::from_utf8(text.ok_or("it is in an unknown form of jsonb")?)?;
                    Cell::Text(unescape(text, NUL_IN_JSON))
                }
                other => return Err(format!("it is of the type {other}").into()),
            })
        };
        read().map_err(|source| unreadable(index, source))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_comes_back_whether_it_is_stored_and_read_as_text_or_in_json(
            text in "(\\x00|\\x{ffff}|\\\\|u0000|[01\"a]){0,12}",
        ) {
            let (stored, json) = (escape_text(text.clone()), escape_json(serde_json::json!(text).to_string()));
            prop_assert!(!stored.contains('\0'));
            prop_assert_eq!(&serde_json::from_str::<String>(&json).unwrap(), &stored);
            prop_assert_eq!(&unescape(&stored, "\0"), &text);
            prop_assert_eq!(serde_json::from_str::<String>(&unescape(&json, NUL_IN_JSON)).unwrap(), text);
        }
    }
}
