//! Paths inside a package, and the names that are made from them.

use std::collections::{HashMap, HashSet};

use regex_lite::{Regex, RegexBuilder};

const MAX_NAME: usize = 100;

pub fn file_name(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

/// With its final slash; empty at the top.
pub fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("", |at| &path[..=at])
}

/// The file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or_else(String::new, |(_, end)| end.to_ascii_lowercase())
}

/// The file's name without its ending, if that is an archive's.
pub fn archive_stem(path: &str) -> Option<&str> {
    const ENDINGS: [&str; 10] = ["zip", "kpp", "tar", "tgz", "gz", "rar", "7z", "xz", "bz2", "zst"];
    ENDINGS.contains(&&*extension(path)).then(|| stem(path).trim_end_matches(".tar"))
}

/// Where `relative` leads from `folder`. It stops at the top of the package.
pub fn join(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().saturating_sub(1)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The deepest folder that holds every path.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let shared = paths.into_iter().map(folder_of).reduce(|mut common, folder| {
        while !folder.starts_with(common) {
            common = folder_of(&common[..common.len() - 1]);
        }
        common
    });
    shared.unwrap_or("")
}

/// A pattern that matches from the start of a name, as Python's `re.match` does.
pub fn pattern(pattern: &str) -> Result<Regex, regex_lite::Error> {
    let mut builder = RegexBuilder::new(&format!("^(?:{pattern})"));
    builder.case_insensitive(true).size_limit(16 << 10).build()
}

/// The first few, for a message.
pub fn listing(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(5).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Whether the ICPC format allows it as the name of a file or folder.
pub fn is_portable(name: &str) -> bool {
    !name.starts_with(['.', '-'])
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

/// A name that every file system takes. Letters of any script stay.
pub fn safe(name: &str) -> String {
    let name =
        name.replace('/', "-").replace(|c: char| !c.is_alphanumeric() && !"_.-".contains(c), "_");
    // Names mostly differ at the end.
    let name = name[name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME))..]
        .trim_start_matches(['.', '-'])
        .trim_end_matches('.');
    let device = name.split('.').next().unwrap_or("").to_ascii_lowercase();
    let numbered = device.strip_suffix(char::is_numeric);
    if matches!(&*device, "" | "con" | "prn" | "aux" | "nul")
        || matches!(numbered, Some("com" | "lpt"))
    {
        return format!("_{name}");
    }
    name.to_owned()
}

/// As [`safe`], in ASCII.
pub fn portable(name: &str) -> String {
    safe(&name.replace(|c: char| !c.is_ascii(), "_"))
}

/// Hands out names that differ even where case is ignored.
#[derive(Default)]
pub struct Unique {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Unique {
    pub fn claim(&mut self, name: &str) -> bool {
        self.taken.insert(fold(name))
    }

    /// `stem` and `ending`, with a number between them if need be.
    pub fn numbered(&mut self, stem: &str, ending: &str) -> String {
        let mut name = format!("{stem}{ending}");
        let key = fold(&name);
        while !self.claim(&name) {
            let repeat = self.repeats.entry(key.clone()).or_insert(1);
            *repeat += 1;
            name = format!("{stem}-{repeat}{ending}");
        }
        name
    }

    /// A portable name for the file, with its extension kept.
    pub fn file(&mut self, path: &str) -> String {
        let name = portable(file_name(path));
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        self.numbered(stem, ending)
    }
}

fn fold(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}
