//! Builds the statement from its sections, which come without title, limits or samples.

use std::collections::BTreeMap;

use roxmltree::Node;
use serde_json::Value;

use super::xml::all;
use crate::locale::LanguageTag;
use crate::package::import::Import;
use crate::package::yaml::Loose;
use crate::package::{languages, prose};

const SECTIONS: [&str; 5] = ["legend", "input", "output", "scoring", "notes"];

/// The headings of all sections but the first. Polygon's own come from its TeX style.
fn headings(language: &str) -> [&'static str; 4] {
    match language {
        "russian" => ["Входные данные", "Выходные данные", "Система оценки", "Примечания"],
        "spanish" => ["Entrada", "Salida", "Puntuación", "Notas"],
        "italian" => ["Input", "Output", "Punteggio", "Note"],
        "german" => ["Eingabe", "Ausgabe", "Bewertung", "Hinweise"],
        "chinese" => ["输入", "输出", "计分", "说明"],
        _ => ["Input", "Output", "Scoring", "Notes"],
    }
}

pub fn read(import: &mut Import, problem: Node) {
    let (statements, names) = (all(problem, "statements/statement"), all(problem, "names/name"));
    let words =
        Vec::from_iter(statements.iter().chain(&names).filter_map(|it| it.attribute("language")));
    let stated = import.package.language.take();
    let stated = words.iter().find(|it| stated.is_some() && LanguageTag::recognise(it) == stated);
    let main = stated
        .or(words.iter().find(|it| **it == "english"))
        .or(words.first())
        .unwrap_or(&"english");
    import.package.language = LanguageTag::recognise(main).filter(|_| !words.is_empty());
    read_in(import, problem, main);
    let any_name = names.first().and_then(|name| name.attribute("value"));
    import.package.title = import.package.title.take().or(any_name.map(str::to_owned));
    let others = words.iter().filter(|word| *word != main);
    let others: BTreeMap<_, _> =
        others.filter_map(|word| Some((LanguageTag::recognise(word)?, *word))).collect();
    languages::read_each(import, others.keys().cloned(), |import, tag| {
        read_in(import, problem, others[tag])
    });
    for file in all(problem, "files/attachments/file") {
        file.attribute("path").and_then(|path| prose::attach(import, path));
    }
}

fn read_in(import: &mut Import, problem: Node, language: &str) {
    let (statements, names) = (all(problem, "statements/statement"), all(problem, "names/name"));
    let in_language = |node: &&Node| node.attribute("language") == Some(language);
    let name = names.iter().find(in_language);
    import.package.title = name.and_then(|name| name.attribute("value")).map(str::to_owned);
    let file = |kind| {
        let mut found = statements.iter().filter(in_language);
        found.find(|it| it.attribute("type") == Some(kind))?.attribute("path")
    };
    if let Some(path) = file("application/pdf") {
        prose::attach_pdf(import, path);
    }

    let (sections, whole) =
        (format!("statement-sections/{language}/"), format!("statements/{language}/"));
    let properties = import.text(&format!("{whole}problem-properties.json"));
    let properties: Value =
        properties.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    let credit = properties["authorName"].text().map(|author| format!("by {author}"));
    import.package.credit = import.package.credit.take().or(credit);
    let folder = if import.has_folder(&sections) { &sections } else { &whole };
    let section = |import: &mut Import, name: &str| {
        let text = import.text(&format!("{sections}{name}.tex")).or(properties[name].text());
        text.filter(|text| !text.trim().is_empty())
    };
    let headings = headings(language).map(|heading| format!("\\section*{{{heading}}}"));
    let parts = SECTIONS
        .iter()
        .zip([String::new()].into_iter().chain(headings))
        .filter_map(|(name, heading)| Some(format!("{heading}\n\n{}\n\n", section(import, name)?)));
    let tex: String = parts.collect();
    if !tex.is_empty() {
        prose::set_statement(import, &format!("{folder}legend.tex"), &tex);
    } else if let Some(path) =
        import.first(["application/x-tex", "text/html"].into_iter().filter_map(file))
    {
        prose::read_statement(import, path);
    }
    if let Some(tex) = section(import, "tutorial") {
        prose::set_editorial(import, &format!("{folder}tutorial.tex"), &tex);
    }
}
