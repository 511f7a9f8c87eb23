//! Writes the tree as Markdown, each paragraph on one line, with the author's text escaped.

use super::tree::{Block, Node, Style};

const LINE_BREAK: &str = "<br>";

pub fn markdown(nodes: &[Node]) -> String {
    let mut writer = Writer::default();
    let mut parts = vec![writer.blocks(nodes)];
    for (note, number) in writer.footnotes.iter().zip(1..) {
        parts.push(format!("[^{number}]: {note}"));
    }
    let markdown = parts.join("\n\n");
    if markdown.is_empty() { markdown } else { markdown + "\n" }
}

#[derive(Default)]
struct Writer {
    footnotes: Vec<String>,
    /// In a table's cell, a bar needs escaping even inside code and maths.
    in_cell: bool,
}

impl Writer {
    fn blocks(&mut self, nodes: &[Node]) -> String {
        let mut parts = Vec::new();
        for run in nodes.split_inclusive(|node| matches!(node, Node::Block(_))) {
            let (text, block) = match run {
                [text @ .., Node::Block(block)] => (text, Some(block)),
                text => (text, None),
            };
            parts.push(paragraph(&self.line(text)));
            parts.extend(block.map(|block| self.block(block)));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::ParagraphEnd => String::new(),
            Block::Heading { level, text } => format!("{} {}", "#".repeat(*level), self.line(text)),
            Block::Code(code) => {
                let fence = "`".repeat(longest_backticks(code).max(2) + 1);
                format!("{fence}\n{code}\n{fence}")
            }
            Block::Maths(tex) => self.maths("$$", tex),
            Block::Quote(nodes) => indent("> ", "> ", &self.blocks(nodes)),
            Block::Bullets(items) => self.list(items, |_| "- ".to_owned()),
            Block::Numbers(items) => self.list(items, |number| format!("{number}. ")),
            Block::Table { columns, rows } => self.table(columns, rows),
        }
    }

    fn list(&mut self, items: &[Vec<Node>], marker: fn(usize) -> String) -> String {
        let item = |(nodes, number): (&Vec<Node>, usize)| {
            let marker = marker(number);
            indent(&marker, &" ".repeat(marker.len()), &self.blocks(nodes))
        };
        items.iter().zip(1..).map(item).collect::<Vec<_>>().join("\n")
    }

    fn table(&mut self, columns: &[char], rows: &[Vec<Vec<Node>>]) -> String {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let rule = |column| match columns.get(column) {
            Some('c') => ":-:",
            Some('r') => "--:",
            _ => "---",
        };
        let mut lines = Vec::new();
        for row in rows {
            let mut cells = self.cells(row);
            let is_head = lines.is_empty();
            if is_head {
                cells.resize(width, String::new());
            }
            lines.push(format!("| {} |", cells.join(" | ")));
            if is_head {
                lines.push(format!("| {} |", Vec::from_iter((0..width).map(rule)).join(" | ")));
            }
        }
        lines.join("\n")
    }

    fn cells(&mut self, row: &[Vec<Node>]) -> Vec<String> {
        let outer = std::mem::replace(&mut self.in_cell, true);
        let cells = row.iter().map(|cell| self.line(cell)).collect();
        self.in_cell = outer;
        cells
    }

    fn line(&mut self, nodes: &[Node]) -> String {
        let line = self.inline(nodes);
        let mut line = line.trim();
        while let Some(rest) = line.strip_prefix(LINE_BREAK).or(line.strip_suffix(LINE_BREAK)) {
            line = rest.trim();
        }
        line.to_owned()
    }

    fn inline(&mut self, nodes: &[Node]) -> String {
        let mut line = String::new();
        for node in nodes {
            let piece = self.piece(node);
            match (line.chars().next_back(), piece.chars().next()) {
                // Neighbours that Markdown would read as one thing.
                (Some('$'), Some('$'))
                | (Some('`'), Some('`'))
                | (Some('*'), Some('*'))
                | (Some('!'), Some('['))
                | (Some(']'), Some('(' | '[' | ':')) => line.push_str("<!---->"),
                (Some(' '), Some(' ')) => _ = line.pop(),
                _ => {}
            }
            line += &piece;
        }
        line
    }

