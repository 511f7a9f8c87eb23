//! Programs that are uploaded beside a package.

use std::collections::BTreeMap;

use super::{Error, ProgramRole, Result, SetUpload};
use crate::archive::Entry;
use crate::domain::{Checker, Programs, Protocol, Size, Source, Validator};
use crate::{compare, package};

const LARGEST_PROGRAM: Size = Size(2 << 20);

pub(super) fn add_programs(
    programs: &mut Programs,
    upload: &SetUpload,
    package_protocol: Option<Protocol>,
) -> Result<()> {
    let mut headers = BTreeMap::new();
    for header in &upload.headers {
        headers.insert(header.path.clone(), program_text("header", header)?);
    }
    let mut solvers = Vec::new();
    for (role, file) in &upload.programs {
        let source = source_of(*role, file, &headers)?;
        let protocol = |stated: Option<Protocol>, usual: Option<Protocol>| {
            stated.or(package::protocol_of(&source)).or(usual).unwrap_or(Protocol::Icpc)
        };
        match role {
            ProgramRole::Solver => solvers.push(source),
            ProgramRole::Generator => programs.generator = Some(source),
            ProgramRole::Validator => {
                let protocol = upload
                    .validator_protocol
                    .unwrap_or_else(|| package::validator_protocol_of(&source));
                programs.validators = vec![Validator { source, protocol }];
            }
            ProgramRole::Checker => {
                let usual = package_protocol.or(programs.checker.as_ref().map(|it| it.protocol));
                programs.checker =
                    Some(Checker { protocol: protocol(upload.checker_protocol, usual), source });
            }
        }
    }
    if !solvers.is_empty() {
        programs.solvers = solvers;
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
