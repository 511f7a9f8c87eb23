//! What a file's name says about whether its folder is a problem.

use super::pairs::{is_reading_matter, place};
use super::{
    documents, has_role, has_sample_word, is_build_output, is_named_scorer, is_named_statement,
    role,
};
use crate::package::names::{extension, file_name, folder_of, stem};
use crate::package::programs;

pub const SOLVER_STEMS: [&str; 7] =
    ["solver", "solution", "solve", "sol", "std", "reference", "main"];
/// What the folders of one problem's tests are called, numbers aside.
const PARTS: &str = "small medium large big tiny huge easy hard subtask subtasks sub st group \
    groups batch set testset test tests pretests case cases testcase testcases data testdata secret \
    public private hidden visible open random manual edge corner extra";

/// Weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Solver,
    /// One that is named after its folder, or has the word `statement` in its name.
    Document,
    Statement,
    /// The settings of a format.
    Mark,
}

pub fn sign_of(path: &str) -> Option<Sign> {
    if is_build_output(path) || place(path).0.is_some() {
        return None;
    }
    let name = stem(path).to_lowercase();
    let folder = file_name(folder_of(path).trim_end_matches('/')).to_lowercase();
    let after_folder = name.strip_prefix(&folder).filter(|_| folder.contains(char::is_alphabetic));
    let is_namesake = after_folder.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    let is_program = programs::is_source(path) || extension(path) == "java";
    if is_named_statement(path) {
        Some(Sign::Statement)
    } else if documents::may_be_statement(file_name(path)) {
        (is_namesake || name.contains("statement")).then_some(Sign::Document)
    } else {
        let is_solver = SOLVER_STEMS.contains(&&*name)
            || is_named_scorer(path)
            || is_namesake && programs::is_rust(path);
        (is_program && is_solver).then_some(Sign::Solver)
    }
}

/// Whether it may be an input or an answer.
pub fn is_test_file(path: &str) -> bool {
    let name = file_name(path);
    (has_role(path) || extension(name) == "txt")
        && !is_reading_matter(name)
        && !is_build_output(path)
}

/// Whether a folder is named as those are that hold some of a problem's tests.
pub fn is_part_of_a_problem(folder: &str) -> bool {
    let name = file_name(folder.trim_end_matches('/')).to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| PARTS.split_whitespace().any(|it| it == word))
        || has_sample_word(&name)
        || role::of_folder(&name).is_some()
}
