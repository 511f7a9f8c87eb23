//! Uploads that bring only some tests, or only some of a test's files.

use std::collections::{BTreeSet, HashSet};

use super::carry_over::{Stated, store_test};
use crate::app::{Error, Result};
use crate::archive::{Content, Entry};
use crate::domain::{Hash, Note, NoteKind, SetDiff, Spec, Test, word_enum};
use crate::package::{KnownTests, Package, Place, has_role};
use crate::store::file_ref;

word_enum! {
    /// What the tests of an upload do to the tests that are there.
    TestsMode {
        /// They are the whole set.
        Replace = "replace",
        /// A file replaces that file of the test of its name, a new name adds a test, and the
        /// other tests stay.
        Merge = "merge",
    }
}

word_enum! {
    TestFile {
        Input = "input",
        Answer = "answer",
    }
}

/// `base`, with all that a package brings put in its place.
pub(super) fn merge_tests(
    mut package: Package,
    base: &Spec,
    contents: &mut Vec<Content>,
    report: &mut Vec<Note>,
) -> Result<Spec> {
    let (mut spec, stated, known) =
        (base.clone(), Stated::by(&package), KnownTests::new(&base.tests, &package));
    let (mut faults, mut added, mut touched) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut claim = |position: usize, path: &str, faults: &mut Vec<String>| {
        let name = &base.tests[position].name;
        let again = format!("`{path}` is for test {name}, and so is another file of the upload.");
        faults.extend((!touched.insert(position)).then_some(again));
    };
    for test in package.tests.drain(..) {
        let mut test = store_test(test, contents);
        let path = format!("{}{}", package.folder, test.origin);
        let place = match package.plain {
            true => Some(known.find(&test.origin, test.sample)),
            false => (known.find_named(&test.origin, &test.name))
                .map(|test| Place::Known { test, despite: None }),
        };
        let (position, despite) = match place {
            Some(Place::Known { test, despite }) => (test, despite),
            Some(Place::New { name, sample, beside, origin }) => {
                let group =
                    test.group.take().or(beside.and_then(|it| base.tests[it].group.clone()));
                added.push(Test { name, sample, group, origin, ..test });
                continue;
            }
            None => {
                added.push(test);
                continue;
            }
        };
        claim(position, &path, &mut faults);
        let was = &base.tests[position];
        if package.plain && !test.supplied && !has_role(&path) && has_role(&was.origin) {
            faults.push(format!(
                "`{path}` could be the input or the answer of test {0}. Name it `{0}.in` or `{0}.ans`.",
                was.name
            ));
        }
        if let Some(folder) = despite.filter(|_| test.input != was.input) {
            warn(
                report,
                format!(
                    "`{path}` replaces the input of test `{0}`. If it was meant as a new test, name \
                 it `{folder}-{0}.in`.",
                    was.name
                ),
            );
        }
        stated.inherit(&mut test, was);
        test.target = test.target.or(was.target);
        if !test.supplied {
            (test.answer, test.supplied) = (was.answer, was.supplied);
            test.judged_answer.clone_from(&was.judged_answer);
        }
        spec.tests[position] = Test { name: was.name.clone(), origin: was.origin.clone(), ..test };
    }
    for Entry { path, content } in package.lone_answers.drain(..) {
        let (place, path) = (known.find(&path, false), format!("{}{path}", package.folder));
        let Place::Known { test: position, .. } = place else {
            faults
                .push(format!("`{path}` is an answer without an input, and no test has its name."));
            continue;
        };
        claim(position, &path, &mut faults);
        replace_file(&mut spec.tests[position], TestFile::Answer, content, contents);
    }
    stated.start_new(added.iter_mut(), base, report);
    let mut names: HashSet<String> = base.tests.iter().map(|it| it.name.to_lowercase()).collect();
    for test in added {
        if !names.insert(test.name.to_lowercase()) {
            faults.push(format!("`{}` would be a second test named {}.", test.origin, test.name));
        }
        spec.tests.insert(place_for(&test, &spec.tests), test);
    }
    if !faults.is_empty() {
        return Err(Error::all_of(faults));
    }
    let listed =
        |tests: Vec<&Test>| Vec::from_iter(tests.iter().map(|it| format!("`{}`", it.name)));
    let replaced = listed(touched.iter().map(|position| &base.tests[*position]).collect());
    for (what, names) in
        [("New files for", replaced), ("New tests", listed(SetDiff::between(base, &spec).added))]
    {
        let note = Note::new(NoteKind::Recognised, format!("{what}: {}.", names.join(", ")));
        report.extend((!names.is_empty()).then_some(note));
    }
    merge_settings(package, &mut spec);
    warn_of_new_settings(&spec, base, report);
    Ok(spec)
}

