//! DMOJ's checkers: its own become rules, and a `bridged` one is built.

use serde_json::Value;

use super::FILE;
use crate::domain::{
    CheckerFile, CheckerPoints, Dialect, Mode, NoteKind, PartMarks, Protocol, Rule,
};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};
use crate::package::{names, programs, rules};

const BRIDGED_KEYS: &str = "files lang type flags feedback args_format_string time_limit \
    memory_limit compiler_time_limit treat_checker_points_as_percentage";
/// Every test holds a copy of them.
const MAX_ARGUMENT_BYTES: usize = 1024;

/// Each case may name a checker, but a test set has at most one program.
#[derive(Default)]
pub struct Checkers {
    /// The entry that names the program, and the arguments after its files.
    program: Option<(Value, Vec<String>)>,
    has_rules: bool,
    /// Whether any case is marked by its lines, and whether any is not.
    counts_lines: bool,
    counts_whole: bool,
}

impl Checkers {
    /// A case's rule, and its arguments for the program.
    pub fn read(&mut self, import: &mut Import, checker: &Value) -> (Rule, Vec<String>) {
        yaml::warn_of_unknown_keys(import, FILE, checker, "name args");
        let counts_lines = name_of(checker) == "linecount";
        self.counts_lines |= counts_lines;
        self.counts_whole |= !counts_lines;
        if let Some(rule) = as_rule(import, checker) {
            self.has_rules = true;
            return (rule, Vec::new());
        }
        let (first, arguments) = self.program.get_or_insert_with(|| {
            let arguments = read_program(import, checker);
            let arguments = arguments.map_err(|reason| programs::miss_checker(import, &reason));
            (checker.clone(), arguments.unwrap_or_default())
        });
        if first != checker {
            import.fault(format!("`{FILE}` names several checker programs, and a problem has one"));
        }
        (rules::in_mode(Mode::Lines), arguments.clone())
    }

    /// `common` is the checker at the top of the file.
    pub fn finish(self, import: &mut Import, common: &Value) {
        if self.has_rules && self.program.is_some() {
            import.fault(format!(
                "`{FILE}` has a checker program for only some cases, and here it would judge all"
            ));
        }
        if self.counts_lines && self.counts_whole {
            let text = "Only some cases have the `linecount` checker, which gives part marks for each \
                right line. Here a test scores only when all its lines are right.";
            import.note(NoteKind::Warning, text);
        } else if self.counts_lines {
            import.package.part_marks = Some(PartMarks::Lines);
            let text = "The `linecount` checker becomes part marks by lines. An output with too many \
                lines earns nothing in DMOJ, and here keeps the share of those that are right.";
            import.note(NoteKind::Approximated, text);
        }
        import.package.checker_protocol.get_or_insert(Protocol::Testlib);
        import.package.rule = as_rule(import, common).or(Some(rules::in_mode(Mode::Lines)));
    }
}

fn name_of(checker: &Value) -> String {
    checker.text().or(checker["name"].text()).unwrap_or_else(|| "standard".into())
}

fn as_rule(import: &mut Import, checker: &Value) -> Option<Rule> {
    let (name, args, lines) = (name_of(checker), &checker["args"], rules::in_mode(Mode::Lines));
    let (rule, known) = match &*name {
        "identical" => (rules::in_mode(Mode::Exact), "pe_allowed"),
        "standard" => (lines, ""),
        "rstripped" => (lines, "filter_new_line"),
        "linecount" => (lines, "feedback"),
        "floats" | "floatsabs" | "floatsrel" => {
            (floats(import, &name, args), "precision error_mode")
        }
        _ => return None,
    };
    yaml::warn_of_unknown_keys(import, FILE, args, known);
    if rule.mode == Mode::Lines {
        let text = format!(
            "The `{name}` checker becomes mode lines: blank lines count, spacing does not."
        );
        import.note(NoteKind::Approximated, text);
    }
    Some(rule)
}

