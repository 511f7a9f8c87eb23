//! Replaces the archives among a user's files by what they hold.

use super::Sent;
use super::causes::quote;
use crate::archive::{
    ArchiveError, Budget, Content, Entry, Scratch, is_archive, is_clutter, unpack,
};
use crate::locale::text;

/// Drops clutter, and spends the budget on every file, loose or unpacked.
pub fn open_archives(
    files: Vec<Sent>,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<Sent>, ArchiveError> {
    let (mut opened, is_alone) = (Vec::with_capacity(files.len()), files.len() == 1);
    for file in files {
        // A browser sends this for a file field that was left empty.
        let is_blank = file.name.is_empty() && file.content.size == 0;
        if is_blank || (file.slot.is_none() && is_clutter(&file.name)) {
            continue;
        }
        if !holds_files(&file.name, &file.content)? {
            budget.spend(file.content.size)?;
            opened.push(file);
            continue;
        }
        let entries = unpack_nested(&file, scratch, budget)?;
        let slot = file.slot.filter(|_| entries.len() == 1);
        opened.extend(entries.into_iter().map(|Entry { path, content }| {
            // Among other files, the archive's name tells its own apart, and may be a group's.
            let name = if is_alone { path } else { format!("{}/{path}", file.name) };
            Sent { name, slot: slot.clone(), content }
        }));
    }
    Ok(opened)
}

fn unpack_nested(
    archive: &Sent,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<Entry>, ArchiveError> {
    let mut entries = Vec::new();
    for outer in unpack_whole(&archive.name, &archive.content, scratch, budget)? {
        if !holds_files(&outer.path, &outer.content)? {
            entries.push(outer);
            continue;
        }
        for Entry { path, content } in unpack_whole(&outer.path, &outer.content, scratch, budget)? {
            let path = format!("{}/{path}", outer.path);
            if holds_files(&path, &content)? {
                return Err(ArchiveError::Invalid(text!("archive-nested", name = quote(&path))));
            }
            entries.push(Entry { path, content });
        }
    }
    Ok(entries)
}

/// Any link could be an output, so one that leads nowhere is refused.
fn unpack_whole(
    name: &str,
    content: &Content,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<Entry>, ArchiveError> {
    let entries = unpack(name, content, scratch, budget)?;
    match entries.iter().find(|entry| entry.content.dead_link().is_some()) {
        Some(link) => {
            Err(ArchiveError::Invalid(text!("archive-dead-link", name, link = link.path)))
        }
        None => Ok(entries),
    }
}

/// A jar in a work folder is a program, and is no more to be opened than any other.
fn holds_files(name: &str, content: &Content) -> Result<bool, ArchiveError> {
    Ok(!name.ends_with(".jar") && is_archive(name, content)?)
}
