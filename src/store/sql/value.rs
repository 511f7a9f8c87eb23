//! What goes into a query.

use serde::Serialize;

/// PostgreSQL has to know the type of every value, also of a null.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Real,
    Text,
    Json,
    Bytes,
}

#[derive(Clone, Debug)]
pub enum Value {
    #[cfg_attr(not(feature = "cluster"), expect(dead_code, reason = "only PostgreSQL asks which"))]
    Null(Kind),
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(String),
    Json(String),
    Bytes(Vec<u8>),
    /// For `json_each`, whose `value` is then of this kind.
    Ints(Vec<i64>),
    Texts(Vec<String>),
    Containing(String),
    /// It could not be turned into a value, for this reason.
    Unfit(String),
}

pub trait Bind {
    const KIND: Kind;

    fn into_value(self) -> Value;
}

macro_rules! bound_as {
    ($kind:ident: $($name:ty),+) => {$(
        impl Bind for $name {
            const KIND: Kind = Kind::$kind;

            fn into_value(self) -> Value {
                Value::$kind(self.into())
            }
        }
    )+};
}

bound_as!(Bool: bool);
bound_as!(Int: i64, u32);
bound_as!(Text: String, &str);
bound_as!(Bytes: Vec<u8>);

impl<T: Bind> Bind for Option<T> {
    const KIND: Kind = T::KIND;

    fn into_value(self) -> Value {
        self.map_or(Value::Null(T::KIND), T::into_value)
    }
}

impl<T: Bind + Clone> Bind for &T {
    const KIND: Kind = T::KIND;

    fn into_value(self) -> Value {
        self.clone().into_value()
    }
}

pub struct Json<T>(pub T);

impl<T: Serialize> Bind for Json<T> {
    const KIND: Kind = Kind::Json;

    fn into_value(self) -> Value {
        serde_json::to_string(&self.0).map_or_else(|why| Value::Unfit(why.to_string()), Value::Json)
    }
}

/// Numbers or texts, as in `id IN (SELECT value FROM json_each($1))`.
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Bind>> Bind for List<I> {
    const KIND: Kind = Kind::Json;

    fn into_value(self) -> Value {
        let (mut ints, mut texts) = (Vec::new(), Vec::new());
        for item in self.0 {
            match item.into_value() {
                Value::Int(number) => ints.push(number),
                Value::Text(text) => texts.push(text),
                other => return Value::Unfit(format!("a list cannot hold {other:?}")),
            }
        }
        if I::Item::KIND == Kind::Int { Value::Ints(ints) } else { Value::Texts(texts) }
    }
}

/// The pattern for `glob` that finds this text anywhere, in either case.
pub struct Containing<'a>(pub &'a str);

impl Bind for Containing<'_> {
    const KIND: Kind = Kind::Text;

    fn into_value(self) -> Value {
        Value::Containing(self.0.into())
    }
}

/// Lets each letter of `text` match in either case, since neither database folds more than A to Z.
/// `quote` is given every other character.
pub(super) fn in_either_case(text: &str, quote: impl Fn(char) -> String) -> String {
    // No name is as long, and SQLite refuses very long patterns.
    let pieces = text.chars().take(256).map(|c| match c.is_alphabetic() {
        true => format!("[{c}{}{}]", c.to_lowercase(), c.to_uppercase()),
        false => quote(c),
    });
    pieces.collect()
}
