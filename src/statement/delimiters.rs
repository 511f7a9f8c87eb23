//! Tells a formula from prices and from brackets that are only escaped.

use math_core::MathDisplay::{self, Block, Inline};

/// What authors put around formulas, longest first. The first two are Codeforces'.
const DELIMITERS: [(&str, &str, MathDisplay); 6] = [
    ("$$$$$$", "$$$$$$", Block),
    ("$$$", "$$$", Inline),
    ("$$", "$$", Block),
    ("$", "$", Inline),
    (r"\[", r"\]", Block),
    (r"\(", r"\)", Inline),
];
/// Bounds the search from a delimiter that is never closed.
const MAX_FORMULA: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    /// A backslash before a bracket may only be an escape.
    Markdown,
    Html,
}

pub struct Delimited<'a> {
    pub open: &'static str,
    pub tex: &'a str,
    pub display: MathDisplay,
    /// With its delimiters.
    pub length: usize,
}

/// The formula that `text` starts with. `before` is what precedes it.
pub fn formula_at<'a>(before: &str, text: &'a str, markup: Markup) -> Option<Delimited<'a>> {
    let &(open, close, display) = DELIMITERS.iter().find(|each| text.starts_with(each.0))?;
    let rest = &text[open.len()..];
    let end = closing(&rest[..rest.floor_char_boundary(MAX_FORMULA)], open, close)?;
    let (tex, after) = (&rest[..end], &rest[end + close.len()..]);
    let is_formula = match (open, markup) {
        _ if tex.trim().is_empty() => false,
        ("$", _) => !is_money(before, tex, after),
        (r"\(", Markup::Markdown) => !tex.contains('$') && !is_prose(tex),
        (r"\[", Markup::Markdown) => !is_in_brackets(before, tex),
        _ => true,
    };
    is_formula.then_some(Delimited { open, tex, display, length: open.len() + end + close.len() })
}

/// Within braces a delimiter belongs to an inner formula, as in `\text{if $x$}`.
fn closing(text: &str, open: &str, close: &str) -> Option<usize> {
    let (mut depth, mut is_escaped, mut first) = (0usize, false, None);
    for (at, c) in text.char_indices() {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            _ if text[at..].starts_with(close) && depth == 0 => return Some(at),
            _ if text[at..].starts_with(close) => first = first.or(Some(at)),
            _ if text[at..].starts_with(open) && depth == 0 => break,
            '\\' => is_escaped = true,
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    first
}

fn is_money(before: &str, tex: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if tex.trim() == tex {
        // As in `$5-$10`, or `$5, or US$10`.
        let is_cut_short = !tex.ends_with(char::is_alphanumeric) || is_prose(tex);
        return tex.starts_with(is_digit)
            && after.starts_with(is_digit)
            && is_cut_short
            && !has_tex(tex);
    }
    let follows_a_sum = before.trim_end_matches(' ').ends_with(is_digit) && tex.starts_with(' ');
    let is_a_sum = tex.trim_start().starts_with(is_digit)
        && after.trim_start_matches(' ').starts_with(is_digit);
    after.starts_with(|c: char| c.is_ascii_alphanumeric())
        || (follows_a_sum || is_a_sum) && !has_tex(tex)
        || !tex.contains(|c: char| c.is_alphanumeric())
        || is_prose(tex)
}

/// As in `a\[i\]` or `\[1, 2\]`, which is how Markdown writes plain brackets.
fn is_in_brackets(before: &str, tex: &str) -> bool {
    let is_index = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
    let is_variable = tex.len() == 1 && tex.starts_with(char::is_alphabetic);
    let is_padded = tex.starts_with(char::is_whitespace) && tex.ends_with(char::is_whitespace);
    let is_simple_maths = !is_index && (is_variable || is_padded || tex.contains(['+', '(']));
    tex.contains('$') && !tex.contains("\\text")
        || is_prose(tex)
        || !(has_tex(tex) || is_simple_maths)
}

/// Whether it has a command, an index or a relation that is not escaped.
fn has_tex(text: &str) -> bool {
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let is_command = c == '\\' && chars.next().is_some_and(|c| c.is_ascii_alphabetic());
        if is_command || "^_=<>≤≥".contains(c) {
            return true;
        }
    }
    false
}

/// Whether it has words of a sentence, outside the braces that a formula would put them in.
fn is_prose(text: &str) -> bool {
    let mut depth = 0usize;
    let is_word = |token: &&str| {
        depth = (depth + token.matches('{').count()).saturating_sub(token.matches('}').count());
        let word = token.trim_end_matches([',', '.', ';', ':', '?']);
        depth == 0 && word.chars().count() > 1 && word.chars().all(char::is_alphabetic)
    };
    let words = text.split_whitespace().filter(is_word).count();
    let has_commands = text.split('\\').skip(1).any(|it| it.starts_with(char::is_alphabetic));
    match words {
        0 => false,
        1 => !has_tex(text) && !text.contains('+') && text.trim_end().contains(char::is_whitespace),
        _ => !has_commands && (words > 2 || !has_tex(text)),
    }
}
