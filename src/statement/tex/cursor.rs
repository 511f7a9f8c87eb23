//! Takes arguments and environments off the front of a run of tokens.

use super::lexer::{Token, source};

pub type Tokens<'a> = &'a [Token<'a>];

/// How far to look for the `]` of an option. A `[` without one is ordinary text.
const MAX_OPTION: usize = 400;

#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub Tokens<'a>);

impl<'a> Cursor<'a> {
    pub fn next(&mut self) -> Option<Token<'a>> {
        self.0.split_off_first().copied()
    }

    pub fn eat(&mut self, token: Token<'_>) -> bool {
        self.0.first() == Some(&token) && self.next().is_some()
    }

    pub fn eat_char(&mut self, c: char) -> bool {
        self.eat(Token::Char(c))
    }

    pub fn skip_spaces(&mut self) {
        while self.eat(Token::Space) {}
    }

    pub fn take_while(&mut self, wanted: fn(char) -> bool) -> Tokens<'a> {
        let is_wanted = |token: &&Token<'_>| matches!(token, Token::Char(c) if wanted(*c));
        let count = self.0.iter().take_while(is_wanted).count();
        self.0.split_off(..count).unwrap_or_default()
    }

    /// Takes all before the first `end` outside braces, and the `end` too, if there is one.
    pub fn until(&mut self, end: &[Token<'_>]) -> Option<Tokens<'a>> {
        let mut depth = 0usize;
        for (index, token) in self.0.iter().enumerate() {
            if depth == 0 && self.0[index..].starts_with(end) {
                let before = &self.0[..index];
                self.0 = &self.0[index + end.len()..];
                return Some(before);
            }
            match token {
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        None
    }

    pub fn until_or_rest(&mut self, end: &[Token<'_>]) -> Tokens<'a> {
        self.until(end).unwrap_or_else(|| std::mem::take(&mut self.0))
    }

    /// A group without its braces, or else a single token.
    pub fn argument(&mut self) -> Tokens<'a> {
        self.skip_spaces();
        if self.eat(Token::Open) {
            return self.until_or_rest(&[Token::Close]);
        }
        self.0.split_off(..1).unwrap_or_default()
    }

    /// An argument that is a name or a number, not text to typeset.
    pub fn word(&mut self) -> String {
        source(self.argument()).replace('\\', "").trim().to_owned()
    }

    pub fn option(&mut self) -> Option<Tokens<'a>> {
        let mut near = Cursor(self.0.strip_prefix(&[Token::Char('[')])?);
        near.0 = &near.0[..near.0.len().min(MAX_OPTION)];
        let option = near.until(&[Token::Char(']')])?;
        self.0 = &self.0[option.len() + 2..];
        Some(option)
    }

    /// Passes over a star, and this many arguments with the options before them.
    pub fn skip_arguments(&mut self, count: usize) {
        self.eat_char('*');
        while self.option().is_some() {}
        for _ in 0..count {
            self.argument();
        }
    }

    /// All up to the `\end` that matches a `\begin` just read.
    pub fn environment(&mut self) -> Tokens<'a> {
        let (all, mut depth) = (self.0, 0usize);
        while let Some(token) = self.next() {
            match token {
                Token::Command("begin") => depth += 1,
                Token::Command("end") if depth > 0 => depth -= 1,
                Token::Command("end") => {
                    let body = &all[..all.len() - self.0.len() - 1];
                    self.argument();
                    return body;
                }
                _ => {}
            }
        }
        all
    }
}

/// Splits at the separators that are outside all groups and environments.
pub fn split<'a>(tokens: Tokens<'a>, separators: &[Token<'_>]) -> Vec<Tokens<'a>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Open | Token::Command("begin") => depth += 1,
            Token::Close | Token::Command("end") => depth = depth.saturating_sub(1),
            _ if depth == 0 && separators.contains(token) => {
                parts.push(&tokens[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.push(&tokens[start..]);
    parts
}
