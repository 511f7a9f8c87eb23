//! Hydro's cases and subtasks, and the points of each.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::domain::{Aggregation, NoteKind};
use crate::package::import::{Import, MAX_TESTS};
use crate::package::yaml::{self, Loose};
use crate::package::{names, plain};

pub fn read(import: &mut Import, path: &str, config: &Value) {
    let folder = names::folder_of(path);
    let mut subtasks = match &config["cases"] {
        Value::Array(cases) if !cases.is_empty() => {
            if !config["subtasks"].items().is_empty() {
                let text = format!("`{path}`: `cases` is read and `subtasks` is not, as in Hydro.");
                import.note(NoteKind::Warning, text);
            }
            vec![json!({"type": "sum", "cases": cases})]
        }
        _ => config["subtasks"].items().to_vec(),
    };
    if subtasks.iter().all(|subtask| subtask["cases"].items().is_empty()) {
        let old = if import.has(path) { None } else { old_config(import, folder) };
        subtasks = old.unwrap_or_else(|| with_settings(by_name(import, folder), &subtasks));
    }
    // The order decides who gets the remainder of shared points.
    if subtasks.iter().all(|subtask| subtask["id"].is_u64()) {
        subtasks.sort_by_key(|subtask| subtask["id"].as_u64());
    }
    let points = share(&scores(import, path, &subtasks), 100.0);
    for (number, (subtask, points)) in (1..).zip(subtasks.iter().zip(points)) {
        let id = subtask["id"].text().unwrap_or_else(|| number.to_string());
        let group = (subtasks.len() > 1).then(|| format!("subtask{id:.100}"));
        add_subtask(import, path, subtask, group, points);
    }
}

/// `config.ini`: a count, then lines of `input|output|seconds|score|memory`.
fn old_config(import: &mut Import, folder: &str) -> Option<Vec<Value>> {
    let text = import.text(&format!("{folder}config.ini"))?;
    let mut cases = Vec::new();
    let count = text.lines().next().and_then(|line| line.trim().parse().ok()).unwrap_or(usize::MAX);
    for line in text.lines().skip(1).take(count.min(MAX_TESTS + 1)) {
        if let [input, output, _, score, ..] =
            line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        {
            let place = |name: &str, folders: [&str; 3]| {
                let paths = folders.map(|inner| format!("{inner}{name}"));
                let found = paths.iter().find(|path| import.has(&format!("{folder}{path}")));
                found.unwrap_or(&paths[0]).clone()
            };
            let (input, output) =
                (place(input, ["", "input/", "Input/"]), place(output, ["", "output/", "Output/"]));
            cases.push(json!({"input": input, "output": output, "score": score}));
        }
    }
    (!cases.is_empty()).then(|| vec![json!({"type": "sum", "cases": cases})])
}

/// Without a list, `x2-3.in` is test 3 of subtask 2.
fn by_name(import: &mut Import, folder: &str) -> Vec<Value> {
    let mut subtasks = BTreeMap::new();
    for pair in plain::pairs(import, &import.paths(folder)) {
        let is_digit = |c: char| c.is_ascii_digit();
        let numbered = pair.stem.strip_suffix(is_digit).map(|stem| stem.trim_end_matches(is_digit));
        let before = numbered.and_then(|stem| stem.strip_suffix(['-', '_']));
        let subtask =
            before.and_then(|it| it[it.trim_end_matches(is_digit).len()..].parse::<u64>().ok());
        let inside = |path: &str| path.strip_prefix(folder).map(str::to_owned);
        let case = json!({"input": inside(&pair.input), "output": inside(&pair.answer)});
        // Hydro counts other names to subtask 1, whose type its first test decides.
        let kind = if subtask.is_some() { "min" } else { "sum" };
        subtasks.entry(subtask.unwrap_or(1)).or_insert((kind, Vec::new())).1.push(case);
    }
    if subtasks.values().any(|(kind, _)| *kind == "min") {
        import.note(NoteKind::Converted, "Names like `2-3.in` are read as subtask 2, test 3.");
    }
    let subtask = |(id, (kind, cases))| json!({"id": id, "type": kind, "cases": cases});
    subtasks.into_iter().map(subtask).collect()
}