fn warn(report: &mut Vec<Note>, text: String) {
    report.push(Note::new(NoteKind::Warning, text));
}

/// They bear on the tests that the upload does not bring, too.
fn warn_of_new_settings(spec: &Spec, base: &Spec, report: &mut Vec<Note>) {
    let (new, old) = (&spec.programs, &base.programs);
    let changes = [
        ("comparison rule", spec.rule != base.rule),
        ("groups", !spec.groups.starts_with(&base.groups)),
        ("solver", new.solvers != old.solvers && !old.solvers.is_empty()),
        ("checker", new.checker != old.checker),
    ];
    for (what, _) in changes.into_iter().filter(|(_, has_changed)| *has_changed) {
        warn(report, format!("The upload changes the {what} for all tests."));
    }
}

/// After the last test of its kind whose name comes before its own, as people count.
fn place_for(new: &Test, tests: &[Test]) -> usize {
    let comes_before = |test: &Test| match (test.sample, new.sample) {
        (true, false) => true,
        (false, true) => false,
        _ => alphanumeric_sort::compare_str(&test.name, &new.name).is_lt(),
    };
    tests.iter().rposition(comes_before).map_or(0, |position| position + 1)
}

fn merge_settings(package: Package, spec: &mut Spec) {
    spec.rule = package.rule.unwrap_or(spec.rule);
    spec.limits = package.limits.unwrap_or(spec.limits);
    for group in package.groups {
        match spec.groups.iter_mut().find(|known| known.name == group.name) {
            Some(known) => *known = group,
            None => spec.groups.push(group),
        }
    }
    let (new, programs) = (package.programs, &mut spec.programs);
    programs.checker = new.checker.or(programs.checker.take());
    programs.makers.extend(new.makers);
    programs.recipes.extend(new.recipes);
    programs.generator = new.generator.or(programs.generator.take());
    if !new.solvers.is_empty() {
        programs.solvers = new.solvers;
    }
    if !new.validators.is_empty() {
        programs.validators = new.validators;
    }
}

/// Files that were sent for one test by its name, whatever they are called.
pub(super) fn replace_files(
    spec: &mut Spec,
    files: Vec<(TestFile, String, Content)>,
    contents: &mut Vec<Content>,
) -> Result<()> {
    let mut seen = HashSet::new();
    for (which, name, content) in files {
        let test = spec.tests.iter_mut().find(|test| test.name == name);
        let test = test.ok_or_else(|| Error::invalid(format!("There is no test named {name}.")))?;
        if !seen.insert((which, name)) {
            return Err(Error::invalid(format!(
                "The {which} of test {} was sent twice.",
                test.name
            )));
        }
        replace_file(test, which, content, contents);
    }
    Ok(())
}

fn replace_file(test: &mut Test, which: TestFile, content: Content, contents: &mut Vec<Content>) {
    match which {
        TestFile::Input => test.input = file_ref(&content),
        TestFile::Answer => {
            (test.answer, test.supplied, test.judged_answer) =
                (Some(file_ref(&content)), true, None)
        }
    }
    contents.push(content);
}

/// An answer that was made for another input is most likely wrong, and only a solver could tell.
pub(super) fn warn_of_old_answers(
    spec: &Spec,
    base: &Spec,
    sent: &[Content],
    report: &mut Vec<Note>,
) {
    let sent: HashSet<Hash> = sent.iter().map(|content| content.hash).collect();
    let inputs: HashSet<Hash> = base.tests.iter().map(|test| test.input.hash).collect();
    for test in spec.tests.iter().filter(|it| it.supplied && !inputs.contains(&it.input.hash)) {
        if test.answer.is_some_and(|answer| !sent.contains(&answer.hash)) {
            warn(
                report,
                format!("Test `{}` has a new input, and keeps its old answer.", test.name),
            );
        }
    }
}
