//! Writes a Markdown text's formulas in the one way that its parser knows: between dollars that
//! touch them, and in a table with their bars escaped.

use std::ops::Range;

use math_core::MathDisplay;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::delimiters::{Markup, formula_at};
use super::html::literal_step;

pub fn respell(markdown: &str) -> String {
    if !markdown.contains(['$', '\\']) {
        return markdown.to_owned();
    }
    let is_literal = literal_bytes(markdown);
    let mut respelled = String::with_capacity(markdown.len());
    for (range, place) in stretches(markdown) {
        respell_stretch(&markdown[range.clone()], &is_literal[range], place, &mut respelled);
    }
    respelled
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Text,
    /// A table's row in which every bar ends a cell.
    Row,
    /// A row with more bars than the table has columns for.
    CrowdedRow,
}

/// The parts that no formula reaches out of: paragraphs, and the rows of tables.
fn stretches(markdown: &str) -> Vec<(Range<usize>, Place)> {
    let mut stretches: Vec<(Range<usize>, Place)> = Vec::new();
    let mut lines = markdown.split_inclusive('\n').peekable();
    let (mut at, mut columns, mut goes_on) = (0, None, false);
    while let Some(line) = lines.next() {
        let (range, is_blank) = (at..at + line.len(), bare(line).is_empty());
        at = range.end;
        columns =
            columns.or(lines.peek().and_then(|next| ruled_columns(next))).filter(|_| !is_blank);
        match (columns, stretches.last_mut()) {
            (Some(columns), _) if cells(line) > columns => {
                stretches.push((range, Place::CrowdedRow))
            }
            (Some(_), _) => stretches.push((range, Place::Row)),
            (None, Some((last, _))) if goes_on => last.end = at,
            (None, _) => stretches.push((range, Place::Text)),
        }
        goes_on = !is_blank && columns.is_none();
    }
    stretches
}

fn bare(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim_end()
}

/// How many columns it rules off, if this is the line under a table's heading.
fn ruled_columns(line: &str) -> Option<usize> {
    let is_rule = bare(line).chars().all(|c| "|-: \t".contains(c));
    (is_rule && line.contains('|') && line.contains('-')).then(|| cells(line))
}

fn cells(line: &str) -> usize {
    let row = bare(line).replace("\\|", "");
    let row = row.strip_prefix('|').unwrap_or(&row);
    row.strip_suffix('|').unwrap_or(row).split('|').count()
}

/// For each byte, whether it is of code, HTML or an address.
fn literal_bytes(markdown: &str) -> Vec<bool> {
    let mut is_literal = vec![false; markdown.len()];
    let mut events = Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter();
    let mut depth = 0usize;
    for (event, range) in events.by_ref() {
        let start = match &event {
            Event::InlineHtml(tag) => {
                depth = depth.saturating_add_signed(literal_step(tag));
                Some(0)
            }
            Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => Some(0),
            Event::Start(Tag::Link { link_type: LinkType::Autolink, .. }) => Some(0),
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                markdown[range.clone()].rfind("](")
            }
            Event::Start(Tag::Paragraph | Tag::Item) => {
                depth = 0;
                None
            }
            // The backslash of an escape comes before its text.
            Event::Text(_) if depth > 0 => {
                is_literal[range.start.saturating_sub(1)] = true;
                Some(0)
            }
            _ => None,
        };
        if let Some(start) = start {
            is_literal[range.start + start..range.end].fill(true);
        }
    }
    for (_, definition) in events.reference_definitions().iter() {
        is_literal[definition.span.clone()].fill(true);
    }
    is_literal
}

fn respell_stretch(text: &str, is_literal: &[bool], place: Place, to: &mut String) {
    let mut done = 0;
    while let Some(at) = text[done..].find(['$', '\\']).map(|at| done + at) {
        to.push_str(&text[done..at]);
        let (before, rest) = text.split_at(at);
        let formula = formula_at(before, rest, Markup::Markdown).filter(|formula| {
            let ends_a_cell = place == Place::Row && formula.tex.replace("\\|", "").contains('|');
            !is_literal[at] && !is_literal[at + formula.length - 1] && !ends_a_cell
        });
        let Some(formula) = formula else {
            let is_escape = ["\\\\", "\\$", "$$"].iter().any(|it| rest.starts_with(it));
            done = at + 1 + usize::from(is_escape);
            // The parser would pair a price's dollar with the next.
            let is_price = !is_escape
                && rest.starts_with('$')
                && rest[1..].starts_with(|c: char| c.is_ascii_digit());
            to.extend([if is_price && !is_literal[at] { "\\" } else { "" }, &text[at..done]]);
            continue;
        };
        done = at + formula.length;
        let (dollars, mut tex) = match formula.display {
            MathDisplay::Inline => ("$", trimmed(formula.tex)),
            MathDisplay::Block => ("$$", formula.tex.to_owned()),
        };
        // On one line, a leading `+` or `-` cannot start a list.
        if formula.open == r"\[" && !tex.contains("\n>") && !tex.contains('%') {
            tex = tex.replace(['\r', '\n'], " ");
        }
        if place == Place::CrowdedRow {
            tex = tex.replace("\\|", "|").replace('|', "\\|");
        }
        to.extend([dollars, &tex, dollars]);
    }
    to.push_str(&text[done..]);
}

/// A final `\ ` keeps its space, or its backslash would escape the dollar.
fn trimmed(tex: &str) -> String {
    let tex = tex.trim();
    let is_cut = tex.chars().rev().take_while(|c| *c == '\\').count() % 2 == 1;
    format!("{tex}{}", if is_cut { " {}" } else { "" })
}
