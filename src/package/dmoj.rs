//! DMOJ problems: `init.yml`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::import::Import;
use super::yaml::{self, Loose};
use super::{names, plain, programs, rules};
use crate::domain::{Aggregation, Mode, NoteKind, Protocol, Rule};

const FILE: &str = "init.yml";

/// Files by batch and case number.
type Found = BTreeMap<(u64, Option<u64>), [Option<String>; 2]>;

pub fn read(import: &mut Import) {
    let init = yaml::load(import, FILE);
    refuse_code(import, &init);
    if import.has_failed() {
        return;
    }
    import.note(NoteKind::Recognised, "A DMOJ problem.");
    if let Some(archive) = init["archive"].text() {
        import.open_archive(&names::join("", &archive), "");
    }
    import.set_limits(
        init["time_limit"].number(),
        init["memory_limit"].number().map(|kib| kib / 1024.0),
    );
    import.package.checker_protocol = Some(Protocol::Testlib);
    import.package.rule = Some(read_checker(import, &init["checker"]));
    let cases = match &init["test_cases"] {
        Value::Array(cases) => cases.clone(),
        formats => by_name(import, formats),
    };
    let (mut batches, mut single_points) = (0, 0.0);
    let default_points = yaml::points(import, FILE, &init, "points").unwrap_or(1.0);
    for case in &cases {
        let points = yaml::points(import, FILE, case, "points").unwrap_or(default_points);
        if case["batched"].is_null() {
            single_points += points;
            add_case(import, &[case, &init], None, points);
            continue;
        }
        batches += 1;
        let name = format!("batch{batches}");
        for inner in case["batched"].items() {
            add_case(import, &[inner, case, &init], Some(name.clone()), 1.0);
        }
        let needs = case["dependencies"].words().iter().map(|it| format!("batch{it}")).collect();
        import.add_group(&name, points, Aggregation::AllOrNothing).requires = needs;
    }
    if cases.iter().any(|case| case["points"].number() == Some(0.0)) {
        import.note(
            NoteKind::Approximated,
            "Failing a case of 0 points does not skip the later ones.",
        );
    }
    import.group_the_rest(single_points, Aggregation::Sum);
}

fn refuse_code(import: &mut Import, value: &Value) {
    for (key, value) in value.as_object().into_iter().flatten() {
        if key == "interactive" && !value.is_null() {
            import.refuse_interactive(FILE);
        } else if key.ends_with('+')
            || matches!(&**key, "generator" | "custom_judge" | "signature_grader" | "communication")
        {
            import.fault(format!("`{FILE}`: `{key}` needs code that only DMOJ can run"));
        }
        refuse_code(import, value);
    }
    value.as_array().into_iter().flatten().for_each(|item| refuse_code(import, item));
}

/// `levels` runs from the case outwards; a key that one leaves out comes from the next.
fn add_case(import: &mut Import, levels: &[&Value], group: Option<String>, weight: f64) {
    let inherited = |key: &str| levels.iter().map(|it| &it[key]).find(|it| !it.is_null());
    let path = |key| inherited(key).and_then(Loose::text).map(|path| names::join("", &path));
    let Some(input) = path("in") else {
        return import.fault(format!("`{FILE}` has a test case without `in`"));
    };
    let own = levels[..levels.len() - 1].iter().map(|it| &it["checker"]).find(|it| !it.is_null());
    let rule = own.map(|checker| read_checker(import, checker));
    if let Some(test) =
        import.add_test(&plain::test_name(&input), &input, &path("out").unwrap_or_default())
    {
        (test.group, test.weight, test.rule) = (group, weight, rule);
    }
}

