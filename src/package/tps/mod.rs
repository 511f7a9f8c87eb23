//! A task of TPS, the IOI's tool for preparing them.

mod data;

use serde_json::Value;

use self::data::{Data, Line};
use super::format::Format;
use super::import::Import;
use super::languages::{self, Named};
use super::names::{self, file_name};
use super::yaml::{self, Loose};
use super::{cms, programs, prose};
use crate::domain::{Aggregation, Language, NoteKind, Protocol, Rule};

const KEYS: &str = "name code title type time_limit memory_limit description has_grader \
    has_checker has_manager num_processes cpp_enabled java_enabled pascal_enabled python_enabled \
    tps_web_url contest_name problem_label feedback_level max_submission_number \
    max_user_test_number min_submission_interval min_user_test_interval score_precision \
    score_mode score_type task_type task_type_params";

pub static FORMAT: Format = Format {
    marks: |sign| {
        sign.own_folder_if(sign.name == "subtasks.json" && sign.is_beside_file("problem.json"))
    },
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let [problem, subtasks, solutions] =
        ["problem.json", "subtasks.json", "solutions.json"].map(|path| load(import, path));
    yaml::warn_of_unknown_keys(import, "problem.json", &problem, KEYS);
    let is_output_only = match problem["type"].text().or(problem["task_type"].text()).as_deref() {
        Some("OutputOnly") => true,
        Some("Batch") | None => false,
        Some(other) => {
            return import.fault(format!(
                "`problem.json` has the type `{other}`, which cannot be judged from outputs alone"
            ));
        }
    };
    if let Some(other) = problem["score_type"].text().filter(|it| it != "GroupMin") {
        return import.fault(format!(
            "`problem.json` has the score type `{other}`, and subtasks are read only as `GroupMin`"
        ));
    }
    cms::note_contest_settings(import, &problem);
    let has_grader =
        !is_output_only && problem["has_grader"] != false && import.has_folder("grader/");
    let framing = import.first(["gen/input.header", "gen/input.footer"]);
    if let Some(path) = has_grader.then_some("grader/").or(framing) {
        return import.fault(format!(
            "`{path}` shows that solutions are linked with a grader, whose inputs and outputs are \
             not the contestant's to see"
        ));
    }
    import.note(NoteKind::Recognised, "A TPS task.");
    import.package.title = problem["title"].text();
    import.set_limits(problem["time_limit"].number(), problem["memory_limit"].number());
    read_tests(import, &subtasks["subtasks"], is_output_only);
    read_programs(import, &problem, &solutions, is_output_only);
    read_validators(import, &subtasks);
    if let Some(path) = statement_of(import) {
        prose::read_statement(import, &path);
    }
    let stems = Named { statements: &["", "index"], editorials: &[] };
    languages::read_named(import, &import.paths("statement/"), &stems);
    prose::lift_title(import);
    // Some have names such as `check_test.sh`, and would be taken for a checker that is left out.
    if import.paths("scripts/").iter().filter_map(|path| import.take(path)).count() > 0 {
        import.note(NoteKind::Ignored, "TPS's own tools, in `scripts/`, are not run.");
    }
    if let Some(text) = import.text("editorial/index.md") {
        prose::set_editorial(import, "editorial/index.md", &text);
    }
}

/// The usual file, or else the only document in its folder.
fn statement_of(import: &Import) -> Option<String> {
    let mut documents = import.paths("statement/");
    documents.retain(|path| {
        names::folder_of(path) == "statement/" && matches!(&*names::extension(path), "md" | "pdf")
    });
    let usual = import.first(["statement/index.md", "statement/index.pdf"]).map(str::to_owned);
    documents.retain(|path| languages::language_in(path, &["", "index"]).is_none());
    usual.or(documents.pop().filter(|_| documents.is_empty()))
}

fn load(import: &mut Import, path: &str) -> Value {
    let parsed = import.text(path).map(|text| serde_json::from_str(&text));
    let unreadable = |error| import.fault(format!("`{path}` cannot be read as JSON: {error}"));
    parsed.and_then(|it| it.map_err(unreadable).ok()).unwrap_or_default()
}

