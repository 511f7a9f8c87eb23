//! Statements and editorials: to Markdown, with their images as attachments.

use std::collections::BTreeSet;
use std::time::Instant;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};

use super::import::Import;
use super::names::{self, extension, folder_of};
use super::{Package, figure};
use crate::archive::Entry;
use crate::domain::{NoteKind, statement_pdf};
use crate::statement::{html_to_markdown, tex_to_markdown};

const IMAGES: [&str; 6] = ["png", "jpg", "jpeg", "svg", "gif", "webp"];
const MAX_IMAGES: usize = 200;

pub fn is_image(path: &str) -> bool {
    IMAGES.contains(&&*extension(path))
}

pub fn has_statement(package: &Package) -> bool {
    package.statement.is_some()
        || package.attachments.iter().any(|it| it.path == statement_pdf(None))
}

pub fn read_statement(import: &mut Import, path: &str) {
    if extension(path) == "pdf" {
        attach_pdf(import, path);
    } else if let Some(text) = import.text(path) {
        set_statement(import, path, &text);
    }
}

/// `path` gives the text's language, and the folder of its images.
pub fn set_statement(import: &mut Import, path: &str, text: &str) {
    let (markdown, title) = convert(import, path, text);
    import.package.title = import.package.title.take().or(title);
    import.package.statement = markdown;
}

pub fn set_editorial(import: &mut Import, path: &str, text: &str) {
    import.package.editorial = convert(import, path, text).0;
}

/// Makes a heading on the statement's first line the title, where it is or can be that.
pub fn lift_title(import: &mut Import) {
    let package = &mut import.package;
    let Some(heading) =
        package.statement.as_ref().and_then(|it| it.trim_start().strip_prefix("# "))
    else {
        return;
    };
    let (title, body) = heading.split_once('\n').unwrap_or((heading, ""));
    if package.title.get_or_insert_with(|| title.trim().to_owned()) == title.trim() {
        package.statement = Some(body.trim_start_matches('\n').to_owned());
    }
}

fn convert(import: &mut Import, path: &str, text: &str) -> (Option<String>, Option<String>) {
    let (markdown, title) = match &*extension(path) {
        "tex" => {
            let converted = tex_to_markdown(text);
            import
                .note(NoteKind::Converted, format!("`{path}` was converted from TeX to Markdown."));
            if !converted.unknown_commands.is_empty() {
                let listed = names::listing(&converted.unknown_commands);
                let text = format!("`{path}` uses TeX commands that are not known: {listed}.");
                import.note(NoteKind::Approximated, text);
            }
            (converted.markdown, converted.title)
        }
        "html" | "htm" => {
            import.note(
                NoteKind::Converted,
                format!("`{path}` was converted from HTML to Markdown."),
            );
            (html_to_markdown(text), None)
        }
        "txt" if !text.trim().is_empty() => {
            (text.lines().map(|line| format!("    {line}\n")).collect(), None)
        }
        _ => (text.to_owned(), None),
    };
    let markdown = attach_images(import, path, markdown);
    (Some(markdown).filter(|markdown| !markdown.trim().is_empty()), title)
}

pub fn attach_pdf(import: &mut Import, path: &str) {
    let name = statement_pdf(import.translating.as_ref());
    if import.has(path)
        && import.attachment_names.claim(&name)
        && let Some(content) = import.take(path)
    {
        import.package.attachments.push(Entry { path: name, content });
    }
}

/// Makes a file public, and gives the name that it is served under.
pub fn attach(import: &mut Import, path: &str) -> Option<String> {
    let content = import.take(path)?;
    let plain = names::portable(names::file_name(path));
    let attachments = &mut import.package.attachments;
    if attachments.iter().any(|file| file.content.hash == content.hash && file.path == plain) {
        return Some(plain);
    }
    let path = import.attachment_names.file(path);
    attachments.push(Entry { path: path.clone(), content });
    Some(path)
}

