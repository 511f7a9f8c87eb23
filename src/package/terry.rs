//! A task of Terry, which has no stored tests: each user gets a generated input.

use super::format::Format;
use super::import::Import;
use super::languages::{self, Named};
use super::names::stem;
use super::yaml::{self, Loose};
use super::{programs, prose};
use crate::domain::{Aggregation, LONGEST_ATTEMPT_SECONDS, NoteKind, Protocol, UNTIMED};

const SETTINGS: &str = "task.yaml";

pub static FORMAT: Format = Format {
    marks: |sign| sign.own_folder_if(sign.name == SETTINGS && sign.is_beside_folder("managers")),
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let task = yaml::load(import, SETTINGS);
    let known = "name description max_score submission_timeout";
    yaml::warn_of_unknown_keys(import, SETTINGS, &task, known);
    import.package.title = task["description"].text().or(task["name"].text());
    match yaml::points(import, SETTINGS, &task, "max_score") {
        Some(points) if points > 0.0 => drop(import.add_group("attempt", points, Aggregation::Sum)),
        _ => import.fault(format!("`{SETTINGS}` needs a `max_score` above 0")),
    }
    import.package.attempt_seconds =
        match yaml::points(import, SETTINGS, &task, "submission_timeout") {
            None => Some(UNTIMED),
            Some(seconds) if (1.0..=f64::from(LONGEST_ATTEMPT_SECONDS)).contains(&seconds) => {
                Some(seconds as u32)
            }
            Some(_) => {
                return import.fault(format!(
                    "`{SETTINGS}`: `submission_timeout` is from 1 second to a day"
                ));
            }
        };
    read_managers(import);
    prose::read_statement(import, "statement/statement.md");
    let stems = Named { statements: &["statement"], editorials: &[] };
    languages::read_named(import, &import.paths("statement/"), &stems);
    prose::lift_title(import);
    for path in import.unused().iter().filter(|path| path.starts_with("statement/")) {
        prose::attach(import, path);
    }
}

/// Its source. Beside that there may be builds, such as `checker.linux.x86_64`.
fn manager(import: &Import, name: &str) -> Option<String> {
    let files = import.paths(&format!("managers/{name}."));
    files.into_iter().min_by_key(|path| (programs::by_language(path), stem(path).len()))
}

fn read_managers(import: &mut Import) {
    let [Some(generator), Some(checker)] = ["generator", "checker"].map(|it| manager(import, it))
    else {
        return import.fault("`managers/` needs a `generator` and a `checker`");
    };
    match programs::load(import, &generator) {
        Ok(source) => import.package.programs.generator = Some(source),
        Err(reason) => import.fault(format!("the generator cannot be run: {reason}")),
    }
    if let Some(validator) = manager(import, "validator") {
        programs::add_validator(import, &validator, |_| Protocol::Terry);
    }
    import.package.checker_protocol = Some(Protocol::Terry);
    programs::set_checker(import, &checker, |_| Protocol::Terry);
    let starts_a_program = |text: &str| {
        ["subprocess", "os.system", "popen", "os.exec"].iter().any(|sign| text.contains(sign))
            && (text.contains("\"solution")
                || text.contains("'solution")
                || text.contains("/solution"))
    };
    let source = import.package.programs.checker.as_ref().map(|it| &it.source);
    if source.is_some_and(|it| it.headers.values().chain([&it.text]).any(|it| starts_a_program(it)))
    {
        import.package.programs.checker = None;
        let reason = format!(
            "`{checker}` starts the package's own solution, and no program may start another here. \
             Send a checker that works the answers out itself"
        );
        programs::miss_checker(import, &reason);
    }
    import.note(NoteKind::Recognised, "A Terry task: each user gets an input of their own.");
}
