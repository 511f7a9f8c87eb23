//! What holds for every format: safe names, sound groups, and a complete report.

use std::collections::BTreeSet;

use super::import::Import;
use super::names::{self, Unique};
use super::{Extent, Package, PackageError, leftovers, rules};
use crate::domain::{CheckerPoints, Dialect, NoteKind, Protocol, TestGroup, check_tags, read_tags};

const MAX_GROUPS: usize = 1000;
const MAX_POINTS: f64 = 1e9;

pub fn finish(mut import: Import) -> Result<Package, PackageError> {
    if !import.has_failed() {
        require_a_secret_test(&mut import);
    }
    if !import.has_failed() {
        import.package.tests.sort_by_key(|test| !test.sample);
        name_tests(&mut import);
        settle_rules(&mut import);
        settle_groups(&mut import);
        summarise(&mut import);
    }
    let package = &mut import.package;
    package.title = package.title.take().and_then(|title| one_line(&title, 200));
    for translation in package.translations.values_mut() {
        let title = translation.title.take().and_then(|title| one_line(&title, 200));
        translation.title = title.filter(|title| Some(title) != package.title.as_ref());
    }
    package.translations.retain(|_, translation| !translation.is_empty());
    package.credit = package.credit.take().and_then(|credit| one_line(&credit, 1000));
    package.attachments.sort_by(|a, b| a.path.cmp(&b.path));
    package.tags = read_tags(&package.tags.join(","));
    if let Err(why) = check_tags(&package.tags) {
        package.tags.clear();
        import.note(NoteKind::Warning, format!("The package's tags are left out. {why}"));
    }
    import.into_result()
}

fn one_line(text: &str, most: usize) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    (!line.is_empty()).then(|| line.chars().take(most).collect())
}

fn has_only_attempts(package: &Package) -> bool {
    let has_checker = package.programs.checker.is_some() || package.missing_checker.is_some();
    package.tests.iter().all(|test| test.sample)
        && package.programs.generator.is_some()
        && has_checker
}

fn require_a_secret_test(import: &mut Import) {
    let Package { tests, lone_answers, programs, statement, editorial, attachments, .. } =
        &import.package;
    let has_anything = !(tests.is_empty() && lone_answers.is_empty() && attachments.is_empty())
        || *programs != Default::default()
        || statement.is_some()
        || editorial.is_some();
    if import.extent == Extent::Part && has_anything || has_only_attempts(&import.package) {
        return;
    }
    let tool = leftovers::tool_for_tests(import);
    if tests.is_empty() {
        let files = import.paths("");
        let among = if files.is_empty() { "no files".into() } else { names::listing(files) };
        import.fault(format!(
            "no tests were found, such as `1.in` with `1.out`; the upload holds {among}{tool}"
        ));
    } else if tests.iter().all(|test| test.sample) {
        let listed = names::listing(tests.iter().map(|test| &test.origin));
        import.fault(format!("there is no secret test, only samples: {listed}{tool}"));
    }
}

fn name_tests(import: &mut Import) {
    let mut unique = Unique::default();
    let mut tests: Vec<_> = import.package.tests.iter_mut().collect();
    // Names that need no change come first, so that no repaired name displaces one.
    tests.retain(|test| names::safe(&test.name) != test.name || !unique.claim(&test.name));
    for test in &mut tests {
        let name = names::safe(&test.name);
        test.name = match &test.group {
            _ if unique.claim(&name) => name,
            Some(group) => unique.numbered(&names::safe(&format!("{group}-{name}")), ""),
            None => unique.numbered(&name, ""),
        };
    }
    if !tests.is_empty() {
        let listed = names::listing(tests.iter().map(|test| &test.name));
        let text = format!("Renamed to be distinct and safe as file names: {listed}.");
        import.note(NoteKind::Converted, text);
    }
}