pub fn attach_folder(import: &mut Import, folder: &str) {
    const MAX_ATTACHMENTS: usize = 1000;
    // Any beyond these are reported as not used.
    for path in import.paths(folder).iter().take(MAX_ATTACHMENTS) {
        attach(import, path);
    }
}

fn attach_images(import: &mut Import, path: &str, mut markdown: String) -> String {
    let deadline = Instant::now() + figure::TIME_FOR_ALL;
    for address in images_of(&markdown) {
        let name = percent_decode_str(address.trim_start_matches("file://")).decode_utf8_lossy();
        let name = name.split('?').next().unwrap_or("");
        let places = [folder_of(path), "", "additional_file/", "attachments/"];
        let files = places.map(|folder| names::join(folder, name));
        let spelled = |endings: &'static [&str]| {
            files.iter().flat_map(move |file| {
                // TeX leaves out the extension, or names a PDF that may have a picture beside it.
                let bare = file.strip_suffix(".pdf").or(file.strip_suffix(".eps")).unwrap_or(file);
                let guesses = endings.iter().map(move |ending| format!("{bare}.{ending}"));
                let is_such = endings.contains(&&*extension(file));
                is_such.then(|| file.clone()).into_iter().chain(guesses)
            })
        };
        // Only figures: a statement must not publish an answer by naming it.
        let found = import
            .first(spelled(&IMAGES))
            .or_else(|| import.first(spelled(&["pdf"])).map(|pdf| drawn(import, pdf, deadline)));
        match found.and_then(|file| attach(import, &file)) {
            Some(served) => markdown = readdress(&markdown, &address, &served),
            None => {
                let text = format!("`{path}` shows `{name}`, which is missing or not a web image.");
                import.note(NoteKind::Warning, text);
            }
        }
    }
    markdown
}

/// Adds a picture of a PDF figure and gives its path. Failing that, the PDF itself is linked to.
fn drawn(import: &mut Import, pdf: String, deadline: Instant) -> String {
    let Some(content) = import.take(&pdf) else { return pdf };
    match figure::picture_of(&content, import.scratch, deadline) {
        Ok(content) => {
            let path = format!("{}{}.png", folder_of(&pdf), names::stem(&pdf));
            import.note(NoteKind::Converted, format!("`{pdf}` was converted to a picture."));
            if !import.has(&path) {
                import.add_file(Entry { path: path.clone(), content });
            }
            path
        }
        Err(why) => {
            let text = format!("The figure `{pdf}` is a link and not a picture: {why}.");
            import.note(NoteKind::Approximated, text);
            pdf
        }
    }
}

/// As [`images_of`], for a text that has yet to be converted.
pub fn figures_of(path: &str, text: &str) -> BTreeSet<String> {
    match &*extension(path) {
        "tex" => images_of(&tex_to_markdown(text).markdown),
        _ => images_of(text),
    }
}

/// The addresses of the text's own images.
pub fn images_of(markdown: &str) -> BTreeSet<String> {
    let mut addresses = BTreeSet::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => addresses.extend([dest_url.to_string()]),
            Event::Html(html) | Event::InlineHtml(html) if html.contains("<img") => {
                let values = html.split("src=").skip(1);
                let values = values.filter_map(|rest| rest.split(['"', '\'']).nth(1));
                addresses.extend(values.map(str::to_owned));
            }
            _ => {}
        }
    }
    let remote = ["http:", "https:", "data:", "//"];
    addresses.retain(|it| !it.is_empty() && !remote.iter().any(|start| it.starts_with(start)));
    addresses.into_iter().take(MAX_IMAGES).collect()
}

pub fn readdress(markdown: &str, from: &str, to: &str) -> String {
    if from == to {
        return markdown.to_owned();
    }
    let frames =
        [("](", ")"), ("](", " "), ("](<", ">"), ("src=\"", "\""), ("src='", "'"), ("]: ", "\n")];
    frames.into_iter().fold(markdown.to_owned(), |text, (open, close)| {
        text.replace(&format!("{open}{from}{close}"), &format!("{open}{to}{close}"))
    })
}
