//! Walks HTML that the sanitiser wrote. That is regular: every attribute is `name="value"`, and
//! `<` only ever starts a tag outside one.

use std::fmt;

pub enum Piece<'a> {
    /// Still escaped.
    Text(&'a str),
    Tag(Tag<'a>),
}

pub struct Tag<'a> {
    pub name: &'a str,
    pub is_end: bool,
    pub attributes: Vec<(&'a str, String)>,
}

impl<'a> Tag<'a> {
    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(each, _)| *each == name)?;
        Some(self.attributes.remove(index).1)
    }

    fn parse(html: &'a str) -> Option<(Self, &'a str)> {
        let html = html.strip_prefix('<')?;
        let (is_end, html) = html.strip_prefix('/').map_or((false, html), |rest| (true, rest));
        let (name, mut rest) = html.split_at(html.find([' ', '>'])?);
        let mut attributes = Vec::new();
        while let Some(attribute) = rest.strip_prefix(' ') {
            let (name, value) = attribute.split_once("=\"")?;
            let (value, after) = value.split_once('"')?;
            attributes.push((name, unescape(value)));
            rest = after;
        }
        Some((Self { name, is_end, attributes }, rest.strip_prefix('>')?))
    }
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}", if self.is_end { "/" } else { "" }, self.name)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", escape(value))?;
        }
        f.write_str(">")
    }
}

pub fn pieces(mut html: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, rest) = match html.find('<').unwrap_or(html.len()) {
            0 => Tag::parse(html).map(|(tag, rest)| (Piece::Tag(tag), rest))?,
            end => (Piece::Text(&html[..end]), &html[end..]),
        };
        html = rest;
        Some(piece)
    })
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn unescape(html: &str) -> String {
    let text = html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"");
    text.replace("&nbsp;", "\u{a0}").replace("&amp;", "&")
}
