//! What is done to a single file, read as the comparison reads it.

use std::io::{self, Read, Write};

use sha2::{Digest, Sha256};

use super::clip::Clip;
use super::decode::Encoding;
use super::scan::{self, is_space};
use super::text::TextReader;
use crate::domain::Hash;
use crate::locale::{Text, text};

const PREVIEW_LINES: usize = 5;
/// How much of a file decides whether it is text.
const SNIFFED: usize = 1024;

/// A hash of the tokens alone: files that differ only in encoding or whitespace share it.
pub fn fingerprint(mut text: impl Read) -> io::Result<Hash> {
    let mut hasher = Sha256::new();
    let mut after_space = true;
    let mut packed = [0; 256];
    TextReader::new(&mut text).drain(|stretch| {
        for piece in stretch.chunks(packed.len()) {
            // Every token is followed by one space. No branch depends on the text.
            let mut len = 0;
            for &byte in piece {
                let space = is_space(byte);
                packed[len % 256] = if space { b' ' } else { byte };
                len += usize::from(!(space & after_space));
                after_space = space;
            }
            hasher.update(&packed[..len]);
        }
        Ok(())
    })?;
    if !after_space {
        hasher.update(b" ");
    }
    Ok(hasher.into())
}

/// A glance at a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// As its mark or its first lines show.
    pub encoding: Text,
    pub lines: u64,
    /// Cut short, with symbols for invisible characters.
    pub first_lines: Vec<String>,
}

pub fn preview(mut text: impl Read) -> io::Result<Preview> {
    let mut text = TextReader::new(&mut text);
    let mut clips = Vec::new();
    while clips.len() < PREVIEW_LINES
        && let Some(clip) = Clip::read(&mut text, 0)?
    {
        clips.push(clip);
        text.skip_lines(1)?;
    }
    let (mut lines, mut unfinished) = (clips.len() as u64, false);
    text.drain(|stretch| {
        lines += scan::count_lines(stretch);
        unfinished = !stretch.ends_with(b"\n");
        Ok(())
    })?;
    let invalid = |clip: &Clip| {
        str::from_utf8(&clip.bytes).is_err_and(|e| e.error_len().is_some() || !clip.cut_after)
    };
    let encoding = match text.encoding() {
        Encoding::MarkedUtf8 => text!("encoding-marked"),
        Encoding::Utf16Le | Encoding::Utf16Be => "UTF-16".into(),
        Encoding::Utf32 => "UTF-32".into(),
        Encoding::Unmarked if clips.iter().any(|clip| clip.bytes.contains(&0)) => {
            text!("encoding-binary")
        }
        Encoding::Unmarked if clips.iter().any(invalid) => text!("encoding-not-utf8"),
        Encoding::Unmarked => "UTF-8".into(),
    };
    let first_lines = clips.iter().map(Clip::excerpt).collect();
    Ok(Preview { encoding, lines: lines + u64::from(unfinished), first_lines })
}

/// Copies a test file as UTF-8 with LF, and names what it converted: nothing if no byte changed.
/// A binary file, known by a NUL near its start, is copied as it is.
pub fn normalise(mut from: impl Read, mut to: impl Write) -> io::Result<Vec<&'static str>> {
    let mut head = Vec::with_capacity(SNIFFED);
    from.by_ref().take(SNIFFED as u64).read_to_end(&mut head)?;
    let mut from = head.as_slice().chain(from);
    let mut converted = match Encoding::of(&head).0 {
        Encoding::MarkedUtf8 => vec!["a byte-order mark"],
        Encoding::Utf16Le | Encoding::Utf16Be => vec!["UTF-16"],
        Encoding::Unmarked if !head.contains(&0) => vec![],
        Encoding::Unmarked | Encoding::Utf32 => {
            io::copy(&mut from, &mut to)?;
            return to.flush().map(|()| vec![]);
        }
    };
    let mut text = TextReader::new(&mut from);
    text.drain(|stretch| to.write_all(stretch))?;
    to.flush()?;
    converted.extend(text.line_ends().crlf.then_some("CRLF line ends"));
    converted.extend(text.line_ends().lone_cr.then_some("CR line ends"));
    Ok(converted)
}
