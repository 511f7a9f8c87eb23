//! Bytes that users send: held by hash, and unpacked within bounds.
//!
//! Everything here blocks. Nothing is ever written to a path that an archive chose.

mod budget;
mod code_page;
mod content;
mod disk;
mod folder;
mod gzip;
mod kind;
mod path;
mod tar;
#[cfg(test)]
mod tests;
mod tree;
mod zip;

use std::io::{self, Read, Write};

pub use self::gzip::write_gzip;
pub use budget::{Bounds, Budget};
pub use content::{Content, ContentWriter, Reader, Scratch};
pub use disk::{NoRoom, Reserve, SMALL_WRITE, free_space, is_disk_full};
pub use folder::read_folder;
pub use path::is_clutter;
pub use zip::write_zip;

use kind::Kind;
use tree::Tree;

use crate::locale::{Text, text};

/// The quickest that fits its codes to the text, which halves a file of digits.
const COMPRESSION_LEVEL: u32 = 2;

/// One file of an archive, a folder or an upload.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Relative, with forward slashes.
    pub path: String,
    pub content: Content,
}

impl Entry {
    /// Says what is wrong, if this is a link that leads to nothing inside its archive or folder.
    pub fn link_fault(&self) -> Option<String> {
        self.content.dead_link().map(|why| format!("`{}`, {why}", self.path))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{0}")]
    TooLarge(Text),
    #[error("{0}")]
    Invalid(Text),
    /// Our side failed, as with a full disk. It is never the sender's fault.
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// Whether the bytes are an archive, even of a kind that [`unpack`] refuses. Documents that are
/// zips inside, such as Word's, are not. The name plays no part, since users rename files freely.
pub fn is_archive(_name: &str, content: &Content) -> io::Result<bool> {
    Ok(match Kind::of(&content.head(kind::HEAD)?) {
        Some(Kind::Zip) => !zip::is_document(content)?,
        kind => kind.is_some(),
    })
}

/// The files of a zip, tar, tar.gz or gzipped file, by path, with links resolved and without clutter.
/// A link that leads to nothing inside is there as a [`Content::dead_link`].
pub fn unpack(
    name: &str,
    content: &Content,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<Entry>, ArchiveError> {
    let mut tree = Tree::new(name, budget);
    match Kind::of(&content.head(kind::HEAD)?) {
        Some(Kind::Zip) => zip::read(content, scratch, &mut tree)?,
        Some(Kind::Tar) => tar::read(io::BufReader::new(content.open()?), scratch, &mut tree)?,
        Some(Kind::Gzip) => gzip::read(name, content, scratch, &mut tree)?,
        Some(Kind::Unread(kind)) => {
            return Err(tree.invalid(text!("archive-unread-kind", kind)));
        }
        None if content.size == 0 => return Err(tree.invalid(text!("archive-empty"))),
        None => return Err(tree.invalid(text!("archive-unknown"))),
    }
    tree.finish()
}

/// Copies one member. It counts the bytes really read, since stated sizes can lie.
fn copy(from: &mut impl Read, to: &mut impl Write, tree: &mut Tree) -> Result<u64, ArchiveError> {
    let (mut buffer, mut total) = ([0; 32 << 10], 0);
    loop {
        let read = from.read(&mut buffer).map_err(|error| tree.unreadable(error))?;
        if read == 0 {
            return Ok(total);
        }
        tree.budget.spend(read as u64)?;
        to.write_all(&buffer[..read])?;
        total += read as u64;
    }
}

/// Refuses a member whose stated size is too much already.
fn check_size(size: u64, scratch: &Scratch, tree: &Tree) -> Result<(), ArchiveError> {
    tree.budget.afford(size)?;
    if size > SMALL_WRITE {
        scratch.check_room(size)?;
    }
    Ok(())
}

fn keep(from: &mut impl Read, scratch: &Scratch, tree: &mut Tree) -> Result<Content, ArchiveError> {
    let mut writer = scratch.writer();
    copy(from, &mut writer, tree)?;
    Ok(writer.finish()?)
}
