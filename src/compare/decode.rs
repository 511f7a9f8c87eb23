//! Byte-order marks and UTF-16.

use std::io::{self, Read};

/// What the first bytes of a file say about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unmarked,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
    /// Not decoded. It is told apart because one of its marks starts like UTF-16's.
    Utf32,
}

impl Encoding {
    /// The encoding of a file that starts with `head`, and how many bytes of mark to drop.
    pub fn of(head: &[u8]) -> (Self, usize) {
        match head {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => (Self::Utf32, 0),
            [0xEF, 0xBB, 0xBF, ..] => (Self::MarkedUtf8, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16Le, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16Be, 2),
            _ => (Self::Unmarked, 0),
        }
    }
}

/// Reads a file as UTF-8 without a mark. What is not valid text passes through.
pub struct Decoder<'a> {
    source: &'a mut dyn Read,
    ended: bool,
    encoding: Option<Encoding>,
    /// UTF-16 that is read but not yet decoded.
    pending: Vec<u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self { source, ended: false, encoding: None, pending: Vec::new() }
    }

    /// Known after the first read.
    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::Unmarked)
    }

    /// As `Read::read`, for a buffer with room for a few characters.
    pub fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.encoding {
            None => self.read_first(out),
            Some(Encoding::Utf16Le) => self.read_utf16(out, u16::from_le_bytes),
            Some(Encoding::Utf16Be) => self.read_utf16(out, u16::from_be_bytes),
            Some(_) => self.read_raw(out),
        }
    }

    fn read_raw(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            match self.source.read(out) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }

    fn read_first(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        while len < 4 && !self.ended {
            len += self.read_raw(&mut out[len..])?;
        }
        let (encoding, mark) = Encoding::of(&out[..len]);
        self.encoding = Some(encoding);
        if matches!(encoding, Encoding::Utf16Le | Encoding::Utf16Be) {
            self.pending = out[mark..len].to_vec();
            return self.read(out);
        }
        if mark > 0 {
            out.copy_within(mark..len, 0);
        }
        Ok(len - mark)
    }

    fn read_utf16(&mut self, out: &mut [u8], unit: impl Fn([u8; 2]) -> u16) -> io::Result<usize> {
        let room = out.len() / 3;
        while self.pending.len() < 4 && !self.ended {
            let read = self.read_raw(&mut out[..2 * room])?;
            self.pending.extend_from_slice(&out[..read]);
        }
        let (units, odd_byte) = self.pending.as_chunks::<2>();
        let mut units = &units[..units.len().min(room)];
        match units {
            [] => {
                let len = odd_byte.len();
                out[..len].copy_from_slice(odd_byte);
                self.pending.clear();
                return Ok(len);
            }
            // The first half of a surrogate pair waits for its second.
            [_, .., last] if (0xD800..0xDC00).contains(&unit(*last)) => {
                units = &units[..units.len() - 1];
            }
            _ => {}
        }
        let len = to_utf8(units.iter().map(|&pair| unit(pair)), out);
        let used = 2 * units.len();
        self.pending.drain(..used);
        Ok(len)
    }
}

/// Library decoders turn every broken unit into U+FFFD, which would make different files equal.
fn to_utf8(units: impl ExactSizeIterator<Item = u16> + Clone, out: &mut [u8]) -> usize {
    // Nearly every output is ASCII, and these two loops are vectorised.
    if units.clone().fold(0, |bits, unit| bits | unit) < 0x80 {
        out.iter_mut().zip(units.clone()).for_each(|(byte, unit)| *byte = unit as u8);
        return units.len();
    }
    let mut len = 0;
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok(character) => len += character.encode_utf8(&mut out[len..]).len(),
            Err(error) => {
                let half = error.unpaired_surrogate();
                let tail = |bits: u16| 0x80 | (bits & 0x3F) as u8;
                out[len..len + 3].copy_from_slice(&[0xED, tail(half >> 6), tail(half)]);
                len += 3;
            }
        }
    }
    len
}
