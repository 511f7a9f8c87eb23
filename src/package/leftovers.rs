//! What the files that no reader took say about a package.

use std::collections::BTreeMap;

use super::import::Import;
use super::names::{self, extension, file_name};
use super::programs;
use crate::domain::NoteKind;

/// A file's name, and the tool that makes tests from it.
const TOOLS: [(&str, &str); 10] = [
    ("generators.yaml", "BAPCtools (`bt generate`)"),
    ("cases.gen", "task-maker"),
    ("gen.toml", "task-maker"),
    ("spec.cpp", "tcframe"),
    ("problem.rbx.yml", "rbx"),
    ("TESTSET", "Rime"),
    ("info.toml", "Library Checker's `generate.py`"),
    ("generator.sh", "that shell script"),
    ("generate.sh", "that shell script"),
    ("gen.sh", "that shell script"),
];

/// For a package that lacks tests: the tool that would make them, as the end of a sentence.
pub fn tool_for_tests(import: &Import) -> String {
    let found = TOOLS.iter().find_map(|(name, tool)| Some((import.anywhere(name)?, tool)));
    found.map_or_else(String::new, |(path, tool)| {
        format!(". `{path}` describes tests that are not made here: run {tool} first")
    })
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Checker,
    Settings,
    Statement,
    /// Anything else, by its top folder.
    Other(Option<String>),
}

fn kind_of(path: &str) -> Kind {
    const CHECKERS: [&str; 9] = [
        "check",
        "checker",
        "chk",
        "spj",
        "correttore",
        "compare",
        "scorer",
        "judge",
        "interactor",
    ];
    const SETTINGS: [&str; 8] =
        ["config", "problem", "task", "init", "testdata", "test_group", "subtasks", "outjudge"];
    const STATEMENTS: [&str; 5] = ["statement", "problem", "testo", "task", "description"];
    let name = file_name(path).to_lowercase();
    let (stem, ending) = (name.split(['.', '_', '-']).next().unwrap_or(""), extension(path));
    let top = path.split_once('/').map(|(top, _)| top);
    let is_program =
        programs::is_source(path) || matches!(&*ending, "" | "c" | "py" | "java" | "pas" | "sh");
    let is_in_checker_folder =
        matches!(top, Some("output_validator" | "output_validators" | "graders"));
    match &*ending {
        _ if matches!(top, Some("submissions" | "solutions" | "sol")) => {}
        _ if is_program && (is_in_checker_folder || CHECKERS.contains(&stem)) => {
            return Kind::Checker;
        }
        "yaml" | "yml" | "ini" | "json" | "xml" | "conf" | "toml"
            if SETTINGS.contains(&names::stem(&name)) || name == "domjudge-problem.ini" =>
        {
            return Kind::Settings;
        }
        "md" | "tex" | "html" | "pdf" | "docx" | "txt" if STATEMENTS.contains(&stem) => {
            return Kind::Statement;
        }
        _ => {}
    }
    Kind::Other(top.map(str::to_owned))
}

/// Lists the unused files. Those that might have changed a verdict or the page get a reason.
pub fn report(import: &mut Import) {
    let mut unused = BTreeMap::<_, Vec<_>>::new();
    for path in import.unused() {
        unused.entry(kind_of(&path)).or_default().push(path);
    }
    let has_statement = super::prose::has_statement(&import.package);
    let has_checker = import.needs_checker();
    for (kind, paths) in unused {
        let (kind, text) = match kind {
            Kind::Checker if has_checker => (
                NoteKind::Ignored,
                "Not run, since they are not the source of the problem's checker",
            ),
            Kind::Checker => (
                NoteKind::Warning,
                "The package does not switch a checker on, so outputs are compared with the \
                 answers. If one of these should judge them, send it as the checker",
            ),
            Kind::Settings => (
                NoteKind::Warning,
                "These settings files are not read, so nothing that they say applies",
            ),
            Kind::Statement if has_statement => {
                (NoteKind::Ignored, "One statement is shown, and these other versions are not")
            }
            Kind::Statement => (
                NoteKind::Warning,
                "No statement was found where the format keeps it. These may be one",
            ),
            Kind::Other(_) => (NoteKind::Ignored, "Not used"),
        };
        import.note(kind, format!("{text}: {}.", names::listing(paths)));
    }
}
