//! One import in progress: the files, the package so far, and what is wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use super::names::{self, Unique};
use super::{Extent, Package, PackageError, PackageTest};
use crate::archive::{self, ArchiveError, Budget, Content, Entry, Scratch};
use crate::domain::{Hash, Limits, Note, NoteKind, Size};
use crate::locale::LanguageTag;

pub const MAX_TESTS: usize = 10_000;
/// Statements, settings and programs are held in memory.
const MAX_TEXT: u64 = 8 << 20;
const MAX_ALL_TEXT: u64 = 64 << 20;
/// Messages quote the package.
const MAX_MESSAGE: usize = 1500;

/// Readers record faults and go on, so that one refusal lists them all.
pub struct Import<'a> {
    pub package: Package,
    pub extent: Extent,
    pub attachment_names: Unique,
    /// The language of the translation that is being read.
    pub translating: Option<LanguageTag>,
    files: BTreeMap<String, Content>,
    used: BTreeSet<String>,
    faults: Vec<String>,
    failure: Option<ArchiveError>,
    text_left: u64,
    /// Files out of an inner archive, which may not be opened in turn.
    nested: BTreeSet<Hash>,
    pub scratch: &'a Scratch,
    budget: &'a mut Budget,
}

impl<'a> Import<'a> {
    pub fn new(scratch: &'a Scratch, budget: &'a mut Budget) -> Self {
        Self {
            package: Package::default(),
            extent: Extent::Whole,
            attachment_names: Unique::default(),
            translating: None,
            files: BTreeMap::new(),
            used: BTreeSet::new(),
            faults: Vec::new(),
            failure: None,
            text_left: MAX_ALL_TEXT,
            nested: BTreeSet::new(),
            scratch,
            budget,
        }
    }

    pub fn fault(&mut self, text: impl Into<String>) {
        self.faults.push(shorten(text.into()));
    }

    pub fn note(&mut self, kind: NoteKind, text: impl Into<String>) {
        self.package.report.push(Note::new(kind, shorten(text.into())));
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some() || !self.faults.is_empty()
    }

    fn check<T>(&mut self, result: Result<T, impl Into<ArchiveError>>) -> Option<T> {
        result.map_err(|error| self.failure.get_or_insert(error.into())).ok()
    }

    pub fn into_result(mut self) -> Result<Package, PackageError> {
        let mut seen = BTreeSet::new();
        self.faults.retain(|fault| seen.insert(fault.clone()));
        seen.clear();
        self.package.report.retain(|note| seen.insert(note.text.clone()));
        match self.failure {
            Some(error) => Err(error.into()),
            None if self.faults.is_empty() => Ok(self.package),
            None => {
                let Package { mut tests, programs, .. } = self.package;
                let has_scorer = programs.checker.is_some_and(|checker| checker.is_scorer());
                tests
                    .retain(|it| it.answer.is_none() && programs.solvers.is_empty() && !has_scorer);
                let unanswered = tests.into_iter().map(|test| test.origin).collect();
                Err(PackageError::Faults { faults: self.faults, unanswered })
            }
        }
    }

    pub fn add_file(&mut self, Entry { path, content }: Entry) {
        let hash = content.hash;
        if self.files.insert(path.clone(), content).is_some_and(|other| other.hash != hash) {
            self.fault(format!("`{path}` is there twice, with different content"));
        }
    }

    /// The path of a file with nothing in it, for a test that names no input or answer.
    pub fn empty_file(&mut self) -> String {
        let mut path = "empty".to_owned();
        while self.peek(&path).is_some_and(|content| content.size > 0) {
            path.push('_');
        }
        self.add_file(Entry { path: path.clone(), content: Content::from_bytes("") });
        path
    }

    pub fn rename(&mut self, from: &str, path: String) {
        if let Some(content) = self.files.remove(from) {
            self.add_file(Entry { path, content });
        }
    }

    /// Makes `folder` the top, and gives the paths that are left outside.
    pub fn enter(&mut self, folder: &str) -> Vec<String> {
        let mut outside = Vec::new();
        for (path, content) in std::mem::take(&mut self.files) {
            match path.strip_prefix(folder) {
                Some(inside) => drop(self.files.insert(inside.to_owned(), content)),
                None => outside.push(path),
            }
        }
        outside
    }

