//! Splits TeX into tokens. Comments end here, and verbatim text becomes a single token.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Char(char),
    /// Without its backslash.
    Command(&'a str),
    Open,
    Close,
    Space,
    BlankLine,
    Code(&'a str),
    CodeBlock(&'a str),
}

const VERBATIM: [&str; 7] =
    ["verbatim", "verbatim*", "Verbatim", "BVerbatim", "lstlisting", "minted", "comment"];

pub fn tokens(mut tex: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = tex.chars().next() {
        let rest = &tex[first.len_utf8()..];
        tex = match first {
            '\\' => command(rest, &mut tokens),
            '%' => {
                let next_line = rest.split_once('\n').map_or("", |(_, next)| skip_blanks(next));
                if next_line.starts_with('\n') {
                    tokens.push(Token::BlankLine);
                }
                next_line
            }
            ' ' | '\t' | '\n' => {
                let (rest, is_blank_line) = skip_space(tex);
                tokens.push(if is_blank_line { Token::BlankLine } else { Token::Space });
                rest
            }
            _ => {
                tokens.extend(match first {
                    '{' => Some(Token::Open),
                    '}' => Some(Token::Close),
                    _ => (!first.is_control()).then_some(Token::Char(first)),
                });
                rest
            }
        };
    }
    tokens
}

fn skip_blanks(tex: &str) -> &str {
    tex.trim_start_matches([' ', '\t'])
}

/// What follows the white space, and whether that held a blank line.
fn skip_space(tex: &str) -> (&str, bool) {
    let rest = tex.trim_start_matches([' ', '\t', '\n']);
    (rest, tex[..tex.len() - rest.len()].matches('\n').count() > 1)
}

fn command<'a>(tex: &'a str, tokens: &mut Vec<Token<'a>>) -> &'a str {
    let letters = tex.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tex.len());
    if letters == 0 {
        let (name, rest) = tex.split_at(tex.chars().next().map_or(0, char::len_utf8));
        tokens.push(Token::Command(if name.trim().is_empty() { " " } else { name }));
        return rest;
    }
    let (name, rest) = tex.split_at(letters);
    let special = match name {
        "verb" | "lstinline" => inline_code(rest, tokens),
        "begin" => verbatim(rest, tokens),
        "url" | "href" => address(name, rest, tokens),
        _ => None,
    };
    special.unwrap_or_else(|| {
        let (rest, is_blank_line) = skip_space(rest);
        tokens.push(Token::Command(name));
        tokens.extend(is_blank_line.then_some(Token::BlankLine));
        rest
    })
}

fn inline_code<'a>(tex: &'a str, tokens: &mut Vec<Token<'a>>) -> Option<&'a str> {
    let mut chars = tex.strip_prefix('*').unwrap_or(tex).chars();
    let close = chars.next().map(|open| if open == '{' { '}' } else { open })?;
    let tex = chars.as_str();
    let (code, rest) = tex.split_once([close, '\n']).unwrap_or((tex, ""));
    tokens.push(Token::Code(code));
    Some(rest)
}

fn verbatim<'a>(tex: &'a str, tokens: &mut Vec<Token<'a>>) -> Option<&'a str> {
    let tex = skip_blanks(tex).strip_prefix('{')?;
    let opens = |name: &&'static str| Some((*name, tex.strip_prefix(name)?.strip_prefix('}')?));
    let (name, tex) = VERBATIM.iter().find_map(opens)?;
    let (code, rest) = tex.split_once(&format!("\\end{{{name}}}")).unwrap_or((tex, ""));
    let has_options = !name.starts_with("verbatim") && code.starts_with(['[', '{']);
    let code = match code.split_once('\n') {
        Some((first, code)) if has_options || first.trim().is_empty() => code,
        _ => code,
    };
    if name != "comment" {
        tokens.push(Token::CodeBlock(code.trim_end()));
    }
    Some(rest)
}

/// In an address, `%` is not a comment.
fn address<'a>(name: &'a str, tex: &'a str, tokens: &mut Vec<Token<'a>>) -> Option<&'a str> {
    let tex = tex.strip_prefix('{')?;
    let (url, rest) = tex.split_at(tex.find(['{', '}', '\n'])?);
    let rest = rest.strip_prefix('}')?;
    tokens.extend([Token::Command(name), Token::Open]);
    tokens.extend(url.chars().filter(|c| *c != '\\').map(Token::Char));
    tokens.push(Token::Close);
    Some(rest)
}

/// The TeX that these tokens stand for, on one line.
pub fn source(tokens: &[Token<'_>]) -> String {
    let mut tex = String::new();
    for (index, token) in tokens.iter().enumerate() {
        match *token {
            Token::Char(c) => tex.push(c),
            Token::Open => tex.push('{'),
            Token::Close => tex.push('}'),
            Token::Space | Token::BlankLine => tex.push(' '),
            Token::Code(code) | Token::CodeBlock(code) => {
                tex.extend([r"\texttt{", &code.replace('\n', " "), "}"]);
            }
            Token::Command(name) => {
                tex.extend(["\\", name]);
                let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
                let next = tokens.get(index + 1);
                if is_word && matches!(next, Some(Token::Char(c)) if c.is_alphanumeric()) {
                    tex.push(' ');
                }
            }
        }
    }
    tex
}
