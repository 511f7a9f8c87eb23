//! Bytes to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

const ADVICE: &str = "save it as \"CSV UTF-8\" and send that";

/// The text has LF line ends.
pub fn decode(bytes: &[u8], notes: &mut Vec<String>) -> Result<String, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(format!("The file is a workbook, such as .xlsx, and not CSV: {ADVICE}."));
    }
    let unknown = || format!("The file is not text in a known encoding: {ADVICE}.");
    let (text, encoding, has_errors) = guess(bytes).decode(bytes);
    if has_errors || text.contains('\0') || (encoding == WINDOWS_1252 && !looks_western(bytes)) {
        return Err(unknown());
    }
    notes.push(format!("The encoding is {}.", encoding.name()));
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Joined files have a byte-order mark in the middle, and DOS ends a file with Ctrl-Z.
    Ok(text.trim_end_matches('\u{1a}').replace('\u{feff}', ""))
}

/// Joins accents to their letters, as a keyboard types them.
pub fn compose(text: &str) -> String {
    text.nfc().collect()
}

/// A byte-order mark overrides this.
fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Any bytes decode as Windows-1252, but other encodings would come out as nonsense.
fn looks_western(bytes: &[u8]) -> bool {
    let has_other_script = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let is_partly_utf8 = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    // Where Mac and DOS code pages have accented letters, this one has marks such as ‡.
    let has_stray_marks = bytes.iter().any(|byte| matches!(byte, 0x81..=0x83 | 0x86..=0x89 | 0x8d));
    !has_other_script && !is_partly_utf8 && !has_stray_marks
}
