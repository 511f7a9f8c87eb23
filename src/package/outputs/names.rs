//! Reads a name as words, so that `Output_007.txt` and `7.out` say the same thing.

use unicode_normalization::UnicodeNormalization;

/// Folders further up than this are the user's own business.
const MAX_FOLDERS: usize = 8;

/// What a name says that its file holds. Where it says several, the later one here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Unsaid,
    Input,
    Answer,
    Output,
}

fn role(word: &str) -> Role {
    match word {
        "in" | "inp" | "input" | "stdin" => Role::Input,
        "ans" | "answer" | "answers" | "sol" | "solution" | "ok" | "expected" => Role::Answer,
        "out" | "ou" | "output" | "stdout" | "res" | "result" | "results" => Role::Output,
        _ => Role::Unsaid,
    }
}

/// One folder's, file's or test's name.
#[derive(Clone, Debug, Default)]
pub struct Words<'a> {
    /// Those that tell tests apart. Numbers have no leading zeros.
    pub words: Vec<&'a str>,
    pub says_sample: bool,
    pub role: Role,
}

impl<'a> Words<'a> {
    /// Takes text from [`fold`].
    pub fn of(text: &'a str) -> Self {
        let mut read = Self::default();
        let mut rest = text;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let word;
            (word, rest) = first_word(&rest[start..]);
            match (word, role(word)) {
                ("sample" | "example" | "dummy", _) => read.says_sample = true,
                ("txt" | "zip" | "tar" | "gz" | "tgz", _) => {}
                (_, Role::Unsaid) => read.words.push(word),
                (_, role) => read.role = read.role.max(role),
            }
        }
        read
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && !self.says_sample
    }
}

fn first_word(text: &str) -> (&str, &str) {
    if is_number(text) {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let zeros = text[..end - 1].bytes().take_while(|digit| *digit == b'0').count();
        return (&text[zeros..end], &text[end..]);
    }
    // People run these into the next word, as in `sampleoutput1`.
    for word in ["sample", "example", "output", "input"] {
        if let Some(rest) = text.strip_prefix(word) {
            return (word, rest.strip_prefix('s').unwrap_or(rest));
        }
    }
    let ends = |c: char| c.is_ascii_digit() || !c.is_alphanumeric();
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// Lower case, with accents joined to their letters: macOS sends them apart.
pub fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

pub struct FileName<'a> {
    /// The folders that say something, outermost first, and then the file itself.
    pub parts: Vec<Words<'a>>,
    pub role: Role,
    /// That of the nearest folder such as `out/`.
    pub folder_role: Role,
    pub has_extension: bool,
}

impl<'a> FileName<'a> {
    /// Takes a path from [`fold`]. Source code, logs and the like give nothing.
    pub fn of(path: &'a str) -> Option<Self> {
        let mut names = path.rsplit(['/', '\\']);
        let name = names.next()?.trim();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let extension = without_copy_mark(extension);
        let mut file = Words::of(without_copy_mark(stem.strip_suffix(".txt").unwrap_or(stem)));
        let ending = Words::of(extension);
        match (stem, extension) {
            ("readme" | "license" | "notes" | "requirements" | "cmakelists", _) => return None,
            // Polygon's `01.a`, and USACO's `I.1` and `O.1`.
            (_, "a") => file.role = Role::Answer,
            (_, "" | "txt" | "text" | "dat" | "csv") => {}
            ("i", _) if is_number(extension) => file = Words { role: Role::Input, ..ending },
            ("o", _) if is_number(extension) => file = Words { role: Role::Output, ..ending },
            _ if is_number(extension) => file.words.extend(ending.words),
            _ if ending.role == Role::Unsaid => return None,
            _ => {
                file.role = ending.role;
                file.words.extend(ending.words);
            }
        }

        let (role, mut folder_role, mut parts) = (file.role, Role::Unsaid, vec![file]);
        for name in names.take(MAX_FOLDERS) {
            // An ICPC package keeps the tests of its own validators here.
            if matches!(name, "invalid_input" | "invalid_output" | "valid_output") {
                return None;
            }
            let folder = Words::of(without_copy_mark(name.trim_end_matches(".zip")));
            if !folder.is_empty() {
                parts.push(folder);
            } else if folder_role == Role::Unsaid {
                folder_role = folder.role;
            }
        }
        parts.reverse();
        Some(Self { parts, role, folder_role, has_extension: !extension.is_empty() })
    }
}

/// Browsers and file managers add ` (2)`, ` - Copy` or ` copy 2` to a name that is taken.
fn without_copy_mark(name: &str) -> &str {
    let unnumbered = |name| str::trim_end_matches(name, |c: char| c.is_ascii_digit());
    let bracketed = name.strip_suffix(')').and_then(|name| unnumbered(name).strip_suffix('('));
    let name = bracketed.unwrap_or(name).trim_end();
    unnumbered(name).trim_end().strip_suffix(" copy").unwrap_or(name)
}