fn read_tests(import: &mut Import, subtasks: &Value, is_output_only: bool) {
    let Some(text) = import.text("gen/data") else {
        return import.fault("`gen/data`, which lists the tests, is missing");
    };
    let Data { lines, sets } = match data::parse(&text) {
        Ok(data) => data,
        Err(fault) => return import.fault(fault),
    };
    let listed = subtasks.as_object().into_iter().flat_map(|it| it.keys());
    for name in listed.filter(|name| sets.iter().all(|set| set.name != **name)) {
        import.fault(format!("the subtask `{name}` of `subtasks.json` is not in `gen/data`"));
    }
    let name_of = |at: usize| match is_output_only {
        true => format!("{:02}", at + 1),
        false => lines[at].name.clone(),
    };
    let mut inputs = vec![None; lines.len()];
    for set in sets.iter().filter(|set| set.is_subtask) {
        let Some(score) = yaml::points(import, "subtasks.json", &subtasks[&set.name], "score")
        else {
            import.fault(format!("`subtasks.json` gives the subtask `{}` no score", set.name));
            continue;
        };
        let is_sample = set.name == "samples" && score == 0.0;
        if !is_sample {
            import.add_group(&set.name, score, Aggregation::Min);
        }
        for &at in &set.tests {
            let name = name_of(at);
            let input = inputs[at].get_or_insert_with(|| input_of(import, &lines[at], &name));
            let answer = format!("tests/{name}.out");
            if let Some(test) = input.as_ref().and_then(|it| import.add_test(&name, it, &answer)) {
                (test.sample, test.group) = (is_sample, Some(set.name.clone()));
            }
        }
    }
    let unused = names::listing((0..lines.len()).filter(|at| inputs[*at].is_none()).map(name_of));
    if !unused.is_empty() {
        import.note(NoteKind::Ignored, format!("Tests that are in no subtask: {unused}."));
    }
    if import.package.tests.iter().all(|test| !test.sample) {
        for input in import.paths("public/examples/") {
            let Some(stem) = input.strip_suffix(".in") else { continue };
            let (name, answer) = (format!("example-{}", file_name(stem)), format!("{stem}.out"));
            if let Some(test) = import.has(&answer).then(|| import.add_test(&name, &input, &answer))
            {
                test.into_iter().for_each(|test| test.sample = true);
            }
        }
    }
}

/// The path of a test's input: a file of the package, or else one that is yet to be generated.
fn input_of(import: &mut Import, line: &Line, name: &str) -> Option<String> {
    let made = format!("tests/{name}.in");
    if let Some(stored) = import.first([format!("public/tests/{name}.in"), made.clone()]) {
        return Some(stored);
    }
    let outcome = match (&*line.command, &line.args[..]) {
        ("manual", [file]) => return Some(format!("gen/manual/{file}")),
        ("copy", [file]) => {
            return Some(file.strip_prefix("../").map_or(format!("gen/{file}"), Into::into));
        }
        (command, args) => {
            let extensions = Language::ALL.iter().flat_map(|language| language.extensions());
            let sources = extensions.map(|extension| format!("gen/{command}.{extension}"));
            let other = || import.paths(&format!("gen/{command}.")).pop();
            let maker = import.first(sources).or_else(other).unwrap_or(format!("gen/{command}"));
            programs::generate_later(import, &made, &maker, args.to_vec(), None)
        }
    };
    let fault = |why| import.fault(format!("`gen/data`, line {}: {why}", line.number));
    outcome.map_err(fault).ok().map(|()| made)
}

fn read_programs(import: &mut Import, problem: &Value, solutions: &Value, is_output_only: bool) {
    import.package.checker_protocol = Some(Protocol::Cms);
    if problem["has_checker"] == false {
        import.package.rule = Some(Rule::default());
    } else {
        programs::set_checker(import, "checker/checker.cpp", |_| Protocol::Cms);
    }
    // An output-only task's model solution is often a search that runs for hours.
    let checker = import.package.programs.checker.as_ref();
    let reads_no_answer = |text: &str| {
        let has = |stream| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == stream)
        };
        has("ouf") && !has("ans") && !text.contains("argv[")
    };
    if is_output_only
        && checker.is_some_and(|it| reads_no_answer(&it.source.text.replace("argv[]", "")))
    {
        let text = "The checker reads no answers, so no solution is run to make them.";
        return import.note(NoteKind::Recognised, text);
    }
    let solutions = || solutions.as_object().into_iter().flatten();
    let with = |verdict: &'static str| {
        let chosen =
            solutions().filter(move |(_, it)| it["verdict"] == verdict && it["except"].is_null());
        chosen.map(|(name, _)| format!("solution/{name}")).collect::<Vec<_>>()
    };
    programs::add_solvers(import, &with("model_solution"));
    if !is_output_only {
        programs::add_solvers(import, &with("correct"));
    }
}

/// Only those that judge every test in the same way are run.
fn read_validators(import: &mut Import, settings: &Value) {
    let commands = |list: &Value| list.items().iter().filter_map(Loose::text).collect::<Vec<_>>();
    let (plain, mut others): (Vec<_>, Vec<_>) =
        commands(&settings["global_validators"]).into_iter().partition(|it| !it.contains(' '));
    for file in plain {
        programs::add_validator(import, &format!("validator/{file}"), |_| Protocol::Testlib);
    }
    others.extend(commands(&settings["subtask_sensitive_validators"]));
    let subtasks = settings["subtasks"].as_object().into_iter().flatten();
    others.extend(subtasks.flat_map(|(_, subtask)| commands(&subtask["validators"])));
    if !others.is_empty() {
        let listed = names::listing(others);
        let text =
            format!("Validators for single subtasks, or with arguments, are not run: {listed}.");
        import.note(NoteKind::Ignored, text);
    }
}