/// Subtasks that list no cases lend their settings to those of their `id`.
fn with_settings(mut found: Vec<Value>, stated: &[Value]) -> Vec<Value> {
    for subtask in stated.iter().filter(|subtask| subtask.is_object()) {
        let mut subtask = subtask.clone();
        match found.iter_mut().find(|other| other["id"] == subtask["id"]) {
            Some(other) => {
                subtask["cases"] = other["cases"].take();
                *other = subtask;
            }
            None => found.push(subtask),
        }
    }
    found
}

/// Hydro takes a score of 0 for none.
fn scores(import: &mut Import, path: &str, items: &[Value]) -> Vec<Option<f64>> {
    let stated = items.iter().map(|item| yaml::points(import, path, item, "score"));
    stated.map(|score| score.filter(|score| *score > 0.0)).collect()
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

fn add_subtask(
    import: &mut Import,
    path: &str,
    subtask: &Value,
    group: Option<String>,
    score: f64,
) {
    yaml::warn_of_unknown_keys(import, path, subtask, "id type score if cases time memory");
    let aggregation = match subtask["type"].text().as_deref() {
        None | Some("min") => Aggregation::Min,
        Some("max") => Aggregation::Max,
        Some("sum") => Aggregation::Sum,
        Some(other) => return import.fault(format!("`{path}`: `{other}` is not min, max or sum")),
    };
    let cases = subtask["cases"].items();
    let stated = scores(import, path, cases);
    let is_sum = aggregation == Aggregation::Sum;
    let each: Vec<_> = match is_sum {
        true => share(&stated, score),
        false => stated.iter().map(|own| own.unwrap_or(score)).collect(),
    };
    let points = match aggregation {
        _ if cases.is_empty() => score,
        Aggregation::Sum => each.iter().sum(),
        Aggregation::Min => each.iter().copied().fold(score, f64::min),
        _ => each[0],
    };
    let is_uneven = !is_sum && each.iter().any(|own| *own != points);
    if is_uneven && (aggregation == Aggregation::Max || import.may_give_part_marks()) {
        import.fault(format!(
            "`{path}`: the cases of a `{aggregation}` subtask have a `score` of their own, and here \
             each is worth the whole group"
        ));
    } else if points != score && subtask["score"].number().is_some_and(|stated| stated > 0.0) {
        let text = format!("A subtask of {score} points is worth {points}, by its cases' scores.");
        import.note(NoteKind::Warning, text);
    }
    for (case, weight) in cases.iter().zip(each) {
        add_case(import, path, case, group.clone(), if is_sum { weight } else { 1.0 });
    }
    match group {
        Some(name) => {
            let needs = subtask["if"].words().iter().map(|id| format!("subtask{id}")).collect();
            import.add_group(&name, points, aggregation).requires = needs;
        }
        None => import.group_the_rest(points, aggregation),
    }
}

fn add_case(import: &mut Import, path: &str, case: &Value, group: Option<String>, weight: f64) {
    yaml::warn_of_unknown_keys(import, path, case, "id input output score time memory");
    if !case.is_object() {
        return import.fault(format!("`{path}`: {case} is not a test case"));
    }
    let [input, answer] = ["input", "output"].map(|key| match case[key].text() {
        Some(file) if file != "/dev/null" => names::join(names::folder_of(path), &file),
        // Without a checker, only a solver can tell what is right.
        None if key == "output" && !import.needs_checker() => String::new(),
        _ => import.empty_file(),
    });
    if let Some(test) = import.add_test(&plain::test_name(&input), &input, &answer) {
        (test.group, test.weight) = (group, weight);
    }
}
