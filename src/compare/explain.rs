//! Names the likely cause of a difference. No hint quotes the answer.

use std::io;

use super::blind::{self, Blind};
use super::clip::Clip;
use super::engine::first_difference;
use super::glyph::{Glyph, glyphs};
use super::matcher::{Matcher, Numbers};
use super::number::{self, Decimal};
use super::text::Text;
use super::values::{Label, Values, is_bracket, is_separator};
use super::{Cause, Difference, Mode, Open, Rule, scan};
use crate::domain::Hint;

/// The files behind a difference.
pub struct Evidence<'a> {
    pub answer: Open<'a>,
    pub output: Open<'a>,
    pub input: Option<Open<'a>>,
    /// The start of a public sample's answer.
    pub sample_answer: Option<&'a [u8]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
        Ok(Clip::at(&mut Text::new(&mut open()?), spot)?.unwrap_or_default())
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

const ONLY_FORMAT: &str = "Every value is right and only the format is off";

impl Inquiry<'_> {
    fn hint(&self) -> io::Result<Option<String>> {
        let line = self.difference.line;
        if let Some(glyph) = self.odd_character() {
            return Ok(Some(blind::holds_character(line, glyph)));
        }
        let by_tokens = Matcher { mode: Mode::Tokens, ..self.matcher };
        let fault = match self.difference.cause {
            Cause::Token => return self.token_hint(),
            Cause::EndsEarly => return Ok(Some("The output ends early.".into())),
            Cause::GoesOn => return Ok(Some("The output goes on after it should end.".into())),
            Cause::ShortLine | Cause::LongLine if self.matches_by(by_tokens)? => {
                return Ok(Some(
                    "These are the same values, broken into lines differently.".into(),
                ));
            }
            Cause::ShortLine => return Ok(Some(format!("Line {line} has too few values."))),
            Cause::LongLine => return Ok(Some(format!("Line {line} has too many values."))),
            Cause::ExtraBlankLine => "is an extra blank line".into(),
            Cause::MissingBlankLine => "should be a blank line".into(),
            Cause::Spacing => self.spacing(),
        };
        Ok(Some(match self.matches_by(by_tokens)? {
            true => format!("{ONLY_FORMAT}: line {line} {fault}."),
            false => format!("Line {line} {fault}."),
        }))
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

    fn spacing(&self) -> String {
        let space = self.found.space();
        let extra = self.found.bytes[self.found.focus..space.end].first();
        let ends_line = space.end == self.found.bytes.len() && !self.found.cut_after;
        let place = match space.start {
            _ if ends_line => " at its end",
            0 if !self.found.cut_before => " at its start",
            _ => "",
        };
        match extra.map(|&byte| Glyph::Char(byte.into()).name()) {
            Some(name) => format!("has an unexpected {name}{place}"),
            None => format!("lacks whitespace{place}"),
        }
    }

    fn token_hint(&self) -> io::Result<Option<String>> {
        let line = self.difference.line;
        let (expected, found) = self.tokens();
        if expected.eq_ignore_ascii_case(found) && !self.matcher.ignore_case {
            return Ok(Some(
                match self.matches_by(Matcher { ignore_case: true, ..self.matcher })? {
                    true => "Only letter case differs.".into(),
                    false => format!("The letter case of a word on line {line} is wrong."),
                },
            ));
        }
        if let Some(hint) = self.label_hint()? {
            return Ok(Some(hint));
        }
        let dressed = expected.iter().chain(found).any(|&b| is_separator(b) || is_bracket(b));
        if dressed && self.values_match()? {
            return Ok(Some(format!("{ONLY_FORMAT}: check the punctuation on line {line}.")));
        }
        if number::parse(expected).is_none() {
            return Ok(None);
        }
        let value = Decimal::of(expected);
        let ungrouped: Vec<u8> = found.iter().copied().filter(|&byte| byte != b',').collect();
        let numeric = matches!(self.matcher.numbers, Numbers::Within(_));
        Ok(if value.equals(&Decimal::of(&ungrouped)) {
            let advice = "check its decimals, zeros, sign and separators";
            Some(match self.values_match()? {
                true => {
                    format!("{ONLY_FORMAT}: line {line} writes a number differently; {advice}.")
                }
                false => format!("Line {line} writes a number in another format; {advice}."),
            })
        } else if blind::has_decimal_comma(found) && (numeric || expected.contains(&b'.')) {
            Some(blind::uses_decimal_comma(line))
        } else if numeric && number::parse(found).is_none() {
            Some(format!("Line {line} has something that is not a finite decimal number."))
        } else {
            None
        })
    }

    fn label_hint(&self) -> io::Result<Option<String>> {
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
                return Ok(Some(format!(
                    "Line {} has the wrong case number.",
                    self.difference.line
                )));
            }
            // The labels agree, and a value that is joined to one of them differs.
            (Some(expected), Some(found), _)
                if scan::tokens(expected.text).eq(scan::tokens(found.text))
                    && self.expected.token().end > expected.text.len()
                    && self.found.token().end > found.text.len() =>
            {
                return Ok(None);
            }
            (Some(_), _, Some(label)) => format!("the sample's, which begins “{label}”"),
            _ => "the expected one; compare how it begins with the sample".into(),
        };
        Ok(Some(match self.values_match()? {
            true => format!("{ONLY_FORMAT}: the line's form differs from {fault}."),
            false => format!("The line's form differs from {fault}."),
        }))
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
