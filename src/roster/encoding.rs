//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

const ADVICE: &str = "save it as \"CSV UTF-8\" and send that";

/// The code pages that spreadsheets save in, each with what it is for.
pub const CODE_PAGES: [(&str, &str); 15] = [
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1254", "Turkish"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("Shift_JIS", "Japanese"),
    ("EUC-KR", "Korean"),
    ("macintosh", "Western European, from an old Mac"),
];

/// Whether it takes a guess, or somebody's word, to read these bytes.
pub fn has_code_page(bytes: &[u8]) -> bool {
    unicode_form(bytes).is_none()
}

/// The text has LF line ends. `code_page` counts only for bytes that are no form of Unicode.
pub fn decode(
    bytes: &[u8],
    code_page: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<String, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(format!("The file is a workbook, such as .xlsx, and not CSV: {ADVICE}."));
    }
    let named = |label: &str| {
        Encoding::for_label(label.as_bytes()).ok_or(format!("`{label:.40}` is not an encoding."))
    };
    let known = unicode_form(bytes).or(code_page.map(named).transpose()?);
    let (text, encoding, has_errors) = known.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if has_errors || text.contains('\0') || known.is_none() && !is_plausible(bytes, &text) {
        return Err(format!(
            "The file is not text in a known encoding: {ADVICE}, or choose its encoding."
        ));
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

fn unicode_form(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).ok().map(|_| UTF_8),
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Nearly any bytes decode in a code page, but the wrong one gives marks such as ‡ in names.
fn is_plausible(bytes: &[u8], text: &str) -> bool {
    let is_stray = |c: char| "\u{81}\u{8d}\u{8f}\u{90}\u{9d}‚ƒ†‡ˆ‰".contains(c);
    // Two files that were joined, one of them in UTF-8. Few such pairs of bytes come by chance.
    let has_utf8 = bytes.windows(2).any(|pair| matches!(pair, [0xc3, 0x80..=0xbf]));
    !(text.contains(is_stray) || has_utf8 && text.contains('Ã'))
}
