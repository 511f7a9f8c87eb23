//! Each judge's way of naming a statement's language.

use super::*;

/// The main language, then each translation's with its title and statement.
fn texts(package: &Package) -> String {
    let line = |language: &str, title: &Option<String>, statement: &Option<String>| {
        let [title, statement] =
            [title, statement].map(|it| it.as_deref().unwrap_or("-").trim().replace('\n', " "));
        format!("{language}: {title}: {statement}")
    };
    let main = line(
        package.language.as_ref().map_or("?", |it| it.as_str()),
        &package.title,
        &package.statement,
    );
    let others = package
        .translations
        .iter()
        .map(|(language, it)| line(language.as_str(), &it.title, &it.statement));
    Vec::from_iter([main].into_iter().chain(others)).join(" | ")
}

#[test]
fn a_plain_folder_names_languages_before_the_ending() {
    let files = [
        ("statement.md", "One"),
        ("statement_pt_BR.md", "# Um\nDois"),
        ("statement.old.md", "Old"),
    ];
    let read = package(
        "1.{in,ans} statement-italian.pdf solutions/problem-de.pdf old/statement.es.md",
        &files,
    );
    assert_eq!(texts(&read), "?: -: One | pt-BR: Um: Dois");
    assert_eq!(attachments(&read), ["statement.it.pdf"]);
    assert_mentions(
        &report(&read),
        &["statement.old.md", "In Italiano: `statement-italian.pdf`", "names no language"],
    );
}

#[test]
fn hydro_has_a_file_for_each_language() {
    let files = [
        ("problem.yaml", "title: 和"),
        ("testdata/config.yaml", "type: default"),
        ("problem_zh.md", "[图](file://a.txt)"),
        ("problem_zh_TW.md", "[圖](file://a.txt)"),
    ];
    let read = package("testdata/1.{in,out} additional_file/a.txt", &files);
    assert_eq!(texts(&read), "zh: 和: [图](a.txt) | zh-TW: -: [圖](a.txt)");
}

#[test]
fn cms_names_its_other_statements_in_english() {
    let task = [("task.yaml", "name: a\ntitle: Somma\nn_input: 1\nprimary_language: it")];
    let read = package(
        "input/input0.txt output/output0.txt statement/{statement.pdf,english.pdf,spanish.pdf}",
        &task,
    );
    assert_eq!(texts(&read), "it: Somma: -");
    assert_eq!(attachments(&read), ["statement.en.pdf", "statement.es.pdf", "statement.pdf"]);
}
