use std::cell::Cell;
use std::io::{self, BufReader, BufWriter, Read, Write};

use zip::read::{Config, ZipReadOptions};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::path::{self, MAX_PATH};
use super::tree::{Node, Tree};
use super::{
    ArchiveError, COMPRESSION_LEVEL, Content, Entry, Scratch, check_size, code_page, keep,
};
use crate::locale::text;

/// Reads the directory entry by entry: an index of it would grow with the sender's count, and
/// would hide duplicate names.
pub fn read(content: &Content, scratch: &Scratch, tree: &mut Tree) -> Result<(), ArchiveError> {
    let mut directory =
        match ZipIterable::try_new(BufReader::new(content.open()?), Config::default()) {
            Ok(directory) => directory,
            Err(ZipError::InvalidArchive(_)) if !has_end_record(content)? => {
                return Err(tree.truncated());
            }
            Err(error) => return Err(explain(error, tree)),
        };
    tree.budget.spend_entries(directory.len())?;
    let page = code_page::guess(&legacy_names(content)?);
    let recode = |name: &[u8]| code_page::decode(page?, name);
    let mut bodies = BufReader::new(content.open()?);
    let mut packed = 0u64;
    for entry in directory.files().map_err(|error| explain(error, tree))? {
        let entry = entry.map_err(|error| explain(error, tree))?;
        let name = match (recode(entry.name_raw()), str::from_utf8(entry.name_raw()), entry.name())
        {
            (Some(name), ..) => name,
            (_, Err(_), Ok(name)) => name.into_owned(),
            _ => path::decode(entry.name_raw()),
        };
        let Some(path) = tree.admit(&name)? else { continue };
        // The raw name may end in a byte that is a backslash only by itself.
        if name.ends_with(['/', '\\']) {
            tree.add_folder(path);
            continue;
        }
        if entry.encrypted() {
            return Err(tree.invalid(text!("archive-encrypted")));
        }
        if let Some(method) = unread_method(entry.compression()) {
            return Err(tree.invalid(text!("archive-unread-method", method)));
        }
        // Members that share their bytes could cost any amount of time and unpack to nothing.
        packed = packed.saturating_add(entry.compressed_size());
        if packed > content.size {
            return Err(tree.invalid(text!("archive-overlap")));
        }
        check_size(entry.size(), scratch, tree)?;
        let is_link = entry.is_symlink();
        let body = entry.with_reader(&mut bodies, ZipReadOptions::new());
        let mut body = body.map_err(|error| explain(error, tree))?;
        let node = if is_link {
            let mut target = Vec::new();
            let read = body.take(MAX_PATH as u64 + 1).read_to_end(&mut target);
            read.map_err(|error| tree.unreadable(error))?;
            Node::Link(recode(&target).unwrap_or_else(|| path::decode(&target)))
        } else {
            Node::File(keep(&mut body, scratch, tree)?)
        };
        tree.add(path, node)?;
    }
    Ok(())
}

/// Enough of the names that are not UTF-8 to tell their code page, a line each.
fn legacy_names(content: &Content) -> io::Result<Vec<u8>> {
    const ENOUGH: usize = 16 << 10;
    let mut names = Vec::new();
    visit_names(content, |name| {
        if str::from_utf8(name).is_err() {
            names.extend(name.iter().chain(b"\n"));
        }
        names.len() < ENOUGH
    })?;
    Ok(names)
}

/// Goes on while `visit` says so. Unpacking says what is wrong with a damaged zip.
fn visit_names(content: &Content, mut visit: impl FnMut(&[u8]) -> bool) -> io::Result<()> {
    let directory = ZipIterable::try_new(BufReader::new(content.open()?), Config::default());
    if let Ok(mut directory) = directory
        && let Ok(entries) = directory.files()
    {
        entries.map_while(Result::ok).all(|entry| visit(entry.name_raw()));
    }
    Ok(())
}

/// The end record, with the longest comment, lies in the last 64 KiB or so.
fn has_end_record(content: &Content) -> io::Result<bool> {
    const RECORD: usize = 22;
    let (mut file, mut tail) = (content.open()?, Vec::new());
    file.seek(io::SeekFrom::Start(content.size.saturating_sub(0xffff + RECORD as u64)))?;
    file.read_to_end(&mut tail)?;
    Ok(memchr::memmem::find(&tail, b"PK\x05\x06").is_some_and(|at| at + RECORD <= tail.len()))
}

fn unread_method(method: CompressionMethod) -> Option<&'static str> {
    let names = [
        (CompressionMethod::STORE, None),
        (CompressionMethod::DEFLATE, None),
        (CompressionMethod::DEFLATE64, None),
        (CompressionMethod::BZIP2, Some("bzip2")),
        (CompressionMethod::LZMA, Some("LZMA")),
        (CompressionMethod::ZSTD, Some("zstd")),
        (CompressionMethod::XZ, Some("xz")),
        (CompressionMethod::PPMD, Some("PPMd")),
    ];
    let known = names.into_iter().find(|(known, _)| *known == method);
    known.map_or(Some("a rare method"), |(_, name)| name)
}

fn explain(error: ZipError, tree: &Tree) -> ArchiveError {
    match error {
        ZipError::Io(error) => tree.unreadable(error),
        ZipError::UnsupportedArchive(why) => tree.invalid(text!("archive-unread-zip", why)),
        other => tree.invalid(text!("archive-damaged", cause = other.to_string())),
    }
}

/// Whether it is an Office, OpenDocument or iWork file.
pub fn is_document(content: &Content) -> io::Result<bool> {
    const MARKS: [&[u8]; 3] = [b"[Content_Types].xml", b"mimetype", b"Index/Document.iwa"];
    let (mut seen, mut is_marked) = (0, false);
    visit_names(content, |name| {
        (seen, is_marked) = (seen + 1, MARKS.contains(&name));
        !is_marked && seen < 200
    })?;
    Ok(is_marked)
}

/// Streams a zip, favouring speed over size.
pub fn write_zip(
    entries: impl IntoIterator<Item = io::Result<Entry>>,
    to: impl Write,
) -> io::Result<()> {
    let open = Cell::new(true);
    let mut zip =
        ZipWriter::new_stream(Gate { to: BufWriter::with_capacity(64 << 10, to), open: &open });
    let written = entries.into_iter().try_for_each(|entry| {
        let Entry { path, content } = entry?;
        if content.dead_link().is_some() {
            // Whoever reads the zip must learn of it too, but not where it led.
            let target = if content.is_link_to_echo() { "/bin/echo" } else { "/outside" };
            return Ok(zip.add_symlink(path, target, SimpleFileOptions::default())?);
        }
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(COMPRESSION_LEVEL.into()))
            .unix_permissions(0o644)
            // Compressing can also enlarge, so leave a wide margin below 4 GiB.
            .large_file(content.size >= 3 << 30);
        zip.start_file(path, options)?;
        io::copy(&mut BufReader::with_capacity(64 << 10, content.open()?), &mut zip).map(drop)
    });
    open.set(written.is_ok());
    written?;
    zip.finish()?.flush()
}

/// A dropped writer finishes its zip. After a failure that would pass for a whole archive, so
/// the gate swallows it.
struct Gate<'a, W> {
    to: W,
    open: &'a Cell<bool>,
}

impl<W: Write> Write for Gate<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.open.get() {
            return Ok(bytes.len());
        }
        self.to.write_all(bytes).inspect_err(|_| self.open.set(false))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.open.get() { self.to.flush() } else { Ok(()) }
    }
}
