//! Finds the test that a file is for, among those that a problem has.
//!
//! A test's name depends on what else was in its upload, so a few files alone cannot be named as
//! a whole archive would be.

use std::collections::{HashMap, HashSet};

use super::pairs::{place, test_name};
use super::{SAMPLE_WORDS, role};
use crate::domain::{Hash, Test};
use crate::package::Package;
use crate::package::names::{self, file_name};

/// Words that say nothing about which tests a folder holds.
const FILLERS: [&str; 8] =
    ["test", "tests", "data", "testdata", "case", "cases", "testcases", "files"];

pub struct KnownTests<'a> {
    tests: &'a [Test],
    by_name: HashMap<String, usize>,
    /// By each ending of the path that their input had, down to one folder and the stem.
    by_origin: HashMap<Vec<String>, Vec<usize>>,
    /// By their input's folders and stem, exactly as those were written.
    by_exact_origin: HashMap<Vec<String>, Vec<usize>>,
    /// The last test of each folder, by each ending of the folder's path.
    by_folder: HashMap<Vec<String>, usize>,
    /// The folder around the upload, and whether it may be one of samples.
    wrapper: (String, bool),
    /// For the upload's secret tests and its samples: how many folders they all share.
    shared_folders: [usize; 2],
}

/// What a file of an upload is for.
#[derive(Debug, PartialEq)]
pub enum Place {
    /// With the folder that had to be passed over to find it, if that may have meant something.
    Known { test: usize, despite: Option<String> },
    /// With the test beside which it belongs, if its folder has one.
    New { name: String, sample: bool, beside: Option<usize>, origin: String },
}

/// Whether a path says that its file is an input or an answer.
pub fn has_role(path: &str) -> bool {
    role::of_file(file_name(path)).is_some() || place(path).0.is_some()
}

/// A file's folders and its stem, without what only gives its role.
fn parts_of(path: &str) -> Vec<String> {
    let stem = Some(test_name(path)).filter(|_| !is_only_a_role(path));
    place(path).1.split_terminator('/').map(Into::into).chain(stem).collect()
}

fn folded(parts: &[String]) -> Vec<String> {
    parts.iter().map(|part| part.to_lowercase()).collect()
}

/// As in `3/input.txt`, where the folder is the name.
fn is_only_a_role(path: &str) -> bool {
    role::of_file(file_name(path)).is_some_and(|(_, stem)| stem.is_empty())
}

fn telling_words(folder: &str) -> Vec<String> {
    let words = folder.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !FILLERS.contains(&&**word)).collect()
}

/// Whether one of these folders makes a file a sample, or a secret test.
fn says_sample(folders: &[String]) -> Option<bool> {
    folders.iter().rev().find_map(|folder| match &telling_words(folder)[..] {
        [word] if word == "secret" => Some(false),
        [word] if SAMPLE_WORDS.contains(&&**word) => Some(true),
        _ => None,
    })
}

fn only(tests: Option<&Vec<usize>>) -> Option<usize> {
    tests.filter(|tests| tests.len() == 1).map(|tests| tests[0])
}