fn floats(import: &mut Import, name: &str, args: &Value) -> Rule {
    let digits = args["precision"].number();
    if digits.is_none() && !args["precision"].is_null() {
        import.fault(format!("`{FILE}`: `precision` is {}, not a number", args["precision"]));
    }
    let digits = digits.unwrap_or(6.0).trunc();
    let error = yaml::number(&format!("1e{}", -digits)).unwrap_or(10f64.powf(-digits));
    let (absolute, relative) = match (name, args["error_mode"].text().as_deref()) {
        ("floatsabs", _) | ("floats", Some("absolute")) => (true, false),
        ("floatsrel", _) | (_, Some("relative")) => (false, true),
        (_, None | Some("default")) => (true, true),
        (_, Some(mode)) => {
            import.fault(format!(
                "`{FILE}`: `error_mode` is `{mode}`, not default, absolute or relative"
            ));
            (true, true)
        }
    };
    let (abs_tol, rel_tol) = (absolute.then_some(error), relative.then_some(error));
    Rule { abs_tol, rel_tol, ..rules::in_mode(Mode::Lines) }
}

/// Sets the checker and gives its arguments, or the reason why it cannot run here.
fn read_program(import: &mut Import, checker: &Value) -> Result<Vec<String>, String> {
    let (name, args) = (name_of(checker), &checker["args"]);
    if name != "bridged" {
        return Err(format!("`{name}` in `{FILE}` runs only in DMOJ"));
    }
    yaml::warn_of_unknown_keys(import, FILE, args, BRIDGED_KEYS);
    let protocol = match args["type"].text().as_deref() {
        None | Some("default" | "testlib") => Protocol::Testlib,
        Some("cms") => Protocol::Cms,
        Some(kind) => return Err(format!("the `{kind}` protocol in `{FILE}` is not supported")),
    };
    import.package.checker_protocol = Some(protocol);
    let (files, arguments) = match args["args_format_string"].text() {
        Some(format) => split_format(&format).map(|(files, rest)| (Some(files), rest)).ok_or(
            format!("`args_format_string` in `{FILE}` is not files followed by plain words"),
        )?,
        None => (None, Vec::new()),
    };
    let is_percent = args["treat_checker_points_as_percentage"].is_yes();
    let points = match protocol {
        Protocol::Testlib if is_percent => CheckerPoints::Percent,
        _ => CheckerPoints::Points,
    };
    import.package.checker_dialect = Dialect { points, files };
    if let Some(flag) = args["flags"].words().iter().find(|flag| flag.starts_with("-D")) {
        return Err(format!("`{FILE}` builds it with `{flag}`, which is not passed on here"));
    }
    let listed = args["files"].items().iter().filter_map(Loose::text);
    match &listed.filter(|file| !programs::is_header(file)).collect::<Vec<_>>()[..] {
        [file] => programs::set_checker(import, &names::join("", file), |_| protocol),
        [] => return Err(format!("`files` in `{FILE}` names no source")),
        several => return Err(format!("it has several sources: {}", names::listing(several))),
    }
    Ok(arguments)
}

fn split_format(format: &str) -> Option<(Vec<CheckerFile>, Vec<String>)> {
    let mut words = shell_words(format).filter(|_| format.len() <= MAX_ARGUMENT_BYTES)?;
    let file = |word: &String| word.strip_prefix('{')?.strip_suffix("_file}")?.parse().ok();
    let files: Vec<_> = words.iter().map_while(file).collect();
    let rest = words.split_off(files.len());
    (!rest.iter().any(|word| word.contains(['{', '}', '\\']))).then_some((files, rest))
}

/// Splits at the spaces that are outside quotes. None if a quote is left open.
fn shell_words(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match (quote, c) {
            (None, '"' | '\'') => (quote, word) = (Some(c), Some(word.unwrap_or_default())),
            (None, _) if c.is_whitespace() => words.extend(word.take()),
            (Some(open), _) if open == c => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}
