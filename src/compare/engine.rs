//! The streaming comparison. The fast path skims what is in the buffers; one careful step then
//! crosses the next gap and token, however many buffers they span, or finds the difference.

use std::io::{self, Read};

use super::matcher::{Matcher, Numbers};
use super::number::Decimal;
use super::scan::{self, is_space};
use super::text::TextReader;
use super::{Cause, Difference, Mode, Spot};

pub fn first_difference(
    answer: &mut dyn Read,
    output: &mut dyn Read,
    matcher: Matcher,
) -> io::Result<Option<Difference>> {
    let mut engine = Engine { answer: Side::new(answer), output: Side::new(output), matcher };
    loop {
        engine.skim()?;
        let found = match matcher.mode {
            Mode::Lines => engine.cross_lines_gap()?,
            Mode::Tokens => engine.cross_tokens_gap()?,
            Mode::Exact => engine.cross_exact_gap()?,
        };
        if found.is_some() || engine.output.text.peek()?.is_none() {
            return Ok(found);
        }
        if let Some(found) = engine.cross_token()? {
            return Ok(Some(found));
        }
    }
}

struct Side<'a> {
    text: TextReader<'a>,
    line: u64,
}

/// A run of whitespace and line ends.
struct Gap {
    start: Spot,
    /// Where the token after it starts, unless the text ends first.
    next: Option<Spot>,
}

impl Gap {
    /// The line of the next token. A text that has ended goes on in blank lines for ever.
    fn next_line(&self) -> u64 {
        self.next.map_or(u64::MAX, |next| next.line)
    }

    /// The next token if it is on `line`, and otherwise the end of that line.
    fn spot_on(&self, line: u64) -> Spot {
        self.next.filter(|next| next.line == line).unwrap_or(Spot { line, ..self.start })
    }
}

impl<'a> Side<'a> {
    fn new(source: &'a mut dyn Read) -> Self {
        Self { text: TextReader::new(source), line: 1 }
    }

    fn spot(&self) -> Spot {
        Spot { line: self.line, offset: self.text.offset() }
    }

    fn cross_gap(&mut self) -> io::Result<Gap> {
        let start = self.spot();
        while self.text.peek()?.is_some_and(is_space) {
            let space = scan::leading_space(self.text.fill()?);
            let len = space.len();
            self.line += scan::count_lines(space);
            self.text.consume(len);
        }
        Ok(Gap { start, next: self.text.peek()?.map(|_| self.spot()) })
    }

    /// Reads the rest of a token that began as `number`, for as long as it can be one.
    fn finish_number(&mut self, mut number: Decimal) -> io::Result<Decimal> {
        while number.is_possible() && self.text.peek()?.is_some_and(|byte| !is_space(byte)) {
            let piece = scan::leading_token(self.text.fill()?);
            let len = piece.len();
            number.push(piece);
            self.text.consume(len);
        }
        Ok(number)
    }
}

/// Between steps, each side is at the end of a token or at the start of its text.
struct Engine<'a> {
    answer: Side<'a>,
    output: Side<'a>,
    matcher: Matcher,
}

