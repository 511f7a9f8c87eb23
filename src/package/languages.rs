//! A package's texts in several languages.

use std::collections::BTreeSet;
use std::mem::take;

use super::import::Import;
use super::names::{self, extension, stem};
use super::{Package, prose};
use crate::domain::{MOST_TRANSLATIONS, NoteKind, Translation};
use crate::locale::LanguageTag;

/// English where there is a choice, and otherwise the first.
pub fn main_among<'a>(
    mut languages: impl Iterator<Item = &'a LanguageTag> + Clone,
) -> Option<LanguageTag> {
    LanguageTag::english().nearest(languages.clone()).or(languages.next()).cloned()
}

/// Runs `read` for each language. What it reads for any but the package's own is a translation.
pub fn read_each(
    import: &mut Import,
    languages: impl IntoIterator<Item = LanguageTag>,
    mut read: impl FnMut(&mut Import, &LanguageTag),
) {
    let mut others = BTreeSet::from_iter(languages);
    // The main texts go first, so that their images keep their names.
    if let Some(main) = import.package.language.as_ref().and_then(|main| others.take(main)) {
        read(import, &main);
    }
    // The files of any beyond these are reported as not used.
    for language in others.into_iter().take(MOST_TRANSLATIONS) {
        let package = &mut import.package;
        let main = swap_texts(package, Translation::default());
        import.translating = Some(language.clone());
        read(import, &language);
        prose::lift_title(import);
        import.translating = None;
        let translation = swap_texts(&mut import.package, main);
        import
            .package
            .translations
            .extend((!translation.is_empty()).then_some((language, translation)));
    }
}

fn swap_texts(package: &mut Package, new: Translation) -> Translation {
    let Package { title, statement, editorial, .. } = package;
    let old =
        Translation { title: take(title), statement: take(statement), editorial: take(editorial) };
    (*title, *statement, *editorial) = (new.title, new.statement, new.editorial);
    old
}

/// The language in a name such as `statement.it.md`, `problem_zh_TW.md` or `italian.pdf`, given
/// what may come before it.
pub fn language_in(path: &str, stems: &[&str]) -> Option<LanguageTag> {
    let name = stem(path).to_lowercase();
    stems.iter().find_map(|stem| match name.strip_prefix(stem)? {
        word if stem.is_empty() => LanguageTag::recognise(word),
        rest => LanguageTag::recognise(rest.strip_prefix(['.', '_', '-'])?),
    })
}

/// Where a format names its files by language.
pub struct Named<'a> {
    pub statements: &'a [&'a str],
    pub editorials: &'a [&'a str],
}

/// Reads those of `paths` that have a language in their name. Call it after the files that have
/// none, which stay the main texts.
pub fn read_named(import: &mut Import, paths: &[String], stems: &Named) {
    let found = |stems: &[&str]| {
        let rank = |path: &str| {
            ["md", "tex", "html", "txt", "pdf"].iter().position(|it| *it == extension(path))
        };
        let named =
            paths.iter().filter_map(|path| Some((language_in(path, stems)?, rank(path)?, path)));
        BTreeSet::from_iter(named)
    };
    let (statements, editorials) = (found(stems.statements), found(stems.editorials));
    if import.package.language.is_none() && !prose::has_statement(&import.package) {
        import.package.language = main_among(statements.iter().map(|it| &it.0));
    }
    if import.package.language.is_none() && !statements.is_empty() {
        let text = "The main statement names no language, so the site's is assumed. `language` in \
            `outjudge.yaml`, or the problem's page, can state it.";
        import.note(NoteKind::Warning, text);
    }
    let languages = statements.iter().chain(&editorials).map(|it| it.0.clone());
    read_each(import, languages, |import, language| {
        let first = |among: &BTreeSet<(LanguageTag, usize, &String)>, is_pdf: bool| {
            let mut own = among.iter().filter(|it| it.0 == *language).map(|it| it.2);
            own.find(|path| (extension(path) == "pdf") == is_pdf).cloned()
        };
        let text = first(&statements, false).filter(|_| import.package.statement.is_none());
        let files = [first(&statements, true), text.clone(), first(&editorials, false)];
        let note =
            format!("In {}: {}.", language.own_name(), names::listing(files.iter().flatten()));
        import.note(NoteKind::Recognised, note);
        first(&statements, true)
            .iter()
            .chain(&text)
            .for_each(|path| prose::read_statement(import, path));
        if let Some(path) = first(&editorials, false).filter(|_| import.package.editorial.is_none())
            && let Some(text) = import.text(&path)
        {
            prose::set_editorial(import, &path, &text);
        }
    });
}
