//! HTML statements, as one HTML block of Markdown, and the formulas in any HTML.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::delimiters::{Markup, formula_at};
use super::maths::{self, Formula};
use super::sanitise::tidy;
use super::tags::unescape;

/// Elements whose text is never a formula.
const LITERAL: [&str; 9] =
    ["pre", "code", "tt", "kbd", "samp", "math", "script", "style", "textarea"];

/// A comment or a whole tag, so that the `<` of `$a<b$` is none.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let attribute = r#"\s+[\w:-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?"#;
    Regex::new(&format!(r"(?s)<!--.*?(?:-->|$)|</?[a-zA-Z][\w:-]*(?:{attribute})*\s*/?>"))
        .expect("the pattern is valid")
});

/// Makes an HTML page or fragment into Markdown that renders the same, formulas included.
pub fn html_to_markdown(html: &str) -> String {
    as_block(with_mathml(&tidy(html.trim_start_matches('\u{feff}'))).trim())
}

/// 1 for a tag that opens an element of literal text, and -1 for one that closes it.
pub fn literal_step(tag: &str) -> isize {
    let (step, rest) =
        tag.strip_prefix("</").map_or((1, tag.trim_start_matches('<')), |it| (-1, it));
    let name = rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    if LITERAL.iter().any(|it| it.eq_ignore_ascii_case(name)) { step } else { 0 }
}

/// Converts the formulas between the tags, which need not be balanced, and changes nothing else.
pub fn with_mathml(html: &str) -> String {
    if !html.contains(['$', '\\']) {
        return html.to_owned();
    }
    let (mut found, mut at, mut literal_depth) = (Vec::new(), 0, 0usize);
    let tags = TAG.find_iter(html).map(|tag| tag.range());
    for tag in tags.chain(std::iter::once(html.len()..html.len())) {
        while literal_depth == 0
            && let Some(ahead) = html[at..tag.start].find(['$', '\\'])
        {
            let (before, rest) = html[..tag.start].split_at(at + ahead);
            at = before.len();
            match formula_at(before, rest, Markup::Html) {
                Some(formula) => {
                    found.push((at..at + formula.length, unescape(formula.tex), formula.display));
                    at += formula.length;
                }
                None => at += if rest.starts_with("\\$") { 2 } else { 1 },
            }
        }
        at = tag.end;
        literal_depth = literal_depth.saturating_add_signed(literal_step(&html[tag]));
    }
    let formulas: Vec<_> =
        found.iter().map(|(_, tex, display)| Formula { tex, display: *display }).collect();
    let (mut converted, mut done) = (String::new(), 0);
    for ((range, ..), mathml) in found.iter().zip(maths::to_html(&formulas)) {
        converted.extend([&html[done..range.start], &mathml]);
        done = range.end;
    }
    converted + &html[done..]
}

/// A blank line would end the block, so the line end before one is written as an entity.
fn as_block(html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    let mut block = String::from("<div>");
    for line in html.replace('\r', "").split('\n') {
        block.extend([if line.trim().is_empty() { "&#10;" } else { "\n" }, line]);
    }
    block + "\n</div>\n"
}