fn read_checker(import: &mut Import, checker: &Value) -> Rule {
    let name = checker.text().or(checker["name"].text()).unwrap_or_else(|| "standard".into());
    let (args, lines) = (&checker["args"], rules::in_mode(Mode::Lines));
    match &*name {
        "identical" => return rules::in_mode(Mode::Exact),
        "standard" | "linecount" | "rstripped" => {
            let text = format!(
                "The `{name}` checker becomes mode lines: blank lines count, spacing does not."
            );
            import.note(NoteKind::Approximated, text);
        }
        "floats" | "floatsabs" | "floatsrel" => {
            let digits = args["precision"].number().unwrap_or(6.0);
            let error = yaml::number(&format!("1e{}", -digits)).unwrap_or(10f64.powf(-digits));
            return Rule {
                abs_tol: (name != "floatsrel" && args["error_mode"] != "relative").then_some(error),
                rel_tol: (name != "floatsabs" && args["error_mode"] != "absolute").then_some(error),
                ..lines
            };
        }
        "bridged" if import.package.programs.checker.is_some() => {}
        "bridged" => {
            let file = args["files"].words().into_iter().find(|file| programs::is_source(file));
            match (args["type"].as_str().unwrap_or("default"), file) {
                ("cms", Some(file)) => programs::set_checker(import, &file, |_| Protocol::Cms),
                ("default" | "testlib", Some(file)) => {
                    programs::set_checker(import, &file, |_| Protocol::Testlib)
                }
                _ => programs::miss_checker(
                    import,
                    &format!("the one in `{FILE}` is of a kind that is not run"),
                ),
            }
        }
        _ => programs::miss_checker(import, &format!("`{name}` in `{FILE}` runs only in DMOJ")),
    }
    lines
}

/// The list of cases that `test_cases` stands for when it holds patterns, or nothing.
fn by_name(import: &mut Import, formats: &Value) -> Vec<Value> {
    let found = match (formats["input_format"].text(), formats["output_format"].text()) {
        (None, None) => by_default_names(import),
        (Some(input), Some(output)) => by_patterns(import, [input, output]),
        _ => {
            import.fault(format!("`{FILE}` needs both `input_format` and `output_format`"));
            Found::new()
        }
    };
    let mut cases = Vec::<Value>::new();
    let mut last_batch = None;
    for ((number, inner), [input, output]) in found {
        let Some(input) = input else {
            import.answer_without_input(&output.unwrap_or_default());
            continue;
        };
        let points = &formats["case_points"][cases.len()];
        let open = cases.last_mut().filter(|_| last_batch == Some(number));
        match (inner, open.and_then(|batch| batch["batched"].as_array_mut())) {
            (None, _) => cases.push(json!({"in": input, "out": output, "points": points})),
            (Some(_), Some(batch)) => batch.push(json!({"in": input, "out": output})),
            (Some(_), None) => {
                cases.push(json!({"batched": [{"in": input, "out": output}], "points": points}))
            }
        }
        last_batch = inner.map(|_| number);
    }
    cases
}

/// `x.1.in` is case 1; `x.1.2.in` is case 2 of batch 1.
fn by_default_names(import: &mut Import) -> Found {
    let mut found = Found::new();
    for pair in plain::pairs(import, &import.paths("")) {
        let runs = pair.stem.rsplit(|c: char| !c.is_ascii_digit());
        let Some(case) = runs.filter_map(|run| run.parse().ok()).next() else { continue };
        // A batch number stands on its own: the 2 of `p2.1.in` is part of the name.
        let words = pair.stem.rsplit(|c: char| !c.is_alphanumeric());
        let mut before =
            words.skip_while(|word| !word.contains(|c: char| c.is_ascii_digit())).skip(1);
        let key = match before.next().and_then(|word| word.parse().ok()) {
            Some(batch) => (batch, Some(case)),
            None => (case, None),
        };
        if let Some([Some(other), _]) =
            found.insert(key, [Some(pair.input.clone()), Some(pair.answer)])
        {
            import.fault(format!("`{other}` and `{}` have the same case number", pair.input));
        }
    }
    found
}

fn by_patterns(import: &mut Import, patterns: [String; 2]) -> Found {
    let mut found = Found::new();
    for (side, pattern) in patterns.iter().enumerate() {
        let pattern = match names::pattern(pattern) {
            Ok(pattern) => pattern,
            Err(error) => {
                import.fault(format!("`{FILE}`: the pattern `{pattern}` cannot be used: {error}"));
                return Found::new();
            }
        };
        for path in import.paths("") {
            let Some(groups) = pattern.captures(&path) else { continue };
            let number = |name| groups.name(name).and_then(|it| it.as_str().parse().ok());
            let Some(case) = number("case") else { continue };
            let key = number("batch").map_or((case, None), |batch| (batch, Some(case)));
            if let Some(other) = found.entry(key).or_default()[side].replace(path.clone()) {
                import.fault(format!("`{other}` and `{path}` have the same case number"));
            }
        }
    }
    found
}
