//! The formats that are read. A new one is a file with a [`Format`], and a line here.

use std::collections::BTreeMap;

use super::import::Import;
use super::names::{file_name, folder_of};
use super::settings::Settings;

pub struct Format {
    /// The folder of the package that this file proves, if it proves one of this format.
    pub marks: fn(&Sign) -> Option<String>,
    pub read: fn(&mut Import, &Settings),
}

/// Where a folder has the marks of several, the first wins.
static FORMATS: &[&Format] = &[
    &super::polygon::FORMAT,
    &super::tps::FORMAT,
    &super::terry::FORMAT,
    &super::cms::FORMAT,
    &super::dmoj::FORMAT,
    &super::icpc::FORMAT,
    &super::hydro::FORMAT,
];

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// One file of an upload, as a sign of its format.
pub struct Sign<'a> {
    pub import: &'a Import<'a>,
    pub path: &'a str,
    pub folder: &'a str,
    pub name: &'a str,
}

impl Sign<'_> {
    pub fn is_beside_file(&self, name: &str) -> bool {
        self.import.has(&format!("{}{name}", self.folder))
    }

    pub fn is_beside_folder(&self, name: &str) -> bool {
        self.import.has_folder(&format!("{}{name}/", self.folder))
    }

    pub fn own_folder_if(&self, is_mark: bool) -> Option<String> {
        is_mark.then(|| self.folder.into())
    }
}

/// The folders that a format's mark makes packages, each with its format.
pub fn marked_folders(import: &Import) -> BTreeMap<String, &'static Format> {
    let (paths, mut marked) = (import.paths(""), BTreeMap::new());
    for format in FORMATS {
        for path in &paths {
            let sign = Sign { import, path, folder: folder_of(path), name: file_name(path) };
            if let Some(folder) = (format.marks)(&sign) {
                marked.entry(folder).or_insert(*format);
            }
        }
    }
    marked
}
