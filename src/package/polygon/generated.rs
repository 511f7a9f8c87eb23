//! What `problem.xml` says of building programs, and of the tests that they make.

use roxmltree::Node;

use super::xml::{all, first};
use crate::domain::Source;
use crate::package::import::Import;
use crate::package::names::{file_name, stem};
use crate::package::programs;

/// Arranges for a missing input to be generated. False for a test that has no command.
pub fn plan(import: &mut Import, problem: Node, test: Node, input: &str) -> Result<bool, String> {
    let mut words = test.attribute("cmd").unwrap_or_default().split_whitespace();
    let Some(name) = words.next() else { return Ok(false) };
    let name = name.strip_suffix(".exe").unwrap_or(name);
    let executables = all(problem, "files/executables/executable");
    let mut sources = executables.into_iter().filter_map(|it| first(it, "source"));
    let source = sources.find(|it| it.attribute("path").is_some_and(|path| stem(path) == name));
    let source = source.ok_or(format!("no program is called `{name:.100}`"))?;
    let path = source.attribute("path").unwrap_or_default();
    // One run of such a generator writes several tests, each to a file of its own.
    let file = test.attribute("from-file").map(str::to_owned);
    programs::generate_later(import, input, path, words.map(str::to_owned).collect(), file)?;
    let maker = import.package.programs.makers.get_mut(path);
    maker.into_iter().for_each(|maker| maker.standard = standard(source));
    Ok(true)
}

/// Gives each program the C++ standard that it is declared with.
pub fn take_standards(import: &mut Import, problem: Node) {
    let declared: Vec<_> = problem.descendants().filter(|it| it.has_tag_name("source")).collect();
    let take = |source: &mut Source| {
        let is_own = |it: &&Node| it.attribute("path").map(file_name) == Some(&source.name);
        source.standard = declared.iter().find(is_own).and_then(|it| standard(*it));
    };
    let programs = &mut import.package.programs;
    let validators = programs.validators.iter_mut().map(|it| &mut it.source);
    let checker = programs.checker.iter_mut().map(|it| &mut it.source);
    programs.solvers.iter_mut().chain(validators).chain(checker).for_each(take);
}

/// From a type such as `cpp.g++17` or `cpp.gcc11-64-winlibs-g++20`.
fn standard(source: Node) -> Option<u8> {
    let (_, year) = source.attribute("type")?.strip_prefix("cpp.")?.rsplit_once("g++")?;
    year.get(..2)?.parse().ok().filter(|year| [11, 14, 17, 20, 23].contains(year))
}