impl Engine<'_> {
    fn skim(&mut self) -> io::Result<()> {
        let (answer, output) = (self.answer.text.fill()?, self.output.text.fill()?);
        let (answer_len, output_len) = self.matcher.skim(answer, output);
        let lines = scan::count_lines(&output[..output_len]);
        self.output.line += lines;
        self.answer.line += match self.matcher.mode {
            Mode::Tokens => scan::count_lines(&answer[..answer_len]),
            Mode::Lines | Mode::Exact => lines,
        };
        self.answer.text.consume(answer_len);
        self.output.text.consume(output_len);
        Ok(())
    }

    fn cross_lines_gap(&mut self) -> io::Result<Option<Difference>> {
        let after_token = self.output.text.offset() > 0;
        let (answer, output) = (self.answer.cross_gap()?, self.output.cross_gap()?);
        Ok(layout_difference(&answer, &output, after_token))
    }

    fn cross_tokens_gap(&mut self) -> io::Result<Option<Difference>> {
        let (answer, output) = (self.answer.cross_gap()?, self.output.cross_gap()?);
        Ok(match (answer.next, output.next) {
            (Some(missing), None) => {
                let on_new_line = output.start.offset > 0 && missing.line > answer.start.line;
                let line = output.start.line + u64::from(on_new_line);
                Some(difference(Cause::EndsEarly, missing, output.spot_on(line)))
            }
            (None, Some(extra)) => {
                let on_new_line = answer.start.offset > 0 && extra.line > output.start.line;
                let line = answer.start.line + u64::from(on_new_line);
                Some(difference(Cause::GoesOn, answer.spot_on(line), extra))
            }
            _ => None,
        })
    }

    fn cross_exact_gap(&mut self) -> io::Result<Option<Difference>> {
        let mut after_token = self.output.text.offset() > 0;
        loop {
            let (expected, found) = (self.answer.text.peek()?, self.output.text.peek()?);
            if expected.is_none() && found.is_none() {
                return Ok(None);
            }
            let (byte, other) = (expected.unwrap_or(b'\n'), found.unwrap_or(b'\n'));
            if !is_space(byte) && !is_space(other) {
                return Ok(None);
            }
            if byte != other {
                break;
            }
            after_token &= byte != b'\n';
            for (side, next) in [(&mut self.answer, expected), (&mut self.output, found)] {
                side.text.consume(usize::from(next.is_some()));
                side.line += u64::from(byte == b'\n');
            }
        }
        let (answer, output) = (self.answer.cross_gap()?, self.output.cross_gap()?);
        if !after_token && answer.next.is_none() && output.next.is_none() {
            return Ok(None);
        }
        let layout = layout_difference(&answer, &output, after_token);
        let spacing = difference(Cause::Spacing, answer.start, output.start);
        Ok(Some(layout.filter(|layout| layout.line == spacing.line).unwrap_or(spacing)))
    }

    fn cross_token(&mut self) -> io::Result<Option<Difference>> {
        let numeric = !matches!(self.matcher.numbers, Numbers::Never);
        let mut shared = Decimal::default();
        loop {
            let expected = scan::leading_token(self.answer.text.fill()?);
            let found = scan::leading_token(self.output.text.fill()?);
            if expected.is_empty() && found.is_empty() {
                return Ok(None);
            }
            let len = self.matcher.common_prefix(expected, found);
            if len == 0 {
                break;
            }
            if numeric {
                shared.push(&expected[..len]);
            }
            self.answer.text.consume(len);
            self.output.text.consume(len);
        }
        let found = difference(Cause::Token, self.answer.spot(), self.output.spot());
        if numeric {
            let answer = self.answer.finish_number(shared.clone())?;
            let output = self.output.finish_number(shared)?;
            if self.matcher.numbers_match(&answer, &output) {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }
}

/// The difference, if the tokens after two gaps are not on the same line.
fn layout_difference(answer: &Gap, output: &Gap, after_token: bool) -> Option<Difference> {
    if answer.next_line() == output.next_line() {
        return None;
    }
    let line = answer.next_line().min(output.next_line());
    let within_line = after_token && line == output.start.line;
    let cause = match (output.next_line() == line, within_line) {
        (true, true) => Cause::LongLine,
        (true, false) if answer.next.is_none() => Cause::GoesOn,
        (true, false) => Cause::MissingBlankLine,
        (false, _) if output.next.is_none() => Cause::EndsEarly,
        (false, true) => Cause::ShortLine,
        (false, false) => Cause::ExtraBlankLine,
    };
    Some(difference(cause, answer.spot_on(line), output.spot_on(line)))
}

fn difference(cause: Cause, answer: Spot, output: Spot) -> Difference {
    Difference { line: output.line, cause, answer, output }
}
