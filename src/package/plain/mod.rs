//! Plain archives: tests under any common naming, perhaps with programs and a statement.

mod documents;
mod known;
mod pairs;
mod role;
mod scorer;
mod signs;

use std::collections::HashSet;

pub use known::{KnownTests, Place, has_role};
pub use pairs::{pairs, test_name};
pub use scorer::is_named_scorer;
pub use signs::{Sign, is_part_of_a_problem, is_test_file, sign_of};

use super::format::Format;
use super::import::Import;
use super::languages::{self, Named};
use super::names::{self, extension, folder_of};
use super::{Extent, programs, prose, protocol_of, validator_protocol_of};
use crate::domain::{Checker, NoteKind, Protocol};
use pairs::Pair;

const SAMPLE_WORDS: [&str; 5] = ["sample", "samples", "example", "examples", "dummy"];
const VALIDATOR_STEMS: &[&str] = &["validator", "validate", "val", "input_validator"];
const GENERATOR_STEMS: &[&str] = &["generator", "generate", "gen"];
const HELPER_STEMS: [&[&str]; 2] = [VALIDATOR_STEMS, GENERATOR_STEMS];
const STATEMENT_STEMS: [&str; 2] = ["statement", "problem"];
const EDITORIAL_STEMS: [&str; 3] = ["editorial", "solution", "tutorial"];
const STATEMENT_TEXTS: [&str; 4] = ["md", "tex", "html", "txt"];

pub static FORMAT: Format = Format { marks: |_| None, read: |import, _| read(import) };

/// Its inner archives have been opened.
fn read(import: &mut Import) {
    import.package.plain = true;
    import.note(NoteKind::Recognised, "A plain archive of tests.");
    let has_named_statement = read_prose(import);
    // A part says nothing of whether the problem has a statement.
    let lacks_text = import.package.statement.is_none() && import.extent == Extent::Whole;
    if lacks_text && !has_named_statement {
        documents::read_lone_statement(import);
    }
    prose::lift_title(import);
    read_programs(import);
    let mut paths = import.unused();
    paths.retain(|path| !is_build_output(path));
    let pairs = pairs(import, &paths);
    add_tests(import, &pairs);
    if lacks_text {
        attach_loose_images(import, &pairs);
    }
}

/// The folder that holds everything, short of one such as `output/` that gives its files a role.
pub fn wrapping_folder(paths: &[String]) -> &str {
    let common = names::common_folder(paths.iter().map(String::as_str));
    let bare = common.trim_end_matches('/');
    if role::of_folder(names::file_name(bare)).is_some()
        && paths.iter().all(|path| role::bare(names::file_name(path)).is_some())
    {
        folder_of(bare)
    } else {
        common
    }
}

/// What Cargo leaves beside a solver.
fn is_build_output(path: &str) -> bool {
    path.contains("target/debug/")
        || path.contains("target/release/")
        || path.ends_with("CACHEDIR.TAG")
}

/// Opens those named as a test's file, or all where no input lies outside them.
pub fn open_archives(import: &mut Import) {
    let paths = import.paths("");
    let has_role = |name: &str| role::of_file(name).is_some();
    let has_loose_tests = paths
        .iter()
        .any(|path| has_role(names::file_name(path)) && names::archive_stem(path).is_none());
    for path in &paths {
        match names::archive_stem(path) {
            Some(stem) if has_role(stem) && role::of_folder(stem).is_none() => {
                import.open_archive(path, folder_of(path))
            }
            Some(stem) if has_role(stem) || !has_loose_tests => {
                import.open_archive(path, &format!("{}{stem}/", folder_of(path)));
            }
            _ => {}
        }
    }
}

/// The files with one of these stems, nearest to the top first.
fn named(import: &Import, stems: &[&str]) -> Vec<String> {
    let mut paths = import.paths("");
    paths.retain(|path| stems.iter().any(|stem| names::stem(path).eq_ignore_ascii_case(stem)));
    paths.retain(|path| !is_build_output(path));
    paths.sort_by_key(|path| path.matches('/').count());
    paths
}

/// Gives whether a file is called the statement.
fn read_prose(import: &mut Import) -> bool {
    let with = |paths: &[String], endings: &[&str]| {
        endings.iter().find_map(|ending| paths.iter().find(|it| extension(it) == *ending).cloned())
    };
    let statements = named(import, &STATEMENT_STEMS);
    for endings in [&["pdf"][..], &STATEMENT_TEXTS] {
        if let Some(path) = with(&statements, endings) {
            prose::read_statement(import, &path);
        }
    }
    if let Some(path) = with(&named(import, &EDITORIAL_STEMS), &["md", "tex"])
        && let Some(text) = import.text(&path)
    {
        prose::set_editorial(import, &path, &text);
    }
    let mut paths = import.unused();
    // Statements become public: not a test called `problem_it.txt`, nor a draft in some folder.
    let is_beside =
        |path: &str| ["", "statement/", "statements/"].contains(&names::folder_of(path));
    paths.retain(|path| is_beside(path) && extension(path) != "txt");
    languages::read_named(
        import,
        &paths,
        &Named { statements: &["statement", "problem", "task"], editorials: &EDITORIAL_STEMS },
    );
    prose::attach_folder(import, "attachments/");
    prose::has_statement(&import.package) || statements.iter().any(|path| is_named_statement(path))
}