impl<'a> KnownTests<'a> {
    pub fn new(tests: &'a [Test], upload: &Package) -> Self {
        let secret = tests.iter().filter(|test| !test.sample);
        let secret: HashSet<Hash> = secret.map(|test| test.input.hash).collect();
        // A whole problem can lie in a folder called `example`.
        let may_be_samples = !upload.tests.iter().any(|test| secret.contains(&test.input.hash));
        let mut known = Self {
            tests,
            by_name: HashMap::new(),
            by_origin: HashMap::new(),
            by_exact_origin: HashMap::new(),
            by_folder: HashMap::new(),
            wrapper: (upload.folder.clone(), may_be_samples),
            shared_folders: [0; 2],
        };
        for (position, test) in tests.iter().enumerate() {
            known.by_name.insert(test.name.to_lowercase(), position);
            let exact = parts_of(&test.origin);
            let (parts, folders) = (folded(&exact), exact.len().saturating_sub(1));
            for start in 0..folders {
                known.by_origin.entry(parts[start..].to_vec()).or_default().push(position);
                known.by_folder.insert(parts[start..folders].to_vec(), position);
            }
            known.by_exact_origin.entry(exact).or_default().push(position);
        }
        let paths = upload.tests.iter().map(|test| (&test.origin, test.sample));
        let paths = paths.chain(upload.lone_answers.iter().map(|file| (&file.path, false)));
        let paths: Vec<_> = paths.map(|(path, sample)| known.read(path, sample)).collect();
        known.shared_folders = [false, true].map(|sample| {
            let alike = paths.iter().filter(|(_, is)| (*is == Some(true)) == sample);
            let folders = alike.map(|(parts, _)| &parts[..parts.len().saturating_sub(1)]);
            let shared =
                folders.reduce(|a, b| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]);
            shared.map_or(0, <[String]>::len)
        });
        known
    }

    /// The parts of a path in the upload, and whether it must be a sample or a secret test.
    fn read(&self, path: &str, is_sample: bool) -> (Vec<String>, Option<bool>) {
        let (wrapper, may_be_samples) = &self.wrapper;
        let parts = parts_of(&format!("{wrapper}{path}"));
        let folders = &parts[..parts.len().saturating_sub(1)];
        let passed = if *may_be_samples { 0 } else { place(wrapper).1.matches('/').count() };
        let sample = says_sample(folders.get(passed..).unwrap_or_default());
        (parts, is_sample.then_some(true).or(sample))
    }

    /// For a format that names its tests.
    pub fn find_named(&self, origin: &str, name: &str) -> Option<usize> {
        let by_origin = only(self.by_exact_origin.get(&parts_of(origin)));
        by_origin.or(self.by_name.get(&name.to_lowercase()).copied())
    }

    /// The longest ending of the path that tells one test wins. A folder is passed over only if
    /// all the upload's files of its kind lie in it, and the problem has no tests from it.
    pub fn find(&self, path: &str, is_sample: bool) -> Place {
        let (parts, sample) = self.read(path, is_sample);
        let (lower, folders) = (folded(&parts), parts.len().saturating_sub(1));
        let fits = |test: &usize| sample.is_none_or(|it| it == self.tests[*test].sample);
        let named = |name: &str| self.by_name.get(&names::safe(name).to_lowercase()).copied();
        let last_start = self.shared_folders[usize::from(sample == Some(true))].min(folders);
        let (mut name, mut beside, mut start) = (String::new(), None, 0);
        for passed in 0..=last_start {
            (name, start) = (parts[passed..].join("-"), passed);
            let as_written = named(&name).filter(|test| self.tests[*test].name == name);
            let found = (as_written.or(only(self.by_exact_origin.get(&parts[passed..]))))
                .or(named(&name))
                .filter(fits)
                .or(only(self.by_origin.get(&lower[passed..])));
            if let Some(test) = found {
                return Self::known(test, &parts[..passed]);
            }
            beside = self.by_folder.get(&lower[passed..folders]).copied();
            if let Some(other) = beside.map(|test| &self.tests[test]) {
                let stem = parts_of(&other.origin).pop().unwrap_or_default();
                if let Some(prefix) = other.name.strip_suffix(&names::safe(&stem)) {
                    name = format!("{prefix}{}", parts[folders]);
                }
                break;
            }
        }
        let sample = beside.map_or(sample == Some(true), |test| self.tests[test].sample);
        if sample && !super::has_sample_word(&name) && beside.is_none() {
            name.insert_str(0, "sample-");
        }
        match named(&name).filter(|test| self.tests[*test].sample == sample || is_sample) {
            Some(test) => Self::known(test, &parts[..start]),
            None => {
                let whole = format!("{}{path}", self.wrapper.0);
                let first = parts.get(start).map(|part| format!("{part}/")).unwrap_or_default();
                let origin = whole.find(&first).map_or(file_name(path), |at| &whole[at..]);
                let name = if name.is_empty() { "1".into() } else { names::safe(&name) };
                Place::New { name, sample, beside, origin: origin.into() }
            }
        }
    }

    fn known(test: usize, passed: &[String]) -> Place {
        let tells = |folder: &&String| {
            !telling_words(folder).is_empty() && says_sample(&[(*folder).clone()]).is_none()
        };
        Place::Known { test, despite: passed.iter().rfind(tells).cloned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::{Content, Entry};
    use crate::domain::FileRef;

    #[test]
    fn a_few_files_find_the_tests_that_a_whole_archive_would_make_of_them() {
        let test = |(name, origin): (&str, &str)| Test {
            sample: name.starts_with("sample"),
            origin: origin.into(),
            ..Test::new(name, FileRef { hash: Hash::of(name), size: 1 })
        };
        let tests = [
            ("sample-1", "sample_tests/1.in"),
            ("1", "1.in"),
            ("small-2", "small/2.in"),
            ("large-2", "large/2.in"),
            ("seven", "data/secret/odd/7.in"),
            ("5", "5/input.txt"),
            ("a_b", "a_b.in"),
            ("a_b-2", "a b.in"),
        ]
        .map(test);
        for (paths, expected) in [
            ("1.ans", "1"),
            ("fixes/1.OUT", "1, despite fixes"),
            ("tests/1.out", "1"),
            ("output/1.txt", "1"),
            ("samples/1.ans", "sample-1"),
            ("Sample tests/1.ans", "sample-1"),
            ("sample-1.ans", "sample-1"),
            ("fixes/large/2.ans", "large-2, despite fixes"),
            ("Small-2.in", "small-2"),
            ("odd/7.ans", "seven"),
            ("5/output.txt", "5"),
            ("a b.ans", "a_b-2"),
            ("2.ans", "new 2"),
            ("6/output.txt", "new 6"),
            ("small/1.ans", "new small-1"),
            ("samples/5.in", "new sample-5"),
            ("sample_tests/5.in", "new sample-5"),
            ("hard/1.ans|1.ans", "new hard-1"),
        ] {
            let answer =
                |path: &str| Entry { path: path.into(), content: Content::from_bytes(vec![]) };
            let lone_answers: Vec<Entry> = paths.split('|').map(answer).collect();
            let upload = Package { lone_answers, ..Package::default() };
            let found =
                match KnownTests::new(&tests, &upload).find(&upload.lone_answers[0].path, false) {
                    Place::Known { test, despite: None } => tests[test].name.clone(),
                    Place::Known { test, despite: Some(it) } => {
                        format!("{}, despite {it}", tests[test].name)
                    }
                    Place::New { name, .. } => format!("new {name}"),
                };
            assert_eq!(found, expected, "{paths}");
        }
    }
}
