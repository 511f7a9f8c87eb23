//! Tells from a file's name whether it is an input or an answer, and of which test.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Input,
    Answer,
}

/// Endings that say nothing about the role.
const NEUTRAL: [&str; 3] = ["txt", "dat", "text"];
const SEPARATORS: [char; 4] = ['.', '-', '_', ' '];

fn of_word(word: &str) -> Option<Role> {
    match &*word.to_ascii_lowercase() {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" => {
            Some(Role::Answer)
        }
        _ => None,
    }
}

fn of_ending(word: &str) -> Option<Role> {
    let short = ["sol", "ok", "ou", "res", "exp"].iter().any(|it| word.eq_ignore_ascii_case(it));
    of_word(word).or(short.then_some(Role::Answer))
}

/// `in`, `outputs`, `input_files`, `expected-output`.
pub fn of_folder(name: &str) -> Option<Role> {
    let is_filler =
        |word: &&str| ["files", "data", "test", "tests"].contains(&&*word.to_lowercase());
    let mut roles = name.split(SEPARATORS).filter(|word| !is_filler(word)).map(of_word);
    roles.next()?.filter(|role| roles.all(|other| other == Some(*role)))
}

/// The name without a neutral ending, unless its ending shows that it is no test, as `.py` does.
pub fn bare(name: &str) -> Option<&str> {
    match name.rsplit_once('.') {
        Some((stem, end)) if NEUTRAL.iter().any(|it| end.eq_ignore_ascii_case(it)) => Some(stem),
        Some((_, end)) if !is_numbering(end) => None,
        _ => Some(name),
    }
}

fn is_numbering(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit()) && part != "7z"
}

/// The role that a file's name gives it, and the name without that part.
pub fn of_file(name: &str) -> Option<(Role, String)> {
    by_ending(bare(name).unwrap_or(name)).or_else(|| by_word(bare(name)?))
}

/// `1.in`, `name.in.1a`, `name.in1`, `01.a`, `I.1`.
fn by_ending(name: &str) -> Option<(Role, String)> {
    let mut parts: Vec<_> = name.split('.').collect();
    let at = parts.iter().rposition(|part| !is_numbering(part))?;
    let word = parts[at].trim_end_matches(|c: char| c.is_ascii_digit());
    let role = match parts[at] {
        "I" | "i" if at == 0 && parts.len() > 1 => Role::Input,
        "O" | "o" if at == 0 && parts.len() > 1 => Role::Answer,
        _ if at == 0 => return None,
        "a" | "A" if at + 1 == parts.len() => Role::Answer,
        _ => of_ending(word)?,
    };
    parts[at] = &parts[at][word.len()..];
    parts.retain(|part| !part.is_empty());
    Some((role, parts.join(".")))
}

/// `input0`, `name_input`, `testoutput1`.
fn by_word(name: &str) -> Option<(Role, String)> {
    let mut found = Vec::new();
    let mut at = 0;
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let word = &name[at..at + run.len()];
        at += run.len();
        let glued =
            ["input", "output"].into_iter().find(|it| word.to_ascii_lowercase().ends_with(it));
        let word = glued.unwrap_or(word);
        found.extend(of_word(word).map(|role| (word.len() > 3, at - word.len()..at, role)));
    }
    // `output_in_range` is an answer: a whole word counts for more than a short one.
    let (_, _, role) = found.iter().rfind(|(is_whole, ..)| *is_whole).or(found.first())?.clone();
    let is_whole = found.iter().any(|(is_whole, ..)| *is_whole);
    let mut stem = name.to_owned();
    for (_, range, _) in found.iter().rev().filter(|it| it.0 == is_whole && it.2 == role) {
        let start = stem[..range.start].trim_end_matches(SEPARATORS).len();
        stem.replace_range(start..range.end, "");
    }
    Some((role, stem.trim_matches(SEPARATORS).to_owned()))
}