    fn piece(&mut self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => self.code(code),
            Node::Maths(tex) => self.maths("$", tex),
            Node::Styled(style, nodes) => styled(*style, &self.inline(nodes)),
            Node::Link { url, text } => format!("[{}]({})", self.line(text), destination(url)),
            Node::Image(name) => format!("![]({})", destination(name)),
            Node::Footnote(nodes) => {
                let outer = std::mem::take(&mut self.in_cell);
                let note = paragraph(&self.line(nodes));
                self.in_cell = outer;
                self.footnotes.push(note);
                format!("[^{}]", self.footnotes.len())
            }
            Node::LineBreak => LINE_BREAK.to_owned(),
            Node::Block(block) => self.flattened(block),
        }
    }

    /// A block where only a line fits: in a cell, a heading or a footnote.
    fn flattened(&mut self, block: &Block) -> String {
        let lines: Vec<String> = match block {
            Block::ParagraphEnd => return " ".to_owned(),
            Block::Maths(tex) => return self.maths("$", tex),
            Block::Heading { text, .. } | Block::Quote(text) => vec![self.line(text)],
            Block::Code(code) => code.lines().map(|line| self.code(line)).collect(),
            Block::Bullets(items) | Block::Numbers(items) => {
                items.iter().map(|item| format!("• {}", self.line(item))).collect()
            }
            Block::Table { rows, .. } => {
                let row =
                    |row: &Vec<_>| Vec::from_iter(row.iter().map(|cell: &Vec<_>| self.line(cell)));
                rows.iter().map(row).map(|cells| cells.join(" ")).collect()
            }
        };
        format!("{LINE_BREAK}{}{LINE_BREAK}", lines.join(LINE_BREAK))
    }

    fn code(&self, code: &str) -> String {
        if code.is_empty() {
            return String::new();
        }
        if code.contains('`') || code.trim() != code || (self.in_cell && code.contains('|')) {
            return format!("<code>{}</code>", escape(code));
        }
        format!("`{code}`")
    }

    fn maths(&self, delimiter: &str, tex: &str) -> String {
        let mut tex = tex.trim().to_owned();
        if tex.is_empty() {
            return tex;
        }
        if tex.chars().rev().take_while(|c| *c == '\\').count() % 2 == 1 {
            // The space of a final `\ ` was trimmed.
            tex += " {}";
        }
        if self.in_cell {
            tex = tex.replace("\\|", "\\Vert{}").replace('|', "\\|");
        }
        format!("{delimiter}{tex}{delimiter}")
    }
}

fn styled(style: Style, text: &str) -> String {
    let core = text.trim();
    if core.is_empty() {
        return text.to_owned();
    }
    let (before, after) = text.split_once(core).unwrap_or_default();
    // Beside punctuation, whether a star counts depends on its other neighbour. A tag always does.
    let takes_stars = core.starts_with(char::is_alphanumeric)
        && core.ends_with(char::is_alphanumeric)
        && !core.contains('*');
    let tag = match style {
        Style::Italic if takes_stars => return format!("{before}*{core}*{after}"),
        Style::Bold if takes_stars => return format!("{before}**{core}**{after}"),
        Style::Italic => "em",
        Style::Bold => "strong",
        Style::Monospace => "code",
        Style::Underline => "u",
        Style::Struck => "del",
        Style::Superscript => "sup",
        Style::Subscript => "sub",
    };
    format!("{before}<{tag}>{core}</{tag}>{after}")
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        // With `\]`, text in brackets could be read as a formula.
        if c == ']' {
            escaped.push_str("&#93;");
            continue;
        }
        if "\\`*_[<>$~|&#".contains(c) {
            escaped.push('\\');
        }
        if c != ' ' || !escaped.ends_with(' ') {
            escaped.push(c);
        }
    }
    escaped
}

/// Keeps a line that starts like a list from becoming one.
fn paragraph(line: &str) -> String {
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let markers = if digits.is_empty() { ['-', '+'] } else { ['.', ')'] };
    if rest.starts_with(markers) { format!("{digits}\\{rest}") } else { line.to_owned() }
}

fn destination(url: &str) -> String {
    let encode = |c: char| match c {
        ' ' | '(' | ')' | '<' | '>' | '|' | '`' | '$' => format!("%{:02X}", u32::from(c)),
        _ => c.to_string(),
    };
    url.chars().map(encode).collect()
}

fn indent(first: &str, later: &str, text: &str) -> String {
    format!("{first}{}", text.replace('\n', &format!("\n{later}")))
}

fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
