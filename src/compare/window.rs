//! The side-by-side view of a difference, as data.

use std::io::{self, Read};
use std::ops::Range;

use super::clip::{Clip, ELLIPSIS};
use super::glyph::Glyph;
use super::text::TextReader;
use super::{Cause, Mode, Open, Rule, Spot, compare};
use crate::locale::{Text, text};

/// Lines shown before the difference, and after it.
const CONTEXT: u64 = 3;

/// A few lines of both files around their first difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub rows: Vec<Row>,
}

/// A side is `None` where its file has no such line.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub answer: Option<Line>,
    pub output: Option<Line>,
    pub differs: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub number: u64,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub text: String,
    /// Whether it is part of what differs first.
    pub marked: bool,
    /// The name of the invisible character for which `text` is the symbol.
    pub invisible: Option<Text>,
}

/// The lines around the first difference, or `None` if the files match. Opens each file twice.
pub fn side_by_side(answer: Open, output: Open, rule: &Rule) -> io::Result<Option<Window>> {
    let Some(difference) = compare(answer()?, output()?, rule)? else { return Ok(None) };
    let answers = clips_around(&mut answer()?, difference.answer)?;
    let outputs = clips_around(&mut output()?, difference.output)?;
    let mut rows = Vec::new();
    for (index, (answer, output)) in (0..).zip(answers.iter().zip(&outputs)) {
        let first = index == CONTEXT;
        let differs = first || (index > CONTEXT && lines_differ(answer, output, rule)?);
        let line = |clip: &Option<Clip>, spot: Spot| {
            let pieces = pieces(clip.as_ref()?, first.then_some(difference.cause));
            Some(Line { number: spot.line + index - CONTEXT, pieces })
        };
        let (answer, output) = (line(answer, difference.answer), line(output, difference.output));
        if answer.is_some() || output.is_some() {
            rows.push(Row { answer, output, differs });
        }
    }
    Ok(Some(Window { rows }))
}

/// One entry for each row, with the line of `spot` in the middle.
fn clips_around(file: &mut dyn Read, spot: Spot) -> io::Result<Vec<Option<Clip>>> {
    let mut text = TextReader::new(file);
    let mut line = 1;
    let mut clips = Vec::new();
    for index in 0..=2 * CONTEXT {
        let wanted = (spot.line + index).saturating_sub(CONTEXT);
        if wanted == 0 {
            clips.push(None);
            continue;
        }
        text.skip_lines(wanted - line)?;
        line = wanted;
        clips.push(Clip::read(&mut text, if line == spot.line { spot.offset } else { 0 })?);
    }
    Ok(clips)
}

/// Whether two later lines are known to differ. They need not correspond when line ends are free.
fn lines_differ(answer: &Option<Clip>, output: &Option<Clip>, rule: &Rule) -> io::Result<bool> {
    let blank = Clip::default();
    let (answer, output) = (answer.as_ref().unwrap_or(&blank), output.as_ref().unwrap_or(&blank));
    Ok(rule.mode != Mode::Tokens
        && answer.is_whole()
        && output.is_whole()
        && compare(&answer.bytes[..], &output.bytes[..], rule)?.is_some())
}

fn pieces(clip: &Clip, cause: Option<Cause>) -> Vec<Piece> {
    let at_token = clip.token().end > clip.focus;
    let mark: Option<Range<usize>> = cause.map(|cause| match cause {
        Cause::Token => clip.token(),
        Cause::Spacing => clip.space(),
        _ if at_token => clip.token(),
        _ => 0..0,
    });
    let plain = |character: char, marked| Piece { text: character.into(), marked, invisible: None };
    let shown = clip.shown();
    let mut pieces = Vec::from_iter(shown.cut_before.then(|| plain(ELLIPSIS, false)));
    for (offset, glyph) in shown.glyphs {
        let marked = mark.as_ref().is_some_and(|mark| mark.contains(&offset));
        let ordinary_space = glyph == Glyph::Char(' ') && !marked;
        let symbol = if ordinary_space { ' ' } else { glyph.symbol() };
        match pieces.last_mut() {
            _ if glyph.is_hidden() && !ordinary_space => {
                pieces.push(Piece { invisible: Some(glyph.name()), ..plain(symbol, marked) });
            }
            Some(last) if last.marked == marked && last.invisible.is_none() => {
                last.text.push(symbol);
            }
            _ => pieces.push(plain(symbol, marked)),
        }
    }
    if shown.cut_after {
        pieces.push(plain(ELLIPSIS, false));
    } else if !at_token && mark.is_some_and(|mark| mark.is_empty()) {
        pieces.push(Piece { invisible: Some(text!("glyph-end-of-line")), ..plain('↵', true) });
    }
    pieces
}
