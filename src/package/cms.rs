//! CMS tasks in the italy_yaml layout: `task.yaml`.

use serde_json::Value;

use super::format::Format;
use super::import::{Import, MAX_TESTS};
use super::languages::{self, Named};
use super::yaml::{self, Loose};
use super::{PackageTest, names, programs, prose, rules};
use crate::archive::{Content, Entry};
use crate::domain::{Aggregation, Mode, NoteKind, Protocol};
use crate::locale::LanguageTag;

const FILE: &str = "task.yaml";
const GEN: &str = "gen/GEN";
const KEYS: &str = "name nome_breve title nome version primary_language time_limit timeout \
    memory_limit memlimit infile outfile n_input total_value score_type score_type_parameters \
    score_mode score_precision public_testcases risultati output_only output_only_testcases \
    output_optional_testcases feedback_level num_processes user_io token_mode token_max_number \
    token_min_interval token_gen_initial token_gen_number token_gen_interval token_gen_max \
    token_initial token_total token_gen_time token_max max_submission_number max_user_test_number \
    min_submission_interval min_user_test_interval";

/// Points, and the places of the tests.
type Subtask = (f64, Vec<usize>);

pub static FORMAT: Format = Format {
    marks: |sign| match sign.name {
        "task.yaml" => sign.own_folder_if(true),
        // With its inputs, such a folder is a sound plain archive.
        "task.yml" => {
            sign.own_folder_if(sign.is_beside_file("gen/GEN") && !sign.is_beside_folder("input"))
        }
        // Old tasks keep their settings beside their folder.
        _ => {
            let task = sign.path.strip_suffix(".yaml")?;
            sign.import.has(&format!("{task}/input/input0.txt")).then(|| format!("{task}/"))
        }
    },
    read: |import, _| read(import),
};

fn read(import: &mut Import) {
    let task = yaml::load(import, FILE);
    if let Some(manager) =
        ["check/manager", "cor/manager"].iter().flat_map(|it| import.paths(it)).next()
        && !task["output_only"].is_yes()
    {
        import.refuse_interactive(&manager);
    }
    if import.has_failed() {
        return;
    }
    import.note(NoteKind::Recognised, "A CMS task (italy_yaml).");
    yaml::warn_of_unknown_keys(import, FILE, &task, KEYS);
    note_contest_settings(import, &task);
    let either = |keys: &[&str]| keys.iter().find_map(|key| task[key].text());
    let limit = |keys| either(keys).as_deref().and_then(yaml::number);
    import.package.title = either(&["title", "nome", "name", "nome_breve"]);
    import.set_limits(limit(&["time_limit", "timeout"]), limit(&["memory_limit", "memlimit"]));
    read_statement(import, &task);
    read_programs(import, &task);

    let generated = import.text(GEN).map(|text| read_gen(import, &text));
    let stated = yaml::points(import, FILE, &task, "n_input").map(|count| count as usize);
    let is_overridden = stated.is_some()
        && !task["score_type"].is_null()
        && !task["score_type_parameters"].is_null();
    if !is_overridden && generated.is_none() && import.has("gen/cases.gen") {
        return import.fault(format!(
            "the subtasks are in `gen/cases.gen`: run task-maker, which writes `{GEN}` and the tests"
        ));
    }
    if !is_overridden
        && ["score_type", "score_type_parameters"].iter().any(|it| !task[it].is_null())
    {
        let text = format!(
            "`{FILE}`: as in CMS, the score type is read only where `score_type`, \
             `score_type_parameters` and `n_input` are all given."
        );
        import.note(NoteKind::Warning, text);
    }
    // Each input would be reported as missing, and hide the cause.
    if import.has_failed() {
        return;
    }
    let (counted, subtasks) = generated.filter(|_| !is_overridden).unwrap_or_default();
    if let Some(stated) = stated.filter(|stated| counted > 0 && *stated != counted) {
        return import.fault(format!("`{GEN}` lists {counted} tests, but `{FILE}` says {stated}"));
    }
    let present = || (0..).take_while(|at| import.has(&format!("input/input{at}.txt"))).count();
    let count = stated.or((counted > 0).then_some(counted)).unwrap_or_else(present);
    for at in 0..count.min(MAX_TESTS + 1) {
        add_test(import, at);
    }
    if import.has_failed() {
        return;
    }
    if is_overridden {
        read_score_type(import, &task, count);
    } else if subtasks.is_empty() {
        let total = yaml::points(import, FILE, &task, "total_value").unwrap_or(100.0);
        import.group_the_rest(total, Aggregation::Sum);
    } else {
        add_subtasks(import, GEN, subtasks);
    }
}

