//! Gathers a package's programs, each with the headers or modules that it needs.

mod headers;
mod modules;
mod python2;

use std::collections::BTreeSet;

pub use headers::supply_headers;

use self::headers::include;
use super::import::Import;
use super::names::{self, Unique, extension, file_name};
use crate::archive::{Content, Entry};
use crate::domain::{Checker, Language, NoteKind, Protocol, Recipe, Source, Validator};

/// The reference and three cross-checks: each more is another run over every input.
const MAX_SOLVERS: usize = 4;
const MAX_VALIDATORS: usize = 16;

/// Recognises a testlib program by its include.
pub fn protocol_of(source: &Source) -> Option<Protocol> {
    let texts = || [&source.text].into_iter().chain(source.headers.values());
    let mut included = texts().flat_map(|text| text.lines()).filter_map(include);
    included.find(|name| file_name(name) == "testlib.h")?;
    // Converters ship a testlib that is changed to speak the ICPC protocol.
    let is_changed = texts().flat_map(|text| text.lines()).any(|line| {
        line.contains("define") && line.split_whitespace().rev().take(2).eq(["42", "OK_EXIT_CODE"])
    });
    // The IOI's says so at its top, and always exits with 0.
    let is_for_cms = texts().any(|text| text.contains("Modified to be compatible with CMS"));
    Some(if is_for_cms {
        Protocol::Cms
    } else if is_changed {
        Protocol::Icpc
    } else {
        Protocol::Testlib
    })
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
    // The IOI's testlib validates as any other does.
    let known =
        protocol_of(source).map(|it| if it == Protocol::Cms { Protocol::Testlib } else { it });
    known.unwrap_or(if has_icpc_header { Protocol::Icpc } else { Protocol::Testlib })
}

pub fn is_rust(path: &str) -> bool {
    extension(path) == "rs"
}

pub fn is_source(path: &str) -> bool {
    Language::of(path).is_some()
}

/// Sorts the preferred languages first, and what cannot be run last.
pub fn by_language(path: &str) -> impl Ord + use<> {
    (!is_source(path), Language::of(path))
}

/// The file that a program starts from, where `path` is that file or a folder.
fn main_file(import: &Import, path: &str) -> Result<String, String> {
    if import.has(path) {
        return Ok(path.into());
    }
    let mut files = import.paths(&format!("{path}/"));
    if files.is_empty() {
        return Err(format!("`{path}` is not in the package"));
    }
    let best = files.iter().filter_map(|file| Language::of(file)).min();
    files.retain(|file| best.is_some() && Language::of(file) == best);
    if best == Some(Language::Python) && files.len() > 1 {
        let read = |file: &String| import.peek(file).and_then(|it| it.head(1 << 20).ok());
        let texts = String::from_utf8_lossy(
            &files.iter().filter_map(read).collect::<Vec<_>>().join(&b'\n'),
        )
        .into_owned();
        let modules = modules::imported(&texts);
        let top = |file: &str| {
            names::stem(file[path.len() + 1..].split('/').next().unwrap_or("")).to_owned()
        };
        let is_named_main = |file: &String| matches!(&*top(file), "__main__" | "main");
        let has_main = files.iter().any(is_named_main);
        files.retain(|file| {
            if has_main {
                is_named_main(file)
            } else {
                !modules.contains(&*top(file)) && top(file) != "__init__"
            }
        });
    }
    match <[String; 1]>::try_from(files) {
        Ok([main]) => Ok(main),
        Err(_) if best.is_none() => Err(format!("`{path}` holds no {} source", Language::listed())),
        Err(_) => Err(format!("`{path}` has several source files, and only one can be built")),
    }
}

/// The program at `path`, a file or a folder, or the reason why it cannot be built.
pub fn load(import: &mut Import, path: &str) -> Result<Source, String> {
    let main = main_file(import, path)?;
    load_as(import, &main, file_name(&main))
}

pub fn load_as(import: &mut Import, path: &str, name: &str) -> Result<Source, String> {
    let language = Language::of(name)
        .ok_or_else(|| format!("`{path}` is not {} source", Language::listed()))?;
    let text = import.verbatim(path).ok_or_else(|| format!("`{path}` is not in the package"))?;
    let mut unique = Unique::default();
    let mut source = Source::new(unique.file(name), text);
    match language {
        Language::Cpp | Language::C => headers::gather(import, path, &mut source, unique)?,
        Language::Python => modules::gather(import, path, &mut source)?,
        _ => {}
    }
    Ok(source)
}

/// Puts a file at `input` that stands in for what the program at `maker` is yet to make.
pub fn generate_later(
    import: &mut Import,
    input: &str,
    maker: &str,
    args: Vec<String>,
    file: Option<String>,
) -> Result<(), String> {
    if let Some(word) = args.iter().find(|word| word.contains(['"', '\'', '`', '|', '<', '>'])) {
        return Err(format!("`{word:.100}` in the command for `{maker}` needs a shell"));
    }
    if !import.package.programs.makers.contains_key(maker) {
        if let Some(link) = import.peek(maker).and_then(Content::dead_link) {
            return Err(format!("`{maker}` is {link}: put a copy in its place"));
        }
        let source = load(import, maker)?;
        python2::review_maker(import, maker, &source.text)?;
        import.package.programs.makers.insert(maker.into(), source);
    }
    let text = format!(
        "To be made by: {maker} {} {}\n",
        args.join(" "),
        file.as_deref().unwrap_or_default()
    );
    let content = Content::from_bytes(text);
    import
        .package
        .programs
        .recipes
        .push((content.hash, Recipe { maker: maker.into(), args, file }));
    import.add_file(Entry { path: input.into(), content });
    Ok(())
}

/// Adds solvers in the order given, within each language.
pub fn add_solvers(import: &mut Import, paths: &[String]) {
    let mut paths: Vec<_> = paths.iter().collect();
    paths.sort_by_cached_key(|path| by_language(&main_file(import, path).unwrap_or_default()));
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
    import.package.missing_checker = Some(miss(reason));
}

fn miss(reason: &str) -> String {
    format!("the problem needs its own checker, but {reason:.500}")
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

/// Lets the solvers use these files in place of standard input and output.
pub fn name_files(import: &mut Import, input: Option<&str>, output: Option<&str>) {
    let name = |name: Option<&str>, usual| names::safe(name.unwrap_or(usual));
    let files = (name(input, "input.txt"), name(output, "output.txt"));
    for solver in &mut import.package.programs.solvers {
        solver.named_files = Some(files.clone());
    }
}
