//! Hydro problems: `config.yaml`, alone with its tests or in an export's `testdata/`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::import::{Import, MAX_TESTS};
use super::names::{self, extension};
use super::yaml::{self, Loose};
use super::{plain, programs, prose, protocol_of, rules};
use crate::archive::{Content, Entry};
use crate::domain::{Aggregation, Mode, NoteKind, Protocol};

pub fn read(import: &mut Import) {
    let folder =
        if import.has_folder("testdata/") && !import.has("config.yaml") { "testdata/" } else { "" };
    let path = format!("{folder}config.yaml");
    let config = yaml::load(import, &path);
    match config["type"].text().as_deref() {
        None | Some("default" | "submit_answer") => {}
        Some("interactive" | "communication") => import.refuse_interactive(&path),
        Some(kind) => {
            import.fault(format!("`{path}`: a problem of type `{kind}` has no outputs to judge"))
        }
    }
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

    let mut subtasks = config["subtasks"].items().to_vec();
    if subtasks.is_empty() {
        subtasks = match &config["cases"] {
            Value::Array(cases) if !cases.is_empty() => {
                vec![json!({"type": "sum", "cases": cases})]
            }
            _ => old_config(import, folder).unwrap_or_else(|| by_name(import, folder)),
        };
    }
    read_subtasks(import, &path, &subtasks);
}

/// A number with a unit, such as `1s` or `256MB`.
fn quantity(value: &Value, units: &[(&str, f64)]) -> Option<f64> {
    let text = value.text()?.to_lowercase();
    let text = text.trim_end_matches(['b', 'i']);
    units.iter().find_map(|(unit, size)| Some(yaml::number(text.strip_suffix(unit)?)? * size))
}

fn read_statement(import: &mut Import) {
    import.package.title = yaml::load(import, "problem.yaml")["title"].text();
    let translations = import.paths("problem_").into_iter().filter(|path| extension(path) == "md");
    let preferred = ["problem_en.md", "problem.md"].map(str::to_owned);
    if let Some(path) = import.first(preferred.into_iter().chain(translations)) {
        prose::read_statement(import, &path);
    }
    prose::attach_folder(import, "additional_file/");
    if let Some(statement) = &mut import.package.statement {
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

/// `config.ini`: a count, then lines of `input|output|seconds|score|memory`.
fn old_config(import: &mut Import, folder: &str) -> Option<Vec<Value>> {
    let text = import.text(&format!("{folder}config.ini"))?;
    let (mut cases, mut total) = (Vec::new(), 0.0);
    for line in text.lines().skip(1).take(MAX_TESTS + 1) {
        if let [input, output, _, score, ..] =
            line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        {
            let place = |name: &str, folders: [&str; 3]| {
                let paths = folders.map(|inner| format!("{inner}{name}"));
                let found = paths.iter().find(|path| import.has(&format!("{folder}{path}")));
                found.unwrap_or(&paths[0]).clone()
            };
            total += yaml::number(score).unwrap_or(0.0);
            let (input, output) =
                (place(input, ["", "input/", "Input/"]), place(output, ["", "output/", "Output/"]));
            cases.push(json!({"input": input, "output": output, "score": score}));
        }
    }
    (!cases.is_empty()).then(|| vec![json!({"type": "sum", "score": total, "cases": cases})])
}

/// Without a list, `x2-3.in` is test 3 of subtask 2.
fn by_name(import: &mut Import, folder: &str) -> Vec<Value> {
    let mut subtasks = BTreeMap::<_, Vec<_>>::new();
    for pair in plain::pairs(import, &import.paths(folder)) {
        let is_digit = |c: char| c.is_ascii_digit();
        let numbered = pair.stem.strip_suffix(is_digit).map(|stem| stem.trim_end_matches(is_digit));
        let before = numbered.and_then(|stem| stem.strip_suffix(['-', '_']));
        let subtask =
            before.and_then(|it| it[it.trim_end_matches(is_digit).len()..].parse::<u64>().ok());
        let inside = |path: &str| path.strip_prefix(folder).map(str::to_owned);
        let case = json!({"input": inside(&pair.input), "output": inside(&pair.answer)});
        subtasks.entry(subtask).or_default().push(case);
    }
    if subtasks.keys().any(Option::is_some) {
        import.note(NoteKind::Converted, "Names like `2-3.in` are read as subtask 2, test 3.");
    }
    let subtask = |(id, cases): (Option<u64>, _)| json!({"id": id.unwrap_or(0), "type": if id.is_some() { "min" } else { "sum" }, "cases": cases});
    subtasks.into_iter().map(subtask).collect()
}

/// Those without a score share what is left in whole numbers, the remainder going to the last.
fn share(stated: &[Option<f64>], total: f64) -> Vec<f64> {
    let mut left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut open = stated.iter().filter(|score| score.is_none()).count() as f64;
    let mut next = || {
        let part = if open > 1.0 { (left / open).floor() } else { left };
        (left, open) = (left - part, open - 1.0);
        part
    };
    stated.iter().map(|score| score.unwrap_or_else(&mut next)).collect()
}

fn read_subtasks(import: &mut Import, path: &str, subtasks: &[Value]) {
    const NOTHING: &str = "/dev/null";
    let scores = |import: &mut Import, items: &[Value]| -> Vec<_> {
        items.iter().map(|item| yaml::points(import, path, item, "score")).collect()
    };
    let points = share(&scores(import, subtasks), 100.0);
    for (number, (subtask, points)) in (1..).zip(subtasks.iter().zip(points)) {
        let aggregation = match subtask["type"].text().as_deref() {
            None | Some("min") => Aggregation::Min,
            Some("max") => Aggregation::Max,
            Some("sum") => Aggregation::Sum,
            Some(other) => {
                return import.fault(format!("`{path}`: `{other}` is not min, max or sum"));
            }
        };
        let id = subtask["id"].text().unwrap_or_else(|| number.to_string());
        let group = (subtasks.len() > 1).then(|| format!("subtask{id:.100}"));
        let cases = subtask["cases"].items();
        let weights = share(&scores(import, cases), points);
        for (case, weight) in cases.iter().zip(weights) {
            let [input, answer] = ["input", "output"].map(|key| match case[key].text() {
                Some(file) if file == NOTHING => {
                    import
                        .add_file(Entry { path: "empty".into(), content: Content::from_bytes("") });
                    "empty".into()
                }
                file => names::join(names::folder_of(path), &file.unwrap_or_default()),
            });
            if let Some(test) = import.add_test(&plain::test_name(&input), &input, &answer) {
                test.group = group.clone();
                test.weight = if aggregation == Aggregation::Sum { weight } else { 1.0 };
            }
        }
        match group {
            Some(name) => {
                let needs = subtask["if"].words().iter().map(|id| format!("subtask{id}")).collect();
                import.add_group(&name, points, aggregation).requires = needs;
            }
            None => import.group_the_rest(points, aggregation),
        }
    }
}
