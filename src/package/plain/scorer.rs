//! A folder of inputs with a program that scores outputs.

use super::{named, pairs};
use crate::domain::{Checker, Protocol};
use crate::package::import::Import;
use crate::package::names::stem;
use crate::package::{Extent, programs};

pub const STEMS: [&str; 2] = ["score", "scorer"];

pub fn is_named_scorer(path: &str) -> bool {
    STEMS.iter().any(|known| stem(path).eq_ignore_ascii_case(known))
}

/// Gives its path where it is not known to be the scorer.
pub fn read(import: &mut Import) -> Option<String> {
    let mut found = named(import, &STEMS);
    found.retain(|path| programs::is_source(path));
    let path = found.into_iter().min_by_key(|path| programs::by_language(path))?;
    if import.needs_checker() {
        return None;
    }
    if pairs::has_answers(&import.unused()) || is_lone_solver(import, &path) {
        return Some(path);
    }
    match programs::load(import, &path) {
        Ok(source) => {
            import.package.programs.checker = Some(Checker::new(source, Protocol::Scorer))
        }
        Err(reason) => programs::miss_checker(import, &reason),
    }
    None
}

/// A folder's only Rust file is its solver, and a problem may well be called "score".
fn is_lone_solver(import: &Import, path: &str) -> bool {
    let is_other = |it: &String| it != path && programs::is_rust(it) && !super::is_build_output(it);
    let mut others = import.paths("");
    others.retain(|it| is_other(it) && !named(import, &super::HELPER_STEMS.concat()).contains(it));
    let text = import.peek(path).and_then(|it| it.head(1 << 20).ok()).unwrap_or_default();
    let takes_files = String::from_utf8_lossy(&text).contains("args");
    programs::is_rust(path)
        && (others.is_empty() || import.extent == Extent::Part)
        && (stem(path).eq_ignore_ascii_case("score") || !takes_files)
}
