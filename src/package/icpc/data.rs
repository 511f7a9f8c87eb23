//! The tests under `data/`, and the settings of their folders.

use serde_json::Value;

use super::folders::Folders;
use super::{Problem, samples};
use crate::domain::{Mode, NoteKind};
use crate::package::import::Import;
use crate::package::names::{self, file_name, folder_of};
use crate::package::yaml::{self, Loose};
use crate::package::{Extent, plain, rules, settings};

pub const SAMPLE: &str = "data/sample/";
pub const SECRET: &str = "data/secret/";
const MAX_DEPTH: usize = 16;
/// Every test holds a copy of its arguments.
const MAX_ARGUMENT_BYTES: usize = 1024;
const TEST_KEYS: &str = "input_validator_flags input_validator_args output_validator_flags \
    output_validator_args args full_feedback hint description input_visualizer_args \
    output_visualizer_args answer_validator_args";
const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range scoring \
    max_score score_aggregation require_pass require-pass static_validation_score \
    static_validator_args";

pub fn read(
    import: &mut Import,
    problem: &Problem,
    has_checker: bool,
    validators: &[String],
) -> Folders {
    let mut folders = Folders::default();
    for path in import.paths("data/") {
        if matches!(file_name(&path), "testdata.yaml" | "test_group.yaml") {
            let keys = load(import, problem, &path, &format!("{TEST_KEYS} {GROUP_KEYS}"));
            if !keys["static_validation_score"].is_null() {
                import.fault(format!(
                    "`{path}`: `static_validation_score` scores a user's source, which is not judged here"
                ));
            }
            let folder = folder_of(&path).to_owned();
            if let Some((other, _)) = folders.0.insert(folder, (path.clone(), keys)) {
                let text = format!("`{other}` is not read, since `{path}` lies beside it.");
                import.note(NoteKind::Warning, text);
            }
        }
    }
    folders.impose(&problem.keys["grading"]);
    let common_flags = &problem.flags;
    for Found { base, input, answer } in find_all(import, problem) {
        let own_path = format!("{base}.yaml");
        let own = load(import, problem, &own_path, TEST_KEYS);
        let stated = |keys: [&str; 2]| {
            let is_own = keys.iter().any(|key| !own[key].is_null());
            let file = if is_own {
                Some((&*own_path, &own))
            } else {
                folders.nearest(folder_of(&base), &keys)
            };
            let (path, map) = file.unwrap_or((super::FILE, &Value::Null));
            let [new, old] = keys.map(|key| &map[key]);
            (path, if new.is_null() { old } else { new })
        };
        let (path, args) = stated(["args"; 2]);
        if !args.items().is_empty() {
            import.fault(format!(
                "`{path}`: `args` gives a solution arguments that users would not get"
            ));
        }
        if import.has_folder(&format!("{base}.files/")) {
            import
                .fault(format!("`{base}.files/` gives a solution files that users would not get"));
        }
        let (path, flags) = stated(["output_validator_args", "output_validator_flags"]);
        let flags = checker_arguments(flags);
        let is_own_folders = folders.own(folder_of(&base)).is_some_and(|(own, _)| own == path);
        if problem.is_domjudge
            && problem.is_legacy
            && !flags.is_empty()
            && !(is_own_folders && common_flags.is_empty())
        {
            let text = format!(
                "The output validator's flags in `{path}` are read as in Kattis: folders inherit them, \
                 and they add to `validator_flags`. DOMjudge gives a test only its own folder's, or \
                 else `validator_flags`."
            );
            import.note(NoteKind::Warning, text);
        }
        let flags = [common_flags.clone(), flags].concat();
        let (_, validator_args) = stated(["input_validator_args", "input_validator_flags"]);
        let validator_args = validator_arguments(import, validator_args, validators);
        if flags.iter().chain(&validator_args).map(|word| word.len() + 1).sum::<usize>()
            > MAX_ARGUMENT_BYTES
        {
            import.fault(format!(
                "`{base}.in` has over {MAX_ARGUMENT_BYTES} bytes of validator arguments"
            ));
            break;
        }
        let inherits_rule = import.extent == Extent::Part && flags.is_empty();
        let (rule, checker_args) = match has_checker {
            true => (rules::from_icpc_flags(&flags).or(rules::from_icpc_flags(&[])), flags),
            false => (rules::from_icpc_flags(&flags), Vec::new()),
        };
        let rule = rule.map_err(|fault| import.fault(format!("`{path}`: {fault}"))).ok();
        let rule = rule.filter(|_| !inherits_rule);
        let name = base.strip_prefix(SECRET).or(base.strip_prefix("data/")).unwrap_or(&base);
        let sample = base.starts_with(SAMPLE);
        let (answer, judged_answer) =
            if sample { samples::answers(import, &base, answer) } else { (answer, None) };
        if let Some(test) = import.add_test(&name.replace('/', "-"), &input, &answer) {
            (test.sample, test.judged_answer) = (sample, judged_answer);
            (test.rule, test.checker_args, test.validator_args) =
                (rule, checker_args, validator_args);
        }
    }
    let tests = &import.package.tests;
    // The flags of one folder say nothing about the tests that a part leaves out.
    if import.extent == Extent::Whole || !common_flags.is_empty() {
        import.package.rule = tests.iter().find(|test| !test.sample).and_then(|test| test.rule);
    }
    if !has_checker
        && tests.iter().filter_map(|test| test.rule).any(|rule| rule.mode == Mode::Exact)
    {
        let text = "`space_change_sensitive` becomes mode exact, which forgives the kind of line end \
            and blank lines at the end.";
        import.note(NoteKind::Approximated, text);
    }
    folders
}

