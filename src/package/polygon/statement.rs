//! Builds the statement from its sections, which come without title, limits or samples.

use roxmltree::Node;
use serde_json::Value;

use super::xml::all;
use crate::package::import::Import;
use crate::package::prose;
use crate::package::yaml::Loose;

const SECTIONS: [(&str, &str); 5] = [
    ("legend", ""),
    ("input", "\\section*{Input}"),
    ("output", "\\section*{Output}"),
    ("scoring", "\\section*{Scoring}"),
    ("notes", "\\section*{Notes}"),
];

pub fn read(import: &mut Import, problem: Node) {
    let (statements, names) = (all(problem, "statements/statement"), all(problem, "names/name"));
    let mut languages = statements.iter().chain(&names).filter_map(|it| it.attribute("language"));
    let language =
        languages.clone().find(|it| *it == "english").or(languages.next()).unwrap_or("english");
    let in_language = |node: &&Node| node.attribute("language") == Some(language);
    let name = names.iter().find(in_language).or(names.first());
    import.package.title = name.and_then(|name| name.attribute("value")).map(str::to_owned);
    let file = |kind| {
        let mut found = statements.iter().filter(in_language);
        found.find(|it| it.attribute("type") == Some(kind))?.attribute("path")
    };
    if let Some(path) = file("application/pdf") {
        prose::attach_pdf(import, path);
    }
    for file in all(problem, "files/attachments/file") {
        file.attribute("path").and_then(|path| prose::attach(import, path));
    }

    let (sections, whole) =
        (format!("statement-sections/{language}/"), format!("statements/{language}/"));
    let properties = import.text(&format!("{whole}problem-properties.json"));
    let properties: Value =
        properties.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    import.package.credit = properties["authorName"].text().map(|author| format!("by {author}"));
    let folder = if import.has_folder(&sections) { &sections } else { &whole };
    let section = |import: &mut Import, name: &str| {
        let text = import.text(&format!("{sections}{name}.tex")).or(properties[name].text());
        text.filter(|text| !text.trim().is_empty())
    };
    let parts = SECTIONS
        .iter()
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
