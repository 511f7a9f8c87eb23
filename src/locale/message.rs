//! Words that have no language yet.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::Locales;

/// It is displayed and serialised in English, as the API and the command line need it. Use
/// [`coded`] to store it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Text(pub(super) Form);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Form {
    /// The same in every language: a name, a checker's words, or a hint that the first release stored.
    Plain(String),
    Lines(Vec<Form>),
    Message {
        code: Cow<'static, str>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        with: BTreeMap<Cow<'static, str>, Value>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Value {
    Number(f64),
    Text(Form),
    #[serde(skip)]
    Markup(String),
}

/// What fills one gap in a message.
pub struct Argument(Value);

impl Argument {
    /// It goes into a page unescaped.
    pub fn markup(html: String) -> Self {
        Self(Value::Markup(html))
    }
}

pub trait IntoArgument {
    fn argument(&self) -> Argument;
}

impl<T: IntoArgument + ?Sized> IntoArgument for &T {
    fn argument(&self) -> Argument {
        T::argument(self)
    }
}

macro_rules! arguments {
    ($($kind:ty),+ => |$it:ident| $value:expr) => {$(
        impl IntoArgument for $kind {
            fn argument(&self) -> Argument {
                let $it = self;
                Argument($value)
            }
        }
    )+};
}

arguments!(i32, i64, u32, u64, usize => |number| Value::Number(*number as f64));
arguments!(f64 => |number| Value::Number(*number));
arguments!(str, String, char => |plain| Value::Text(Form::Plain(plain.to_string())));
arguments!(Text => |text| Value::Text(text.0.clone()));

impl Text {
    pub const fn message(id: &'static str) -> Self {
        Self(Form::Message { code: Cow::Borrowed(id), with: BTreeMap::new() })
    }

    pub fn with(mut self, name: &'static str, value: &dyn IntoArgument) -> Self {
        if let Form::Message { with, .. } = &mut self.0 {
            with.insert(name.into(), value.argument().0);
        }
        self
    }

    pub fn lines(lines: Vec<Self>) -> Self {
        Self(Form::Lines(lines.into_iter().map(|line| line.0).collect()))
    }

    pub fn into_lines(self) -> Vec<Self> {
        match self.0 {
            Form::Lines(lines) => lines.into_iter().map(Self).collect(),
            other => vec![Self(other)],
        }
    }

    /// The first names, and how many more there are.
    pub fn and_more(names: String, more: usize) -> Self {
        if more == 0 { names.into() } else { super::text!("names-and-more", names, more) }
    }
}

impl From<String> for Text {
    fn from(plain: String) -> Self {
        Self(Form::Plain(plain))
    }
}

impl From<&str> for Text {
    fn from(plain: &str) -> Self {
        plain.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(plain: &String) -> Self {
        plain.clone().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Locales::english().say(self))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// For `serialize_with`: keeps a message's code and arguments, so that it can be read in any language.
pub fn coded<S: Serializer>(text: &Option<Text>, serializer: S) -> Result<S::Ok, S::Error> {
    text.as_ref().map(|text| &text.0).serialize(serializer)
}
