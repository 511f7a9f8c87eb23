//! Applies a statement's own `\newcommand` and `\def`, in text and in maths alike.

use std::collections::HashMap;

use super::lexer::Token;

/// Past either limit a macro is left as it is, and so is reported as unknown.
const MAX_DEPTH: u8 = 24;
const MAX_EXPANDED_TOKENS: usize = 200_000;

struct Macro<'a> {
    parameters: usize,
    /// Makes the first parameter optional.
    default: Option<Vec<Token<'a>>>,
    body: Vec<Token<'a>>,
}

/// The tokens still to read, last first, each with the number of expansions that led to it.
struct Input<'a>(Vec<(Token<'a>, u8)>);

pub fn expand(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut input = Input(tokens.into_iter().rev().map(|token| (token, 0)).collect());
    let (mut macros, mut output) = (HashMap::new(), Vec::new());
    let mut budget = MAX_EXPANDED_TOKENS;
    while let Some((token, depth)) = input.0.pop() {
        match token {
            Token::Command("newcommand" | "renewcommand" | "providecommand") => {
                macros.extend(input.new_command());
            }
            Token::Command("def" | "gdef") => macros.extend(input.def()),
            Token::Command("DeclareMathOperator") => {
                if let Some((name, mut operator)) = input.new_command() {
                    let open = [Token::Command("operatorname"), Token::Open];
                    operator.body = [&open, operator.body.as_slice(), &[Token::Close]].concat();
                    macros.insert(name, operator);
                }
            }
            Token::Command(name) if depth < MAX_DEPTH && budget > 0 => match macros.get(name) {
                Some(found) => input.call(found, depth + 1, &mut budget),
                None => output.push(token),
            },
            _ => output.push(token),
        }
    }
    output
}

impl<'a> Input<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        self.0.pop().map(|(token, _)| token)
    }

    fn eat(&mut self, token: Token<'_>) -> bool {
        self.0.pop_if(|(next, _)| *next == token).is_some()
    }

    fn until(&mut self, end: Token<'_>) -> Vec<Token<'a>> {
        let (mut tokens, mut depth) = (Vec::new(), 0usize);
        while let Some(token) = self.next().filter(|token| depth > 0 || *token != end) {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            tokens.push(token);
        }
        tokens
    }

    fn argument(&mut self) -> Vec<Token<'a>> {
        while self.eat(Token::Space) {}
        if self.eat(Token::Open) { self.until(Token::Close) } else { Vec::from_iter(self.next()) }
    }

    fn option(&mut self) -> Option<Vec<Token<'a>>> {
        self.eat(Token::Char('[')).then(|| self.until(Token::Char(']')))
    }

    fn new_command(&mut self) -> Option<(&'a str, Macro<'a>)> {
        self.eat(Token::Char('*'));
        let Token::Command(name) = *self.argument().first()? else { return None };
        self.eat(Token::Space);
        let parameters = self.option().and_then(|count| digit(count.first()?)).unwrap_or(0);
        Some((name, Macro { parameters, default: self.option(), body: self.argument() }))
    }

    fn def(&mut self) -> Option<(&'a str, Macro<'a>)> {
        let Token::Command(name) = self.next()? else { return None };
        let parameters = self.until(Token::Open).iter().filter_map(digit).max().unwrap_or(0);
        Some((name, Macro { parameters, default: None, body: self.until(Token::Close) }))
    }

    fn call(&mut self, called: &Macro<'a>, depth: u8, budget: &mut usize) {
        let mut arguments = Vec::new();
        if let Some(default) = &called.default {
            arguments.push(self.option().unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < called.parameters {
            arguments.push(self.argument());
        }
        let (mut expansion, mut rest) = (Vec::new(), called.body.as_slice());
        while let Some((token, after)) = rest.split_first().filter(|_| expansion.len() < *budget) {
            let number = after.first().filter(|_| *token == Token::Char('#')).and_then(digit);
            rest = after;
            match number.and_then(|number| arguments.get(number.checked_sub(1)?)) {
                Some(argument) => {
                    expansion.extend_from_slice(argument);
                    rest = &after[1..];
                }
                None => expansion.push(*token),
            }
        }
        let work = called.body.len() + called.default.as_ref().map_or(0, Vec::len);
        *budget = budget.saturating_sub(expansion.len().max(work));
        self.0.extend(expansion.into_iter().rev().map(|token| (token, depth)));
    }
}

fn digit(token: &Token<'_>) -> Option<usize> {
    let Token::Char(c) = token else { return None };
    c.to_digit(10).map(|digit| digit as usize)
}
