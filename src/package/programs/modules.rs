//! The modules that a Python program imports from beside itself.

use std::collections::BTreeSet;

use crate::domain::Source;
use crate::package::import::Import;
use crate::package::names::folder_of;

const MAX_MODULES: usize = 256;

/// The first part of every module's name that `text` may import. Too many do no harm.
pub(super) fn imported(text: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for statement in text.split(['\n', ';', ':']).map(str::trim_start) {
        let listed = statement
            .strip_prefix("from ")
            .map(|rest| rest.split(" import").next().unwrap_or(rest));
        let listed = listed.or(statement.strip_prefix("import ")).unwrap_or_default();
        let first_parts =
            listed.split(',').filter_map(|it| it.trim_start().split(['.', ' ', '\r', '#']).next());
        names.extend(first_parts.filter(|name| !name.is_empty()));
    }
    names
}

/// Adds the modules and packages that `source`, which lies at `path`, imports.
pub(super) fn gather(import: &mut Import, path: &str, source: &mut Source) -> Result<(), String> {
    let (folder, mut pending) = (folder_of(path), vec![source.text.clone()]);
    while let Some(text) = pending.pop() {
        for name in imported(&text) {
            let mut files = import.paths(&format!("{folder}{name}/"));
            files.push(format!("{folder}{name}.py"));
            for file in files.iter().filter(|file| file.ends_with(".py") && *file != path) {
                let relative = &file[folder.len()..];
                if source.headers.contains_key(relative) {
                    continue;
                }
                let Some(module) = import.verbatim(file) else { continue };
                if source.headers.len() == MAX_MODULES {
                    return Err(format!(
                        "`{path}` imports more than {MAX_MODULES} of the package's modules"
                    ));
                }
                source.headers.insert(relative.into(), pending.push_mut(module).clone());
            }
        }
    }
    Ok(())
}
