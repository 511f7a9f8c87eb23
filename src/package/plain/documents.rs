//! Finds the statement of a plain folder in which no file is called one.

use std::collections::{BTreeSet, HashSet};

use super::{has_role, is_build_output, test_name};
use crate::domain::NoteKind;
use crate::package::import::Import;
use crate::package::names::{self, extension, folder_of, stem};
use crate::package::prose;

const READ: [&str; 6] = ["md", "markdown", "tex", "html", "htm", "pdf"];
const UNREAD: [&str; 4] = ["doc", "docx", "odt", "rtf"];
/// How words start in the names of documents that must stay secret, or are about something else.
const OTHER_MATTER: &str = "editorial solution soluci soluz soluç lösung loesung tutorial analys \
    answer hint spoiler writeup explanation rubric grading marking teacher secret private jury \
    note todo licen copying changelog contributing разбор решени ответ 题解 解答 解説";
const STATEMENT_WORDS: [&str; 6] = ["statement", "statements", "problem", "task", "doc", "docs"];
const ENGLISH: [&str; 3] = ["en", "eng", "english"];
/// How much of a text is searched for the names of its figures.
const SEARCHED: u64 = 1 << 20;

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}

fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).any(|word| known.contains(&&*word))
}

/// Whether its name allows it to be a statement that can be read.
pub fn may_be_statement(name: &str) -> bool {
    READ.contains(&&*extension(name)) && !is_other_matter(name)
}

fn is_other_matter(path: &str) -> bool {
    has_word(path, &["sol", "key", "ans"])
        || words(path).any(|word| OTHER_MATTER.split_whitespace().any(|it| word.starts_with(it)))
}

/// One document may come as a text and as a PDF.
pub fn read_lone_statement(import: &mut Import) {
    let mut documents = candidates(import);
    let preferences: [fn(&String) -> bool; 4] = [
        |path| !stem(path).eq_ignore_ascii_case("readme"),
        |path| READ.contains(&&*extension(path)),
        |path| has_word(stem(path), &STATEMENT_WORDS),
        |path| has_word(stem(path), &ENGLISH),
    ];
    for is_preferred in preferences {
        if documents.iter().any(is_preferred) {
            documents.retain(is_preferred);
        }
    }
    let of_kind = |kinds: &[&str]| {
        kinds.iter().find_map(|kind| documents.iter().find(|it| extension(it) == *kind))
    };
    let taken: Vec<_> = [of_kind(&["pdf"]), of_kind(&READ[..5])].into_iter().flatten().collect();
    let stems: BTreeSet<_> = documents.iter().map(|path| stem(path)).collect();
    if stems.len() == 1 && !taken.is_empty() {
        taken.iter().for_each(|path| prose::read_statement(import, path));
        let text = format!("Taken as the statement, which users see: {}.", names::listing(taken));
        import.note(NoteKind::Warning, text);
    } else if !documents.is_empty() {
        let listed = names::listing(&documents);
        let text = format!(
            "There is no statement. If it is among {listed}, call it `statement`, as Markdown, TeX, HTML or PDF."
        );
        import.note(NoteKind::Warning, text);
    }
}

/// The documents at the top or in a folder for them, without tests' pictures and texts' figures.
fn candidates(import: &Import) -> Vec<String> {
    let mut paths = import.unused();
    let tests: HashSet<_> =
        paths.iter().filter(|it| has_role(it)).map(|it| test_name(it)).collect();
    let is_only_test = |name: &str| tests.len() == 1 && !name.starts_with(char::is_numeric);
    paths.retain(|path| {
        let (ending, folder) = (extension(path), folder_of(path));
        (READ.contains(&&*ending) || UNREAD.contains(&&*ending))
            && folder.split_terminator('/').all(|name| has_word(name, &STATEMENT_WORDS))
            && (!tests.contains(stem(path)) || is_only_test(stem(path)))
            && !is_other_matter(path)
            && !is_build_output(path)
    });
    let sources = paths.iter().filter(|path| READ[..5].contains(&&*extension(path))).take(8);
    let figures: HashSet<_> = sources
        .filter_map(|path| Some((path, import.peek(path)?.head(SEARCHED).ok()?)))
        .flat_map(|(path, bytes)| prose::figures_of(path, &String::from_utf8_lossy(&bytes)))
        .collect();
    paths.retain(|path| {
        extension(path) != "pdf" || !figures.iter().any(|it| stem(it) == stem(path))
    });
    paths
}
