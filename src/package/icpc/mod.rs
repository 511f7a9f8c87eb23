//! ICPC (Kattis) packages, legacy and current, with DOMjudge's additions.

mod constants;
mod data;
mod domjudge;
mod domjudge_scoring;
mod folders;
mod grader;
mod legacy_node;
mod legacy_scoring;
mod samples;
mod scoring;
mod statement;
mod unbounded;

use serde_json::Value;

use super::format::Format;
use super::import::Import;
use super::names::{self, extension};
use super::settings::Settings;
use super::yaml::{self, Loose};
use super::{programs, protocol_of};
use crate::domain::{NoteKind, Protocol, Source};

const FILE: &str = "problem.yaml";
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits keywords languages allow_file_writing constants \
    validation validator_flags grading scoring verified comment ans_is_output";
const LIMITS: &str = "time_limit time_resolution time_multiplier time_multipliers \
    time_safety_margin memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes generator_time visualizer_time";
const KINDS: [&str; 8] = [
    "pass-fail",
    "scoring",
    "submit-answer",
    "interactive",
    "multi-pass",
    "default",
    "custom",
    "score",
];
const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];

/// `problem.yaml`, and what follows from it.
struct Problem {
    keys: Value,
    is_legacy: bool,
    is_domjudge: bool,
    /// Whether it has signs of DOMjudge that packages for Kattis may have too.
    may_be_domjudge: bool,
    /// Arguments for every test's output validator.
    flags: Vec<String>,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
}

impl Problem {
    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|word| word == kind)
    }
}

pub static FORMAT: Format = Format {
    marks: |sign| {
        sign.own_folder_if(match sign.name {
            "domjudge-problem.ini" => true,
            "problem.yaml" => sign.is_beside_folder("data"),
            ".timelimit" | "outjudge.yaml" => sign.is_beside_folder("data/secret"),
            _ => false,
        })
    },
    read,
};

fn read(import: &mut Import, settings: &Settings) {
    let keys = yaml::load(import, FILE);
    let version = keys["problem_format_version"].text().unwrap_or_else(|| "legacy".into());
    let kinds = [keys["type"].words(), keys["validation"].words()].concat().join(" ");
    let extras = domjudge::read(import);
    let problem = Problem {
        may_be_domjudge: import.has(domjudge::FILE) || import.has(".timelimit"),
        flags: Some(keys["validator_flags"].words())
            .filter(|it| !it.is_empty())
            .unwrap_or(extras.flags),
        is_legacy: version.starts_with("legacy"),
        is_domjudge: import.has(domjudge::FILE),
        kinds: kinds.split_whitespace().take(20).map(str::to_owned).collect(),
        keys,
    };
    refuse_what_cannot_be_judged(import, &problem);
    if import.has_failed() {
        return;
    }
    let flavour = if problem.is_domjudge { ", with DOMjudge's settings" } else { "" };
    import.note(NoteKind::Recognised, format!("An ICPC package, version {version}{flavour}."));
    yaml::warn_of_unknown_keys(import, FILE, &problem.keys, KEYS);
    yaml::warn_of_unknown_keys(import, FILE, &problem.keys["limits"], LIMITS);
    for (key, own) in [("grading", "accept_score reject_score range on_reject"), ("scoring", "")] {
        let known = format!("objective show_test_data_groups {own}");
        yaml::warn_of_unknown_keys(import, FILE, &problem.keys[key], &known);
    }
    if !VERSIONS.contains(&&*version) {
        let text = format!("Version `{version}` of the format is unknown, and is read as 2025-09.");
        import.note(NoteKind::Warning, text);
    }
    if let Some(date) = problem.keys["embargo_until"].text() {
        import.note(NoteKind::Warning, format!("`{FILE}` asks not to publish it before {date}."));
    }
    let limits = &problem.keys["limits"];
    import.set_limits(limits["time_limit"].number().or(extras.seconds), limits["memory"].number());
    import.package.credit = credit(&problem.keys);
    import.package.tags = problem.keys["keywords"].words();
    import.package.title = extras.name;
    statement::read(import, &problem);

    import.package.checker_protocol = Some(Protocol::Icpc);
    let has_checker = settings.checker.is_some() || read_checker(import, &problem, extras.checker);
    let validators =
        if settings.validators.is_none() { read_validators(import) } else { Vec::new() };
    // With `include/`, a submission is only a part of a program.
    if settings.solvers.is_none() && !import.has_folder("include/") {
        let accepted = programs::children(import, "submissions/accepted/");
        programs::add_solvers(import, &accepted);
    }
    constants::fill_programs(import, &problem);
    let folders = data::read(import, &problem, has_checker, &validators);
    if import.has_failed() {
        return;
    }
    if settings.states_a_goal() {
        import.package.objective = unbounded::stated_objective(import, &problem);
        return;
    }
    if problem.is("scoring") && unbounded::read(import, &problem, &folders)
        || settings.groups.is_some()
    {
        return;
    }
    if problem.is("scoring") {
        scoring::read(import, &problem, &folders);
    } else {
        scoring::review_pass_fail(import, &problem, &folders);
    }
}

