//! A bounded part of one line.

use std::io;
use std::ops::Range;

use super::Spot;
use super::glyph::{Glyph, glyphs};
use super::scan::is_space;
use super::text::TextReader;

/// The most characters shown of a line, with the marks for what was cut.
const WIDTH: usize = 120;
/// How many of them come before the focus, where a line is cut on both sides.
const LEAD: usize = 40;
/// Bytes kept on each side of the focus: so many that a character cut in two is never shown.
const REACH: usize = 4 * WIDTH + 4;

pub const ELLIPSIS: char = '…';

/// The default is an empty line.
#[derive(Default)]
pub struct Clip {
    pub bytes: Vec<u8>,
    /// The place of interest in `bytes`, or their length for the end of the line.
    pub focus: usize,
    pub cut_before: bool,
    pub cut_after: bool,
}

/// The part of a clip that fits on a screen.
pub struct Shown {
    pub glyphs: Vec<(usize, Glyph)>,
    pub cut_before: bool,
    pub cut_after: bool,
}

impl Clip {
    /// The line at `spot`, unless the text ends before it.
    pub fn at(text: &mut TextReader, spot: Spot) -> io::Result<Option<Self>> {
        text.skip_lines(spot.line - 1)?;
        Self::read(text, spot.offset)
    }

    /// Reads around `offset` in the line that starts here, and stays within that line.
    pub fn read(text: &mut TextReader, offset: u64) -> io::Result<Option<Self>> {
        if text.peek()?.is_none() {
            return Ok(None);
        }
        let line_start = text.offset();
        text.skip_to(offset.saturating_sub(REACH as u64))?;
        let cut_before = text.offset() > line_start;
        let focus = offset.saturating_sub(text.offset()).min(REACH as u64) as usize;
        let bytes = text.line_head(focus + REACH)?;
        let cut_after = !text.at_line_end()?;
        Ok(Some(Self { focus: focus.min(bytes.len()), bytes, cut_before, cut_after }))
    }

    pub fn is_whole(&self) -> bool {
        !self.cut_before && !self.cut_after
    }

    /// The token that touches the focus.
    pub fn token(&self) -> Range<usize> {
        self.run(|byte| !is_space(byte))
    }

    /// The whitespace that touches the focus.
    pub fn space(&self) -> Range<usize> {
        self.run(is_space)
    }

    fn run(&self, belongs: impl Fn(u8) -> bool) -> Range<usize> {
        let (before, after) = self.bytes.split_at(self.focus);
        let back = before.iter().rev().take_while(|&&byte| belongs(byte)).count();
        let forward = after.iter().take_while(|&&byte| belongs(byte)).count();
        self.focus - back..self.focus + forward
    }

    pub fn shown(&self) -> Shown {
        let mut all = Vec::with_capacity(self.bytes.len());
        glyphs(&self.bytes).for_each(|glyph| all.push(glyph));
        if all.len() <= WIDTH && self.is_whole() {
            return Shown { glyphs: all, cut_before: false, cut_after: false };
        }
        let room = WIDTH - 2;
        let focus = all.partition_point(|&(offset, _)| offset < self.focus);
        let start = focus.saturating_sub(LEAD).min(all.len().saturating_sub(room));
        let cut_after = self.cut_after || start + room < all.len();
        all.truncate(start + room);
        all.drain(..start);
        Shown { glyphs: all, cut_before: self.cut_before || start > 0, cut_after }
    }

    /// The shown part as text that is safe to print or store.
    pub fn excerpt(&self) -> String {
        let shown = self.shown();
        let mut excerpt = String::with_capacity(shown.glyphs.len());
        excerpt.extend(shown.cut_before.then_some(ELLIPSIS));
        excerpt.extend(shown.glyphs.iter().map(|&(_, glyph)| match glyph {
            Glyph::Char(plain @ (' ' | '\t')) => plain,
            _ => glyph.symbol(),
        }));
        excerpt.extend(shown.cut_after.then_some(ELLIPSIS));
        excerpt
    }
}
