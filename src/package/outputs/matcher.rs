//! An index from the names that people use to the tests that they mean.

use std::collections::{HashMap, HashSet};

use super::Target;
use super::names::{FileName, Role, Words, fold, is_number};
use crate::domain::Hash;

/// Built once for a test set. Finding a file's test takes a few lookups, however many there are.
#[derive(Debug, Default)]
pub struct Matcher {
    pub(super) tests: Vec<Test>,
    pub(super) secret: Vec<usize>,
    pub(super) positions: HashMap<String, usize>,
    pub(super) inputs: HashSet<Hash>,
    /// By all the words of the name.
    names: HashMap<String, Vec<usize>>,
    /// By what people shorten the name to: `big-02` and `data2` both to `2`.
    short_names: HashMap<String, Vec<usize>>,
    /// The starts of names that a folder can stand for, such as the `big` of `big-02`.
    groups: HashSet<String>,
    vocabulary: HashSet<String>,
}

#[derive(Debug)]
pub(super) struct Test {
    pub name: String,
    pub sample: bool,
    pub input: Hash,
    /// As in `no-answer-3`, where the word says nothing about a file.
    pub has_role_word: bool,
}

pub(super) struct Found<'a> {
    /// Several, if the name could mean any of them.
    pub tests: &'a [usize],
    /// The name had further words, which mean nothing here.
    pub is_loose: bool,
}

impl Matcher {
    pub fn new<'a>(tests: impl Iterator<Item = Target<'a>>) -> Self {
        let mut matcher = Self::default();
        tests.for_each(|test| matcher.add(test));
        matcher
    }

    fn add(&mut self, Target { name, sample, input }: Target<'_>) {
        let (position, folded) = (self.tests.len(), fold(name));
        let whole = Words::of(&folded);
        let words = whole.words.iter().copied();
        self.names.entry(key(whole.says_sample, words.clone())).or_default().push(position);
        self.vocabulary.extend(words.clone().map(str::to_owned));

        let mut short = vec![
            key(sample, words.clone().filter(|word| !is_filler(word))),
            key(sample, words.filter(|word| is_number(word))),
            key(sample, []),
        ];
        for (cut, _) in folded.match_indices(['-', '.']) {
            let (group, rest) = (Words::of(&folded[..cut]), Words::of(&folded[cut..]));
            self.groups.insert(key(group.says_sample, group.words));
            short.push(key(sample, rest.words.into_iter().filter(|word| !is_filler(word))));
        }
        short.sort_unstable();
        short.dedup();
        for name in short.into_iter().filter(|name| !name.is_empty()) {
            self.short_names.entry(name).or_default().push(position);
        }

        self.secret.extend((!sample).then_some(position));
        self.positions.insert(name.to_owned(), position);
        self.inputs.insert(input);
        let has_role_word = whole.role != Role::Unsaid;
        self.tests.push(Test { name: name.to_owned(), sample, input, has_role_word });
    }

    pub(super) fn find(&self, path: &str, name: &FileName<'_>) -> Option<Found<'_>> {
        let (file, folders) = name.parts.split_last()?;
        // In a group's folder, `1.out` is that group's test 1 or nothing.
        let parent = folders.last();
        let in_samples = parent.is_some_and(|folder| folder.says_sample && folder.words.is_empty());
        let in_group = in_samples
            || parent.is_some_and(|folder| {
                self.groups.contains(&key(folder.says_sample, folder.words.iter().copied()))
            });
        let is_bare = file.words.first().is_none_or(|word| is_number(word)) && !file.says_sample;

        // Each reading has one folder fewer than the one before.
        let readings = |needs_parent: bool| {
            (0..name.parts.len() - usize::from(needs_parent)).map(|start| &name.parts[start..])
        };
        let needs_parent = in_samples || (in_group && is_bare);
        let by_name =
            readings(needs_parent).find_map(|parts| look_up(&self.names, parts, |_| true));
        if let Some(tests) = by_name {
            return Some(Found { tests: self.spelled_in(path, tests), is_loose: false });
        }
        let needs_parent = in_group && !file.says_sample;
        let by_short_name = readings(needs_parent)
            .find_map(|parts| look_up(&self.short_names, parts, |word| !is_filler(word)));
        if let Some(tests) = by_short_name {
            return Some(Found { tests, is_loose: false });
        }
        if needs_parent {
            return None;
        }
        let tests = self.names.get(&key(file.says_sample, self.known_words(&file.words)?));
        // Polygon numbers its samples along with the other tests.
        let as_sample = || self.names.get(&key(true, file.words.iter().copied()));
        let tests = tests.or_else(|| as_sample().filter(|_| name.role == Role::Answer))?;
        Some(Found { tests: self.spelled_in(path, tests), is_loose: true })
    }

    pub(super) fn numbered(&self, number: &str) -> Option<&[usize]> {
        let key = key(false, [number]);
        self.names.get(&key).or(self.short_names.get(&key)).map(Vec::as_slice)
    }

    /// Without the user's own words at either end, as in `my-game-7-final`.
    fn known_words<'a>(&self, words: &[&'a str]) -> Option<Vec<&'a str>> {
        let is_known = |word: &&str| is_number(word) || self.vocabulary.contains(*word);
        let first = words.iter().position(is_known)?;
        // The letter of `7b` is part of a test's name, even of one that is not here.
        let last = words.iter().rposition(|word| is_known(word) || word.len() == 1)?;
        Some(words[first..=last].to_vec())
    }

    /// Of tests with the same words, such as `1` and `01`, the one whose name the path holds.
    fn spelled_in<'a>(&self, path: &str, tests: &'a [usize]) -> &'a [usize] {
        if tests.len() == 1 {
            return tests;
        }
        let path = path.replace(['/', '\\'], "-");
        let file = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        // The name that ends last is nearest to the file; of those, the longest says most.
        let place = |test: &usize| {
            let name = &self.tests[*test].name;
            let start = file.rfind(name.as_str())?;
            let is_cut = file[..start].ends_with(|c: char| c.is_ascii_digit()) && is_number(name);
            (!is_cut).then_some((start + name.len(), name.len()))
        };
        let best = tests.iter().filter_map(|test| Some((place(test)?, test))).max();
        best.map_or(tests, |(_, test)| std::slice::from_ref(test))
    }
}

fn look_up<'a>(
    index: &'a HashMap<String, Vec<usize>>,
    parts: &[Words<'_>],
    keep: impl Fn(&&str) -> bool,
) -> Option<&'a [usize]> {
    let words = parts.iter().flat_map(|part| part.words.iter().copied()).filter(keep);
    index.get(&key(parts.iter().any(|part| part.says_sample), words)).map(Vec::as_slice)
}

/// Names say "sample" in any place, so it is marked at the front.
fn key<'a>(sample: bool, words: impl IntoIterator<Item = &'a str>) -> String {
    let mut key = String::with_capacity(32);
    key.extend(sample.then_some('#'));
    key.extend(words.into_iter().flat_map(|word| [word, " "]));
    key
}

fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "test" | "tests" | "case" | "testcase" | "data" | "secret" | "group" | "subtask" | "batch"
    )
}
