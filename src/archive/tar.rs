use std::cell::Cell;
use std::io::{self, Read};

use tar::EntryType;

use super::tree::{Node, Tree};
use super::{ArchiveError, Scratch, check_size, copy, keep, path};
use crate::locale::text;

/// The most that may stand between two members. The tar crate would hold any amount in memory.
const MAX_HEADERS: u64 = 1 << 20;
/// Ordinary headers and padding are not charged to the budget.
const FREE_HEADERS: u64 = 4 << 10;

pub fn read(from: impl Read, scratch: &Scratch, tree: &mut Tree) -> Result<(), ArchiveError> {
    let meter = Meter::default();
    let mut archive = tar::Archive::new(Metered { from, meter: &meter });
    let mut entries = archive.entries().map_err(|error| tree.unreadable(error))?;
    loop {
        meter.left.set(MAX_HEADERS);
        let next = entries.next();
        match (meter.left.replace(u64::MAX), meter.ended.get()) {
            (0, _) => return Err(tree.invalid(text!("archive-long-header"))),
            // A whole archive ends with a block of zeros, which comes before the end of the file.
            (_, true) => return Err(tree.truncated()),
            (left, _) => tree.budget.spend((MAX_HEADERS - left).saturating_sub(FREE_HEADERS))?,
        }
        let Some(entry) = next else { break };
        let mut entry = entry.map_err(|error| tree.unreadable(error))?;
        tree.budget.spend_entries(1)?;
        check_size(entry.size(), scratch, tree)?;
        let kind = entry.header().entry_type();
        let name = path::decode(&entry.path_bytes());
        let target = path::decode(&entry.link_name_bytes().unwrap_or_default());
        let path = if kind.is_pax_global_extensions() { None } else { tree.admit(&name)? };
        match (path, kind) {
            (None, _) => {}
            (Some(path), EntryType::Symlink) => tree.add(path, Node::Link(target))?,
            (Some(path), EntryType::Link) => tree.add(path, Node::HardLink(target))?,
            (Some(path), _) if kind.is_dir() || name.ends_with('/') => tree.add_folder(path),
            (Some(path), EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse) => {
                let content = keep(&mut entry, scratch, tree)?;
                tree.add(path, Node::File(content))?;
            }
            // Devices and pipes hold nothing.
            (Some(_), _) => {}
        }
        // Passing over a member takes as long as unpacking it, so it is charged too.
        copy(&mut entry, &mut io::sink(), tree)?;
    }
    // A gzip checksum comes after the padding.
    let mut padding = archive.into_inner().take(MAX_HEADERS);
    io::copy(&mut padding, &mut io::sink()).map_err(|error| tree.unreadable(error))?;
    Ok(())
}

#[derive(Default)]
struct Meter {
    left: Cell<u64>,
    ended: Cell<bool>,
}

struct Metered<'a, R> {
    from: R,
    meter: &'a Meter,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.meter.left.get();
        let read = self.from.by_ref().take(left).read(buffer)?;
        self.meter.left.set(left - read as u64);
        if read == 0 && !buffer.is_empty() {
            self.meter.ended.set(true);
        }
        Ok(read)
    }
}
