//! Gathers a package's programs, each with the headers that it includes.

use std::collections::{BTreeMap, BTreeSet};

use super::import::Import;
use super::names::{self, Unique, extension, file_name, folder_of};
use crate::domain::{Checker, NoteKind, Protocol, Source, Validator};

/// The reference and three cross-checks: each more is another run over every input.
const MAX_SOLVERS: usize = 4;
const MAX_VALIDATORS: usize = 16;
const MAX_HEADERS: usize = 64;
/// Headers that no compiler brings along.
const LIBRARIES: [&str; 4] = ["testlib.h", "validate.h", "validation.h", "validator.h"];

/// Recognises a testlib program by its include.
pub fn protocol_of(source: &Source) -> Option<Protocol> {
    let texts = || [&source.text].into_iter().chain(source.headers.values());
    let mut included = texts().flat_map(|text| text.lines()).filter_map(include);
    included.find(|name| file_name(name) == "testlib.h")?;
    // Converters ship a testlib that is changed to speak the ICPC protocol.
    let is_changed = texts().flat_map(|text| text.lines()).any(|line| {
        line.contains("define") && line.split_whitespace().rev().take(2).eq(["42", "OK_EXIT_CODE"])
    });
    Some(if is_changed { Protocol::Icpc } else { Protocol::Testlib })
}

/// For an input validator that comes without a format: ICPC if it names status 42, else status 0.
pub fn validator_protocol_of(source: &Source) -> Protocol {
    let code = source.text.replace(char::is_whitespace, "");
    let forms = ["exit(42)", "from(42)", "from(42u8)", "return42;", "32=42;", "u8=42;"];
    let is_constant = |line: &str| {
        let words: Vec<_> = line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect();
        matches!(words[..], ["#define", _, "42"] | ["const" | "constexpr", .., "=", "42"])
    };
    if forms.iter().any(|form| code.contains(form)) || source.text.lines().any(is_constant) {
        return Protocol::Icpc;
    }
    let has_icpc_header = source.headers.keys().any(|name| name.starts_with("validat"));
    protocol_of(source).unwrap_or(if has_icpc_header { Protocol::Icpc } else { Protocol::Testlib })
}

pub fn is_rust(path: &str) -> bool {
    extension(path) == "rs"
}

pub fn is_source(path: &str) -> bool {
    matches!(&*extension(path), "rs" | "cpp" | "cc" | "cxx" | "c++")
}

fn include(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// The program at `path`, a file or a folder, or the reason why it cannot be built.
pub fn load(import: &mut Import, path: &str) -> Result<Source, String> {
    if import.has(path) {
        return load_as(import, path, file_name(path));
    }
    let files = import.paths(&format!("{path}/"));
    match &files.iter().filter(|file| is_source(file)).collect::<Vec<_>>()[..] {
        _ if files.is_empty() => Err(format!("`{path}` is not in the package")),
        [] => Err(format!("`{path}` holds no Rust or C++ source")),
        [main] => load_as(import, main, file_name(main)),
        _ => Err(format!("`{path}` has several source files, and only one can be built")),
    }
}

pub fn load_as(import: &mut Import, path: &str, name: &str) -> Result<Source, String> {
    if !is_source(name) {
        return Err(format!("`{path}` is not Rust or C++ source"));
    }
    let text = import.verbatim(path).ok_or_else(|| format!("`{path}` is not in the package"))?;
    let mut unique = Unique::default();
    let mut source = Source { name: unique.file(name), text, headers: BTreeMap::new() };
    if is_rust(name) {
        return Ok(source);
    }
    let mut headers = Headers { unique, ..Headers::default() };
    source.text = headers.flatten(import, path, &source.text)?;
    while let Some((header, name)) = headers.pending.pop() {
        let text = import.verbatim(&header).unwrap_or_default();
        source.headers.insert(name, headers.flatten(import, &header, &text)?);
    }
    Ok(source)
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
            let Some(header) = self.find(import, path, line)? else {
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

    fn find(&mut self, import: &Import, path: &str, line: &str) -> Result<Option<String>, String> {
        let Some(included) = include(line) else { return Ok(None) };
        let (beside, name) = (names::join(folder_of(path), included), file_name(included));
        if import.has(&beside) && name.contains('.') {
            return Ok(Some(beside));
        }
        if !LIBRARIES.contains(&name) {
            return Ok(None);
        }
        let found = self.libraries.entry(name.to_owned()).or_insert_with(|| import.anywhere(name));
        let missing = || format!("`{path}` includes `{name}`, which is not in the package");
        found.clone().map(Some).ok_or_else(missing)
    }
}

/// Adds solvers in the order given, except that Rust comes first.
pub fn add_solvers(import: &mut Import, paths: &[String]) {
    let mut paths: Vec<_> = paths.iter().collect();
    paths.sort_by_cached_key(|path| {
        !is_rust(path) && !import.paths(&format!("{path}/")).iter().any(|file| is_rust(file))
    });
    let mut unusable = Vec::new();
    for path in paths {
        if import.package.programs.solvers.len() == MAX_SOLVERS {
            break;
        }
        match load(import, path) {
            Ok(source) => import.package.programs.solvers.push(source),
            Err(reason) => unusable.push(reason),
        }
    }
    if !unusable.is_empty() {
        import
            .note(NoteKind::Ignored, format!("Solvers that are not run: {}.", unusable.join("; ")));
    }
}

pub fn add_validator(import: &mut Import, path: &str, protocol: impl Fn(&Source) -> Protocol) {
    if import.package.programs.validators.len() == MAX_VALIDATORS {
        return;
    }
    match load(import, path) {
        Ok(source) => {
            let validator = Validator { protocol: protocol(&source), source };
            import.package.programs.validators.push(validator);
        }
        Err(reason) => {
            import.note(NoteKind::Ignored, format!("An input validator is not run: {reason}."));
        }
    }
}

pub fn set_checker(import: &mut Import, path: &str, protocol: impl Fn(&Source) -> Protocol) {
    match load(import, path) {
        Ok(source) => {
            let protocol = protocol(&source);
            import.package.programs.checker = Some(Checker::new(source, protocol));
        }
        Err(reason) => miss_checker(import, &reason),
    }
}

pub fn miss_checker(import: &mut Import, reason: &str) {
    let reason: String = reason.chars().take(500).collect();
    import.package.missing_checker =
        Some(format!("the problem needs its own checker, but {reason}"));
}

/// The files and folders directly in `folder`.
pub fn children(import: &Import, folder: &str) -> Vec<String> {
    let child = |path: &String| {
        let name = path[folder.len()..].split('/').next().unwrap_or("");
        (!name.starts_with('.')).then(|| format!("{folder}{name}"))
    };
    import.paths(folder).iter().filter_map(child).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn is_header(path: &str) -> bool {
    matches!(&*extension(path), "h" | "hh" | "hpp")
}
