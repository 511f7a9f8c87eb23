//! Programs that are uploaded beside a package.

use std::collections::BTreeMap;

use super::import::SetUpload;
use crate::app::{Error, Result};
use crate::archive::Entry;
use crate::domain::{
    Checker, Language, Note, NoteKind, ProgramRole, Programs, Protocol, Size, Source, Validator,
};
use crate::package::Package;
use crate::{compare, package};

const LARGEST_PROGRAM: Size = Size(2 << 20);

/// The headers and modules that came with an upload, by name.
pub(super) fn read_headers(files: &[Entry]) -> Result<BTreeMap<String, String>> {
    let mut headers = BTreeMap::new();
    for header in files {
        let text = program_text("header", header)?;
        if headers.insert(header.path.clone(), text.clone()).is_some_and(|other| other != text) {
            let text = format!("Two different headers are named {}.", header.path);
            return Err(Error::at("header", text));
        }
    }
    Ok(headers)
}

/// Those of a role replace all that the set has in that role.
pub(super) fn add_programs(
    programs: &mut Programs,
    upload: &SetUpload,
    (package_protocol, shared): (Option<Protocol>, &BTreeMap<String, String>),
    report: &mut Vec<Note>,
) -> Result<()> {
    let headers = read_headers(&upload.headers)?;
    programs.checker_trusted = upload.trust_checker;
    if let (Some(checker), Some(protocol)) = (&mut programs.checker, upload.checker_protocol) {
        *checker = Checker::new(checker.source.clone(), protocol);
    }
    let (mut solvers, mut validators) = (Vec::new(), Vec::new());
    for (role, file) in &upload.programs {
        let mut source = source_of(*role, file, &headers)?;
        package::supply_headers(&mut source, shared)
            .map_err(|why| Error::at(role.as_str(), format!("{why}.")))?;
        let is_repeated = upload.programs.iter().filter(|(other, _)| other == role).count() > 1;
        let remark = match role {
            ProgramRole::Checker | ProgramRole::Generator if is_repeated => {
                return Err(Error::at(role.as_str(), format!("A test set has only one {role}.")));
            }
            ProgramRole::Solver => {
                solvers.push(source);
                String::new()
            }
            ProgramRole::Generator => {
                programs.generator = Some(source);
                String::new()
            }
            ProgramRole::Validator => {
                let stated = upload.validator_protocol;
                let protocol = stated.unwrap_or_else(|| package::validator_protocol_of(&source));
                validators.push(Validator { source, protocol });
                let status = if protocol == Protocol::Icpc { 42 } else { 0 };
                format!(", which passes an input with status {status}")
            }
            ProgramRole::Checker => {
                let protocol = (upload.checker_protocol.or(package::protocol_of(&source)))
                    .or(package_protocol)
                    .or(programs.checker.as_ref().map(|earlier| earlier.protocol))
                    .unwrap_or(Protocol::Icpc);
                programs.checker = Some(Checker::new(source, protocol));
                format!(", {protocol} protocol")
            }
        };
        let text = format!("Sent separately: the {role} `{:.200}`{remark}.", file.path);
        report.push(Note::new(NoteKind::Recognised, text));
    }
    if !solvers.is_empty() {
        programs.solvers = solvers;
    }
    if !validators.is_empty() {
        programs.validators = validators;
    }
    Ok(())
}

/// A program that only its name makes a scorer is one if the upload says that there is one.
pub(super) fn settle_scorer(package: &mut Package, is_wanted: bool, report: &mut Vec<Note>) {
    let programs = &mut package.programs;
    let Some(source) = package.possible_scorer.take().filter(|_| programs.checker.is_none()) else {
        return;
    };
    let name = source.name.clone();
    let note = if is_wanted {
        programs.solvers.retain(|solver| *solver != source);
        programs.checker = Some(Checker::new(source, Protocol::Scorer));
        report.retain(|note| !note.text.contains(&format!("`{name}`")));
        Note::new(NoteKind::Recognised, format!("Scorer: `{name}`."))
    } else {
        let (kind, instead) = match programs.solvers.contains(&source) {
            true => (NoteKind::Recognised, "is the solver"),
            false => (NoteKind::Warning, "is not run, and outputs are compared with the answers"),
        };
        Note::new(
            kind,
            format!("`{name}` {instead}. To make it the scorer, choose an `objective`."),
        )
    };
    report.push(note);
}

fn source_of(
    role: ProgramRole,
    file: &Entry,
    headers: &BTreeMap<String, String>,
) -> Result<Source> {
    let text = program_text(role.as_str(), file)?;
    let is_unmarked = !file.path.contains('.') || file.path.to_lowercase().ends_with(".txt");
    let language = match Language::of(&file.path) {
        Some(language) => language,
        None if is_unmarked && text.contains("#include") => Language::Cpp,
        None if is_unmarked && text.lines().next().is_some_and(|it| it.contains("python")) => {
            Language::Python
        }
        None if is_unmarked => Language::Rust,
        None => {
            let text = format!("{} is not a {} file.", file.path, Language::listed());
            return Err(Error::at(role.as_str(), text));
        }
    };
    let is_module = |name: &str| Language::of(name) == Some(Language::Python);
    let mut headers = headers.clone();
    headers.retain(|name, _| {
        language != Language::Rust && is_module(name) == (language == Language::Python)
    });
    Ok(Source { headers, ..Source::new(format!("{role}.{}", language.extensions()[0]), text) })
}

fn program_text(field: &'static str, file: &Entry) -> Result<String> {
    if file.content.size > LARGEST_PROGRAM.0 {
        return Err(Error::at(field, format!("{} is larger than {LARGEST_PROGRAM}.", file.path)));
    }
    let mut text = Vec::new();
    compare::normalise(file.content.open()?, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
