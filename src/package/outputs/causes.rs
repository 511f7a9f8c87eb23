//! The sentences of a refusal, bounded in length whatever was sent.

use super::{Matcher, Sent};

const MAX_CAUSES: usize = 20;
const MAX_LISTED: usize = 5;
const MAX_SHOWN_CHARACTERS: usize = 120;

impl Matcher {
    pub(super) fn conflict(&self, test: usize, one: &Sent, other: &Sent) -> String {
        let (one, other, test) = (quote(&one.name), quote(&other.name), &self.tests[test].name);
        format!("{one} and {other} differ, and both are for test {}: send only one.", quote(test))
    }

    pub(super) fn ambiguity(&self, file: &Sent, tests: &[usize]) -> String {
        let names = list(tests.iter().map(|test| &self.tests[*test].name));
        let file = quote(&file.name);
        format!("{file} could be for any of the tests {names}: give it its test's full name.")
    }

    pub(super) fn nothing_matched(&self, files: &[Sent], inputs: usize) -> String {
        let cause = if files.is_empty() {
            "No file was sent".to_owned()
        } else if inputs == files.len() {
            "No file matches a test, since these are the inputs and not your outputs".to_owned()
        } else {
            format!("No file matches a test (sent: {})", list(files.iter().map(|file| &file.name)))
        };
        let tests: Vec<_> = match self.secret.as_slice() {
            [] => self.tests.iter().collect(),
            secret => secret.iter().map(|test| &self.tests[*test]).collect(),
        };
        let expected = list(tests.iter().map(|test| format!("{}.out", test.name)));
        format!("{cause}. The names expected are {expected}.")
    }
}

pub fn quote(name: &str) -> String {
    let excess = name.chars().count().saturating_sub(MAX_SHOWN_CHARACTERS);
    let end: String = name.chars().skip(excess).collect();
    format!("`{}{}`", if excess > 0 { "…" } else { "" }, end.replace(char::is_control, "\u{fffd}"))
}

fn list(names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    let shown = Vec::from_iter(names.take(MAX_LISTED).map(|name| quote(name.as_ref()))).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

pub fn shorten(mut causes: Vec<String>) -> Vec<String> {
    if causes.len() > MAX_CAUSES + 1 {
        let more = causes.split_off(MAX_CAUSES).len();
        causes.push(format!("There are {more} more faults like these."));
    }
    causes
}
