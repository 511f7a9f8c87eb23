//! The headers of a C or C++ program: those in its package, and those that the judge supplies.

use std::collections::BTreeMap;

use super::miss;
use crate::domain::{Language, Note, NoteKind, Source};
use crate::package::Package;
use crate::package::import::Import;
use crate::package::names::{self, Unique, file_name, folder_of};

const MAX_HEADERS: usize = 64;
/// Headers that no compiler brings along.
const LIBRARIES: [&str; 4] = ["testlib.h", "validate.h", "validation.h", "validator.h"];

pub(super) fn include(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// Adds what `source`, which lies at `path`, includes from its package.
pub(super) fn gather(
    import: &mut Import,
    path: &str,
    source: &mut Source,
    unique: Unique,
) -> Result<(), String> {
    let mut headers = Headers { unique, ..Headers::default() };
    source.text = headers.flatten(import, path, &source.text)?;
    while let Some((header, name)) = headers.pending.pop() {
        let text = import.verbatim(&header).unwrap_or_default();
        source.headers.insert(name, headers.flatten(import, &header, &text)?);
    }
    Ok(())
}

/// Puts every header beside the program, so that no include climbs out of the build folder.
#[derive(Default)]
struct Headers {
    names: BTreeMap<String, String>,
    libraries: BTreeMap<String, Option<String>>,
    pending: Vec<(String, String)>,
    unique: Unique,
}

impl Headers {
    /// The text of `path` with its includes renamed.
    fn flatten(&mut self, import: &Import, path: &str, text: &str) -> Result<String, String> {
        let mut flat = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let Some(header) = self.find(import, path, line) else {
                flat.push_str(line);
                continue;
            };
            if self.names.len() == MAX_HEADERS {
                return Err(format!("`{path}` includes {MAX_HEADERS} files or more"));
            }
            let name = self.names.entry(header).or_insert_with_key(|header| {
                self.pending.push_mut((header.clone(), self.unique.file(header))).1.clone()
            });
            if line.contains(&format!("\"{name}\"")) {
                flat.push_str(line);
            } else {
                flat.push_str(&format!("#include \"{name}\"\n"));
            }
        }
        Ok(flat)
    }

    fn find(&mut self, import: &Import, path: &str, line: &str) -> Option<String> {
        let included = include(line)?;
        let (beside, name) = (names::join(folder_of(path), included), file_name(included));
        if import.has(&beside) && name.contains('.') {
            return Some(beside);
        }
        if !LIBRARIES.contains(&name) {
            return None;
        }
        self.libraries.entry(name.to_owned()).or_insert_with(|| import.anywhere(name)).clone()
    }
}

/// Gives a program each of `supplied` that it includes and lacks. It fails, with the cure, for a
/// library that is still missing.
pub fn supply_headers(
    source: &mut Source,
    supplied: &BTreeMap<String, String>,
) -> Result<(), String> {
    if !matches!(source.language(), Some(Language::C | Language::Cpp)) {
        return Ok(());
    }
    loop {
        let texts = [&source.text].into_iter().chain(source.headers.values());
        let included: Vec<_> = texts.flat_map(|text| text.lines()).filter_map(include).collect();
        let is_lacking = |name: &&str| {
            !source.headers.contains_key(*name)
                && (supplied.contains_key(file_name(name)) || LIBRARIES.contains(&file_name(name)))
        };
        let Some(name) = included.into_iter().find(is_lacking).map(str::to_owned) else {
            return Ok(());
        };
        let text = supplied.get(file_name(&name)).ok_or_else(|| {
            format!(
                "`{}` includes `{}`, which is not in the package. Send it as a `header`, or store \
                 it once for all packages under Admin > Problems",
                source.name,
                file_name(&name)
            )
        })?;
        source.headers.insert(name, text.clone());
    }
}

impl Package {
    /// A program that still lacks a library afterwards is left out, and the report says so.
    pub fn supply_headers(&mut self, supplied: &BTreeMap<String, String>) {
        let (programs, report) = (&mut self.programs, &mut self.report);
        let mut is_whole = |source: &mut Source| {
            let note = |why| {
                report.push(Note::new(NoteKind::Warning, format!("A program is not run: {why}.")))
            };
            supply_headers(source, supplied).map_err(note).is_ok()
        };
        programs.solvers.retain_mut(&mut is_whole);
        programs.validators.retain_mut(|validator| is_whole(&mut validator.source));
        programs.makers.retain(|_, source| is_whole(source));
        programs.generator.take_if(|source| !is_whole(source));
        self.possible_scorer.take_if(|source| !is_whole(source));
        if let Some(Err(why)) =
            programs.checker.as_mut().map(|it| supply_headers(&mut it.source, supplied))
        {
            (programs.checker, self.missing_checker) = (None, Some(miss(&why)));
        }
    }
}
