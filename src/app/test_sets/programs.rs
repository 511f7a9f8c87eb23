//! Programs that are uploaded beside a package.

use std::collections::BTreeMap;

use super::import::SetUpload;
use crate::app::{Error, Result};
use crate::archive::Entry;
use crate::domain::{
    Checker, Note, NoteKind, ProgramRole, Programs, Protocol, Size, Source, Validator,
};
use crate::{compare, package};

const LARGEST_PROGRAM: Size = Size(2 << 20);

/// Those of a role replace all that the set has in that role.
pub(super) fn add_programs(
    programs: &mut Programs,
    upload: &SetUpload,
    package_protocol: Option<Protocol>,
    report: &mut Vec<Note>,
) -> Result<()> {
    let mut headers = BTreeMap::new();
    for header in &upload.headers {
        let text = program_text("header", header)?;
        if headers.insert(header.path.clone(), text.clone()).is_some_and(|other| other != text) {
            return Err(Error::at(
                "header",
                format!("Two different headers are named {}.", header.path),
            ));
        }
    }
    let (mut solvers, mut validators) = (Vec::new(), Vec::new());
    for (role, file) in &upload.programs {
        let source = source_of(*role, file, &headers)?;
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

fn source_of(
    role: ProgramRole,
    file: &Entry,
    headers: &BTreeMap<String, String>,
) -> Result<Source> {
    let text = program_text(role.as_str(), file)?;
    let is_cpp = match file
        .path
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase())
        .as_deref()
    {
        Some("rs") => false,
        Some("cpp" | "cc" | "cxx" | "c++") => true,
        None | Some("txt") => text.contains("#include"),
        Some(_) => {
            let text = format!("{} is not a Rust (.rs) or C++ (.cpp) file.", file.path);
            return Err(Error::at(role.as_str(), text));
        }
    };
    Ok(match is_cpp {
        true => Source { name: format!("{role}.cpp"), text, headers: headers.clone() },
        false => Source { name: format!("{role}.rs"), text, headers: BTreeMap::new() },
    })
}

fn program_text(field: &'static str, file: &Entry) -> Result<String> {
    if file.content.size > LARGEST_PROGRAM.0 {
        return Err(Error::at(field, format!("{} is larger than {LARGEST_PROGRAM}.", file.path)));
    }
    let mut text = Vec::new();
    compare::normalise(file.content.open()?, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
