//! Reads the name, the statement and the editorial in each language.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Problem;
use crate::locale::LanguageTag;
use crate::package::import::Import;
use crate::package::names::extension;
use crate::package::yaml::Loose;
use crate::package::{languages, prose};

pub fn read(import: &mut Import, problem: &Problem) {
    let statements =
        found(import, &["statement/problem.", "problem_statement/problem.", "problem."]);
    let editorials = found(import, &["solution/solution.", "problem_statement/solution."]);
    let name = &problem.keys["name"];
    let named = |(language, name): (&String, &Value)| Some((language.parse().ok()?, name.text()?));
    let names: BTreeMap<LanguageTag, String> =
        name.as_object().into_iter().flatten().filter_map(named).collect();
    let main = import
        .package
        .language
        .take()
        .or_else(|| languages::main_among(statements.iter().map(|it| &it.0)));
    import.package.language = main.or_else(|| languages::main_among(names.keys()));
    let own_name = import.package.language.as_ref().and_then(|main| names.get(main));
    let any_name = own_name.or(names.get(&LanguageTag::english())).or(names.values().next());
    import.package.title = name.text().or(any_name.cloned()).or(import.package.title.take());
    // An editorial of a problem without a statement is its main one.
    let main = import
        .package
        .language
        .clone()
        .or_else(|| languages::main_among(editorials.iter().map(|it| &it.0)));
    import.package.language = main;

    let all = statements.iter().chain(&editorials).map(|it| &it.0).chain(names.keys()).cloned();
    languages::read_each(import, all, |import, language| {
        import.package.title = import.package.title.take().or(names.get(language).cloned());
        let first = |among: &[(LanguageTag, String)], is_pdf: bool| {
            let mut own = among.iter().filter(|it| it.0 == *language).map(|it| &it.1);
            own.find(|path| (extension(path) == "pdf") == is_pdf).cloned()
        };
        if let Some(path) = first(&statements, true) {
            prose::attach_pdf(import, &path);
        }
        if let Some(path) = first(&statements, false)
            && let Some(text) = filled(import, problem, &path)
        {
            let plain_name =
                text.lines().find_map(|line| line.strip_prefix("%% plainproblemname:"));
            import.package.title = import.package.title.take().or(plain_name.map(str::to_owned));
            prose::set_statement(import, &path, &text);
        }
        if let Some(path) = first(&editorials, false)
            && let Some(text) = filled(import, problem, &path)
        {
            prose::set_editorial(import, &path, &text);
        }
    });
    prose::attach_folder(import, "attachments/");
}

/// The languages and paths of files named `PREFIX[language.]extension`, the best kind first.
fn found(import: &Import, prefixes: &[&str]) -> Vec<(LanguageTag, String)> {
    let mut found = Vec::new();
    for prefix in prefixes {
        for path in import.paths(prefix) {
            let rest = &path[prefix.len()..];
            // DOMjudge's own copy, at the top, is of whichever language the package has.
            let unnamed = languages::main_among(found.iter().map(|(_, it, _)| it))
                .filter(|_| !prefix.contains('/'));
            let (language, ending) = rest
                .split_once('.')
                .unwrap_or((unnamed.as_ref().map_or("en", LanguageTag::as_str), rest));
            let rank = ["md", "tex", "html", "txt", "pdf"].iter().position(|it| *it == ending);
            let language = language.parse().ok().or_else(|| LanguageTag::recognise(language));
            found.extend(rank.zip(language).map(|(rank, language)| (rank, language, path.clone())));
        }
    }
    found.sort();
    found.into_iter().map(|(_, language, path)| (language, path)).collect()
}

/// The text with its constants, and without the marks for samples, which the page shows itself.
fn filled(import: &mut Import, problem: &Problem, path: &str) -> Option<String> {
    let text = problem.fill(&problem.fill(&import.text(path)?, "{{", "}}"), "\\constant{", "}");
    let marks = ["{{nextsample}}", "{{remainingsamples}}", "\\nextsample", "\\remainingsamples"];
    Some(marks.iter().fold(text, |text, mark| text.replace(mark, "")))
}