fn is_named_statement(path: &str) -> bool {
    let ending = extension(path);
    STATEMENT_STEMS.iter().any(|stem| names::stem(path).eq_ignore_ascii_case(stem))
        && (ending == "pdf" || STATEMENT_TEXTS.contains(&&*ending))
}

/// They are for a statement that is given elsewhere. A picture of a test stays secret.
fn attach_loose_images(import: &mut Import, pairs: &[Pair]) {
    let stems: HashSet<_> = pairs.iter().map(|pair| &*pair.stem).collect();
    let mut images = import.unused();
    images.retain(|path| prose::is_image(path) && !stems.contains(names::stem(path)));
    let served: Vec<_> =
        images.iter().take(200).filter_map(|it| prose::attach(import, it)).collect();
    if !served.is_empty() {
        import.note(NoteKind::Recognised, format!("Public images: {}.", names::listing(served)));
    }
}

fn read_programs(import: &mut Import) {
    let find = |import: &Import, stems: &[&str]| {
        let mut paths = named(import, stems);
        paths.retain(|path| {
            programs::is_source(path) || matches!(&*extension(path), "java" | "pas" | "go" | "kt")
        });
        paths.sort_by_key(|path| programs::by_language(path));
        paths
    };
    if let Some(path) = find(import, &["checker", "check", "chk", "output_validator"]).first() {
        programs::set_checker(import, path, |source| protocol_of(source).unwrap_or(Protocol::Icpc));
    }
    let possible_scorer = scorer::read(import);
    for path in find(import, VALIDATOR_STEMS) {
        programs::add_validator(import, &path, validator_protocol_of);
    }
    if let Some(path) = find(import, GENERATOR_STEMS).first() {
        match programs::load(import, path) {
            Ok(source) => import.package.programs.generator = Some(source),
            Err(reason) => {
                import.note(NoteKind::Ignored, format!("The generator is not run: {reason}."))
            }
        }
    }
    let mut solvers = find(import, &signs::SOLVER_STEMS);
    // Beside a few tests, a file of any name must not displace the solver that is there.
    if import.extent == Extent::Whole && !solvers.iter().any(|path| programs::is_rust(path)) {
        let mut rust = import.unused();
        rust.retain(|path| programs::is_rust(path) && !is_build_output(path));
        solvers.extend(rust.pop().filter(|_| rust.is_empty()));
    }
    programs::add_solvers(import, &solvers);
    import.package.possible_scorer =
        possible_scorer.and_then(|it| programs::load(import, &it).ok());
}

pub fn has_sample_word(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| SAMPLE_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn add_tests(import: &mut Import, pairs: &[Pair]) {
    let top = names::common_folder(pairs.iter().map(|pair| &*pair.folder)).len();
    let stems: HashSet<_> = pairs.iter().map(|pair| &*pair.stem).collect();
    // Hash Code's `a_example` scores like any other input, and has no answer to show.
    let has_scorer = import.package.programs.checker.as_ref().is_some_and(Checker::is_scorer);
    let is_scored_example = |pair: &Pair| {
        has_scorer && !has_sample_word(&pair.stem.to_lowercase().replace("example", "-"))
    };
    let is_sample = |pair: &Pair| {
        // `name.01p` is a sample, unless the letters merely run on from `name.01o`.
        let number = pair.stem.split('-').next().and_then(|it| it.strip_suffix('p'));
        let number =
            number.filter(|it| it.contains('.') && it.ends_with(|c: char| c.is_ascii_digit()));
        has_sample_word(&pair.folder[top..])
            || has_sample_word(&pair.stem) && !is_scored_example(pair)
            || number.is_some_and(|number| !stems.contains(&*format!("{number}o")))
    };
    let shared = [false, true].map(|sample| {
        let alike = pairs.iter().filter(|pair| is_sample(pair) == sample);
        names::common_folder(alike.map(|pair| &*pair.folder)).len()
    });
    for pair in pairs {
        let sample = is_sample(pair);
        let name = format!("{}{}", &pair.folder[shared[usize::from(sample)]..], pair.stem);
        let mut name = name.trim_end_matches('/').replace('/', "-");
        if name.is_empty() {
            name.push('1');
        }
        if has_sample_word(&pair.folder[top..]) && !has_sample_word(&name) {
            name.insert_str(0, "sample-");
        }
        if let Some(test) = import.add_test(&name, &pair.input, &pair.answer) {
            test.sample = sample;
        }
    }
    let numbers = |pair: &Pair| {
        pair.stem.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count()
    };
    if pairs.len() > 1 && pairs.iter().all(|pair| is_sample(pair) || numbers(pair) > 1) {
        import.note(
            NoteKind::Ignored,
            "The names may mark subtasks, but no groups are made from them.",
        );
    }
}
