//! Names the likely cause of a difference. No hint quotes the answer.

use std::io;

use super::blind::{self, Blind};
use super::clip::Clip;
use super::engine::first_difference;
use super::glyph::{Glyph, glyphs};
use super::matcher::{Matcher, Numbers};
use super::number::{self, Decimal};
use super::text::TextReader;
use super::values::{Label, Values, is_bracket, is_separator};
use super::{Cause, Difference, Mode, Open, Rule, scan};
use crate::domain::Hint;
use crate::locale::{Text, text};

/// The files behind a difference.
pub struct Evidence<'a> {
    pub answer: Open<'a>,
    pub output: Open<'a>,
    pub input: Option<Open<'a>>,
    /// The start of a public sample's answer.
    pub sample_answer: Option<&'a [u8]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The best hint. A plain wrong value has none.
    pub hint: Option<Hint>,
    /// The best hint that owes nothing to the answer, nor to where the difference is.
    pub blind_hint: Option<Hint>,
    /// At most 120 characters of the answer's line; empty past its end. It is secret.
    pub expected: String,
    /// The same of the output's line.
    pub found: String,
}

/// Explains the `difference` that `compare` found by `rule`. It streams, in bounded memory.
pub fn explain(
    evidence: &Evidence,
    rule: &Rule,
    difference: &Difference,
) -> io::Result<Explanation> {
    let clip = |open: Open, spot| -> io::Result<Clip> {
        Ok(Clip::at(&mut TextReader::new(&mut open()?), spot)?.unwrap_or_default())
    };
    let expected = clip(evidence.answer, difference.answer)?;
    let found = clip(evidence.output, difference.output)?;

    let blind = Blind::read(evidence.output, evidence.sample_answer, rule)?;
    let wrong_file = blind.wrong_file(evidence.output, evidence.input)?;
    let informed = match wrong_file {
        Some(_) => None,
        None => {
            let (expected, found, matcher) = (&expected, &found, rule.into());
            Inquiry { evidence, matcher, difference, expected, found, blind: &blind }.hint()?
        }
    };
    let blind_hint =
        wrong_file.or_else(|| blind.suspicion()).map(|text| Hint { text, from_answer: false });
    let hint = informed.map(|text| Hint { text, from_answer: true }).or_else(|| blind_hint.clone());
    Ok(Explanation { hint, blind_hint, expected: expected.excerpt(), found: found.excerpt() })
}

/// The search for a hint that may draw on the answer. The two lines suggest a cause, and only then
/// are the files read again, to see whether it is the only fault.
struct Inquiry<'a> {
    evidence: &'a Evidence<'a>,
    matcher: Matcher,
    difference: &'a Difference,
    expected: &'a Clip,
    found: &'a Clip,
    blind: &'a Blind<'a>,
}

/// Says so where the fault is the only one.
fn of_format(fault: Text, is_only: bool) -> Text {
    if is_only { text!("hint-only-format", fault) } else { fault }
}

