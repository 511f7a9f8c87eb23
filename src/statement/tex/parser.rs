//! Running text: groups, font switches, ligatures and maths.

use std::collections::{BTreeSet, HashMap};

use super::cursor::{Cursor, Tokens};
use super::lexer::{Token, source};
use super::symbols;
use super::tree::{Block, Node, PARAGRAPH_END, Style, push_text, styled};

/// Anything nested deeper is shown as its source.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub struct Parser {
    pub title: Option<String>,
    pub unknown: BTreeSet<String>,
    /// The number of the figure, table or equation that each label is in.
    pub labels: HashMap<String, usize>,
    depth: usize,
    /// Typewriter text has no ligatures: `--help` keeps both its hyphens.
    monospace: bool,
}

impl Parser {
    pub fn new(document: Tokens<'_>) -> Self {
        Self { labels: number_labels(document), ..Self::default() }
    }

    pub fn parse(&mut self, tokens: Tokens<'_>) -> Vec<Node> {
        if self.depth == MAX_DEPTH {
            return vec![Node::Text(source(tokens))];
        }
        self.depth += 1;
        let (mut cursor, mut nodes, mut style) = (Cursor(tokens), Vec::new(), None);
        let outer_monospace = self.monospace;
        loop {
            self.monospace = outer_monospace || style == Some(Style::Monospace);
            let (run, switch) = self.run(&mut cursor);
            nodes.extend(match style {
                Some(style) => styled(style, run),
                None => run,
            });
            let Some(next) = switch else { break };
            style = next.style;
        }
        self.monospace = outer_monospace;
        self.depth -= 1;
        nodes
    }

    pub fn parse_styled(&mut self, style: Style, tokens: Tokens<'_>) -> Vec<Node> {
        let outer_monospace = self.monospace;
        self.monospace |= style == Style::Monospace;
        let nodes = self.parse(tokens);
        self.monospace = outer_monospace;
        styled(style, nodes)
    }

    /// Reads up to the next font switch, such as `\bf`.
    fn run(&mut self, cursor: &mut Cursor<'_>) -> (Vec<Node>, Option<symbols::Switch>) {
        let mut nodes = Vec::new();
        while let Some(token) = cursor.next() {
            match token {
                Token::Command(name) => match symbols::switch(name) {
                    Some(switch) => return (nodes, Some(switch)),
                    None => self.command(name, cursor, &mut nodes),
                },
                Token::Char('$') => dollars(cursor, &mut nodes),
                Token::Char(c) => {
                    let c = self.ligature(c, cursor);
                    push_text(&mut nodes, c.encode_utf8(&mut [0; 4]));
                }
                Token::Open => nodes.extend(self.parse(cursor.until_or_rest(&[Token::Close]))),
                Token::Close => {}
                Token::Space => push_text(&mut nodes, " "),
                Token::BlankLine => nodes.push(PARAGRAPH_END),
                Token::Code(code) => nodes.push(Node::Code(code.to_owned())),
                Token::CodeBlock(code) => nodes.push(Node::Block(Block::Code(code.to_owned()))),
            }
        }
        (nodes, None)
    }

    fn ligature(&self, first: char, cursor: &mut Cursor<'_>) -> char {
        match first {
            '~' => '\u{a0}',
            _ if self.monospace => first,
            '-' if cursor.eat_char('-') => {
                if cursor.eat_char('-') {
                    '—'
                } else {
                    '–'
                }
            }
            '`' if cursor.eat_char('`') => '“',
            '\'' if cursor.eat_char('\'') => '”',
            '<' if cursor.eat_char('<') => '«',
            '>' if cursor.eat_char('>') => '»',
            '`' => '‘',
            '\'' => '’',
            _ => first,
        }
    }
}

/// Done ahead of parsing, since text mostly refers to a figure before it.
fn number_labels(document: Tokens<'_>) -> HashMap<String, usize> {
    let (mut cursor, mut labels) = (Cursor(document), HashMap::new());
    let (mut counts, mut current) = ([0; 3], 1);
    while let Some(token) = cursor.next() {
        match token {
            Token::Command("begin") => {
                let count = match cursor.word().as_str() {
                    "figure" | "figure*" | "wrapfigure" => &mut counts[0],
                    "table" | "table*" => &mut counts[1],
                    "equation" => &mut counts[2],
                    _ => continue,
                };
                *count += 1;
                current = *count;
            }
            Token::Command("label") => {
                labels.insert(cursor.word(), current);
            }
            _ => {}
        }
    }
    labels
}

/// Maths after its first `$`. Polygon writes three dollars for one, and six for two.
fn dollars(cursor: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
    let delimiter = [Token::Char('$'); 6];
    let mut count = 1;
    while count < delimiter.len() && cursor.eat_char('$') {
        count += 1;
    }
    let mut after = *cursor;
    let is_display = count % 2 == 0;
    match after.until(&delimiter[..count]) {
        Some(tex) if is_display => nodes.push(Node::Block(Block::Maths(source(tex)))),
        Some(tex) if !tex.contains(&Token::BlankLine) => nodes.push(Node::Maths(source(tex))),
        _ => return push_text(nodes, &"$".repeat(count)),
    }
    *cursor = after;
}