fn refuse_what_cannot_be_judged(import: &mut Import, problem: &Problem) {
    if problem.is("interactive") {
        import.refuse_interactive(FILE);
    } else if problem.is("multi-pass") {
        import.refuse_multi_pass(FILE);
    }
    if let Some(word) = problem.kinds.iter().find(|word| !KINDS.contains(&word.as_str())) {
        import.fault(format!("`{FILE}`: `{word}` is no known `type` or `validation`"));
    }
}

fn credit(keys: &Value) -> Option<String> {
    let names = |value: &Value| {
        let names = value.items().iter().filter_map(|item| item.text().or(item["name"].text()));
        // Authors' addresses are not for a public page.
        let names = names.map(|name| match name.split_once(" <") {
            Some((name, address))
                if address.contains('@')
                    && address.matches('>').count() == 1
                    && address.ends_with('>') =>
            {
                name.to_owned()
            }
            _ => name,
        });
        Some(names.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty())
    };
    let authors = [&keys["author"], &keys["credits"]["authors"], &keys["credits"]];
    let licence = keys["license"].text().filter(|licence| licence != "unknown");
    let parts = [
        names(&keys["source"]),
        authors.into_iter().find_map(names).map(|authors| format!("by {authors}")),
        licence.map(|name| match name.starts_with("cc") {
            true => name.to_uppercase(),
            false => format!("licence: {name}"),
        }),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join("; ")).filter(|line| !line.is_empty())
}

/// A `run` script around a stock testlib program only translates its protocol, as we do.
fn protocol_in(import: &Import, path: &str) -> impl Fn(&Source) -> Protocol + use<> {
    let is_wrapped = import.has(&format!("{path}/run"));
    move |source| protocol_of(source).filter(|_| is_wrapped).unwrap_or(Protocol::Icpc)
}

/// Whether the problem has a checker, usable or not.
fn read_checker(import: &mut Import, problem: &Problem, installed: Option<String>) -> bool {
    let mut found = programs::children(import, "output_validators/");
    // BAPCtools leaves templates for validators there.
    let is_text = |path: &str| matches!(&*extension(path), "md" | "txt" | "template");
    found.retain(|path| !programs::is_header(path) && !is_text(path));
    // Beside a source there may be its build, and the scripts that build and start it.
    if found.iter().any(|path| programs::is_source(path)) {
        found.retain(|path| !import.has(path) || !extension(path).is_empty());
    }
    if import.has_folder("output_validator/") {
        found = vec!["output_validator".to_owned()];
    }
    let is_declared = problem.is("custom") || installed.is_some();
    if !is_declared && found.is_empty() {
        return false;
    }
    if !is_declared && problem.is_legacy {
        if !(problem.is_domjudge || problem.may_be_domjudge && !problem.is("default")) {
            return false;
        }
        let text = format!(
            "The checker in {} is run, as in DOMjudge. Kattis would not run it, since `{FILE}` does \
             not say `validation: custom`.",
            names::listing(&found)
        );
        import.note(NoteKind::Warning, text);
    }
    match (&found[..], installed) {
        ([path], _) => programs::set_checker(import, path, protocol_in(import, path)),
        ([], Some(id)) => {
            let reason = format!("`{}` only names `{id}`, a program on its server", domjudge::FILE);
            programs::miss_checker(import, &reason);
        }
        ([], None) => {
            let reason =
                format!("`output_validators/` holds none (`{FILE}` says `validation: custom`)");
            programs::miss_checker(import, &reason);
        }
        _ => programs::miss_checker(import, &format!("it has several: {}", names::listing(&found))),
    }
    true
}

/// The names of those that are run.
fn read_validators(import: &mut Import) -> Vec<String> {
    let mut run = Vec::new();
    for folder in ["input_validators/", "input_format_validators/"] {
        for path in programs::children(import, folder).iter().filter(|it| !programs::is_header(it))
        {
            programs::add_validator(import, path, protocol_in(import, path));
            if import.package.programs.validators.len() > run.len() {
                run.push(names::file_name(path).to_owned());
            }
        }
    }
    run
}
