//! What each command in running text means.

use unicode_normalization::UnicodeNormalization;

use super::cursor::Cursor;
use super::lexer::{Token, source};
use super::parser::Parser;
use super::symbols;
use super::tree::{Block, Node, PARAGRAPH_END, Style, plain_text, push_text};

impl Parser {
    pub fn command(&mut self, name: &str, cursor: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
        match name {
            "begin" => self.environment(cursor, nodes),
            "problemname" | "title" => {
                self.title = Some(plain_text(&self.parse(cursor.argument())));
            }
            "section" => nodes.push(self.heading(2, cursor)),
            "subsection" => nodes.push(self.heading(3, cursor)),
            "subsubsection" | "paragraph" => nodes.push(self.heading(4, cursor)),
            "par" | "smallskip" | "medskip" | "bigskip" | "item" => nodes.push(PARAGRAPH_END),
            "\\" | "newline" | "linebreak" => {
                cursor.skip_arguments(0);
                nodes.push(Node::LineBreak);
            }
            "(" => nodes.push(Node::Maths(source(cursor.until_or_rest(&[Token::Command(")")])))),
            "[" => {
                let tex = source(cursor.until_or_rest(&[Token::Command("]")]));
                nodes.push(Node::Block(Block::Maths(tex)));
            }
            "ensuremath" => nodes.push(Node::Maths(source(cursor.argument()))),
            "eqref" => nodes.push(Node::Maths(format!("\\eqref{{{}}}", cursor.word()))),
            "ref" => {
                let label = cursor.word();
                push_text(nodes, &self.labels.get(&label).map_or(label, usize::to_string));
            }
            "url" => {
                let url = cursor.word();
                nodes.push(Node::Link { text: vec![Node::Text(url.clone())], url });
            }
            "href" => {
                nodes.push(Node::Link { url: cursor.word(), text: self.parse(cursor.argument()) });
            }
            "footnote" => {
                cursor.option();
                nodes.push(Node::Footnote(self.parse(cursor.argument())));
            }
            "includegraphics" => {
                cursor.skip_arguments(0);
                nodes.push(Node::Image(file_name(cursor)));
            }
            "illustration" => {
                cursor.skip_arguments(1);
                nodes.extend([PARAGRAPH_END, Node::Image(file_name(cursor))]);
                self.caption(cursor, nodes);
            }
            "caption" => self.caption(cursor, nodes),
            "epigraph" => {
                let mut quote = self.parse(cursor.argument());
                self.caption(cursor, &mut quote);
                nodes.push(Node::Block(Block::Quote(quote)));
            }
            "enquote" => {
                push_text(nodes, "“");
                nodes.extend(self.parse(cursor.argument()));
                push_text(nodes, "”");
            }
            "char" => push_text(nodes, &String::from_iter(character(cursor))),
            "symbol" => {
                push_text(nodes, &String::from_iter(character(&mut Cursor(cursor.argument()))));
            }
            "vskip" | "hskip" | "kern" => skip_length(cursor),
            "iffalse" => _ = cursor.until_or_rest(&[Token::Command("fi")]),
            // These would need other files, or more of TeX. Their arguments are not for readers.
            "input" | "include" | "verbatiminput" | "lstinputlisting" | "newenvironment" => {
                cursor.skip_arguments(1);
                if name == "newenvironment" {
                    cursor.skip_arguments(2);
                }
                self.unknown.insert(format!("\\{name}"));
            }
            _ => self.listed_command(name, cursor, nodes),
        }
    }

    fn listed_command(&mut self, name: &str, cursor: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
        if let Some(style) = symbols::style(name) {
            nodes.extend(self.parse_styled(style, cursor.argument()));
        } else if let Some(mark) = symbols::accent(name) {
            let letters = plain_text(&self.parse(cursor.argument())).replace('ı', "i");
            let mut letters = letters.chars();
            let accented: String = match letters.next() {
                Some(first) => [first, mark].into_iter().chain(letters).nfc().collect(),
                None => name.to_owned(),
            };
            push_text(nodes, &accented);
        } else if let Some(text) = symbols::text(name) {
            push_text(nodes, text);
        } else if let Some(count) = symbols::dropped_arguments(name) {
            // After a command without arguments, a star or a bracket is more likely text.
            if count > 0 || name.ends_with("box") {
                cursor.skip_arguments(count);
            }
        } else if let Some(title) = symbols::section(name) {
            let text = vec![Node::Text(title.to_owned())];
            nodes.push(Node::Block(Block::Heading { level: 2, text }));
        } else {
            self.unknown.insert(format!("\\{name}"));
        }
    }

    fn heading(&mut self, level: usize, cursor: &mut Cursor<'_>) -> Node {
        cursor.skip_arguments(0);
        Node::Block(Block::Heading { level, text: self.parse(cursor.argument()) })
    }

    fn caption(&mut self, cursor: &mut Cursor<'_>, nodes: &mut Vec<Node>) {
        cursor.skip_arguments(0);
        nodes.push(PARAGRAPH_END);
        nodes.extend(self.parse_styled(Style::Italic, cursor.argument()));
        nodes.push(PARAGRAPH_END);
    }
}

/// A character's code: `92`, or a backquote and the character itself.
fn character(cursor: &mut Cursor<'_>) -> Option<char> {
    if cursor.eat_char('`') {
        return source(cursor.argument()).chars().next_back();
    }
    let code = source(cursor.take_while(|c| c.is_ascii_digit())).parse().ok()?;
    cursor.eat(Token::Space);
    char::from_u32(code).filter(|c| !c.is_control())
}

/// Such as `-1.5cm` or `2\baselineskip`.
fn skip_length(cursor: &mut Cursor<'_>) {
    cursor.take_while(|c| c.is_ascii_digit() || "+-.".contains(c));
    cursor.skip_spaces();
    if let Some(Token::Char(_)) = cursor.next() {
        cursor.next();
    }
}

/// Braces and quotes only protect a name's dots and spaces.
fn file_name(cursor: &mut Cursor<'_>) -> String {
    cursor.word().replace(['{', '}', '"'], "")
}
