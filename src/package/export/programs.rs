//! The programs, each in its own folder. Those of another protocol get an adapter to ICPC's.

use super::Files;
use super::plan::{ExportFormat, Plan};
use crate::domain::{Checker, CheckerPoints, Protocol, Source};
use crate::package::names::{self, extension};
use crate::package::settings::{Program, Settings};

/// The values of an adapter's placeholders.
type Adapter = [(&'static str, String); 5];

fn adapter(plan: &Plan, checker: Option<&Checker>) -> Adapter {
    let files = checker.map_or(&[][..], |checker| checker.dialect.files(checker.protocol));
    [
        ("@KIND@", checker.map_or("validator", |checker| checker.protocol.as_str()).into()),
        ("@ORDER@", files.iter().map(|file| &file.as_str()[..1]).collect()),
        ("@POINTS@", checker.map(|checker| checker.dialect.points).unwrap_or_default().to_string()),
        ("@REPORT@", plan.score_file().into()),
        ("@WORTH@", format!("{:?}", plan.usual_worth())),
    ]
}

pub fn add(files: &mut Files, plan: &Plan, settings: &mut Settings) {
    let programs = &plan.package.programs;
    let folder = |parent: &str, at: usize, source: &Source| {
        format!("{parent}/{}-{}", at + 1, names::portable(names::stem(&source.name)))
    };
    let solvers = programs.solvers.iter().enumerate().map(|(at, source)| {
        add_source(files, &folder("submissions/accepted", at, source), source, None)
    });
    settings.solvers = (!programs.solvers.is_empty()).then(|| solvers.collect());
    let validators = programs.validators.iter().enumerate().map(|(at, validator)| {
        let adapter = (validator.protocol != Protocol::Icpc).then(|| adapter(plan, None));
        let folder = folder("input_validators", at, &validator.source);
        Program {
            protocol: Some(validator.protocol),
            ..add_source(files, &folder, &validator.source, adapter)
        }
    });
    settings.validators = (!programs.validators.is_empty()).then(|| validators.collect());
    settings.checker = plan.checker().map(|checker| add_checker(files, plan, checker));
    if let Some(Checker { dialect, .. }) = plan.checker() {
        settings.checker_points = Some(dialect.points).filter(|it| *it != CheckerPoints::default());
        settings.checker_files.clone_from(&dialect.files);
    }
    let generator = programs.generator.as_ref();
    settings.generator = generator.map(|source| add_source(files, "generators", source, None).path);
}

fn add_checker(files: &mut Files, plan: &Plan, checker: &Checker) -> Program {
    let folder = match plan.format {
        _ if plan.is_legacy() => "output_validators/checker",
        // problemtools takes each entry of `output_validator/` for a program.
        ExportFormat::Draft => "output_validator/checker",
        _ => "output_validator",
    };
    if plan.format == ExportFormat::Domjudge {
        files.add_text(format!("{folder}/build"), &build_script(&checker.source));
    }
    let adapter = (checker.protocol != Protocol::Icpc).then(|| adapter(plan, Some(checker)));
    Program {
        protocol: Some(checker.protocol),
        ..add_source(files, folder, &checker.source, adapter)
    }
}

/// Left to itself, DOMjudge builds one file, and none in Rust.
fn build_script(source: &Source) -> String {
    let name = names::portable(&source.name);
    let command = match &*extension(&name) {
        "rs" => format!("rustc -O --edition 2021 --crate-name run -o run {name}"),
        "py" => format!(
            "printf '#!/bin/sh\\nexec python3 \"$(dirname \"$0\")/{name}\" \"$@\"\\n' > run && chmod +x run"
        ),
        "c" => format!("gcc -O2 -o run {name} $(find . -name icpc_adapter.c) -lm"),
        _ => format!("g++ -std=gnu++20 -O2 -o run {name} $(find . -name icpc_adapter.cpp)"),
    };
    format!("#!/bin/sh\n{command}\n")
}

fn add_source(
    files: &mut Files,
    folder: &str,
    source: &Source,
    adapter: Option<Adapter>,
) -> Program {
    let name = names::portable(&source.name);
    let mut program = Program { path: format!("{folder}/{name}"), name: None, protocol: None };
    if let Some(values) = adapter {
        let fill = |text: &str| {
            values.iter().fold(text.to_owned(), |text, (key, it)| text.replace(key, it))
        };
        let ending = extension(&name);
        let replacement = match &*ending {
            "rs" => {
                let inner = source.text.replace("fn main(", "fn adapted_main(");
                Some(format!("{inner}\n{}", fill(include_str!("adapter.rs.txt"))))
            }
            "py" => Some(
                fill(include_str!("adapter.py.txt"))
                    .replace("@ORIGINAL@", &format!("{name}.original")),
            ),
            _ => None,
        };
        if let Some(text) = replacement {
            files.add_text(&program.path, &text);
            program.path.push_str(".original");
            program.name = Some(name);
        } else {
            let ending = if ending == "c" { "c" } else { "cpp" };
            let text = fill(include_str!("adapter.cpp.txt"));
            files.add_text(format!("{folder}/icpc_adapter.{ending}"), &text);
        }
    }
    files.add_text(&program.path, &source.text);
    for (header, text) in &source.headers {
        files.add_text(format!("{folder}/{}", names::join("", header)), text);
    }
    program
}
