//! Characters as they are shown: which ones cannot be seen, and what to call them.

use crate::locale::{Text, text};

/// A character, or a byte that is not part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    Byte(u8),
}

/// Each glyph in `bytes`, with its offset.
pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = (usize, Glyph)> {
    let all = bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|&byte| Glyph::Byte(byte));
        chunk.valid().chars().map(Glyph::Char).chain(invalid)
    });
    all.scan(0, |next, glyph| {
        let offset = *next;
        *next += match glyph {
            Glyph::Char(character) => character.len_utf8(),
            Glyph::Byte(_) => 1,
        };
        Some((offset, glyph))
    })
}

impl Glyph {
    /// The symbol to draw and the name, if this is not a character that shows as itself.
    fn hidden(self) -> Option<(char, Text)> {
        let Self::Char(character) = self else {
            return Some((char::REPLACEMENT_CHARACTER, text!("glyph-bad-byte")));
        };
        Some(match character {
            '!'..='~' => return None,
            ' ' => ('␣', text!("glyph-space")),
            '\t' => ('⇥', text!("glyph-tab")),
            '\0' => ('␀', text!("glyph-nul-character")),
            '\x0B' => ('␋', text!("glyph-vertical-tab")),
            '\x0C' => ('␌', text!("glyph-form-feed")),
            '\x1A' => ('␚', text!("glyph-ctrl-z")),
            '\x1B' => ('␛', text!("glyph-terminal-escape-code")),
            '\x01'..='\x1F' => {
                (char::from_u32(0x2400 + character as u32)?, text!("glyph-control-character"))
            }
            '\x7F'..='\u{9F}' => ('␦', text!("glyph-control-character")),
            '\u{A0}' => ('⍽', text!("glyph-no-break-space")),
            '\u{202F}' => ('⍽', text!("glyph-narrow-no-break-space")),
            '\u{3000}' => ('⍽', text!("glyph-full-width-space")),
            '\u{1680}' | '\u{2000}'..='\u{200A}' | '\u{205F}' => {
                ('⍽', text!("glyph-typographic-space"))
            }
            '\u{2028}' | '\u{2029}' => ('¶', text!("glyph-unicode-line-separator")),
            '\u{AD}' => ('◌', text!("glyph-soft-hyphen")),
            '\u{200B}' => ('◌', text!("glyph-zero-width-space")),
            '\u{FEFF}' => ('◌', text!("glyph-byte-order-mark")),
            '\u{200C}' | '\u{200D}' | '\u{2060}'..='\u{2064}' => {
                ('◌', text!("glyph-zero-width-character"))
            }
            '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' => {
                ('◌', text!("glyph-text-direction-mark"))
            }
            '\u{2066}'..='\u{2069}' => ('◌', text!("glyph-text-direction-mark")),
            _ => return None,
        })
    }

    /// The name of a character that editors and keyboards put in place of an ASCII one.
    fn look_alike(self) -> Option<Text> {
        match self {
            Self::Char('\u{2212}') => Some(text!("glyph-typographic-minus-sign")),
            Self::Char('\u{2010}'..='\u{2015}') => Some(text!("glyph-typographic-dash")),
            Self::Char('\u{2018}'..='\u{201F}') => Some(text!("glyph-curly-quote")),
            Self::Char('\u{FF01}'..='\u{FF5E}') => Some(text!("glyph-full-width-character")),
            _ => None,
        }
    }

    pub fn is_space(self) -> bool {
        matches!(self, Self::Char(' ' | '\t'..='\r'))
    }

    pub fn is_hidden(self) -> bool {
        self.hidden().is_some()
    }

    /// Whether a reader would overlook it, or take it for something else.
    pub fn is_deceptive(self) -> bool {
        !self.is_space() && (self.is_hidden() || self.look_alike().is_some())
    }

    /// The character itself, or the symbol that stands for it.
    pub fn symbol(self) -> char {
        match (self.hidden(), self) {
            (Some((symbol, _)), _) => symbol,
            (None, Self::Char(character)) => character,
            (None, Self::Byte(_)) => char::REPLACEMENT_CHARACTER,
        }
    }

    /// Such as "tab" or "no-break space (U+00A0)". It reads well after "a".
    pub fn name(self) -> Text {
        let name = self
            .hidden()
            .map(|(_, name)| name)
            .or(self.look_alike())
            .unwrap_or(text!("glyph-character"));
        match self {
            _ if self.is_space() => name,
            Self::Char(character) => {
                text!("glyph-with-code", name, code = format!("U+{:04X}", character as u32))
            }
            Self::Byte(byte) => text!("glyph-with-code", name, code = format!("0x{byte:02X}")),
        }
    }
}