fn load(import: &mut Import, problem: &Problem, path: &str, known: &str) -> Value {
    let Some(text) = import.text(path) else { return Value::Null };
    let keys = yaml::parse(import, path, &problem.fill(&text, "{{", "}}"));
    yaml::warn_of_unknown_keys(import, path, &keys, known);
    keys
}

/// A string, a list, or the legacy map of a `name` and `flags`.
fn checker_arguments(value: &Value) -> Vec<String> {
    let Some(map) = value.as_object() else { return value.words() };
    map.iter().find(|(key, _)| *key != "name").map(|(_, it)| it.words()).unwrap_or_default()
}

/// The same, or a map from validators' names to lists. One that is not named gets no arguments.
fn validator_arguments(import: &mut Import, value: &Value, validators: &[String]) -> Vec<String> {
    if !value.is_object() || validators.is_empty() {
        return checker_arguments(value);
    }
    let of = |name: &String| {
        let keys = [name.as_str(), names::stem(name)];
        match value["name"].as_str() {
            Some(named) if keys.contains(&named) => checker_arguments(value),
            Some(_) => Vec::new(),
            None => keys
                .iter()
                .map(|key| value[key].words())
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        }
    };
    let first = of(&validators[0]);
    if validators.iter().all(|name| of(name) == first) {
        return first;
    }
    if !import.package.programs.validators.is_empty() {
        import.package.programs.validators.clear();
        let text = "The input validators are not run, since each takes its own arguments.";
        import.note(NoteKind::Ignored, text);
    }
    Vec::new()
}

struct Found {
    /// The path without its extension.
    base: String,
    input: String,
    answer: String,
}

fn find_all(import: &mut Import, problem: &Problem) -> Vec<Found> {
    if problem.is_domjudge && !import.has_folder(SAMPLE) && !import.has_folder(SECRET) {
        // DOMjudge's older layout has the tests beside the settings.
        let is_test = |path: &String| {
            !path.contains('/') && matches!(&*names::extension(path), "in" | "out" | "ans")
        };
        let paths: Vec<_> = import.paths("").into_iter().filter(is_test).collect();
        let pairs = plain::pairs(import, &paths).into_iter();
        return pairs
            .map(|it| Found { base: it.stem, input: it.input, answer: it.answer })
            .collect();
    }
    let found = |base| Found { input: format!("{base}.in"), answer: format!("{base}.ans"), base };
    find_tests(import, problem).into_iter().map(found).collect()
}

/// The tests' paths without extension, in the format's order.
fn find_tests(import: &mut Import, problem: &Problem) -> Vec<String> {
    let mut bases = Vec::new();
    for path in [import.paths(SAMPLE), import.paths(SECRET)].concat() {
        let Some((base, ending @ ("in" | "ans"))) = path.rsplit_once('.') else { continue };
        let is_legal =
            |part: &str| names::is_portable(part) || problem.is_domjudge && !part.starts_with('.');
        if path.contains(".files/") {
            continue;
        } else if !path.split('/').all(is_legal) {
            let text = format!("`{path}` is left out, since the format does not allow that name.");
            import.note(NoteKind::Warning, text);
        } else if path.matches('/').count() > MAX_DEPTH {
            import.fault(format!("`{path}` lies more than {MAX_DEPTH} folders deep"));
        } else if ending == "ans" {
            if !import.has(&format!("{base}.in")) {
                import.answer_without_input(&path);
            }
        } else if problem.is_domjudge
            && !import.has(settings::FILE)
            && import.package.programs.solvers.is_empty()
            && !import.has(&format!("{base}.ans"))
        {
            import.note(
                NoteKind::Warning,
                format!("`{path}` has no answer and is left out, as in DOMjudge."),
            );
        } else {
            bases.push(base.to_owned());
        }
    }
    bases.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    bases
}