/// A TPS task that is meant for CMS has these too.
pub fn note_contest_settings(import: &mut Import, task: &Value) {
    if let Some(mode) = task["score_mode"].text() {
        let text = format!(
            "`score_mode: {mode}` is not taken over: a contest's rules say which outputs count."
        );
        import.note(NoteKind::Approximated, text);
    }
    if task["score_precision"].number().is_some_and(|digits| digits != 2.0) {
        let text = "`score_precision` is not taken over: scores here have two decimals.";
        import.note(NoteKind::Approximated, text);
    }
}

fn add_test<'a>(import: &'a mut Import, at: usize) -> Option<&'a mut PackageTest> {
    import.add_test(
        &at.to_string(),
        &format!("input/input{at}.txt"),
        &format!("output/output{at}.txt"),
    )
}

fn read_statement(import: &mut Import, task: &Value) {
    let primary = task["primary_language"].text().unwrap_or_else(|| "it".into());
    let folders = ["statement", "testo"];
    for ending in ["pdf", "md"] {
        let paths = folders.map(|folder| folders.map(|stem| format!("{folder}/{stem}.{ending}")));
        if let Some(path) = import.first(paths.as_flattened()) {
            import.package.language =
                import.package.language.take().or(LanguageTag::recognise(&primary));
            prose::read_statement(import, path);
        }
    }
    let mut paths = folders.map(|folder| import.paths(&format!("{folder}/"))).concat();
    // A task's TeX needs its contest's styles, and has its PDF beside it.
    paths.retain(|path| {
        path.matches('/').count() == 1 && (path.ends_with(".pdf") || path.ends_with(".md"))
    });
    languages::read_named(
        import,
        &paths,
        &Named { statements: &["", "statement", "testo"], editorials: &[] },
    );
    prose::lift_title(import);
    prose::attach_folder(import, "att/");
}

fn read_programs(import: &mut Import, task: &Value) {
    import.package.rule = Some(rules::in_mode(Mode::Lines));
    import.package.checker_protocol = Some(Protocol::Cms);
    let stems = ["check/checker", "cor/correttore", "check/correttore", "cor/checker"];
    let mut checkers: Vec<_> = stems.iter().flat_map(|stem| import.paths(stem)).collect();
    checkers.sort_by_key(|path| programs::by_language(path));
    if let Some(path) = checkers.first() {
        programs::set_checker(import, path, |_| Protocol::Cms);
    }
    // Unless the task says otherwise, its solutions read `input.txt` and write `output.txt`.
    let uses_streams =
        ["infile", "outfile"].iter().all(|key| task.get(key).is_some_and(|it| it.text().is_none()));
    let is_needed = !import.has_folder("output/") || !import.has_folder("input/");
    let is_usual = uses_streams && !task["output_only"].is_yes();
    if (is_usual || is_needed) && import.paths("sol/grader").is_empty() {
        let solutions = [import.paths("sol/solution."), import.paths("sol/soluzione.")].concat();
        programs::add_solvers(import, &solutions);
        if !uses_streams {
            let [input, output] = ["infile", "outfile"].map(|key| task[key].text());
            programs::name_files(import, input.as_deref(), output.as_deref());
        }
    }
}

/// The number of tests, and the subtasks.
fn read_gen(import: &mut Import, text: &str) -> (usize, Vec<Subtask>) {
    let (mut count, mut subtasks) = (0, Vec::<Subtask>::new());
    for line in text.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let copied = comment.trim_start().strip_prefix("COPY:");
        if !command.trim().is_empty() || copied.is_some() {
            make_missing_input(import, count, command, copied);
            subtasks.last_mut().into_iter().for_each(|(_, tests)| tests.push(count));
            count += 1;
        } else if let Some(points) = comment.trim_start().strip_prefix("ST:") {
            match yaml::number(points) {
                Some(points) => subtasks.push((points, Vec::new())),
                None => import.fault(format!("`{GEN}`: `{line}` does not give a number of points")),
            }
        }
    }
    (count, subtasks)
}

