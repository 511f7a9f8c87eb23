//! Recognises a package's format and hands it to that format's reader.

use std::collections::{BTreeMap, BTreeSet};

use super::import::Import;
use super::names::{self, file_name, folder_of};
use super::settings::Settings;
use super::{Extent, Package, PackageError, cms, dmoj, finish, hydro, icpc, plain, polygon};
use crate::archive::{Budget, Entry, Scratch, is_clutter};
use crate::domain::NoteKind;

/// Where a folder has the marks of several, the first wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Polygon,
    Tps,
    Terry,
    Cms,
    Dmoj,
    Icpc,
    Hydro,
    Plain,
}

/// Reads a package of any known format from its files. This blocks.
pub fn read(
    entries: Vec<Entry>,
    extent: Extent,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Package, PackageError> {
    let mut import = Import::new(scratch, budget);
    import.extent = extent;
    for entry in entries.into_iter().filter(|entry| !is_clutter(&entry.path)) {
        import.add_file(entry);
    }
    if let [only] = &import.paths("")[..]
        && names::archive_stem(only).is_some()
    {
        import.open_archive(only, "");
    }
    let format = enter_package(&mut import);
    let settings = Settings::read(&mut import);
    if !import.has_failed() {
        match format {
            Format::Polygon => polygon::read(&mut import),
            Format::Tps => super::tps::read(&mut import),
            Format::Terry => super::terry::read(&mut import),
            Format::Cms => cms::read(&mut import),
            Format::Dmoj => dmoj::read(&mut import),
            Format::Icpc => icpc::read(&mut import, &settings),
            Format::Hydro => hydro::read(&mut import),
            Format::Plain => plain::read(&mut import),
        }
        settings.apply(&mut import);
    }
    finish::finish(import)
}

/// Makes the package's own folder the top, however it is wrapped.
fn enter_package(import: &mut Import) -> Format {
    let paths = import.paths("");
    let marks: BTreeSet<_> = paths.iter().filter_map(|path| mark(import, path)).collect();
    let depth = |root: &str| root.matches('/').count();
    let top = marks.iter().map(|(root, _)| depth(root)).min();
    let mut roots = BTreeMap::new();
    for (root, format) in marks.into_iter().filter(|(root, _)| Some(depth(root)) == top) {
        roots.entry(root).or_insert(format);
    }
    if roots.len() > 1 {
        let listed = names::listing(roots.keys());
        import.fault(format!("the upload holds several problems ({listed}): send one at a time"));
    }
    let (root, format) = match roots.pop_first() {
        // Tests outside it show that the mark is only a stray file.
        Some((root, format))
            if paths.iter().all(|path| path.starts_with(&root) || !path.ends_with(".in")) =>
        {
            (root, format)
        }
        _ => (plain::wrapping_folder(&paths).to_owned(), Format::Plain),
    };
    if format == Format::Cms && !import.has(&format!("{root}task.yaml")) {
        import.rename(&format!("{}.yaml", root.trim_end_matches('/')), format!("{root}task.yaml"));
    }
    let outside = import.enter(&root);
    if format == Format::Plain {
        import.package.folder = root;
    }
    if !outside.is_empty() {
        let listed = names::listing(&outside);
        import.note(NoteKind::Ignored, format!("Outside the package's folder: {listed}."));
    }
    format
}

/// The folder and format of the package that this file proves, if it proves one.
fn mark(import: &Import, path: &str) -> Option<(String, Format)> {
    let folder = folder_of(path);
    let beside = |name: &str| import.has_folder(&format!("{folder}{name}/"));
    let format = match file_name(path) {
        "problem.xml" => Format::Polygon,
        "subtasks.json" if import.has(&format!("{folder}problem.json")) => Format::Tps,
        "task.yaml" if beside("managers") => Format::Terry,
        "task.yaml" => Format::Cms,
        "init.yml" => Format::Dmoj,
        "domjudge-problem.ini" => Format::Icpc,
        "problem.yaml" if beside("data") => Format::Icpc,
        "problem.yaml" if beside("testdata") => Format::Hydro,
        ".timelimit" | "outjudge.yaml" if beside("data/secret") => Format::Icpc,
        "config.yaml" | "config.ini" => {
            let outer = folder.strip_suffix("testdata/").filter(|outer| folder_of(outer) == *outer);
            return Some((outer.unwrap_or(folder).to_owned(), Format::Hydro));
        }
        _ => {
            // Old CMS tasks keep their settings beside their folder.
            let task = path.strip_suffix(".yaml")?;
            let is_task = import.has(&format!("{task}/input/input0.txt"));
            return is_task.then(|| (format!("{task}/"), Format::Cms));
        }
    };
    Some((folder.to_owned(), format))
}
