//! A statement's structure, between TeX and Markdown.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Italic,
    Bold,
    Monospace,
    Underline,
    Struck,
    Superscript,
    Subscript,
}

#[derive(Debug)]
pub enum Node {
    Text(String),
    Code(String),
    Maths(String),
    Styled(Style, Vec<Node>),
    Link { url: String, text: Vec<Node> },
    Image(String),
    Footnote(Vec<Node>),
    LineBreak,
    Block(Block),
}

#[derive(Debug)]
pub enum Block {
    ParagraphEnd,
    Heading {
        level: usize,
        text: Vec<Node>,
    },
    Code(String),
    Maths(String),
    Quote(Vec<Node>),
    Bullets(Vec<Vec<Node>>),
    Numbers(Vec<Vec<Node>>),
    /// Each column is `l`, `c` or `r`.
    Table {
        columns: Vec<char>,
        rows: Vec<Vec<Vec<Node>>>,
    },
}

pub const PARAGRAPH_END: Node = Node::Block(Block::ParagraphEnd);

pub fn push_text(nodes: &mut Vec<Node>, text: &str) {
    match nodes.last_mut() {
        Some(Node::Text(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => nodes.push(Node::Text(text.to_owned())),
    }
}

/// Styles each run of text. In Markdown a style cannot reach across blocks.
pub fn styled(style: Style, nodes: Vec<Node>) -> Vec<Node> {
    let (mut result, mut nodes) = (Vec::new(), nodes.into_iter().peekable());
    while nodes.peek().is_some() {
        let is_inline = |node: &Node| !matches!(node, Node::Block(_));
        let run: Vec<_> = std::iter::from_fn(|| nodes.next_if(is_inline)).collect();
        if style == Style::Monospace && run.iter().all(|node| matches!(node, Node::Text(_))) {
            result.push(Node::Code(raw_text(&run)));
        } else {
            result.push(Node::Styled(style, run));
        }
        result.extend(nodes.next());
    }
    result
}

pub fn plain_text(nodes: &[Node]) -> String {
    raw_text(nodes).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn raw_text(nodes: &[Node]) -> String {
    let text = |node: &Node| match node {
        Node::Text(text) | Node::Code(text) | Node::Maths(text) => text.clone(),
        Node::Styled(_, text) | Node::Link { text, .. } => raw_text(text),
        Node::LineBreak | Node::Block(_) => " ".to_owned(),
        Node::Image(_) | Node::Footnote(_) => String::new(),
    };
    nodes.iter().map(text).collect()
}
