//! Recognises a package's format and hands it to that format's reader.

use super::dead_links;
use super::format::{Format, marked_folders};
use super::import::Import;
use super::names;
use super::settings::Settings;
use super::several::{self, Several};
use super::{Extent, Package, PackageError, cms, finish, hydro, plain};
use crate::archive::{ArchiveError, Budget, Entry, Scratch, is_archive, is_clutter, unpack};
use crate::domain::NoteKind;

const MAX_PROBLEMS: usize = 200;

/// Reads a package of any known format from its files. This blocks.
pub fn read(
    entries: Vec<Entry>,
    extent: Extent,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Package, PackageError> {
    let mut import = Import::new(scratch, budget);
    import.extent = extent;
    let links = add_files(&mut import, entries);
    let (format, root) = enter_package(&mut import).unwrap_or_else(|folders| {
        let listed = names::listing(folders);
        import.fault(format!(
            "the upload holds several problems ({listed}): send one at a time, or import them all \
             with the form for a new problem or with `outjudge upload`"
        ));
        (&plain::FORMAT, String::new())
    });
    let mut links = dead_links::refuse_needed(&mut import, links, &root);
    if *format == cms::FORMAT {
        dead_links::put_back(&mut import, &mut links, &root, "gen/");
    }
    let settings = Settings::read(&mut import);
    import.package.language.clone_from(&settings.language);
    if !import.has_failed() {
        (format.read)(&mut import, &settings);
        settings.apply(&mut import);
    }
    dead_links::report(&mut import, links);
    finish::finish(import)
}

/// The files of an upload, which is one archive or the loose files of a folder. This blocks.
pub fn open_upload(
    mut files: Vec<Entry>,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<Entry>, ArchiveError> {
    files.retain(|file| !is_clutter(&file.path));
    match &files[..] {
        [only] if is_archive(&only.path, &only.content)? => {
            unpack(&only.path, &only.content, scratch, budget)
        }
        _ => files.iter().try_for_each(|file| budget.spend(file.content.size)).map(|()| files),
    }
}

pub enum Split {
    /// The upload's files, unpacked where that changes nothing for [`read`].
    One(Vec<Entry>),
    Several(Several),
}

/// Tells whether an archive, or the loose files of a folder, hold several problems. This blocks.
pub fn split(
    files: Vec<Entry>,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<Split, PackageError> {
    let entries = open_upload(files.clone(), scratch, budget)?;
    let mut import = Import::new(scratch, budget);
    let links = add_files(&mut import, entries.clone());
    let Err(folders) = enter_package(&mut import) else {
        return Ok(Split::One(if entries.len() > 1 { entries } else { files }));
    };
    // Where the problems came out of inner archives, the folder around those has been entered.
    let root = import.package.folder.clone();
    let paths = import.paths("");
    let entry =
        |path: String| Some(Entry { content: import.take(&path)?, path: format!("{root}{path}") });
    let entries = paths.into_iter().filter_map(entry).chain(links).collect();
    import.into_result()?;
    if folders.len() > MAX_PROBLEMS {
        let fault = format!("the upload holds more than the limit of {MAX_PROBLEMS} problems");
        return Err(ArchiveError::TooLarge(fault.into()).into());
    }
    let folders: Vec<_> = folders.iter().map(|folder| format!("{root}{folder}")).collect();
    Ok(Split::Several(several::share_out(entries, &folders)))
}

/// Gives the links that lead nowhere, which are not added.
fn add_files(import: &mut Import, mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| !is_clutter(&entry.path));
    let links = entries.extract_if(.., |entry| entry.content.dead_link().is_some()).collect();
    entries.into_iter().for_each(|entry| import.add_file(entry));
    if let [only] = &import.paths("")[..]
        && names::archive_stem(only).is_some()
    {
        import.open_archive(only, "");
    }
    links
}

fn depth(folder: &str) -> usize {
    folder.matches('/').count()
}

/// Fails with the folders of the problems, if there are several.
fn require_one_problem(import: &Import) -> Result<(), Vec<String>> {
    let mut marked = marked_folders(import);
    let top = marked.keys().map(|root| depth(root)).min();
    // Further down, a tool's `config.yaml` is no package.
    marked.retain(|root, format| {
        Some(depth(root)) == top
            || **format != hydro::FORMAT
            || import.paths(root).iter().any(|path| plain::has_role(path))
    });
    several::folders(import, &marked.into_keys().collect()).map_or(Ok(()), Err)
}

/// Makes the package's own folder the top, however it is wrapped, and gives that folder. Fails
/// with the folders of the problems, if there are several.
fn enter_package(import: &mut Import) -> Result<(&'static Format, String), Vec<String>> {
    require_one_problem(import)?;
    let paths = import.paths("");
    let (root, format) = match marked_folders(import).into_iter().min_by_key(|it| depth(&it.0)) {
        // Tests outside it show that the mark is only a stray file.
        Some((root, format))
            if paths.iter().all(|path| path.starts_with(&root) || !path.ends_with(".in")) =>
        {
            (root, format)
        }
        _ => (plain::wrapping_folder(&paths).to_owned(), &plain::FORMAT),
    };
    if *format == cms::FORMAT && !import.has(&format!("{root}task.yaml")) {
        let others = [format!("{}.yaml", root.trim_end_matches('/')), format!("{root}task.yml")];
        if let Some(path) = import.first(others) {
            import.rename(&path, format!("{root}task.yaml"));
        }
    }
    let outside = import.enter(&root);
    if *format == plain::FORMAT {
        import.package.folder = root.clone();
        plain::open_archives(import);
        require_one_problem(import)?;
    }
    if !outside.is_empty() {
        let listed = names::listing(&outside);
        import.note(NoteKind::Ignored, format!("Outside the package's folder: {listed}."));
    }
    Ok((format, root))
}
