//! Chooses the statement and the editorial, English where there is a choice.

use super::Problem;
use crate::package::import::Import;
use crate::package::names::extension;
use crate::package::prose;
use crate::package::yaml::Loose;

pub fn read(import: &mut Import, problem: &Problem) {
    let found = ranked(import, &["statement/problem.", "problem_statement/problem.", "problem."]);
    let language = found.first().map_or("en", |(language, _)| language);
    let name = &problem.keys["name"];
    let names = [name, &name[language], &name["en"]].into_iter();
    let mut names = names.chain(name.as_object().into_iter().flat_map(|names| names.values()));
    import.package.title = names.find_map(Loose::text).or(import.package.title.take());

    let paths = found.iter().filter(|(other, _)| other == language).map(|(_, path)| path);
    let (pdfs, texts): (Vec<_>, Vec<_>) = paths.partition(|path| extension(path) == "pdf");
    if let Some(path) = pdfs.first() {
        prose::attach_pdf(import, path);
    }
    if let Some(path) = texts.first()
        && let Some(text) = filled(import, problem, path)
    {
        let plain_name = text.lines().find_map(|line| line.strip_prefix("%% plainproblemname:"));
        import.package.title = import.package.title.take().or(plain_name.map(str::to_owned));
        prose::set_statement(import, path, &text);
    }
    prose::attach_folder(import, "attachments/");

    let found = ranked(import, &["solution/solution.", "problem_statement/solution."]);
    if let Some((_, path)) = found.iter().find(|(_, path)| extension(path) != "pdf")
        && let Some(text) = filled(import, problem, path)
    {
        prose::set_editorial(import, path, &text);
    }
}

/// The languages and paths of files named `PREFIX[language.]extension`, best first.
fn ranked(import: &Import, prefixes: &[&str]) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for prefix in prefixes {
        for path in import.paths(prefix) {
            let rest = &path[prefix.len()..];
            let (language, ending) = rest.split_once('.').unwrap_or(("en", rest));
            if let Some(rank) =
                ["md", "tex", "html", "txt", "pdf"].iter().position(|it| *it == ending)
            {
                found.push((!language.starts_with("en"), rank, language.to_owned(), path.clone()));
            }
        }
    }
    found.sort();
    found.into_iter().map(|(_, _, language, path)| (language, path)).collect()
}

/// The text with its constants, and without the marks for samples, which the page shows itself.
fn filled(import: &mut Import, problem: &Problem, path: &str) -> Option<String> {
    let text = problem.fill(&problem.fill(&import.text(path)?, "{{", "}}"), "\\constant{", "}");
    let marks = ["{{nextsample}}", "{{remainingsamples}}", "\\nextsample", "\\remainingsamples"];
    Some(marks.iter().fold(text, |text, mark| text.replace(mark, "")))
}
