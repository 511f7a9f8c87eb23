//! The TeX of Kattis and Polygon statements: text to tokens, macros expanded, a tree, Markdown.

mod commands;
mod cursor;
mod environments;
mod lexer;
mod macros;
mod parser;
mod symbols;
mod tree;
mod writer;

#[cfg(test)]
mod tests;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Converted {
    pub markdown: String,
    /// Plain text.
    pub title: Option<String>,
    /// Sorted, as `\name` or `\begin{name}`. Their arguments stay, as text.
    pub unknown_commands: Vec<String>,
}

/// Converts what it can of any text; it never fails.
pub fn tex_to_markdown(tex: &str) -> Converted {
    let tex = tex.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let tokens = macros::expand(lexer::tokens(&tex));
    let mut parser = parser::Parser::new(&tokens);
    let nodes = parser.parse(&tokens);
    Converted {
        markdown: writer::markdown(&nodes),
        title: plain_title(&tex).or(parser.title).filter(|title| !title.is_empty()),
        unknown_commands: parser.unknown.into_iter().collect(),
    }
}

/// Kattis lets a comment give the title without TeX in it.
fn plain_title(tex: &str) -> Option<String> {
    tex.lines().find_map(|line| {
        let comment = line.trim_start().strip_prefix('%')?.trim_start_matches(['%', ' ']);
        Some(comment.strip_prefix("plainproblemname:")?.trim().to_owned())
    })
}
