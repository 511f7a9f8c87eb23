//! The name, statements, editorials and attachments of an exported package.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Files;
use super::plan::{ExportFormat, Plan};
use crate::archive::Entry;
use crate::domain::{Translation, Translations, language_of_pdf, statement_pdf};
use crate::locale::LanguageTag;
use crate::package::names::Unique;
use crate::package::{Package, prose};

fn main_language(package: &Package) -> LanguageTag {
    package.language.clone().unwrap_or_else(LanguageTag::english)
}

/// The main texts are among them.
fn by_language(package: &Package) -> Translations {
    let mut all = package.translations.clone();
    for language in package.attachments.iter().filter_map(|file| language_of_pdf(&file.path)) {
        all.entry(language).or_default();
    }
    let Package { title, statement, editorial, .. } = package;
    let main = Translation {
        title: title.clone(),
        statement: statement.clone(),
        editorial: editorial.clone(),
    };
    all.insert(main_language(package), main);
    all
}

/// The format wants a name for each language that has a statement, unless that is English alone.
pub fn name(slug: &str, plan: &Plan) -> Value {
    let (main, all) = (plan.package.title.as_deref().unwrap_or(slug), by_language(plan.package));
    if plan.is_legacy() || all.keys().eq([&LanguageTag::english()]) {
        return json!(main);
    }
    json!(BTreeMap::from_iter(
        all.iter().map(|(language, it)| (language, it.title.as_deref().unwrap_or(main)))
    ))
}

pub fn add(files: &mut Files, slug: &str, plan: &Plan) {
    let (package, is_domjudge) = (plan.package, plan.format == ExportFormat::Domjudge);
    let (main, mut all) = (main_language(package), by_language(package));
    let images = |part: fn(&Translation) -> &Option<String>| {
        BTreeSet::from_iter(all.values().flat_map(part).flat_map(|text| prose::images_of(text)))
    };
    let shown =
        [("statement", images(|it| &it.statement)), ("solution", images(|it| &it.editorial))];
    let mut unique = Unique::default();
    for Entry { path, content } in &package.attachments {
        let name = unique.file(path);
        let showing =
            shown.iter().filter(|(_, images)| images.contains(path) && prose::is_image(&name));
        let mut folders = Vec::from_iter(showing.map(|it| it.0));
        let is_main_pdf = *path == statement_pdf(None);
        match language_of_pdf(path).filter(|it| *it != main).or(is_main_pdf.then(|| main.clone())) {
            Some(_) if is_main_pdf && is_domjudge => files.add("problem.pdf", content),
            Some(language) => files.add(format!("statement/problem.{language}.pdf"), content),
            None if folders.is_empty() => folders.push("attachments"),
            None => {}
        }
        folders.iter().for_each(|folder| files.add(format!("{folder}/{name}"), content));
        for text in all.values_mut().flat_map(|it| [&mut it.statement, &mut it.editorial]).flatten()
        {
            *text = prose::readdress(text, path, &name);
        }
    }
    for (language, Translation { title, statement, editorial }) in all {
        let mut statement = statement.unwrap_or_default();
        if language == main && is_domjudge && !statement.is_empty() {
            // DOMjudge shows no Markdown, and takes this where there is no PDF.
            files.add_text("problem.txt", &statement);
        }
        // The legacy version has room for one name only.
        if let Some(title) = title.filter(|_| language != main && plan.is_legacy()) {
            statement = format!("# {title}\n\n{statement}");
        }
        files.add_text(format!("statement/problem.{language}.md"), &statement);
        if let Some(editorial) = editorial {
            files.add_text(format!("solution/solution.{language}.md"), &editorial);
        }
    }
    if plan.minimises() {
        files.add_text(format!("problem_statement/problem.{main}.tex"), &as_tex(slug, package));
    }
}

/// The legacy version needs a statement in TeX, so it gets the Markdown as it is written.
fn as_tex(slug: &str, package: &Package) -> String {
    let title =
        package.title.as_deref().unwrap_or(slug).replace(|c| r"\{}$&#^_%~".contains(c), " ");
    let text = package
        .statement
        .as_deref()
        .unwrap_or_default()
        .replace(r"\end{verbatim}", r"\end {verbatim}");
    format!("\\problemname{{{title}}}\n\n\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n")
}
