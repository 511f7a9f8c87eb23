//! Finds the problems of an upload that holds several, such as a whole contest.
//!
//! One problem's tests may lie in folders too, so only sure signs make a folder a problem.

use std::collections::{BTreeSet, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::import::Import;
use super::names::{self, Unique, file_name, folder_of};
use super::plain::{Sign, has_sample_word, is_part_of_a_problem, is_test_file, sign_of};
use crate::archive::Entry;
use crate::domain::Hash;

/// Leaves room in a slug for a number.
const MAX_SLUG: usize = 58;

/// Problems are not looked for in deeper folders, so that no path can exhaust the stack.
const MAX_DEPTH: usize = 32;

/// The problems of one upload.
pub struct Several {
    pub problems: Vec<ProblemFiles>,
    /// A sentence that names the files which belong to none of them.
    pub left_over: Option<String>,
}

pub struct ProblemFiles {
    /// From the folder that holds all the problems, with its final slash.
    pub folder: String,
    pub slug: String,
    pub files: Vec<Entry>,
}

struct Candidate {
    folder: String,
    /// Its strongest sign, and that file's content. A format's mark counts whatever it holds.
    sign: Option<(Sign, Option<Hash>)>,
}

/// The folders of the problems, if there are several. `marked` are those with a format's mark.
pub fn folders(import: &Import, marked: &BTreeSet<String>) -> Option<Vec<String>> {
    let found = candidates(import, marked, "", &import.paths(""));
    (found.len() > 1).then(|| found.into_iter().map(|it| it.folder).collect())
}

/// `paths` are all those in `folder`, in order.
fn candidates(
    import: &Import,
    marked: &BTreeSet<String>,
    folder: &str,
    paths: &[String],
) -> Vec<Candidate> {
    if marked.contains(folder) {
        return vec![Candidate { folder: folder.into(), sign: Some((Sign::Mark, None)) }];
    }
    let is_searched = folder.matches('/').count() < MAX_DEPTH;
    let child = |path: &str| {
        let end = path[folder.len()..].find('/').filter(|_| is_searched)?;
        Some(path[..=folder.len() + end].to_owned())
    };
    let (mut inner, mut own) = (Vec::new(), Vec::new());
    for group in paths.chunk_by(|a, b| child(a) == child(b)) {
        let found = child(&group[0]).map(|child| candidates(import, marked, &child, group));
        match found.filter(|found| !found.is_empty()) {
            Some(found) => inner.extend(found),
            None => own.extend(group),
        }
    }
    if are_several(&inner, folder, &own) {
        return inner;
    }
    // Each translation of a statement may have the samples beside it.
    let has_tests = own.iter().any(|path| is_test_file(path) && !has_sample_word(file_name(path)));
    if let [only] = &inner[..]
        && marked.contains(&only.folder)
        && !has_tests
    {
        // A folder around nothing else, as an inner archive makes, gives the name.
        let folder = if own.is_empty() { folder } else { &only.folder };
        return vec![Candidate { folder: folder.into(), sign: only.sign }];
    }
    if inner.is_empty() && !has_tests {
        return Vec::new();
    }
    let hash = |path: &str| import.peek(path).map(|content| content.hash);
    let signs = paths.iter().filter_map(|path| Some((sign_of(path)?, hash(path))));
    let sign = signs.max_by_key(|(sign, _)| *sign);
    vec![Candidate { folder: folder.into(), sign }]
}

/// `own` are the files of `folder` that lie in none of the candidates.
fn are_several(inner: &[Candidate], folder: &str, own: &[&String]) -> bool {
    // Copies of one statement or solver are a sign of one problem.
    let count = |least: Sign| {
        let mut seen = HashSet::new();
        let signs = inner.iter().filter_map(|it| it.sign).filter(|(sign, _)| *sign >= least);
        signs.filter(|(_, hash)| hash.is_none_or(|hash| seen.insert(hash))).count()
    };
    let is_shared = |path: &&String| match sign_of(path) {
        Some(Sign::Statement) => true,
        Some(Sign::Solver) => folder_of(path) == folder,
        _ => is_test_file(path) && super::has_role(path),
    };
    count(Sign::Mark) > 1
        || count(Sign::Statement) > 1
        || count(Sign::Solver) > 1
            && !own.iter().any(is_shared)
            && !inner.iter().any(|it| is_part_of_a_problem(&it.folder))
}

/// Shares the files out among `folders`.
pub fn share_out(entries: Vec<Entry>, folders: &[String]) -> Several {
    let top = names::common_folder(folders.iter().map(|it| it.trim_end_matches('/'))).len();
    let short: Vec<_> = folders.iter().map(|folder| &folder[top..]).collect();
    let mut problems: Vec<_> = (short.iter().zip(slugs(&short)))
        .map(|(folder, slug)| ProblemFiles { folder: (*folder).into(), slug, files: Vec::new() })
        .collect();
    let mut left_over = Vec::new();
    for Entry { path, content } in entries {
        let home = folders.iter().zip(&mut problems).find_map(|(folder, problem)| {
            // Old CMS tasks keep their settings beside their folder.
            let is_beside = path.strip_suffix(".yaml") == folder.strip_suffix('/');
            let is_task = is_beside || path.starts_with(folder);
            is_task.then(|| (problem, &path[folder_of(folder.trim_end_matches('/')).len()..]))
        });
        match home {
            Some((problem, inside)) => problem.files.push(Entry { path: inside.into(), content }),
            None => left_over.push(path),
        }
    }
    problems.sort_by(|a, b| alphanumeric_sort::compare_str(&a.folder, &b.folder));
    let left_over = (!left_over.is_empty())
        .then(|| format!("In no problem's folder, and not used: {}.", names::listing(left_over)));
    Several { problems, left_over }
}

/// From each folder's name, or from its path where names repeat.
fn slugs(folders: &[&str]) -> Vec<String> {
    let name = |folder: &str| slug_of(file_name(folder.trim_end_matches('/')));
    let own: Vec<_> = folders.iter().map(|folder| name(folder)).collect();
    let mut unique = Unique::default();
    let slug = |(folder, name): (&&str, &String)| {
        let repeats = own.iter().filter(|other| *other == name).count() > 1;
        let slug = if repeats { slug_of(folder) } else { name.clone() };
        unique.numbered(if slug.is_empty() { "problem" } else { &slug }, "")
    };
    folders.iter().zip(&own).map(slug).collect()
}

fn slug_of(name: &str) -> String {
    let plain: String = name.to_lowercase().nfkd().filter(|c| !is_combining_mark(*c)).collect();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let slug = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    slug[..slug.len().min(MAX_SLUG)].trim_matches(['-', '_']).to_owned()
}
