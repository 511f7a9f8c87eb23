//! DMOJ problems: `init.yml`.

mod checker;
mod patterns;

use std::collections::BTreeSet;
use std::io;

use serde_json::Value;

use super::format::Format;
use super::import::Import;
use super::yaml::{self, Loose};
use super::{names, plain};
use crate::compare;
use crate::domain::{Aggregation, NoteKind};
use checker::Checkers;

const FILE: &str = "init.yml";
/// Any level may hold any of them, since a case inherits what it leaves out.
const KEYS: &str = "archive test_cases pretest_test_cases checker points in out batched \
    dependencies time_limit memory_limit wall_time_factor output_limit_length \
    output_prefix_length binary_data short_circuit symlinks unbuffered hints meta file_io \
    output_only";
const CODE_KEYS: [&str; 6] = [
    "generator",
    "generator_args",
    "generator_in",
    "custom_judge",
    "signature_grader",
    "communication",
];

pub static FORMAT: Format = Format {
    marks: |sign| sign.own_folder_if(sign.name == "init.yml"),
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let init = with_underscores(yaml::load(import, FILE));
    refuse_code(import, &init);
    if import.has_failed() {
        return;
    }
    import.note(NoteKind::Recognised, "A DMOJ problem.");
    review_keys(import, &init);
    let mut files = import.paths("");
    if let Some(archive) = init["archive"].text() {
        let beside: BTreeSet<_> = files.into_iter().collect();
        import.open_archive(&names::join("", &archive), "");
        files = import.paths("");
        // Only the archive is searched for tests, unless it was also unpacked beside itself.
        if files.iter().any(|path| !beside.contains(path)) {
            files.retain(|path| !beside.contains(path));
        }
    }
    import.set_limits(
        init["time_limit"].number(),
        init["memory_limit"].number().map(|kib| kib / 1024.0),
    );
    let cases = match &init["test_cases"] {
        Value::Array(cases) => cases.clone(),
        formats => patterns::cases(import, formats, &files),
    };
    let mut reader = Reader { init: &init, ..Reader::default() };
    for case in init["pretest_test_cases"].items() {
        reader.add(import, case, true);
    }
    cases.iter().for_each(|case| reader.add(import, case, false));
    reader.close_singles(import);
    if !reader.converted.is_empty() {
        let text = format!(
            "`binary_data` is not kept for {}: their line ends or encoding are converted, as in \
             any text. Do not publish the problem if those bytes matter.",
            names::listing(&reader.converted)
        );
        import.note(NoteKind::Warning, text);
    }
    reader.checkers.finish(import, &init["checker"]);
    let has_needs = import.package.groups.iter().any(|group| !group.requires.is_empty());
    if has_needs && import.may_give_part_marks() {
        let text =
            "A case that others depend on needs full marks here; DMOJ also passes part marks.";
        import.note(NoteKind::Warning, text);
    }
}

/// DMOJ reads `test-cases` as `test_cases`.
fn with_underscores(value: Value) -> Value {
    match value {
        Value::Object(map) => {
            map.into_iter().map(|(key, it)| (key.replace('-', "_"), with_underscores(it))).collect()
        }
        Value::Array(items) => items.into_iter().map(with_underscores).collect(),
        scalar => scalar,
    }
}

fn refuse_code(import: &mut Import, value: &Value) {
    for (key, value) in value.as_object().into_iter().flatten() {
        if key == "interactive" && !value.is_null() {
            import.refuse_interactive(FILE);
        } else if key.ends_with('+') || CODE_KEYS.contains(&&**key) {
            import.fault(format!("`{FILE}`: `{key}` needs code that only DMOJ can run"));
        }
        refuse_code(import, value);
    }
    value.as_array().into_iter().flatten().for_each(|item| refuse_code(import, item));
}

fn review_keys(import: &mut Import, level: &Value) {
    yaml::warn_of_unknown_keys(import, FILE, level, KEYS);
    // A link to a standard stream only gives it a file's name.
    let mut targets = level["symlinks"].as_object().into_iter().flat_map(|links| links.values());
    if targets.any(|target| !target.as_str().is_some_and(|path| path.starts_with("/dev/"))) {
        import
            .fault(format!("`{FILE}`: `symlinks` gives a solution files that users would not get"));
    }
}

/// All that `binary_data` does in DMOJ is to leave a test's files as they are.
fn is_converted(import: &Import, path: &str) -> bool {
    import.peek(path).is_some_and(|content| {
        let converted = content.open().and_then(|file| compare::normalise(file, io::sink()));
        !converted.is_ok_and(|it| it.is_empty())
    })
}

