//! What the judge says, in any language. Code makes a [`Text`] with [`text!`], which names a message
//! of `messages/en.ftl`; a [`Locale`] words it when it is read. Nothing here does I/O.

mod check;
mod locales;
mod message;
mod names;
mod speech;
mod tag;

#[cfg(test)]
mod tests;

pub use locales::{ENGLISH_MESSAGES, Locales};
pub use message::{Argument, IntoArgument, Text, coded};
pub use speech::Locale;
pub use tag::LanguageTag;

/// `text!("id", line, name = file.name)`. The id is a literal, so that a test can find every use.
macro_rules! text {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::locale::Text::message($id)
            $(.with(stringify!($name), &$crate::locale::text!(@value $name $($value)?)))*
    };
}

pub(crate) use text;
