//! The names of archive members.

/// Keeps the names of a full archive within tens of megabytes.
pub const MAX_PATH: usize = 1024;

const CLUTTER: &[&str] = &[
    "__MACOSX",
    ".DS_Store",
    ".AppleDouble",
    ".Spotlight-V100",
    ".Trashes",
    ".fseventsd",
    "Icon\r",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    ".directory",
    ".git",
    ".gitattributes",
    ".gitignore",
    ".gitkeep",
    ".hg",
    ".svn",
    ".idea",
    ".vscode",
    ".venv",
    ".ipynb_checkpoints",
    "__pycache__",
];

/// Whether a system or a tool left this file, or a folder that it is in.
pub fn is_clutter(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        part.starts_with("._")
            || part.ends_with(":Zone.Identifier")
            || CLUTTER.iter().any(|name| part.eq_ignore_ascii_case(name))
    })
}

/// Old archives do not say which code page they use. Any one-byte page keeps names distinct.
pub fn decode(name: &[u8]) -> String {
    match str::from_utf8(name) {
        Ok(name) => name.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned(),
    }
}

pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', b'/' | b'\\', ..])
}

pub fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// Names are printed in terminals and logs.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

/// The path with forward slashes and no `.` parts, unless it leaves the archive.
pub fn normalise(path: &str) -> Option<String> {
    let parts: Vec<_> = parts(path).collect();
    (!is_absolute(path) && !parts.contains(&"..")).then(|| printable(&parts.join("/")))
}