fn settle_rules(import: &mut Import) {
    let package = &mut import.package;
    for test in &mut package.tests {
        test.rule = test.rule.filter(|rule| Some(*rule) != package.rule);
    }
    let rules = package.tests.iter().filter_map(|test| test.rule).chain(package.rule);
    let mut tolerances = rules.flat_map(|rule| [rule.abs_tol, rule.rel_tol]).flatten();
    if let Some(bad) = tolerances.find(|tolerance| !(0.0..=f64::MAX).contains(tolerance)) {
        import.fault(format!("the tolerance {bad} is not a number from 0 up"));
    }
}

fn settle_groups(import: &mut Import) {
    let mut groups = std::mem::take(&mut import.package.groups);
    if groups.len() > MAX_GROUPS {
        return import.fault(format!("the package has more than the limit of {MAX_GROUPS} groups"));
    }
    let mut declared = BTreeSet::new();
    for TestGroup { name, points, .. } in &groups {
        if !declared.insert(name.clone()) {
            import.fault(format!("two groups are called `{name}`"));
        } else if name.trim().is_empty() || name.len() > 255 || name.contains(char::is_control) {
            import.fault(format!("`{name}` is not usable as the name of a group"));
        } else if !(0.0..=MAX_POINTS).contains(points) {
            import.fault(format!("group `{name}` has {points} points, outside 0 to {MAX_POINTS}"));
        }
    }
    let needs_tests = !has_only_attempts(&import.package);
    let filled: BTreeSet<_> = secret_groups(import).flatten().collect();
    for group in groups.extract_if(.., |group| needs_tests && !filled.contains(&group.name)) {
        if group.points > 0.0 {
            let (name, points) = (group.name, group.points);
            let text =
                format!("Group `{name}` has no secret test, so its {points} points are left out.");
            import.note(NoteKind::Approximated, text);
        }
    }
    if !groups.is_empty() && groups.iter().all(|group| group.points == 0.0) {
        import.note(NoteKind::Converted, "No group has points, so the tests share 100.");
        groups.clear();
    }
    for group in &mut groups {
        for unknown in group.requires.iter().filter(|name| !declared.contains(*name)) {
            import
                .fault(format!("group `{}` depends on `{unknown}`, which is no group", group.name));
        }
        for empty in group.requires.iter().filter(|name| !filled.contains(*name)) {
            let text = format!("No group waits for `{empty}`, since it has no secret test.");
            import.note(NoteKind::Approximated, text);
        }
        let mut seen = BTreeSet::new();
        group.requires.retain(|name| filled.contains(name) && seen.insert(name.clone()));
    }
    let scored = !groups.is_empty();
    import.package.groups = in_order_of_need(import, groups);
    place_tests(import, scored.then_some(&declared));
}

fn secret_groups(import: &Import) -> impl Iterator<Item = Option<String>> {
    import.package.tests.iter().filter(|test| !test.sample).map(|test| test.group.clone())
}

/// A group may require only earlier ones.
fn in_order_of_need(import: &mut Import, mut waiting: Vec<TestGroup>) -> Vec<TestGroup> {
    let (mut ordered, mut placed) = (Vec::new(), BTreeSet::new());
    while !waiting.is_empty() {
        let is_ready = |group: &TestGroup| group.requires.iter().all(|name| placed.contains(name));
        let Some(next) = waiting.iter().position(is_ready) else {
            let listed = names::listing(waiting.iter().map(|group| &group.name));
            import.fault(format!("the groups {listed} depend on each other in a circle"));
            break;
        };
        placed.insert(ordered.push_mut(waiting.remove(next)).name.clone());
    }
    ordered
}

