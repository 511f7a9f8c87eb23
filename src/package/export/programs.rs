//! The programs, each in its own folder. Those of another protocol get an adapter to ICPC's.

use super::Files;
use crate::domain::{Programs, Protocol, Source};
use crate::package::names;
use crate::package::programs::is_rust;
use crate::package::settings::{Program, Settings};

const CPP_ADAPTER: &str = include_str!("adapter.cpp.txt");
const RUST_ADAPTER: &str = include_str!("adapter.rs.txt");

pub fn add(files: &mut Files, programs: &Programs, settings: &mut Settings) {
    let folder = |parent: &str, at: usize, source: &Source| {
        format!("{parent}/{}-{}", at + 1, names::portable(names::stem(&source.name)))
    };
    let solvers = programs.solvers.iter().enumerate().map(|(at, source)| {
        add_source(files, &folder("submissions/accepted", at, source), source, None)
    });
    settings.solvers = (!programs.solvers.is_empty()).then(|| solvers.collect());
    let validators = programs.validators.iter().enumerate().map(|(at, validator)| {
        let adapter = (validator.protocol != Protocol::Icpc).then_some("validator");
        let folder = folder("input_validators", at, &validator.source);
        Program {
            protocol: Some(validator.protocol),
            ..add_source(files, &folder, &validator.source, adapter)
        }
    });
    settings.validators = (!programs.validators.is_empty()).then(|| validators.collect());
    settings.checker = programs.checker.as_ref().map(|checker| {
        let adapter = (checker.protocol != Protocol::Icpc).then_some(checker.protocol.as_str());
        // problemtools takes each entry of `output_validator/` for a program.
        let program = add_source(files, "output_validator/checker", &checker.source, adapter);
        Program { protocol: Some(checker.protocol), ..program }
    });
    let generator = programs.generator.as_ref();
    settings.generator = generator.map(|source| add_source(files, "generators", source, None).path);
}

/// `adapter` is what the program speaks: `validator`, `testlib` or `cms`.
fn add_source(files: &mut Files, folder: &str, source: &Source, adapter: Option<&str>) -> Program {
    let name = names::portable(&source.name);
    let mut program = Program { path: format!("{folder}/{name}"), name: None, protocol: None };
    match adapter {
        Some(kind) if is_rust(&name) => {
            let inner = source.text.replace("fn main(", "fn adapted_main(");
            files.add_text(
                &program.path,
                &format!("{inner}\n{}", RUST_ADAPTER.replace("KIND", kind)),
            );
            program.path.push_str(".original");
            program.name = Some(name);
        }
        Some(kind) => {
            files
                .add_text(format!("{folder}/icpc_adapter.cpp"), &CPP_ADAPTER.replace("KIND", kind));
        }
        None => {}
    }
    files.add_text(&program.path, &source.text);
    for (header, text) in &source.headers {
        files.add_text(format!("{folder}/{}", names::join("", header)), text);
    }
    program
}