/// Turns the list of cases into tests and groups.
#[derive(Default)]
struct Reader<'a> {
    init: &'a Value,
    checkers: Checkers,
    batches: usize,
    gates: usize,
    /// The last group of 0 points. Whoever fails it earns nothing after it.
    gate: Option<String>,
    /// The points of the cases outside batches that are in no group yet.
    single_points: f64,
    /// The files under `binary_data` that will not be stored byte for byte.
    converted: BTreeSet<String>,
}

impl Reader<'_> {
    fn add(&mut self, import: &mut Import, case: &Value, is_pretest: bool) {
        if !case.is_object() {
            return import.fault(format!("`{FILE}`: {case} is not a test case"));
        }
        if !case["batched"].is_null() {
            return self.add_batch(import, case);
        }
        let points = if is_pretest { 0.0 } else { self.points(import, &[case]) };
        if points > 0.0 {
            self.single_points += points;
            return self.add_test(import, &[case], None, points);
        }
        self.gates += 1;
        let name = format!("gate{}", self.gates);
        self.add_test(import, &[case], Some(name.clone()), 1.0);
        self.add_group(import, name, 0.0, Vec::new());
    }

    fn add_batch(&mut self, import: &mut Import, batch: &Value) {
        review_keys(import, batch);
        self.batches += 1;
        let name = format!("batch{}", self.batches);
        let mut each = Vec::new();
        for case in batch["batched"].items() {
            if !case["batched"].is_null() {
                return import.fault(format!("`{FILE}` has a batch inside a batch"));
            }
            each.push(self.points(import, &[case, batch]));
            self.add_test(import, &[case, batch], Some(name.clone()), 1.0);
        }
        // A batch earns the lowest of its cases' points, whatever it states itself.
        let points = each.first().copied().unwrap_or_else(|| self.points(import, &[batch]));
        if each.iter().any(|other| *other != points) {
            import.fault(format!(
                "`{FILE}`: the cases of batch {} differ in `points`, so nobody could earn them all",
                self.batches
            ));
        }
        let needs = batch["dependencies"].words().iter().map(|it| format!("batch{it}")).collect();
        self.add_group(import, name, points, needs);
    }

    fn add_group(&mut self, import: &mut Import, name: String, points: f64, needs: Vec<String>) {
        if points == 0.0 {
            self.close_singles(import);
        }
        let aggregation =
            if import.needs_checker() { Aggregation::Min } else { Aggregation::AllOrNothing };
        import.add_group(&name, points, aggregation).requires =
            needs.into_iter().chain(self.gate.clone()).collect();
        if points == 0.0 {
            let text = "As in DMOJ, later cases score only once those of 0 points are right.";
            import.note(NoteKind::Converted, text);
            self.gate = Some(name);
        }
    }

    fn close_singles(&mut self, import: &mut Import) {
        let points = std::mem::take(&mut self.single_points);
        if points == 0.0 {
            return;
        }
        let before = import.package.groups.len();
        // A test in a group that is still to be added shows that more groups follow.
        let is_alone = before == 0 && import.package.tests.iter().all(|it| it.group.is_none());
        match is_alone {
            true => import.group_the_rest(points, Aggregation::Sum),
            false => import.name_the_rest(points, Aggregation::Sum),
        }
        for group in &mut import.package.groups[before..] {
            group.requires.extend(self.gate.clone());
        }
    }

    /// `levels` runs from the case outwards; a key that one leaves out comes from the next.
    fn holder<'v>(&'v self, levels: &[&'v Value], key: &str) -> &'v Value {
        levels.iter().copied().find(|level| !level[key].is_null()).unwrap_or(self.init)
    }

    fn points(&self, import: &mut Import, levels: &[&Value]) -> f64 {
        yaml::points(import, FILE, self.holder(levels, "points"), "points").unwrap_or(1.0)
    }

    fn add_test(
        &mut self,
        import: &mut Import,
        levels: &[&Value],
        group: Option<String>,
        weight: f64,
    ) {
        review_keys(import, levels[0]);
        let [input, answer] = ["in", "out"]
            .map(|key| self.holder(levels, key)[key].text().map(|path| names::join("", &path)));
        let checker = self.holder(levels, "checker")["checker"].clone();
        let (rule, checker_args) = self.checkers.read(import, &checker);
        let name = match input.as_ref().or(answer.as_ref()) {
            Some(path) => plain::test_name(path),
            None => (import.package.tests.len() + 1).to_string(),
        };
        if self.holder(levels, "binary_data")["binary_data"].is_yes() {
            let paths = [&input, &answer].into_iter().flatten();
            self.converted.extend(paths.filter(|path| is_converted(import, path)).cloned());
        }
        let input = input.unwrap_or_else(|| import.empty_file());
        let answer = answer.or_else(|| import.needs_checker().then(|| import.empty_file()));
        if let Some(test) = import.add_test(&name, &input, &answer.unwrap_or_default()) {
            (test.group, test.weight) = (group, weight);
            (test.rule, test.checker_args) = (Some(rule), checker_args);
        }
    }
}