fn place_tests(import: &mut Import, groups: Option<&BTreeSet<String>>) {
    let mut tests = std::mem::take(&mut import.package.tests);
    let mut weighted = BTreeSet::new();
    for test in &mut tests {
        let origin = &test.origin;
        match groups.filter(|_| !test.sample) {
            None => test.group = None,
            Some(groups) if test.group.as_ref().is_some_and(|name| groups.contains(name)) => {}
            Some(_) => import.fault(format!("`{origin}` is in none of the package's groups")),
        }
        if !(0.0..=MAX_POINTS).contains(&test.weight) {
            import
                .fault(format!("`{origin}` has {} points, outside 0 to {MAX_POINTS}", test.weight));
        } else if test.weight > 0.0 && !test.sample {
            weighted.insert(test.group.clone());
        }
    }
    // A mean needs some weight.
    for test in tests.iter_mut().filter(|test| test.sample || !weighted.contains(&test.group)) {
        test.weight = 1.0;
    }
    import.package.tests = tests;
}

fn describe_dialect(dialect: &Dialect) -> impl Iterator<Item = String> {
    let points = match dialect.points {
        CheckerPoints::Points | CheckerPoints::GroupPoints => None,
        CheckerPoints::OutOfGroup => Some("for a test are out of its whole group's"),
        CheckerPoints::Share => Some("are a share of the test, from 0 to 1"),
        CheckerPoints::Percent => Some("are a percentage of the test"),
        CheckerPoints::ShareOrPercent => Some("are a share up to 1, and a percentage above that"),
        CheckerPoints::Value => Some("are values, which have no maximum"),
        CheckerPoints::Ignored => Some("do not count: an accepted output has full marks"),
    };
    let files =
        dialect.files.as_ref().map(|files| names::listing(files.iter().map(|it| it.as_str())));
    let points = points.map(|meaning| format!("The checker's points {meaning}."));
    points.into_iter().chain(files.map(|files| format!("The checker's arguments are {files}.")))
}

fn summarise(import: &mut Import) {
    let Package { tests, groups, programs, .. } = &import.package;
    let samples = tests.iter().filter(|test| test.sample).count();
    let counted = format!("Tests: {samples} sample, {} secret.", tests.len() - samples);
    let mut lines = Vec::from_iter((import.extent == Extent::Whole).then_some(counted));
    if !groups.is_empty() {
        let describe = |group: &TestGroup| {
            let how = group.aggregation.as_str().replace('_', " ");
            let cost = Some(group.on_reject).filter(|it| !it.is_default());
            let cost = cost.map_or(String::new(), |it| format!(", `on_reject: {it}`"));
            format!("`{}` {} points ({how}{cost})", group.name, group.points)
        };
        lines.push(format!(
            "Groups: {}.",
            groups.iter().map(describe).collect::<Vec<_>>().join(", ")
        ));
    }
    if let Some(scorer) = programs.checker.as_ref().filter(|checker| checker.is_scorer()) {
        lines.push(format!("Scorer: `{}`.", scorer.source.name));
    } else if let Some(checker) = &programs.checker {
        lines.push(format!("Checker: `{}`, {} protocol.", checker.source.name, checker.protocol));
        lines.extend(describe_dialect(&checker.dialect));
    } else if let (Some(rule), None) = (import.package.rule, &import.package.missing_checker) {
        lines.push(format!("Comparison: {}.", rules::describe(rule)));
        let own =
            names::listing(tests.iter().filter(|test| test.rule.is_some()).map(|test| &test.name));
        lines.extend((!own.is_empty()).then(|| format!("With a comparison of their own: {own}.")));
    }
    for (at, solver) in programs.solvers.iter().enumerate() {
        let role = if at == 0 { "Reference solver" } else { "Cross-check" };
        lines.push(format!("{role}: `{}`.", solver.name));
    }
    for validator in &programs.validators {
        let status = if validator.protocol == Protocol::Icpc { 42 } else { 0 };
        let name = &validator.source.name;
        lines.push(format!(
            "Input validator: `{name}`, which passes an input with status {status}."
        ));
    }
    lines.extend(programs.generator.iter().map(|source| format!("Generator: `{}`.", source.name)));
    lines.into_iter().for_each(|line| import.note(NoteKind::Recognised, line));

    leftovers::report(import);
    import.package.report.sort_by_key(|note| note.kind as u8);
}
