//! HTML statements, as one HTML block of Markdown.

use math_core::MathDisplay::{self, Block, Inline};

use super::maths::{self, Formula};
use super::sanitise::tidy;
use super::tags::{Piece, escape, pieces, unescape};

/// What pages written for MathJax put around formulas, longest first.
const DELIMITERS: [(&str, &str, MathDisplay); 6] = [
    ("$$$$$$", "$$$$$$", Block),
    ("$$$", "$$$", Inline),
    ("$$", "$$", Block),
    ("$", "$", Inline),
    (r"\[", r"\]", Block),
    (r"\(", r"\)", Inline),
];

/// Makes an HTML page or fragment into Markdown that renders the same, formulas included.
pub fn html_to_markdown(html: &str) -> String {
    let tidied = tidy(html.trim_start_matches('\u{feff}'));
    // Each formula goes between two neighbouring parts.
    let (mut parts, mut part, mut found) = (Vec::new(), String::new(), Vec::new());
    let mut literal_depth = 0usize;
    for piece in pieces(&tidied) {
        match piece {
            Piece::Tag(tag) => {
                if matches!(tag.name, "pre" | "code" | "tt" | "kbd" | "samp" | "math") {
                    let step = if tag.is_end { -1 } else { 1 };
                    literal_depth = literal_depth.saturating_add_signed(step);
                }
                part += &tag.to_string();
            }
            Piece::Text(text) if literal_depth > 0 => part += text,
            Piece::Text(text) => {
                let text = unescape(text);
                let mut rest = text.as_str();
                while let Some((before, formula, after)) = next_formula(rest) {
                    parts.push(std::mem::take(&mut part) + &escape(before));
                    found.push((formula.tex.to_owned(), formula.display));
                    rest = after;
                }
                part += &escape(rest);
            }
        }
    }
    let formulas: Vec<_> =
        found.iter().map(|(tex, display)| Formula { tex, display: *display }).collect();
    let rendered = parts.into_iter().zip(maths::to_html(&formulas));
    let body: String = rendered.flat_map(|(text, formula)| [text, formula]).chain([part]).collect();
    as_block(body.trim())
}

fn next_formula(text: &str) -> Option<(&str, Formula<'_>, &str)> {
    text.match_indices(['$', '\\']).take(64).find_map(|(start, _)| {
        let (before, rest) = text.split_at(start);
        let (open, close, display) = DELIMITERS.iter().find(|each| rest.starts_with(each.0))?;
        let (tex, after) = rest[open.len()..].split_once(close)?;
        let is_prices =
            *open == "$" && (tex.trim() != tex || after.starts_with(|c: char| c.is_ascii_digit()));
        (!is_prices).then_some((before, Formula { tex, display: *display }, after))
    })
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