impl Inquiry<'_> {
    fn hint(&self) -> io::Result<Option<Text>> {
        let line = self.difference.line;
        if let Some(glyph) = self.odd_character() {
            return Ok(Some(blind::holds_character(line, glyph)));
        }
        let by_tokens = Matcher { mode: Mode::Tokens, ..self.matcher };
        let fault = match self.difference.cause {
            Cause::Token => return self.token_hint(),
            Cause::EndsEarly => return Ok(Some(text!("hint-ends-early"))),
            Cause::GoesOn => return Ok(Some(text!("hint-goes-on"))),
            Cause::ShortLine | Cause::LongLine if self.matches_by(by_tokens)? => {
                return Ok(Some(text!("hint-line-breaks")));
            }
            Cause::ShortLine => return Ok(Some(text!("hint-too-few-values", line))),
            Cause::LongLine => return Ok(Some(text!("hint-too-many-values", line))),
            Cause::ExtraBlankLine => text!("hint-extra-blank-line", line),
            Cause::MissingBlankLine => text!("hint-missing-blank-line", line),
            Cause::Spacing => self.spacing(),
        };
        Ok(Some(of_format(fault, self.matches_by(by_tokens)?)))
    }

    fn tokens(&self) -> (&[u8], &[u8]) {
        (&self.expected.bytes[self.expected.token()], &self.found.bytes[self.found.token()])
    }

    fn matches_by(&self, matcher: Matcher) -> io::Result<bool> {
        let (mut answer, mut output) = ((self.evidence.answer)()?, (self.evidence.output)()?);
        Ok(first_difference(&mut answer, &mut output, matcher)?.is_none())
    }

    /// A deceptive character in the wrong token, unless the answer's line has it too.
    fn odd_character(&self) -> Option<Glyph> {
        let token = self.found.token();
        // A clip may be cut in the middle of a character.
        let start = if self.found.cut_before { 4 } else { 0 };
        let end = self.found.bytes.len() - if self.found.cut_after { 4 } else { 0 };
        let suspect = self.tokens().1.iter().any(|byte| !byte.is_ascii_graphic());
        let mut candidates = suspect.then(|| glyphs(&self.found.bytes))?;
        let (_, glyph) = candidates.find(|&(offset, glyph)| {
            token.contains(&offset)
                && (start..end).contains(&offset)
                && glyph.is_deceptive()
                && glyphs(&self.expected.bytes).all(|(_, known)| known != glyph)
        })?;
        Some(glyph)
    }

    fn spacing(&self) -> Text {
        let space = self.found.space();
        let extra = self.found.bytes[self.found.focus..space.end].first();
        let ends_line = space.end == self.found.bytes.len() && !self.found.cut_after;
        let place = match space.start {
            _ if ends_line => "end",
            0 if !self.found.cut_before => "start",
            _ => "middle",
        };
        let line = self.difference.line;
        match extra.map(|&byte| Glyph::Char(byte.into()).name()) {
            Some(glyph) => text!("hint-unexpected-space", line, glyph, place),
            None => text!("hint-missing-space", line, place),
        }
    }

    fn token_hint(&self) -> io::Result<Option<Text>> {
        let line = self.difference.line;
        let (expected, found) = self.tokens();
        if expected.eq_ignore_ascii_case(found) && !self.matcher.ignore_case {
            return Ok(Some(
                match self.matches_by(Matcher { ignore_case: true, ..self.matcher })? {
                    true => text!("hint-only-case"),
                    false => text!("hint-case", line),
                },
            ));
        }
        if let Some(hint) = self.label_hint()? {
            return Ok(Some(hint));
        }
        let dressed = expected.iter().chain(found).any(|&b| is_separator(b) || is_bracket(b));
        if dressed && self.values_match()? {
            return Ok(Some(of_format(text!("hint-punctuation", line), true)));
        }
        if number::parse(expected).is_none() {
            return Ok(None);
        }
        let value = Decimal::of(expected);
        let ungrouped: Vec<u8> = found.iter().copied().filter(|&byte| byte != b',').collect();
        let numeric = matches!(self.matcher.numbers, Numbers::Within(_));
        Ok(if value.equals(&Decimal::of(&ungrouped)) {
            Some(of_format(text!("hint-number-format", line), self.values_match()?))
        } else if blind::has_decimal_comma(found) && (numeric || expected.contains(&b'.')) {
            Some(blind::uses_decimal_comma(line))
        } else if numeric && number::parse(found).is_none() {
            Some(text!("hint-not-a-number", line))
        } else {
            None
        })
    }

    fn label_hint(&self) -> io::Result<Option<Text>> {
        if self.expected.cut_before || self.found.cut_before {
            return Ok(None);
        }
        let (expected, found) = (Label::of(&self.expected.bytes), Label::of(&self.found.bytes));
        let within = |label: Option<Label>, clip: &Clip| {
            label.is_some_and(|label| clip.token().start < label.text.len())
        };
        if !within(expected, self.expected) && !within(found, self.found) {
            return Ok(None);
        }
        let fault = match (expected, found, self.blind.sample_label()) {
            (Some(expected), Some(found), _)
                if expected.number != found.number
                    && !(expected.number.is_empty() || found.number.is_empty()) =>
            {
                return Ok(Some(text!("hint-case-number", line = self.difference.line)));
            }
            // The labels agree, and a value that is joined to one of them differs.
            (Some(expected), Some(found), _)
                if scan::tokens(expected.text).eq(scan::tokens(found.text))
                    && self.expected.token().end > expected.text.len()
                    && self.found.token().end > found.text.len() =>
            {
                return Ok(None);
            }
            (Some(_), _, Some(label)) => text!("hint-label-unlike-sample", label),
            _ => text!("hint-label"),
        };
        Ok(Some(of_format(fault, self.values_match()?)))
    }

    /// Whether the files match once labels, punctuation, layout and spelling are set aside.
    fn values_match(&self) -> io::Result<bool> {
        let holds = |clip: &Clip, wanted: fn(u8) -> bool| clip.bytes.iter().any(|&b| wanted(b));
        if ![self.expected, self.found].iter().all(|c| holds(c, |b| b.is_ascii_alphanumeric())) {
            return Ok(false);
        }
        // Where both sides have brackets, their nesting may be the very thing asked for.
        let is_punctuation: fn(u8) -> bool =
            match holds(self.expected, is_bracket) && holds(self.found, is_bracket) {
                true => is_separator,
                false => |byte| is_separator(byte) || is_bracket(byte),
            };
        let numbers = match self.matcher.numbers {
            Numbers::Never => Numbers::Equal,
            numbers => numbers,
        };
        let (mut answer, mut output) = ((self.evidence.answer)()?, (self.evidence.output)()?);
        let difference = first_difference(
            &mut Values::new(&mut answer, is_punctuation),
            &mut Values::new(&mut output, is_punctuation),
            Matcher { mode: Mode::Tokens, numbers, ..self.matcher },
        )?;
        Ok(difference.is_none())
    }
}
