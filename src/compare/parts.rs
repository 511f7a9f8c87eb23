//! Part marks: how many of an answer's lines, or of its `Case k:` blocks, an output has right.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom};

use super::scan::is_space;
use super::text::TextReader;
use super::{Open, Rule, compare};

const MOST_CASES: usize = 1_000_000;
/// A case's heading lies within this many bytes of its line's start.
const HEADING: usize = 48;

/// For an output that does not match as a whole. A line counts where the answer's is not blank.
pub fn share_of_lines(
    mut answer: impl Read,
    mut output: impl Read,
    rule: &Rule,
) -> io::Result<f64> {
    let (mut answer, mut output) = (TextReader::new(&mut answer), TextReader::new(&mut output));
    let (mut right, mut all) = (0_u64, 0_u64);
    while answer.peek()?.is_some() {
        let (mut expected, mut found) = (Lines::new(&mut answer, 1), Lines::new(&mut output, 1));
        let matches = compare(&mut expected, &mut found, rule)?.is_none();
        found.finish()?;
        if expected.finish()? {
            all += 1;
            right += u64::from(matches);
        }
    }
    // If every line is right, the output has others beside them, which cost as much as one.
    Ok(right.min(all.saturating_sub(1)) as f64 / all.max(1) as f64)
}

/// Each block of the output is held against the answer's block of the same number.
pub fn share_of_cases(mut answer: impl Read + Seek, output: Open, rule: &Rule) -> io::Result<f64> {
    let Ok(expected) = cases_of(&mut answer)? else { return Ok(0.0) };
    let places: HashMap<u64, usize> =
        expected.iter().enumerate().map(|(place, block)| (block.number, place)).collect();
    // A case that comes twice earns nothing, or an output could try several answers at once.
    let (mut is_found, mut is_repeated) =
        (vec![false; expected.len()], vec![false; expected.len()]);
    let mut current: Option<usize> = None;
    let starts_block = |number| {
        let Some(&place) = places.get(&number).filter(|it| Some(**it) != current) else {
            return false;
        };
        is_repeated[place] = std::mem::replace(&mut is_found[place], true);
        // Repeats in a row share a block, which bounds the number of blocks.
        let is_absorbed = is_repeated[place] && current.is_some_and(|it| is_repeated[it]);
        current = Some(place);
        !is_absorbed
    };
    let (found, has_preamble) = blocks(&mut output()?, starts_block)?;

    let (mut source, mut right) = (output()?, 0);
    let mut text = TextReader::new(&mut source);
    for (order, block) in found.iter().enumerate() {
        let place = places[&block.number];
        let own = &expected[place];
        // What stands where a missing case belongs is that case, with a broken heading.
        let precedes_gap = is_found.get(place + 1) == Some(&false);
        let lines = if precedes_gap { block.lines.min(own.lines) } else { block.lines };
        let is_spoilt = is_repeated[place] || order == 0 && place == 0 && has_preamble;
        text.skip_to(block.offset)?;
        answer.seek(SeekFrom::Start(own.offset))?;
        let length = expected.get(place + 1).map_or(u64::MAX, |next| next.offset - own.offset);
        let difference = compare(answer.by_ref().take(length), Lines::new(&mut text, lines), rule)?;
        right += usize::from(difference.is_none() && !is_spoilt);
    }
    Ok(right as f64 / expected.len() as f64)
}

/// Why an answer cannot be marked by cases, if it cannot.
pub fn fault_in_cases(mut answer: impl Read) -> io::Result<Option<String>> {
    Ok(cases_of(&mut answer)?.err())
}

fn cases_of(answer: &mut dyn Read) -> io::Result<Result<Vec<Block>, String>> {
    let (mut numbers, mut repeated) = (std::collections::HashSet::new(), None);
    let mut counted = Counted(answer, 0);
    let (cases, has_preamble) = blocks(&mut counted, |number| {
        let is_new = numbers.len() <= MOST_CASES && numbers.insert(number);
        repeated = repeated.or((!is_new).then_some(number));
        is_new
    })?;
    // The cases are found again by their offsets, which decoding must not have moved.
    let is_plain = cases.last().is_some_and(|last| last.end == counted.1);
    Ok(match repeated {
        _ if cases.is_empty() => Err("no line starts with `Case k:` or `Case #k:`".into()),
        _ if cases.len() > MOST_CASES => Err(format!("it has more than {MOST_CASES} cases")),
        _ if has_preamble => Err("it has text before its first case".into()),
        _ if !is_plain => Err("it is not UTF-8 with LF".into()),
        Some(number) => Err(format!("it has case {number} twice")),
        None => Ok(cases),
    })
}

struct Block {
    number: u64,
    offset: u64,
    end: u64,
    /// Up to the last that is not blank.
    lines: u64,
}

/// The blocks whose numbers `starts_block` takes, and whether any text comes before them.
fn blocks(
    source: &mut dyn Read,
    mut starts_block: impl FnMut(u64) -> bool,
) -> io::Result<(Vec<Block>, bool)> {
    let mut text = TextReader::new(source);
    let (mut blocks, mut has_preamble, mut lines) = (Vec::<Block>::new(), false, 0);
    while text.peek()?.is_some() {
        let (offset, head) = (text.offset(), text.line_head(HEADING)?);
        let has_text = Lines::new(&mut text, 1).finish()? || !head.iter().all(|it| is_space(*it));
        if let Some(number) = heading(&head).filter(|number| starts_block(*number)) {
            blocks.push(Block { number, offset, end: 0, lines: 0 });
            lines = 0;
        }
        lines += 1;
        match blocks.last_mut() {
            Some(block) if has_text => (block.end, block.lines) = (text.offset(), lines),
            Some(block) => block.end = text.offset(),
            None => has_preamble |= has_text,
        }
    }
    Ok((blocks, has_preamble))
}

/// It is read loosely. The comparison then says whether it is written as the answer has it.
fn heading(line: &[u8]) -> Option<u64> {
    let (word, rest) = line.trim_ascii_start().split_at_checked(4)?;
    let number = rest[..memchr::memchr(b':', rest)?].trim_ascii();
    let digits = number.strip_prefix(b"#").unwrap_or(number).trim_ascii_start();
    str::from_utf8(digits).ok().filter(|_| word.eq_ignore_ascii_case(b"case"))?.parse().ok()
}

/// The next few lines of a text, as a file of their own.
struct Lines<'a, 'b> {
    text: &'a mut TextReader<'b>,
    left: u64,
    has_text: bool,
}

impl<'a, 'b> Lines<'a, 'b> {
    fn new(text: &'a mut TextReader<'b>, left: u64) -> Self {
        Self { text, left, has_text: false }
    }

    /// Passes over the rest, and says whether they held anything but whitespace.
    fn finish(&mut self) -> io::Result<bool> {
        while self.read(&mut [0; 256])? > 0 {}
        Ok(self.has_text)
    }
}

impl Read for Lines<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            return Ok(0);
        }
        let stretch = self.text.fill()?;
        let stretch = &stretch[..stretch.len().min(out.len())];
        let line = &stretch[..memchr::memchr(b'\n', stretch).map_or(stretch.len(), |at| at + 1)];
        let length = line.len();
        out[..length].copy_from_slice(line);
        self.has_text = self.has_text || !line.iter().all(|byte| is_space(*byte));
        self.left -= u64::from(line.ends_with(b"\n"));
        self.text.consume(length);
        Ok(length)
    }
}

/// Counts the bytes that are read.
struct Counted<'a>(&'a mut dyn Read, u64);

impl Read for Counted<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).inspect(|read| self.1 += *read as u64)
    }
}
