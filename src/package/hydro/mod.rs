//! Hydro problems: `config.yaml`, alone with its tests or in an export's `testdata/`.

mod subtasks;

use serde_json::Value;

use super::format::Format;
use super::import::Import;
use super::languages::{self, Named};
use super::names;
use super::yaml::{self, Loose};
use super::{programs, prose, protocol_of, rules};
use crate::domain::{CheckerPoints, Mode, NoteKind, Protocol};

const KEYS: &str = "type subType target score time memory filename checker_type checker \
    num_processes user_extra_files judge_extra_files detail answers redirect cases subtasks langs \
    multi_pass interactor manager validator time_limit_rate memory_limit_rate key";

pub static FORMAT: Format = Format {
    marks: |sign| match sign.name {
        "config.yaml" | "config.ini" => {
            let outer =
                sign.folder.strip_suffix("testdata/").filter(|it| names::folder_of(it) == *it);
            Some(outer.unwrap_or(sign.folder).into())
        }
        name => sign.own_folder_if(name == "problem.yaml" && sign.is_beside_folder("testdata")),
    },
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let folder =
        if import.has_folder("testdata/") && !import.has("config.yaml") { "testdata/" } else { "" };
    let paths = ["yaml", "yml"].map(|ending| format!("{folder}config.{ending}"));
    let path = import.first(&paths).unwrap_or(&paths[0]).clone();
    let config = yaml::load(import, &path);
    review_keys(import, &path, &config);
    if import.has_failed() {
        return;
    }
    import.note(NoteKind::Recognised, "A Hydro problem.");
    let seconds = quantity(&config["time"], &[("ms", 1e-3), ("us", 1e-6), ("s", 1.0), ("", 1e-3)]);
    let memory =
        quantity(&config["memory"], &[("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0), ("", 1.0)]);
    import.set_limits(seconds, memory);
    read_statement(import);
    read_checker(import, &path, &config);

    subtasks::read(import, &path, &config);
}

fn review_keys(import: &mut Import, path: &str, config: &Value) {
    yaml::warn_of_unknown_keys(import, path, config, KEYS);
    match config["type"].text().as_deref() {
        None | Some("default" | "submit_answer") => {}
        Some("interactive" | "communication") => import.refuse_interactive(path),
        Some(kind) => {
            import.fault(format!("`{path}`: a problem of type `{kind}` has no outputs to judge"))
        }
    }
    if yaml::points(import, path, config, "multi_pass").is_some_and(|passes| passes > 1.0) {
        import.refuse_multi_pass(path);
    }
    if let Some(other) = config["redirect"].text() {
        import.fault(format!("`{path}`: `redirect` takes the tests from the problem `{other}`"));
    }
    let mut warn = |text: &str| import.note(NoteKind::Warning, format!("`{path}`: {text}"));
    // Hydro never shows them to users, and they may be secret, so they are not attached.
    let extras = Vec::from_iter(config["user_extra_files"].items().iter().filter_map(Loose::text));
    if !extras.is_empty() {
        warn(&format!(
            "the `user_extra_files` ({}) change no output's verdict: Hydro only puts them beside a \
             user's program. Users do not get them here; attach those that they need.",
            names::listing(extras)
        ));
    }
    if !config["score"].is_null() {
        warn(
            "the `score` at the top has no effect, as in Hydro; subtasks and cases have their own.",
        );
    }
    let is_zip = config["type"] == "submit_answer" && config["subType"] == "multi";
    if is_zip && config["filename"].is_null() {
        warn("without `filename`, each input holds only the name of the file to hand in.");
    }
}

/// A number with a unit, such as `1s` or `256MB`.
fn quantity(value: &Value, units: &[(&str, f64)]) -> Option<f64> {
    let text = value.text()?.to_lowercase();
    let text = text.trim_end_matches(['b', 'i']);
    units.iter().find_map(|(unit, size)| Some(yaml::number(text.strip_suffix(unit)?)? * size))
}

fn read_statement(import: &mut Import) {
    let keys = yaml::load(import, "problem.yaml");
    import.package.title = keys["title"].text();
    import.package.tags = keys["tag"].items().iter().filter_map(Loose::text).collect();
    prose::read_statement(import, "problem.md");
    let stems = Named { statements: &["problem"], editorials: &[] };
    languages::read_named(import, &import.paths("problem_"), &stems);
    prose::attach_folder(import, "additional_file/");
    let package = &mut import.package;
    let translated = package.translations.values_mut().map(|it| &mut it.statement);
    for statement in translated.chain([&mut package.statement]).flatten() {
        *statement = statement.replace("](file://", "](");
    }
}

fn read_checker(import: &mut Import, path: &str, config: &Value) {
    let kind = config["checker_type"].text().unwrap_or_else(|| "default".into());
    let file = config["checker"].text().or(config["checker"]["file"].text()).unwrap_or_default();
    let protocol = if kind == "kattis" { Protocol::Icpc } else { Protocol::Testlib };
    import.package.checker_protocol = Some(protocol);
    import.package.rule =
        Some(rules::in_mode(if kind == "strict" { Mode::Exact } else { Mode::Lines }));
    if matches!(&*kind, "default" | "strict") && !file.is_empty() {
        let text = format!(
            "The checker `{file}` is not run, as in Hydro, since `checker_type` is `{kind}`."
        );
        import.note(NoteKind::Warning, text);
        import.take(&names::join(names::folder_of(path), &file));
    }
    import.package.checker_dialect.points = match protocol {
        Protocol::Icpc => CheckerPoints::Ignored,
        _ => CheckerPoints::ShareOrPercent,
    };
    match (&*kind, rules::stock_checker(&file).filter(|_| !file.contains('.'))) {
        ("strict", _) => {}
        ("default", _) => {
            let text =
                "Hydro's comparison becomes mode lines, which also forgives spacing inside a line.";
            import.note(NoteKind::Approximated, text);
        }
        ("testlib", Some(rule)) => {
            import.package.rule = Some(rule);
            let text =
                format!("The stock checker `{file}` becomes the rule: {}.", rules::describe(rule));
            import.note(NoteKind::Converted, text);
        }
        ("testlib" | "kattis", _) if file.is_empty() => {
            programs::miss_checker(import, &format!("`{path}` names none"))
        }
        ("testlib" | "kattis", _) => {
            let file = names::join(names::folder_of(path), &file);
            programs::set_checker(import, &file, |_| protocol);
            review_checker(import, path, config);
        }
        _ => programs::miss_checker(
            import,
            &format!("the `{kind}` protocol in `{path}` is not supported"),
        ),
    }
    if let Some(file) = config["validator"].text().or(config["validator"]["file"].text()) {
        let file = names::join(names::folder_of(path), &file);
        programs::add_validator(import, &file, |source| protocol_of(source).unwrap_or(protocol));
    }
}

/// Gives up a checker that relies on more than its protocol.
fn review_checker(import: &mut Import, path: &str, config: &Value) {
    let Some(checker) = &import.package.programs.checker else { return };
    let (text, is_icpc) = (&checker.source.text, checker.protocol == Protocol::Icpc);
    let mut extras = config["judge_extra_files"].items().iter().filter_map(Loose::text);
    let is_opened =
        |file: &String| !programs::is_header(file) && text.contains(names::file_name(file));
    let reason = if let Some(file) = extras.find(is_opened) {
        format!("it reads `{file}` from `judge_extra_files` in `{path}`, which it would not get")
    } else if text.contains("user_code") {
        "it reads the user's source, and here users send only outputs".to_owned()
    } else if !is_icpc && ["\"score(", "\"status("].iter().any(|sign| text.contains(sign)) {
        "it sets its result with `score()` or `status()`, which only Hydro reads".to_owned()
    } else if is_icpc && text.contains("score.txt") {
        let text = "As in Hydro, `score.txt` does not change an accepted output's points. Unlike \
            there, a rejected output earns none.";
        return import.note(NoteKind::Warning, text);
    } else {
        if checker.seems_to_score() {
            let text = "Hydro rounds a test's part marks down to whole points; here they are kept.";
            import.note(NoteKind::Approximated, text);
        }
        return;
    };
    import.package.programs.checker = None;
    programs::miss_checker(import, &reason);
}