    /// Replaces an inner archive by its files, put under `folder`.
    pub fn open_archive(&mut self, path: &str, folder: &str) {
        let Some(content) = self.files.remove(path) else {
            return self.fault(format!("the archive `{path}` is missing"));
        };
        if self.nested.contains(&content.hash) {
            return self
                .fault(format!("`{path}` is nested too deep: one level of archives is read"));
        }
        let unpacked = archive::unpack(path, &content, self.scratch, self.budget);
        for Entry { path, content } in self.check(unpacked).unwrap_or_default() {
            self.nested.insert(content.hash);
            self.add_file(Entry { path: format!("{folder}{path}"), content });
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn peek(&self, path: &str) -> Option<&Content> {
        self.files.get(path)
    }

    fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &String> {
        let onwards = self.files.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        onwards.map(|(path, _)| path).take_while(move |path| path.starts_with(prefix))
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.starting_with(folder).next().is_some()
    }

    /// Every path that starts with `prefix`, in order.
    pub fn paths(&self, prefix: &str) -> Vec<String> {
        self.starting_with(prefix).cloned().collect()
    }

    /// The first of these that is there.
    pub fn first<S: AsRef<str>>(&self, paths: impl IntoIterator<Item = S>) -> Option<S> {
        paths.into_iter().find(|path| self.has(path.as_ref()))
    }

    /// The file of this name that lies nearest to the top.
    pub fn anywhere(&self, name: &str) -> Option<String> {
        let found = self.files.keys().filter(|path| names::file_name(path) == name);
        found.min_by_key(|path| path.len()).cloned()
    }

    /// Files that nothing takes are reported as ignored.
    pub fn take(&mut self, path: &str) -> Option<Content> {
        let content = self.files.get(path)?.clone();
        self.used.insert(path.to_owned());
        Some(content)
    }

    pub fn unused(&self) -> Vec<String> {
        self.files.keys().filter(|path| !self.used.contains(*path)).cloned().collect()
    }

    /// Takes a file as text, whatever editor saved it, with its line ends as they are.
    pub fn verbatim(&mut self, path: &str) -> Option<String> {
        let content = self.take(path)?;
        if content.size > MAX_TEXT.min(self.text_left) {
            self.fault(format!(
                "`{path}` is too large: statements, settings and programs may have {} each, {} in all",
                Size(MAX_TEXT),
                Size(MAX_ALL_TEXT)
            ));
            return None;
        }
        self.text_left -= content.size;
        let bytes = self.check(content.head(MAX_TEXT))?;
        let unmarked = match str::from_utf8(&bytes) {
            Ok(_) => encoding_rs::UTF_8,
            Err(_) => encoding_rs::WINDOWS_1252,
        };
        Some(unmarked.decode(&bytes).0.replace('\0', ""))
    }

    /// As [`Self::verbatim`], with LF for every line end.
    pub fn text(&mut self, path: &str) -> Option<String> {
        Some(self.verbatim(path)?.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Adds a secret test of weight 1. An answer that is not there is left to a solver.
    pub fn add_test(&mut self, name: &str, input: &str, answer: &str) -> Option<&mut PackageTest> {
        if self.package.tests.len() == MAX_TESTS {
            let fault = format!("the package has more than the limit of {MAX_TESTS} tests");
            if self.faults.last() != Some(&fault) {
                self.fault(fault);
            }
            return None;
        }
        // A file that serves several tests is sent to users once for each.
        let again = [input, answer].into_iter().filter(|path| self.used.contains(*path));
        let again = again.filter_map(|path| self.peek(path)).map(|content| content.size).sum();
        let spent = self.budget.spend(again);
        self.check(spent)?;
        let answer = self.take(answer);
        let Some(content) = self.take(input) else {
            self.fault(format!("the input `{input}` is missing"));
            return None;
        };
        self.package.tests.push(PackageTest {
            name: name.to_owned(),
            sample: false,
            group: None,
            weight: 1.0,
            input: content,
            answer,
            origin: input.to_owned(),
            rule: None,
            checker_args: Vec::new(),
            validator_args: Vec::new(),
            judged_answer: None,
            target: None,
        });
        self.package.tests.last_mut()
    }

    pub fn answer_without_input(&mut self, path: &str) {
        match self.take(path).filter(|_| self.extent == Extent::Part) {
            Some(content) => self.package.lone_answers.push(Entry { path: path.into(), content }),
            None => self.fault(format!("`{path}` is an answer without an input")),
        }
    }

    /// Sets the limits that are stated and usable.
    pub fn set_limits(&mut self, seconds: Option<f64>, mebibytes: Option<f64>) {
        let mut usable = |value: Option<f64>, most: f64, what: &str| {
            if let Some(value) = value.filter(|value| !(*value > 0.0 && *value <= most)) {
                self.note(NoteKind::Warning, format!("The {what} of {value} is not usable."));
                return None;
            }
            value
        };
        let seconds = usable(seconds, 3600.0, "time limit in seconds");
        let mebibytes = usable(mebibytes, 1_048_576.0, "memory limit in MiB");
        let default = Limits::default();
        self.package.limits = seconds.or(mebibytes).map(|_| Limits {
            time_ms: seconds.map_or(default.time_ms, |it| (it * 1000.0).round().max(1.0) as u64),
            memory_mib: mebibytes.map_or(default.memory_mib, |it| it.ceil() as u64),
        });
    }

    pub fn refuse_multi_pass(&mut self, path: &str) {
        self.fault(format!(
            "`{path}` makes the problem multi-pass, which one output cannot answer"
        ));
    }

    pub fn refuse_interactive(&mut self, path: &str) {
        self.fault(format!(
            "`{path}` makes the problem interactive, which cannot be judged from outputs alone"
        ));
    }
}

fn shorten(mut text: String) -> String {
    if text.len() > MAX_MESSAGE {
        text.truncate(text.floor_char_boundary(MAX_MESSAGE));
        text.push('…');
    }
    text.replace(char::is_control, " ")
}
