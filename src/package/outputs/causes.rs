//! The sentences of a refusal, bounded in length whatever was sent.

use super::{Matcher, Sent};
use crate::locale::{Text, text};

const MAX_CAUSES: usize = 20;
const MAX_LISTED: usize = 5;
const MAX_SHOWN_CHARACTERS: usize = 120;

impl Matcher {
    pub(super) fn conflict(&self, test: usize, one: &Sent, other: &Sent) -> Text {
        let (one, other, test) = (quote(&one.name), quote(&other.name), &self.tests[test].name);
        text!("outputs-conflict", one, other, test = quote(test))
    }

    pub(super) fn ambiguity(&self, file: &Sent, tests: &[usize]) -> Text {
        let names = list(tests.iter().map(|test| &self.tests[*test].name));
        let file = quote(&file.name);
        text!("outputs-ambiguous", file, names)
    }

    pub(super) fn nothing_matched(&self, files: &[Sent], inputs: usize) -> Text {
        let cause = if files.is_empty() {
            text!("outputs-none")
        } else if inputs == files.len() {
            text!("outputs-are-inputs")
        } else {
            text!("outputs-unmatched", names = list(files.iter().map(|file| &file.name)))
        };
        let tests: Vec<_> = match self.secret.as_slice() {
            [] => self.tests.iter().collect(),
            secret => secret.iter().map(|test| &self.tests[*test]).collect(),
        };
        let expected = list(tests.iter().map(|test| format!("{}.out", test.name)));
        text!("outputs-expected", cause, expected)
    }
}

pub fn quote(name: &str) -> String {
    let excess = name.chars().count().saturating_sub(MAX_SHOWN_CHARACTERS);
    let end: String = name.chars().skip(excess).collect();
    format!("`{}{}`", if excess > 0 { "…" } else { "" }, end.replace(char::is_control, "\u{fffd}"))
}

fn list(names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> Text {
    let more = names.len().saturating_sub(MAX_LISTED);
    let shown = Vec::from_iter(names.take(MAX_LISTED).map(|name| quote(name.as_ref()))).join(", ");
    Text::and_more(shown, more)
}

pub fn shorten(mut causes: Vec<Text>) -> Vec<Text> {
    if causes.len() > MAX_CAUSES + 1 {
        let more = causes.split_off(MAX_CAUSES).len();
        causes.push(text!("outputs-more-faults", more));
    }
    causes
}
