use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::kind::{HEAD, Kind};
use super::tree::{Node, Tree};
use super::{ArchiveError, COMPRESSION_LEVEL, Content, Scratch, keep, path, tar};

/// Reads a tar.gz, or one gzipped file, which is named as `gunzip` would name it.
pub fn read(
    name: &str,
    content: &Content,
    scratch: &Scratch,
    tree: &mut Tree,
) -> Result<(), ArchiveError> {
    let file = BufReader::with_capacity(64 << 10, content.open()?);
    let mut stream = Members(Some(GzDecoder::new(file)));
    let mut head = Vec::new();
    stream.by_ref().take(HEAD).read_to_end(&mut head).map_err(|error| tree.unreadable(error))?;
    let mut stream = head.as_slice().chain(stream);
    if Kind::of(&head) == Some(Kind::Tar) {
        return tar::read(stream, scratch, tree);
    }
    let name = path::parts(name).next_back().filter(|name| *name != "..").unwrap_or("file");
    let name = match name.rsplit_once('.') {
        Some((stem, end)) if end.eq_ignore_ascii_case("gz") && !matches!(stem, "" | "." | "..") => {
            stem
        }
        _ => name,
    };
    tree.budget.spend_entries(1)?;
    let Some(path) = tree.admit(name)? else { return Ok(()) };
    let content = keep(&mut stream, scratch, tree)?;
    tree.add(path, Node::File(content))
}

pub fn write_gzip(mut from: impl Read, to: impl Write) -> io::Result<()> {
    let mut encoder = GzEncoder::new(to, Compression::new(COMPRESSION_LEVEL));
    io::copy(&mut from, &mut encoder)?;
    encoder.finish().map(drop)
}

/// All members of a gzip file. Unlike flate2's own reader it allows the zeros that BSD tar appends.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let more = member.get_mut().fill_buf()?.first().is_some_and(|byte| *byte != 0);
            self.0 = self.0.take().filter(|_| more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}