/// Without a generator the input stays missing, and is reported as that.
fn make_missing_input(import: &mut Import, at: usize, command: &str, copied: Option<&str>) {
    let input = format!("input/input{at}.txt");
    if import.has(&input) || at > MAX_TESTS || import.has_failed() {
        return;
    }
    if let Some(path) = copied.filter(|_| command.trim().is_empty()) {
        let content = import.take(&names::join("", path.trim()));
        return content
            .into_iter()
            .for_each(|content| import.add_file(Entry { path: input.clone(), content }));
    }
    let generators = [import.paths("gen/generator."), import.paths("gen/generatore.")].concat();
    let Some(path) = generators.iter().min_by_key(|path| programs::by_language(path)) else {
        return;
    };
    let args: Vec<_> = command.split_whitespace().map(str::to_owned).collect();
    if import.peek(path).is_some_and(Content::is_link_to_echo) && is_echoed_as_it_is(&args) {
        let text = format!("`{path}` is `echo`, so each line of `{GEN}` is an input.");
        import.note(NoteKind::Converted, text);
        let content = Content::from_bytes(args.join(" ") + "\n");
        return import.add_file(Entry { path: input, content });
    }
    if let Err(reason) = programs::generate_later(import, &input, path, args, None) {
        import.fault(format!("the inputs of `{GEN}` cannot be generated: {reason}"));
    }
}

/// Not so for an option of its own, or for what a shell would have rewritten.
fn is_echoed_as_it_is(args: &[String]) -> bool {
    let is_option = |it: &String| it.starts_with('-') && it[1..].chars().all(char::is_alphabetic);
    !args.first().is_some_and(is_option)
        && !args.iter().any(|word| word.contains(['"', '\'', '`', '$', '\\', '|', '<', '>']))
}

fn read_score_type(import: &mut Import, task: &Value, count: usize) {
    let (kind, parameters) =
        (task["score_type"].text().unwrap_or_default(), &task["score_type_parameters"]);
    match (&*kind, parameters.number()) {
        ("Sum", Some(each)) => return import.group_the_rest(each * count as f64, Aggregation::Sum),
        ("GroupMul", None) if import.needs_checker() => {
            return import.fault(format!(
                "`{FILE}`: `GroupMul` multiplies a checker's marks, which no group here does"
            ));
        }
        // Where marks are 0 or 1, their product is the lowest.
        ("GroupMin" | "GroupMul", None) => {}
        _ => {
            return import.fault(format!(
                "`{FILE}`: the score type `{kind}` cannot be used with these parameters"
            ));
        }
    }
    let (mut subtasks, mut next) = (Vec::new(), 0usize);
    for subtask in parameters.items().iter().take(MAX_TESTS) {
        let known = "max_score testcases alt_title always_show_testcases";
        yaml::warn_of_unknown_keys(import, FILE, subtask, known);
        let (points, members) = match subtask.is_object() {
            true => (&subtask["max_score"], &subtask["testcases"]),
            false => (&subtask[0], &subtask[1]),
        };
        let tests = if let Some(size) = members.as_u64() {
            let start = next;
            next = next.saturating_add(size as usize);
            (next <= count).then(|| (start..next).collect())
        } else if let Some(code_names) = members.as_array() {
            let place = |name: &Value| name.text()?.parse().ok().filter(|at| *at < count);
            code_names.iter().map(place).collect()
        } else {
            // A pattern over the tests' three-digit code names.
            let pattern = members.as_str().and_then(|it| names::pattern(it).ok());
            pattern.map(|it| (0..count).filter(|at| it.is_match(&format!("{at:03}"))).collect())
        };
        let Some(subtask) = points.number().zip(tests) else {
            return import.fault(format!(
                "`{FILE}`: {subtask} in `score_type_parameters` does not fit the {count} tests"
            ));
        };
        subtasks.push(subtask);
        if subtasks.iter().map(|(_, tests): &Subtask| tests.len()).sum::<usize>() > MAX_TESTS {
            return import
                .fault(format!("`{FILE}`: the subtasks hold more than {MAX_TESTS} tests"));
        }
    }
    add_subtasks(import, FILE, subtasks);
    if import.package.tests.iter().any(|test| test.group.is_none()) {
        let text = "As in CMS, the tests that no subtask holds are worth nothing.";
        import.note(NoteKind::Warning, text);
        import.name_the_rest(0.0, Aggregation::Sum);
    }
}

fn add_subtasks(import: &mut Import, path: &str, subtasks: Vec<Subtask>) {
    let total: f64 = subtasks.iter().map(|(points, _)| points).sum();
    if (total - 100.0).abs() > 1e-6 {
        import.note(
            NoteKind::Warning,
            format!("The subtasks in `{path}` add up to {total}, not 100."),
        );
    }
    for (number, (points, tests)) in (1..).zip(subtasks) {
        let name = format!("subtask{number}");
        import.add_group(&name, points, Aggregation::Min);
        for at in tests {
            let test = match import.package.tests.get(at).map(|test| test.group.is_some()) {
                Some(true) => add_test(import, at),
                _ => import.package.tests.get_mut(at),
            };
            test.into_iter().for_each(|test| test.group = Some(name.clone()));
        }
    }
}
