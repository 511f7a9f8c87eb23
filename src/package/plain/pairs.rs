//! Pairs inputs with answers by their names alone.

use std::collections::{BTreeMap, HashMap, HashSet};

use alphanumeric_sort::compare_str;

use super::role::{self, Role};
use crate::package::import::Import;
use crate::package::names::{file_name, folder_of};

pub struct Pair {
    /// Without the folders that only give a role.
    pub folder: String,
    pub stem: String,
    pub input: String,
    /// Empty when there is none.
    pub answer: String,
}

/// A test's folder and stem.
type Key = (String, String);

/// The name of a test whose input a package lists.
pub fn test_name(input: &str) -> String {
    let name = file_name(input);
    let stem = role::of_file(name).map(|(_, stem)| stem).filter(|stem| !stem.is_empty());
    stem.unwrap_or_else(|| role::bare(name).unwrap_or(name).to_owned())
}

pub fn has_answers(paths: &[String]) -> bool {
    let is_answer = |(role, _, path): &(Option<Role>, Key, &str)| {
        *role == Some(Role::Answer) && file_name(path) != "a.out"
    };
    classify(paths).iter().any(is_answer)
}

/// The tests among `paths`, in natural order. Answers that are left over are faults.
pub fn pairs(import: &mut Import, paths: &[String]) -> Vec<Pair> {
    let (mut inputs, mut answers, mut unknown) =
        (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (role, key, path) in classify(paths) {
        let side = match role {
            Some(Role::Input) => &mut inputs,
            Some(Role::Answer) => &mut answers,
            None => &mut unknown,
        };
        let other: &str = side.entry(key).or_insert(path);
        let hash = |path| import.peek(path).map(|content| content.hash);
        if role.is_some() && hash(other) != hash(path) {
            import
                .fault(format!("`{other}` and `{path}` are the same file of one test, but differ"));
        }
    }
    // A name without a role is an input if it has an answer, as `01` has `01.a`, or if all are so.
    let are_inputs = inputs.is_empty();
    for (key, path) in unknown {
        let is_numbered = key.1.contains(|c: char| c.is_ascii_digit());
        if answers.contains_key(&key) || are_inputs && (is_numbered || answers.is_empty()) {
            inputs.entry(key).or_insert(path);
        }
    }
    let lower = |(folder, stem): &Key| (folder.to_lowercase(), stem.to_lowercase());
    let mut matched: Vec<_> =
        inputs.into_iter().map(|(key, input)| (answers.remove(&key), key, input)).collect();
    let mut other_case: HashMap<_, _> =
        answers.keys().map(|key| (lower(key), key.clone())).collect();
    for (answer, key, _) in matched.iter_mut().filter(|(answer, ..)| answer.is_none()) {
        *answer = other_case.remove(&lower(key)).and_then(|key| answers.remove(&key));
    }
    // Without `a.in`, `a.out` is what a compiler left.
    for path in
        answers.into_values().filter(|path| file_name(path) != "a.out" || matched.is_empty())
    {
        import.answer_without_input(path);
    }
    matched.sort_by(|(_, a, _), (_, b, _)| compare_str(&a.0, &b.0).then(compare_str(&a.1, &b.1)));
    let pair = |(answer, (folder, stem), input): (Option<&str>, Key, &str)| Pair {
        folder,
        stem,
        input: input.to_owned(),
        answer: answer.unwrap_or("").to_owned(),
    };
    matched.into_iter().map(pair).collect()
}

/// Every path that may be a test's file, with its role if the path tells it.
fn classify(paths: &[String]) -> Vec<(Option<Role>, Key, &str)> {
    let placed: Vec<_> = paths.iter().map(|path| (place(path), file_name(path), path)).collect();
    let in_folders: HashSet<_> =
        placed.iter().map(|((role, folder), name, _)| (*role, folder, *name)).collect();
    let mut files = Vec::new();
    for ((by_folder, folder), name, path) in &placed {
        // With `in/x` and `out/x`, only the folder can tell, whatever `x` looks like.
        let is_twin = [Role::Input, Role::Answer]
            .iter()
            .all(|side| in_folders.contains(&(Some(*side), folder, name)));
        let (role, stem) = match (role::of_file(name), role::bare(name)) {
            _ if is_reading_matter(name) => continue,
            (_, Some(stem)) if is_twin => (*by_folder, stem.to_owned()),
            (Some((_, stem)), _) if is_twin => (*by_folder, stem),
            (Some((role, stem)), _) => (Some(role), stem),
            (None, Some(stem)) => (*by_folder, stem.to_owned()),
            (None, None) => continue,
        };
        files.push((role, (folder.clone(), stem), path.as_str()));
    }
    files
}

/// The role that the path's folders give, and the other folders.
pub(super) fn place(path: &str) -> (Option<Role>, String) {
    let (mut role, mut rest) = (None, String::new());
    for name in folder_of(path).split_terminator('/') {
        match role::of_folder(name) {
            Some(given) => role = Some(given),
            None => rest.extend([name, "/"]),
        }
    }
    (role, rest)
}

pub(super) fn is_reading_matter(name: &str) -> bool {
    const STEMS: &str = "readme license licence copying notes makefile cmakelists requirements \
        statement problem editorial solver solution validator checker generator";
    let stem = role::bare(name).unwrap_or("").to_lowercase();
    name.starts_with('.') || STEMS.split(' ').any(|known| known == stem)
}
