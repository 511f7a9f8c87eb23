//! Finds the test that a file is for, among those that a problem has.
//!
//! A test's name depends on what else was in its upload, so a few files alone cannot be named as
//! a whole archive would be.

use std::collections::HashMap;

use super::pairs::{place, test_name};
use super::{SAMPLE_WORDS, role};
use crate::domain::Test;
use crate::package::names::{self, file_name};

pub struct KnownTests<'a> {
    tests: &'a [Test],
    by_name: HashMap<String, usize>,
    /// By each ending of the path that their input had.
    by_origin: HashMap<Vec<String>, Vec<usize>>,
}

/// Whether a path says that its file is an input or an answer.
pub fn has_role(path: &str) -> bool {
    role::of_file(file_name(path)).is_some() || place(path).0.is_some()
}

/// A file's folders and its stem, in lower case and without what only gives its role.
fn parts_of(path: &str) -> Vec<String> {
    let folders = place(path).1.to_lowercase();
    let stem = Some(test_name(path)).filter(|_| !is_only_a_role(path));
    folders.split_terminator('/').map(Into::into).chain(stem.map(|it| it.to_lowercase())).collect()
}

/// As in `3/input.txt`, where the folder is the name.
fn is_only_a_role(path: &str) -> bool {
    role::of_file(file_name(path)).is_some_and(|(_, stem)| stem.is_empty())
}

/// Whether the file's own folder makes it a sample, or a secret test.
fn folder_says_sample(parts: &[String]) -> Option<bool> {
    parts.iter().rev().skip(1).find_map(|folder| match folder.as_str() {
        "secret" => Some(false),
        word => SAMPLE_WORDS.contains(&word).then_some(true),
    })
}

impl<'a> KnownTests<'a> {
    pub fn new(tests: &'a [Test]) -> Self {
        let (mut by_name, mut by_origin) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (position, test) in tests.iter().enumerate() {
            by_name.insert(test.name.to_lowercase(), position);
            let parts = parts_of(&test.origin);
            for start in 0..parts.len().saturating_sub(1) {
                by_origin.entry(parts[start..].to_vec()).or_default().push(position);
            }
        }
        Self { tests, by_name, by_origin }
    }

    /// The longest ending of the path that tells one test wins. A format that names its tests
    /// gives that `name` too.
    pub fn find(&self, path: &str, name: Option<&str>) -> Option<usize> {
        let parts = parts_of(path);
        let sample = folder_says_sample(&parts);
        let fits = |test: &usize| sample.is_none_or(|it| it == self.tests[*test].sample);
        let named =
            |name: &str| self.by_name.get(&names::safe(name).to_lowercase()).copied().filter(fits);
        let by_ending = |start: usize| {
            let (ending, joined) = (&parts[start..], parts[start..].join("-"));
            let only = self.by_origin.get(ending).filter(|it| it.len() == 1).map(|it| it[0]);
            let as_sample = || named(&format!("sample-{joined}")).filter(|_| sample == Some(true));
            named(&joined).or(only).or_else(as_sample)
        };
        (0..parts.len()).find_map(by_ending).or_else(|| named(name?))
    }

    /// The folder that held a whole upload is no part of its names, and may have been `samples`.
    pub fn name_new(path: &str, test: &mut Test) {
        if folder_says_sample(&parts_of(path)) == Some(true) && !test.sample {
            (test.sample, test.name) = (true, format!("sample-{}", test.name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{FileRef, Hash};

    #[test]
    fn a_lone_file_finds_the_test_that_a_whole_archive_made_of_it() {
        let test = |(name, origin): (&str, &str)| Test {
            sample: name.starts_with("sample"),
            origin: origin.into(),
            ..Test::new(name, FileRef { hash: Hash::of(name), size: 1 })
        };
        let tests = [
            ("sample-1", "samples/1.in"),
            ("1", "1.in"),
            ("small-2", "small/2.in"),
            ("large-2", "large/2.in"),
            ("seven", "data/secret/odd/7.in"),
            ("5", "5/input.txt"),
        ]
        .map(test);
        let known = KnownTests::new(&tests);
        for (path, expected) in [
            ("1.ans", Some("1")),
            ("fixes/1.OUT", Some("1")),
            ("output/1.txt", Some("1")),
            ("samples/1.ans", Some("sample-1")),
            ("sample-1.ans", Some("sample-1")),
            ("fixes/large/2.ans", Some("large-2")),
            ("Small-2.in", Some("small-2")),
            ("odd/7.ans", Some("seven")),
            ("5/output.txt", Some("5")),
            ("2.ans", None),
            ("samples/5.in", None),
        ] {
            assert_eq!(known.find(path, None).map(|it| &*tests[it].name), expected, "{path}");
        }
    }
}
