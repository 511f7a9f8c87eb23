//! Links that lead to nothing inside the upload. They are never followed: one that tests or
//! verdicts may rest on is a fault, and any other is left out with a warning.

use std::collections::HashSet;

use super::import::Import;
use super::names::{common_folder, extension, file_name, folder_of, stem};
use super::{has_role, plain};
use crate::archive::Entry;
use crate::domain::NoteKind;

const SETTINGS: [&str; 5] = ["yaml", "yml", "xml", "ini", "json"];
const FOLDERS_OF_TESTS: [&str; 3] = ["data", "testdata", "tests"];
const JUDGES: &str =
    "checker check chk cor correttore scorer score output_validator output_validators managers";
/// What lies beside a checker without being it. A header that is missed stops its build.
const BESIDE_JUDGES: [&str; 6] = ["h", "hpp", "md", "pdf", "png", "tex"];
/// Further links are only counted.
const NAMED: usize = 10;

/// For those of the upload itself, which the readers do not see. `root` is the package's folder.
/// Gives the others.
pub fn refuse_needed(import: &mut Import, mut links: Vec<Entry>, root: &str) -> Vec<Entry> {
    // One beside the root may be a second folder of tests.
    let needed = links
        .extract_if(.., |link| is_needed(&link.path[common_folder([root, &link.path]).len()..]));
    Vec::from_iter(needed).iter().take(NAMED).for_each(|link| refuse(import, link));
    links
}

/// Shows the reader the links in one of the package's folders. Any that it takes is then refused.
pub fn put_back(import: &mut Import, links: &mut Vec<Entry>, root: &str, folder: &str) {
    let prefix = format!("{root}{folder}");
    for Entry { path, content } in links.extract_if(.., |link| link.path.starts_with(&prefix)) {
        import.add_file(Entry { path: path[root.len()..].into(), content });
    }
}

/// After reading. It also finds the links that came out of inner archives.
pub fn report(import: &mut Import, mut links: Vec<Entry>) {
    let unused: HashSet<_> = import.unused().into_iter().collect();
    for path in import.paths("") {
        if import.peek(&path).is_some_and(|content| content.dead_link().is_some())
            && let Some(content) = import.take(&path)
        {
            let link = Entry { path, content };
            if !unused.contains(&link.path) || is_needed(&link.path) {
                refuse(import, &link);
            }
            links.push(link);
        }
    }
    let shown = links.iter().take(NAMED).filter_map(Entry::link_fault);
    let more = links.len().checked_sub(NAMED + 1).map(|more| format!("and {} more", more + 1));
    let listed = Vec::from_iter(shown.chain(more)).join("; ");
    if listed.is_empty() {
        return;
    }
    import.note(NoteKind::Warning, format!("Skipped, and not followed: {listed}."));
    // A refusal has no report, and the link may be its cause.
    if let Some(reason) = &mut import.package.missing_checker {
        reason.push_str(&format!(" (not followed: {listed})"));
    }
    if import.has_failed() {
        import.fault(format!("these were not followed: {listed}"));
    }
}

fn refuse(import: &mut Import, link: &Entry) {
    let link = link.link_fault().unwrap_or_default();
    import.fault(format!("the package needs {link}: put a copy in its place"));
}

/// A link without an ending may stand for a folder.
fn is_needed(path: &str) -> bool {
    let (ending, name) = (extension(path), file_name(path));
    let top = path.split('/').next().unwrap_or_default().to_lowercase();
    let is_among_tests = FOLDERS_OF_TESTS.contains(&&*top);
    let is_judge = |name: &str| JUDGES.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    let is_at_top = folder_of(path).is_empty();
    if SETTINGS.contains(&&*ending) {
        return (is_at_top || is_among_tests) && !name.starts_with('.');
    }
    if is_judge(&top) || is_judge(stem(path)) {
        return !BESIDE_JUDGES.contains(&&*ending);
    }
    has_role(name)
        || has_role(path) && plain::is_test_file(path)
        || ending.is_empty() && (is_among_tests || is_at_top && plain::is_part_of_a_problem(name))
}
