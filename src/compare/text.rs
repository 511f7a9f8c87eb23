//! A file as a stream of decoded text in which every line ends with LF.

use std::io::{self, Read};
use std::mem;

use super::decode::{Decoder, Encoding};
use super::scan;

/// Most outputs are tiny, so a buffer starts small and grows only once it has been filled.
const FIRST_BUFFER: usize = 2 << 10;
const LARGEST_BUFFER: usize = 128 << 10;

/// Line ends are rewritten in whole blocks, which may reach this far past the text.
const BLOCK: usize = 64;
const SLACK: usize = 2 * BLOCK;

/// The line ends other than LF that have been read so far.
#[derive(Clone, Copy, Default)]
pub struct LineEnds {
    pub crlf: bool,
    pub lone_cr: bool,
}

pub struct TextReader<'a> {
    decoder: Decoder<'a>,
    buffer: Vec<u8>,
    /// Where line ends are rewritten to, before it swaps places with `buffer`.
    spare: Vec<u8>,
    start: usize,
    end: usize,
    /// How much text came before `buffer`.
    passed: u64,
    /// CRs at the end of the last read, whose meaning depends on what follows.
    held: usize,
    ended: bool,
    line_ends: LineEnds,
}

impl<'a> TextReader<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            decoder: Decoder::new(source),
            buffer: vec![0; FIRST_BUFFER + SLACK],
            spare: Vec::new(),
            start: 0,
            end: 0,
            passed: 0,
            held: 0,
            ended: false,
            line_ends: LineEnds::default(),
        }
    }

    pub fn encoding(&self) -> Encoding {
        self.decoder.encoding()
    }

    pub fn line_ends(&self) -> LineEnds {
        self.line_ends
    }

    /// How many bytes have been consumed.
    pub fn offset(&self) -> u64 {
        self.passed + self.start as u64
    }

    /// The next stretch of text, which is empty only at the end.
    #[inline]
    pub fn fill(&mut self) -> io::Result<&[u8]> {
        while self.start == self.end && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.start += len;
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.fill()?.first().copied())
    }

    /// Passes the rest of the text to `take`, a stretch at a time.
    pub fn drain(&mut self, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        while self.peek()?.is_some() {
            take(self.fill()?)?;
            self.start = self.end;
        }
        Ok(())
    }

    /// Consumes and returns the next `limit` bytes, or as many as there are.
    pub fn head(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        while head.len() < limit && self.peek()?.is_some() {
            let stretch = self.fill()?;
            let len = stretch.len().min(limit - head.len());
            head.extend_from_slice(&stretch[..len]);
            self.consume(len);
        }
        Ok(head)
    }

    /// As `head`, but stops before the end of the line.
    pub fn line_head(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        while head.len() < limit && !self.at_line_end()? {
            let stretch = self.fill()?;
            let stretch = &stretch[..stretch.len().min(limit - head.len())];
            let len = memchr::memchr(b'\n', stretch).unwrap_or(stretch.len());
            head.extend_from_slice(&stretch[..len]);
            self.consume(len);
        }
        Ok(head)
    }

    pub fn at_line_end(&mut self) -> io::Result<bool> {
        Ok(matches!(self.peek()?, None | Some(b'\n')))
    }

    /// Moves past the next `count` line ends, or to the end of the text.
    pub fn skip_lines(&mut self, mut count: u64) -> io::Result<()> {
        while count > 0 && self.peek()?.is_some() {
            let stretch = self.fill()?;
            // Counting is far quicker than finding each, so only the last short piece is searched.
            let piece = &stretch[..stretch.len().min(256)];
            let lines = scan::count_lines(piece);
            let last = (lines >= count)
                .then(|| memchr::memchr_iter(b'\n', piece).nth(count as usize - 1))
                .flatten();
            let len = last.map_or(piece.len(), |at| at + 1);
            self.consume(len);
            count = count.saturating_sub(lines);
        }
        Ok(())
    }

    /// Moves forward to `offset`, or to the end of the text.
    pub fn skip_to(&mut self, offset: u64) -> io::Result<()> {
        while self.offset() < offset && self.peek()?.is_some() {
            let len = (offset - self.offset()).min((self.end - self.start) as u64);
            self.consume(len as usize);
        }
        Ok(())
    }

    fn refill(&mut self) -> io::Result<()> {
        self.passed += self.end as u64;
        (self.start, self.end) = (0, 0);
        let mut size = self.buffer.len() - SLACK;
        if size < LARGEST_BUFFER && self.passed >= size as u64 {
            size = LARGEST_BUFFER.min(8 * size);
            self.buffer = vec![0; size + SLACK];
        }

        self.buffer[..self.held].fill(b'\r');
        let read = self.decoder.read(&mut self.buffer[self.held..size])?;
        self.ended = read == 0;
        self.end = mem::take(&mut self.held) + read;
        if memchr::memchr(b'\r', &self.buffer[..self.end]).is_none() {
            return Ok(());
        }

        if !self.ended {
            let last_two = self.buffer[..self.end].iter().rev().take(2);
            self.held = last_two.take_while(|&&byte| byte == b'\r').count();
            self.end -= self.held;
        }
        self.buffer[self.end..self.end + SLACK].fill(0);
        self.spare.resize(self.buffer.len(), 0);
        self.end = rewrite_line_ends(&self.buffer, self.end, &mut self.spare, &mut self.line_ends);
        mem::swap(&mut self.buffer, &mut self.spare);
        Ok(())
    }
}

/// Copies `len` bytes with every line end as LF, and returns the new length. `SLACK` zeros follow
/// them in `from`: copying a whole block and keeping a part is much quicker than an exact copy.
fn rewrite_line_ends(from: &[u8], len: usize, to: &mut [u8], seen: &mut LineEnds) -> usize {
    let mut dropped = 0;
    for (index, block) in from[..len.next_multiple_of(BLOCK)].as_chunks().0.iter().enumerate() {
        let base = index * BLOCK;
        to[base - dropped..][..BLOCK].copy_from_slice(block);
        let mut returns = scan::positions(block, b'\r');
        while returns != 0 {
            let at = base + returns.trailing_zeros() as usize;
            returns &= returns - 1;
            let rest = &from[at + 1..][..BLOCK];
            if matches!(rest, [b'\n', ..] | [b'\r', b'\n', ..]) {
                to[at - dropped..][..BLOCK].copy_from_slice(rest);
                dropped += 1;
            } else {
                to[at - dropped] = b'\n';
                seen.lone_cr = true;
            }
        }
    }
    seen.crlf |= dropped > 0;
    len - dropped
}
