//! What each `\begin{...}` means.

use super::cursor::{Cursor, Tokens, split};
use super::lexer::{Token, source};
use super::parser::Parser;
use super::tree::{Block, Node, PARAGRAPH_END, Style, plain_text, push_text};

const MAX_COLUMNS: usize = 64;

impl Parser {
    pub fn environment(&mut self, cursor: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
        let name = cursor.word();
        let mut body = Cursor(cursor.environment());
        let block = match name.trim_end_matches('*') {
            "math" => return nodes.push(Node::Maths(source(body.0))),
            "displaymath" => Block::Maths(source(body.0)),
            "equation" | "align" | "flalign" | "eqnarray" | "gather" | "multline" => {
                Block::Maths(format!("\\begin{{{name}}}{}\\end{{{name}}}", source(body.0)))
            }
            "alignat" => {
                body.argument();
                Block::Maths(format!("\\begin{{align*}}{}\\end{{align*}}", source(body.0)))
            }
            "itemize" | "description" | "compactitem" | "shortitems" => {
                Block::Bullets(self.items(body.0))
            }
            "enumerate" | "compactenum" | "shortnums" => Block::Numbers(self.items(body.0)),
            "quote" | "quotation" | "verse" => Block::Quote(self.parse(body.0)),
            "tabular" | "longtable" | "tabularx" => {
                let has_width = matches!(name.as_str(), "tabularx" | "tabular*");
                body.skip_arguments(has_width.into());
                self.table(body)
            }
            // The page shows the samples itself.
            "example" | "examplewide" => return,
            "tikzpicture" | "picture" => {
                self.unknown.insert(format!("\\begin{{{name}}}"));
                return;
            }
            plain => {
                self.opening(plain, &mut body, nodes);
                nodes.extend(self.parse(body.0));
                Block::ParagraphEnd
            }
        };
        nodes.push(Node::Block(block));
    }

    /// Reads the start of an environment whose body is ordinary text.
    fn opening(&mut self, name: &str, body: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
        nodes.push(PARAGRAPH_END);
        match name {
            "problem" => {
                self.title = Some(plain_text(&self.parse(body.argument())));
                // Two file names and the limits follow.
                while body.0.first() == Some(&Token::Open) {
                    body.argument();
                }
            }
            "Input" | "Output" | "Interaction" => {
                let text = vec![Node::Text(name.to_owned())];
                nodes.push(Node::Block(Block::Heading { level: 2, text }));
            }
            "document" | "center" | "centering" | "flushleft" | "flushright" | "small"
            | "footnotesize" | "large" | "samepage" => {}
            "figure" | "table" => body.skip_arguments(0),
            "minipage" | "subfigure" | "multicols" => body.skip_arguments(1),
            "wrapfigure" | "wraptable" => body.skip_arguments(2),
            _ => {
                self.unknown.insert(format!("\\begin{{{name}}}"));
            }
        }
    }

    fn items(&mut self, body: Tokens<'_>) -> Vec<Vec<Node>> {
        // Only settings come before the first item.
        let items = split(body, &[Token::Command("item")]).into_iter().skip(1);
        let parse = |item| {
            let (mut item, mut nodes) = (Cursor(item), Vec::new());
            if let Some(label) = item.option() {
                nodes = self.parse_styled(Style::Bold, label);
                push_text(&mut nodes, " ");
            }
            nodes.extend(self.parse(item.0));
            nodes
        };
        items.map(parse).collect()
    }

    fn table(&mut self, mut body: Cursor<'_>) -> Block {
        let columns = alignments(body.argument());
        let mut rows = Vec::new();
        for row in split(body.0, &[Token::Command("\\"), Token::Command("tabularnewline")]) {
            let (mut row, mut cells) = (Cursor(row), Vec::new());
            row.option();
            for cell in split(row.0, &[Token::Char('&')]) {
                self.cell(Cursor(cell), &mut cells);
            }
            // What follows the last line end is usually just a rule.
            if cells.len() > 1 || !cells.iter().flatten().all(is_blank) {
                rows.push(cells);
            }
        }
        Block::Table { columns, rows }
    }

    /// Markdown has no wide cells, so empty ones follow a `\multicolumn`.
    fn cell(&mut self, mut cell: Cursor<'_>, cells: &mut Vec<Vec<Node>>) {
        let mut span = 1;
        if cell.until(&[Token::Command("multicolumn")]).is_some() {
            span = cell.word().parse().unwrap_or(1).min(MAX_COLUMNS);
            cell.argument();
        }
        cells.push(self.parse(cell.0));
        cells.extend((1..span).map(|_| Vec::new()));
    }
}

fn is_blank(node: &Node) -> bool {
    match node {
        Node::Text(text) => text.trim().is_empty(),
        _ => matches!(node, Node::Block(Block::ParagraphEnd)),
    }
}

fn alignments(specification: Tokens<'_>) -> Vec<char> {
    let letter = |token: &Token<'_>| match token {
        Token::Char(c @ ('c' | 'r')) => Some(*c),
        Token::Char(c) if c.is_ascii_alphabetic() => Some('l'),
        _ => None,
    };
    let (mut cursor, mut columns) = (Cursor(specification), Vec::new());
    while let Some(token) = cursor.next().filter(|_| columns.len() < MAX_COLUMNS) {
        match token {
            Token::Open => _ = cursor.until_or_rest(&[Token::Close]),
            Token::Char('*') => {
                let count = cursor.word().parse().unwrap_or(1).min(MAX_COLUMNS);
                let repeated = cursor.argument().iter().find_map(letter);
                columns.extend(std::iter::repeat_n(repeated.unwrap_or('l'), count));
            }
            _ => columns.extend(letter(&token)),
        }
    }
    columns
}
